"""Regular expressions and NFAs, unrolled along a word. No run is ever guessed."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar, assert_never

from mlverify.model import limits
from mlverify.model.regex import Concat, Counts, Either, OneOf, Power, Regex, Repeat, shortest
from mlverify.smt.circuit import FALSE, Circuit, Lit
from mlverify.smt.strings import String

State = TypeVar("State", bound=Hashable)
Letter = TypeVar("Letter")
Junctions = dict[int, Lit]  # when each junction of the word is in the set; absent if never


def matches(word: String, regex: Regex, counts: Counts) -> Lit:
    c = word.circuit
    ends = _ends(word, regex, _first(word), counts)
    return c.any(c.both(lit, word.ends_at(at)) for at, lit in ends.items())


def _first(word: String) -> Junctions:
    return {at: lit for at in range(len(word.tbus)) if (lit := word.starts_at(at)) != FALSE}


def _union(c: Circuit, left: Junctions, right: Junctions) -> Junctions:
    return left | {at: c.either(left.get(at, FALSE), lit) for at, lit in right.items()}


def _ends(word: String, regex: Regex, starts: Junctions, counts: Counts) -> Junctions:
    """Where a match of at least one symbol can end. Leaving out empty ones keeps loops acyclic."""
    c = word.circuit
    if not starts:
        return {}
    match regex:
        case OneOf(symbols):
            labels = ((at, c.both(lit, word.any_of(at, symbols))) for at, lit in starts.items())
            return {at + 1: lit for at, lit in labels if lit != FALSE}
        case Either(parts):
            ends: Junctions = {}
            for part in parts:
                ends = _union(c, ends, _ends(word, part, starts, counts))
            return ends
        case Concat(parts):
            return _in_turn(word, ((p, not shortest(p, counts)) for p in parts), starts, counts)
        case Power(body, counter):
            return _ends(word, Repeat(body, counts[counter], counts[counter]), starts, counts)
        case Repeat(body, least, most):
            least *= bool(shortest(body, counts))
            room = len(word.tbus) - min(starts)
            if most is not None and most < room:
                return _in_turn(word, ((body, i >= least) for i in range(most)), starts, counts)
            if least > 1:
                starts = _in_turn(word, [(body, False)] * min(least - 1, room), starts, counts)
            if not starts:
                return {}
            again = {at: c.variable() for at in range(min(starts) + 1, len(word.tbus))}
            ends = _ends(word, body, _union(c, starts, again), counts)
            for at, variable in again.items():
                c.define(variable, ends.get(at, FALSE))
            return ends
    assert_never(regex)


def _in_turn(
    word: String, parts: Iterable[tuple[Regex, bool]], starts: Junctions, counts: Counts
) -> Junctions:
    """One part after another; each comes with whether it may be left out."""
    ends: Junctions = {}
    for part, optional in parts:
        limits.tick()
        after = _ends(word, part, _union(word.circuit, starts, ends), counts)
        starts, ends = (starts, _union(word.circuit, ends, after)) if optional else ({}, after)
    return ends


def runs(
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
