"""A transition table as a graph: its components, its paths and its longest walks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Generic, NamedTuple

from mlverify.automata.search import simplest_path
from mlverify.automata.table import Row, State
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError, require


def strong_components(size: int, edges: list[tuple[int, int]]) -> list[list[int]]:
    """Each comes after all those that it reaches."""
    import rustworkx

    graph: rustworkx.PyDiGraph[int | None, None] = rustworkx.PyDiGraph()
    graph.add_nodes_from(range(size))
    graph.extend_from_edge_list(edges)
    return rustworkx.strongly_connected_components(graph)


def sure_path(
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
        self.rows = rows
        self.columns = dict(zip(symbols, zip(*rows, strict=True), strict=True))
        self.bit = {symbol: 1 << i for i, symbol in enumerate(symbols)}

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def components(self) -> list[list[int]]:
        edges = [(p, q) for p, row in enumerate(self.rows) for q in set(row) if p != q]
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
            for later in {self.component[q] for p in states for q in self.rows[p]} - {number}:
                require(later < number, "components are in order")
                mask |= masks[later]
            masks.append(mask)
        return [masks[number] for number in self.component]

    def reaches(self, p: int, q: int) -> bool:
        return bool(self.reach[p] >> q & 1)

    @cached_property
    def stays(self) -> list[int]:
        """For each state, the symbols that leave it where it is."""
        return [sum(1 << i for i, q in enumerate(r) if q == p) for p, r in enumerate(self.rows)]

    @cached_property
    def inner(self) -> dict[str, dict[int, int]]:
        """For each symbol, its arcs that keep within a component: those that lie on a loop."""
        component = self.component
        return {
            symbol: {p: q for p, q in enumerate(column) if component[p] == component[q]}
            for symbol, column in self.columns.items()
        }

    def run(self, word: Word, state: int = 0) -> int:
        for symbol in word:
            state = self.columns[symbol][state]
        return state

    def cycle(self, word: Word, state: int) -> list[int]:
        """The states that repeating a word ends up going round."""
        trail: dict[int, int] = {}
        while state not in trail:
            trail[state] = len(trail)
            state = self.run(word, state)
        return list(trail)[trail[state] :]

    def path(self, p: int, q: int, using: int = -1) -> Word:
        symbols = tuple(symbol for symbol in self.symbols if self.bit[symbol] & using)
        return sure_path(symbols, p, lambda at, symbol: (self.columns[symbol][at],), q.__eq__)

    def loop(self, p: int, q: int | None = None, containing: str | None = None) -> Word:
        """The simplest non-empty word that brings a state, or each of two, back to itself."""
        start = p, p if q is None else q

        def step(at: tuple[int, int, bool], symbol: str) -> Iterator[tuple[int, int, bool]]:
            arcs = self.inner[symbol]
            if at[0] in arcs and at[1] in arcs:
                yield arcs[at[0]], arcs[at[1]], at[2] or containing in (None, symbol)

        return sure_path(self.symbols, (*start, False), step, (*start, True).__eq__)


class Walk(NamedTuple, Generic[State]):
    """A longest walk. If walks are endless, `looping` is a node on a loop instead."""

    word: Word
    looping: State | None = None


def longest_walk(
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
