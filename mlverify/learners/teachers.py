"""What a learner may ask of its source: whether some word of it has a factor."""

from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

from mlverify.learners.corpus import Corpus
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError
from mlverify.model.factors import View
from mlverify.model.pattern import Listed, Named, Pattern, Regular, finite_state, minus
from mlverify.model.regex import OneOf, Repeat

if TYPE_CHECKING:
    from mlverify.automata.dfa import DFA


class EveryMember:
    """A finite-state pattern teaches with all its members."""

    def __init__(self, pattern: Pattern) -> None:
        from mlverify.automata.compile import to_dfa
        from mlverify.automata.impostors import Factors

        self.alphabet = pattern.alphabet
        self._pattern = pattern
        self.dfa: DFA = to_dfa(pattern)
        self._factors = Factors(self.dfa)

    def has(self, view: View, factor: Word) -> bool:
        return self._factors.seen_by(view).attested(factor)

    def some_members(self) -> list[Word]:
        return list(islice(self.dfa.words(), 300))

    def member_outside(self, grammar: Pattern) -> Word | None:
        from mlverify.automata.compile import only_in

        return only_in(self._pattern, grammar, self.alphabet)


class ShortMembers:
    """A counted pattern teaches with its members up to a bound."""

    def __init__(self, pattern: Pattern, bound: int) -> None:
        from mlverify.smt.impostors import BoundedFactors

        self.alphabet = pattern.alphabet
        factors = BoundedFactors(pattern, bound)
        self.has, self.member_outside = factors.attested, factors.member_outside

    def some_members(self) -> list[Word]:
        return []


Teacher = Corpus | EveryMember | ShortMembers


def word_list(source: Pattern) -> Listed | None:
    while isinstance(source, Named):
        source = source.body
    return source if isinstance(source, Listed) else None


def frequencies(listed: Listed) -> dict[Word, int]:
    """How many different forms have each word, simplest word first."""
    if listed.lexicon is None:
        return dict.fromkeys(sorted(listed.words, key=listed.alphabet.simplest), 1)
    counts = Counter(tones for _, tones in {(e.text, e.tones) for e in listed.lexicon.read})
    return {word: counts[word] for word in listed.lexicon.words}


def teacher(source: Pattern, bound: int, tolerate: int = 0, longer_than: int = 0) -> Teacher:
    if listed := word_list(source):
        counts = {word: n for word, n in frequencies(listed).items() if len(word) > longer_than}
        return Corpus(source.alphabet, counts, tolerate)
    if tolerate:
        raise InputError("exceptions can be tolerated only in a list of words")
    if longer_than:
        source = minus(source, short_words(source.alphabet, longer_than))
    return EveryMember(source) if finite_state(source) else ShortMembers(source, bound)


def short_words(alphabet: Alphabet, longest: int) -> Pattern:
    regex = Repeat(OneOf(frozenset(alphabet.names)), 1, longest)
    return Regular(alphabet, regex, f"/.{{1,{longest}}}/")
