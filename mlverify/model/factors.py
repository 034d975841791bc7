"""The kinds of factor: substrings of a word, of its melody or of a tier, and subsequences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word


@dataclass(frozen=True)
class View:
    """What a constraint sees of a word."""

    kind: Literal["substring", "melody", "tier", "subsequence"]
    tier: Word = ()

    def __str__(self) -> str:
        """As a spec writes it after `forbid`."""
        if self.kind == "tier":
            return f"tier({', '.join(self.tier)})"
        return "" if self.kind == "substring" else self.kind

    @property
    def contiguous(self) -> bool:
        return self.kind != "subsequence"

    def alphabet(self, alphabet: Alphabet) -> Alphabet:
        """What this view's factors are written in."""
        if self.kind == "tier":
            return Alphabet(tuple(symbol for symbol in alphabet if symbol.name in self.tier))
        return alphabet.tones if self.kind == "melody" else alphabet

    def adds(self, symbol: Symbol, tone_before: str | None) -> Word:
        """What one TBU adds to the projection."""
        if self.kind == "melody":
            return symbol.adds(tone_before)
        return (symbol.name,) if self.kind != "tier" or symbol.name in self.tier else ()

    def remembers(self, symbol: Symbol) -> str | None:
        """The `tone_before` of the next TBU, where it matters."""
        return symbol.last_tone if self.kind == "melody" else None

    def project(self, alphabet: Alphabet, word: Word) -> Word:
        if self.kind == "melody":
            return alphabet.melody(word)
        return tuple(s for s in word if s in self.tier) if self.kind == "tier" else word

    def marked(self, alphabet: Alphabet, word: Word) -> Word:
        return (START, *self.project(alphabet, word), END)

    def factors(self, alphabet: Alphabet, word: Word, k: int) -> list[Word]:
        """A word's factors of size k, or its whole projection if that is shorter.

        Every shorter factor lies inside one of these. Subsequences have no edge marks.
        """
        if k == 0:
            return []
        if self.contiguous:
            seen = self.marked(alphabet, word)
            return list(dict.fromkeys(seen[i : i + k] for i in range(max(len(seen) - k, 0) + 1)))
        size = min(k, len(word))
        found: dict[Word, None] = {(): None}
        for done, symbol in enumerate(word):
            least = size - (len(word) - done)  # anything shorter can no longer reach full size
            found |= dict.fromkeys((*f, symbol) for f in found if least <= len(f) < size)
            limits.within(len(found), limits.FACTORS, "factors")
        return [factor for factor in found if len(factor) == size]

    def occurrences(self, factor: Word, marked: Word) -> Iterator[tuple[int, ...]]:
        """Where a factor lies in an edge-marked projection; for a subsequence, the leftmost way."""
        if self.contiguous:
            for at in range(len(marked) - len(factor) + 1):
                if marked[at : at + len(factor)] == factor:
                    yield tuple(range(at, at + len(factor)))
            return
        rest = iter(enumerate(marked))
        places = tuple(next((at for at, s in rest if s == wanted), -1) for wanted in factor)
        if -1 not in places:
            yield places

    def occurs(self, factor: Word, marked: Word) -> bool:
        return next(self.occurrences(factor, marked), None) is not None

    def parts(self, factor: Word) -> Iterable[Word]:
        """The factors that are one symbol more general."""
        cuts = (0, len(factor) - 1) if self.contiguous else range(len(factor))
        return (factor[:at] + factor[at + 1 :] for at in cuts)


SUBSTRING = View("substring")
MELODY = View("melody")
SUBSEQUENCE = View("subsequence")

# The size of a grammar: how long the factors of each view may be.
Windows = tuple[tuple[View, int], ...]
