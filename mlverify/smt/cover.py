"""Choosing few, cheap items so that each of some sets has one: z3's part in writing a grammar."""

from collections.abc import Iterable, Sequence

from mlverify.smt.session import Z3


def cheapest_cover(
    sets: Sequence[Sequence[int]], costs: Sequence[int], known: list[int]
) -> list[int]:
    """The fewest items, then the cheapest: the `known` choice, unless another is better."""

    def names(some: Iterable[int]) -> str:
        return " ".join(f"c{item}" for item in some)

    items = sorted(set[int]().union(*sets))
    every, prices = names(items), " ".join(str(costs[item]) for item in items)
    z3 = Z3("QF_FD")
    z3.load("".join(f"(declare-const c{item} Bool)" for item in items))
    z3.load("".join(f"(assert (or false {names(each)}))" for each in sets))
    while True:
        fewer = f"((_ at-most {len(known) - 1}) {every})"
        cheaper = f"((_ pble {sum(costs[item] for item in known) - 1} {prices}) {every})"
        z3.load(f"(assert ((_ at-most {len(known)}) {every})) (assert (or {fewer} {cheaper}))")
        if not z3.satisfiable():
            return known
        known = [item for item in items if z3.value(f"c{item}")]
