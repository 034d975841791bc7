"""Strictly local maps: the last k - 1 symbols, edge included, fix the tails.

They are the symbols of the input (Chandlee 2014), or of the output so far (Chandlee, Eyraud and
Heinz 2015). The states of the least subsequential transducer are the sets of tails, so the question
is whether two words that end alike can lead to different states.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from mlverify.automata.kernel.graph import longest_walk
from mlverify.automata.kernel.pairs import Twins
from mlverify.automata.kernel.search import simplest_path
from mlverify.automata.kernel.sequential import Sequential, completion
from mlverify.classes.maps.subject import SHOWN, MapSubject
from mlverify.classes.maps.subsequential import against_subsequential
from mlverify.model import limits
from mlverify.model.alphabet import START, Word, common_prefix
from mlverify.model.derivation import Contrast, Example
from mlverify.model.errors import InternalError, require
from mlverify.model.family import Family, Pump, word_at

Beginnings = tuple[Family, Family]  # they end alike, and lead to different states


def input_local(subject: MapSubject, k: int | None) -> int | Contrast:
    """The least k, or what tells against every k up to the given one."""
    if against := against_subsequential(subject):
        return against
    graph, states = subject.sequential.graph, tuple(subject.sequential.states)
    if len(states) == 1:
        return 1
    ending, twins = Twins(graph).ambiguity(states)
    if twins:
        loop = Pump(graph.loop(twins[0], twins[1]))
        first: Family = (*graph.path(0, twins[0]), loop)
        second: Family = (*graph.path(0, twins[1]), loop)
        return _contrast(subject, (first, second), None, on_output=False)
    if k is None or k >= len(ending) + 2:
        return len(ending) + 2
    ending = ending[: k - 1]
    sources = {graph.run(ending, state): state for state in reversed(states)}
    p, q = sorted(state for target, state in sources.items() if target in states)[:2]
    beginnings = graph.path(0, p) + ending, graph.path(0, q) + ending
    return _contrast(subject, beginnings, k, on_output=False)


def output_local(subject: MapSubject, k: int | None) -> int | Contrast:
    """The same for the output so far."""
    if against := against_subsequential(subject):
        return against
    if len(subject.sequential.states) == 1:
        return 1
    outputs = _Outputs(subject.sequential)
    ending, looping = longest_walk(outputs.pairs, outputs.moves)
    if looping:
        return _contrast(subject, outputs.through(looping), None, on_output=True)
    if k is None or k >= len(ending) + 2:
        return len(ending) + 2
    return _contrast(subject, outputs.ending_in(ending[: k - 1]), k, on_output=True)


class _Place(NamedTuple):
    """A point in an output: at a state, or so many symbols into what an arc from it writes."""

    state: int
    symbol: str = ""
    written: int = 0


_Pair = tuple[_Place, _Place]


class _Outputs:
    """The outputs so far, read backwards from two states at once."""

    def __init__(self, sequential: Sequential) -> None:
        self._sequential = sequential
        states = sequential.states
        limits.within(len(states) ** 2 // 2, limits.STATES, "pairs of states")
        self.pairs = [(_Place(p), _Place(q)) for p, q in combinations(states, 2)]
        # For each place and symbol: the places before it, each with the input read on the way.
        self._before: dict[_Place, dict[str, dict[_Place, Word]]] = {}
        silent: dict[int, list[tuple[str, int]]] = {}
        for state, symbol, written, target in sequential.arcs():
            if not written:
                silent.setdefault(state, []).append((symbol, target))

        def link(place: _Place, written: str, read: Word, target: _Place) -> None:
            reached = {target: read}
            for at in (queue := [target]):
                self._before.setdefault(at, {}).setdefault(written, {}).setdefault(
                    place, reached[at]
                )
                for symbol, state in () if at.symbol else silent.get(at.state, ()):
                    if _Place(state) not in reached:
                        reached[_Place(state)] = (*reached[at], symbol)
                        queue.append(_Place(state))

        # Edge marks without end stand before the output, so that equal outputs end alike for ever.
        link(_Place(0), START, (), _Place(0))
        for state, symbol, written, target in sequential.arcs():
            inside = [_Place(state, symbol, done) for done in range(1, len(written))]
            places = [_Place(state), *inside, _Place(target)]
            for done, each in enumerate(written):
                link(places[done], each, () if done else (symbol,), places[done + 1])
        self._symbols = [START, *sequential.symbols]

    def _back(self, pair: _Pair, symbol: str) -> list[_Pair]:
        one, other = (self._before.get(place, {}).get(symbol, {}) for place in pair)
        return [(a, b) for a in one for b in other]

    def moves(self, pair: _Pair) -> Iterator[tuple[str, _Pair]]:
        return (
            (s, before) for s in self._before.get(pair[0], ()) for before in self._back(pair, s)
        )

    def _inputs(self, walk: tuple[Word, list[_Pair]] | None, side: int) -> Word:
        """What one side reads along a walk, in the order in which it reads it."""
        if walk is None:
            raise InternalError("self-check failed: a walk that should exist is missing")
        symbols, pairs = walk
        read = [
            self._before[later[side]][symbol][earlier[side]]
            for symbol, later, earlier in zip(symbols, pairs, pairs[1:], strict=False)
        ]
        return tuple(symbol for piece in reversed(read) for symbol in piece)

    def _access(self, place: _Place) -> Word:
        word = self._sequential.graph.path(0, place.state)
        return (*word, place.symbol) if place.symbol else word

    def through(self, looping: _Pair) -> Beginnings:
        there = simplest_path(self._symbols, self.pairs, self._back, looping.__eq__)
        moved = simplest_path(
            self._symbols,
            [(looping, False)],
            lambda at, symbol: [(pair, True) for pair in self._back(at[0], symbol)],
            (looping, True).__eq__,
        )
        around = (moved[0], [pair for pair, _ in moved[1]]) if moved else None

        def beginning(side: int) -> Family:
            loop = self._inputs(around, side)
            pump = [Pump(loop)] if loop else []
            return (*self._access(looping[side]), *pump, *self._inputs(there, side))

        return beginning(0), beginning(1)

    def ending_in(self, backwards: Word) -> Beginnings:
        def step(at: tuple[_Pair, int], symbol: str) -> list[tuple[_Pair, int]]:
            wanted = backwards[at[1] : at[1] + 1] == (symbol,)
            return [(pair, at[1] + 1) for pair in self._back(at[0], symbol) if wanted]

        starts = [(pair, 0) for pair in self.pairs]
        found = simplest_path(self._symbols, starts, step, lambda at: at[1] == len(backwards))
        walk = (found[0], [pair for pair, _ in found[1]]) if found else None
        first, second = (self._inputs(walk, side) for side in (0, 1))
        earliest = walk[1][-1] if walk else self.pairs[0]
        return self._access(earliest[0]) + first, self._access(earliest[1]) + second


def _contrast(
    subject: MapSubject, beginnings: Beginnings, k: int | None, on_output: bool
) -> Contrast:
    sequential = subject.sequential
    states = [sequential.graph.run(word_at(beginning, 1)) for beginning in beginnings]
    continuation = sequential.separating_word(*states)

    def replayed(beginning: Word, state: int) -> tuple[Word, Word | None]:
        """The output so far and what the continuation adds, found by applying the rules."""
        going_on = completion(sequential.machine, sequential.symbols, state)
        unlike = sequential.unlike(state, sequential.tail(state, going_on) or ())
        outputs = [subject.apply(beginning + each) for each in (continuation, going_on, unlike)]
        so_far = common_prefix(*(output for output in outputs if output is not None))
        require(so_far == sequential.so_far(beginning), "the outputs share just this much")
        return so_far, None if outputs[0] is None else outputs[0][len(so_far) :]

    for n in range(1, SHOWN + 1):
        words = [word_at(beginning, n) for beginning in beginnings]
        so_far, tails = zip(*map(replayed, words, states), strict=True)
        seen = [(START, *each)[::-1] for each in (so_far if on_output else words)]
        size = n if k is None else k - 1
        require(seen[0][:size] == seen[1][:size], "the two beginnings end alike")
        require(tails[0] != tails[1], "they go on differently")

    spell = subject.spell
    after, last, edge = (
        ("Before", "first", "start") if subject.from_right else ("After", "last", "end")
    )
    going_on = f"a further {spell(continuation)}" if continuation else f"the {edge} of the word"
    adds = ["has no output" if tail is None else f"adds {spell(tail)}" for tail in tails]
    what = "outputs so far" if on_output else "inputs so far"
    if seen[0] == seen[1]:
        alike = "are the same"
    elif size:
        alike = f"agree in their {last} {'n' if k is None else size} symbols".replace(
            " 1 symbols", " symbol"
        )
    else:
        alike = "need agree in nothing at this size"
    why = (
        f"{after} {spell(words[0])} the output so far is {spell(so_far[0])}, "
        f"and {going_on} {adds[0]}. "
        f"{after} {spell(words[1])} it is {spell(so_far[1])}, and the same {adds[1]}. "
        f"Yet the two {what} {alike}."
    )
    examples = [
        Example(
            word + continuation,
            None if tail is None else done + tail,
            range(len(word), len(word) + len(continuation)),
            range(0) if tail is None else range(len(done), len(done) + len(tail)),
        )
        for word, done, tail in zip(words, so_far, tails, strict=True)
    ]
    return subject.contrast(tuple((*each, *continuation) for each in beginnings), 1, why, examples)
