"""BUFIA against its whole search space, and the corpus against direct search."""

from itertools import pairwise, product

import pytest
from oracles import END, START, Graph, contains
from strategies import CONTOURS, FINITE, HL, INVENTORIES, braced, case, seeded, some_words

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


def space(inventory, tones, tbus, left, edges):
    repeated = {
        m[i]
        for m in map(inventory.melody, inventory.words(3))
        for i in range(1, len(m))
        if m[i] == m[i - 1]
    }
    if "" in inventory.expansions.values():
        repeated = set(inventory.tones)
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


@seeded(0.5)
def test_bufia_finds_the_most_general_absent_factors(rng):
    inventory, left, edges = rng.choice(INVENTORIES), rng.random() < 0.4, rng.random() < 0.3
    plain = not edges and len(inventory.tones) < 3 and not inventory.heavy
    tones, tbus = (rng.randint(1, 3 if plain else 2) for _ in range(2))
    words = some_words(rng, inventory, 12, 4)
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


@seeded(0.3)
def test_a_pattern_teaches_what_a_long_list_of_its_members_does(rng):
    drawn = case(rng, FINITE, rng.choice([HL, CONTOURS]), 1)
    if not drawn.members():
        return
    settings = Learning("ar", tones=2, syllables=2, edges=rng.random() < 0.5)
    listed = mlverify.pattern(braced(drawn.members()), str(drawn.inventory)).tree
    whole, part = (learn(source, settings) for source in (drawn.tree, listed))
    assert (to_dfa(drawn.tree) - to_dfa(whole.pattern)).is_empty, drawn
    if (to_dfa(drawn.tree) - to_dfa(part.pattern)).is_empty:
        assert whole.constraints == part.constraints, drawn


@pytest.mark.parametrize(
    ("anchor", "counts"), [("left", [3, 8, 22, 29, 30]), ("any", [3, 15, 33, 39, 40])]
)
def test_the_numbers_of_constraints_for_hausa(anchor, counts):
    hausa = mlverify.pattern("hausa").tree
    grammars = (
        learn(hausa, Learning("ar", tones=n, syllables=n, anchor=anchor)) for n in range(2, 7)
    )
    assert [len(grammar.constraints) for grammar in grammars] == counts


@seeded(0.6)
def test_the_corpus_finds_just_the_words_that_have_a_factor(rng):
    inventory = rng.choice(INVENTORIES)
    words = some_words(rng, inventory, 12, 7)
    corpus = Corpus(mlverify.pattern("{}", str(inventory)).tree.alphabet, list(words))
    tier = tuple(inventory.symbols[:2])
    for kind in ["substring", "melody", "subsequence", tier] * 10:
        view = (
            TierView(tier)
            if kind == tier
            else {v.kind: v for v in (SUBSTRING, MELODY, SUBSEQUENCE)}[kind]
        )
        labels = inventory.tones if kind == "melody" else inventory.symbols
        factor = tuple(rng.choices(labels, k=rng.randint(1, 4)))
        factor = (START,) * (rng.random() < 0.3) + factor + (END,) * (rng.random() < 0.3)
        expected = [word for word in words if inventory.count(kind, factor, word)]
        assert list(corpus.words_with(view, factor)) == expected, (inventory, view, factor)
    for _ in range(60):
        tones = tuple(rng.choices(inventory.tones, k=rng.randint(0, 3)))
        tbus = tuple(rng.choices(["σ", *inventory.weights], k=rng.randint(not tones, 3)))
        edges = tuple(bool(tier) and rng.random() < 0.2 for tier in (tones, tones, tbus, tbus))
        shape = Shape(tones, tbus, rng.choice(staircases(len(tones), len(tbus), False)), edges)
        expected = [w for w in words if contains(inventory.surface(w), Graph.of(shape.ar))]
        assert list(corpus.words_with(SUBSTRING, shape)) == expected, (inventory, str(shape.ar))
