"""The tightest grammar of a given size around a pattern, and the impostors that it lets in."""

from collections.abc import Iterator
from functools import cache

from mlverify.automata.dfa import DFA
from mlverify.automata.projection import DEAD, EVERYWHERE, Projection, behaviour, representatives
from mlverify.automata.search import simplest_path
from mlverify.model.alphabet import END, START, Symbol, Word
from mlverify.model.factors import MELODY, View, Windows

# The factors still being read, as (state of the factor DFA, length). Of those that are in one state
# only the shortest matters, so there is no table of all factors. None once one is unattested.
Open = tuple[tuple[int, int], ...] | None
State = tuple[str | None, tuple[Open, ...]]


class Factors:
    """The factors of one pattern, in any view and at any size."""

    def __init__(self, dfa: DFA) -> None:
        self.dfa = dfa
        self.seen_by = cache(self._projection)

    def _projection(self, view: View) -> Projection:
        return Projection(self.dfa, view)

    def tightest(self, windows: Windows) -> DFA:
        """The words whose factors are all attested."""
        grammar = _Tightest(self, windows)
        return DFA.crawl(
            self.dfa.alphabet,
            behaviour([self.dfa], grammar.views),
            grammar.start,
            grammar.step,
            grammar.final,
        )

    def impostor(self, outside: DFA, windows: Windows) -> Word | None:
        """The simplest word of `outside` whose factors are all attested."""
        grammar = _Tightest(self, windows)
        alphabet = self.dfa.alphabet

        def step(at: tuple[int, State], name: str) -> Iterator[tuple[int, State]]:
            state = outside.rows[at[0]][outside.column[name]]
            if state != outside.sink and (windows := grammar.step(at[1], alphabet[name])):
                yield state, windows

        found = simplest_path(
            representatives([self.dfa, outside], grammar.views),
            [(0, grammar.start)] if grammar.start else [],
            step,
            lambda at: outside.final[at[0]] and grammar.final(at[1]),
        )
        return None if found is None else found[0]


class _Tightest:
    def __init__(self, factors: Factors, windows: Windows) -> None:
        self._parts = [(factors.seen_by(view), k) for view, k in windows if k]
        self.views = [seen.view for seen, _ in self._parts]
        self._melodic = MELODY in self.views
        self._feed = cache(self._fed)
        opened = tuple(self._feed(i, (), (START,)) for i in range(len(self._parts)))
        self.start: State | None = None if None in opened else (None, opened)

    def _fed(self, part: int, opened: Open, output: Word) -> Open:
        seen, k = self._parts[part]
        for symbol in output:
            if opened is None:
                break
            lengths = {} if seen.view.contiguous else dict(opened)
            for state, length in ((EVERYWHERE, 0), *opened):
                if (after := seen.step(state, symbol)) == DEAD:
                    return None
                if length + 1 < lengths.get(after, k) and (seen.view.contiguous or symbol != START):
                    lengths[after] = length + 1
            opened = tuple(sorted(lengths.items()))
        return opened

    def step(self, state: State | None, symbol: Symbol) -> State | None:
        if state is None:
            return None
        opened = tuple(
            self._feed(i, state[1][i], view.adds(symbol, state[0]))
            for i, view in enumerate(self.views)
        )
        return None if None in opened else (symbol.last_tone if self._melodic else None, opened)

    def final(self, state: State | None) -> bool:
        return state is not None and all(
            self._feed(i, opened, (END,)) is not None for i, opened in enumerate(state[1])
        )
