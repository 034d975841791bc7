from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    cases,
    listed,
    regex,
    word_lists,
)

import mlverify
from mlverify.verify.reasons import explained


def why(pattern, word):
    return [violation.why for violation in mlverify.judge(pattern, word)[0].witness.violations]


def test_a_regular_pattern_names_a_factor_that_no_member_has():
    assert why("bemba", "HHHLH") == ["it contains HHHL at TBU 1, and no member does"]
    assert why("utp", "HLLH") == ["its melody #HLH# contains HLH, and no member's melody does"]


def test_a_pattern_with_a_huge_automaton_keeps_its_plain_reason():
    assert why("/.* H .{24}/", "LL") == ["it does not match /.* H .{24}/: it ends too soon"]


@given(cases([regex, listed], depth=0), st.data())
def test_no_member_has_the_factor_named(made, data):
    tree, alphabet = made.tree, made.tree.alphabet
    for word in data.draw(word_lists(made.inventory)):
        for violation in explained(tree, word, alphabet).violations:
            if "no member" in violation.why:
                grammar = (
                    f"forbid {violation.kind.replace('substring', '')} {{{violation.constraint}}}"
                )
                assert mlverify.subset(made.pattern, grammar, alphabet=str(made.inventory))
