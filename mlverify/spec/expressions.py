"""Parsing expressions into patterns and maps. Files are read, and grammars learned, on the way."""

import re
from collections.abc import Callable, Collection
from dataclasses import fields, replace
from fractions import Fraction
from functools import cached_property, partial
from pathlib import Path
from typing import Any, cast

from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, Alphabet, Word
from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.frozen import frozen
from mlverify.model.pattern import (
    Acceptor,
    Filter,
    Forbid,
    ForbidAR,
    Listed,
    Logic,
    Map,
    Named,
    Pattern,
    Penalty,
    Weighted,
    bare,
    both,
    cascade,
    complement,
    either,
    minus,
    name_of,
    named,
    of_one_step,
    restriction,
)
from mlverify.model.ranking import Violable
from mlverify.model.reading import Reading
from mlverify.model.regex import Regex
from mlverify.model.rules import Pairs, Transduction
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, View
from mlverify.spec.cursor import GAP, HYPHENATED, NAME, QUOTED, Cursor, unquoted
lazy from mlverify.automata.logic import small_acceptor
lazy from mlverify.formats.att.reading import Dialect
lazy from mlverify.formats.convention import Convention
lazy from mlverify.learners.settings import Learning, learner_name
lazy from mlverify.spec import sources, words
lazy from mlverify.spec.logic import SentenceParser
lazy from mlverify.spec.maps import MapParser, as_regex
lazy from mlverify.spec.rankings import RankingParser
lazy from mlverify.spec.regex import Names, regular

KEYWORDS = ("forbid", "weighted", "logic", "words", "att", "learn")
HOW_TO_WRITE = {
    "rule": "a rule is written as in rule {H -> L / H _} or rule left-to-right {…}",
    "count": "a count stands in a ranking, or is named as in constraint clash = count {HH}",
    "optimal": "a ranking is written as in optimal(C1 >> C2)",
    "associate": "association is written as in associate({HL}, left-to-right)",
    "sources": "sources are written as in sources(MAP, PATTERN)",
    "pairs": 'pairs are written as in pairs("verbs.csv", from="UR", to="SR")',
}
_WEIGHT = re.compile(r"[0-9]{1,30}/0*[1-9][0-9]{0,29}|[0-9]{0,30}\.?[0-9]{1,30}(?![0-9])")
_BARE = re.compile(r"[^\s,(){}\"“”]+")
# These are not reserved: without what follows them here, each is a name like any other.
_UNRESERVED = re.compile(
    rf"(?:partial|pairs|sources|associate|optimal)(?={GAP}*\()"
    rf"|rule(?={GAP}*\{{|{GAP}+(?:tier|logic|melody|left.to.right|right.to.left)\b)",
    re.I,
)
_PAIRS = re.compile(rf'\{{(?>{QUOTED}|{GAP}|[^,{{}}"])*?(?:[-–—−]>|(→))')
_FORM = re.compile(QUOTED)
_ARROW = re.compile("[-–—−]>|→")
_OPENS_REGEX = re.compile("(?=/)")


@frozen
class Scope:
    """What an expression's names, symbols and paths refer to."""

    declared: Alphabet | None
    folder: Path
    lookup: Callable[[str], Pattern | Map | Violable]
    bound: int | None = None  # how far a counted pattern teaches
    names: Collection[str] = ()  # the patterns that the file defines
    maps: Collection[str] = ()
    constraints: Collection[str] = ()

    @property
    def alphabet(self) -> Alphabet:
        return self.declared or DEFAULT

    def pattern_or_map(self, name: str) -> Pattern | Map:
        if isinstance(found := self.lookup(name), Violable):
            raise InputError(a_constraint(name))
        return found

    def constraint(self, name: str) -> Violable:
        return cast(Violable, self.lookup(name))


def a_constraint(name: str) -> str:
    return f"{name} is a constraint, which has its place in a ranking, as in optimal({name} >> …)"


def may_be_a_map(found: Pattern | Map) -> bool:
    """A file with only copying arcs looks like an acceptor."""
    return isinstance(found, Map) or (isinstance(body := bare(found), Acceptor) and body.from_file)


def as_map(found: Pattern | Map) -> Map:
    if isinstance(found, Map):
        return found
    name = found.source if isinstance(found, Acceptor) else name_of(found)
    if not may_be_a_map(found):
        raise InputError(f"{name} is a pattern, and a map is wanted here")
    return of_one_step(name, Filter(found))


