"""Locally testable: a word is judged by which substrings it has. Each eSe is a semilattice.

By Kim, McNaughton and McCloskey (1991), as Trahtman (1999) puts it: whenever p reaches its twin q,
q does not reach p, and after any word both can still reach q or neither can. At a given k, the
same must hold of any two states that can follow the same k - 1 symbols.
"""

from collections.abc import Callable

from mlverify.automata.kernel.graph import Graph
from mlverify.classes.scanning import with_contexts
from mlverify.classes.strictly_local import STRICTLY_LOCAL
from mlverify.classes.subject import Effort, Procedure, Subject, count, interleave
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion
from mlverify.model.family import Pump
from mlverify.model.sizes import Sizes

# Two states p and q, and two sequences of the same words that lead from p to different states.
Violation = tuple[int, int, list[Word], list[Word]]


def _round_trip(graph: Graph, p: int, q: int) -> Violation:
    there, back = graph.path(p, q), graph.path(q, p)
    return p, q, [there, back], [there, back, there]


def _violation(graph: Graph, before: Callable[[int], list[int]]) -> Violation | None:
    """`before` gives the states that reach a state and may be confused with it."""
    reach = graph.reach
    for states in sorted(graph.components):
        starts = [(p, q) for q in states for p in before(q)]
        if found := _parting(graph, starts, 1 << states[0]):
            word, ((p, q), *_, (after_p, after_q)) = found
            there = graph.path(p, q)
            if reach[after_q] >> q & 1:  # a detour is harmless after `there`, but not before it
                detour = word + graph.path(after_q, q)
                return p, q, [there, detour], [detour, there]
            detour = word + graph.path(after_p, q)  # it leads to q once, but not twice
            return p, q, [detour], [detour, detour]
        for p, q in starts:
            if reach[p] == reach[q]:
                return _round_trip(graph, p, q)
    return None


def _parting(
    graph: Graph, starts: list[tuple[int, int]], goal: int
) -> tuple[Word, list[tuple[int, int]]] | None:
    """A word after which just one of a pair can still reach the goal."""
    able = [bool(mask & goal) for mask in graph.reach] if starts else []

    return graph.pair_path(
        starts,
        goal=lambda p, q: able[p] != able[q],
        keep=lambda p, q: p != q and (able[p] or able[q]),
    )


def _refute(subject: Subject) -> Confusion | None:
    if subject.is_in(STRICTLY_LOCAL) or subject.complement.is_in(STRICTLY_LOCAL):
        return None
    graph, twins = subject.graph, subject.twins
    found = (
        _round_trip(graph, *twins.entangled) if twins.entangled else _violation(graph, twins.before)
    )
    if found is None:
        return None
    p, q, left, right = found
    start, filler = subject.dfa.access(p), (Pump(graph.loop(p, q)),)
    why = (
        "The two words have the same substrings of up to n symbols, word edges included, so no "
        "condition on which substrings occur tells them apart."
    )
    return subject.confusion(
        (*start, *interleave(filler, *left)), (*start, *interleave(filler, *right)), why
    )


def _refute_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    graph, groups = with_contexts(subject, k - 1, effort)
    effort.spend(sum(len(group) ** 2 for group in groups) // 2)
    alike = {state: group for group in groups for state in group}
    found = _violation(
        graph, lambda q: [p for p in alike.get(q, ()) if p != q and graph.reaches(p, q)]
    )
    if found is None:
        return None
    p, _, left, right = found
    start = graph.path(0, p)
    why = f"The two words have the same substrings of up to {count(k, 'symbol')}, edges included."
    return subject.confusion(sum(left, start), sum(right, start), why)


def _measure(subject: Subject) -> Sizes:
    n = len(subject.graph)
    bound = n * (n - 1) // 2 + 1  # Trahtman (2000)
    return subject.least_k(_refute_at, min([bound, *subject.sizes(STRICTLY_LOCAL)]))


LOCALLY_TESTABLE = Procedure(_refute, _measure, _refute_at)
