"""Each action of a map as a circuit from one tape to another.

An action is a function, so every gate of its output is defined, and nothing is guessed. The output
may have gaps, where a symbol was deleted or where one might have been inserted.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, assert_never

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.positions import Automaton
from mlverify.model.regex import single_symbols
from mlverify.model.rules import (
    Action,
    MelodyRewriting,
    Pairs,
    Relabelling,
    Rewriting,
    Transduction,
)
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit
from mlverify.smt.logic import Unroller
from mlverify.smt.strings import Cell, String, Tape

Active = dict[int, Lit]  # when each state of an automaton is in play; absent if never


class Output(NamedTuple):
    tape: Tape
    exists: Lit


def applied(action: Action, tape: Tape, alphabet: Alphabet) -> Output:
    """`alphabet` has every symbol that the tape may hold."""
    c = tape.circuit
    foreign = [
        lit for cell in tape.cells for name, lit in cell.items() if name not in action.alphabet
    ]
    known = -c.any(foreign)
    match action:
        case Rewriting():
            return Output(_rewritten(action, tape), known)
        case MelodyRewriting():
            return Output(_with_melody_rewritten(action, String(alphabet, closed(tape))), known)
        case Relabelling():
            return Output(_relabelled(action, String(alphabet, closed(tape))), known)
        case Pairs():
            return _looked_up(action, tape.left_aligned(len(tape)))
        case Transduction():
            return _transduced(action, tape)
    assert_never(action)


def closed(tape: Tape) -> Tape:
    """Without gaps."""
    return tape if tape.solid else tape.left_aligned(len(tape))


def _cell(c: Circuit, ways: Iterable[tuple[str, Lit]]) -> Cell:
    grouped: dict[str, list[Lit]] = {}
    for name, lit in ways:
        if lit != FALSE:
            grouped.setdefault(name, []).append(lit)
    return {name: c.any(lits) for name, lits in grouped.items()}


def _cells(c: Circuit, ways: Sequence[tuple[Word, Lit]]) -> list[Cell]:
    """Room for the longest of these words, holding whichever is chosen."""
    ways = [(word, lit) for word, lit in ways if lit != FALSE]
    room = max((len(word) for word, _ in ways), default=0)
    return [_cell(c, ((w[at], lit) for w, lit in ways if at < len(w))) for at in range(room)]


def _merged(c: Circuit, ways: Iterable[tuple[int, Lit]]) -> Active:
    grouped: dict[int, list[Lit]] = {}
    for state, lit in ways:
        if lit != FALSE:
            grouped.setdefault(state, []).append(lit)
    return {state: c.any(lits) for state, lits in grouped.items()}


class _Matching:
    """The targets and contexts of some rules, run along a tape. A gap leaves them as they are."""

    def __init__(self, c: Circuit) -> None:
        self._c = c
        self.automaton = Automaton()

    def reads(self, position: int, cell: Cell) -> Lit:
        return self._c.any(
            lit for name, lit in cell.items() if name in self.automaton.reads[position]
        )

    def forwards(self, active: Active, cell: Cell, always: Iterable[int] = ()) -> Active:
        c, follow = self._c, self.automaton.follow
        gap = -c.any(cell.values())
        ways = [(position, TRUE) for position in always]
        for position, lit in active.items():
            ways.append((position, c.both(lit, gap)))
            moved = c.both(lit, self.reads(position, cell))
            ways += [(after, moved) for after in follow[position]]
        return _merged(c, ways)

    def backwards(self, viable: Active, cell: Cell, positions: Iterable[int], end: int) -> Active:
        """The positions from which the end can be reached, one cell earlier."""
        c, follow = self._c, self.automaton.follow
        gap = -c.any(cell.values())
        ways = [(end, TRUE)]
        for position in positions:
            onward = c.any(viable.get(after, FALSE) for after in follow[position])
            ways.append((position, c.both(self.reads(position, cell), onward)))
            ways.append((position, c.both(gap, viable.get(position, FALSE))))
        return _merged(c, ways)


def _rewritten(rewriting: Rewriting, tape: Tape) -> Tape:
    c = tape.circuit
    if rewriting.direction == "right-to-left":
        mirrored = _rewritten(rewriting.mirrored, Tape(c, tape.cells[::-1], False))
        cells = mirrored.cells[::-1]
    else:
        cells = _Scan(rewriting, tape).output()
    if all(single_symbols(rule.target) and len(rule.result) == 1 for rule in rewriting.rules):
        return Tape(c, cells, tape.solid, tape.present)
    return Tape(c, cells, False)


class _Scan:
    """The scan of a Rewriting from the left."""

    def __init__(self, rewriting: Rewriting, tape: Tape) -> None:
        self._c, self._tape = tape.circuit, tape
        self._rules, self._on_output = rewriting.rules, bool(rewriting.direction)
        self._matching = _Matching(self._c)
        automaton = self._matching.automaton

        holds = automaton.end()
        self._first: list[frozenset[int]] = []  # of each target, running on into its context
        self._in_targets: set[int] = set()
        for rule in self._rules:
            first = automaton.first(rule.after, frozenset({holds}))
            size = len(automaton.reads)
            self._first.append(automaton.first(rule.target, first) if rule.target else first)
            self._in_targets.update(range(size, len(automaton.reads)))
        # For each junction, the positions from which a target and its context can be completed.
        ahead = range(1, len(automaton.reads))
        self._viable = [{holds: TRUE}]
        for cell in [{END: TRUE}, *reversed(tape.cells)]:
            self._viable.append(self._matching.backwards(self._viable[-1], cell, ahead, holds))
        self._viable.reverse()

        self._behind_holds = [automaton.end() for _ in self._rules]
        self._begin_behind = [
            position
            for rule, end in zip(self._rules, self._behind_holds, strict=True)
            for position in automaton.first(rule.before, frozenset({end}))
        ]
        self._behind = dict.fromkeys(self._begin_behind, TRUE)
        self._see([{START: TRUE}])

    def _see(self, cells: Iterable[Cell]) -> None:
        for cell in cells:
            self._behind = self._matching.forwards(self._behind, cell, self._begin_behind)

    def _first_to_apply(self, at: int, free: Lit, inserting: bool) -> list[Lit]:
        """For each rule, whether it is the first that can apply at this junction."""
        c, chosen = self._c, []
        for rule, first, holds in zip(self._rules, self._first, self._behind_holds, strict=True):
            ahead = c.any(self._viable[at].get(position, FALSE) for position in first)
            can = c.both(self._behind.get(holds, FALSE), ahead)
            if rule.target is None and not inserting:
                can = FALSE
            chosen.append(c.both(free, can))
            free = c.both(free, -can)
        return chosen

    def _inserted(self, at: int, free: Lit) -> list[Cell]:
        chosen = zip(self._rules, self._first_to_apply(at, free, True), strict=True)
        cells = _cells(self._c, [(rule.result, lit) for rule, lit in chosen if not rule.target])
        if self._on_output:
            self._see(cells)
        return cells

    def output(self) -> list[Cell]:
        c, cells = self._c, []
        inserts = any(rule.target is None for rule in self._rules)
        matching: Active = {}  # the positions in the target that is being matched
        for at, (cell, present) in enumerate(
            zip(self._tape.cells, self._tape.present, strict=True)
        ):
            limits.tick()
            # The match goes on for as long as a longer one can be had.
            viable = self._viable[at]
            matching = _merged(
                c, ((p, c.both(lit, viable.get(p, FALSE))) for p, lit in matching.items())
            )
            free = c.both(present, -c.any(matching.values()))
            if inserts:
                cells += self._inserted(at, free)
            chosen = self._first_to_apply(at, free, False)
            copied = c.both(free, -c.any(chosen))
            ways: list[tuple[Word, Lit]] = [
                ((name,), c.both(copied, lit)) for name, lit in cell.items()
            ]
            ways += [(rule.result, lit) for rule, lit in zip(self._rules, chosen, strict=True)]
            written = _cells(c, ways) or [{}]
            cells += written
            self._see(written if self._on_output else [cell])

            begun = [
                (p, lit) for first, lit in zip(self._first, chosen, strict=True) for p in first
            ]
            after = self._matching.forwards(_merged(c, [*matching.items(), *begun]), cell)
            matching = {p: lit for p, lit in after.items() if p in self._in_targets}
        if inserts:
            cells += self._inserted(len(self._tape), self._tape.before[-1])
        return cells


def _with_melody_rewritten(rewriting: MelodyRewriting, word: String) -> Tape:
    c, alphabet = word.circuit, rewriting.alphabet
    melody = _rewritten(rewriting.tones, word.tones).cells  # a cell for each of the old melody's

    def becomes(cell: Cell, tone: str | None) -> Lit:
        return -c.any(cell.values()) if tone is None else cell.get(tone, FALSE)

    cells = []
    still_open: Cell = {}  # what the tone that the next TBU could share has become
    for at, cell in enumerate(word.symbols.cells):
        own = melody[at * word.slots : (at + 1) * word.slots]
        shared = ((tone, c.both(word.shares[at], lit)) for tone, lit in still_open.items())
        own[0] = _cell(c, [*own[0].items(), *shared])
        ways: list[tuple[Word, Lit]] = []
        last: list[tuple[str, Lit]] = []
        for symbol in (alphabet[name] for name in cell if name in alphabet):
            here = cell[symbol.name]
            for new in rewriting.possibilities(symbol):
                if (result := rewriting.respelt(symbol, new)) is not None:
                    ways.append((result, c.both(here, *map(becomes, own, new))))
            ending = own[len(symbol.tones) - 1] if symbol.tones else still_open
            last += [(tone, c.both(here, lit)) for tone, lit in ending.items()]
        cells += _cells(c, ways) or [{}]
        still_open = _cell(c, last)
    if all(symbol.role != "floating" for symbol in alphabet):  # only those can vanish
        return Tape(c, cells, True, word.symbols.present)
    return Tape(c, cells, False)


def _relabelled(relabelling: Relabelling, word: String) -> Tape:
    c, unroller, cells = word.circuit, Unroller(word), []
    for at, cell in enumerate(word.symbols.cells):
        undecided, ways = word.tbus.has(at), []
        for case in relabelling.cases:
            holds = unroller.holds(case.condition.pushed_inward, {case.variable: at})
            ways.append((case.symbol, c.both(undecided, holds)))
            undecided = c.both(undecided, -holds)
        stays = c.either(undecided, -word.tbus.has(at))
        cells.append(_cell(c, [*ways, *((name, c.both(stays, lit)) for name, lit in cell.items())]))
    return Tape(c, cells, True, word.symbols.present)


def _looked_up(pairs: Pairs, tape: Tape) -> Output:
    c = tape.circuit
    ways = [
        (outputs[0], c.all([*map(tape.label, range(len(word)), word), -tape.has(len(word))]))
        for word, outputs in pairs.outputs.items()
    ]
    listed = c.any(lit for _, lit in ways)
    return Output(Tape(c, _cells(c, ways) or [{}], True), c.either(listed, -tape.has(0)))


def _transduced(transduction: Transduction, tape: Tape) -> Output:
    """All the paths that accept write the same, so the first arc that lies on one is taken."""
    c, states = tape.circuit, range(len(transduction.arcs))
    viable = [{state: TRUE for state in states if transduction.endings[state]}]
    for cell, present in zip(reversed(tape.cells), reversed(tape.present), strict=True):
        limits.tick()
        ways = [(state, c.both(lit, -present)) for state, lit in viable[-1].items()]
        ways += [
            (state, c.both(lit, viable[-1].get(target, FALSE)))
            for state in states
            for name, lit in cell.items()
            for _, target in transduction.step(state, name)
        ]
        viable.append(_merged(c, ways))
    viable.reverse()

    cells: list[Cell] = []
    active: Active = {0: TRUE}
    for cell, present, onward in zip(tape.cells, tape.present, viable[1:], strict=True):
        moves = [(state, c.both(lit, -present)) for state, lit in active.items()]
        writes: list[tuple[Word, Lit]] = []
        for state, here in active.items():
            for name, lit in cell.items():
                undecided = c.both(here, lit)
                for written, target in transduction.step(state, name):
                    taken = c.both(undecided, onward.get(target, FALSE))
                    undecided = c.both(undecided, -taken)
                    moves.append((target, taken))
                    writes.append((written, taken))
        cells += _cells(c, writes)
        active = _merged(c, moves)
    some = tape.before[-1]
    ends = ((transduction.endings[state], c.both(lit, some)) for state, lit in active.items())
    cells += _cells(c, [(endings[0], lit) for endings, lit in ends if endings])
    return Output(Tape(c, cells or [{}], False), c.either(viable[0].get(0, FALSE), -some))
