"""Piecewise testable (Simon 1975): a word is judged by which subsequences it has.

By Klíma and Polák (2013): the automaton never returns to a state that it has left, and from each
state (ab)^n and (ba)^n end in the same place. The length of its longest path is a bound on k.
"""

from itertools import combinations

from mlverify.automata.graph import longest_walk
from mlverify.classes.scanning import scan
from mlverify.classes.strictly_piecewise import STRICTLY_PIECEWISE
from mlverify.classes.subject import Effort, Parameters, Procedure, Subject, count
from mlverify.model import limits
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump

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
    for (a, by_a), (b, by_b) in combinations(graph.columns.items(), 2):
        limits.tick()
        rest = list(range(len(graph)))  # where a and b together bring each state to rest
        for (p,) in graph.components:
            if by_a[p] != p != by_b[p] and rest[by_a[p]] != rest[by_b[p]]:
                return subject.confusion(
                    (*access(p), Pump((a, b))), (*access(p), Pump((b, a))), _WHY
                )
            rest[p] = rest[by_b[p] if by_a[p] == p else by_a[p]]
    return None


def _refute_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    # For each length, a mask with a bit for each subsequence, numbered with its last symbol first.
    base = len(subject.graph.symbols)
    effort.spend(base**k // 8)
    places = [base**length for length in range(k)]
    heavy = base**k // 512

    def step(seen: tuple[int, ...], symbol: int) -> tuple[int, ...]:
        if heavy:
            effort.spend(heavy)
        return 1, *[seen[i + 1] | seen[i] << symbol * place for i, place in enumerate(places)]

    why = f"The two words have the same subsequences of up to {count(k, 'symbol')}."
    return scan(subject, (1, *[0] * k), step, effort, why)


def _measure(subject: Subject) -> Parameters:
    columns = subject.graph.columns.items()
    depth = len(longest_walk([0], lambda p: [(a, to[p]) for a, to in columns if to[p] != p]).word)
    return subject.least_k(_refute_at, min([max(depth, 1), *subject.sizes(STRICTLY_PIECEWISE)]))


PIECEWISE_TESTABLE = Procedure(_refute, _measure, _refute_at)
