"""Parsing regular expressions, and the conditions on their counters."""

import re
from collections import Counter

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, UnknownSymbol
from mlverify.model.counting import (
    ALWAYS,
    Comparison,
    Condition,
    Connective,
    ceilings,
    comparisons,
    counters,
    negation,
)
from mlverify.model.pattern import Counted, Regular
from mlverify.model.regex import Concat, Either, OneOf, Power, Regex, Repeat, shortest
from mlverify.spec.cursor import NAME, QUOTED, REGEX, Cursor
from mlverify.spec.words import known_symbol

_REGEX = re.compile(REGEX)
_QUOTED = re.compile(QUOTED)
_SIGN = re.compile(r"[*+?{^]")
_COUNTER = re.compile(r"[a-z]")
_TERM = re.compile(r"(?=[0-9a-z])([0-9]{1,9})?(?:\s*\*?\s*([a-z])(?![a-z]))?(?![0-9])(?<=[0-9a-z])")
_RELATIONS = ("<=", ">=", "==", "!=", "<", ">", "=")


def regular(cursor: Cursor, alphabet: Alphabet) -> Regular | Counted:
    start = cursor.at
    if not (found := cursor.take(_REGEX, "a regular expression")):
        raise cursor.error("this regular expression has no closing /")
    inside = Cursor(cursor.text, cursor.file, found.start() + 1, found.end() - 1)
    regex = _either(inside, alphabet)
    inside.finish()
    if _size(regex) > limits.REGEX:
        message = f"written out, the expression is past the limit of {limits.REGEX:,} symbols"
        raise cursor.error(message, start)
    if not (counting := counters(regex, ALWAYS)):
        return Regular(alphabet, regex, cursor.since(start))
    condition = _condition(cursor, counting) if cursor.accept("where") else ALWAYS
    # A counter of the condition alone is of use only as a multiple; otherwise it is a slip.
    terms = [term for comparison in comparisons(condition) for term in comparison.terms]
    known = {*counting, *(name for name, factor in terms if abs(factor) > 1)}
    if stray := [name for name, _ in terms if name not in known]:
        raise cursor.error(
            f"{stray[0]} is in the condition, but counts nothing in the expression", start
        )
    with cursor.blaming(start):
        limits.whole_number(
            "the number of counters", len(ceilings(regex, condition, 1)), 1, limits.COUNTERS
        )
    return Counted(alphabet, regex, condition, cursor.since(start))


def _size(regex: Regex) -> int:
    if isinstance(regex, Concat | Either):
        return sum(map(_size, regex.parts))
    if isinstance(regex, Repeat):
        return _size(regex.body) * max(1, regex.most or regex.least)
    return _size(regex.body) if isinstance(regex, Power) else 1


def _either(cursor: Cursor, alphabet: Alphabet) -> Regex:
    parts = [_sequence(cursor, alphabet)]
    while cursor.accept("|"):
        parts.append(_sequence(cursor, alphabet))
    return parts[0] if len(parts) == 1 else Either(tuple(parts))


def _sequence(cursor: Cursor, alphabet: Alphabet) -> Regex:
    parts = [_repeated(cursor, alphabet)]
    while not cursor.done and cursor.text[cursor.at] not in "|)":
        parts.append(_repeated(cursor, alphabet))
    return parts[0] if len(parts) == 1 else Concat(tuple(parts))


def _repeated(cursor: Cursor, alphabet: Alphabet) -> Regex:
    body, at = _atom(cursor, alphabet), cursor.at
    sign = cursor.accept("*", "+", "?", "{", "^")
    if sign is None:
        return body
    regex: Regex
    if sign == "{":
        least = 0 if cursor.text[cursor.at] == "," else _count(cursor, 0)
        most: int | None = least
        if cursor.accept(","):
            most = None if cursor.text[cursor.at] == "}" else _count(cursor, least)
        cursor.expect("}")
        regex = Repeat(body, least, most)
    elif sign == "^":
        regex = Power(body, cursor.need(_COUNTER, "a counter (one lower-case letter)")[0])
        if not shortest(body, {}):
            raise cursor.error("what a counter repeats must not be able to be empty", at)
    else:
        regex = Repeat(body, int(sign == "+"), 1 if sign == "?" else None)
    if cursor.peek(_SIGN):  # elsewhere L+? is a lazy L+, and L^n+1 a sum
        raise cursor.error("two repetition signs in a row; put brackets around the first")
    return regex


def _count(cursor: Cursor, least: int) -> int:
    return cursor.number("the repetition count", least, limits.REPETITION)


def _atom(cursor: Cursor, alphabet: Alphabet) -> Regex:
    at = cursor.at
    match cursor.accept("(", "[", "."):
        case "(":
            with cursor.nested():
                regex = _either(cursor, alphabet)
            cursor.expect(")")
            return regex
        case "[":
            negated, symbols = cursor.accept("^"), {_symbol(cursor, alphabet)}
            while not cursor.accept("]"):
                cursor.accept(",")
                symbols.add(_symbol(cursor, alphabet))
            return OneOf(frozenset(alphabet.rank.keys() - symbols if negated else symbols))
        case ".":
            if alphabet.separator and all(NAME.match(cursor.text[i]) for i in (at - 1, at + 1)):
                message = "here . means any symbol: put a space in its place, or on each side of it"
                raise cursor.error(message, at)
            return OneOf(frozenset(alphabet.names))
    return OneOf(frozenset({_symbol(cursor, alphabet)}))


def _symbol(cursor: Cursor, alphabet: Alphabet) -> str:
    at = cursor.at
    if quoted := cursor.peek(_QUOTED):
        cursor.move(quoted.end())
        return known_symbol(cursor, quoted[0], at, alphabet)
    letters = NAME.match(cursor.text, at, min(cursor.end, at + alphabet.longest))
    if letters and (symbol := alphabet.symbol_at(letters[0], 0)):
        cursor.move(at + len(symbol))
        return symbol
    if cursor.text[at] in "#^$":
        raise cursor.error("a regular expression matches the whole word, and takes no edge marks")
    found = cursor.need(NAME, "a symbol")
    raise cursor.error(UnknownSymbol(found[0][0], found[0], alphabet).message, at)


def _condition(cursor: Cursor, counting: list[str]) -> Condition:
    cursor.expect("(")
    with cursor.nested():
        condition = _joined(cursor, counting, "or")
    cursor.expect(")")
    return condition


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
        return _condition(cursor, counting)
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
