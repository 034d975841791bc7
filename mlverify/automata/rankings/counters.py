"""Each count as a machine that reads a candidate beside its input, and adds up violations.

A counter may have to guess what is to come, but each candidate has exactly one path through it.
"""

from collections import Counter as Multiset
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress, product
from typing import Any, NamedTuple, assert_never

from mlverify.automata.grammars import occurrences
from mlverify.automata.logic import FormulaAutomaton
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.ar import HEAVY, LIGHT
from mlverify.model.containment import embedded_at
from mlverify.model.logic import Formula, Variable, disj, rebuilt
from mlverify.model.melody import Growth, OpenTone, grow
from mlverify.model.ranking import Count, Embeddings, Occurrences, Tuples, Unfaithful

# If more tuples than this can wait in one state for their other members, the count is gradient.
WAITING = 6


class Counter:
    """Its states are numbers from 0, made as they are met."""

    def __init__(
        self,
        start: Hashable,
        moves: Callable[[Any, str, str], Iterable[tuple[int, Hashable]]],
        ending: Callable[[Any], int | None],
        has_outgrown: Callable[[Any], bool] = lambda _: False,
        sees_input: bool = False,
    ) -> None:
        states, number = [start], {start: 0}
        self.outgrown: set[int] = set()  # the states that hold a count which may have no bound

        def number_of(state: Hashable) -> int:
            if state not in number:
                number[state] = len(states)
                states.append(state)
                if has_outgrown(state):
                    self.outgrown.add(number[state])
            return number[state]

        def numbered(state: int, read: str, written: str) -> list[tuple[int, int]]:
            return [(cost, number_of(to)) for cost, to in moves(states[state], read, written)]

        self._numbered, self._sees_input = cache(numbered), sees_input
        self.ending = cache(lambda state: ending(states[state]))

    def moves(self, state: int, read: str, written: str) -> list[tuple[int, int]]:
        """Each with its cost and its target."""
        return self._numbered(state, read if self._sees_input else written, written)


def counter(count: Count, alphabet: Alphabet) -> Counter:
    match count:
        case Unfaithful(pairs):
            return Counter(
                0, lambda _, *pair: [(int(pair in pairs), 0)], lambda _: 0, sees_input=True
            )
        case Occurrences(view, factors):
            finder = occurrences(alphabet, [(view, factor) for factor in factors])
            return Counter(
                finder.start,
                lambda state, _, symbol: [(len(ids), to) for ids, to in finder.arcs(state, symbol)],
                lambda state: len(finder.beginning) + len(finder.endings(state)[0]),
            )
        case Embeddings(ars):
            parts = [(nodes, _by_symbols(f, alphabet)) for nodes, f in map(embedded_at, ars)]
            return _TupleCounter(alphabet, parts).counter()
        case Tuples(variables, formula):
            return _TupleCounter(alphabet, [(variables, formula)]).counter()
    assert_never(count)


def _by_symbols(formula: Formula, alphabet: Alphabet) -> Formula:
    """A factor names a TBU's weight, where a word has its symbol."""
    if formula.op == "label" and not formula.variables[0].tone and formula.label in (LIGHT, HEAVY):
        names = (s.name for s in alphabet if s.is_tbu and s.heavy == (formula.label == HEAVY))
        return disj(Formula("label", (), formula.variables, name) for name in names)
    return rebuilt(formula, [_by_symbols(part, alphabet) for part in formula.parts])


class _Run(NamedTuple):
    """One way of placing some of a formula's variables on what has been read."""

    part: int
    unplaced: tuple[Variable, ...]
    state: int


class _Tally(NamedTuple):
    """A tuple is counted when its last member is placed. If its fate is open, that is guessed."""

    open_tone: OpenTone
    waiting: tuple[tuple[_Run, int], ...]  # how many tuples are on each run
    will_hold: frozenset[_Run]
    will_fail: frozenset[_Run]


class _TupleCounter:
    def __init__(
        self, alphabet: Alphabet, parts: Sequence[tuple[tuple[Variable, ...], Formula]]
    ) -> None:
        self._alphabet, self._parts = alphabet, parts
        self._automata = [FormulaAutomaton(alphabet, formula) for _, formula in parts]
        self._continued, self._settled = cache(self._continuations), cache(self._fate)

    def counter(self) -> Counter:
        runs = tuple((_Run(at, nodes, 0), 1) for at, (nodes, _) in enumerate(self._parts))
        start = _Tally(None, runs, frozenset(), frozenset())
        return Counter(
            start, self._moves, self._ending, lambda t: any(n > WAITING for _, n in t.waiting)
        )

    def _fate(self, run: _Run) -> bool | None:
        return self._automata[run.part].settled(run.state)

    def _holds(self, run: _Run) -> bool:
        return not run.unplaced and self._automata[run.part].is_final(run.state)

    def _continuations(self, run: _Run, growth: Growth) -> list[_Run]:
        """One for each way of placing more of its variables on this symbol."""
        places = [
            range(1 + (len(growth.added) if variable.tone else growth.symbol.is_tbu))
            for variable in run.unplaced
        ]
        found = []
        for marks in product(*places):
            limits.tick()
            placed = dict(zip(run.unplaced, marks, strict=True))
            state = self._automata[run.part].step_with(run.state, growth, placed)
            unplaced = tuple(compress(run.unplaced, (not mark for mark in marks)))
            found.append(_Run(run.part, unplaced, state))
        return found

    def _moves(self, tally: _Tally, _read: str, symbol: str) -> Iterator[tuple[int, _Tally]]:
        growth, open_tone = grow(tally.open_tone, self._alphabet[symbol])
        waiting, complete = Multiset[_Run](), Multiset[_Run]()
        for run, number in tally.waiting:
            for after in self._continued(run, growth):
                if self._settled(after) is not False:
                    (waiting if after.unplaced or not run.unplaced else complete)[after] += number
        hold, fail = (
            {self._continued(run, growth)[0] for run in runs}
            for runs in (tally.will_hold, tally.will_fail)
        )
        hold |= {run for run in complete if self._settled(run)}
        if hold & fail or any(map(self._settled, fail)) or False in map(self._settled, hold):
            return
        undecided = sorted(complete.keys() - hold - fail)
        for guesses in product((False, True), repeat=len(undecided)):
            limits.tick()
            holding = hold.union(compress(undecided, guesses))
            failing = fail.union(undecided) - holding
            still_open = (
                frozenset(run for run in runs if self._settled(run) is None)
                for runs in (holding, failing)
            )
            cost = sum(complete[run] for run in holding)
            yield cost, _Tally(open_tone, tuple(sorted(waiting.items())), *still_open)

    def _ending(self, tally: _Tally) -> int | None:
        if not all(map(self._holds, tally.will_hold)) or any(map(self._holds, tally.will_fail)):
            return None
        return sum(number for run, number in tally.waiting if self._holds(run))
