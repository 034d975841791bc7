"""Ranking conditions: what one comparison of two candidates asks of any ranking (Prince 2002)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlverify.model import limits


class Condition(NamedTuple):
    """Some constraint that prefers the winner is above all that prefer the loser."""

    for_winner: frozenset[int]
    for_loser: frozenset[int]

    @staticmethod
    def between(winner: Sequence[int], loser: Sequence[int]) -> Condition:
        pairs = list(enumerate(zip(winner, loser, strict=True)))
        return Condition(
            frozenset(at for at, (mine, theirs) in pairs if mine < theirs),
            frozenset(at for at, (mine, theirs) in pairs if mine > theirs),
        )

    def is_met_by(self, order: Sequence[int]) -> bool:
        deciding = (at for at in order if at in self.for_winner or at in self.for_loser)
        return next(deciding, None) in self.for_winner


def contradict(conditions: Collection[Condition]) -> bool:
    """Whether each constraint that prefers a winner also prefers a loser, so none can be top."""
    for_losers = frozenset[int]().union(*(each.for_loser for each in conditions))
    return bool(conditions) and all(each.for_winner <= for_losers for each in conditions)


def _can_be_met(conditions: list[Condition]) -> bool:
    """By recursive constraint demotion (Tesar and Smolensky 1998)."""
    while conditions:
        limits.tick()
        demoted = frozenset[int]().union(*(each.for_loser for each in conditions))
        unmet = [each for each in conditions if each.for_winner <= demoted]
        if len(unmet) == len(conditions):
            return False
        conditions = unmet
    return True


def alternatives(
    conditions: Sequence[Condition], needed: Collection[tuple[int, int]]
) -> dict[Condition, Condition]:
    """What the conditions ask beyond these dominations: that one of several be above another.

    Each comes with the condition that asks it, and none follows from the rest.
    """
    found: dict[Condition, Condition] = {}
    for each in conditions:
        for below in sorted(each.for_loser):
            if not any((above, below) in needed for above in each.for_winner):
                found.setdefault(Condition(each.for_winner, frozenset([below])), each)
    single = [Condition(frozenset([above]), frozenset([below])) for above, below in sorted(needed)]
    for one in reversed(list(found)):
        others = [*single, *(each for each in found if each != one)]
        if not _can_be_met([*others, Condition(one.for_loser, one.for_winner)]):
            del found[one]
    return found


def fewest_contradicting(
    conditions: Sequence[Condition], starts: Sequence[Condition]
) -> tuple[Condition, ...]:
    """One of `starts` with the fewest of these that contradict it; nothing if none do."""
    queue: list[tuple[Condition, tuple[Condition, ...]]]
    queue = [(start, (start,)) for start in starts]  # what all the chosen prefer, and the chosen
    seen = set(starts)
    for joint, chosen in queue:
        limits.within(len(queue), limits.STATES, "sets of tableaux")
        if not (unopposed := joint.for_winner - joint.for_loser):
            return chosen
        options = (
            [each for each in conditions if at in each.for_loser] for at in sorted(unopposed)
        )
        for each in min(options, key=len):
            wider = Condition(joint.for_winner | each.for_winner, joint.for_loser | each.for_loser)
            if wider not in seen:
                seen.add(wider)
                queue.append((wider, (*chosen, each)))
    return ()
