"""What a learner may ask of its source: whether some word of it has a factor."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice, takewhile

from mlverify.automata.compile import to_dfa
from mlverify.automata.difference import only_in
from mlverify.automata.impostors import Factors
from mlverify.automata.projection import DEAD, EVERYWHERE
from mlverify.learners.absent import FactorAutomaton, among, by_asking
from mlverify.learners.corpus import Corpus
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import InputError
from mlverify.model.lexicon import ToneStrings
from mlverify.model.pattern import (
    Listed,
    Pattern,
    Regular,
    bare,
    finite_state,
    minus,
)
from mlverify.model.regex import Concat, OneOf, Repeat
from mlverify.model.views import View
lazy from mlverify.smt.impostors import BoundedFactors

SOME = 30_000  # members


class EveryMember:
    """A finite-state pattern teaches with all its members."""

    def __init__(self, pattern: Pattern) -> None:
        self.alphabet = pattern.alphabet
        self._pattern = pattern
        self.dfa = to_dfa(pattern)
        self._factors = Factors(self.dfa)

    def has(self, view: View, factor: Word) -> bool:
        return self._factors.seen_by(view).attested(factor)

    def factors(self, view: View) -> FactorAutomaton:
        """None is the state of the empty factor."""
        seen = self._factors.seen_by(view)

        def step(state: int | None, symbol: str) -> int:
            return seen.step(EVERYWHERE if state is None else state, symbol)

        def followers(state: int | None) -> frozenset[str]:
            return among(view, self.alphabet, state is None, lambda s: step(state, s) != DEAD)

        return FactorAutomaton(None, followers, step)

    def longer_than(self, length: int) -> EveryMember:
        return EveryMember(minus(self._pattern, short_words(self.alphabet, length)))

    def alike_tones(self) -> list[list[str]]:
        """Groups of level symbols that behave alike, and whose tones no other symbol has."""
        uses = Counter(tone for symbol in self.alphabet for tone in symbol.tones)
        groups: dict[str, list[str]] = {}
        for symbol in self.alphabet:
            if symbol == Symbol.level(symbol.name) and uses[symbol.name] == 1:
                groups.setdefault(self.dfa.letter(symbol.name), []).append(symbol.name)
        return list(groups.values())

    def over(self, alphabet: Alphabet) -> EveryMember:
        """Those that have only these symbols."""
        if alphabet == self.alphabet:
            return self
        return EveryMember(self.dfa.over(alphabet).acceptor("the members"))

    def least_tier(self) -> Word:
        return self.dfa.least_tier()

    def some_members(self, size: int) -> list[Word]:
        """Likely to show most AR factors of this size: short ones, and those with symbols held."""
        short = takewhile(lambda word: len(word) <= size + 1, self.dfa.words())
        words = list(islice(short, SOME))
        held = (
            word[:at] + word[at : at + 1] * more + word[at:]
            for word in words
            if len(word) <= size
            for at in range(len(word))
            for more in range(1, size + 1)
        )
        return list(dict.fromkeys([*words, *filter(self.dfa.accepts, islice(held, SOME))]))

    def member_outside(self, grammar: Pattern) -> Word | None:
        return only_in(self._pattern, grammar, self.alphabet)


class ShortMembers:
    """A counted pattern teaches with its members up to a bound."""

    def __init__(self, pattern: Pattern, bound: int) -> None:
        self.alphabet = pattern.alphabet
        self._pattern, self._bound = pattern, bound
        factors = BoundedFactors(pattern, bound)
        self.has, self.member_outside = factors.attested, factors.member_outside

    def factors(self, view: View) -> FactorAutomaton:
        return by_asking(view, self.alphabet, self.has)

    def longer_than(self, length: int) -> ShortMembers:
        return ShortMembers(minus(self._pattern, short_words(self.alphabet, length)), self._bound)

    def some_members(self, _size: int) -> list[Word]:
        return []


Teacher = Corpus | EveryMember | ShortMembers


def word_list(source: Pattern) -> Listed | None:
    return listed if isinstance(listed := bare(source), Listed) else None


def forms(listed: Listed) -> list[Word]:
    """Each word, simplest first, once for each form that has it."""
    return listed.lexicon.forms if listed.lexicon else listed.alphabet.sorted(listed.words)


def _plain(listed: Listed) -> ToneStrings | None:
    return listed.lexicon.plain if listed.lexicon else None


def unsorted_forms(listed: Listed) -> Sequence[Sequence[str]]:
    """The same in any order, and perhaps as strings: sorting can take longer than learning."""
    return plain.strings if (plain := _plain(listed)) else forms(listed)


def distinct_words(listed: Listed) -> Sequence[Sequence[str]]:
    """Simplest first, unless they are strings."""
    if plain := _plain(listed):
        return list(plain.first_lines)
    return listed.lexicon.words if listed.lexicon else forms(listed)


def repeated[Spelt](counts: Mapping[Spelt, int], tolerate: int) -> list[Spelt]:
    """One form more than are tolerated attests a factor, so further ones need no indexing."""
    if not tolerate:
        return list(counts)
    return [word for word, count in counts.items() for _ in range(min(count, tolerate + 1))]


def teacher(source: Pattern, bound: int, tolerate: int = 0) -> Teacher:
    if listed := word_list(source):
        words = distinct_words(listed)
        if tolerate:
            words = repeated(Counter(unsorted_forms(listed)), tolerate)
        return Corpus(source.alphabet, words, tolerate, in_order=not _plain(listed))
    if tolerate:
        raise InputError("exceptions can be tolerated only in a list of words")
    return EveryMember(source) if finite_state(source) else ShortMembers(source, bound)


def short_words(alphabet: Alphabet, longest: int) -> Pattern:
    """Those of at most this many TBUs."""
    tbus = frozenset(symbol.name for symbol in alphabet if symbol.is_tbu)
    source = f"/.{{1,{longest}}}/"
    if others := frozenset(alphabet.names) - tbus:
        between = Repeat(OneOf(others), 0, None)
        regex = Concat((between, Repeat(Concat((OneOf(tbus), between)), 0, longest)))
        return Regular(alphabet, regex, f"the words of at most {longest} TBUs")
    return Regular(alphabet, Repeat(OneOf(tbus), 1, longest), source)
