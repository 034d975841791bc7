"""Optimality Theory: violable constraints, their rankings, and violations counted directly."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple, assert_never

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, embeddings, surface
from mlverify.model.frozen import frozen, frozen_by_identity
from mlverify.model.logic import Formula, Structure, Variable
from mlverify.model.views import View
lazy from mlverify.model.definitions import mldy

REMEMBERED = 2_000  # words whose violations a constraint keeps


@frozen
class Occurrences:
    view: View
    factors: tuple[Word, ...]


@frozen
class Embeddings:
    factors: tuple[AR, ...]


@frozen
class Unfaithful:
    """The TBUs that have the first symbol of a pair in the input and the second in the output."""

    pairs: tuple[tuple[str, str], ...]


@frozen
class Tuples:
    variables: tuple[Variable, ...]
    formula: Formula


Markedness = Occurrences | Embeddings | Tuples  # these see only the output
Count = Markedness | Unfaithful


@frozen
class Violable:
    """A constraint that can be ranked."""

    name: str
    count: Count
    source: str  # of the count

    def violations(self, alphabet: Alphabet, given: Input, word: Word) -> int:
        if isinstance(self.count, Unfaithful):
            pairs = zip(given.symbols, word, strict=True)
            return sum(pair in self.count.pairs for pair in pairs)
        return self._in_output(self.count, alphabet, word)

    @cached_property
    def _in_output(self) -> Callable[[Markedness, Alphabet, Word], int]:
        """The tableaux of a typology show the same few words again and again."""
        return lru_cache(REMEMBERED)(_marked)


class Input(NamedTuple):
    """What candidates compete for: a word or, if `is_melody`, a melody on so many symbols."""

    symbols: Word
    length: int
    is_melody: bool = False

    @staticmethod
    def word(word: Word) -> Input:
        return Input(word, len(word))

    @staticmethod
    def melody_of(alphabet: Alphabet, word: Word) -> Input:
        return Input(mldy(alphabet, word), len(word), True)

    def spelt(self, alphabet: Alphabet) -> str:
        return (alphabet.tones if self.is_melody else alphabet).spell(self.symbols)


@frozen_by_identity
class Ranking:
    """With `melodies` it gives a pattern, and without them a map."""

    alphabet: Alphabet
    constraints: tuple[Violable, ...]  # the highest first
    melodies: tuple[Word, ...] | None = None

    def in_order(self, order: Iterable[int]) -> Ranking:
        return Ranking(self.alphabet, tuple(self.constraints[at] for at in order), self.melodies)

    def is_candidate(self, given: Input, word: Word) -> bool:
        alphabet = self.alphabet
        if len(word) != given.length or not all(symbol in alphabet for symbol in word):
            return False
        if given.is_melody:
            return given.symbols in (self.melodies or ()) and mldy(alphabet, word) == given.symbols
        return only_replaces(alphabet, given.symbols, word)

    def violations(self, given: Input, word: Word) -> tuple[int, ...]:
        """The meaning against which every tableau is replayed."""
        return tuple(c.violations(self.alphabet, given, word) for c in self.constraints)


def only_replaces(alphabet: Alphabet, before: Word, after: Word) -> bool:
    """Whether all that differs is the symbols of some TBUs."""
    return len(before) == len(after) and all(
        old == new or (old in alphabet and alphabet[old].is_tbu and alphabet[new].is_tbu)
        for old, new in zip(before, after, strict=True)
    )


def _marked(count: Markedness, alphabet: Alphabet, word: Word) -> int:
    match count:
        case Occurrences(view, factors):
            seen = view.marked(alphabet, word)
            return sum(1 for factor in factors for _ in view.occurrences(factor, seen))
        case Embeddings(ars):
            host = surface(alphabet, word)
            return sum(1 for factor in ars for _ in embeddings(factor, host))
        case Tuples(variables, formula):
            symbols: list[Collection[str]] = [(word[at],) for at in alphabet.tbus(word)]
            return Structure(surface(alphabet, word), symbols).count(variables, formula)
    assert_never(count)
