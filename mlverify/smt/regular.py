"""Regular expressions and NFAs, unrolled along a word. No run is ever guessed."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import reduce

from mlverify.model import limits
from mlverify.model.regex import Counts, Power, Regex, nodes
from mlverify.smt.circuit import FALSE, Lit
from mlverify.smt.matching import Matcher, Parts
from mlverify.smt.strings import String

Junctions = dict[int, Lit]  # when each junction of the word is in the set; absent if never


class Matches(Matcher[Junctions]):
    """Says when one word matches. Tries with different counts share the work on their prefixes."""

    def __init__(self, word: String) -> None:
        self._word, self._c = word, word.circuit
        starts = {at: word.starts_at(at) for at in range(len(word.symbols))}
        self._first = {at: lit for at, lit in starts.items() if lit != FALSE}
        self._counted: dict[Regex, bool] = {}
        # By the identity of the starts, which each entry therefore keeps alive.
        self._known: dict[tuple[Regex, int], tuple[Junctions, Junctions]] = {}

    def __call__(self, regex: Regex, counts: Counts) -> Lit:
        ends = self._ends(regex, self._first, counts)
        return self._c.any(self._c.both(lit, self._word.ends_at(at)) for at, lit in ends.items())

    def _union(self, left: Junctions, right: Junctions) -> Junctions:
        if not left or not right:
            return left or right
        return left | {at: self._c.either(left.get(at, FALSE), lit) for at, lit in right.items()}

    def _ends(self, regex: Regex, starts: Junctions, counts: Counts) -> Junctions:
        if not starts:
            return {}
        if regex not in self._counted:
            self._counted[regex] = any(isinstance(node, Power) for node in nodes(regex))
        if not counts or self._counted[regex]:
            return self._follow(regex, starts, counts)
        if (key := (regex, id(starts))) not in self._known:
            self._known[key] = starts, self._follow(regex, starts, counts)
        return self._known[key][1]

    def _room(self, starts: Junctions) -> int:
        return len(self._word.symbols) - min(starts)

    def _onward(self, ends: Junctions) -> Junctions:
        return ends

    def _symbol(self, symbols: frozenset[str], starts: Junctions) -> Junctions:
        read = {at: self._word.any_of(at, symbols) for at in starts}
        return {at + 1: self._c.both(starts[at], lit) for at, lit in read.items() if lit != FALSE}

    def _either(self, ends: list[Junctions]) -> Junctions:
        return reduce(self._union, ends)

    def _loop(self, body: Regex, starts: Junctions, counts: Counts) -> Junctions:
        if not starts:
            return {}
        again = {at: self._c.variable() for at in range(min(starts) + 1, len(self._word.symbols))}
        ends = self._ends(body, self._union(starts, again), counts)
        for at, variable in again.items():
            self._c.define(variable, ends.get(at, FALSE))
        return ends

    def _in_turn(self, parts: Parts, starts: Junctions, counts: Counts) -> Junctions:
        limits.tick()
        ends: Junctions = {}
        for part, optional in parts:
            after = self._ends(part, self._union(starts, ends), counts)
            starts, ends = (starts, self._union(ends, after)) if optional else ({}, after)
            if not starts and not ends:
                break
        return ends


def runs[Letter, State: Hashable](
    word: String,
    cells: Sequence[Mapping[Letter, Lit]],
    start: State,
    step: Callable[[State, Letter], Iterable[State]],
    final: Callable[[State], bool],
) -> Lit:
    """Whether an NFA accepts; `cells` say when each TBU is each of its letters."""
    c = word.circuit
    active: dict[State, Lit] = {}
    accepting = []
    for at, cell in enumerate(cells):
        limits.tick()
        if (first := word.starts_at(at)) != FALSE:
            active[start] = c.either(active.get(start, FALSE), first)
        ways: dict[State, list[Lit]] = {}
        for state, lit in active.items():
            moves: dict[State, list[Lit]] = {}
            for letter, read in cell.items():
                for after in step(state, letter) if read != FALSE else ():
                    moves.setdefault(after, []).append(read)
            for after, reads in moves.items():
                ways.setdefault(after, []).append(c.both(lit, c.any(reads)))
        active = {state: c.any(lits) for state, lits in ways.items()}
        done = c.any(lit for state, lit in active.items() if final(state))
        accepting.append(c.both(done, word.ends_at(at + 1)))
    return c.any(accepting)
