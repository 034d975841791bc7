"""Sentences about TBUs as NFAs, which guess where each variable is placed.

Unlike Büchi's construction in `logic.py`, this determinises only where one quantifier is negated
inside another, and it never lists the ways of placing variables that the formula rules out.

A part with many free variables is built in a context: a machine for what the enclosing formula says
of their order. It need be right only for the places that the context allows.
"""

from collections.abc import Hashable
from functools import cache, reduce
from operator import or_

from mlverify.automata.kernel.combinations import AllOf, Combination, Without, any_of
from mlverify.automata.kernel.sparse import Marks, Sparse, some_of
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.logic import Formula, Variable, block, conj, disj, neg
lazy from mlverify.automata.logic import WAITING, Seen, accepting_state, atom_step

# How few places a relation leaves for one variable, given the other. The fewest come first.
TIGHTNESS = {"equal": 0, "succ": 0, "less": 1}
WIDE = 3  # free variables, from which a part is given a context; more than an atom has


class Placer:
    """Over some symbols. Those that are no TBU of the alphabet are passed over."""

    def __init__(self, alphabet: Alphabet, symbols: Word) -> None:
        self._symbols = symbols
        self._tbus = tuple(name for name in symbols if name in alphabet and alphabet[name].is_tbu)
        self._bits: dict[Variable, Marks] = {}
        self.sentence = cache(self._sentence)
        self._no_context = Sparse.everything(self._tbus)
        self._in_context = cache(self._new_machine)
        self._joined = cache(lambda *given: self._shared(self._new_join(*given)))
        self._shapes: dict[Hashable, Sparse] = {}

    def _shared(self, machine: Sparse) -> Sparse:
        """Contexts that are alike become one, so that a part is built once for them all."""
        return self._shapes.setdefault(machine.shape, machine)

    def _sentence(self, sentence: Formula) -> Combination:
        if sentence.op == "exists":
            return self._over_all_symbols(self._machine(sentence, self._no_context))
        parts = tuple(map(self.sentence, sentence.parts))
        if sentence.op == "iff":
            return any_of([AllOf(parts), Without(any_of(parts))])
        return Without(parts[0]) if sentence.op == "not" else AllOf(parts)

    def _over_all_symbols(self, machine: Sparse) -> Sparse:
        unseen = [symbol for symbol in self._symbols if symbol not in self._tbus]
        if not unseen:
            return machine
        return Sparse.crawl(
            self._symbols,
            0,
            sorted(machine.starts),
            lambda state: [*machine.arcs(state), *((symbol, 0, state) for symbol in unseen)],
            machine.finals.__contains__,
        )

    def _marks(self, *variables: Variable) -> Marks:
        return reduce(or_, (self._bits.setdefault(v, 1 << len(self._bits)) for v in variables), 0)

    def _machine(self, formula: Formula, context: Sparse) -> Sparse:
        """Its variables are those that are free in the formula."""
        if len(formula.free) < WIDE:
            return self._in_context(formula, self._no_context)
        return self._in_context(formula, self._joined((), self._marks(*formula.free), context))

    def _new_machine(self, formula: Formula, context: Sparse) -> Sparse:
        if formula.op in ("and", "exists"):
            variables, parts = block(formula)
            # Even a variable of which nothing is said needs a TBU to stand on.
            idle = [v for v in variables if not any(v in part.free for part in parts)]
            parts += [Formula("equal", (), (variable, variable)) for variable in idle]
            return self._joined(tuple(parts), self._marks(*formula.free), context)
        negated = formula.op == "not"
        body = formula.parts[0] if negated else formula
        match body.op:
            case "exists":
                return self._machine(body, context).complement(self._places(body, context))
            case "and":
                return self._either([neg(part) for part in body.parts], formula, context)
            case "iff":
                left, right = body.parts[0], neg(body.parts[1]) if negated else body.parts[1]
                ways = [conj([left, right]), neg(disj([left, right]))]
                return self._either(ways, formula, context)
        return self._atom(body, not negated)

    def _places(self, formula: Formula, context: Sparse) -> Sparse:
        """Every way of placing its free variables."""
        others = self._marks(*formula.free) & ~context.variables
        return context.join(Sparse.everything(self._tbus, others))

    def _either(self, parts: list[Formula], whole: Formula, context: Sparse) -> Sparse:
        places = self._places(whole, context)
        widened = [self._machine(part, context).join(places) for part in parts]
        return Sparse.union(widened or [Sparse.nothing(self._tbus, places.variables)]).reduced()

    def _new_join(self, parts: tuple[Formula, ...], kept: Marks, context: Sparse) -> Sparse:
        """The part that narrows most comes next, and a variable goes once no part needs it."""
        if not parts:
            return context.join(self._no_context, kept) if context.variables & ~kept else context
        found, order = context, tuple(filter(_is_about_order, parts))
        waiting = {part: self._marks(*part.free) for part in parts}

        def cost(part: Formula) -> tuple[int, int]:
            tightness = TIGHTNESS.get(part.op, 1 if _is_about_order(part) else 2)
            return (waiting[part] & ~found.variables).bit_count(), tightness

        while waiting:
            related = [part for part, marks in waiting.items() if marks & found.variables]
            part = min(related or waiting, key=cost)
            marks = waiting.pop(part)
            known = self._joined(order, marks, context) if len(part.free) >= WIDE else context
            found = found.join(self._machine(part, known), reduce(or_, waiting.values(), kept))
        return found

    def _atom(self, atom: Formula, true: bool) -> Sparse:
        variables, each = self._marks(*atom.variables), list(map(self._marks, atom.variables))
        At = tuple[int, Marks]  # the atom's state, and the variables that are still to be placed

        def moves(at: At) -> list[tuple[str, Marks, At]]:
            return [
                (symbol, marks, (step(at[0], symbol, marks), at[1] & ~marks))
                for symbol in self._tbus
                for marks in some_of(at[1])
            ]

        def step(state: int, symbol: str, marks: Marks) -> int:
            placed = [1 if marks & bit else 0 for bit in each]
            return atom_step(atom, state, Seen((symbol,), (), False), placed)

        def final(at: At) -> bool:
            return not at[1] and (at[0] == accepting_state(atom)) == true

        return Sparse.crawl(self._tbus, variables, [(WAITING, variables)], moves, final)


def _is_about_order(formula: Formula) -> bool:
    if formula.op == "not":
        return formula.parts[0].op == "less"
    return formula.op in ("less", "equal", "succ", "first", "last")
