"""The short cuts for large automata give the answers that the plain search does."""

from unittest.mock import patch

from strategies import seeded

from mlverify.automata.kernel.dfa import DFA
from mlverify.classes import melody_local
from mlverify.model.alphabet import Alphabet

ALPHABET = Alphabet.of("abcde")


@seeded()
def test_twins_and_two_tones_of_each_kind(rng):
    size, column = rng.randint(2, 4), {name: rng.choice([0, 0, 1]) for name in ALPHABET.names}
    rows = [[rng.randrange(size + 1) for _ in range(2)] for _ in range(size)] + [[size, size]]
    finals = {state for state in range(size) if rng.random() < 0.6}
    dfa = DFA.crawl(
        ALPHABET, lambda s: s.name, 0, lambda q, s: rows[q][column[s.name]], finals.__contains__
    )

    def front():
        found = melody_local.front_or_family(dfa, ~dfa)
        return found if isinstance(found, list) else None

    with patch.object(melody_local, "SMALL", 0):
        quick = front()
    with patch.multiple(melody_local, SMALL=10**6, two_of_each=lambda machine: machine.alphabet):
        assert front() == quick
