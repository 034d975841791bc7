"""Parsing expressions into plain patterns. `words`, `att` and `learn` are resolved on the way."""

import re
from collections.abc import Callable, Collection
from dataclasses import fields
from fractions import Fraction
from pathlib import Path
from typing import Any

from mlverify.formats.convention import Convention
from mlverify.learners.settings import Learning, learner_name
from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, Alphabet, Word
from mlverify.model.errors import did_you_mean
from mlverify.model.frozen import frozen
from mlverify.model.pattern import (
    Forbid,
    ForbidAR,
    Listed,
    Logic,
    Pattern,
    Penalty,
    Weighted,
    both,
    complement,
    either,
    minus,
)
from mlverify.model.reading import Reading
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, View
from mlverify.spec import sources, words
from mlverify.spec.cursor import HYPHENATED, NAME, QUOTED, Cursor, unquoted
from mlverify.spec.logic import SentenceParser
from mlverify.spec.regex import regular

KEYWORDS = ("forbid", "weighted", "logic", "words", "att", "learn")
_WEIGHT = re.compile(r"[0-9]{1,30}/0*[1-9][0-9]{0,29}|[0-9]{0,30}\.?[0-9]{1,30}(?![0-9])")
_BARE = re.compile(r"[^\s,(){}\"“”]+")
_PARTIAL = re.compile(r"partial\s*\(", re.I)  # without the bracket, it is a name like any other
_FORM = re.compile(QUOTED)
_OPENS_REGEX = re.compile("(?=/)")


@frozen
class Scope:
    """What an expression's names, symbols and paths refer to."""

    declared: Alphabet | None
    folder: Path
    lookup: Callable[[str], Pattern]
    bound: int | None = None  # how far a counted pattern teaches

    @property
    def alphabet(self) -> Alphabet:
        return self.declared or DEFAULT


