"""Claimed winners against every rival, for all inputs at once.

A path of the product is an input, a claimed winner and a rival. Its weights are the rival's
violations less the winner's, so a negative path is a counterexample.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, partial
from math import inf
from operator import sub
from typing import NamedTuple

from mlverify.automata.kernel.paths import END, FINISH, START, Paths
from mlverify.automata.rankings.gen import Costs, Gen, Lattice, Move
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.ranking import Input

# A winner's letter and a rival's, and the difference of their costs.
Comparison = tuple[str | None, str | None, Costs]
DIGIT = 64  # bits for each count, when their differences are packed into one number


class Counterexample(NamedTuple):
    input: Input
    claimed: Word
    rival: Word


def comparisons(gen: Gen, claimed: Lattice, rivals: Lattice) -> Paths[Comparison]:
    by_input = gen.by_input(rivals)

    @cache
    def comparison(mine: Move, theirs: Move) -> Comparison:
        return mine[0], theirs[0], tuple(map(sub, theirs[1], mine[1]))

    def moves(state: tuple[int, int]) -> Iterator[tuple[Comparison, Hashable]]:
        others = by_input[state[1]]
        for mine, p in claimed.arcs[state[0]]:
            for theirs, q in others.get(gen.reads[mine[0]], ()):
                yield comparison(mine, theirs), FINISH if p == END else (p, q)

    return Paths.crawl((START, START), moves)


def _difference(cost: int, comparison: Comparison) -> int:
    return comparison[2][cost]


class ComparativeTableau:
    """A row for each winner and rival, of every input. It can be asked about many orders."""

    def __init__(self, gen: Gen, claimed: Lattice, rivals: Lattice) -> None:
        self._gen, self._all = gen, comparisons(gen, claimed, rivals)
        self._level: dict[frozenset[int], Paths[Comparison]] = {frozenset(): self._all}
        self._beaten: dict[tuple[frozenset[int], int], bool] = {}

    def holds(self, order: Sequence[int]) -> bool:
        """Whether no rival does better. Only the pairs that still tie go on to the next cost.

        Whole vectors cannot be compared in one pass: a negative cycle for a low constraint need
        not give a negative path.
        """
        above: frozenset[int] = frozenset()
        for cost in order:
            if (above, cost) not in self._beaten:
                level = self._level[above].level(partial(_difference, cost))
                self._beaten[above, cost] = level is None
                if level is not None:
                    self._level[above | {cost}] = level
            if self._beaten[above, cost]:
                return False
            above |= {cost}
        return True

    def counterexample(self, order: Sequence[int]) -> Counterexample | None:
        """The simplest input on which a claimed winner is beaten, with the best rival."""
        if self.holds(order):
            return None

        @cache
        def packed(costs: Costs) -> int:
            """One number, which orders words of one length as the ranking does."""
            return sum(costs[at] << DIGIT * place for place, at in enumerate(reversed(order)))

        arcs = [
            [(packed(comparison[2]), to, comparison) for comparison, to in own]
            for own in self._all.arcs
        ]
        # For each number of moves, the least total with which each node reaches the end.
        least: list[list[float]] = [[0 if node == END else inf for node in range(len(arcs))]]
        while least[-1][START] >= 0:
            limits.within(len(least) * len(arcs), limits.CONTEST, "steps in weighing candidates")
            rest = least[-1]
            reaching = ([w + rest[to] for w, to, _ in own if rest[to] != inf] for own in arcs)
            least.append([min(totals, default=inf) for totals in reaching])

        gen, rank = self._gen, self._gen.alphabet.rank
        paths: dict[int, tuple[int, tuple[Comparison, ...]]] = {START: (0, ())}
        for rest in reversed(least[:-1]):
            options: dict[int, dict[int, tuple[int, tuple[Comparison, ...]]]] = {}
            for node, (total, path) in paths.items():
                for weight, target, comparison in arcs[node]:
                    if rest[target] != inf and total + weight + rest[target] < 0:
                        read = rank.get(gen.pair[comparison[0]][0], 0) if comparison[0] else 0
                        best = options.setdefault(read, {})
                        if target not in best or total + weight < best[target][0]:
                            best[target] = total + weight, (*path, comparison)
            paths = options[min(options)]
        mine, theirs, _ = zip(*paths[END][1], strict=True)
        return Counterexample(gen.input_of(mine), gen.word_of(mine), gen.word_of(theirs))
