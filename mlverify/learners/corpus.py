"""A list of words, indexed so that a learner can ask which of them have a factor."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import groupby, islice
from typing import cast

from mlverify.learners.absent import FactorAutomaton, by_asking, spelt_out
from mlverify.learners.ar_index import ARIndex
from mlverify.learners.layout import Layout
from mlverify.learners.occurrences import Occurrences
from mlverify.learners.shapes import Shape
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint
from mlverify.model.views import MELODY, SUBSTRING, View

FEW_MELODIES = 24  # so many are quicker to search for one by one
SHORTEST = 300  # words, among which most factors are found


class Corpus:
    """Says which factors more than `tolerate` forms have.

    A word counts as often as it is given. Where every symbol is one character, the words may be
    plain strings, which are much quicker to index.
    """

    def __init__(
        self,
        alphabet: Alphabet,
        words: Sequence[Sequence[str]],
        tolerate: int = 0,
        in_order: bool = False,
    ) -> None:
        self.alphabet = alphabet
        self._in_order = in_order  # whether the words are known to come simplest first
        self._tolerate = tolerate
        self._words = words
        self._seen_by = cache(self._projections)
        self._occurrences = cache(lambda view: Occurrences(self._seen_by(view), view.contiguous))

    def has(self, view: View, factor: Word | Shape) -> bool:
        if not isinstance(factor, Shape):
            if self._are_many(view, len(factor)):
                return self._attest(view, self._occurrences(view).places(factor))
            if not self._tolerate:  # any occurrence will do, in whichever word
                return self._seen_by(view).ends(factor, view.contiguous) != 0
        _, holders = self._holders(view, factor)
        return holders.bit_count() > self._tolerate

    def factors(self, view: View) -> FactorAutomaton:
        asking = by_asking(view, self.alphabet, self.has).followers

        def followers(factor: Word) -> frozenset[str]:
            if not factor or not self._are_many(view, len(factor) + 1):
                return asking(factor)
            if not self._tolerate:
                return self._occurrences(view).followers(factor)
            found = self._occurrences(view).extensions(factor).items()
            return frozenset(symbol for symbol, places in found if self._attest(view, places))

        return spelt_out(followers)

    def words_with(self, view: View, factor: Word | Shape) -> Iterator[Word]:
        """In the order in which the words were given, and as often."""
        if not isinstance(factor, Shape) and self._are_many(view, len(factor)):
            numbers = self._strings_at(view, self._occurrences(view).places(factor))
        else:
            layout, holders = self._holders(view, factor)
            numbers = layout.strings(holders)
        return (tuple(self._words[number]) for number in numbers)

    def simplest_with(self, view: View, factor: Word | Shape) -> Iterator[Word]:
        """Simplest first, though the shortest may come again. All are sorted only if need be."""
        if self._in_order:
            yield from self.words_with(view, factor)
        else:
            yield from self._shortest.words_with(view, factor)
            yield from self.alphabet.sorted(self.words_with(view, factor))

    def melodies(self, skeleton: Shape, among: set[Word]) -> set[Word]:
        """Those of these melodies that are attested in the place of the skeleton's tones."""
        if len(among) <= FEW_MELODIES:
            return {m for m in among if self.has(SUBSTRING, Shape(m, *skeleton[1:]))}
        if not self._tolerate:
            return among.intersection(self._ars.melodies(skeleton))
        counts = Counter(melody for melody, _ in self._ars.melodies_with_words(skeleton))
        return {melody for melody in among if counts[melody] > self._tolerate}

    def violators(self, constraint: Constraint, exempt: int | None) -> list[Word]:
        """The distinct words that violate it. Those of `exempt` TBUs are free of melodic ones."""
        factor = constraint.factor
        held = self.words_with(
            constraint.view, Shape.of(factor) if isinstance(factor, AR) else factor
        )
        words = list(dict.fromkeys(held))
        if exempt and constraint.view == MELODY:
            return [word for word in words if len(self.alphabet.tbus(word)) > exempt]
        return words

    def longer_than(self, length: int) -> Corpus:
        """The words with more TBUs than this."""
        longer = [word for word in self._words if len(self.alphabet.tbus(tuple(word))) > length]
        return Corpus(self.alphabet, longer, self._tolerate)

    def _are_many(self, view: View, size: int) -> bool:
        """Whether the factors of this size are too many for each to be searched for."""
        return size > self._seen_by(view).longest_searched

    def _attest(self, view: View, places: Sequence[int]) -> bool:
        enough = islice(self._strings_at(view, places), self._tolerate, None)
        return len(places) > self._tolerate and next(enough, None) is not None

    def _strings_at(self, view: View, places: Sequence[int]) -> Iterator[int]:
        return (number for number, _ in groupby(places, self._seen_by(view).string_at))

    def _holders(self, view: View, factor: Word | Shape) -> tuple[Layout, int]:
        if isinstance(factor, Shape):
            return self._ars.holders(factor)
        layout = self._seen_by(view)
        return layout, layout.holders(layout.ends(factor, view.contiguous))

    def _projections(self, view: View) -> Layout:
        alphabet = self.alphabet
        if view == MELODY:
            melodies = (view.project(alphabet, tuple(word)) for word in self._words)
            return Layout.of(melodies, alphabet.tones.names)
        # Any other view keeps or erases each symbol, whatever its neighbours.
        kept = view.alphabet(alphabet)
        return self._strings.without(name for name in alphabet.names if name not in kept)

    @cached_property
    def _shortest(self) -> Corpus:
        """All the words up to some length, in order."""
        words = sorted(self._words, key=len)
        longest = max(map(len, words[:SHORTEST]), default=0)
        short = map(tuple, words[: bisect_right(words, longest, key=len)])
        return Corpus(self.alphabet, self.alphabet.sorted(short))

    @cached_property
    def _strings(self) -> Layout:
        if self._words and isinstance(self._words[0], str):
            return Layout.of_plain(cast(Sequence[str], self._words), self.alphabet.names)
        return Layout.of(map(tuple, self._words), self.alphabet.names)

    @cached_property
    def _ars(self) -> ARIndex:
        return ARIndex(self.alphabet, list(map(tuple, self._words)))
