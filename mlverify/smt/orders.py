"""Total orders of constraints that meet ranking conditions."""

from collections.abc import Iterable
from itertools import combinations, permutations

from mlverify.smt.circuit import Lit
from mlverify.smt.session import Session
from mlverify.smt.witness import prefer


class Orders:
    """Constraints are numbers from 0."""

    def __init__(self, size: int) -> None:
        self._size, self._session = size, Session()
        session = self._session
        self._above: dict[tuple[int, int], Lit] = {}
        for a, b in combinations(range(size), 2):
            self._above[a, b] = session.variable()
            self._above[b, a] = -self._above[a, b]
        above = self._above
        triples = (t for t in permutations(range(size), 3) if t[0] == min(t))
        cycles = [session.both(above[a, b], above[b, c], above[c, a]) for a, b, c in triples]
        session.require("the order has no cycle", -session.any(cycles))
        session.watch(above.values())

    def require(self, for_winner: Iterable[int], for_loser: Iterable[int]) -> None:
        """Some constraint that prefers the winner is above all that prefer the loser."""
        session, losers = self._session, list(for_loser)
        on_top = (session.all(self._above[w, other] for other in losers) for w in for_winner)
        session.require("a ranking condition", session.any(on_top))

    def first(self) -> list[int] | None:
        """The order that keeps closest to the constraints' own."""
        if not self._session.check():
            return None
        fixed: list[Lit] = []
        prefer(self._session, [self._above[p] for p in combinations(range(self._size), 2)], fixed)
        return self._order(fixed)

    def with_any(self, dominations: Iterable[tuple[int, int]]) -> list[int] | None:
        return self._order([self._session.any(self._above[pair] for pair in dominations)])

    def _order(self, assumptions: list[Lit]) -> list[int] | None:
        if not self._session.check(assumptions):
            return None
        beaten = [pair[1] for pair, lit in self._above.items() if self._session.value(lit)]
        return sorted(range(self._size), key=beaten.count)
