"""The simplest word that one pattern has and another lacks.

Small DFAs are the quickest way to it. But the DFA of a regular expression, a sentence or a file's
NFA can be exponentially larger than its text, and then it is better to search their NFAs.
"""

from collections.abc import Hashable
from contextlib import suppress
from functools import cache, partial

from mlverify.automata.compile import as_written, to_dfa
from mlverify.automata.kernel.combinations import AllOf, Combination, Without, any_of, simplest_in
from mlverify.automata.kernel.dfa import DFA, letters_by
from mlverify.automata.kernel.sparse import Sparse
from mlverify.automata.placing import Placer
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.errors import PastLimit
from mlverify.model.logic import atoms, mentions_tones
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
from mlverify.model.positions import Automaton, Positions
from mlverify.model.regex import OneOf, Regex, nodes

# The shares of the limits that the first tries get.
SMALL_DFAS = 500
SHORT_SEARCH = 10


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    by_dfas = partial(only_in_dfas, inside, outside, alphabet)
    if not _has_nfas(inside, outside):
        return by_dfas()
    with suppress(PastLimit), limits.share(SMALL_DFAS):
        return by_dfas()
    by_nfas = partial(Nfas(alphabet, inside, outside).only_in, inside, outside)
    with suppress(PastLimit), limits.share(SHORT_SEARCH):
        return by_nfas()
    with suppress(PastLimit):
        return by_dfas()
    return by_nfas()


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
                return any(len(targets) > 1 for row in part.arcs for targets in row.values())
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
        self._combination = cache(self._new_combination)

    def only_in(self, inside: Pattern, outside: Pattern) -> Word | None:
        parts = self._combination(inside), Without(self._combination(outside))
        return simplest_in(AllOf(parts), self._symbols)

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
        start = automaton.first(regex, frozenset({done}))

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
