"""The smallest grammar: the fewest constraints, then the shortest.

The candidates are the most general factors that no member has. Each non-member that a choice among
them lets in shows that one of those which it violates is needed. The best choice that meets the
needs known so far is a lower bound, so it is the smallest grammar if it lets nothing in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mlverify.automata.compile import to_dfa
from mlverify.learners.hitting import Needs, greedy
from mlverify.learners.leaks import ARLeaks, SubstringLeaks
from mlverify.learners.learned import Learned, assembled, joined, unattested
from mlverify.learners.teachers import EveryMember
from mlverify.model import limits
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint, constraints_of
from mlverify.model.errors import NoAnswer, require
from mlverify.model.pattern import Pattern
from mlverify.model.views import MELODY


def _size(constraint: Constraint) -> int:
    factor = constraint.factor
    return len(str(factor).split()) if isinstance(factor, AR) else len(factor)


def minimised(learned: Learned) -> Learned:
    """An equivalent grammar of the same class and sizes. Out of time, the best so far."""
    best, smallest, notes = (learned.constraints, learned.pattern), True, learned.notes
    try:
        with limits.time_limit(0.8 * limits.tick()):  # leave time to report
            for best in _ever_smaller(learned):  # noqa: B007
                limits.tick()
    except NoAnswer as stop:
        smallest, notes = False, (*notes, f"The search for a smaller grammar stopped: {stop}.")
    constraints, pattern = best
    same = pattern is learned.pattern or to_dfa(pattern) == to_dfa(learned.pattern)
    require(same, "the smaller grammar is equivalent")
    return replace(
        learned, constraints=constraints, pattern=pattern, smallest=smallest, notes=notes
    )


def _ever_smaller(learned: Learned) -> Iterator[tuple[Sequence[Constraint], Pattern]]:
    settings, alphabet = learned.settings, learned.pattern.alphabet
    candidates = learned.constraints
    if settings.tolerate:  # without the exceptions, its words may lack more factors than its data
        parts = unattested(EveryMember(learned.pattern), replace(settings, tolerate=0))
        candidates = constraints_of(alphabet, parts)
        yield candidates, joined(alphabet, parts, settings.exempt)
    # In a single view each candidate is needed. Join a member that has all but its last symbol to
    # one that has all but its first: the result violates no other. A subsequence is such a word.
    if settings.learner in ("melody-local", "ar"):
        candidates = sorted(candidates, key=_size)
        for chosen in _choices(learned, candidates):
            some = map(candidates.__getitem__, sorted(chosen))
            constraints = tuple(sorted(some, key=lambda each: each.view is MELODY))
            yield constraints, assembled(alphabet, constraints, settings.exempt)


def _choices(learned: Learned, candidates: Sequence[Constraint]) -> Iterator[set[int]]:
    """Each lets nothing in, and the last is the best."""
    settings, alphabet = learned.settings, learned.pattern.alphabet
    leaks = (
        ARLeaks(alphabet, candidates)
        if settings.learner == "ar"
        else SubstringLeaks(alphabet, candidates, settings.exempt)
    )
    needs = Needs(list(map(_size, candidates)))
    first: set[int] = set()
    while found := leaks.of(first):
        needs.add(found)
        leaks.close(needs.forced)
        first |= greedy(found)
    yield first
    while needs.price(choice := needs.best()) < needs.price(first):
        if not (found := leaks.of(choice)):
            yield choice
            return
        needs.add(found)
        leaks.close(needs.forced)
