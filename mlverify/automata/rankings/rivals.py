"""Claimed winners against every rival, for all inputs at once.

A path of the product is an input, a claimed winner and a rival. Its weights are the rival's
violations less the winner's, so a negative path is a counterexample.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from math import inf
from operator import sub
from typing import NamedTuple

from mlverify.automata.kernel.paths import END, FINISH, START, Paths
from mlverify.automata.rankings.arenas import Arena, Costs, Field, Move
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.ranking import Input

Duel = tuple[str | None, str | None, Costs]  # the two letters, and the difference of their costs
DIGIT = 64  # bits for each count, when their differences are packed into one number


class Upset(NamedTuple):
    input: Input
    claimed: Word
    rival: Word


def duels(arena: Arena, claimed: Field, rivals: Field) -> Paths[Duel]:
    by_input = arena.by_input(rivals)

    @cache
    def duel(mine: Move, theirs: Move) -> Duel:
        return mine[0], theirs[0], tuple(map(sub, theirs[1], mine[1]))

    def moves(state: tuple[int, int]) -> Iterator[tuple[Duel, Hashable]]:
        others = by_input[state[1]]
        for mine, p in claimed.arcs[state[0]]:
            for theirs, q in others.get(arena.reads[mine[0]], ()):
                yield duel(mine, theirs), FINISH if p == END else (p, q)

    return Paths.crawl((START, START), moves)


class Rivalry:
    """It can be asked about many orders of the same costs."""

    def __init__(self, arena: Arena, claimed: Field, rivals: Field) -> None:
        self._arena, self._all = arena, duels(arena, claimed, rivals)
        self._level: dict[frozenset[int], Paths[Duel]] = {frozenset(): self._all}
        self._beaten: dict[tuple[frozenset[int], int], bool] = {}

    def stands(self, order: Sequence[int]) -> bool:
        """Whether no rival does better. Only the duels that are still level go on to the next cost.

        Whole vectors cannot be compared in one pass: a negative cycle for a low constraint need
        not give a negative path.
        """
        above: frozenset[int] = frozenset()
        for cost in order:
            if (above, cost) not in self._beaten:
                level = self._level[above].level(lambda duel, at=cost: duel[2][at])  # type: ignore[misc]
                self._beaten[above, cost] = level is None
                if level is not None:
                    self._level[above | {cost}] = level
            if self._beaten[above, cost]:
                return False
            above |= {cost}
        return True

    def upset(self, order: Sequence[int]) -> Upset | None:
        """The simplest input on which a claimed winner is beaten, with the best rival."""
        if self.stands(order):
            return None

        @cache
        def packed(costs: Costs) -> int:
            """One number, which orders words of one length as the ranking does."""
            return sum(costs[at] << DIGIT * place for place, at in enumerate(reversed(order)))

        arcs = [[(packed(duel[2]), to, duel) for duel, to in own] for own in self._all.arcs]
        # For each number of moves, the least total with which each node reaches the end.
        least: list[list[float]] = [[0 if node == END else inf for node in range(len(arcs))]]
        while least[-1][START] >= 0:
            limits.within(len(least) * len(arcs), limits.CONTEST, "steps in weighing candidates")
            rest = least[-1]
            reaching = ([w + rest[to] for w, to, _ in own if rest[to] != inf] for own in arcs)
            least.append([min(totals, default=inf) for totals in reaching])

        arena, rank = self._arena, self._arena.alphabet.rank
        paths: dict[int, tuple[int, tuple[Duel, ...]]] = {START: (0, ())}
        for rest in reversed(least[:-1]):
            options: dict[int, dict[int, tuple[int, tuple[Duel, ...]]]] = {}
            for node, (total, path) in paths.items():
                for weight, target, duel in arcs[node]:
                    if rest[target] != inf and total + weight + rest[target] < 0:
                        read = rank.get(arena.pair[duel[0]][0], 0) if duel[0] else 0
                        best = options.setdefault(read, {})
                        if target not in best or total + weight < best[target][0]:
                            best[target] = total + weight, (*path, duel)
            paths = options[min(options)]
        mine, theirs, _ = zip(*paths[END][1], strict=True)
        return Upset(arena.input_of(mine), arena.word_of(mine), arena.word_of(theirs))
