"""Ranking conditions: what one comparison of two candidates asks of any ranking (Prince 2002)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mlverify.model import limits


class Condition(NamedTuple):
    """Some constraint that prefers the winner is above all that prefer the loser."""

    for_winner: frozenset[int]
    for_loser: frozenset[int]

    @staticmethod
    def between(winner: Sequence[int], loser: Sequence[int]) -> "Condition":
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
