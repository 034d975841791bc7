"""First-order sentences as DFAs, by Büchi's construction.

A formula's machine reads TBUs together with marks that say where its free variables are. Only a
variable's first mark counts, so a quantifier need only insist that there is one.
"""

from collections.abc import Callable, Iterator
from functools import cache, reduce
from itertools import product as combinations
from typing import NamedTuple

from mlverify.automata.dfa import DFA
from mlverify.automata.table import Table, determinise, explore, minimise, product
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.logic import Formula, Variable


class TBU(NamedTuple):
    """As much of a TBU in its place as the sentence can see."""

    label: str
    added: Word  # its new tones
    joins: bool


# For each free variable: 0, or 1 on a TBU, or which of the TBU's new tones it is on.
Letter = tuple[TBU, tuple[int, ...]]


class Machine(NamedTuple):
    variables: tuple[Variable, ...]
    column: dict[Letter, int]
    table: Table


WAITING, SEEN, YES, NO = range(4)


def sentence_dfa(alphabet: Alphabet, sentence: Formula) -> DFA:
    sentence = sentence.pushed_inward
    atoms = list(_atoms(sentence))
    labels = {atom.label for atom in atoms}
    tonal = any(variable.tone for atom in atoms for variable in atom.variables)

    def seen(symbol: Symbol, before: str | None) -> TBU:
        label = symbol.name if symbol.name in labels else ""
        if not tonal:
            return TBU(label, (), False)
        return TBU(label, symbol.adds(before), symbol.joins(before))

    tbus = [seen(symbol, before) for symbol in alphabet for before in (None, *symbol.tones[:1])]
    _, column, (rows, final) = _Compiler(list(dict.fromkeys(tbus))).machine(sentence)
    start: tuple[int, str | None] = 0, None
    return DFA.crawl(
        alphabet,
        lambda s: (seen(s, None), tonal and s.apart),
        start,
        lambda at, s: (rows[at[0]][column[seen(s, at[1]), ()]], s.last_tone if tonal else None),
        lambda at: final[at[0]],
    )


def _atoms(formula: Formula) -> Iterator[Formula]:
    if formula.variables:
        yield formula
    for part in formula.parts:
        yield from _atoms(part)


class _Compiler:
    def __init__(self, tbus: list[TBU]) -> None:
        self._tbus = tbus
        self.machine = cache(self._machine)
        self._letters = cache(self._all_letters)

    def _all_letters(self, tonal: tuple[bool, ...]) -> list[Letter]:
        limits.within(len(self._tbus) << len(tonal), limits.STATES, "letters for free variables")
        return [
            (tbu, marks)
            for tbu in self._tbus
            for marks in combinations(*(range(len(tbu.added) + 1 if t else 2) for t in tonal))
        ]

    def _grouped(
        self, variables: tuple[Variable, ...], key: Callable[[Letter], tuple[int, ...]]
    ) -> tuple[dict[Letter, int], list[tuple[int, ...]]]:
        """One column for the letters that have one key."""
        keys: dict[tuple[int, ...], int] = {}
        letters = self._letters(tuple(variable.tone for variable in variables))
        return {letter: keys.setdefault(key(letter), len(keys)) for letter in letters}, list(keys)

    def _machine(self, formula: Formula) -> Machine:
        parts = [self.machine(part) for part in formula.parts]
        match formula.op:
            case "not":
                rows, final = parts[0].table
                return parts[0]._replace(table=Table(rows, tuple(not f for f in final)))
            case "and" if not parts:
                return Machine((), self._grouped((), lambda _: ())[0], Table(((0,),), (True,)))
            case "and":
                return reduce(lambda left, right: self._both(left, right, bool.__and__), parts)
            case "iff":
                return self._both(parts[0], parts[1], bool.__eq__)
            case "exists":
                return self._exists(formula.variables[0], parts[0])
        order = [formula.free.index(variable) for variable in formula.variables]

        def moves(letter: Letter) -> tuple[int, ...]:
            marks = [letter[1][i] for i in order]
            return tuple(_atom_step(formula, s, letter[0], marks) for s in (WAITING, SEEN))

        column, keys = self._grouped(formula.free, moves)
        accepting = SEEN if formula.op == "last" else YES
        table = explore(
            WAITING, lambda s: [key[s] if s < YES else s for key in keys], lambda s: s == accepting
        )
        return Machine(formula.free, column, table)

    def _both(self, left: Machine, right: Machine, op: Callable[[bool, bool], bool]) -> Machine:
        variables = tuple(sorted({*left.variables, *right.variables}))
        lefts, rights = ([variables.index(v) for v in side.variables] for side in (left, right))

        def pair(letter: Letter) -> tuple[int, int]:
            tbu, marks = letter
            return (
                left.column[tbu, tuple([marks[i] for i in lefts])],
                right.column[tbu, tuple([marks[i] for i in rights])],
            )

        column, keys = self._grouped(variables, pair)
        table = product(left.table, right.table, [(key[0], key[1]) for key in keys], op)
        return Machine(variables, column, minimise(table))

    def _exists(self, variable: Variable, body: Machine) -> Machine:
        rest = tuple(v for v in body.variables if v != variable)
        at = body.variables.index(variable) if variable in body.variables else None

        def choices(letter: Letter) -> tuple[int, ...]:
            """The body's column without the variable's mark, then with it in each place."""
            tbu, marks = letter
            return tuple(
                body.column[letter if at is None else (tbu, (*marks[:at], mark, *marks[at:]))]
                for mark in range(len(tbu.added) + 1 if variable.tone else 2)
            )

        column, keys = self._grouped(rest, choices)
        rows, final = body.table
        size = len(rows)  # state s + size is s once the variable has been placed
        placed = [
            0 if not final[s] and set(row) == {s} else 1 << s + size for s, row in enumerate(rows)
        ]
        before = [
            [1 << row[key[0]] | sum({placed[row[c]] for c in key[1:]}) for key in keys]
            for row in rows
        ]
        after = [[placed[row[key[0]]] for key in keys] for row in rows]
        finals = sum(1 << s + size for s in range(size) if final[s])
        return Machine(rest, column, minimise(determinise(before + after, 1, finals)))


def _atom_step(atom: Formula, state: int, tbu: TBU, marks: list[int]) -> int:
    if atom.op == "assoc":
        tone, here = marks
        if state == WAITING:
            if here:
                return YES if tone else NO
            return WAITING if not tone else SEEN if tone == len(tbu.added) else NO
        return NO if not tbu.joins else YES if here else NO if tbu.added else SEEN
    for node, label in enumerate(tbu.added if atom.variables[0].tone else (tbu.label,), 1):
        x, y = marks[0] == node, marks[-1] == node
        if state == SEEN:  # x was the node before
            state = YES if atom.op == "succ" and y else NO
        elif state == WAITING and atom.op == "first":
            state = YES if x else NO
        elif state == WAITING and (x or y):
            state = {
                "label": YES if label == atom.label else NO,
                "last": SEEN,
                "equal": YES if x and y else NO,
                "less": NO if y else YES,
                "succ": NO if y else SEEN,
            }[atom.op]
    return state
