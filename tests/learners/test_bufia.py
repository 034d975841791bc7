"""BUFIA against its whole search space, and the corpus against direct search."""

from itertools import pairwise, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import Graph, Inventory, contains
from strategies import (
    FINITE,
    SMALL,
    braced,
    examples,
    factors,
    inhabited,
    inventories,
    one_in,
    tuples_of,
    word_lists,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.learners.corpus import Corpus
from mlverify.learners.learn import learn
from mlverify.learners.settings import Learning
from mlverify.learners.shapes import Shape
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView


def staircases(tones, tbus, left):
    found = [((t, x),) for t, x in product(range(tones), range(tbus)) if not (left and t + x)]
    for lines in found:
        t, x = lines[-1]
        steps = (t + 1, x), (t, x + 1), (t + 1, x + 1)
        found += [(*lines, (u, y)) for u, y in steps if u < tones and y < tbus]
    return [(), *found]


@st.composite
def shapes(draw, inventory):
    tones = draw(tuples_of(inventory.tones, 0, 3))
    tbus = draw(tuples_of(["σ", *inventory.weights], 0 if tones else 1, 3))
    lines = draw(st.sampled_from(staircases(len(tones), len(tbus), False)))
    edges = tuple(bool(tier) and draw(one_in(5)) for tier in (tones, tones, tbus, tbus))
    return Shape(tones, tbus, lines, edges)


def space(inventory, tones, tbus, left, edges):
    # A tone may repeat if these symbols could make it, between TBUs of any tone.
    wider = inventory | Inventory({f"level {tone}": tone for tone in inventory.tones})
    melodies = map(wider.melody, wider.words(3))
    repeated = {a for melody in melodies for a, b in pairwise(melody) if a == b}
    for m, n in product(range(tones + 1), range(tbus + 1)):
        marks = [(False, True) if edges and size else (False,) for size in (m, m, n, n)]
        for melody in product(inventory.tones, repeat=m):
            if (m or n) and all(a != b or a in repeated for a, b in pairwise(melody)):
                labels = product({"σ", *inventory.weights}, repeat=n)
                for rest in product(labels, staircases(m, n, left), product(*marks)):
                    yield Shape(melody, *rest)


def inside(small, large):
    """As factors: an edge of the small one must be an edge of the large one."""
    if any(a > b for a, b in zip(small.edges, large.edges, strict=True)):
        return False
    return contains(Graph.of(large.ar), Graph.of(small.ar))


@examples(0.5)
@given(inventories(), st.booleans(), one_in(3), st.data())
def test_bufia_finds_the_most_general_absent_factors(inventory, left, edges, data):
    plain = not edges and len(inventory.tones) < 3 and not inventory.heavy
    tones, tbus = data.draw(tuples_of([1, 2, 3] if plain else [1, 2], 2, 2))
    words = data.draw(word_lists(inventory, 12, 4))
    hosts = [inventory.surface(word) for word in words]
    absent = [
        shape
        for shape in space(inventory, tones, tbus, left, edges)
        if not any(contains(host, Graph.of(shape.ar)) for host in hosts)
    ]
    general = []
    for shape in sorted(
        absent, key=lambda s: (*map(len, s[:3]), sum(s.edges), len("".join(s.tbus)))
    ):
        general += [shape] * (not any(inside(other, shape) for other in general))
    anchor = "left" if left else "any"
    settings = Learning("ar", tones=tones, syllables=tbus, anchor=anchor, edges=edges)
    learned = learn(mlverify.pattern(braced(words), str(inventory)).tree, settings)
    found = sorted(str(constraint.factor) for constraint in learned.constraints)
    assert found == sorted(str(shape.ar) for shape in general), (inventory, words, settings)


@examples(0.3)
@given(inhabited(FINITE, SMALL), st.booleans())
def test_a_pattern_teaches_what_a_long_list_of_its_members_does(drawn, edges):
    settings = Learning("ar", tones=2, syllables=2, edges=edges)
    listed = mlverify.pattern(braced(drawn.members()), str(drawn.inventory)).tree
    whole, part = (learn(source, settings) for source in (drawn.tree, listed))
    assert (to_dfa(drawn.tree) - to_dfa(whole.pattern)).is_empty
    if (to_dfa(drawn.tree) - to_dfa(part.pattern)).is_empty:
        assert whole.constraints == part.constraints


@pytest.mark.parametrize(
    ("anchor", "counts"), [("left", [3, 8, 22, 29, 30]), ("any", [3, 15, 33, 39, 40])]
)
def test_the_numbers_of_constraints_for_hausa(anchor, counts):
    hausa = mlverify.pattern("hausa").tree
    grammars = (
        learn(hausa, Learning("ar", tones=n, syllables=n, anchor=anchor)) for n in range(2, 7)
    )
    assert [len(grammar.constraints) for grammar in grammars] == counts


@examples(0.6)
@given(inventories(), st.data())
def test_the_corpus_finds_just_the_words_that_have_a_factor(inventory, data):
    words = data.draw(word_lists(inventory, 12, 7))
    corpus = Corpus(mlverify.pattern("{}", str(inventory)).tree.alphabet, list(words))
    tier = tuple(inventory.symbols[:2])
    views = {view.kind: view for view in (SUBSTRING, MELODY, SUBSEQUENCE)} | {tier: TierView(tier)}
    for kind, view in views.items():
        labels = inventory.tones if kind == "melody" else inventory.symbols
        for factor in data.draw(st.lists(factors(labels, least=1), min_size=1)):
            expected = [word for word in words if inventory.count(kind, factor, word)]
            assert list(corpus.words_with(view, factor)) == expected, (view, factor)
    for shape in data.draw(st.lists(shapes(inventory), min_size=5)):
        expected = [w for w in words if contains(inventory.surface(w), Graph.of(shape.ar))]
        assert list(corpus.words_with(SUBSTRING, shape)) == expected, str(shape.ar)
