"""Subsequential transducers, which never guess: whether a function has one, and the least."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from mlverify.automata.kernel.graph import Graph, strong_components
from mlverify.automata.kernel.rational import Delay, Machine, delayed, disagreement, minimal
from mlverify.automata.kernel.search import simplest_path
from mlverify.automata.kernel.transducer import Arcs, Transducer
from mlverify.model import limits
from mlverify.model.alphabet import Word, common_prefix
from mlverify.model.errors import InternalError

Pair = tuple[int, int]


class Drift(NamedTuple):
    """After `start`, two runs go round `loop` together, and their outputs drift apart."""

    start: Word
    loop: Word
    endings: tuple[Word, Word]  # one for each run


def completion(machine: Machine, symbols: Sequence[str], state: int) -> Word:
    """The simplest word that has an output from a state of a minimal transducer."""
    found = simplest_path(
        symbols,
        [state],
        lambda at, symbol: [target for _, target in machine.arcs(at, symbol)],
        lambda at: bool(machine.endings(at)),
    )
    if found is None:
        raise InternalError("self-check failed: a minimal transducer has a dead end")
    return found[0]


def drift(machine: Machine, symbols: Sequence[str]) -> Drift | None:
    """Of a minimal transducer of a function. It is subsequential just if there is none: no loop
    may change the delay between two runs (Choffrut's twinning property)."""
    pairs, number = [(machine.start, machine.start)], {(machine.start, machine.start): 0}
    arcs: list[list[tuple[str, Word, Word, int]]] = []
    for p, q in pairs:
        arcs.append([])
        for symbol in symbols:
            for one, r in machine.arcs(p, symbol):
                for other, s in machine.arcs(q, symbol):
                    if (r, s) not in number:
                        number[r, s] = len(pairs)
                        pairs.append((r, s))
                    arcs[-1].append((symbol, one, other, number[r, s]))
        limits.within(len(pairs), limits.STATES, "pairs of states")
    edges = list({(node, arc[3]) for node, own in enumerate(arcs) for arc in own})
    component = {
        n: i for i, nodes in enumerate(strong_components(len(pairs), edges)) for n in nodes
    }

    def way_back(source: int, target: int) -> Word:
        found = simplest_path(
            symbols, [source], lambda at, s: [a[3] for a in arcs[at] if a[0] == s], target.__eq__
        )
        return found[0] if found else ()

    # Each delay that enters a component is carried through it, and must come back unchanged.
    entries: list[tuple[int, Delay, Word]] = [(0, ((), ()), ())]
    seen: set[tuple[int, Delay]] = set()
    for entry, first_delay, start in entries:
        if (entry, first_delay) in seen:
            continue
        carried: dict[int, tuple[Delay, Word]] = {entry: (first_delay, ())}
        queue = [entry]
        for node in queue:
            delay, word = carried[node]
            seen.add((node, delay))
            limits.within(len(seen), limits.STATES, "delays between two runs")
            for symbol, one, other, target in arcs[node]:
                after, longer = delayed(delay, one, other), (*word, symbol)
                if component[target] != component[entry]:
                    entries.append((target, after, start + longer))
                elif target not in carried:
                    carried[target] = after, longer
                    queue.append(target)
                elif carried[target][0] != after:
                    back = way_back(target, entry)
                    loops = [each + back for each in (carried[target][1], longer)]
                    p, q = pairs[entry]
                    loop = next(w for w in loops if _changes(machine, (p, q), first_delay, w))
                    ends = completion(machine, symbols, p), completion(machine, symbols, q)
                    return Drift(start, loop, ends)
    return None


def _changes(machine: Machine, pair: Pair, delay: Delay, loop: Word) -> bool:
    left, right = ([out for out, to in machine.read(at, loop) if to == at] for at in pair)
    return any(delayed(delay, one, other) != delay for one in left for other in right)


@dataclass(frozen=True)
class Sequential:
    """The least subsequential transducer of a function: a state for each set of tails.

    It writes each symbol as soon as all outputs agree on it.
    """

    machine: Machine
    symbols: Word

    @staticmethod
    def of(machine: Machine, symbols: Word) -> Sequential:
        """From a minimal transducer that has no drift, and keeps the empty word empty."""
        certain = _certain_outputs(machine, symbols)
        Guesses = frozenset[tuple[int, Word]]  # states, each with what is certain but not written

        def arcs(guesses: Guesses, symbol: str) -> Arcs[str]:
            moved = {
                target: owed + (written + certain[target])[len(certain[at]) :]
                for at, owed in guesses
                for written, target in machine.arcs(at, symbol)
            }
            if not moved:
                return []
            shared = common_prefix(*moved.values())
            return [(shared, frozenset((at, owed[len(shared) :]) for at, owed in moved.items()))]

        def endings(guesses: Guesses) -> list[Word]:
            ends = (
                owed + end[len(certain[at]) :]
                for at, owed in guesses
                for end in machine.endings(at)
            )
            return list(set(ends))

        start: Guesses = frozenset({(machine.start, ())})
        return Sequential(minimal(Transducer(start, arcs, endings), symbols), symbols)

    @cached_property
    def states(self) -> list[int]:
        return sorted(self.machine.states(self.symbols))

    @cached_property
    def graph(self) -> Graph:
        """Its last state is a sink, for the words that have no output whatever follows."""
        sink = len(self.states)
        rows = [
            tuple(next((to for _, to in self.machine.arcs(at, s)), sink) for s in self.symbols)
            for at in self.states
        ]
        return Graph(self.symbols, [*rows, (sink,) * len(self.symbols)])

    def arcs(self) -> Iterator[tuple[int, str, Word, int]]:
        for state in self.states:
            for symbol in self.symbols:
                for written, target in self.machine.arcs(state, symbol):
                    yield state, symbol, written, target

    def so_far(self, prefix: Word) -> Word:
        """What all the outputs for words with this prefix share."""
        return self.machine.read(0, prefix)[0][0]

    def tail(self, state: int, continuation: Word) -> Word | None:
        """What a continuation adds."""
        paths = self.machine.read(state, continuation)
        return next((done + end for done, at in paths for end in self.machine.endings(at)), None)

    def separating_word(self, p: int, q: int) -> Word:
        """A continuation that adds something else from the one state than from the other."""
        one, other = (replace(self.machine, start=state) for state in (p, q))
        if (word := disagreement(one, other, self.symbols)) is not None:
            return word
        ending = {state for state in self.states if self.machine.endings(state)}
        found = self.graph.pair_path([(p, q)], lambda r, s: (r in ending) != (s in ending))
        if found is None:
            raise InternalError("self-check failed: two states have the same tails")
        return found[0]

    def unlike(self, state: int, tail: Word) -> Word:
        """A continuation that adds nothing in common with this tail, which shows that nothing more
        was certain."""

        def step(node: tuple[int, bool], symbol: str) -> list[tuple[int, bool]]:
            return [
                (target, node[1] or bool(written))
                for written, target in self.machine.arcs(node[0], symbol)
                if node[1] or not common_prefix(written, tail)
            ]

        def goal(node: tuple[int, bool]) -> bool:
            return any(
                node[1] or not common_prefix(end, tail) for end in self.machine.endings(node[0])
            )

        found = simplest_path(self.symbols, [(state, False)], step, goal)
        if found is None:
            raise InternalError("self-check failed: a transducer is not onward")
        return found[0]


def _certain_outputs(machine: Machine, symbols: Sequence[str]) -> dict[int, Word]:
    """For each state, what every way on from it begins by writing."""
    sources: dict[int, list[tuple[int, Word]]] = {}
    certain: dict[int, Word] = {}
    for state in machine.states(symbols):
        if ends := machine.endings(state):
            certain[state] = common_prefix(*ends)
        for symbol in symbols:
            for written, target in machine.arcs(state, symbol):
                sources.setdefault(target, []).append((state, written))
    pending = list(certain)
    while pending:
        limits.tick()
        target = pending.pop()
        for state, written in sources.get(target, ()):
            this_way = written + certain[target]
            shared = common_prefix(certain.get(state, this_way), this_way)
            if shared != certain.get(state):
                certain[state] = shared
                pending.append(state)
    return certain
