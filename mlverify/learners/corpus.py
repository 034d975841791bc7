"""A list of words, indexed so that a learner can ask which of them have a factor."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import cast

from mlverify.learners.ar_index import ARIndex
from mlverify.learners.layout import Layout
from mlverify.learners.shapes import Shape
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint
from mlverify.model.views import MELODY, View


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
        self.in_order = in_order  # whether the words are known to come simplest first
        self._tolerate = tolerate
        self._words = words
        self._seen_by = cache(self._projections)

    def has(self, view: View, factor: Word | Shape) -> bool:
        _, holders = self._holders(view, factor)
        return holders.bit_count() > self._tolerate if self._tolerate else holders != 0

    def words_with(self, view: View, factor: Word | Shape) -> Iterator[Word]:
        """In the order in which the words were given, and as often."""
        layout, holders = self._holders(view, factor)
        return (tuple(self._words[number]) for number in layout.strings(holders))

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

    def longer_than(self, length: int) -> "Corpus":
        """The words with more TBUs than this."""
        longer = [word for word in self._words if len(self.alphabet.tbus(tuple(word))) > length]
        return Corpus(self.alphabet, longer, self._tolerate)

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
    def _strings(self) -> Layout:
        if self._words and isinstance(self._words[0], str):
            return Layout.of_plain(cast(Sequence[str], self._words), self.alphabet.names)
        return Layout.of(map(tuple, self._words), self.alphabet.names)

    @cached_property
    def _ars(self) -> ARIndex:
        return ARIndex(self.alphabet, list(map(tuple, self._words)))
