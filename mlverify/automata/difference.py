"""The simplest word that one pattern has and another lacks.

Small DFAs are the quickest way to it. But the DFA of a regular expression, a sentence or a file's
NFA can be exponentially larger than its text. Then their NFAs are searched, and if that is no
short cut, their DFAs are built in bulk.
"""

from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, cached_property, partial

from mlverify.automata.compile import as_written, to_dfa
from mlverify.automata.kernel.dfa import DFA, letters_by
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.errors import PastLimit
from mlverify.model.logic import atoms, mentions_tones, most_free
from mlverify.model.pattern import (
    Acceptor,
    Forbid,
    Logic,
    Not,
    Or,
    Pattern,
    Regular,
    children,
    knows_every_symbol,
    walk,
)
from mlverify.model.regex import OneOf, Regex, nodes
lazy from mlverify.automata.kernel.bulk import Bulk
lazy from mlverify.automata.kernel.combinations import (
    AllOf,
    Combination,
    Without,
    any_of,
    simplest_in,
)
lazy from mlverify.automata.kernel.sparse import Sparse
lazy from mlverify.automata.placing import Placer
lazy from mlverify.automata.regular import left_factored
lazy from mlverify.model.positions import Automaton, Positions

# The shares of the limits that the first tries get.
SMALL_DFAS = 500
SMALL_NFAS = 25
SHORT_SEARCH = 100
SMALL_BULK = 2
LONGER_SEARCH = 10
MANY_VARIABLES = 6  # free at once, with which even a small DFA is slow to build

Way = Callable[[Pattern, Pattern], Word | None]


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    return Comparison(alphabet, inside, outside).only_in(inside, outside)


class Comparison:
    """Of two patterns, either way round. What it has built for one way serves the other."""

    def __init__(self, alphabet: Alphabet, *patterns: Pattern) -> None:
        self._alphabet, self._patterns = alphabet, patterns
        self._quick_ways: list[Way] = [self._briefly, partial(self._in_bulk, share=SMALL_BULK)]
        self._found: dict[tuple[Pattern, Pattern], Word | None] = {}
        self.settles_quickly = cache(self._try_quickly)

    @cached_property
    def is_large(self) -> bool:
        """Whether there are NFAs to search, and DFAs that are worth avoiding."""
        if not _has_nfas(*self._patterns):
            return False
        parts = walk(*self._patterns, into_maps=False)
        sentences = [part.sentence.pushed_inward for part in parts if isinstance(part, Logic)]
        if max(map(most_free, sentences), default=0) < MANY_VARIABLES:
            with suppress(PastLimit), limits.share(SMALL_DFAS):
                for pattern in self._patterns:
                    to_dfa(pattern, self._alphabet)
                return False
        return True

    @cached_property
    def _nfas(self) -> Nfas:
        return Nfas(self._alphabet, *self._patterns)

    def only_in(self, inside: Pattern, outside: Pattern) -> Word | None:
        if not self.is_large:
            return only_in_dfas(inside, outside, self._alphabet)
        if self.settles_quickly(inside, outside):
            return self._found[inside, outside]
        # Nothing tells which way will do, so they come in the order of what they can cost.
        with suppress(PastLimit):
            return self._by_search(inside, outside, LONGER_SEARCH)
        with suppress(PastLimit):
            return self._in_bulk(inside, outside)
        with suppress(PastLimit):
            return only_in_dfas(inside, outside, self._alphabet)
        return self._by_search(inside, outside)

    def _try_quickly(self, inside: Pattern, outside: Pattern) -> bool:
        for at, way in enumerate(self._quick_ways):
            with suppress(PastLimit):
                self._found[inside, outside] = way(inside, outside)
                self._quick_ways.insert(0, self._quick_ways.pop(at))  # for the other way round
                return True
        return False

    def _briefly(self, inside: Pattern, outside: Pattern) -> Word | None:
        with limits.share(SMALL_NFAS):
            self._nfas.difference(inside, outside)
        return self._by_search(inside, outside, SHORT_SEARCH)

    def _by_search(self, inside: Pattern, outside: Pattern, share: int = 1) -> Word | None:
        with limits.share(share):
            return self._nfas.search(inside, outside)

    def _in_bulk(self, inside: Pattern, outside: Pattern, share: int = 1) -> Word | None:
        with limits.share(share):
            return self._nfas.in_bulk(inside, outside)


