"""Transducers: machines that read one symbol at a time and write a word for each.

A transducer is given by its rule, and only the states that an operation meets are ever made. So a
long composition costs no more than the question that is asked of it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from mlverify.automata.kernel.dfa import DFA, letters_by
from mlverify.automata.kernel.nfa import NFA
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
lazy from mlverify.automata.kernel.search import simplest_path

State = Any  # whatever the rule likes, if it can be hashed
type Arcs[Out] = Sequence[tuple[tuple[Out, ...], State]]  # what is written, and the next state


def _by_itself(symbol: Hashable, _reader: object) -> Hashable:
    return symbol


@dataclass(frozen=True, eq=False)
class Transducer[In: Hashable, Out: Hashable]:
    """It may have several arcs for a symbol, or none. A state with no ending is not final."""

    start: State
    arcs: Callable[[State, In], Arcs[Out]]
    endings: Callable[[State], Sequence[tuple[Out, ...]]]  # what is written after the last symbol
    beginning: tuple[Out, ...] = ()  # and before the first
    # What matters about a symbol, given what matters about each symbol that is written. Of the
    # symbols with one behaviour only one need be tried, which keeps large alphabets cheap.
    behaviour: Callable[[In, Callable[[Out], Hashable]], Hashable] = _by_itself

    def read(self, state: State, word: Sequence[In]) -> Arcs[Out]:
        """The arcs for a whole word."""
        if len(word) == 1:
            return self.arcs(state, word[0])
        paths: Arcs[Out] = [((), state)]
        for symbol in word:
            paths = [(done + more, to) for done, at in paths for more, to in self.arcs(at, symbol)]
            if len(paths) > 1:
                paths = list(dict.fromkeys(paths))
        return paths

    def outputs(self, word: Sequence[In]) -> list[tuple[Out, ...]]:
        paths = self.read(self.start, word)
        written = (self.beginning + done + end for done, at in paths for end in self.endings(at))
        return list(dict.fromkeys(written))

    def compose[Next: Hashable](self, second: Transducer[Out, Next]) -> Transducer[In, Next]:
        """This one, and then the second on what this one writes."""
        first_arcs, second_reads = self.arcs, second.read

        def arcs(state: State, symbol: In) -> Arcs[Next]:
            found = []
            for between, first_state in first_arcs(state[0], symbol):
                for written, second_state in second_reads(state[1], between):
                    found.append((written, (first_state, second_state)))
            return found

        def endings(state: State) -> list[tuple[Next, ...]]:
            return [
                written + ending
                for between in self.endings(state[0])
                for written, second_state in second_reads(state[1], between)
                for ending in second.endings(second_state)
            ]

        def behaviour(symbol: In, reader: Callable[[Next], Hashable]) -> Hashable:
            return self.behaviour(symbol, lambda between: second.behaviour(between, reader))

        starts = [
            Transducer((self.start, state), arcs, endings, second.beginning + written, behaviour)
            for written, state in second_reads(second.start, self.beginning)
        ]
        return union(starts)

    def product(self, other: Transducer[In, Out]) -> Transducer[In, Out]:
        """Both on the same input. At each step, what the other writes follows what this does."""
        left_arcs, right_arcs = self.arcs, other.arcs

        def arcs(state: State, symbol: In) -> Arcs[Out]:
            found = []
            for left, left_state in left_arcs(state[0], symbol):
                for right, right_state in right_arcs(state[1], symbol):
                    found.append((left + right, (left_state, right_state)))
            return found

        return Transducer(
            (self.start, other.start),
            arcs,
            lambda state: [a + b for a in self.endings(state[0]) for b in other.endings(state[1])],
            self.beginning + other.beginning,
            lambda symbol, reader: (
                self.behaviour(symbol, reader),
                other.behaviour(symbol, reader),
            ),
        )

    def numbered(self) -> Transducer[In, Out]:
        """The same with numbers for states, from 0, and with each arc worked out only once."""
        states, number = [self.start], {self.start: 0}
        known: list[dict[In, Arcs[Out]]] = [{}]

        def number_of(state: State) -> int:
            if state not in number:
                limits.within(len(states), limits.STATES, "automaton states")
                number[state] = len(states)
                states.append(state)
                known.append({})
            return number[state]

        def arcs(state: int, symbol: In) -> Arcs[Out]:
            found = known[state].get(symbol)
            if found is None:
                found = [(out, number_of(to)) for out, to in self.arcs(states[state], symbol)]
                known[state][symbol] = found
            return found

        return replace(self, start=0, arcs=arcs, endings=lambda state: self.endings(states[state]))

    def states(self, symbols: Sequence[In]) -> list[State]:
        """Those that these symbols can lead to, the start first."""
        found, seen = [self.start], {self.start}
        for state in found:
            limits.within(len(found), limits.STATES, "automaton states")
            for _, target in (arc for symbol in symbols for arc in self.arcs(state, symbol)):
                if target not in seen:
                    seen.add(target)
                    found.append(target)
        return found

    def representatives(self: Transducer[str, Out], *machines: DFA) -> list[str]:
        """One symbol for each behaviour in this and in the DFAs, the output aside."""
        letters = letters_by(
            machines[0].alphabet,
            lambda s: (self.behaviour(s.name, _ignored), *(m.letter(s.name) for m in machines)),
        )
        return [names[0] for names in letters]

    def domain(self: Transducer[str, Out], alphabet: Alphabet) -> DFA:
        """The words that have an output."""
        arcs = self.arcs
        return DFA.crawl(
            alphabet,
            lambda symbol: self.behaviour(symbol.name, _ignored),
            frozenset([self.start]),
            lambda states, s: frozenset([to for at in states for _, to in arcs(at, s.name)]),
            lambda states: any(map(self.endings, states)),
        )

    def preimage(self: Transducer[str, str], language: DFA, alphabet: Alphabet) -> DFA:
        """The words over the alphabet that have an output in the language."""
        return self.compose(identity(language)).domain(alphabet)

    def image(self: Transducer[str, str], language: DFA, symbols: Sequence[str]) -> NFA:
        """The outputs for those words of the language that are written in these symbols."""

        def moves(state: State) -> Iterator[tuple[Word, State]]:
            for symbol in symbols:
                if (after := language.step(state[0], symbol)) != language.sink:
                    for written, target in self.arcs(state[1], symbol):
                        yield written, (after, target)

        def endings(state: State) -> Sequence[Word]:
            return self.endings(state[1]) if language.is_final(state[0]) else ()

        starts = [] if language.is_empty else [(self.beginning, (0, self.start))]
        return NFA(starts, moves, endings)

    def simplest_input(self: Transducer[str, Out], language: DFA) -> Word | None:
        """The simplest word of the language that has an output."""
        arcs, step, sink = self.arcs, language.step, language.sink

        def moves(state: State, symbol: str) -> list[State]:
            after = step(state[0], symbol)
            return [] if after == sink else [(after, to) for _, to in arcs(state[1], symbol)]

        found = simplest_path(
            self.representatives(language),
            [(0, self.start)],
            moves,
            lambda state: language.is_final(state[0]) and bool(self.endings(state[1])),
        )
        return None if found is None else found[0]


def _ignored(_output: object) -> None:
    return None


def identity(language: DFA) -> Transducer[str, str]:
    """It copies the words of the language, and has no output for any other."""

    def arcs(state: int, symbol: str) -> Arcs[str]:
        after = language.step(state, symbol) if symbol in language.alphabet else language.sink
        return [] if after == language.sink else [((symbol,), after)]

    def behaviour(symbol: str, reader: Callable[[str], Hashable]) -> Hashable:
        return symbol in language.alphabet and (language.letter(symbol), reader(symbol))

    return Transducer(
        0, arcs, lambda state: [()] if language.is_final(state) else [], (), behaviour
    )


def recogniser[In: Hashable](
    start: State,
    step: Callable[[State, In], State | None],
    final: Callable[[State], bool],
    behaviour: Callable[[In], Hashable],
) -> Transducer[In, Any]:
    """A deterministic automaton, as a transducer that writes nothing. A step to None rejects."""

    def arcs(state: State, symbol: In) -> Arcs[Any]:
        after = step(state, symbol)
        return [] if after is None else [((), after)]

    return Transducer(
        start, arcs, lambda state: [()] if final(state) else [], (), lambda s, _: behaviour(s)
    )


def union[In: Hashable, Out: Hashable](
    transducers: Iterable[Transducer[In, Out]],
) -> Transducer[In, Out]:
    """It has the outputs of each."""
    parts = list(transducers)
    if len(parts) == 1:
        return parts[0]

    def choices(state: State) -> list[tuple[int, tuple[Out, ...], State]]:
        """Each part that may be running, what it still owes, and its state. None starts."""
        if state is None:
            return [(i, part.beginning, part.start) for i, part in enumerate(parts)]
        return [(state[0], (), state[1])]

    return Transducer(
        None,
        lambda state, symbol: [
            (owed + written, (i, target))
            for i, owed, at in choices(state)
            for written, target in parts[i].arcs(at, symbol)
        ],
        lambda state: [
            owed + end for i, owed, at in choices(state) for end in parts[i].endings(at)
        ],
        (),
        lambda symbol, reader: tuple(part.behaviour(symbol, reader) for part in parts),
    )
