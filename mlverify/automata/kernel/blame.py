"""The words that break just one constraint of a grammar."""

from collections.abc import Sequence
from operator import getitem

from mlverify.automata.kernel.dfa import DFA, representatives
from mlverify.model import limits
from mlverify.model.alphabet import Word


def sole_violators(
    machines: Sequence[DFA], base: DFA, wanted: int, most: int
) -> tuple[list[list[Word]], bool]:
    """For each machine, up to `wanted` of the shortest words of `base` that it alone rejects.

    One search runs them all side by side, and gives up after `most` states. The flag says that it
    did not, so that a machine without a word is redundant.
    """
    every = [*machines, base]
    # Each sink is renumbered −1, with a last row of its own, so that tuple.count finds the dead.
    symbols = representatives(every)
    columns = [
        [
            [-1 if (s := row[m._column[symbol]]) == m.sink else s for row in m._rows] + [-1]
            for m in every
        ]
        for symbol in symbols
    ]
    finals = [[*machine._final, False] for machine in every]
    found: list[list[Word]] = [[] for _ in machines]
    missing = len(machines)
    start = (0,) * len(every)
    seen = {start}
    queue: list[tuple[tuple[int, ...], Word]] = [(start, ())]
    for state, word in queue:
        limits.tick()
        verdicts = list(map(getitem, finals, state))
        if verdicts[-1] and verdicts.count(False) == 1:
            words = found[verdicts.index(False)]
            if not words:
                missing -= 1
            if not words or (len(words) < wanted and len(word) == len(words[0])):
                words.append(word)
        if not missing:
            break
        if len(seen) > most:
            return found, False
        if -1 in state[:-1] and (words := found[state.index(-1)]) and len(words[0]) <= len(word):
            continue
        for symbol, column in zip(symbols, columns, strict=True):
            after = tuple(map(getitem, column, state))
            if after[-1] != -1 and after.count(-1) < 2 and after not in seen:
                seen.add(after)
                queue.append((after, (*word, symbol)))
    return found, True