def only_in_dfas(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    return to_dfa(inside, alphabet).simplest_not_in(to_dfa(outside, alphabet))


def _has_nfas(*patterns: Pattern) -> bool:
    """Whether some part has an NFA that may be much smaller than its DFA."""

    def has_one(part: Pattern) -> bool:
        match part:
            case Logic():
                return not mentions_tones(part.sentence)
            case Forbid():
                return not part.view.contiguous
            case Acceptor():
                return not part.is_deterministic
        return isinstance(part, Regular)

    return any(map(has_one, walk(*patterns, into_maps=False)))


class Nfas:
    """Some patterns as combinations of NFAs, over the first symbol of each behaviour."""

    def __init__(self, alphabet: Alphabet, *patterns: Pattern) -> None:
        self._dfas: dict[Pattern, DFA] = {}  # of the largest parts that have no NFA
        behaviours: list[dict[str, Hashable]] = []
        parts = [part for part in walk(*patterns, into_maps=False) if _has_nfas(part)]
        for part in dict.fromkeys([*patterns, *(p for each in parts for p in children(each))]):
            if not _has_nfas(part):
                dfa = self._dfas[part] = as_written(part, alphabet)
                behaviours.append({name: dfa.letter(name) for name in alphabet.names})
            elif not children(part):
                behaviours.append(_behaviours(part, alphabet))
        letters = letters_by(alphabet, lambda s: tuple(each.get(s.name) for each in behaviours))
        self._symbols = tuple(names[0] for names in letters)
        self._placer = cache(partial(Placer, symbols=self._symbols))
        self._combination = cache(lambda pattern: self._shared(self._new_combination(pattern)))
        self._shapes: dict[Hashable, Sparse] = {}

    def difference(self, inside: Pattern, outside: Pattern) -> Combination:
        return AllOf((self._combination(inside), Without(self._combination(outside))))

    def search(self, inside: Pattern, outside: Pattern) -> Word | None:
        return simplest_in(self.difference(inside, outside), self._symbols)

    def in_bulk(self, inside: Pattern, outside: Pattern) -> Word | None:
        sides = self._combination(inside), self._combination(outside)
        return self._bulk.only_in(*sides)

    @cached_property
    def _bulk(self) -> Bulk:
        return Bulk(self._symbols)

    def _shared(self, part: Combination) -> Combination:
        """One machine for all that are built alike, as no word is both in it and outside it."""
        return self._shapes.setdefault(part.shape, part) if isinstance(part, Sparse) else part

    def _new_combination(self, pattern: Pattern) -> Combination:
        if pattern in self._dfas:
            return self._of_dfa(self._dfas[pattern])
        match pattern:
            case Regular():
                return self._of_regex(pattern.regex)
            case Acceptor():
                return self._of_acceptor(pattern)
            case Logic():
                true = self._placer(pattern.alphabet).sentence(pattern.sentence.pushed_inward)
                return self._within(pattern.alphabet, true)
            case Forbid():
                offending = any_of(map(self._with_subsequence, pattern.factors))
                return self._within(pattern.alphabet, Without(offending))
        parts = tuple(map(self._combination, children(pattern)))
        if isinstance(pattern, Not):
            return Without(parts[0])
        return any_of(parts) if isinstance(pattern, Or) else AllOf(parts)

    def _within(self, alphabet: Alphabet, words: Combination) -> Combination:
        """A pattern rejects the symbols that it does not know."""
        loops = [(symbol, 0, 0) for symbol in self._symbols if symbol in alphabet]
        if len(loops) == len(self._symbols):
            return words
        return AllOf((words, Sparse.crawl(self._symbols, 0, [0], lambda _: loops, lambda _: True)))

    def _of_dfa(self, dfa: DFA) -> Sparse:
        def moves(state: int) -> list[tuple[str, int, int]]:
            return [(symbol, 0, dfa.step(state, symbol)) for symbol in self._symbols]

        return Sparse.crawl(self._symbols, 0, [0], moves, dfa.is_final)

    def _of_acceptor(self, nfa: Acceptor) -> Sparse:
        known = [s for s in self._symbols if s in nfa.alphabet or knows_every_symbol(nfa)]

        def moves(state: int) -> list[tuple[str, int, int]]:
            return [(symbol, 0, target) for symbol in known for target in nfa.step(state, symbol)]

        return Sparse.crawl(self._symbols, 0, [nfa.start], moves, nfa.finals.__contains__)

    def _of_regex(self, regex: Regex) -> Sparse:
        """A state is what may follow one position of the expression."""
        automaton = Automaton()
        done = automaton.end()
        start = automaton.first(left_factored(regex), frozenset({done}))

        @cache
        def among(symbols: frozenset[str]) -> list[str]:
            return [symbol for symbol in self._symbols if symbol in symbols]

        def moves(coming: Positions) -> list[tuple[str, int, Positions]]:
            reads, follow = automaton.reads, automaton.follow
            return [(symbol, 0, follow[at]) for at in sorted(coming) for symbol in among(reads[at])]

        return Sparse.crawl(self._symbols, 0, [start], moves, lambda coming: done in coming)

    def _with_subsequence(self, factor: Word) -> Sparse:
        wanted = [symbol for symbol in factor if symbol not in (START, END)]

        def moves(seen: int) -> list[tuple[str, int, int]]:
            found = [(symbol, 0, seen + 1) for symbol in wanted[seen : seen + 1]]
            return [*found, *((symbol, 0, seen) for symbol in self._symbols)]

        return Sparse.crawl(self._symbols, 0, [0], moves, lambda seen: seen == len(wanted))


def _behaviours(leaf: Pattern, alphabet: Alphabet) -> dict[str, Hashable]:
    """What matters to a leaf about each symbol that it knows."""
    sets: set[frozenset[str]] = set()
    match leaf:
        case Regular():
            sets = {node.symbols for node in nodes(leaf.regex) if isinstance(node, OneOf)}
        case Logic():
            sets = {frozenset({atom.label}) for atom in atoms(leaf.sentence)}
            sets.add(frozenset(symbol.name for symbol in leaf.alphabet if symbol.is_tbu))
        case Forbid():
            sets = {frozenset({symbol}) for factor in leaf.factors for symbol in factor}

    def behaviour(symbol: Symbol) -> Hashable:
        if isinstance(leaf, Acceptor):
            return tuple(leaf.step(state, symbol.name) for state in range(len(leaf.arcs)))
        return frozenset(each for each in sets if symbol.name in each)

    return {s.name: behaviour(s) for s in (alphabet if knows_every_symbol(leaf) else leaf.alphabet)}
