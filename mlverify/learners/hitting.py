"""The fewest items, then the cheapest, such that each of some sets has one.

Most of a long grammar is forced, and the rest falls into small parts that share no constraint.
z3 gets only the parts that the usual reductions leave.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from mlverify.model import limits
lazy from mlverify.smt.cover import cheapest_cover

Need = frozenset[int]  # one of these items must be chosen


class Needs:
    """Between items that serve equally well, the one with the lower number is chosen."""

    def __init__(self, costs: Sequence[int]) -> None:
        self._costs = costs  # they never fall from one item to the next
        self.forced: set[int] = set()
        self._open: set[Need] = set()
        self._solved: dict[frozenset[Need], Collection[int]] = {}

    def add(self, needs: Collection[Need]) -> None:
        self.forced.update(*(need for need in needs if len(need) == 1))
        self._open = set(filter(self.forced.isdisjoint, self._open.union(needs)))

    def price(self, items: Collection[int]) -> tuple[int, int]:
        return len(items), sum(map(self._costs.__getitem__, items))

    def best(self) -> set[int]:
        chosen = set(self.forced)
        for part in _parts(self._open):
            if part not in self._solved:
                taken, rest = _reduced(part, self._costs)
                self._solved[part] = taken.union(*map(self._by_z3, _parts(rest)))
            chosen.update(self._solved[part])
        return chosen

    def _by_z3(self, needs: Collection[Need]) -> list[int]:
        in_order = sorted(map(sorted, needs))
        return cheapest_cover(in_order, self._costs, sorted(greedy(needs)))


def greedy(needs: Iterable[Need]) -> set[int]:
    """Enough items, though perhaps too many."""
    chosen: set[int] = set()
    for need in sorted(needs, key=lambda need: (len(need), sorted(need))):
        if chosen.isdisjoint(need):
            chosen.add(min(need))
    return chosen


def _by_item(needs: Iterable[Need]) -> dict[int, set[Need]]:
    served = defaultdict[int, set[Need]](set)
    for need in needs:
        for item in need:
            served[item].add(need)
    return served


def _parts(needs: Collection[Need]) -> Iterator[frozenset[Need]]:
    """Groups that share no item."""
    served = _by_item(needs)
    while served:
        limits.tick()
        part: set[Need] = set()
        pending = [served.popitem()[1]]
        for some in pending:
            for need in some - part:
                part.add(need)
                pending += [served.pop(item) for item in need if item in served]
        yield frozenset(part)


def _reduced(needs: Collection[Need], costs: Sequence[int]) -> tuple[set[int], Collection[Need]]:
    """Some items of a best choice, and the needs that remain."""
    if len(needs) == 1:
        return set(map(min, needs)), ()
    taken: set[int] = set()
    while True:
        limits.tick()
        taken.update(*(need for need in needs if len(need) == 1))
        served = _by_item(filter(taken.isdisjoint, needs))
        # Whatever meets a need meets any that contains it.
        left = set[Need]().union(*served.values())
        for need in sorted(left, key=len):
            if need in left:
                left -= set.intersection(*map(served.__getitem__, need)) - {need}
        # An item is of no use if one that is no dearer is in all its needs. Of equals, one stays.
        served = _by_item(left)
        rank = {item: (costs[item], -len(own), item) for item, own in served.items()}
        useless = {
            item
            for item, own in served.items()
            if min(frozenset.intersection(*own), key=rank.__getitem__) != item
        }
        left = {need - useless for need in left}
        if left == needs:
            return taken, left
        needs = left
