"""Sentences unrolled a position at a time."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import NOT_ALL_TBUS, cases, examples, logic, sentence

import mlverify
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed
from mlverify.smt import logic as unrolling
from mlverify.smt.compare import words_only_in


@pytest.fixture
def always(monkeypatch):
    monkeypatch.setattr(unrolling, "WIDE", 0)


def has_just(tree, members, longest):
    listed = Listed(tree.alphabet, frozenset(members))
    return words_only_in([(tree, listed), (listed, tree)], tree.alphabet, longest) == [None, None]


@examples(1)
@given(st.one_of(cases([logic], depth=0), cases([logic], NOT_ALL_TBUS, depth=0)))
def test_it_agrees_with_enumeration(always, drawn):
    assert has_just(drawn.tree, drawn.members(), drawn.inventory.reach)


def test_it_agrees_with_direct_membership_on_more_variables(always):
    random = Random(3)
    words = [word for size in range(1, 6) for word in product("HL", repeat=size)]
    for _ in range(80):
        tree = mlverify.pattern(f"logic({sentence(random)})").tree
        assert has_just(tree, [word for word in words if accepts(tree, word)], 5)


@pytest.mark.parametrize("bound", [32, 100])
def test_five_variables_at_once(bound):
    odd = "H(a) <-> (H(b) <-> (H(c) <-> (H(d) <-> H(e))))"
    five = f"logic(forall a, b, c, d, e: a < b and b < c and c < d and d < e -> ({odd}))"
    assert mlverify.subset(f"{five} & /.{{6,}}/", "/H+/", bound=bound).holds
    assert mlverify.subset(f"{five} & /.{{5,}}/", "/H+/", bound=bound).word == "HHHLL"
