"""Grammars of forbidden or penalised factors as DFAs."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import and_

from mlverify.automata import views
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.transducer import Arcs, Transducer, recogniser
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.melody import Growth
from mlverify.model.pattern import Forbid, ForbidAR, Weighted
from mlverify.model.scanner import Progress, advance, complete
from mlverify.model.views import SUBSTRING, View


class _Dictionary:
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


def occurrences(alphabet: Alphabet, factors: Sequence[tuple[View, Word]]) -> Transducer[str, int]:
    """Wherever one of these substrings of a view ends, it writes that one's index."""

    def in_view(view: View) -> Transducer[str, int]:
        indices = [index for index, (own, _) in enumerate(factors) if own == view]
        dictionary = _Dictionary([factors[index][1] for index in indices])
        written = [tuple(indices[each] for each in found) for found in dictionary.found]

        def arcs(node: int, symbol: str) -> Arcs[int]:
            node = dictionary.step(node, symbol)
            return [(written[node], node)]

        finder = Transducer(0, arcs, lambda _: [()], (), lambda s, _: s in dictionary.symbols and s)
        return views.marked(view, alphabet).compose(finder)

    used = dict.fromkeys(view for view, _ in factors) or [SUBSTRING]
    return reduce(Transducer.product, map(in_view, used))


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

    def add(total: int, index: int) -> int | None:
        return total + weights[index] if total + weights[index] < limit else None

    adder = recogniser(0, add, lambda total: total < limit, weights.__getitem__)
    return occurrences(alphabet, factors).compose(adder).domain(alphabet)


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
    moves = cache(lambda progress, growth: advance(factor, progress, growth))

    def clean(guesses: frozenset[Progress]) -> bool:
        return not any(complete(factor, progress) for progress in guesses)

    def step(guesses: frozenset[Progress], growth: Growth) -> frozenset[Progress] | None:
        after = frozenset().union(*(moves(progress, growth) for progress in guesses))
        return after if at_the_end or clean(after) else None

    scanner = recogniser(frozenset([Progress()]), step, clean, lambda growth: growth.symbol.heavy)
    return views.surface(alphabet).compose(scanner).domain(alphabet)
