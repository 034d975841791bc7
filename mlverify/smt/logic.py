"""First-order sentences, unrolled over the positions of a word or an AR.

Around the positions already chosen, a quantifier's range falls into regions in which every order
atom is constant. What is left of the body then often mentions no other variable, and one running
disjunction serves all their values: ∀x∀y costs N gates, not N².
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import inf
from typing import assert_never

from mlverify.model import limits, logic
from mlverify.model.logic import Assignment, Formula, Variable
from mlverify.smt.ars import FreeAR
from mlverify.smt.circuit import FALSE, TRUE, Lit
from mlverify.smt.strings import String, Tape

CHEAP = 12_000  # steps, beside so many for each position:
CHEAP_EACH = 200


class _Costly(Exception):
    pass


class Unroller:
    def __init__(self, structure: String | FreeAR) -> None:
        self._structure = structure
        self._c = structure.circuit
        self._known: dict[tuple[Formula, tuple[int, ...]], Lit] = {}
        self._chains: dict[tuple[Variable, Formula, tuple[int, ...], int], list[Lit]] = {}
        self._steps, self._most_steps = 0, inf
        self._shared = cache(self._with_shared_parts)
        self._residue = cache(lambda *given: self._shared(_with_order_known(*given)))
        self._cases = cache(lambda *given: list(map(self._shared, _cases(*given) or ())))

    def _with_shared_parts(self, formula: Formula) -> Formula:
        """Equal formulas become one object, so that no look-up compares them part by part."""
        return replace(formula, parts=tuple(map(self._shared, formula.parts)))

    def _tape(self, variable: Variable) -> Tape:
        return self._structure.tones if variable.tone else self._structure.tbus

    def holds_if_cheap(self, sentence: Formula) -> Lit | None:
        """None where v variables at once would cost something like Nᵛ gates."""
        self._most_steps = self._steps + CHEAP + CHEAP_EACH * len(self._structure.tbus)
        try:
            return self.holds(sentence, {})
        except _Costly:
            return None
        finally:
            self._most_steps = inf

    def _step(self) -> None:
        self._steps += 1
        if not self._steps % 64:
            limits.within(self._steps, self._c.most_gates, "steps in unrolling a sentence")
            if self._steps > self._most_steps:
                raise _Costly

    def holds(self, formula: Formula, values: Assignment) -> Lit:
        key = formula, tuple([values[variable] for variable in formula.free])
        if key not in self._known:
            self._step()
            self._known[key] = self._unroll(formula, values)
        return self._known[key]

    def _unroll(self, formula: Formula, values: Assignment) -> Lit:
        c = self._c
        match formula.op:
            case "not":
                return -self.holds(formula.parts[0], values)
            case "and":
                parts = []
                for part in formula.parts:
                    parts.append(self.holds(part, values))
                    if parts[-1] == FALSE:
                        break
                return c.all(parts)
            case "iff":
                return c.iff(*(self.holds(part, values) for part in formula.parts))
            case "exists":
                return c.any(self._regions(formula, values))
        variable = formula.variables[0]
        tape, x, y = self._tape(variable), values[variable], values[formula.variables[-1]]
        match formula.op:
            case "label":
                label = tape.label if variable.tone else self._structure.symbol
                return label(x, formula.label)
            case "less":
                return TRUE if x < y else FALSE
            case "equal":
                return TRUE if x == y else FALSE
            case "succ" if tape.solid:
                return TRUE if y == x + 1 else FALSE
            case "succ":
                return -self._some(variable, logic.TRUE, x + 1, y, {}) if x < y else FALSE
            case "first":
                return -(tape.has(x - 1) if tape.solid else tape.before[x])
            case "last" if tape.solid:
                return -tape.has(x + 1)
            case "last":
                return -self._some(variable, logic.TRUE, x + 1, len(tape), {})
            case "assoc":
                return self._structure.assoc(x, y)
        assert_never(formula.op)

    def _regions(self, formula: Formula, values: Assignment) -> Iterator[Lit]:
        variable = formula.variables[0]
        size = len(self._tape(variable))
        others = [other for other in formula.free if other.tone == variable.tone]
        near = {values[other] + step for other in others for step in (-1, 0, 1, 2)}
        for start, end in pairwise(sorted({0, size} | {at for at in near if 0 < at < size})):
            gaps = tuple((other, max(-2, min(2, start - values[other]))) for other in others)
            body = self._residue(self._tape(variable).solid, formula.parts[0], variable, gaps)
            yield self._some(variable, body, start, end, values)

    def _some(
        self, variable: Variable, body: Formula, start: int, end: int, values: Assignment
    ) -> Lit:
        """Whether the body holds at some position from `start` up to `end`."""
        c, tape = self._c, self._tape(variable)
        self._step()
        if body == logic.FALSE or start >= end:
            return FALSE
        if end - start == 1:
            return c.both(tape.has(start), self.holds(body, {**values, variable: start}))
        if cases := self._cases(variable, body):
            condition, *branches = cases
            then, otherwise = (self._some(variable, b, start, end, values) for b in branches)
            return c.choose(self.holds(condition, values), then, otherwise)
        backward = end == len(tape) and start > 0
        others = tuple(values[other] for other in body.free if other != variable)
        chain = self._chains.setdefault(
            (variable, body, others, -1 if backward else start), [FALSE]
        )
        while len(chain) <= end - start:
            at = end - len(chain) if backward else start + len(chain) - 1
            chain.append(c.either(chain[-1], self._some(variable, body, at, at + 1, values)))
            if backward:  # it depends on all that follows, but is wanted here
                c.places[abs(chain[-1])] = at * len(self._structure.tbus) // len(tape)
        return chain[end - start]


def _with_order_known(
    solid: bool, formula: Formula, variable: Variable, gaps: tuple[tuple[Variable, int], ...]
) -> Formula:
    """`gaps` says how far the variable lies after each of the others, up to 2."""
    if variable not in formula.free:
        return formula
    at = {variable: 0} | {other: -gap for other, gap in gaps}
    if formula.op in ("less", "equal", "succ") and at.keys() >= set(formula.variables):
        x, y = (at[v] for v in formula.variables)
        if formula.op == "succ" and y > x + 1 and not solid:
            return formula  # the positions between them may be empty
        true = {"less": x < y, "equal": x == y, "succ": y == x + 1}[formula.op]
        return logic.TRUE if true else logic.FALSE
    parts = [_with_order_known(solid, part, variable, gaps) for part in formula.parts]
    return logic.rebuilt(formula, parts)


def _cases(variable: Variable, body: Formula) -> tuple[Formula, Formula, Formula] | None:
    """A part without the variable, and the body with that part true and with it false.

    None unless a few such splits would rid the body of all other variables.
    """
    leaves = list(dict.fromkeys(_leaves(body)))
    outer = [leaf for leaf in leaves if leaf.free and variable not in leaf.free]
    mixed = any(variable in leaf.free and len(leaf.free) > 1 for leaf in leaves)
    if mixed or not 0 < len(outer) <= 6:
        return None

    def replaced(formula: Formula, value: Formula) -> Formula:
        if formula.op in ("not", "and", "iff"):
            return logic.rebuilt(formula, [replaced(part, value) for part in formula.parts])
        return value if formula == outer[0] else formula

    return outer[0], replaced(body, logic.TRUE), replaced(body, logic.FALSE)


def _leaves(formula: Formula) -> Iterator[Formula]:
    if formula.op in ("not", "and", "iff"):
        for part in formula.parts:
            yield from _leaves(part)
    else:
        yield formula
