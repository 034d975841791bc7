"""First-order sentences as DFAs, by Büchi's construction.

A formula's machine reads symbols together with marks that say where its free variables are. Only a
variable's first mark counts, so a quantifier need only insist that there is one.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, reduce
from itertools import compress, count
from itertools import product as combinations
from typing import NamedTuple

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.numbered import Numbered
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import PastLimit
from mlverify.model.logic import Formula, Variable, atoms, mentions_tones
from mlverify.model.melody import Growth, growths
from mlverify.model.pattern import Acceptor
lazy from mlverify.automata import views
lazy from mlverify.automata.kernel.transducer import recogniser

SMALL = 2_000  # states


class Seen(NamedTuple):
    """As much of a symbol in its place as the sentence can see."""

    tbus: Word  # the label of its TBU, if it is one
    added: Word  # its new tones
    shares: bool


# For each free variable: 0, or which of the symbol's TBUs or new tones it is on.
Letter = tuple[Seen, tuple[int, ...]]


class Machine(NamedTuple):
    variables: tuple[Variable, ...]
    automaton: Numbered  # over the letters in the order of `_Compiler.letters`


Sorts = tuple[bool, ...]  # for each free variable, whether it ranges over tones
WAITING, SEEN, YES, NO = range(4)


class FormulaAutomaton:
    """It reads what each symbol adds to the AR. A free TBU variable is where a symbol is marked."""

    def __init__(self, alphabet: Alphabet, formula: Formula) -> None:
        formula = formula.pushed_inward
        labels = {atom.label for atom in atoms(formula)}
        self.tonal = mentions_tones(formula)

        def seen(growth: Growth) -> Seen:
            symbol = growth.symbol
            tbus = (symbol.name if symbol.name in labels else "",) if symbol.is_tbu else ()
            return Seen(tbus, growth.added, growth.shares) if self.tonal else Seen(tbus, (), False)

        # A boundary has no letter, as the formula does not see it.
        visible = [g for symbol in alphabet for g in growths(symbol) if symbol.role != "boundary"]
        compiler = _Compiler(list(dict.fromkeys(map(seen, visible))))
        variables, self._automaton = compiler.machine(formula)
        self._seen, self._variables = seen, variables
        self._number = compiler.letters(_sorts(variables))
        self.letter = cache(self._letter)

    def _letter(self, growth: Growth, marked: bool = False) -> int | None:
        return self._marked(growth, dict.fromkeys(self._variables, int(marked)))

    def _marked(self, growth: Growth, marks: Mapping[Variable, int]) -> int | None:
        if growth.symbol.role == "boundary":
            return None
        return self._number.get(
            (self._seen(growth), tuple(marks.get(v, 0) for v in self._variables))
        )

    def step(self, state: int, growth: Growth, marked: bool = False) -> int:
        letter = self.letter(growth, marked)
        return state if letter is None else self._automaton.step(state, letter)

    def step_with(self, state: int, growth: Growth, marks: Mapping[Variable, int]) -> int:
        """`marks` says, from 1, which of the symbol's TBUs or new tones each variable is on."""
        letter = self._marked(growth, marks)
        return state if letter is None else self._automaton.step(state, letter)

    def is_final(self, state: int) -> bool:
        return self._automaton.is_final(state)

    def settled(self, state: int) -> bool | None:
        """The verdict, if nothing that follows can change it."""
        return self.is_final(state) if self._automaton.is_absorbing(state) else None


def sentence_dfa(alphabet: Alphabet, sentence: Formula) -> DFA:
    automaton = FormulaAutomaton(alphabet, sentence)
    if automaton.tonal:
        reader = recogniser(0, automaton.step, automaton.is_final, automaton.letter)
        return views.surface(alphabet).compose(reader).domain(alphabet)
    # Without tones, a symbol looks the same wherever it stands.
    alone = {symbol.name: growths(symbol)[0] for symbol in alphabet}
    return DFA.crawl(
        alphabet,
        lambda symbol: automaton.letter(alone[symbol.name]),
        0,
        lambda state, symbol: automaton.step(state, alone[symbol.name]),
        automaton.is_final,
    )


def small_acceptor(alphabet: Alphabet, sentence: Formula) -> Acceptor | None:
    with suppress(PastLimit), limits.share(10):
        if len(dfa := sentence_dfa(alphabet, sentence)) <= SMALL:
            return dfa.acceptor("a sentence")
    return None


