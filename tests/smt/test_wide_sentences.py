"""Sentences that would cost too much to unroll, which z3 is given as automata."""

from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import NOT_ALL_TBUS, cases, examples, logic, sentence

import mlverify
from mlverify.automata import logic as automata
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed
from mlverify.smt import logic as unrolling
from mlverify.smt.compare import words_only_in


@pytest.fixture(params=["unrolled", "as automata", "unrolled after all"])
def always(request, monkeypatch):
    monkeypatch.setattr(unrolling, "CHEAP", inf if request.param == "unrolled" else -inf)
    if request.param == "unrolled after all":
        monkeypatch.setattr(automata, "SMALL", 0)


def has_just(tree, members, longest):
    listed = Listed(tree.alphabet, frozenset(members))
    return words_only_in([(tree, listed), (listed, tree)], tree.alphabet, longest) == [None, None]


@examples(0.3)
@given(st.one_of(cases([logic], depth=0), cases([logic], NOT_ALL_TBUS, depth=0)))
def test_it_agrees_with_enumeration(always, drawn):
    assert has_just(drawn.tree, drawn.members(), drawn.inventory.reach)


def test_it_agrees_with_direct_membership_on_more_variables(always):
    random = Random(3)
    words = [word for size in range(1, 6) for word in product("HL", repeat=size)]
    for _ in range(30):
        tree = mlverify.pattern(f"logic({sentence(random)})").tree
        assert has_just(tree, [word for word in words if accepts(tree, word)], 5)


@pytest.mark.parametrize("bound", [32, 100])
def test_five_variables_at_once(bound):
    odd = "H(a) <-> (H(b) <-> (H(c) <-> (H(d) <-> H(e))))"
    five = f"logic(forall a, b, c, d, e: a < b and b < c and c < d and d < e -> ({odd}))"
    assert mlverify.subset(f"{five} & /.{{6,}}/", "/H+/", bound=bound).holds
    assert mlverify.subset(f"{five} & /.{{5,}}/", "/H+/", bound=bound).word == "HHHLL"


@pytest.mark.parametrize(
    "text",
    [
        "forall tone s, t: forall a, b, c: "
        "assoc(s, a) and assoc(s, b) and assoc(t, c) and a < c and c < b -> s = t",
        "forall a: exists b: forall c: exists d: forall e: (a < e and e < b -> H(e)) and "
        "(c < d and d < b or a < c or L(d)) and (succ(c, e) -> (H(a) <-> L(d)))",
    ],
    ids=["two tiers", "alternation"],
)
def test_the_engines_agree_on_five_variables(text):
    bounded = mlverify.equiv(f"logic({text})", "utp", bound=32, timeout=20)
    exact = mlverify.equiv(f"logic({text})", "utp", engine="automata")
    assert bounded.holds is False and bounded.word == exact.word
