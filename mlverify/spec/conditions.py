"""Parsing the conditions on the counters of a regular expression."""

import re
from collections import Counter

from mlverify.model.counting import Comparison, Condition, Connective, negation
from mlverify.spec.cursor import Cursor

_TERM = re.compile(r"(?=[0-9a-z])([0-9]{1,9})?(?:\s*\*?\s*([a-z])(?![a-z]))?(?![0-9])(?<=[0-9a-z])")
_RELATIONS = ("<=", ">=", "==", "!=", "<", ">", "=")


def condition(cursor: Cursor, counting: list[str]) -> Condition:
    cursor.expect("(")
    with cursor.nested():
        found = _joined(cursor, counting, "or")
    cursor.expect(")")
    return found


def _joined(cursor: Cursor, counting: list[str], name: str) -> Condition:
    parts = []
    while True:
        parts.append(
            _joined(cursor, counting, "and") if name == "or" else _negation(cursor, counting)
        )
        if not cursor.accept(*{"or": ["or"], "and": ["and", ","]}[name]):
            return parts[0] if len(parts) == 1 else Connective(name, tuple(parts))


def _negation(cursor: Cursor, counting: list[str]) -> Condition:
    if cursor.accept("not"):
        with cursor.nested():
            return negation(_negation(cursor, counting), counting)
    if cursor.text.startswith("(", cursor.at):
        return condition(cursor, counting)
    left, parts = _sum(cursor), list[Condition]()
    while sign := (cursor.accept if parts else cursor.expect)(*_RELATIONS):
        relation, right = sign.replace("==", "="), _sum(cursor)
        left.subtract(right)
        terms = tuple((name, factor) for name, factor in left.items() if name and factor)
        comparison = Comparison(terms, left[""], relation.removeprefix("!"))
        parts.append(negation(comparison, counting) if relation == "!=" else comparison)
        left = right
    return parts[0] if len(parts) == 1 else Connective("and", tuple(parts))


def _sum(cursor: Cursor) -> Counter[str]:
    """Each counter's coefficient, and under "" the constant."""
    total: Counter[str] = Counter()
    sign = cursor.accept("-") or "+"
    while sign:
        term = cursor.need(_TERM, "a counter or a number")
        amount = int(term[1] or 1)
        if not term[1] and cursor.accept("*"):
            amount = cursor.number("a coefficient", 0, 10**9)
        total[term[2] or ""] += amount if sign == "+" else -amount
        sign = cursor.accept("+", "-") or ""
    return total
