"""The multitier classes (Lambert 2026): Boolean combinations of constraints on different tiers.

A grammar sees the start of every tier, or the end, or both. A symbol is out of its sight if that
symbol occurs often enough on each side that the grammar looks from. By Almeida's (1995) equations,
a pattern is in the class iff it is blind to deleting such a symbol and, where both sides are seen,
to swapping a symbol that is hidden from the start with a neighbour that is hidden from the end.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from mlverify.automata.kernel.search import simplest_path
from mlverify.classes import definite, finite
from mlverify.classes.scanning import scan
from mlverify.classes.subject import Effort, Procedure, Subject, count
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes

# In a state, one stretch or another is read; then the symbol that must hide it from the end.
Edit = tuple[int, Word, Word, str]
Short = tuple[int, ...] | None  # a projection, or None once it is too long


class _Edits:
    """The changes to a word that a grammar which looks from these sides cannot see."""

    def __init__(self, subject: Subject, from_start: bool, from_end: bool) -> None:
        self.subject, self.graph = subject, subject.graph
        self.from_start, self.from_end = from_start, from_end

    def _hidden(self, symbol: str) -> list[int]:
        """The states that the symbol may have occurred any number of times before."""
        mask = 0 if self.from_start else -1
        for state in self.graph.looping(symbol) if self.from_start else ():
            mask |= self.graph.reach[state]
        return [state for state in range(len(self.graph)) if mask >> state & 1]

    def _deletions(self) -> list[Edit]:
        return [(r, (a,), (), a) for a in self.graph.symbols for r in self._hidden(a)]

    def _swaps(self) -> list[Edit]:
        symbols = self.graph.symbols
        limits.within(len(symbols) ** 2 * len(self.graph), limits.STATES, "swaps of two symbols")
        return [(r, (a, b), (b, a), b) for a in symbols for r in self._hidden(a) for b in symbols]

    def _beginning(self, state: int, symbol: str) -> Family:
        graph, access = self.graph, self.subject.dfa.access
        if not self.from_start:
            return access(state)
        loops = (p for p in graph.looping(symbol) if graph.reaches(p, state))
        p = min(loops)
        return (*access(p), Pump(graph.loop(p, containing=symbol)), *graph.path(p, state))

    def _noticed(self, edits: list[Edit], looping: Callable[[int, int], int]) -> Confusion | None:
        """`looping` gives symbols in the common loops of two states."""
        graph = self.graph
        starts: dict[tuple[int, int, str], Edit] = {}
        for edit in sorted(edits, key=lambda edit: edit[0]):
            state, one, other, symbol = edit
            if (p := graph.run(one, state)) != (q := graph.run(other, state)):
                starts.setdefault((p, q, symbol), edit)

        def step(at: tuple[int, int, str], symbol: str) -> Iterator[tuple[int, int, str]]:
            if (p := graph.step(at[0], symbol)) != (q := graph.step(at[1], symbol)):
                yield p, q, at[2]

        def lasts(at: tuple[int, int, str]) -> bool:
            return not self.from_end or bool(looping(*at[:2]) & graph.bit[at[2]])

        if (found := simplest_path(graph.symbols, starts, step, lasts)) is None:
            return None
        ending: Family = found[0]
        state, one, other, _ = starts[found[1][0]]
        if self.from_end:
            ending = (*ending, Pump(graph.loop(*found[1][-1])))
        why = _why(self.from_start, self.from_end, "n symbols")
        start = self._beginning(state, one[0])
        return self.subject.confusion((*start, *one, *ending), (*start, *other, *ending), why)

    def refute(self) -> Confusion | None:
        twins, deletions = self.subject.twins, self._deletions()
        found = self._noticed(deletions, twins.evident)
        if not found and self.from_end and twins.moving:
            found = self._noticed(deletions, twins.symbols)
        if not found and self.from_start and self.from_end:
            found = self._noticed(self._swaps(), twins.symbols)
        return found


def _why(from_start: bool, from_end: bool, symbols: str) -> str:
    sides = ["first"] if from_start else []
    if from_end:
        sides.append("last")
    same = " and ".join(f"the same {side} {symbols}" for side in sides)
    return f"On every tier, the two words have {same}."


def _scan_tiers[Seen](
    subject: Subject, start: Seen, step: Callable[[Seen, int], Seen], effort: Effort, why: str
) -> Confusion | None:
    symbols = range(len(subject.graph.symbols))
    effort.spend(2 ** len(symbols))
    tiers = [tier for size in symbols for tier in combinations(symbols, size + 1)]

    def on_each(seen: tuple[Seen, ...], symbol: int) -> tuple[Seen, ...]:
        effort.spend(len(tiers))
        return tuple(
            [step(s, symbol) if symbol in t else s for s, t in zip(seen, tiers, strict=True)]
        )

    return scan(subject, (start,) * len(tiers), on_each, effort, why)


def _multitier(
    base: Procedure, from_start: bool, from_end: bool, bound: Callable[[int], int]
) -> Procedure:
    """`bound` gives a k that suffices for an automaton of so many states."""

    def refute(subject: Subject) -> Confusion | None:
        tier = subject.tier
        return None if tier.is_in(base) else _Edits(tier, from_start, from_end).refute()

    def refute_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
        step = partial(definite.see_edges, first=k if from_start else 0, last=k if from_end else 0)
        why = _why(from_start, from_end, count(k, "symbol"))
        start: definite.Edges = (), ()
        return _scan_tiers(subject.tier, start, step, effort, why)

    def measure(subject: Subject) -> Sizes:
        tier = subject.tier
        return tier.least_k(refute_at, min([bound(len(tier.graph)), *tier.sizes(base)]))

    return Procedure(refute, measure, refute_at)


# Among n occurrences of a symbol one lies on a loop, and among n² one lies on a loop of a pair.
DEFINITE = _multitier(definite.DEFINITE, False, True, lambda n: n * n)
REVERSE = _multitier(definite.REVERSE, True, False, lambda n: 2 * n)
GENERALISED = _multitier(definite.GENERALISED, True, True, lambda n: 3 * n * n)


def _refute_finite(subject: Subject) -> Confusion | None:
    """The class is the meet of the multitier definite and reverse definite ones."""
    found = subject.witness(REVERSE) or subject.witness(DEFINITE)
    why = "On every tier, the two words are the same or both have at least n symbols."
    return replace(found, why=why) if isinstance(found, Confusion) else None


def _refute_finite_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    def step(seen: Short, symbol: int) -> Short:
        return None if seen is None or len(seen) == k else (*seen, symbol)

    why = f"On every tier, the two words are the same or both have a length over {k}."
    start: Short = ()
    return _scan_tiers(subject.tier, start, step, effort, why)


def _measure_finite(subject: Subject) -> Sizes:
    tier = subject.tier
    bounds = [len(tier.graph) * len(tier.graph.symbols)]
    for side in (tier, tier.complement):
        if side.is_in(finite.FINITE):
            bounds.append(side.parameters(finite.FINITE).length or 0)
    return tier.least_k(_refute_finite_at, max(min(bounds), 1))


FINITE = Procedure(_refute_finite, _measure_finite, _refute_finite_at)
