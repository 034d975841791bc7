"""Proving that a counted pattern is not local at any size.

z3's impostors at two small sizes suggest a family, and its members at two values of n suggest the
families that attest it. Linear arithmetic then proves the guesses for every n, or they are dropped.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import starmap, takewhile

from mlverify.automata.compile import to_dfa
from mlverify.automata.families import always
from mlverify.model.alphabet import Word
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Attestation, ImpostorFamily
from mlverify.model.family import Family, covers, grown, length_at, stretches, word_at
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern
from mlverify.model.views import View
from mlverify.smt.arithmetic import for_every_n
from mlverify.smt.impostors import BoundedFactors
from mlverify.verify.impostors import impostor_family

STEPS = ((4, 5), (4, 6), (6, 8), (6, 9))  # a pattern may grow only every second or third step
BOUNDS = (20, 48)  # the samples are only guesses, and short ones are cheap


def proved_family(pattern: Pattern, views: tuple[View, ...]) -> ImpostorFamily | None:
    return next(filter(None, (_from_samples(pattern, views, bound) for bound in BOUNDS)), None)


def _from_samples(pattern: Pattern, views: tuple[View, ...], bound: int) -> ImpostorFamily | None:
    factors = BoundedFactors(pattern, bound)

    @cache
    def attested(view: View, stretch: Family) -> Attestation | None:
        for members in _guesses(lambda n: factors.member_with(view, word_at(stretch, n))):
            if covers(pattern.alphabet, view, members, stretch) and _always(pattern, members, True):
                return Attestation(view, stretch, members)
        return None

    for family in _guesses(lambda k: factors.impostor(tuple((view, k) for view in views))):
        if length_at(family, 0) == length_at(family, 1) or not _always(pattern, family, False):
            continue
        wanted = [(v, s) for v in views for s in stretches(pattern.alphabet, v, family)]
        found = tuple(takewhile(bool, starmap(attested, wanted)))
        if len(found) == len(wanted):
            return impostor_family(pattern, family, views, tuple(filter(None, found)))
    return None


def _guesses(sample: Callable[[int], Word | None]) -> Iterator[Family]:
    words: dict[int, Word | None] = {}
    seen: set[Family] = set()
    for sizes in STEPS:
        words |= {size: sample(size) for size in sizes if size not in words}
        small, large = (words[size] for size in sizes)
        if small is None or large is None:
            return
        new = [family for family in grown(small, large) if family not in seen]
        seen.update(new)
        yield from new


def _always(pattern: Pattern, family: Family, inside: bool) -> bool:
    def finite(part: Pattern) -> bool:
        dfa = to_dfa(part, pattern.alphabet)
        if not always(dfa, family) and not always(~dfa, family):
            raise NoAnswer("a finite-state part has some of the family's words, but not all")
        return dfa.accepts(word_at(family, 1))

    likely = all(accepts(pattern, word_at(family, n)) == inside for n in (1, 2, 12))
    return likely and for_every_n(pattern, family, inside, finite)
