"""Direct membership, the DFA and the formula of a pattern, each against enumeration."""

import pytest
import strategies
from oracles import Graph, contains, embeddings
from strategies import WELL_FORMED, acceptor, ar_factor, case, forbid_ar, logic, mixed, seeded

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model.explanation import judge
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed, finite_state
from mlverify.smt.compare import words_only_in


def agree(drawn):
    tree, words, members = drawn.tree, drawn.inventory.words(), drawn.members()
    assert [word for word in words if accepts(tree, word)] == members, drawn
    if finite_state(tree):
        assert list(filter(to_dfa(tree).accepts, words)) == members, drawn
    listed = Listed(tree.alphabet, frozenset(members))
    pairs = [(tree, listed), (listed, tree)]
    assert words_only_in(pairs, tree.alphabet, drawn.inventory.reach) == [None, None], drawn
    for word in words[:: len(words) // 8]:
        judgement = judge(tree, word)
        assert judgement.accepted == (word in members) != bool(judgement.violations), drawn


@pytest.mark.parametrize("kind", dict.fromkeys(strategies.KINDS))
@seeded(0.3)
def test_each_kind_of_pattern(kind, rng):
    agree(case(rng, [kind], depth=0))


@pytest.mark.parametrize("draw", [case, mixed, acceptor])
@seeded(0.2)
def test_combinations_and_acceptors(draw, rng):
    agree(draw(rng))


@seeded(0.5)
def test_both_engines_give_the_simplest_word_each_way(rng):
    if rng.random() < 0.25:
        left, right = acceptor(rng), acceptor(rng)
    elif rng.random() < 0.3:
        left, right = (case(rng, inventory=i) for i in rng.sample(WELL_FORMED, 2))
    else:
        left = case(rng)
        right = case(rng, inventory=left.inventory)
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
        assert [w if len(w or ()) <= joint.reach else None for w in found] == expected, (
            left,
            right,
        )
        assert result.holds == (found == [None, None])
        assert result.exact == (engine != "smt" or not result.holds)
        if not result.holds:
            simplest = min((word for word in found if word is not None), key=joint.order)
            assert result.witness.simplest.word == simplest


@seeded(0.4)
def test_claims_over_ars(rng):
    inventory = rng.choice(WELL_FORMED)
    left, right = (case(rng, [forbid_ar, logic], inventory, 1) for _ in range(2))
    size = 2 if inventory.heavy or len(inventory.tones) > 2 else 3
    differing = [ar for ar in inventory.ars(size) if left.test(ar) and not right.test(ar)]
    result = mlverify.subset(left.pattern, right.pattern, over_ars=True, bound=size)
    assert (result.holds, result.exact) == (not differing, bool(differing)), (left, right)
    if differing:
        found = Graph.of(result.witness.simplest.ar)._replace(tight=())
        assert found in differing
        assert max(map(len, found[:2])) == min(max(map(len, ar[:2])) for ar in differing)


@seeded()
def test_containment_finds_the_leftmost_embedding(rng):
    inventory = rng.choice(strategies.INVENTORIES)
    word = tuple(rng.choices(inventory.symbols, k=rng.randint(1, 6)))
    host_text, host = " ".join(word), inventory.surface(word)
    if rng.random() < 0.4:
        host = rng.choice(list(inventory.ars(2)))
        lines = " ".join(f"{t + 1}-{x + 1}" for t, x in host.lines)
        host_text = f"<{' '.join(host.tones)} | {' '.join(host.tbus)} | {lines}>"
    text, factor = ar_factor(rng, inventory)
    result = mlverify.contains(host_text, text, alphabet=str(inventory))
    assert bool(result) == contains(host, factor), (host_text, text)
    if found := result.witness.embedding:
        assert (found.tones, found.tbus) == next(embeddings(factor, host))


def test_an_ar_that_is_a_witness_has_edges():
    result = mlverify.subset("forbid ar {}", "forbid ar {<# H # | | >}", over_ars=True, bound=2)
    assert not result and str(result.witness.simplest.ar) == "<H | | >"
