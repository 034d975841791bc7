"""Many strings at once get the verdicts that they get one by one."""

from hypothesis import given
from hypothesis import strategies as st

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.kernel import abreast
from mlverify.model.membership import accepts
from mlverify.verify.membership import accepted

# The last two have 64 and 128 states, which is either side of what a byte can hold.
PATTERNS = [
    "bemba",
    "~utp",
    "/H* L/",
    "forbid melody {LHL}",
    "/H^n L^n/",
    "/.* H .{5}/",
    "/.* H .{6}/",
]


@given(st.sampled_from(PATTERNS), st.lists(st.text("HL", max_size=12), min_size=1, max_size=20))
def test_many_strings_are_judged_as_each_is(text, strings):
    pattern = mlverify.pattern(text).tree
    expected = [bool(each) and accepts(pattern, tuple(each)) for each in strings]
    assert accepted(pattern, strings * abreast.FEW) == expected * abreast.FEW
    assert accepted(pattern, strings) == expected


def test_a_symbol_that_the_automaton_lacks_is_rejected():
    dfa = to_dfa(mlverify.pattern("/H* L/").tree)
    for stranger in "M \0%é˥":
        assert dfa.accepted(["HL", f"H{stranger}L"] * abreast.FEW) == [True, False] * abreast.FEW
