"""Grammars of forbidden or penalised factors as DFAs."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cache
from operator import and_

from mlverify.automata.dfa import DFA, fold
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.ar import AR
from mlverify.model.factors import View
from mlverify.model.pattern import Forbid, ForbidAR, Weighted
from mlverify.model.scanner import Progress, advance, complete


class Dictionary:
    """Aho and Corasick's machine, which finds many substrings in one pass. 0 starts."""

    def __init__(self, factors: Sequence[Word]) -> None:
        self._next: list[dict[str, int]] = [{}]
        self.found: list[list[int]] = [[]]  # the factors, by index, that end at each node
        for index, factor in enumerate(factors):
            node = 0
            for symbol in factor:
                node = self._next[node].setdefault(symbol, len(self._next))
                if node == len(self._next):
                    self._next.append({})
                    self.found.append([])
            self.found[node].append(index)
        self.symbols = {symbol for factor in factors for symbol in factor}
        queue = [(child, 0) for child in self._next[0].values()]
        for node, suffix in queue:
            queue += [(child, self.step(suffix, s)) for s, child in self._next[node].items()]
            self._next[node] = self._next[suffix] | self._next[node]
            self.found[node] += self.found[suffix]

    def step(self, node: int, symbol: str) -> int:
        return self._next[node].get(symbol, 0)


def forbid_dfa(grammar: Forbid) -> DFA:
    if grammar.view.contiguous or not grammar.factors:
        return _below(grammar.alphabet, 1, [(grammar.view, f, 1) for f in grammar.factors])
    return fold([_lacking(grammar.alphabet, factor) for factor in grammar.factors], and_)


def weighted_dfa(grammar: Weighted) -> DFA:
    limit, weights = grammar.in_integers()
    penalties = [(p.view, p.factor, w) for p, w in zip(grammar.penalties, weights, strict=True)]
    return _below(grammar.alphabet, limit, penalties)


def _below(alphabet: Alphabet, limit: int, penalties: Sequence[tuple[View, Word, int]]) -> DFA:
    """The words whose penalties sum to less than the limit."""
    views = list(dict.fromkeys(view for view, _, _ in penalties))
    books = [Dictionary([f for v, f, _ in penalties if v == view]) for view in views]
    costs = []
    for view, book in zip(views, books, strict=True):
        weights = [weight for v, _, weight in penalties if v == view]
        costs.append([sum(weights[i] for i in found) for found in book.found])
    melodic = any(view.kind == "melody" for view in views)
    # The node of each dictionary, the tone before, and the sum so far; None once that is too much.
    State = tuple[tuple[int, ...], str | None, int] | None

    def feed(state: State, pieces: Iterable[Word], tone: str | None = None) -> State:
        if state is None:
            return None
        nodes, total = list(state[0]), state[2]
        for i, piece in enumerate(pieces):
            for symbol in piece:
                nodes[i] = books[i].step(nodes[i], symbol)
                total += costs[i][nodes[i]]
        return (tuple(nodes), tone, total) if total < limit else None

    def step(state: State, symbol: Symbol) -> State:
        pieces = [view.adds(symbol, state and state[1]) for view in views]
        return feed(state, pieces, symbol.last_tone if melodic else None)

    def behaviour(symbol: Symbol) -> Hashable:
        return tuple(
            (symbol.tones, symbol.apart)
            if view.kind == "melody"
            else tuple(s in book.symbols and s for s in view.adds(symbol, None))
            for view, book in zip(views, books, strict=True)
        )

    start = feed(((0,) * len(views), None, 0), [(START,)] * len(views))
    return DFA.crawl(
        alphabet, behaviour, start, step, lambda s: feed(s, [(END,)] * len(views)) is not None
    )


def _lacking(alphabet: Alphabet, subsequence: Word) -> DFA:
    wanted = [symbol for symbol in subsequence if symbol not in (START, END)]
    return DFA.crawl(
        alphabet,
        lambda symbol: symbol.name in wanted and symbol.name,
        0,
        lambda seen, symbol: seen + (wanted[seen : seen + 1] == [symbol.name]),
        lambda seen: seen < len(wanted),
    )


def forbid_ar_dfa(grammar: ForbidAR) -> DFA:
    machines = [avoiding(grammar.alphabet, factor) for factor in grammar.factors]
    return fold(machines or [_below(grammar.alphabet, 1, [])], and_)


def avoiding(alphabet: Alphabet, factor: AR) -> DFA:
    """The words whose surface AR does not contain the factor."""
    State = tuple[frozenset[Progress], str | None] | None
    anchored = factor.tones.tight[-1] or factor.tbus.tight[-1]

    @cache
    def moves(progress: Progress, name: str, joins: bool) -> set[Progress]:
        return advance(factor, progress, alphabet[name], joins)

    def clean(state: State) -> bool:
        return state is not None and not any(complete(factor, p) for p in state[0])

    def step(state: State, symbol: Symbol) -> State:
        if state is None:
            return None
        joins = symbol.joins(state[1])
        after = frozenset().union(*(moves(p, symbol.name, joins) for p in state[0]))
        return (after, symbol.last_tone) if anchored or clean((after, None)) else None

    start: State = frozenset({Progress()}), None
    return DFA.crawl(alphabet, lambda s: (s.tones, s.apart, s.heavy), start, step, clean)