class ExpressionParser:
    def __init__(self, cursor: Cursor, scope: Scope) -> None:
        self._cursor = cursor
        self._scope = scope
        self._alphabet = scope.alphabet

    def expression(self) -> Pattern:
        with self._cursor.blaming(self._cursor.at), self._cursor.nested():
            parts = [self._difference()]
            while self._cursor.accept("|"):
                parts.append(self._difference())
            return either(*parts)

    def _difference(self) -> Pattern:
        left, taken = self._intersection(), []
        while self._cursor.accept("-"):
            taken.append(self._intersection())
        return minus(left, either(*taken)) if taken else left

    def _intersection(self) -> Pattern:
        parts = [self._complement()]
        while self._cursor.accept("&"):
            parts.append(self._complement())
        return both(*parts)

    def _complement(self) -> Pattern:
        if not self._cursor.accept("~"):
            with self._cursor.blaming(self._cursor.at):
                return self._atom()
        with self._cursor.nested():
            body = self._complement()
        tonal = any(name in body.alphabet for name in DEFAULT.names)
        # The default alphabet has no place beside a file of other symbols altogether.
        return complement(body, self._alphabet if tonal or self._scope.declared else body.alphabet)

    def _atom(self) -> Pattern:
        cursor, alphabet, start = self._cursor, self._alphabet, self._cursor.at
        if cursor.take(_OPENS_REGEX, "a regular expression"):
            return regular(cursor, alphabet)
        if cursor.peek(_PARTIAL):
            return self._partial()
        match cursor.accept("(", "{", *KEYWORDS):
            case "(":
                pattern = self.expression()
                cursor.expect(")")
                return pattern
            case "{":
                return Listed(alphabet, self._words())
            case "forbid":
                return self._forbid()
            case "weighted":
                return self._weighted()
            case "logic":
                cursor.expect("(")
                sentence = SentenceParser(cursor, alphabet).formula()
                cursor.expect(")")
                return Logic(alphabet, sentence, cursor.since(start))
            case "words":
                path, settings = self._file([field.name for field in fields(Convention)])
                return sources.word_list(path, Convention(**settings), self._scope.declared)
            case "att":
                from mlverify.formats.att.reading import Dialect, read_att

                path, settings = self._file([field.name for field in fields(Dialect)])
                texts: dict[str, Any] = {name: str(value) for name, value in settings.items()}
                if "symbols" in texts:
                    texts["symbols"] = self._scope.folder / texts["symbols"]
                return read_att(path, self._scope.declared, Dialect(**texts))
            case "learn":
                return self._learn(start)
        return self._scope.lookup(cursor.need(NAME, "a name")[0])

    def _words(self) -> frozenset[Word]:
        return frozenset(self._cursor.listed(lambda: words.word(self._cursor, self._alphabet), "}"))

    def _partial(self) -> Listed:
        """A list that was saved with the forms which could not be read."""
        cursor = self._cursor
        for token in ("partial", "(", "{"):
            cursor.expect(token)
        listed = self._words()
        for token in (",", "read", "="):
            cursor.expect(token)
        read = cursor.number("the number of forms read", 0, limits.FILE_BYTES)
        for token in (",", "unread", "=", "{"):
            cursor.expect(token)
        unread = cursor.listed(lambda: unquoted(cursor.need(_FORM, "a quoted form")[0]), "}")
        cursor.expect(")")
        return Listed(self._alphabet, listed, reading=Reading(cursor.file, read, tuple(unread)))

    def _view(self) -> View:
        cursor = self._cursor
        match cursor.accept("melody", "subsequence", "tier"):
            case "tier":
                cursor.expect("(")
                return TierView(self.symbols(")"))
            case None:
                return SUBSTRING
            case kind:
                return MELODY if kind == "melody" else SUBSEQUENCE

    def symbols(self, close: str) -> Word:
        """A set of symbols, in the alphabet's order."""
        listed = self._cursor.listed(lambda: words.word(self._cursor, self._alphabet), close)
        chosen = {symbol for word in listed for symbol in word}
        return tuple(name for name in self._alphabet.names if name in chosen)

    def _forbid(self) -> Pattern:
        cursor, alphabet = self._cursor, self._alphabet
        if cursor.accept("ar"):
            cursor.expect("{")
            ars = cursor.listed(lambda: words.ar(cursor, alphabet), "}")
            return ForbidAR(alphabet, tuple(dict.fromkeys(ars)))
        view = self._view()
        symbols = view.alphabet(alphabet)
        cursor.expect("{")
        factors = cursor.listed(lambda: words.factor(cursor, symbols), "}")
        return Forbid(alphabet, view, tuple(dict.fromkeys(factors)))

    def _weighted(self) -> Pattern:
        cursor = self._cursor

        def weight() -> Fraction:
            return Fraction(cursor.need(_WEIGHT, "a number that is not negative")[0])

        def penalty() -> Penalty:
            at, view = cursor.at, self._view()
            if not view.contiguous:
                raise cursor.error("a subsequence cannot be weighted", at)
            factor = words.factor(cursor, view.alphabet(self._alphabet))
            cursor.expect(":")
            return Penalty(view, factor, weight())

        cursor.expect("(")
        limit = weight()
        cursor.expect(")")
        cursor.expect("{")
        return Weighted(self._alphabet, limit, tuple(cursor.listed(penalty, "}")))

    def _file(self, known: Collection[str]) -> tuple[Path, dict[str, Any]]:
        self._cursor.expect("(")
        if (name := self._cursor.string()) is None:
            raise self._cursor.unexpected()
        return self._scope.folder / name, self._further(known)

    def _learn(self, start: int) -> Pattern:

        cursor = self._cursor
        cursor.expect("(")
        source = self.expression()
        cursor.expect(",")
        with cursor.blaming(cursor.at):
            learner = learner_name(cursor.need(HYPHENATED, "a learner")[0])
        settings = self._further([field.name for field in fields(Learning)])
        return sources.learned(
            cursor.since(start), source, Learning(learner, **settings), self._scope.bound
        )

    def _further(self, known: Collection[str]) -> dict[str, Any]:
        return self.settings(known) if self._cursor.expect(",", ")") == "," else {}

    def settings(self, known: Collection[str]) -> dict[str, Any]:
        """`name=value` pairs up to a closing bracket."""
        cursor, found = self._cursor, dict[str, Any]()

        def setting() -> None:
            token = cursor.need(HYPHENATED, "a setting")
            name = token[0].casefold().replace("-", "_")
            if name not in known or name == "learner":
                hint = did_you_mean(name, known) or f"; the settings are {', '.join(known)}"
                raise cursor.error(f"unknown setting {token[0]}{hint}", token.start())
            cursor.expect("=")
            if name in ("where", "mark"):
                value = self._value()
                found[name] = (
                    *found.get(name, ()),
                    *(value if isinstance(value, tuple) else [value]),
                )
            elif name in found:
                raise cursor.error(f"{name} is given twice", token.start())
            elif name == "tier":
                found[name] = (
                    self.symbols("}") if cursor.accept("{") else words.word(cursor, self._alphabet)
                )
            else:
                found[name] = self._value()

        cursor.listed(setting, ")")
        return found

    def _value(self) -> Any:
        cursor = self._cursor
        if (text := cursor.string()) is not None:
            return text
        if cursor.accept("{"):
            with cursor.nested():
                return tuple(cursor.listed(self._value, "}"))
        text = cursor.need(_BARE, "a value")[0]
        if re.fullmatch("[0-9]{1,30}", text):
            return int(text)
        return {"true": True, "false": False}.get(text.casefold(), text)
