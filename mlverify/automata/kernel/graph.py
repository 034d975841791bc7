"""A transition table as a graph: its components, its paths and its longest walks."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

lazy import rustworkx

from mlverify.automata.kernel.search import simplest_path
from mlverify.automata.kernel.table import Row, explore
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError, require


def strong_components(size: int, edges: list[tuple[int, int]]) -> list[list[int]]:
    """Each comes after all those that it reaches."""
    graph: rustworkx.PyDiGraph[int | None, None] = rustworkx.PyDiGraph()
    graph.add_nodes_from(range(size))
    graph.extend_from_edge_list(edges)
    return rustworkx.strongly_connected_components(graph)


def _sure_path[State: Hashable](
    symbols: Word,
    start: State,
    step: Callable[[State, str], Iterable[State]],
    goal: Callable[[State], bool],
) -> Word:
    """The simplest word to a goal that is known to be within reach."""
    if (found := simplest_path(symbols, [start], step, goal)) is None:
        raise InternalError("self-check failed: a path that should exist is missing")
    return found[0]


class Graph:
    """A symbol stands for its column, and a set of columns or of states is a bit mask."""

    def __init__(self, symbols: Word, rows: Sequence[Row]) -> None:
        self.symbols = symbols
        self._rows = rows
        self._columns: dict[str, Row] = dict(zip(symbols, zip(*rows, strict=True), strict=True))
        self.bit = {symbol: 1 << i for i, symbol in enumerate(symbols)}

    @staticmethod
    def explore[State: Hashable](
        symbols: Word, start: State, successors: Callable[[State], Iterable[State]]
    ) -> Graph:
        """Its states are numbered as they are met. `successors` gives one for each symbol."""
        return Graph(symbols, explore(start, successors, bool).rows)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def components(self) -> list[list[int]]:
        edges = [(p, q) for p, row in enumerate(self._rows) for q in set(row) if p != q]
        return [sorted(states) for states in strong_components(len(self), edges)]

    @cached_property
    def component(self) -> list[int]:
        found = [0] * len(self)
        for number, states in enumerate(self.components):
            for state in states:
                found[state] = number
        return found

    @cached_property
    def reach(self) -> list[int]:
        """For each state, those that some word leads to, itself included."""
        limits.within(len(self) * len(self.components), limits.REACH, "pairs of states")
        masks: list[int] = []
        for number, states in enumerate(self.components):
            mask = sum(1 << state for state in states)
            for later in {self.component[q] for p in states for q in self._rows[p]} - {number}:
                require(later < number, "components are in order")
                mask |= masks[later]
            masks.append(mask)
        return [masks[number] for number in self.component]

    def reaches(self, p: int, q: int) -> bool:
        return bool(self.reach[p] >> q & 1)

    @cached_property
    def stays(self) -> list[int]:
        """For each state, the symbols that leave it where it is."""
        return [sum(1 << i for i, q in enumerate(r) if q == p) for p, r in enumerate(self._rows)]

    @cached_property
    def _inner(self) -> dict[str, dict[int, int]]:
        """For each symbol, its arcs that keep within a component: those that lie on a loop."""
        component = self.component
        return {
            symbol: {p: q for p, q in enumerate(column) if component[p] == component[q]}
            for symbol, column in self._columns.items()
        }

    @cached_property
    def absorbing(self) -> list[int]:
        """The states that are never left."""
        return [state for state, row in enumerate(self._rows) if set(row) <= {state}]

    @cached_property
    def transient(self) -> set[int]:
        """The states of the components that can be left."""
        component = self.component
        arcs = ((p, q) for p, row in enumerate(self._rows) for q in row)
        left = {component[p] for p, q in arcs if component[p] != component[q]}
        return {state for state in range(len(self)) if component[state] in left}

    def looping(self, containing: str | None = None) -> set[int]:
        """The states that lie on a loop or, with a symbol, where a loop starts with that."""
        if containing is not None:
            return set(self._inner[containing])
        return {state for arcs in self._inner.values() for state in arcs}

    def step(self, state: int, symbol: str) -> int:
        return self._columns[symbol][state]

    def arcs(self, state: int) -> Iterable[tuple[str, int]]:
        return zip(self.symbols, self._rows[state], strict=True)

    def action(self, symbol: str) -> tuple[int, ...]:
        """Where a symbol takes each state: its element of the transition monoid."""
        return self._columns[symbol]

    def reached(self, state: int, using: int) -> set[int]:
        """The states that words of just these symbols lead to."""
        limits.tick()
        columns = [column for symbol, column in self._columns.items() if self.bit[symbol] & using]
        found = new = {state}
        while new := {column[q] for q in new for column in columns} - found:
            found |= new
        return found

    def longest_path(self, keep: Callable[[int, int], bool]) -> Walk[int]:
        """From the start, along the arcs (source, target) that are kept."""
        return longest_walk([0], lambda p: [(a, q) for a, q in self.arcs(p) if keep(p, q)])

    def pair_path(
        self,
        starts: Iterable[tuple[int, int]],
        goal: Callable[[int, int], bool],
        keep: Callable[[int, int], bool] = int.__ne__,
    ) -> tuple[Word, list[tuple[int, int]]] | None:
        """The simplest word that takes a pair of states to a goal, by way of kept pairs."""

        def step(at: tuple[int, int], symbol: str) -> Iterator[tuple[int, int]]:
            column = self._columns[symbol]
            if keep(p := column[at[0]], q := column[at[1]]):
                yield p, q

        return simplest_path(self.symbols, starts, step, lambda at: goal(*at))

    def run(self, word: Word, state: int = 0) -> int:
        for symbol in word:
            state = self._columns[symbol][state]
        return state

    def cycle(self, word: Word, state: int) -> list[int]:
        """The states that repeating a word ends up going round."""
        trail: dict[int, int] = {}
        while state not in trail:
            trail[state] = len(trail)
            state = self.run(word, state)
        return list(trail)[trail[state] :]

    def path(self, p: int, q: int, using: int = -1) -> Word:
        return self.path_to(p, q.__eq__, using)

    def path_to(self, start: int, goal: Callable[[int], bool], using: int = -1) -> Word:
        symbols = tuple(symbol for symbol in self.symbols if self.bit[symbol] & using)
        return _sure_path(symbols, start, lambda at, symbol: (self._columns[symbol][at],), goal)

    def loop(self, p: int, q: int | None = None, containing: str | None = None) -> Word:
        """The simplest non-empty word that brings a state, or each of two, back to itself."""
        start = p, p if q is None else q

        def step(at: tuple[int, int, bool], symbol: str) -> Iterator[tuple[int, int, bool]]:
            arcs = self._inner[symbol]
            if at[0] in arcs and at[1] in arcs:
                yield arcs[at[0]], arcs[at[1]], at[2] or containing in (None, symbol)

        return _sure_path(self.symbols, (*start, False), step, (*start, True).__eq__)


class Walk[State](NamedTuple):
    """A longest walk. If walks are endless, `looping` is a node on a loop instead."""

    word: Word
    looping: State | None = None


def longest_walk[State: Hashable](
    starts: Iterable[State], moves: Callable[[State], Iterable[tuple[str, State]]]
) -> Walk[State]:
    best: dict[State | None, tuple[int, str, State | None]] = {}  # length, first symbol, next node
    arcs: dict[State | None, list[tuple[str, State]]] = {None: [("", start) for start in starts]}
    stack: list[tuple[State | None, Iterator[tuple[str, State]]]] = [(None, iter(arcs[None]))]
    while stack:
        node, rest = stack[-1]
        for _, after in rest:
            if after in arcs:
                return Walk((), after)
            if after not in best:
                limits.within(len(best), limits.STATES, "automaton states")
                arcs[after] = list(moves(after))
                stack.append((after, iter(arcs[after])))
                break
        else:
            stack.pop()
            best[node] = 0, "", None
            for symbol, after in arcs.pop(node):
                if best[after][0] >= best[node][0]:
                    best[node] = best[after][0] + 1, symbol, after
    word = []
    node = best[None][2]
    while node is not None and best[node][0]:
        _, symbol, node = best[node]
        word.append(symbol)
    return Walk(tuple(word))
