"""Grammars of forbidden or penalised factors as DFAs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from operator import and_

from mlverify.automata.finder import Finder
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.transducer import Transducer
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Role, Symbol, Word
from mlverify.model.ar import AR
from mlverify.model.melody import Growth, OpenTone, grow
from mlverify.model.pattern import Forbid, ForbidAR, Weighted
from mlverify.model.scanner import Progress, advance, complete
from mlverify.model.views import View

_Growth = tuple[Role, bool, bool, Word]  # of a `Growth`, all that a factor can see
_Guesses = frozenset[Progress]
_Scan = tuple[OpenTone, _Guesses] | None  # None once the factor has been found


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
    cells = len(alphabet.tones.names) * len(alphabet.names)
    limits.within(cells, limits.CELLS, "automaton transitions")
    return _avoiding(alphabet, factor, limits.current_share())


@lru_cache(maxsize=limits.AR_CANDIDATES)  # a grammar is built many times while it is minimised
def _avoiding(alphabet: Alphabet, factor: AR, _share: int) -> DFA:
    # Factors that differ only in the names of their tones share one scanner.
    tones = tuple(dict.fromkeys(factor.tones.labels))
    renamed = tuple(str(tones.index(tone)) for tone in factor.tones.labels)
    grown, clean = _scanner(replace(factor, tones=replace(factor.tones, labels=renamed)))
    rows = _growths(alphabet, tones)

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


@lru_cache(maxsize=256)
def _scanner(
    factor: AR,
) -> tuple[Callable[[_Guesses, _Growth], _Guesses | None], Callable[[_Guesses], bool]]:
    """The guesses after a step, and whether the word lacks the factor if it ends there."""
    at_the_end = factor.tones.tight[-1] or factor.tbus.tight[-1]

    @cache
    def moves(progress: Progress, growth: _Growth) -> set[Progress]:
        role, heavy, shares, added = growth
        symbol = Symbol("", (), heavy=heavy, role=role)
        return advance(factor, progress, Growth(symbol, shares, added))

    def clean(guesses: _Guesses) -> bool:
        return not any(complete(factor, progress) for progress in guesses)

    @cache
    def grown(guesses: _Guesses, growth: _Growth) -> _Guesses | None:
        after = frozenset().union(*(moves(progress, growth) for progress in guesses))
        return after if at_the_end or clean(after) else None

    return grown, clean


@lru_cache(maxsize=128)
def _growths(
    alphabet: Alphabet, tones: Word
) -> dict[OpenTone, dict[str, tuple[_Growth, OpenTone]]]:
    """What each symbol adds, with these tones under their numbers and all others alike."""
    names = {tone: str(number) for number, tone in enumerate(tones)}

    def arc(before: OpenTone, symbol: Symbol) -> tuple[_Growth, OpenTone]:
        (_, shares, added), after = grow(before, symbol)
        return (symbol.role, symbol.heavy, shares, tuple([names.get(t, "") for t in added])), after

    befores = (None, *alphabet.tones.names)
    return {before: {symbol.name: arc(before, symbol) for symbol in alphabet} for before in befores}
