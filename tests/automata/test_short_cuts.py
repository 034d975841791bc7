"""The short cuts for large automata give the answers that the plain search does."""

from unittest.mock import patch

from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    subsets,
    tuples_of,
)

import mlverify
from mlverify.automata.kernel.dfa import DFA
from mlverify.classes import melody_local

ALPHABETS = ["a b c d e", "a b c d e", "a b c d(a, floating) e(boundary)"]


@st.composite
def machines_with_twins(draw):
    """Five symbols of two behaviours, and a sink. Some symbols may be no TBUs."""
    size = draw(st.integers(2, 4))
    alphabet = mlverify.pattern("{}", draw(st.sampled_from(ALPHABETS))).tree.alphabet
    column = {name: draw(st.sampled_from([0, 0, 1])) for name in alphabet.names}
    rows = [*(draw(tuples_of(range(size + 1), 2, 2)) for _ in range(size)), (size, size)]
    finals = draw(subsets(range(size), 1))
    return DFA.crawl(
        alphabet, lambda s: s.name, 0, lambda q, s: rows[q][column[s.name]], finals.__contains__
    )


@given(machines_with_twins())
def test_twins_and_two_tones_of_each_kind(dfa):
    def front():
        found = melody_local.front_or_family(dfa.with_empty_word(False), dfa.outside())
        return found if isinstance(found, list) else None

    with patch.object(melody_local, "SMALL", 0):
        quick = front()
    with patch.multiple(melody_local, SMALL=10**6, two_of_each=lambda machine: machine.alphabet):
        assert front() == quick
