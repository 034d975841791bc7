"""The simplest word along which a machine, deterministic or not, reaches a goal."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from mlverify.model import limits
from mlverify.model.alphabet import Word


def simplest_path[State: Hashable](
    symbols: Sequence[str],
    starts: Iterable[State],
    step: Callable[[State, str], Iterable[State]],
    goal: Callable[[State], bool],
) -> tuple[Word, list[State]] | None:
    """The shortest word that reaches a goal, the first of those in the order of `symbols`.

    It comes with the states on its way. Only as much of the machine is built as the search needs.
    """
    parent: dict[State, tuple[State, str] | None] = dict.fromkeys(starts)
    # States that one word reaches first travel together, which keeps the words in order.
    groups = [list(parent)]
    for group in groups:
        limits.within(len(parent), limits.STATES, "automaton states")
        for state in group:
            if goal(state):
                word, states = [], [state]
                while (link := parent[states[-1]]) is not None:
                    states.append(link[0])
                    word.append(link[1])
                return tuple(reversed(word)), states[::-1]
        for symbol in symbols:
            new = []
            for state in group:
                for after in step(state, symbol):
                    if after not in parent:
                        parent[after] = state, symbol
                        new.append(after)
            if new:
                groups.append(new)
    return None