def not_a_pattern(map: Map) -> str:
    kind = "a map"
    if isinstance(map.steps[0].action, Transduction):
        kind = "a transducer, not an acceptor"
    return f"{map.name} is {kind}, and a pattern is wanted here; M(/.+/) has the outputs of a map M"


def _listed_map(pairs: Pairs, source: str) -> Map:
    return of_one_step(source if len(source) <= 60 else "the listed pairs", pairs)


class ExpressionParser:
    def __init__(self, cursor: Cursor, scope: Scope) -> None:
        self._cursor = cursor
        self._scope = scope
        self._alphabet = scope.alphabet
        self._after_on = False  # there, a `then` or an `on` belongs to the map before

    def expression(self) -> Pattern:
        return self._operand(self.pattern_or_map)

    def map(self) -> Map:
        at = self._cursor.at
        return self.as_map(self.pattern_or_map(), at)

    def pattern_or_map(self, after_on: bool = False) -> Pattern | Map:
        outside, self._after_on = self._after_on, after_on
        with self._cursor.blaming(self._cursor.at), self._cursor.nested():
            found = self._joined("|", self._difference, either)
        self._after_on = outside
        return found

    def _difference(self) -> Pattern | Map:
        return self._joined("-", self._intersection, lambda a, *rest: minus(a, either(*rest)))

    def _intersection(self) -> Pattern | Map:
        return self._joined("&", self._complement, both)

    def _joined(
        self, sign: str, operand: Callable[[], Pattern | Map], join: Callable[..., Pattern]
    ) -> Pattern | Map:
        at, first, others = self._cursor.at, operand(), []
        while self._cursor.accept(sign):
            others.append(self._operand(operand))
        return join(self.as_pattern(first, at), *others) if others else first

    def _operand(self, parse: Callable[[], Pattern | Map]) -> Pattern:
        at = self._cursor.at
        return self.as_pattern(parse(), at)

    def as_pattern(self, found: Pattern | Map, at: int) -> Pattern:
        if isinstance(found, Map):
            raise self._cursor.error(not_a_pattern(found), at)
        return found

    def as_map(self, found: Pattern | Map, at: int) -> Map:
        with self._cursor.blaming(at):
            return as_map(found)

    def _complement(self) -> Pattern | Map:
        if not self._cursor.accept("~"):
            with self._cursor.blaming(self._cursor.at):
                return self._composition()
        with self._cursor.nested():
            body = self._operand(self._complement)
        tonal = any(name in body.alphabet for name in DEFAULT.names)
        # The default alphabet has no place beside a file of other symbols altogether.
        return complement(body, self._alphabet if tonal or self._scope.declared else body.alphabet)

    def _composition(self) -> Pattern | Map:
        cursor, start = self._cursor, self._cursor.at
        first = self._restricted()
        if self._after_on or not may_be_a_map(first) or not cursor.accept("then"):
            return first
        steps = list(as_map(first).steps)
        while True:
            at = cursor.at
            steps += self.as_map(self._restricted(), at).steps
            if not cursor.accept("then"):
                return cascade(cursor.since(start), steps)

    def _restricted(self) -> Pattern | Map:
        cursor, start = self._cursor, self._cursor.at
        found = self._atom()
        if may_be_a_map(found) and cursor.accept("("):
            return self._maps.image(as_map(found), start)
        while not self._after_on and may_be_a_map(found) and cursor.accept("on"):
            steps = [restriction(self._named_pattern(after_on=True)), *as_map(found).steps]
            found = cascade(cursor.since(start), steps)
        return found

    def _named_pattern(self, after_on: bool = False) -> Pattern:
        start = self._cursor.at
        found = self.as_pattern(self.pattern_or_map(after_on), start)
        return found if isinstance(found, Named) else named(self._cursor.since(start), found)

    @cached_property
    def _names(self) -> Names:
        def regex(name: str) -> Regex:
            return as_regex(
                name, self.as_pattern(self._scope.pattern_or_map(name), self._cursor.at)
            )

        return Names(self._scope.names, regex)

    @cached_property
    def _maps(self) -> MapParser:
        return MapParser(
            self._cursor,
            self._alphabet,
            self._scope.declared,
            self._names,
            self._named_pattern,
            self.map,
            self._file,
        )

    @cached_property
    def rankings(self) -> RankingParser:
        return RankingParser(
            self._cursor,
            self._alphabet,
            self._names,
            self._scope.constraints,
            self._scope.constraint,
            self._named_pattern,
            self._view,
            self._at_pairs,
        )

    def _atom(self) -> Pattern | Map:
        cursor, alphabet, start = self._cursor, self._alphabet, self._cursor.at
        if cursor.take(_OPENS_REGEX, "a regular expression"):
            return regular(cursor, alphabet, self._names)
        if (form := cursor.peek(_UNRESERVED)) and not self._is_own_map(form[0]):
            return self._unreserved(form[0].casefold())
        if self._at_pairs():
            cursor.expect("{")
            return _listed_map(self._maps.listed_pairs(), cursor.since(start))
        match cursor.accept("(", "{", *KEYWORDS):
            case "(":
                found = self.pattern_or_map()
                cursor.expect(")")
                return found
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
                acceptor = partial(small_acceptor, alphabet, sentence)
                return Logic(alphabet, sentence, cursor.since(start), acceptor)
            case "words":
                path, settings = self._file([field.name for field in fields(Convention)])
                return sources.word_list(path, Convention(**settings), self._scope.declared)
            case "att":
                path, settings = self._file([field.name for field in fields(Dialect)])
                texts: dict[str, Any] = {name: str(value) for name, value in settings.items()}
                if "symbols" in texts:
                    texts["symbols"] = self._scope.folder / texts["symbols"]
                return sources.att(
                    path, self._scope.declared, Dialect(**texts), cursor.since(start)
                )
            case "learn":
                return self._learn(start)
        name = cursor.need(NAME, "a name")[0]
        if cursor.peek(_ARROW):
            raise InputError(HOW_TO_WRITE["rule"])
        return self._scope.pattern_or_map(name)

    def _is_own_map(self, name: str) -> bool:
        return name in self._scope.maps and name.casefold() != "rule"

    def _unreserved(self, keyword: str) -> Pattern | Map:
        match keyword:
            case "partial":
                return self._partial()
            case "rule":
                return self._maps.rule()
            case "pairs":
                return self._maps.table()
            case "optimal":
                return self.rankings.optimal()
            case "sources":
                return self._maps.sources()
        return self._maps.associate()

    def _at_pairs(self) -> bool:
        found = self._cursor.peek(_PAIRS)
        return found is not None and not (found[1] and "→" in "".join(self._alphabet.names))

    def _words(self) -> frozenset[Word]:
        return frozenset(self._cursor.listed(lambda: words.word(self._cursor, self._alphabet), "}"))

    def _partial(self) -> Listed | Map:
        """A list that was saved with the forms which could not be read."""
        cursor = self._cursor
        start = cursor.at
        cursor.expect("partial")
        cursor.expect("(")
        of_pairs = self._at_pairs()
        cursor.expect("{")
        listed = self._maps.listed_pairs() if of_pairs else Listed(self._alphabet, self._words())
        for token in (",", "read", "="):
            cursor.expect(token)
        read = cursor.number("the number of forms read", 0, limits.FILE_BYTES)
        for token in (",", "unread", "=", "{"):
            cursor.expect(token)
        unread = cursor.listed(lambda: unquoted(cursor.need(_FORM, "a quoted form")[0]), "}")
        cursor.expect(")")
        listed = replace(listed, reading=Reading(cursor.file, read, tuple(unread)))
        return _listed_map(listed, cursor.since(start)) if isinstance(listed, Pairs) else listed

    def _view(self) -> View:
        cursor = self._cursor
        match cursor.accept("melody", "subsequence", "tier"):
            case "tier":
                cursor.expect("(")
                return TierView(words.set_of_symbols(cursor, self._alphabet, ")"))
            case None:
                return SUBSTRING
            case kind:
                return MELODY if kind == "melody" else SUBSEQUENCE

    def _forbid(self) -> Pattern:
        cursor, alphabet = self._cursor, self._alphabet
        if cursor.accept("ar"):
            return ForbidAR(alphabet, words.set_of_ars(cursor, alphabet))
        view = self._view()
        return Forbid(alphabet, view, words.set_of_factors(cursor, view.alphabet(alphabet)))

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
                    words.set_of_symbols(cursor, self._alphabet, "}")
                    if cursor.accept("{")
                    else words.word(cursor, self._alphabet)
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
