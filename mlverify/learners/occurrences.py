"""Where each factor occurs in a layout, for when factors are many and each is rare.

A search of the whole layout for each would be mostly in vain. Here the occurrences of one factor
are sorted by what follows them, which finds all its extensions at once.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from mlverify.learners.layout import GUARD, Layout
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word


class Occurrences:
    """A substring is placed by its start; a subsequence, by what follows its first occurrence."""

    def __init__(self, layout: Layout, contiguous: bool) -> None:
        self._text, self._contiguous = layout.text, contiguous
        self._labels = {character: label for label, character in layout.characters.items()}
        starts = [0, *(guard + 1 for guard in layout.guard_positions)][:-1]
        self._everywhere = range(len(self._text)) if contiguous else starts
        marks = [GUARD] if contiguous else [GUARD, START, END]
        self._ignored = [layout.characters[mark] for mark in marks]
        self.extensions = cache(self._extensions)

    def places(self, factor: Word) -> Sequence[int]:
        """In order."""
        return self.extensions(factor[:-1]).get(factor[-1], ()) if factor else self._everywhere

    def followers(self, factor: Word) -> frozenset[str]:
        """Just the labels of its extensions, which takes less time and memory."""
        if not self._contiguous:
            return frozenset(self.extensions(factor))
        text, size = self._text, len(factor)
        characters = {text[start + size] for start in self.places(factor)}
        return frozenset(map(self._labels.__getitem__, characters - {GUARD}))

    def _extensions(self, factor: Word) -> Mapping[str, list[int]]:
        """The places of the factor with each label after it."""
        limits.tick()
        text, size, found = self._text, len(factor), defaultdict[str, list[int]](list)
        if self._contiguous:
            for start in self.places(factor):
                found[text[start + size]].append(start)
        else:
            for start in self.places(factor):
                rest = text[start : text.index(GUARD, start)]
                for character in set(rest):
                    found[character].append(start + rest.index(character) + 1)
        for mark in self._ignored:
            found.pop(mark, None)
        return {self._labels[character]: places for character, places in found.items()}
