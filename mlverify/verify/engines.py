"""Which engine answers, and what happens to its answer on the way out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from mlverify.model import limits
from mlverify.model.derivation import Disagreement
from mlverify.model.errors import InputError, InternalError, NoAnswer, PastLimit
from mlverify.model.evidence import Difference, Evidence, Impostor, Splice
from mlverify.model.frozen import frozen
from mlverify.model.pattern import Map, Pattern, finite_state, obstacle, rankings_in, taught_up_to
from mlverify.model.reading import Reading
from mlverify.model.sizes import Bound, Sizes
from mlverify.model.verdict import Engine, Verdict
lazy from mlverify.model.unread import Readings, doubt, notes_on_lists

Choice = Literal["smt", "automata", "both"]
RANKING_BOUNDS = (12, 8, 6, 4)  # the defaults for a ranking, of which the first cheap one is taken


@frozen
class Options:
    bound: int | None = None
    timeout: float | None = None  # seconds, for each question
    engine: Choice | None = None
    require_exact: bool = False

    def __post_init__(self) -> None:
        if self.bound is not None:
            limits.whole_number("the bound", self.bound, 1, limits.BOUND)
        if self.timeout is not None and not (
            isinstance(self.timeout, int | float) and self.timeout > 0
        ):
            raise InputError(f"the time-out must be more than 0 seconds, not {self.timeout!r}")
        if self.engine not in (None, "smt", "automata", "both"):
            raise InputError(f"the engine is smt, automata or both, not {self.engine!r}")

    def length(self, window: int = 0, *subjects: Pattern | Map) -> int:
        """Every finite set is strictly local, so the default bound grows with k and j."""
        if self.bound:
            return self.bound
        solvers = [each.solver for each in rankings_in(*subjects) if each.solver.obstacle]
        return min([max(32, 4 * window + 8), *(solver.easy_bound for solver in solvers)])

    def z3_alone(self, *patterns: Pattern | Map) -> bool:
        if self.engine == "automata":
            return False
        chosen = self.engine == "smt" or (self.engine is None and self.bound is not None)
        return chosen or not finite_state(*patterns)


def answer(
    question: Callable[[], Verdict],
    options: Options,
    *patterns: Pattern | Map,
    upset_by: Callable[[Verdict], Readings] | None = None,
) -> Verdict:
    """Ask one question against the clock, and see that an inexact answer is marked as one.

    `upset_by` gives the lists whose unread forms could change the answer; by default, all could.
    """
    try:
        with limits.time_limit(options.timeout):
            verdict = question()
    except (NoAnswer, MemoryError) as stop:
        engine: Engine = "smt" if options.z3_alone(*patterns) else "automata"
        verdict = Verdict.unanswered(engine, str(stop) or "out of memory")
    if verdict.holds is not None and (taught := taught_up_to(*patterns)):
        known = verdict.bound or Bound()
        bound = replace(known, length=min(known.length or taught, taught))
        note = f"A grammar here was learned from the members up to length {taught} only."
        verdict = replace(verdict, bound=bound).noting(note)
    verdict = verdict.noting(*notes_on_lists(*patterns))
    unread = tuple(reading for pattern in patterns for reading in doubt(pattern).either)
    if verdict.holds is not None and unread:
        verdict = _short_of(verdict, set(upset_by(verdict) if upset_by else unread))
    if options.require_exact and verdict.holds is not None and not verdict.exact:
        reason = f"an exact answer was required, and this one holds only {verdict.caveat}"
        return replace(verdict, holds=None, reason=reason)
    return verdict


def _short_of(verdict: Verdict, lists: set[Reading]) -> Verdict:
    if not lists:
        return verdict.noting("The forms that were not read could not change this answer.")
    read = sum(reading.read for reading in lists)
    unread = sum(len(reading.unread) for reading in lists)
    return replace(verdict, bound=replace(verdict.bound or Bound(), forms=read, unread=unread))


def at_a_cheap_bound[Found](
    attempt: Callable[[int], Found], bounds: Sequence[int]
) -> tuple[Found, int]:
    """The first of these falling bounds at which a modest effort is enough, or else the last."""
    for bound in bounds[:-1]:
        with suppress(PastLimit), limits.modest():
            return attempt(bound), bound
    return attempt(bounds[-1]), bounds[-1]


def bounded(bound: int, window: int = 0) -> Verdict:
    """What z3 may say when it finds nothing."""
    if bound < window:
        return Verdict.unanswered(
            "smt", f"the bound {bound} is too small to test the size {window}"
        )
    return Verdict(True, ("smt",), Bound(length=bound))


def by_engines(
    options: Options,
    patterns: tuple[Pattern | Map, ...],
    window: int,
    smt: Callable[[int, bool], Verdict],
    automata: Callable[[], Verdict],
    z3_first: bool = True,
) -> Verdict:
    """Ask z3, then automata. `smt` takes the bound, and whether to keep to a small budget."""
    bound, why = options.length(window, *patterns), obstacle(*patterns)
    if options.z3_alone(*patterns):
        verdict = smt(bound, False)
        if why and not verdict.exact and not options.bound:
            return verdict.noting(f"z3 used its default bound: {why}.")
        return verdict
    if why:
        return Verdict.unanswered("automata", why)
    if options.engine == "automata" or (options.engine is None and not z3_first):
        return automata()
    try:
        first = smt(bound, options.engine is None)
    except NoAnswer as stop:
        first = Verdict.unanswered("smt", str(stop))
    if options.engine is None and first.exact and not _half_found(first.witness):
        return first
    try:
        second = automata()
    except NoAnswer as stop:
        if first.exact:
            return first
        stopped = Verdict.unanswered("automata", str(stop))
        if first.holds:
            known = f"z3 found no counterexample up to {first.within}."
            return stopped.helped_by("smt").noting(known)
        return stopped
    if first.holds is None:
        return second.noting(f"z3 gave no answer: {first.reason}.") if options.engine else second
    if conflict(first, second, bound):
        raise InternalError(f"the engines disagree: {first} against {second}")
    second = second.helped_by("smt")
    if options.engine is None and first.exact:
        if _differs_both_ways(second.witness):  # only the automata could reach the second word
            return second
        return replace(second, engines=("smt", "automata"))
    if first.holds == second.holds:
        return replace(second, confirmed_up_to=bound)
    return (
        second.noting(f"Up to {first.within}, z3 could not see this.") if options.engine else second
    )


def _half_found(witness: Evidence | None) -> bool:
    """A difference one way round leaves open whether a long word differs the other way."""
    return isinstance(witness, Difference) and witness.one_way_open


def _differs_both_ways(witness: Evidence | None) -> bool:
    return isinstance(witness, Difference) and None not in witness.sides


def _fits(sizes: Sizes, tried: Bound) -> bool:
    """Whether a grammar of these sizes is among those that were tried."""

    def fits(size: int | None, largest: int | None) -> bool:
        return largest is None or (size is not None and size <= largest)

    pairs = sizes.front or ((sizes.k, sizes.j),)
    return any(fits(k, tried.k) and fits(j, tried.j) for k, j in pairs)


def conflict(smt: Verdict, automata: Verdict, bound: int) -> bool:
    """Two exact answers differ, or z3 missed evidence that fits within its bound."""
    evidence = automata.witness
    if isinstance(evidence, Difference) and isinstance(smt.witness, Difference):
        pairs = zip(smt.witness.sides, evidence.sides, strict=True)
        return any(
            (a and a.word) != (b and b.word) and (a or (b and len(b.word or ()) <= bound))
            for a, b in pairs
        )
    if isinstance(evidence, Disagreement) and isinstance(smt.witness, Disagreement):
        return evidence.word != smt.witness.word
    if smt.exact or smt.holds == automata.holds:
        return smt.holds != automata.holds
    if smt.bound and smt.bound.length is None:  # z3 has an impostor at the largest size tried
        return _fits(automata.sizes or Sizes(), smt.bound)
    words: list[tuple[object, ...]]
    match evidence:
        case Difference():
            words = [evidence.simplest.word or ()]
        case Disagreement():
            words = [evidence.word]
        case Splice():
            words = [evidence.word, evidence.first, evidence.second, *evidence.sources]
        case Impostor():
            words = [evidence.rejection.word or (), *(a.member for a in evidence.attestations)]
        case _:
            return False
    return max(map(len, words)) <= bound
