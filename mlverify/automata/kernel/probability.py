"""How likely an automaton is to accept a random word."""

from collections.abc import Iterable, Mapping

from mlverify.automata.kernel.dfa import DFA
from mlverify.model import limits


def acceptance_probability(dfa: DFA, positions: Iterable[Mapping[str, float]]) -> float:
    """The word has one symbol for each position, drawn with the probabilities given for it."""
    rows, column = dfa._rows, dfa._column
    reached = {0: 1.0}
    for symbols in positions:
        limits.tick()
        following: dict[int, float] = {}
        for state, so_far in reached.items():
            row = rows[state]
            for symbol, probability in symbols.items():
                target = row[column[symbol]]
                following[target] = following.get(target, 0.0) + so_far * probability
        reached = following
    return sum(probability for state, probability in reached.items() if dfa.is_final(state))