def _sorts(variables: Iterable[Variable]) -> Sorts:
    return tuple(variable.tone for variable in variables)


class _Compiler:
    def __init__(self, symbols: list[Seen]) -> None:
        self._symbols = symbols
        self.machine = cache(self._machine)
        self.letters = cache(self._all_letters)
        self._narrowed = cache(self._narrowed_letters)
        self._atom = cache(self._atom_automaton)

    def _all_letters(self, sorts: Sorts) -> dict[Letter, int]:
        limits.within(len(self._symbols) << len(sorts), limits.STATES, "letters for free variables")
        letters = (
            (seen, marks)
            for seen in self._symbols
            for marks in combinations(*(range(len(_nodes(seen, tone)) + 1) for tone in sorts))
        )
        return dict(zip(letters, count()))

    def _narrowed_letters(self, sorts: Sorts, kept: tuple[bool, ...]) -> list[int]:
        """The number that each letter has when only some variables' marks are kept."""
        number = self.letters(tuple(compress(sorts, kept)))
        return [number[seen, tuple(compress(marks, kept))] for seen, marks in self.letters(sorts)]

    def _machine(self, formula: Formula) -> Machine:
        parts = [self.machine(part) for part in formula.parts]
        match formula.op:
            case "not":
                return Machine(parts[0].variables, parts[0].automaton.complement())
            case "and" if not parts:
                always = Numbered.crawl(
                    [None] * len(self._symbols), 0, lambda *_: 0, lambda _: True
                )
                return Machine((), always)
            case "and":
                return reduce(lambda left, right: self._both(left, right, bool.__and__), parts)
            case "iff":
                return self._both(parts[0], parts[1], bool.__eq__)
            case "exists":
                return self._exists(formula.variables[0], parts[0])
        # Atoms that differ only in the names of their variables have one automaton.
        order = tuple(map(formula.free.index, formula.variables))
        renamed = tuple(Variable(str(i), formula.free[i].tone) for i in order)
        return Machine(formula.free, self._atom(replace(formula, variables=renamed)))

    def _atom_automaton(self, atom: Formula) -> Numbered:
        order = list(map(atom.free.index, atom.variables))
        behaviours = (
            tuple(atom_step(atom, s, seen, [marks[i] for i in order]) for s in (WAITING, SEEN))
            for seen, marks in self.letters(_sorts(atom.free))
        )
        return Numbered.crawl(
            behaviours,
            WAITING,
            lambda state, moves: state if state in (YES, NO) else moves[state],
            lambda state: state == accepting_state(atom),
        )

    def _marks_of(self, some: tuple[Variable, ...], variables: tuple[Variable, ...]) -> list[int]:
        return self._narrowed(_sorts(variables), tuple(variable in some for variable in variables))

    def _both(self, left: Machine, right: Machine, op: Callable[[bool, bool], bool]) -> Machine:
        variables = tuple(sorted({*left.variables, *right.variables}))
        one, other = (
            side.automaton.preimage(self._marks_of(side.variables, variables))
            for side in (left, right)
        )
        return Machine(variables, one.combine(other, op))

    def _exists(self, variable: Variable, body: Machine) -> Machine:
        rest = tuple(v for v in body.variables if v != variable)
        variables = tuple(sorted((*rest, variable)))
        in_rest, in_body = (
            self._marks_of(rest, variables),
            self._marks_of(body.variables, variables),
        )
        spellings: list[list[int]] = [[] for _ in self.letters(_sorts(rest))]
        for letter, marked in zip(in_rest, in_body, strict=True):
            spellings[letter].append(marked)
        return Machine(rest, body.automaton.projection(spellings))


def _nodes(seen: Seen, tonal: bool) -> Word:
    """The labels of the nodes that a symbol brings to one tier."""
    return seen.added if tonal else seen.tbus


def accepting_state(atom: Formula) -> int:
    return SEEN if atom.op == "last" else YES


def atom_step(atom: Formula, state: int, seen: Seen, marks: list[int]) -> int:
    if atom.op == "assoc":
        tone, here = marks
        if state == WAITING:
            if here:
                return YES if tone else NO
            return WAITING if not tone else SEEN if tone == len(seen.added) else NO
        return NO if not seen.shares else YES if here else NO if seen.added else SEEN
    for node, label in enumerate(_nodes(seen, atom.variables[0].tone), 1):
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
