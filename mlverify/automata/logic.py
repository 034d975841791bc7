"""First-order sentences as DFAs, by Büchi's construction.

A formula's machine reads TBUs together with marks that say where its free variables are. Only a
variable's first mark counts, so a quantifier need only insist that there is one.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import compress, count
from itertools import product as combinations
from typing import NamedTuple, TypeVar

from mlverify.automata.dfa import DFA, letters_by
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
    column: list[int]  # of each letter, in the order of `_Compiler._letters`
    table: Table


Sorts = tuple[bool, ...]  # for each free variable, whether it ranges over tones
Key = TypeVar("Key", bound=Hashable)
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
    tbus = list(dict.fromkeys(tbus))
    _, column, (rows, final) = _Compiler(tbus).machine(sentence)
    letter = dict(zip(tbus, column, strict=True))
    letters = letters_by(alphabet, lambda s: (seen(s, None), tonal and s.apart))
    symbols = [alphabet[names[0]] for names in letters]

    @cache
    def moves(before: str | None) -> list[tuple[int, str | None]]:
        return [(letter[seen(s, before)], s.last_tone if tonal else None) for s in symbols]

    start: tuple[int, str | None] = 0, None
    table = explore(
        start,
        lambda at: [(rows[at[0]][c], tone) for c, tone in moves(at[1])],
        lambda at: final[at[0]],
    )
    return DFA.of(alphabet, letters, table)


def _atoms(formula: Formula) -> Iterator[Formula]:
    if formula.variables:
        yield formula
    for part in formula.parts:
        yield from _atoms(part)


def _sorts(variables: Iterable[Variable]) -> Sorts:
    return tuple(variable.tone for variable in variables)


def _grouped(keys: Iterable[Key]) -> tuple[list[int], list[Key]]:
    """One column for the letters that have one key."""
    number = defaultdict[Key, int](count().__next__)
    return list(map(number.__getitem__, keys)), list(number)


class _Compiler:
    def __init__(self, tbus: list[TBU]) -> None:
        self._tbus = tbus
        self.machine = cache(self._machine)
        self._letters = cache(self._all_letters)
        self._narrowed = cache(self._narrowed_letters)
        self._atom = cache(self._atom_table)

    def _all_letters(self, sorts: Sorts) -> dict[Letter, int]:
        limits.within(len(self._tbus) << len(sorts), limits.STATES, "letters for free variables")
        letters = (
            (tbu, marks)
            for tbu in self._tbus
            for marks in combinations(*(range(len(tbu.added) + 1 if t else 2) for t in sorts))
        )
        return dict(zip(letters, count()))

    def _narrowed_letters(self, sorts: Sorts, kept: tuple[bool, ...]) -> list[int]:
        """The number that each letter has when only some variables' marks are kept."""
        number = self._letters(tuple(compress(sorts, kept)))
        return [number[tbu, tuple(compress(marks, kept))] for tbu, marks in self._letters(sorts)]

    def _machine(self, formula: Formula) -> Machine:
        parts = [self.machine(part) for part in formula.parts]
        match formula.op:
            case "not":
                rows, final = parts[0].table
                return parts[0]._replace(table=Table(rows, tuple(not f for f in final)))
            case "and" if not parts:
                return Machine((), [0] * len(self._tbus), Table(((0,),), (True,)))
            case "and":
                return reduce(lambda left, right: self._both(left, right, bool.__and__), parts)
            case "iff":
                return self._both(parts[0], parts[1], bool.__eq__)
            case "exists":
                return self._exists(formula.variables[0], parts[0])
        # Atoms that differ only in the names of their variables have one table.
        order = tuple(map(formula.free.index, formula.variables))
        renamed = tuple(Variable(str(i), formula.free[i].tone) for i in order)
        return Machine(formula.free, *self._atom(replace(formula, variables=renamed)))

    def _atom_table(self, atom: Formula) -> tuple[list[int], Table]:
        order = list(map(atom.free.index, atom.variables))
        column, keys = _grouped(
            tuple(_atom_step(atom, s, tbu, [marks[i] for i in order]) for s in (WAITING, SEEN))
            for tbu, marks in self._letters(_sorts(atom.free))
        )
        accepting = SEEN if atom.op == "last" else YES
        return column, explore(
            WAITING, lambda s: [key[s] if s < YES else s for key in keys], lambda s: s == accepting
        )

    def _both(self, left: Machine, right: Machine, op: Callable[[bool, bool], bool]) -> Machine:
        variables = tuple(sorted({*left.variables, *right.variables}))

        def columns(side: Machine) -> Iterable[int]:
            kept = tuple(variable in side.variables for variable in variables)
            return map(side.column.__getitem__, self._narrowed(_sorts(variables), kept))

        column, pairs = _grouped(zip(columns(left), columns(right), strict=True))
        return Machine(variables, column, minimise(product(left.table, right.table, pairs, op)))

    def _exists(self, variable: Variable, body: Machine) -> Machine:
        rest = tuple(v for v in body.variables if v != variable)
        variables = tuple(sorted((*rest, variable)))
        in_rest, in_body = (
            self._narrowed(_sorts(variables), tuple(v in some for v in variables))
            for some in (rest, body.variables)
        )
        # For each letter: the body's column without the variable's mark, then with it anywhere.
        choices: list[list[int]] = [[] for _ in self._letters(_sorts(rest))]
        for letter, marked in zip(in_rest, in_body, strict=True):
            choices[letter].append(body.column[marked])
        column, keys = _grouped(map(tuple, choices))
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
