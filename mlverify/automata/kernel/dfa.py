"""Minimal DFAs over an alphabet. Symbols that behave alike share one column of the table."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import cast
lazy from heapq import heappop, heappush

from mlverify.automata.kernel.table import Row, Table, explore, minimise, product
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import InternalError
from mlverify.model.pattern import Acceptor
lazy from mlverify.automata.kernel.abreast import accepted_abreast
lazy from mlverify.automata.kernel.graph import Graph
lazy from mlverify.automata.kernel.search import simplest_path

Letters = tuple[Word, ...]  # the symbols of each column, all in declared order


def letters_by(alphabet: Alphabet, behaviour: Callable[[Symbol], Hashable]) -> Letters:
    groups: dict[Hashable, list[str]] = {}
    for symbol in alphabet:
        groups.setdefault(behaviour(symbol), []).append(symbol.name)
    return tuple(map(tuple, groups.values()))


@dataclass(frozen=True)
class DFA:
    """Complete, minimal and canonical: two are equal just if their languages are. 0 starts."""

    alphabet: Alphabet
    _letters: Letters
    _rows: tuple[Row, ...]
    _final: tuple[bool, ...]

    @staticmethod
    def of(alphabet: Alphabet, letters: Letters, table: Table) -> DFA:
        rows, final = minimise(table)
        columns = list(zip(*rows, strict=True))
        column = {name: columns[i] for i, names in enumerate(letters) for name in names}
        if len(set(columns)) < len(columns):
            letters = letters_by(alphabet, lambda symbol: column[symbol.name])
            rows = tuple(zip(*(column[names[0]] for names in letters), strict=True))
        return DFA(alphabet, letters, rows, final)

    @staticmethod
    def crawl[State: Hashable](
        alphabet: Alphabet,
        behaviour: Callable[[Symbol], Hashable],
        start: State,
        step: Callable[[State, Symbol], State],
        final: Callable[[State], bool],
    ) -> DFA:
        """Build a machine from its rule, trying one symbol of each behaviour."""
        letters = letters_by(alphabet, behaviour)
        symbols = [alphabet[names[0]] for names in letters]
        table = explore(start, lambda state: [step(state, s) for s in symbols], final)
        return DFA.of(alphabet, letters, table)

    @staticmethod
    def determinise(nfa: Acceptor, alphabet: Alphabet) -> DFA:
        def column(symbol: Symbol) -> tuple[tuple[int, ...] | None, ...]:
            label = nfa.label(symbol.name)
            return tuple([arcs.get(label) for arcs in nfa.arcs])

        letters = letters_by(alphabet, column)
        labels = [nfa.label(names[0]) for names in letters]
        moves = [[arcs.get(label, ()) for label in labels] for arcs in nfa.arcs]

        def successors(states: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
            if len(states) == 1:  # most files are deterministic
                return moves[states[0]]
            return [
                tuple(sorted({t for s in states for t in moves[s][i]})) for i in range(len(letters))
            ]

        start: tuple[int, ...] = (nfa.start,)
        table = explore(start, successors, lambda states: not nfa.finals.isdisjoint(states))
        return DFA.of(alphabet, letters, table)

    def __len__(self) -> int:
        return len(self._rows)

    @property
    def _table(self) -> Table:
        return Table(self._rows, self._final)

    @cached_property
    def _column(self) -> dict[str, int]:
        return {name: i for i, names in enumerate(self._letters) for name in names}

    @cached_property
    def sink(self) -> int | None:
        """The state from which nothing is accepted."""
        stuck = (s for s, row in enumerate(self._rows) if not self._final[s] and set(row) <= {s})
        return next(stuck, None)

    @property
    def live(self) -> tuple[int, ...]:
        """All the states but the sink."""
        return tuple(state for state in range(len(self)) if state != self.sink)

    @property
    def is_empty(self) -> bool:
        return self.sink == 0

    @cached_property
    def graph(self) -> Graph:
        """With one symbol for all those that behave alike."""
        return Graph(tuple(names[0] for names in self._letters), self._rows)

    def letter(self, symbol: str) -> str:
        """The first symbol that behaves as this one does."""
        return self._letters[self._column[symbol]][0]

    def is_final(self, state: int) -> bool:
        return self._final[state]

    def step(self, state: int, symbol: str) -> int:
        return self._rows[state][self._column[symbol]]

    def run(self, word: Iterable[str], state: int = 0) -> int:
        rows, column = self._rows, self._column
        for symbol in word:
            state = rows[state][column[symbol]]
        return state

    def accepts(self, word: Sequence[str]) -> bool:
        try:
            return self._final[self.run(word)]
        except KeyError:
            return False

    def accepted(self, words: Sequence[Sequence[str]]) -> list[bool]:
        """A word may be a string, with a character for each symbol."""
        if words and isinstance(words[0], str):
            found = accepted_abreast(self._table, self._column, cast(Sequence[str], words))
            if found is not None:
                return found
        return list(map(cache(self.accepts), words))

    def over(self, alphabet: Alphabet) -> DFA:
        """The same words over another alphabet: new symbols reject, and lost ones are dropped."""
        if alphabet == self.alphabet:
            return self
        return DFA.crawl(
            alphabet,
            lambda symbol: self._column.get(symbol.name),
            0,
            lambda s, a: (
                self._rows[s][self._column[a.name]] if s >= 0 and a.name in self._column else -1
            ),
            lambda s: s >= 0 and self._final[s],
        )

    def acceptor(self, source: str) -> Acceptor:
        """As a pattern, without the sink."""
        kept = [state for state in range(len(self)) if state == 0 or state != self.sink]
        number = {state: i for i, state in enumerate(kept) if state != self.sink}
        arcs: tuple[dict[str, tuple[int, ...]], ...] = tuple(
            {name: (number[row[i]],) for name, i in self._column.items() if row[i] in number}
            for row in map(self._rows.__getitem__, kept)
        )
        finals = frozenset(i for state, i in number.items() if self._final[state])
        return Acceptor(self.alphabet, arcs, 0, finals, source)

    def with_empty_word(self, accepted: bool) -> DFA:
        if self._final[0] == accepted:
            return self
        table = explore(
            -1, lambda s: self._rows[max(s, 0)], lambda s: self._final[s] if s >= 0 else accepted
        )
        return DFA.of(self.alphabet, self._letters, table)

    def combine(self, other: DFA, op: Callable[[bool, bool], bool]) -> DFA:
        """Both must be over one alphabet."""
        letters = letters_by(self.alphabet, lambda s: (self._column[s.name], other._column[s.name]))
        pairs = [(self._column[names[0]], other._column[names[0]]) for names in letters]
        return DFA.of(self.alphabet, letters, product(self._table, other._table, pairs, op))

    def __and__(self, other: DFA) -> DFA:
        return self.combine(other, bool.__and__)

    def __or__(self, other: DFA) -> DFA:
        return self.combine(other, bool.__or__)

    def __sub__(self, other: DFA) -> DFA:
        return self.combine(other, bool.__gt__)

    def __invert__(self) -> DFA:
        return DFA(self.alphabet, self._letters, self._rows, tuple(not f for f in self._final))

    def outside(self) -> DFA:
        """The words that can be counterexamples: all that it lacks, but for the empty one."""
        return (~self).with_empty_word(False)

    def without_neutral_symbols(self) -> DFA:
        """Over just the symbols that change some state: the least tier (Lambert 2023)."""
        identity = tuple(range(len(self)))
        kept = [i for i, column in enumerate(zip(*self._rows, strict=True)) if column != identity]
        if len(kept) == len(self._letters):
            return self
        alphabet = Alphabet(tuple(s for s in self.alphabet if self._column[s.name] in kept))
        rows = tuple(tuple(row[i] for i in kept) for row in self._rows)
        return DFA(alphabet, tuple(self._letters[i] for i in kept), rows, self._final)

    def smaller_up_to_the_empty_word(self) -> DFA:
        """With the empty word or without it, whichever needs fewer states.

        The other only adds a copy of the start state, which can spoil a tier or a size of 1.
        """
        return min(self, self.with_empty_word(not self._final[0]), key=len)

    def least_tier(self) -> Word:
        return self.smaller_up_to_the_empty_word().without_neutral_symbols().alphabet.names

    def simplest_not_in(self, other: DFA) -> Word | None:
        """The simplest word of this one that the other lacks, without building their product."""
        if self == other:
            return None

        def step(at: tuple[int, int], symbol: str) -> list[tuple[int, int]]:
            after = self.step(at[0], symbol)
            return [] if after == self.sink else [(after, other.step(at[1], symbol))]

        found = simplest_path(
            representatives([self, other]),
            [(0, 0)],
            step,
            lambda at: self._final[at[0]] and not other._final[at[1]],
        )
        return None if found is None else found[0]

    def separating_word(self, p: int, q: int) -> Word:
        """The simplest word that is accepted from just one of two states."""
        found = self.graph.pair_path([(p, q)], lambda p, q: self._final[p] != self._final[q])
        if found is None:
            raise InternalError("self-check failed: two states of a minimal DFA are alike")
        return found[0]

    @cached_property
    def _distance(self) -> dict[int, int]:
        """For each state but the sink, how many symbols it is from accepting."""
        before: list[set[int]] = [set() for _ in self._rows]
        for state, row in enumerate(self._rows):
            for target in row:
                before[target].add(state)
        queue = [state for state, final in enumerate(self._final) if final]
        found = dict.fromkeys(queue, 0)
        for state in queue:
            for earlier in before[state]:
                if earlier not in found:
                    found[earlier] = found[state] + 1
                    queue.append(earlier)
        return found

    def completion(self, state: int = 0) -> Word | None:
        """The simplest word that leads from this state to acceptance."""
        if state not in self._distance:
            return None
        word = []
        for left in reversed(range(self._distance[state])):
            letter = next(
                i for i, s in enumerate(self._rows[state]) if self._distance.get(s) == left
            )
            word.append(self._letters[letter][0])
            state = self._rows[state][letter]
        return tuple(word)

    @cached_property
    def _parents(self) -> dict[int, tuple[int, str]]:
        found: dict[int, tuple[int, str]] = {}
        for state, row in enumerate(self._rows):  # breadth first, by the numbering
            for names, target in zip(self._letters, row, strict=True):
                found.setdefault(target, (state, names[0]))
        return found

    def access(self, state: int) -> Word:
        """The simplest word that leads to this state."""
        word = []
        while state:
            state, symbol = self._parents[state]
            word.append(symbol)
        return tuple(reversed(word))

    def words(self) -> Iterator[Word]:
        """The members, simplest first."""
        names = self.alphabet.names
        pending: list[tuple[int, tuple[int, ...], int]] = []
        if 0 in self._distance:
            pending.append((self._distance[0], (), 0))
        while pending:
            limits.tick()
            _, word, state = heappop(pending)
            if self._final[state]:
                yield tuple(names[i] for i in word)
            for i, name in enumerate(names):
                if (after := self._rows[state][self._column[name]]) in self._distance:
                    heappush(pending, (len(word) + 1 + self._distance[after], (*word, i), after))

    def longest(self) -> int | None:
        """The length of the longest member; None if there is no end to them."""
        reached, longest = set(self.live) & {0}, 0
        for length in range(len(self) + 1):
            limits.tick()
            if not reached:
                return longest
            longest = length
            reached = {to for state in reached for to in self._rows[state] if to != self.sink}
        return None

    def counts(self, longest: int) -> list[int]:
        """How many members there are of each length from 0 to `longest`."""
        ways = [int(final) for final in self._final]
        found = [ways[0]]
        sizes = [len(names) for names in self._letters]
        for _ in range(longest):
            limits.tick()
            ways = [sum(n * ways[s] for n, s in zip(sizes, row, strict=True)) for row in self._rows]
            found.append(ways[0])
        return found


def representatives(machines: Sequence[DFA]) -> list[str]:
    """The first symbol of each behaviour in these machines: no witness needs the others."""
    letters = letters_by(
        machines[0].alphabet, lambda s: tuple([m._column[s.name] for m in machines])
    )
    return [names[0] for names in letters]


def fold(machines: Sequence[DFA], op: Callable[[DFA, DFA], DFA]) -> DFA:
    """Combine many machines pairwise, so that no product is larger than it need be."""
    if len(machines) == 1:
        return machines[0]
    half = len(machines) // 2
    return op(fold(machines[:half], op), fold(machines[half:], op))
