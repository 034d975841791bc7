"""The classes that impostors decide: strictly local, piecewise, tier-based, and melody-local."""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from mlverify.automata.compile import to_dfa
from mlverify.automata.impostors import Factors
from mlverify.automata.projection import member_with
from mlverify.classes.melody_local import front_or_family, least_or_family
from mlverify.model.alphabet import Word
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Evidence
from mlverify.model.frozen import frozen
from mlverify.model.pattern import Pattern
from mlverify.model.sizes import Bound, Sizes
from mlverify.model.verdict import Verdict
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, Windows
from mlverify.verify.engines import bounded
from mlverify.verify.impostors import impostor, impostor_family
lazy from mlverify.model.front import least, pareto_front
lazy from mlverify.smt.impostors import BoundedFactors
lazy from mlverify.smt.tiers import needed_tier
lazy from mlverify.verify.counted import proved_family

VIEWS = {
    "strictly-local": (SUBSTRING,),
    "strictly-piecewise": (SUBSEQUENCE,),
    "tier-strictly-local": (TierView(()),),
    "melody-local": (SUBSTRING, MELODY),
}


@frozen
class Locality:
    """Whether a pattern is in one of these classes. A size that is None may be anything."""

    pattern: Pattern
    name: str
    sizes: tuple[int | None, ...]  # one for each view
    tier: Word | None = None

    @property
    def window(self) -> int:
        return max(size or 0 for size in self.sizes)

    @property
    def seeks_tier(self) -> bool:
        return self.name == "tier-strictly-local" and self.tier is None

    def windows(self, *sizes: int) -> Windows:
        views = VIEWS[self.name] if self.tier is None else (TierView(self.tier),)
        return tuple(zip(views, sizes, strict=True))

    def filled(self, size: int) -> tuple[int, ...]:
        return tuple(size if given is None else given for given in self.sizes)

    def found(self, k: int, j: int | None = None) -> Sizes:
        return Sizes(k=k, j=j, tier=self.tier)


def with_z3(question: Locality, bound: int) -> Verdict:
    pattern = question.pattern
    if question.seeks_tier:
        tier = needed_tier(pattern, bound)
        verdict = with_z3(replace(question, tier=tier), bound)
        if verdict.holds is False and tier != pattern.alphabet.names:
            # A longer word could show that the tier needs another symbol.
            return replace(verdict, bound=replace(verdict.bound or Bound(), length=bound))
        return verdict

    top = (bound - 8) // 4
    searched = [name for name, size in zip("kj", question.sizes, strict=False) if size is None]
    if searched and top < 1:
        return Verdict.unanswered("smt", f"the bound {bound} is too small to try any k")
    factors = BoundedFactors(pattern, bound)
    sizes = question.filled(top)
    if (word := factors.impostor(question.windows(*sizes))) is not None:
        witness = impostor(pattern, word, question.windows(*sizes), factors.member_with)
        # A non-member that is itself a subsequence of a member is an impostor at every size.
        if not searched or (VIEWS[question.name] == (SUBSEQUENCE,) and len(word) <= top):
            return Verdict(False, ("smt",), witness=witness)
        return Verdict(False, ("smt",), Bound(**dict.fromkeys(searched, top)), witness)

    @cache
    def works(*sizes: int) -> bool:
        return factors.impostor(question.windows(*sizes), least=False) is None

    verdict = bounded(bound, question.window)
    if len(searched) == 2:
        return replace(verdict, sizes=Sizes(front=pareto_front(works, top, top)))
    if searched:
        sizes = question.filled(least(lambda size: works(*question.filled(size)), top))
    return replace(verdict, sizes=question.found(*sizes) if verdict.holds else None)


def with_automata(question: Locality) -> Verdict:
    pattern = question.pattern
    dfa = to_dfa(pattern)
    outside = dfa.outside()
    if question.seeks_tier:
        question = replace(question, tier=dfa.least_tier())
    windows = question.windows(*question.filled(0))
    free = tuple(v for (v, _), size in zip(windows, question.sizes, strict=True) if size is None)

    def yes(sizes: Sizes) -> Verdict:
        return Verdict(True, ("automata",), sizes=sizes)

    def no(witness: Evidence) -> Verdict:
        return Verdict(False, ("automata",), witness=witness)

    if not free:
        if (word := Factors(dfa).impostor(outside, windows)) is None:
            return yes(question.found(*question.filled(0)))
        return no(impostor(pattern, word, windows, lambda view, f: member_with(dfa, view, f)))
    if len(free) == 2:
        found = front_or_family(dfa, outside)
        if isinstance(found, Sizes):
            return yes(found)
    else:
        size_or = least_or_family(dfa, outside, windows, free[0])
        if isinstance(size_or, int):
            return yes(question.found(*question.filled(size_or)))
        found = size_or
    verdict = no(impostor_family(pattern, found[0], free, found[1]))
    given = [f"{view.kind} factors up to length {size}" for view, size in windows if size]
    return verdict.noting(*(f"Members also attest all of its {factors}." for factors in given))


def counted(question: Locality, bound: int) -> Verdict:
    """A pattern with counters: a proof for every size if one can be found, else z3's search."""
    views = VIEWS[question.name]
    if views[0] == SUBSTRING and all(size is None for size in question.sizes):
        with suppress(NoAnswer):  # if time is up, the search below says so
            if family := proved_family(question.pattern, views):
                return Verdict(False, ("smt",), witness=family)
    verdict = with_z3(question, bound)
    if verdict.holds is False and not verdict.exact:
        return verdict.noting("No proof for every size was found for this counted pattern.")
    return verdict
