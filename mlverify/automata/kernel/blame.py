"""The words that break just one constraint of a grammar."""

from collections.abc import Sequence
from functools import cache

from mlverify.automata.kernel.dfa import DFA, representatives
from mlverify.model import limits
from mlverify.model.alphabet import Word

NONE, SEVERAL = -1, -2  # in place of the number of the one machine that is to blame


def _together(first: int, second: int) -> int:
    return second if first == NONE else first if second == NONE else SEVERAL


class _One:
    """For each state: its successors, who rejects there, and who never will accept again."""

    def __init__(self, machine: DFA, number: int, symbols: Sequence[str]) -> None:
        columns = [machine._column[symbol] for symbol in symbols]
        self.row = cache(lambda state: tuple(map(machine._rows[state].__getitem__, columns)))
        self.rejecting = [NONE if final else number for final in machine._final]
        self.dead = [number if state == machine.sink else NONE for state in range(len(machine))]


class _Both(dict[tuple[int, int], int]):
    """The same for two side by side. Looking up a pair of their states gives it a number.

    Few states of a grammar differ in any one half of its constraints, so in a tree of these a step
    of all the machines costs little more than a step of two.
    """

    def __init__(self, left: _One | _Both, right: _One | _Both) -> None:
        self._left, self._right = left, right
        self._pairs: list[tuple[int, int]] = []
        self._lost: int | None = None  # the one state for all in which several are dead
        self.rejecting: list[int] = []
        self.dead: list[int] = []
        self.row = cache(self._row)
        self.__missing__((0, 0))

    def __missing__(self, pair: tuple[int, int]) -> int:
        left, right = pair
        dead = _together(self._left.dead[left], self._right.dead[right])
        if dead == SEVERAL:
            if self._lost is not None:
                return self._lost
            self._lost = len(self._pairs)
        number = self[pair] = len(self._pairs)
        self._pairs.append(pair)
        self.dead.append(dead)
        self.rejecting.append(_together(self._left.rejecting[left], self._right.rejecting[right]))
        return number

    def _row(self, state: int) -> tuple[int, ...]:
        left, right = self._pairs[state]
        pairs = zip(self._left.row(left), self._right.row(right), strict=True)
        return tuple(map(self.__getitem__, pairs))


def _side_by_side(machines: Sequence[_One]) -> _One | _Both:
    half = len(machines) // 2
    if not half:
        return machines[0]
    return _Both(_side_by_side(machines[:half]), _side_by_side(machines[half:]))


def sole_violators(
    machines: Sequence[DFA], base: DFA, wanted: int, most: int
) -> tuple[list[list[Word]], bool]:
    """For each machine, up to `wanted` of the shortest words of `base` that it alone rejects.

    One search runs them all side by side, and gives up after `most` states. The flag says that it
    did not, so that a machine without a word is redundant.
    """
    if not machines:
        return [], True
    symbols = representatives([*machines, base])
    every = _side_by_side([_One(each, number, symbols) for number, each in enumerate(machines)])
    host, dead = _One(base, 0, symbols), every.dead
    found: list[list[Word]] = [[] for _ in machines]
    missing = len(machines)
    seen = {(0, 0)}
    queue: list[tuple[int, int, Word]] = [(0, 0, ())]
    for state, own, word in queue:
        limits.tick()
        if base.is_final(own) and every.rejecting[state] >= 0:
            words = found[every.rejecting[state]]
            if not words:
                missing -= 1
            if not words or (len(words) < wanted and len(word) == len(words[0])):
                words.append(word)
        if not missing:
            break
        if len(seen) > most:
            return found, False
        if dead[state] >= 0 and (words := found[dead[state]]) and len(words[0]) <= len(word):
            continue
        following = zip(every.row(state), host.row(own), strict=True)
        for symbol, after in zip(symbols, following, strict=True):
            if after not in seen and dead[after[0]] != SEVERAL and after[1] != base.sink:
                seen.add(after)
                queue.append((*after, (*word, symbol)))
    return found, True
