"""Locally threshold testable: substrings are counted, up to a threshold.

By Thérien and Weiss (1985) and Beauquier and Pin (1991): star-free, and e x f y e z f equals
e z f y e x f. On the automaton: no twins reach each other, and x and z can change places on the
states that e and f leave fixed. At a given k, e and f are strings of k - 1 symbols instead.
"""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

from mlverify.automata.kernel.swaps import failing_swap
from mlverify.classes.locally_testable import LOCALLY_TESTABLE
from mlverify.classes.scanning import scan, with_contexts
from mlverify.classes.subject import Effort, Procedure, Subject, count, interleave
from mlverify.model.alphabet import Word
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes
lazy from mlverify.automata.kernel.holonomy import fixed_sets

# The state after the first k - 1 symbols or those themselves, the last k - 1, and each substring
# of k as often as it is counted.
Counts = tuple[int | Word, Word, tuple[Word, ...]]


def _refute(subject: Subject) -> Confusion | None:
    if subject.is_in(LOCALLY_TESTABLE):
        return None
    graph = subject.graph
    if subject.twins.entangled:
        p, q = subject.twins.entangled
        e, there = Pump(graph.loop(p, q)), graph.path(p, q)
        start: Family = (*subject.dfa.access(p), Pump((e, *there, e, *graph.path(q, p))), e)
        why = (
            "Each substring of up to n symbols, word edges included, occurs equally often in the "
            "two words or at least n times in both, so no threshold tells them apart."
        )
        return subject.confusion(start, (*start, *there, e), why)
    fixed = fixed_sets(graph)
    if (swap := failing_swap(graph, list(fixed), Effort().spend)) is None:
        return None
    pumps = [Pump(word) for word in fixed.values()]
    e, f, start = pumps[swap.e], pumps[swap.f], subject.dfa.access(swap.state)
    why = (
        "Each substring of up to n symbols, word edges included, occurs equally often in the two "
        "words. Only the order differs, which no counting can see."
    )

    def ordered(x: Word, z: Word) -> Family:
        if e == f and not swap.y:
            return (*start, *interleave((e,), x, z))
        return (*start, e, *x, f, *swap.y, e, *z, f)

    return subject.confusion(ordered(swap.x, swap.z), ordered(swap.z, swap.x), why)


def _refute_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    """For every threshold."""
    graph, groups = with_contexts(subject, k - 1, effort)
    if (swap := failing_swap(graph, groups, effort.spend)) is None:
        return None
    start, x, y, z = graph.path(0, swap.state), swap.x, swap.y, swap.z
    why = (
        f"Each substring of up to {count(k, 'symbol')}, word edges included, occurs equally often "
        "in the two words."
    )
    return subject.confusion(start + x + y + z, start + z + y + x, why)


def _suffices(
    subject: Subject, k: int, threshold: int, effort: Effort, only: Container[Word] | None = None
) -> bool:
    """With `only`, a grammar that sees less is tried, which can prove a yes and nothing else."""
    graph = subject.graph

    def step(seen: Counts, symbol: int) -> Counts:
        first, last, factors = seen
        window = (*last, graph.symbols[symbol])
        if len(window) < k:
            return window if only is None else graph.run(window), window, factors
        if (only is None or window in only) and factors.count(window) < threshold:
            factors = tuple(sorted((*factors, window)))
        return first, window[1:], factors

    start: Counts = (), (), ()
    return scan(subject, start, step, effort, "") is None


def _decisive(subject: Subject, k: int, effort: Effort) -> tuple[set[Word], int]:
    """The substrings that take the automaton past a point of no return, and a floor on the
    threshold: how often one of them can be repeated before it stops making a difference."""
    graph = subject.graph
    ends: set[tuple[int, Word]] = {(state, ()) for state in range(len(graph))}
    for _ in range(k - 1):
        effort.spend(len(ends))
        ends = {(q, (*last, symbol)) for p, last in ends for symbol, q in graph.arcs(p)}
    found, floor = set(), 1
    for state, last in ends:
        for symbol, target in graph.arcs(state):
            if graph.component[state] != graph.component[target]:
                found.add((*last, symbol))
                floor = max(floor, subject.settle((Pump((symbol, *last)),), state)[1])
    return found, floor


def _threshold(subject: Subject, k: int) -> Sizes:
    shortcut, thorough = subject.modest_effort(), subject.modest_effort()
    decisive, threshold = _decisive(subject, k, Effort())
    least = True
    while True:
        try:
            if _suffices(subject, k, threshold, shortcut, decisive):
                break
        except NoAnswer:
            if not least:
                raise
        try:
            if _suffices(subject, k, threshold, thorough):
                break
        except NoAnswer:
            least = False
        threshold += 1
    return Sizes(k=k, threshold=threshold, least=least)


def _measure(subject: Subject) -> Sizes:
    """The least k, and the least threshold at that k."""
    plain_k = subject.k(LOCALLY_TESTABLE) if subject.is_in(LOCALLY_TESTABLE) else None
    # A swap involves four states at each context, and in a longer one some four must recur.
    found = subject.least_k(_refute_at, plain_k or len(subject.graph) ** 4 + 1)
    if found.k == plain_k:
        return replace(found, threshold=1)
    if found.least and found.k is not None:
        with suppress(NoAnswer):
            return _threshold(subject, found.k)
    if plain_k is not None:
        return Sizes(k=plain_k, threshold=1, least=False)
    return replace(found, least=False)


THRESHOLD_TESTABLE = Procedure(_refute, _measure, _refute_at)
