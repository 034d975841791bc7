"""Parsing a claim."""

import re
from dataclasses import replace

from mlverify.classes.registry import Class, class_name
from mlverify.model import limits
from mlverify.model.ar import surface
from mlverify.model.errors import NoAnswer
from mlverify.model.pattern import Named, Pattern, joint_alphabet, named
from mlverify.spec import words
from mlverify.spec.cursor import HYPHENATED, LETTER, QUOTED, Cursor
from mlverify.spec.expressions import ExpressionParser, Scope
from mlverify.verify.claims import (
    Belongs,
    Claim,
    Closed,
    Compare,
    Contains,
    Member,
    Statement,
    Unasked,
)

_SUBJECT_WORD = re.compile(
    rf"(?:{LETTER}|[#.]|{QUOTED}|[^\S\n])+?(?=\s+(?:not\s+in|in|contains|avoids)(?!{LETTER}))", re.I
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

    def pattern() -> Pattern:
        start, found = cursor.at, parser.expression()
        return found if isinstance(found, Named) else named(cursor.since(start), found)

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

    start, subject = cursor.at, pattern()
    verb = cursor.expect("==", "!=", "<=", "!<=", "is", "has", "lacks")
    if verb == "is":
        negated = bool(cursor.accept("not"))
        with cursor.blaming(cursor.at):
            name = class_name(cursor.need(HYPHENATED, "a class")[0])
            sizes = parser.settings(["k", "j", "tier"]) if cursor.accept("(") else {}
            return Belongs(subject, Class(name, **sizes)), negated
    if verb in ("has", "lacks"):
        at, closure = cursor.at, cursor.expect("ssc", "mssc")
        cursor.expect("(")
        names = ["k"] if closure == "ssc" else ["k", "j"]
        sizes = parser.settings(names)
        if missing := [name for name in names if name not in sizes]:
            raise cursor.error(f"{closure} needs {missing[0]}", at)
        with cursor.blaming(at):
            found = [limits.whole_number(name, sizes[name], 1, limits.WINDOW) for name in names]
        return Closed(subject, *found), verb == "lacks"
    other = pattern()
    with cursor.blaming(start):
        joint_alphabet(subject, other)  # the two must agree on their expansions
    return Compare(subject, other, "<" not in verb), verb.startswith("!")
