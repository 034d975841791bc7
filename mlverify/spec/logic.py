"""Parsing first-order sentences."""

import re
from typing import cast

from mlverify.model import logic
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import did_you_mean
from mlverify.model.logic import Formula, Relation, Variable
from mlverify.spec.cursor import LETTER, NAME, Cursor, unquoted
from mlverify.spec.words import SYMBOL

_PREDICATE = re.compile(rf"({SYMBOL.pattern})\s*\(")
_TONE = re.compile(rf"tone\s+(?={LETTER})")
# For each relation, the sorts that it takes: True for a tone, None for "the same as the first".
_RELATIONS: dict[str, tuple[bool | None, ...]] = {
    "succ": (None, None),
    "first": (None,),
    "last": (None,),
    "assoc": (True, False),
}


class SentenceParser:
    def __init__(self, cursor: Cursor, alphabet: Alphabet) -> None:
        self._cursor = cursor
        self._alphabet = alphabet
        self._scope: list[tuple[str, Variable]] = []

    def about(self, name: str) -> Variable:
        """Let the formulas to come speak of a TBU by this name."""
        self._scope.append((name, Variable(name)))
        return Variable(name)

    def counted_variables(self) -> tuple[Variable, ...]:
        """As after `exists`, up to the colon. The formulas to come may speak of them."""
        cursor, tonal = self._cursor, False
        while True:
            tonal = bool(cursor.take(_TONE, "`tone`")) or tonal
            found = cursor.need(NAME, "a variable")
            if found[0] in dict(self._scope):
                raise cursor.error(f"{found[0]} is given twice", found.start())
            self._scope.append((found[0], Variable(found[0], tonal)))
            if cursor.expect(",", ":") == ":":
                return tuple(variable for _, variable in self._scope)

    def formula(self) -> Formula:
        with self._cursor.nested():
            left = self._implication()
            return logic.iff(left, self.formula()) if self._cursor.accept("<->") else left

    def _implication(self) -> Formula:
        parts = [self._disjunction()]
        while self._cursor.accept("->"):
            parts.append(self._disjunction())
        return logic.disj([*map(logic.neg, parts[:-1]), parts[-1]])

    def _disjunction(self) -> Formula:
        parts = [self._conjunction()]
        while self._cursor.accept("or"):
            parts.append(self._conjunction())
        return logic.disj(parts)

    def _conjunction(self) -> Formula:
        parts = [self._unary()]
        while self._cursor.accept("and"):
            parts.append(self._unary())
        return logic.conj(parts)

    def _unary(self) -> Formula:
        cursor = self._cursor
        match cursor.accept("not", "forall", "exists", "("):
            case "not":
                with cursor.nested():
                    return logic.neg(self._unary())
            case "(":
                formula = self.formula()
                cursor.expect(")")
                return formula
            case "exists":
                return self._quantified(False, False)
            case "forall":
                return logic.neg(self._quantified(True, False))
        return self._predicate() if cursor.peek(_PREDICATE) else self._comparison()

    def _quantified(self, universal: bool, tonal: bool) -> Formula:
        """∃ of the variables to come, over the body or, for ∀, over its negation."""
        cursor = self._cursor
        tonal = bool(cursor.take(_TONE, "`tone`")) or tonal
        name = cursor.need(NAME, "a variable")[0]
        variable = Variable(name, tonal)
        while any(variable.name == other.name for _, other in self._scope):
            variable = Variable(variable.name + "′", tonal)  # no two in scope may be confused
        self._scope.append((name, variable))
        with cursor.nested():
            if cursor.expect(",", ":") == ",":
                body = self._quantified(universal, tonal)
            else:
                body = logic.neg(self.formula()) if universal else self.formula()
        self._scope.pop()
        return Formula("exists", (body,), (variable,))

    def _variable(self) -> Variable:
        found = self._cursor.need(NAME, "a variable")
        if variable := dict(self._scope).get(found[0]):
            return variable
        hint = did_you_mean(found[0], [*dict(self._scope), "forall", "exists", "not"])
        raise self._cursor.error(f"no quantifier binds {found[0]}{hint}", found.start())

    def _comparison(self) -> Formula:
        at, x = self._cursor.at, self._variable()
        sign = self._cursor.expect("<=", ">=", "!=", "<", ">", "=")
        y = self._variable()
        if x.tone != y.tone:
            raise self._cursor.error("a tone and a TBU are related only by assoc(tone, TBU)", at)
        op: Relation = "equal" if sign in ("=", "!=") else "less"
        atom = Formula(op, (), (y, x) if sign in (">", "<=") else (x, y))
        return atom if len(sign) == 1 else logic.neg(atom)

    def _predicate(self) -> Formula:
        cursor = self._cursor
        found = cursor.need(_PREDICATE, "a predicate")
        name, variables = found[1], tuple(cursor.listed(self._variable, ")"))
        sorts = _RELATIONS.get(name, (None,))
        if len(variables) != len(sorts):
            count = "one variable" if len(sorts) == 1 else "two variables"
            raise cursor.error(f"{name} takes {count}", found.start())
        tonal = variables[0].tone
        if [v.tone for v in variables] != [tonal if sort is None else sort for sort in sorts]:
            wanted = "a tone and then a TBU" if name == "assoc" else "two of one tier"
            raise cursor.error(f"{name} takes {wanted}", found.start())
        if name in _RELATIONS:
            return Formula(cast(Relation, name), (), variables)
        name = unquoted(name)
        labels = self._alphabet.tones if tonal else self._alphabet
        if name not in labels:
            hint = did_you_mean(name, [*labels.names, *_RELATIONS])
            kind = "tone" if tonal else "symbol"
            raise cursor.error(f"{name} is neither a {kind} nor a relation{hint}", found.start())
        if not labels[name].is_tbu:
            message = f"{name} is no TBU, and variables range over TBUs or tones"
            raise cursor.error(message, found.start())
        return Formula("label", (), variables, name)
