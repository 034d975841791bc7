"""Grammars of forbidden or penalised factors as DFAs."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import count
from operator import and_

from mlverify.automata.finder import Finder
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.transducer import Transducer
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.ar import AR
from mlverify.model.melody import Growth, OpenTone, grow
from mlverify.model.pattern import Forbid, ForbidAR, Weighted
from mlverify.model.scanner import Progress, advance, complete
from mlverify.model.views import View

_Scan = tuple[OpenTone, frozenset[Progress]] | None  # None once the factor has been found


def occurrences(alphabet: Alphabet, factors: Sequence[tuple[View, Word]]) -> Transducer[str, int]:
    """Wherever one of these substrings of a view ends, it writes that one's index."""
    finder = Finder(alphabet, factors)
    return Transducer(
        0,
        lambda state, name: [finder.arcs(state)[finder.column[name]]],
        lambda state: [finder.ending(state)],
        finder.beginning,
        lambda name, _: finder.column[name],
    )


def forbid_dfa(grammar: Forbid) -> DFA:
    if grammar.view.contiguous or not grammar.factors:
        factors = [(grammar.view, factor) for factor in grammar.factors]
        return _below(grammar.alphabet, factors, [1] * len(factors), 1)
    return fold([_lacking(grammar.alphabet, factor) for factor in grammar.factors], and_)


def weighted_dfa(grammar: Weighted) -> DFA:
    limit, weights = grammar.in_integers()
    return _below(grammar.alphabet, [(p.view, p.factor) for p in grammar.penalties], weights, limit)


def _below(
    alphabet: Alphabet, factors: Sequence[tuple[View, Word]], weights: Sequence[int], limit: int
) -> DFA:
    """The words whose penalties sum to less than the limit."""
    finder = Finder(alphabet, factors)
    arcs, column, weight = finder.arcs, finder.column, weights.__getitem__

    def step(at: tuple[int, int] | None, symbol: Symbol) -> tuple[int, int] | None:
        if at is None:
            return None
        found, state = arcs(at[0])[column[symbol.name]]
        total = at[1] + sum(map(weight, found)) if found else at[1]
        return (state, total) if total < limit else None

    def is_final(at: tuple[int, int] | None) -> bool:
        return at is not None and at[1] + sum(map(weight, finder.ending(at[0]))) < limit

    start: tuple[int, int] | None = 0, sum(map(weight, finder.beginning))
    return DFA.crawl(alphabet, lambda symbol: column[symbol.name], start, step, is_final)


def _lacking(alphabet: Alphabet, subsequence: Word) -> DFA:
    wanted = [symbol for symbol in subsequence if symbol not in (START, END)]
    return DFA.crawl(
        alphabet,
        lambda symbol: symbol.name in wanted and symbol.name,
        0,
        lambda seen, symbol: seen + 1 if wanted[seen : seen + 1] == [symbol.name] else seen,
        lambda seen: seen < len(wanted),
    )


def forbid_ar_dfa(grammar: ForbidAR) -> DFA:
    machines = [avoiding(grammar.alphabet, factor) for factor in grammar.factors]
    return fold(machines or [_below(grammar.alphabet, [], [], 1)], and_)


def avoiding(alphabet: Alphabet, factor: AR) -> DFA:
    """The words whose surface AR does not contain the factor."""
    at_the_end = factor.tones.tight[-1] or factor.tbus.tight[-1]
    cells = len(alphabet.tones.names) * len(alphabet.names)
    limits.within(cells, limits.CELLS, "automaton transitions")
    growths, rows = _growths(alphabet, frozenset(factor.tones.labels))
    moves = cache(lambda progress, growth: advance(factor, progress, growths[growth]))

    def clean(guesses: frozenset[Progress]) -> bool:
        return not any(complete(factor, progress) for progress in guesses)

    @cache
    def grown(guesses: frozenset[Progress], growth: int) -> frozenset[Progress] | None:
        after = frozenset().union(*(moves(progress, growth) for progress in guesses))
        return after if at_the_end or clean(after) else None

    def step(at: _Scan, symbol: Symbol) -> _Scan:
        if at is None:
            return None
        growth, open_tone = rows[at[0]][symbol.name]
        guesses = grown(at[1], growth)
        return None if guesses is None else (open_tone, guesses)

    start: _Scan = None, frozenset([Progress()])
    return DFA.crawl(
        alphabet,
        lambda symbol: tuple([row[symbol.name] for row in rows.values()]),
        start,
        step,
        lambda at: at is not None and clean(at[1]),
    )


@lru_cache(maxsize=64)
def _growths(
    alphabet: Alphabet, tones: frozenset[str]
) -> tuple[list[Growth], dict[OpenTone, dict[str, tuple[int, OpenTone]]]]:
    """How the AR can grow, with all but these tones alike; and which way each symbol takes it."""
    kinds = defaultdict[Growth, int](count().__next__)
    rows: dict[OpenTone, dict[str, tuple[int, OpenTone]]] = {}
    plain = {s.name: Symbol("", (), heavy=s.heavy, role=s.role) for s in alphabet}
    for before in (None, *alphabet.tones.names):
        rows[before] = {}
        for symbol in alphabet:
            (_, shares, added), after = grow(before, symbol)
            seen = tuple(tone if tone in tones else "" for tone in added)
            rows[before][symbol.name] = kinds[Growth(plain[symbol.name], shares, seen)], after
    return list(kinds), rows
