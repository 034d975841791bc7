"""MaxEnt's sums over the automaton, against sums over the words."""

from math import exp, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    examples,
    inventories,
)

import mlverify
from mlverify.learners.maxent import Model, all_features
from mlverify.model.views import MELODY, SUBSTRING


@examples(0.3)
@given(
    inventories(),
    st.integers(1, 3),
    st.integers(0, 3),
    st.lists(st.sampled_from([0, 0.3, 0.8, 5]), min_size=2),
    st.dictionaries(st.integers(1, 4), st.integers(1, 5), min_size=1, max_size=2),
)
def test_the_normaliser_and_its_gradient(inventory, k, j, some_weights, lengths):
    alphabet = mlverify.pattern("{}", str(inventory)).tree.alphabet
    features = all_features(alphabet, ((SUBSTRING, k), (MELODY, j)))
    weights = np.resize(np.array(some_weights, float), len(features))
    model, total, expected = Model(alphabet, features), 0, 0
    for length, count in lengths.items():
        words = inventory.words(length, length)
        table = np.array([[inventory.count(v.kind, f, w) for v, f in features] for w in words])
        assert (model.violations(words).toarray() == table).all()
        odds = np.array([exp(-score) for score in table @ weights])
        total += count * log(odds.sum())
        expected += count * (odds @ table) / odds.sum()
    found = model.normaliser(weights, lengths)
    assert found[0] == pytest.approx(total) and found[1] == pytest.approx(expected)


def test_the_fitted_grammar_is_a_pattern_like_any_other():
    words = ["L" * a + "H" * b + "L" * c for a in range(4) for b in range(4) for c in range(1, 4)]
    grammar = mlverify.learn(words, "maxent", k=2, j=3)
    heaviest = max((support.constraint for support in grammar.constraints), key=lambda c: c.weight)
    assert heaviest.text in ("H#", "HLH")
    pattern = mlverify.pattern(grammar)
    assert all(pattern.accepts(words)) and "HLLHLLHLLH" not in pattern
