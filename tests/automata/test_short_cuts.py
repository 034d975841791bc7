"""The short cuts for large automata give the answers that the plain search does."""

from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import subsets, tuples_of

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.melodic import window_that_no_melody_shortens
from mlverify.classes import melody_local
from mlverify.model.sizes import Sizes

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


def front(dfa):
    found = melody_local.front_or_family(dfa.with_empty_word(False), dfa.outside())
    return found.front if isinstance(found, Sizes) else None


def plain_front(dfa):
    with patch.multiple(
        melody_local,
        SMALL=10**6,
        two_of_each=lambda machine: machine.alphabet,
        window_that_no_melody_shortens=lambda _: None,
    ):
        return front(dfa)


@given(machines_with_twins())
def test_twins_and_two_tones_of_each_kind(dfa):
    with patch.object(melody_local, "SMALL", 0):
        assert front(dfa) == plain_front(dfa)


@pytest.mark.parametrize("alphabet", ["H L", "H L F(HL)"])
def test_strictly_local_patterns_have_the_front_that_the_search_finds(alphabet):
    random, symbols, fronts = Random(5), "HLF"[: len(alphabet.split())], []
    for _ in range(80):
        bodies = ("".join(random.choices(symbols, k=random.randint(1, 4))) for _ in range(3))
        factors = (random.choice(["{}H", "L{}", "#{}", "{}#"]).format(body) for body in bodies)
        dfa = to_dfa(mlverify.pattern(f"forbid {{{', '.join(factors)}}}", alphabet).tree)
        fronts.append((front(dfa), window_that_no_melody_shortens(dfa)))
        assert fronts[-1][0] == plain_front(dfa)
    assert any(k for _, k in fronts) and any(len(found) > 1 for found, _ in fronts)


@pytest.mark.parametrize(
    ("pattern", "name", "holds"),
    [
        ("/.* H .{12}/", "melody-local", True),
        ("/.* H .{12}/", "two-variable", True),
        ("/.* H .{11} H .*/", "melody-local", False),
    ],
)
def test_patterns_with_too_many_pairs_of_states(pattern, name, holds):
    assert mlverify.classify(pattern, classes=name, timeout=30).holds is holds
