"""Boolean combinations of NFAs, and their simplest words.

A combination is split into cases, each of which wants some machines to accept and others to
reject. So no complement is built, and each case is searched from the end that suits it.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from math import inf
from typing import NamedTuple

from mlverify.automata.kernel.sparse import Sparse
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import PastLimit
from mlverify.model.frozen import frozen_by_identity
lazy from mlverify.automata.kernel.antichains import simplest_word

CASES = 64  # a part that would multiply the cases past this is built as one machine
QUICK = 2000  # the share of the limits for a first search with all the wanted machines
FEW = 6  # of them, which are tried without the others


@frozen_by_identity
class AllOf:
    parts: tuple[Combination, ...]


@frozen_by_identity
class Without:
    body: Combination


Combination = Sparse | AllOf | Without


def any_of(parts: Iterable[Combination]) -> Combination:
    return Without(AllOf(tuple(map(Without, parts))))


class Case(NamedTuple):
    wanted: tuple[Sparse, ...] = ()
    unwanted: tuple[Sparse, ...] = ()

    def together_with(self, other: Case) -> Case:
        return Case(*(tuple(dict.fromkeys(a + b)) for a, b in zip(self, other, strict=True)))


def simplest_in(combination: Combination, symbols: Word) -> Word | None:
    """The empty word aside."""
    everything = Sparse.everything(symbols)
    nothing, union = Sparse.nothing(symbols), cache(Sparse.union)
    best: Word | None = None
    for wanted, unwanted in _Splitter(everything).cases(combination, True):
        longest = len(best) if best else inf
        if word := _simplest(wanted, union(unwanted or (nothing,)), longest):
            best = min(best or word, word, key=lambda w: (len(w), list(map(symbols.index, w))))
    return best


def _simplest(wanted: Sequence[Sparse], unwanted: Sparse, longest: float) -> Word | None:
    """The wanted machines multiply each other's states, so a few are tried without the rest.

    They may leave no word at all, or a simplest one that the rest accept too.
    """
    if len(wanted) > 1:
        with suppress(PastLimit), limits.share(QUICK):
            return simplest_word(wanted, unwanted, longest)
        share = limits.current_share() * (len(wanted) + FEW)  # all the tries cost as much as one
        for few in _likely_to_suffice(wanted, unwanted):
            with suppress(PastLimit), limits.share(share):
                word = simplest_word(few, unwanted, longest)
                if word is None or all(machine.accepts(word) for machine in wanted):
                    return word
    return simplest_word(wanted, unwanted, longest)


def _likely_to_suffice(wanted: Sequence[Sparse], unwanted: Sparse) -> Iterator[list[Sparse]]:
    """Each alone, and then ever more of those that have most to do with the unwanted one."""
    yield from ([machine] for machine in wanted)
    closest = sorted(wanted, key=unwanted.overlap, reverse=True)
    yield from (closest[:size] for size in range(2, min(len(wanted), FEW + 1)))


class _Splitter:
    """`inside` says whether the words in a combination are meant, or those outside it."""

    def __init__(self, everything: Sparse) -> None:
        self._everything = everything
        self.cases = cache(self._cases)
        self._built = cache(self._machine)

    def _cases(self, combination: Combination, inside: bool) -> list[Case]:
        if isinstance(combination, Sparse):
            return [Case(wanted=(combination,)) if inside else Case(unwanted=(combination,))]
        if isinstance(combination, Without):
            return self.cases(combination.body, not inside)
        if not inside:
            each = (case for part in combination.parts for case in self.cases(part, False))
            return list(dict.fromkeys(each))
        found = [Case()]
        for part in combination.parts:
            ways = self.cases(part, True)
            if min(len(found), len(ways)) > 1 and len(found) * len(ways) > CASES:
                ways = self._as_one_case(part)
            joined = (case.together_with(way) for case in found for way in ways)
            found = [case for case in joined if set(case.wanted).isdisjoint(case.unwanted)]
        return found

    def _as_one_case(self, part: Combination) -> list[Case]:
        """By the machine of the part or of its complement, whichever needs fewer negations."""

        def negations(inside: bool) -> int:
            return len({machine for case in self.cases(part, inside) for machine in case.unwanted})

        inside = negations(True) <= negations(False)
        return self.cases(self._built(part, inside), inside)

    def _machine(self, combination: Combination, inside: bool) -> Sparse:
        if isinstance(combination, Sparse):
            return combination if inside else combination.complement(self._everything)
        if isinstance(combination, Without):
            return self._built(combination.body, not inside)
        parts = [self._built(part, inside) for part in combination.parts]
        if inside:
            return reduce(Sparse.join, parts, self._everything)
        return Sparse.union(parts or [Sparse.nothing(self._everything.symbols)])
