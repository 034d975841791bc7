"""Melody-local (Jardine 2020): the words and their melodies each avoid some substrings.

A pattern is (k, j)-melody-local iff it has no impostor at that size, and melody-local iff the size
needed to expose a non-member is bounded. docs/guarantees.md has the arguments.
"""

from functools import cache
from itertools import islice

from mlverify.automata.families import attestations, attested, eventually, polished
from mlverify.automata.impostors import Factors
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.melodic import (
    TRIES,
    twin_families,
    two_of_each,
    window_that_no_melody_shortens,
)
from mlverify.model.evidence import Attestation
from mlverify.model.family import Family
from mlverify.model.sizes import Sizes
from mlverify.model.views import MELODY, SUBSTRING, View, Windows
lazy from mlverify.automata.limitedness import size_or_family
lazy from mlverify.model.front import least, pareto_front

VIEWS = (SUBSTRING, MELODY)
SMALL = 30  # transitions; below this, searching for impostors is the quicker way
Refutation = tuple[Family, tuple[Attestation, ...]]


def front_or_family(dfa: DFA, outside: DFA) -> Sizes | Refutation:
    """The least pairs (k, j), or a family of impostors with the members that attest it."""
    if k := window_that_no_melody_shortens(dfa):
        return Sizes(front=((k, 0),))
    alphabet = two_of_each(dfa)
    factors, outside = Factors(dfa.over(alphabet)), outside.over(alphabet)
    found = _from_twins(factors, outside) or size_or_family(factors, outside, VIEWS)
    if not isinstance(found, int):
        return _refutation(factors, outside, VIEWS, found)

    @cache
    def works(k: int, j: int) -> bool:
        return factors.impostor(outside, ((SUBSTRING, k), (MELODY, j))) is None

    def enough(free: View, fixed: View, size: int) -> int:
        """A size of the one part that makes up for this size of the other, or 0 if none does."""
        if size < 0:
            return 0
        other = size_or_family(factors, outside & factors.tightest(((fixed, size),)), [free])
        return other if isinstance(other, int) else 0

    # Beyond either end of the front, a far larger window may still buy a smaller one.
    k = j = found
    front = pareto_front(works, k, j)
    while more := enough(SUBSTRING, MELODY, front[-1][1] - 1):
        front = pareto_front(works, k := more, j)
    while more := enough(MELODY, SUBSTRING, front[0][0] - 1):
        front = pareto_front(works, k, j := more)
    return Sizes(front=front)


def _from_twins(factors: Factors, outside: DFA) -> Family | None:
    if len(outside) * len(outside.alphabet.names) < SMALL:
        return None
    likely = islice(twin_families(factors.dfa), TRIES)
    return next((f for f in likely if eventually(outside, f) and attested(factors, VIEWS, f)), None)


def least_or_family(dfa: DFA, outside: DFA, fixed: Windows, free: View) -> int | Refutation:
    """The same question with one of k and j given."""
    factors = Factors(dfa)
    outside &= factors.tightest(fixed)
    found = size_or_family(factors, outside, [free])
    if not isinstance(found, int):
        return _refutation(factors, outside, (free,), found)
    return least(lambda size: factors.impostor(outside, ((free, size),)) is None, found)


def _refutation(factors: Factors, outside: DFA, views: tuple[View, ...], raw: Family) -> Refutation:
    family = polished(factors, outside, views, raw)
    return family, attestations(factors.dfa, views, family)
