"""Direct membership, the DFA and the formula of a pattern, each against enumeration."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import Graph, contains, embeddings
from strategies import (
    KINDS,
    NOT_ALL_TBUS,
    WELL_FORMED,
    acceptors,
    ar_factors,
    cases,
    examples,
    forbid_ar,
    inventories,
    logic,
    mixed,
    rivals,
    strangers,
    tuples_of,
    whole_ars,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model.explanation import judge
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed, finite_state
from mlverify.smt.compare import words_only_in


def agree(drawn):
    tree, words, members = drawn.tree, drawn.inventory.words(), drawn.members()
    assert [word for word in words if accepts(tree, word)] == members
    if finite_state(tree):
        assert list(filter(to_dfa(tree).accepts, words)) == members
    listed = Listed(tree.alphabet, frozenset(members))
    pairs = [(tree, listed), (listed, tree)]
    assert words_only_in(pairs, tree.alphabet, drawn.inventory.reach) == [None, None]
    for word in words[:: len(words) // 8]:
        judgement = judge(tree, word)
        assert judgement.accepted == (word in members) != bool(judgement.violations)


@pytest.mark.parametrize("kind", dict.fromkeys(KINDS))
@examples(0.3)
@given(data=st.data())
def test_each_kind_of_pattern(kind, data):
    agree(data.draw(cases([kind], depth=0)))


@pytest.mark.parametrize("kind", dict.fromkeys(KINDS))
@examples(0.15)
@given(data=st.data())
def test_each_kind_with_symbols_that_are_no_tbus(kind, data):
    agree(data.draw(cases([kind], NOT_ALL_TBUS, depth=0)))


@pytest.mark.parametrize("source", [cases, mixed, acceptors])
@examples(0.2)
@given(data=st.data())
def test_combinations_and_acceptors(source, data):
    agree(data.draw(source()))


@examples(0.5)
@given(rivals(depth=2) | strangers() | st.tuples(acceptors(), acceptors()))
def test_both_engines_give_the_simplest_word_each_way(pair):
    left, right = pair
    joint = left.inventory | right.inventory
    words = joint.words()
    expected = [
        next((word for word in words if a.accepts(word) and not b.accepts(word)), None)
        for a, b in ((left, right), (right, left))
    ]
    finite = finite_state(left.tree, right.tree)
    for engine in ["smt", *["automata", "both"] * finite]:
        result = mlverify.equiv(left.pattern, right.pattern, bound=joint.reach, engine=engine)
        sides = result.witness.sides if result.witness else [None, None]
        found = [side and side.word for side in sides]
        assert [w if len(w or ()) <= joint.reach else None for w in found] == expected
        assert result.holds == (found == [None, None])
        assert result.exact == (engine != "smt" or not result.holds)
        if not result.holds:
            simplest = min((word for word in found if word is not None), key=joint.order)
            assert result.witness.simplest.word == simplest


@examples(0.4)
@given(rivals([forbid_ar, logic], WELL_FORMED))
def test_claims_over_ars(pair):
    (left, right), inventory = pair, pair[0].inventory
    size = 2 if inventory.heavy or len(inventory.tones) > 2 else 3
    differing = [ar for ar in inventory.ars(size) if left.test(ar) and not right.test(ar)]
    result = mlverify.subset(left.pattern, right.pattern, over_ars=True, bound=size)
    assert (result.holds, result.exact) == (not differing, bool(differing))
    if differing:
        found = Graph.of(result.witness.simplest.ar)._replace(tight=())
        assert found in differing
        assert max(map(len, found[:2])) == min(max(map(len, ar[:2])) for ar in differing)


@given(inventories(), st.data())
def test_containment_finds_the_leftmost_embedding(inventory, data):
    host = data.draw(tuples_of(inventory.symbols, 1, 6) | whole_ars(inventory))
    if not isinstance(host, Graph):
        host_text, host = " ".join(host), inventory.surface(host)
    else:
        lines = " ".join(f"{t + 1}-{x + 1}" for t, x in host.lines)
        host_text = f"<{' '.join(host.tones)} | {' '.join(host.tbus)} | {lines}>"
    text, factor = data.draw(ar_factors(inventory))
    result = mlverify.contains(host_text, text, alphabet=str(inventory))
    assert bool(result) == contains(host, factor), (host_text, text)
    if found := result.witness.embedding:
        assert (found.tones, found.tbus) == next(embeddings(factor, host))


def test_an_ar_that_is_a_witness_has_edges():
    result = mlverify.subset("forbid ar {}", "forbid ar {<# H # | | >}", over_ars=True, bound=2)
    assert not result and str(result.witness.simplest.ar) == "<H | | >"


@pytest.mark.parametrize(("symbol", "other"), [("F", "Fː"), ("Fː", "F")])
def test_over_ars_a_tbu_counts_as_a_symbol_only_at_its_weight(symbol, other):
    some, none = (
        f"logic(exists x: {symbol}(x))",
        f"logic(forall x: not ({symbol}(x) and {other}(x)))",
    )
    options = {"alphabet": "H L F(HL) Fː(HL, heavy)", "over_ars": True, "bound": 2}
    assert mlverify.subset(some, none, **options).holds
    assert not mlverify.subset(some, f"logic(exists x: {other}(x))", **options).holds
