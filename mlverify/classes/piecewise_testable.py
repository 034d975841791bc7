"""Piecewise testable (Simon 1975): a word is judged by which subsequences it has.

By Klíma and Polák (2013): the automaton never returns to a state that it has left, and from each
state (ab)^n and (ba)^n end in the same place. The length of its longest path is a bound on k.

At a given k it is enough to compare uv with uav (Simon). Call the *depth* of a after u the greatest
length up to which ua has no new subsequence, and likewise before v. The two words have the same
subsequences of up to k symbols iff those two depths add up to k or more.
"""

from collections.abc import Iterator
from itertools import combinations
from operator import ge, itemgetter

from mlverify.automata.kernel.graph import Graph
from mlverify.automata.kernel.search import simplest_path
from mlverify.classes.strictly_piecewise import STRICTLY_PIECEWISE
from mlverify.classes.subject import Effort, Procedure, Subject, count
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes

Depths = tuple[int, ...]  # one for each symbol

_WHY = (
    "The two words have the same subsequences of up to n symbols, so no condition on which "
    "subsequences occur tells them apart."
)


def _refute(subject: Subject) -> Confusion | None:
    graph, access = subject.graph, subject.dfa.access
    if loops := [states for states in graph.components if len(states) > 1]:
        p, q = min(loops)[:2]
        there = graph.path(p, q)
        start: Family = (*access(p), Pump(there + graph.path(q, p)))
        return subject.confusion(start, (*start, *there), _WHY)
    for a, b in combinations(graph.symbols, 2):
        limits.tick()
        by_a, by_b = graph.action(a), graph.action(b)
        rest = list(range(len(graph)))  # where a and b together bring each state to rest
        for (p,) in graph.components:
            if by_a[p] != p != by_b[p] and rest[by_a[p]] != rest[by_b[p]]:
                return subject.confusion(
                    (*access(p), Pump((a, b))), (*access(p), Pump((b, a))), _WHY
                )
            rest[p] = rest[by_b[p] if by_a[p] == p else by_a[p]]
    return None


def _best_beginnings(graph: Graph, k: int, effort: Effort) -> list[dict[Depths, Word]]:
    """For each state, the words that lead there and that no other outdoes in every depth."""
    start = (0,) * len(graph.symbols)
    best: list[dict[Depths, Word]] = [{} for _ in range(len(graph))]
    best[0][start] = ()
    # Later components have lower numbers, so a state is finished before any that it leads to.
    for (state,) in reversed(graph.components):
        queue = list(best[state])
        for depths in queue:
            if (word := best[state].get(depths)) is None:
                continue
            for i, (symbol, target) in enumerate(graph.arcs(state)):
                top = min(depths[i] + 1, k)
                after = tuple([top if j == i or d > top else d for j, d in enumerate(depths)])
                rivals = best[target]
                effort.spend(1 + len(rivals) // 8)
                if not any(all(map(ge, rival, after)) for rival in rivals):
                    for rival in [rival for rival in rivals if all(map(ge, after, rival))]:
                        del rivals[rival]
                    rivals[after] = (*word, symbol)
                    if target == state:
                        queue.append(after)
    return best


def _refute_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    graph = subject.graph
    number = {symbol: i for i, symbol in enumerate(graph.symbols)}
    # The states without and with a symbol put in, and the depths that the ending still owes.
    starts: dict[tuple[int, int, Depths], tuple[Word, str]] = {}
    for state, beginnings in enumerate(_best_beginnings(graph, k, effort)):
        for i, (symbol, target) in enumerate(graph.arcs(state)):
            if target != state:
                depths = max(beginnings, key=itemgetter(i))
                owed = tuple(k - depths[i] if j == i else 0 for j in number.values())
                starts[state, target, owed] = beginnings[depths], symbol

    def step(at: tuple[int, int, Depths], symbol: str) -> Iterator[tuple[int, int, Depths]]:
        p, q = graph.step(at[0], symbol), graph.step(at[1], symbol)
        if p != q:
            effort.spend(1)
            owed, i = at[2], number[symbol]
            yield p, q, (*owed[:i], max(owed) - 1, *owed[i + 1 :])

    if (found := simplest_path(graph.symbols, starts, step, lambda at: not any(at[2]))) is None:
        return None
    ending, (beginning, symbol) = found[0], starts[found[1][0]]
    why = f"The two words have the same subsequences of up to {count(k, 'symbol')}."
    return subject.confusion(beginning + ending, (*beginning, symbol, *ending), why)


def _measure(subject: Subject) -> Sizes:
    depth = len(subject.graph.longest_path(lambda source, target: target != source).word)
    return subject.least_k(_refute_at, min([max(depth, 1), *subject.sizes(STRICTLY_PIECEWISE)]))


PIECEWISE_TESTABLE = Procedure(_refute, _measure, _refute_at)
