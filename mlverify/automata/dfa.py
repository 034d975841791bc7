"""Minimal DFAs over an alphabet. Symbols that behave alike share one column of the table."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush

from mlverify.automata.table import Row, State, Table, explore, minimise, product
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.pattern import Acceptor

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
    letters: Letters
    rows: tuple[Row, ...]
    final: tuple[bool, ...]

    @staticmethod
    def of(alphabet: Alphabet, letters: Letters, table: Table) -> "DFA":
        rows, final = minimise(table)
        columns = list(zip(*rows, strict=True))
        column = {name: columns[i] for i, names in enumerate(letters) for name in names}
        if len(set(columns)) < len(columns):
            letters = letters_by(alphabet, lambda symbol: column[symbol.name])
            rows = tuple(zip(*(column[names[0]] for names in letters), strict=True))
        return DFA(alphabet, letters, rows, final)

    @staticmethod
    def crawl(
        alphabet: Alphabet,
        behaviour: Callable[[Symbol], Hashable],
        start: State,
        step: Callable[[State, Symbol], State],
        final: Callable[[State], bool],
    ) -> "DFA":
        """Build a machine from its rule, trying one symbol of each behaviour."""
        letters = letters_by(alphabet, behaviour)
        symbols = [alphabet[names[0]] for names in letters]
        table = explore(start, lambda state: [step(state, s) for s in symbols], final)
        return DFA.of(alphabet, letters, table)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def table(self) -> Table:
        return Table(self.rows, self.final)

    @cached_property
    def column(self) -> dict[str, int]:
        return {name: i for i, names in enumerate(self.letters) for name in names}

    @cached_property
    def sink(self) -> int | None:
        """The state from which nothing is accepted."""
        stuck = (s for s, row in enumerate(self.rows) if not self.final[s] and set(row) <= {s})
        return next(stuck, None)

    def run(self, word: Iterable[str], state: int = 0) -> int:
        rows, column = self.rows, self.column
        for symbol in word:
            state = rows[state][column[symbol]]
        return state

    def accepts(self, word: Word) -> bool:
        try:
            return self.final[self.run(word)]
        except KeyError:
            return False

    def over(self, alphabet: Alphabet) -> "DFA":
        """The same words over another alphabet: new symbols reject, and lost ones are dropped."""
        if alphabet == self.alphabet:
            return self
        return DFA.crawl(
            alphabet,
            lambda symbol: self.column.get(symbol.name),
            0,
            lambda s, a: (
                self.rows[s][self.column[a.name]] if s >= 0 and a.name in self.column else -1
            ),
            lambda s: s >= 0 and self.final[s],
        )

    def acceptor(self, source: str) -> Acceptor:
        """As a pattern, without the sink."""
        kept = [state for state in range(len(self)) if state == 0 or state != self.sink]
        number = {state: i for i, state in enumerate(kept) if state != self.sink}
        arcs: tuple[dict[str, tuple[int, ...]], ...] = tuple(
            {name: (number[row[i]],) for name, i in self.column.items() if row[i] in number}
            for row in map(self.rows.__getitem__, kept)
        )
        finals = frozenset(i for state, i in number.items() if self.final[state])
        return Acceptor(self.alphabet, arcs, 0, finals, source)

    def with_empty_word(self, accepted: bool) -> "DFA":
        if self.final[0] == accepted:
            return self
        table = explore(
            -1, lambda s: self.rows[max(s, 0)], lambda s: self.final[s] if s >= 0 else accepted
        )
        return DFA.of(self.alphabet, self.letters, table)

    def combine(self, other: "DFA", op: Callable[[bool, bool], bool]) -> "DFA":
        """Both must be over one alphabet."""
        letters = letters_by(self.alphabet, lambda s: (self.column[s.name], other.column[s.name]))
        pairs = [(self.column[names[0]], other.column[names[0]]) for names in letters]
        return DFA.of(self.alphabet, letters, product(self.table, other.table, pairs, op))

    def __and__(self, other: "DFA") -> "DFA":
        return self.combine(other, bool.__and__)

    def __or__(self, other: "DFA") -> "DFA":
        return self.combine(other, bool.__or__)

    def __sub__(self, other: "DFA") -> "DFA":
        return self.combine(other, bool.__gt__)

    def __invert__(self) -> "DFA":
        return DFA(self.alphabet, self.letters, self.rows, tuple(not f for f in self.final))

    @cached_property
    def distance(self) -> dict[int, int]:
        """For each state but the sink, how many symbols it is from accepting."""
        before: list[set[int]] = [set() for _ in self.rows]
        for state, row in enumerate(self.rows):
            for target in row:
                before[target].add(state)
        queue = [state for state, final in enumerate(self.final) if final]
        found = dict.fromkeys(queue, 0)
        for state in queue:
            for earlier in before[state] - found.keys():
                found[earlier] = found[state] + 1
                queue.append(earlier)
        return found

    def completion(self, state: int = 0) -> Word | None:
        """The simplest word that leads from this state to acceptance."""
        if state not in self.distance:
            return None
        word = []
        for left in reversed(range(self.distance[state])):
            letter = next(i for i, s in enumerate(self.rows[state]) if self.distance.get(s) == left)
            word.append(self.letters[letter][0])
            state = self.rows[state][letter]
        return tuple(word)

    @cached_property
    def _parents(self) -> dict[int, tuple[int, str]]:
        found: dict[int, tuple[int, str]] = {}
        for state, row in enumerate(self.rows):  # breadth first, by the numbering
            for names, target in zip(self.letters, row, strict=True):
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
        if 0 in self.distance:
            pending.append((self.distance[0], (), 0))
        while pending:
            limits.tick()
            _, word, state = heappop(pending)
            if self.final[state]:
                yield tuple(names[i] for i in word)
            for i, name in enumerate(names):
                if (after := self.rows[state][self.column[name]]) in self.distance:
                    heappush(pending, (len(word) + 1 + self.distance[after], (*word, i), after))

    def counts(self, longest: int) -> list[int]:
        """How many members there are of each length from 0 to `longest`."""
        ways = [int(final) for final in self.final]
        found = [ways[0]]
        sizes = [len(names) for names in self.letters]
        for _ in range(longest):
            limits.tick()
            ways = [sum(n * ways[s] for n, s in zip(sizes, row, strict=True)) for row in self.rows]
            found.append(ways[0])
        return found


def fold(machines: Sequence[DFA], op: Callable[[DFA, DFA], DFA]) -> DFA:
    """Combine many machines pairwise, so that no product is larger than it need be."""
    if len(machines) == 1:
        return machines[0]
    half = len(machines) // 2
    return op(fold(machines[:half], op), fold(machines[half:], op))
