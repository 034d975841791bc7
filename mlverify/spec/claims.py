"""Parsing a claim."""

import re
from collections.abc import Callable
from dataclasses import replace

from mlverify.classes.maps.registry import MapClass, is_map_class, map_class_name
from mlverify.classes.registry import Class, class_name
from mlverify.model import limits
from mlverify.model.ar import surface
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.pattern import Map, Named, Pattern, joint_alphabet, named
from mlverify.spec.cursor import GAP, HYPHENATED, LETTER, QUOTED, Cursor
from mlverify.spec.expressions import ExpressionParser, Scope, as_map, may_be_a_map
from mlverify.verify.claims import (
    Belongs,
    Claim,
    Closed,
    Compare,
    CompareMaps,
    Contains,
    MapBelongs,
    Member,
    Statement,
    Unasked,
)
lazy from mlverify.spec import words
lazy from mlverify.spec.rankings import can_derive

_SUBJECT_WORD = re.compile(
    rf"(?:{LETTER}|[#.]|{QUOTED}|[^\S\n])+?(?=\s+(?:not\s+in|in|contains|avoids)(?!{LETTER}))", re.I
)
_CONSTRAINT_SET = re.compile(
    rf"\{{(?>{QUOTED}|{GAP}|.)*?\}}{GAP}*can(?:{GAP}*not)?{GAP}+derive\b", re.I
)
_BOUND = re.compile(r"\bup\s+to\s+([0-9]{1,4})(?:\s+over\s+ars)?$", re.I)


def claim(cursor: Cursor, scope: Scope) -> Claim:
    """The cursor stands after the keyword."""
    # A word may begin with a quoted symbol, and then has no colon before its verb.
    label = None if cursor.peek(_SUBJECT_WORD) else cursor.string()
    if label is not None:
        cursor.expect(":")
    start = cursor.at
    whole = Cursor(cursor.text, cursor.file, cursor.end, cursor.end).since(start)
    if ahead := _BOUND.search(whole):  # a learn() on the way needs to know it
        scope = replace(scope, bound=int(ahead[1]) or None)
    try:
        statement, negated = _statement(cursor, scope)
    except NoAnswer as stop:
        return Claim(whole, Unasked(str(stop)), label=label, place=cursor.place(start))
    bound = None
    if cursor.accept("up"):
        cursor.expect("to")
        bound = cursor.number("the bound", 1, limits.BOUND)
        if isinstance(statement, Compare) and cursor.accept("over"):
            cursor.expect("ars")
            statement = replace(statement, over_ars=True)
    cursor.finish()
    return Claim(whole, statement, negated, bound, label, cursor.place(start))


def _statement(cursor: Cursor, scope: Scope) -> tuple[Statement, bool]:
    parser = ExpressionParser(cursor, scope)

    def pattern_or_map() -> Named | Map:
        start, found = cursor.at, parser.pattern_or_map()
        return found if isinstance(found, Named | Map) else named(cursor.since(start), found)

    def pattern() -> Pattern:
        start = cursor.at
        return parser.as_pattern(pattern_or_map(), start)

    if cursor.peek(_CONSTRAINT_SET):
        return _can_derive(cursor, parser, scope, pattern_or_map)
    host = words.ar(cursor, scope.alphabet) if words.starts_ar(cursor) else None
    word = None if host else cursor.take(_SUBJECT_WORD, "a word")
    if word and (verb := cursor.accept("in", "not")):
        if verb == "not":
            cursor.expect("in")
        subject = pattern()
        with cursor.blaming(word.start()):
            alphabet = subject.alphabet | scope.declared if scope.declared else subject.alphabet
        return Member(words.word_in(cursor, word, alphabet), alphabet, subject), verb == "not"
    if word:
        host = surface(scope.alphabet, words.word_in(cursor, word, scope.alphabet))
    if host:
        verb = cursor.expect("contains", "avoids")
        return Contains(host, words.ar(cursor, scope.alphabet)), verb == "avoids"

    start, about = cursor.at, pattern_or_map()
    verb = cursor.expect("==", "!=", "<=", "!<=", "is", "has", "lacks")
    if verb == "is":
        negated = bool(cursor.accept("not"))
        with cursor.blaming(cursor.at):
            name = cursor.need(HYPHENATED, "a class")[0]
            if isinstance(about, Map) or is_map_class(name):
                name, map = map_class_name(name), parser.as_map(about, start)
                size = parser.settings(["k"]) if cursor.accept("(") else {}
                return MapBelongs(map, MapClass(name, **size)), negated
            name = class_name(name)
            sizes = parser.settings(["k", "j", "tier"]) if cursor.accept("(") else {}
            return Belongs(about, Class(name, **sizes)), negated
    if verb in ("has", "lacks"):
        at, closure = cursor.at, cursor.expect("ssc", "mssc")
        cursor.expect("(")
        names = ["k"] if closure == "ssc" else ["k", "j"]
        sizes = parser.settings(names)
        if missing := [name for name in names if name not in sizes]:
            raise cursor.error(f"{closure} needs {missing[0]}", at)
        with cursor.blaming(at):
            found = [limits.whole_number(name, sizes[name], 1, limits.WINDOW) for name in names]
        return Closed(parser.as_pattern(about, start), *found), verb == "lacks"
    other = pattern_or_map()
    with cursor.blaming(start):
        return comparison(about, other, "<" not in verb), verb.startswith("!")


def _can_derive(
    cursor: Cursor, parser: ExpressionParser, scope: Scope, operand: Callable[[], Named | Map]
) -> tuple[Statement, bool]:
    start = cursor.at
    cursor.expect("{")
    constraints = cursor.listed(parser.rankings.constraint, "}")
    negated = cursor.expect("can", "cannot") == "cannot" or bool(cursor.accept("not"))
    cursor.expect("derive")
    target, melodies = operand(), None
    if cursor.accept("from"):
        at = cursor.at
        melodies = parser.as_pattern(operand(), at)
    with cursor.blaming(start):
        return can_derive(scope.alphabet, constraints, target, melodies), negated


def comparison(
    left: Pattern | Map, right: Pattern | Map, both_ways: bool, over_ars: bool = False
) -> Compare | CompareMaps:
    joint_alphabet(left, right)  # the two must agree on their expansions
    if not isinstance(left, Map) and not isinstance(right, Map):
        return Compare(left, right, both_ways, over_ars)
    for one, other in ((left, right), (right, left)):
        if isinstance(one, Map) and not may_be_a_map(other):
            raise InputError(
                f"one side is a map and the other a pattern; the map is {one.name}, "
                "and M(/.+/) has the outputs of a map M"
            )
    if over_ars:
        raise InputError("maps are compared over words, not over ARs")
    return CompareMaps(as_map(left), as_map(right), both_ways)
