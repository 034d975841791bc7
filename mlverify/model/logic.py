"""First-order sentences over the two tiers of an AR."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple, assert_never

from mlverify.model import limits
from mlverify.model.ar import AR
from mlverify.model.frozen import frozen


class Variable(NamedTuple):
    name: str
    tone: bool = False  # it ranges over the melody, not over TBUs


Relation = Literal["label", "less", "equal", "succ", "first", "last", "assoc"]


@frozen
class Formula:
    """An atom (a relation of `variables`), a connective of `parts`, or `exists` of one of each."""

    op: Relation | Literal["not", "and", "iff", "exists"]
    parts: tuple[Formula, ...] = ()
    variables: tuple[Variable, ...] = ()
    label: str = ""

    @cached_property
    def free(self) -> tuple[Variable, ...]:
        inside = {variable for part in self.parts for variable in part.free}
        own = set(self.variables)
        return tuple(sorted(inside - own if self.op == "exists" else inside | own))

    @cached_property
    def pushed_inward(self) -> Formula:
        formula = in_order(self) if self.op == "exists" else self
        return rebuilt(formula, [part.pushed_inward for part in formula.parts])

    @cached_property
    def _hash(self) -> int:
        return hash((self.op, self.parts, self.variables, self.label))

    def __hash__(self) -> int:
        return self._hash  # formulas key every memo table


def neg(formula: Formula) -> Formula:
    return formula.parts[0] if formula.op == "not" else Formula("not", (formula,))


TRUE = Formula("and")
FALSE = neg(TRUE)


def conj(formulas: Iterable[Formula]) -> Formula:
    parts = tuple(dict.fromkeys(p for f in formulas for p in (f.parts if f.op == "and" else (f,))))
    if FALSE in parts:
        return FALSE
    return parts[0] if len(parts) == 1 else Formula("and", parts)


def disj(formulas: Iterable[Formula]) -> Formula:
    return neg(conj(map(neg, formulas)))


def iff(left: Formula, right: Formula) -> Formula:
    for one, other in ((left, right), (right, left)):
        if one in (TRUE, FALSE):
            return other if one == TRUE else neg(other)
    return Formula("iff", (left, right))


def exists(variable: Variable, body: Formula) -> Formula:
    """∃, pushed as far inward as it goes: every meaning costs a power of the free variables."""
    if body == FALSE:
        return FALSE
    if body.op == "not" and body.parts[0].op == "and":
        return disj(exists(variable, neg(part)) for part in body.parts[0].parts)
    parts = body.parts if body.op == "and" else (body,)
    outside = [part for part in parts if variable not in part.free]
    if not outside:
        return Formula("exists", (body,), (variable,))
    return conj([*outside, exists(variable, conj(p for p in parts if variable in p.free))])


def rebuilt(formula: Formula, parts: Sequence[Formula]) -> Formula:
    """The same kind of formula on other parts, simplified."""
    match formula.op:
        case "not":
            return neg(parts[0])
        case "and":
            return conj(parts)
        case "iff":
            return iff(*parts)
        case "exists":
            return exists(formula.variables[0], parts[0])
    return formula


def atoms(formula: Formula) -> Iterator[Formula]:
    """Its atoms and its quantifiers."""
    if formula.variables:
        yield formula
    for part in formula.parts:
        yield from atoms(part)


def mentions_tones(formula: Formula) -> bool:
    return any(variable.tone for atom in atoms(formula) for variable in atom.variables)


def most_free(formula: Formula) -> int:
    """The most variables that are free in any one part."""
    return max([len(formula.free), *map(most_free, formula.parts)])


def block(formula: Formula) -> tuple[list[Variable], list[Formula]]:
    """The formula as ∃ of some variables over a conjunction of some parts."""
    uses = Counter(atom.variables[0] for atom in atoms(formula) if atom.op == "exists")
    uses.update(formula.free)
    variables, parts, pending = [], [], [formula]
    while pending:
        part = pending.pop()
        # A variable whose name is used elsewhere too must stay where it is.
        if part.op == "exists" and (part is formula or uses[part.variables[0]] == 1):
            variables.append(part.variables[0])
        elif part.op != "and":
            parts.append(part)
            continue
        pending += reversed(part.parts)
    return variables, parts


def in_order(formula: Formula) -> Formula:
    """Variables of which the same is said may as well stand in order.

    Then no meaning tries all their permutations, and of those that must differ, each is compared
    with the next alone.
    """
    variables, parts = block(formula)
    differing = {
        part: set(part.free) for part in parts if part.op == "not" and part.parts[0].op == "equal"
    }

    said = {_shape(part, {}) for part in parts} if len(variables) > 1 else set()

    def alike(x: Variable, y: Variable) -> bool:
        if x.tone != y.tone or not any(x in part.free and y in part.free for part in parts):
            return False
        about_them = (part for part in parts if x in part.free or y in part.free)
        return all(_shape(part, {x: y, y: x}) in said for part in about_them)

    groups: dict[Variable, list[Variable]] = {}
    for variable in variables:
        first = next((other for other in groups if alike(other, variable)), variable)
        groups.setdefault(first, []).append(variable)
    if len(groups) == len(variables):
        return formula
    for group in groups.values():
        settled = {p for p, pair in differing.items() if len(pair.intersection(group)) == 2}
        parts = [part for part in parts if part not in settled]
        parts += [
            Formula("less", (), (x, y)) if settled else neg(Formula("less", (), (y, x)))
            for x, y in pairwise(group)
        ]
    ordered = conj(parts)
    for variable in reversed(variables):
        ordered = Formula("exists", (ordered,), (variable,))
    return ordered


def _shape(formula: Formula, renamed: Mapping[Variable, Variable]) -> Hashable:
    """What it says once its variables are renamed, without any order that does not matter."""
    variables = tuple(renamed.get(variable, variable) for variable in formula.variables)
    parts = frozenset(_shape(part, renamed) for part in formula.parts)
    related = frozenset(variables) if formula.op == "equal" else variables
    return formula.op, formula.label, related, parts


Assignment = Mapping[Variable, int]


class Structure:
    """Direct evaluation in one AR. `symbols` has the symbols that each TBU counts as."""

    def __init__(self, ar: AR, symbols: Sequence[Collection[str]]) -> None:
        self._ar = ar
        self._symbols = symbols
        self._lines = set(ar.lines)
        self._known: dict[tuple[Formula, tuple[int, ...]], bool] = {}

    def _size(self, variable: Variable) -> int:
        return len(self._ar.tones if variable.tone else self._ar.tbus)

    def holds(self, formula: Formula, values: Assignment) -> bool:
        at = [values.get(variable, -1) for variable in formula.variables]
        match formula.op:
            case "not":
                return not self.holds(formula.parts[0], values)
            case "and":
                return all(self.holds(part, values) for part in formula.parts)
            case "iff":
                return self.holds(formula.parts[0], values) == self.holds(formula.parts[1], values)
            case "exists":
                key = formula, tuple(values[variable] for variable in formula.free)
                if key not in self._known:
                    self._known[key] = self._instance(formula, values) is not None
                return self._known[key]
            case "label" if formula.variables[0].tone:
                return self._ar.tones.labels[at[0]] == formula.label
            case "label":
                return formula.label in self._symbols[at[0]]
            case "less":
                return at[0] < at[1]
            case "equal":
                return at[0] == at[1]
            case "succ":
                return at[0] + 1 == at[1]
            case "first":
                return at[0] == 0
            case "last":
                return at[0] == self._size(formula.variables[0]) - 1
            case "assoc":
                return (at[0], at[1]) in self._lines
        assert_never(formula.op)

    def _instance(self, formula: Formula, values: Assignment) -> Assignment | None:
        limits.tick()
        variable, body = formula.variables[0], formula.parts[0].pushed_inward
        tries = ({**values, variable: at} for at in range(self._size(variable)))
        return next((more for more in tries if self.holds(body, more)), None)

    def count(self, variables: Sequence[Variable], formula: Formula) -> int:
        """How many ways of placing these variables satisfy the formula."""

        def ways(parts: Sequence[Formula], values: Assignment) -> int:
            limits.tick()
            waiting = [part for part in parts if not values.keys() >= set(part.free)]
            if not all(self.holds(part, values) for part in parts if part not in waiting):
                return 0
            if not (left := [variable for variable in variables if variable not in values]):
                return 1
            # The variable that settles the most conjuncts cuts the search soonest.
            open_in = [set(part.free).difference(values) for part in waiting]
            chosen = max(left, key=lambda variable: open_in.count({variable}))
            return sum(ways(waiting, {**values, chosen: at}) for at in range(self._size(chosen)))

        formula = formula.pushed_inward
        return ways(formula.parts if formula.op == "and" else [formula], {})

    def counterexample(self, sentence: Formula) -> Assignment:
        """For a false sentence, values of its leading universal variables that make it false."""
        values: Assignment = {}
        true = neg(sentence)
        while True:
            if true.op == "exists":
                values, true = self._instance(true, values) or values, true.parts[0]
            elif true.op == "not" and true.parts[0].op == "and":
                parts = map(neg, true.parts[0].parts)
                true = next(part for part in parts if self.holds(part.pushed_inward, values))
            else:
                return values
