"""What a constraint sees of a word: all of it, its melody, or one tier.

Each view is a deterministic transducer, given by its `step`, from which both engines work. Its
`project` says the same directly, and is what witnesses are replayed with.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import ClassVar

from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.frozen import frozen
lazy from mlverify.model import limits, melody
lazy from mlverify.model.definitions import k_factors, mldy

State = str | None  # None starts


@frozen
class View:
    """Unless a subclass says otherwise, it copies the word, and its factors are substrings."""

    kind: ClassVar[str]  # its name in specs, reports and JSON
    contiguous: ClassVar[bool] = True

    def __str__(self) -> str:
        """As a spec writes it after `forbid`."""
        return self.kind

    def alphabet(self, alphabet: Alphabet) -> Alphabet:
        """What this view's factors are written in."""
        return alphabet

    def step(self, state: State, symbol: Symbol) -> tuple[Word, State]:
        """What is written for a symbol, and the state that follows."""
        return (symbol.name,), state

    def behaviour(self, symbol: Symbol, reader: Callable[[str], Hashable]) -> Hashable:
        """What matters about a symbol, given what matters about each symbol that is written."""
        return tuple(map(reader, self.step(None, symbol)[0]))

    def project(self, alphabet: Alphabet, word: Word) -> Word:
        return word

    def marked(self, alphabet: Alphabet, word: Word) -> Word:
        return (START, *self.project(alphabet, word), END)

    def factors(self, alphabet: Alphabet, word: Word, k: int) -> list[Word]:
        """A word's factors of size k. Every shorter one lies inside one of these."""
        return k_factors(self.project(alphabet, word), k) if k else []

    def occurrences(self, factor: Word, marked: Word) -> Iterator[tuple[int, ...]]:
        """Where a factor lies in an edge-marked projection."""
        for at in range(len(marked) - len(factor) + 1):
            if marked[at : at + len(factor)] == factor:
                yield tuple(range(at, at + len(factor)))

    def occurs(self, factor: Word, marked: Word) -> bool:
        return next(self.occurrences(factor, marked), None) is not None

    def parts(self, factor: Word) -> Iterable[Word]:
        """The factors that are one symbol more general."""
        return factor[1:], factor[:-1]


@frozen
class SubstringView(View):
    kind = "substring"

    def __str__(self) -> str:
        return ""


@frozen
class MelodyView(View):
    kind = "melody"

    def alphabet(self, alphabet: Alphabet) -> Alphabet:
        return alphabet.tones

    def step(self, state: State, symbol: Symbol) -> tuple[Word, State]:
        growth, state = melody.grow(state, symbol)
        return growth.added, state

    def behaviour(self, symbol: Symbol, reader: Callable[[str], Hashable]) -> Hashable:
        return melody.behaviour(symbol)

    def project(self, alphabet: Alphabet, word: Word) -> Word:
        return mldy(alphabet, word)


@frozen
class TierView(View):
    kind = "tier"
    tier: Word

    def __str__(self) -> str:
        return f"tier({', '.join(self.tier)})"

    def alphabet(self, alphabet: Alphabet) -> Alphabet:
        return Alphabet(tuple(symbol for symbol in alphabet if symbol.name in self.tier))

    def step(self, state: State, symbol: Symbol) -> tuple[Word, State]:
        return ((symbol.name,) if symbol.name in self.tier else ()), state

    def project(self, alphabet: Alphabet, word: Word) -> Word:
        return tuple(symbol for symbol in word if symbol in self.tier)


@frozen
class SubsequenceView(View):
    """Its factors may have anything between their symbols, and need no edge marks."""

    kind = "subsequence"
    contiguous = False

    def factors(self, alphabet: Alphabet, word: Word, k: int) -> list[Word]:
        if k == 0:
            return []
        size = min(k, len(word))
        found: dict[Word, None] = {(): None}
        for done, symbol in enumerate(word):
            least = size - (len(word) - done)  # anything shorter can no longer reach full size
            found |= dict.fromkeys((*f, symbol) for f in found if least <= len(f) < size)
            limits.within(len(found), limits.FACTORS, "factors")
        return [factor for factor in found if len(factor) == size]

    def occurrences(self, factor: Word, marked: Word) -> Iterator[tuple[int, ...]]:
        """Only the leftmost way."""
        places: list[int] = []
        for at, symbol in enumerate(marked):
            if len(places) < len(factor) and symbol == factor[len(places)]:
                places.append(at)
        if len(places) == len(factor):
            yield tuple(places)

    def parts(self, factor: Word) -> Iterable[Word]:
        return (factor[:at] + factor[at + 1 :] for at in range(len(factor)))


SUBSTRING = SubstringView()
MELODY = MelodyView()
SUBSEQUENCE = SubsequenceView()

# The size of a grammar: how long the factors of each view may be.
Windows = tuple[tuple[View, int], ...]
