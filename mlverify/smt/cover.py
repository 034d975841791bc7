"""Choosing few, cheap items so that each of some sets has one: z3's part in writing a grammar."""

from collections.abc import Iterable, Sequence

from mlverify.smt.session import Z3


class Cover:
    def __init__(self, costs: Sequence[int]) -> None:
        self._costs = costs
        self._names = [f"c{i}" for i in range(len(costs))]
        self._z3 = Z3("QF_FD")
        self._z3.load("".join(f"(declare-const {name} Bool)" for name in self._names))

    def need_one_of(self, items: Iterable[int]) -> None:
        self._z3.load(f"(assert (or false {' '.join(self._names[i] for i in items)}))")

    def better_than(self, best: Sequence[int]) -> None:
        """From now on, choose fewer items than these, or as many at a lower cost."""
        names, cost = " ".join(self._names), sum(self._costs[i] for i in best)
        fewer = f"((_ at-most {len(best) - 1}) {names})"
        cheaper = f"((_ pble {cost - 1} {' '.join(map(str, self._costs))}) {names})"
        self._z3.load(f"(assert ((_ at-most {len(best)}) {names})) (assert (or {fewer} {cheaper}))")

    def choice(self) -> list[int] | None:
        if not self._z3.satisfiable():
            return None
        return [i for i, name in enumerate(self._names) if self._z3.value(name)]
