"""The smallest grammar: the fewest constraints, then the shortest.

The candidates are the most general factors that no member has. z3 chooses among them, and each
non-member that a choice lets in tells it to take one of the candidates which that word violates.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from mlverify.automata.compile import to_dfa
from mlverify.automata.kernel.blame import sole_violators
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.learners.learned import Learned, assembled, unattested
from mlverify.learners.teachers import EveryMember
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint, constraints_of
from mlverify.model.errors import NoAnswer, require
from mlverify.model.views import MELODY


def _size(constraint: Constraint) -> int:
    factor = constraint.factor
    return len(str(factor).split()) if isinstance(factor, AR) else len(factor)


def minimised(learned: Learned) -> Learned:
    """An equivalent grammar of the same class and sizes. Out of time, the best so far."""
    best: Sequence[Constraint] = learned.constraints
    settings, smallest, notes = learned.settings, True, learned.notes
    try:
        with limits.time_limit(0.8 * limits.tick()):  # leave time to report
            for best in _ever_smaller(learned):  # noqa: B007
                limits.tick()
    except NoAnswer as stop:
        smallest, notes = False, (*notes, f"The search for a smaller grammar stopped: {stop}.")
    pattern = assembled(learned.pattern.alphabet, list(best), settings.exempt)
    require(to_dfa(pattern) == to_dfa(learned.pattern), "the smaller grammar is equivalent")
    return replace(
        learned, constraints=tuple(best), pattern=pattern, smallest=smallest, notes=notes
    )


def _ever_smaller(learned: Learned) -> Iterator[list[Constraint]]:
    from mlverify.smt.cover import Cover

    target, settings = learned.pattern, replace(learned.settings, tolerate=0)
    # The grammar's own words may lack factors that its data had, which makes for more candidates.
    candidates = sorted(
        constraints_of(target.alphabet, unattested(EveryMember(target), settings)), key=_size
    )
    alphabet, outside = target.alphabet, to_dfa(target).outside()
    machines = [to_dfa(assembled(alphabet, [c], settings.exempt)) for c in candidates]
    cover = Cover([_size(candidate) for candidate in candidates])

    @cache
    def remedies_for(word: Word) -> list[int]:
        """The candidates that reject a non-member. From now on, z3 must take one of them."""
        remedies = [i for i, machine in enumerate(machines) if not machine.accepts(word)]
        cover.need_one_of(remedies)
        return remedies

    def gaps(chosen: Collection[int]) -> list[list[int]]:
        """The remedies for a few non-members that the choice lets in."""
        if settings.learner in ("ar", "strictly-piecewise"):
            let_in = fold([outside, *(machines[i] for i in chosen)], DFA.__and__)
        else:  # one pass finds all substrings at once
            let_in = outside & to_dfa(assembled(alphabet, constraints(chosen), settings.exempt))
        return list(map(remedies_for, islice(let_in.words(), 4 + len(candidates) // 4)))

    def pruned(chosen: list[int]) -> list[int]:
        alone, _ = sole_violators([machines[i] for i in chosen], outside, 1, limits.STATES // 50)
        for spare, words in sorted(zip(chosen, alone, strict=True), reverse=True):
            if words:
                remedies_for(words[0])
            elif not gaps(rest := [i for i in chosen if i != spare]):
                chosen = rest
        return chosen

    def constraints(chosen: Collection[int]) -> list[Constraint]:
        return sorted((candidates[i] for i in sorted(chosen)), key=lambda c: c.view == MELODY)

    best: list[int] = []
    while missing := gaps(best):  # a greedy first answer, for z3 to beat
        for remedies in missing:
            if set(remedies).isdisjoint(best):
                best += remedies[:1]
    yield constraints(best)
    choice: list[int] | None = best
    while choice is not None:
        if not gaps(choice):
            best = pruned(choice)
            yield constraints(best)
            if not best:
                return
            cover.better_than(best)
        choice = cover.choice()
