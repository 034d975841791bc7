"""Spec files, the built-in patterns that live in them, and patterns named on a command line."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from mlverify.formats.files import read_text
from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, Alphabet
from mlverify.model.errors import InputError, NoAnswer, Place, did_you_mean
from mlverify.model.pattern import (
    Image,
    Map,
    Named,
    Pattern,
    Sources,
    children,
    definitions_of,
    filters,
    named,
    patterns_in,
    renamed,
)
from mlverify.model.ranking import Violable
from mlverify.spec.cursor import GAP, LETTER, NAME, STATEMENTS, Cursor
lazy from mlverify.spec import sources, words
lazy from mlverify.spec.claims import claim
lazy from mlverify.spec.expressions import (
    HOW_TO_WRITE,
    KEYWORDS,
    ExpressionParser,
    Scope,
    a_constraint,
    not_a_pattern,
)
lazy from mlverify.spec.passages import statement_of, surroundings
lazy from mlverify.verify.claims import Claim

_PACKAGE = Path(__file__).parent.parent
# A wheel carries specs/ inside the package; a checkout has it beside the package.
PAPERS = _PACKAGE / "specs" if (_PACKAGE / "specs").is_dir() else _PACKAGE.parent / "specs"

# As the field writes them: *CLASH, Max-IO, Ident(H). They are found in order to be refused.
_WOULD_BE_NAME = re.compile(rf"[*#]*{LETTER}[^\s=<>,]*+(?<!!)(?={GAP}*=(?!=))")
# `map` and `constraint` are not reserved: they start a statement only before `NAME =`.
_STATEMENT = re.compile(
    rf"^[^\S\n]*((?:alphabet|pattern|claim)(?!{LETTER})"
    rf"|(?:map|constraint)(?={GAP}+{_WOULD_BE_NAME.pattern}))",
    re.I | re.M,
)


def _plain(text: str) -> str:
    return re.sub(r"\r\n?|[\v\u2028]", "\n", unicodedata.normalize("NFC", text))


class Spec:
    """One file. A pattern or a map is built when it is first needed."""

    def __init__(
        self,
        text: str,
        file: str,
        folder: Path,
        bound: int | None = None,
        timeout: float | None = None,
    ) -> None:
        self._text, self._file, self._timeout = _plain(text), file, timeout
        self._definitions: dict[str, tuple[int, int]] = {}
        self.names: list[str] = []  # of the patterns
        self.maps: list[str] = []
        self.constraints: list[str] = []
        self._claims: list[tuple[int, int]] = []
        self._built: dict[str, Named | Map | Violable | NoAnswer] = {}
        self._building: list[str] = []
        self._written: dict[str, dict[str, None]] = {}  # the statements that each name rests on
        self._depths: dict[Pattern, int] = {}
        declared = None
        starts = [found.start(1) for found in _STATEMENT.finditer(self._text)]
        self._spans = list(zip([0, *starts], [*starts, len(self._text)], strict=True))
        self._borrowed: dict[str, Pattern] = {}  # the built-in patterns that it uses
        for start, end in self._spans:
            cursor = self._cursor(start, end)
            if cursor.done:
                continue
            match cursor.expect(*STATEMENTS):
                case "claim":
                    self._claims.append((cursor.last, end))
                case "pattern":
                    self.names.append(self._note_definition(cursor))
                case "map":
                    self.maps.append(self._note_definition(cursor))
                case "constraint":
                    self.constraints.append(self._note_definition(cursor))
                case _ if declared:
                    raise cursor.error("a file has at most one alphabet", start)
                case _:
                    declared = words.alphabet(cursor)
                    if not cursor.done and cursor.expect(*STATEMENTS) == "map":
                        self._note_definition(cursor)  # it lacks its name or its =
                    cursor.finish()
        self.scope = Scope(
            declared, folder, self._lookup, bound, set(self.names), set(self.maps), self.constraints
        )

    @staticmethod
    def load(path: Path, bound: int | None = None, timeout: float | None = None) -> Spec:
        shown = f"specs/{path.name}" if path.parent == PAPERS else path.as_posix()
        return Spec(read_text(path, limit=limits.SPEC_BYTES), shown, path.parent, bound, timeout)

    def _cursor(self, start: int, end: int) -> Cursor:
        return Cursor(self._text, self._file, start, end)

    def _note_definition(self, cursor: Cursor) -> str:
        if (written := cursor.peek(_WOULD_BE_NAME)) and not NAME.fullmatch(written[0]):
            plain = "_".join(NAME.findall(written[0]))
            sign = NAME.sub("", written[0])[0]
            raise cursor.error(f"a name cannot have {sign} in it; write {plain}, for instance")
        found = cursor.need(NAME, "a name")
        if found[0] in self._definitions:
            raise cursor.error(f"{found[0]} is defined twice", found.start())
        if found[0].casefold() in KEYWORDS:
            raise cursor.error(f"{found[0]} is a keyword, and cannot be a name", found.start())
        cursor.expect("=")
        self._definitions[found[0]] = cursor.last, cursor.end
        return found[0]

    @property
    def defined(self) -> list[str]:
        return list(self._definitions)

    def _lookup(self, name: str) -> Pattern | Map | Violable:
        if name in self._definitions:
            found = self._meaning(name)
            if self._building:
                self._written[self._building[-1]] |= self._written[name]
            return found
        self._borrowed[name] = built_in(name, self.defined, self.scope.alphabet)
        return self._borrowed[name]

    def pattern(self, name: str) -> Named:
        found = self.definition(name)
        if isinstance(found, Map):
            raise InputError(not_a_pattern(found))
        return found

    def definition(self, name: str) -> Named | Map:
        if isinstance(found := self._meaning(name), Violable):
            raise InputError(a_constraint(name))
        return found

    def _meaning(self, name: str) -> Named | Map | Violable:
        if name in self._building:
            raise InputError(f"{name} is defined in terms of itself")
        if name not in self._built:
            limits.whole_number("the nesting of names", len(self._building), 0, limits.NESTING)
            self._building.append(name)
            try:
                with limits.time_limit(self._timeout):
                    self._built[name] = self._parsed(name)
            except NoAnswer as stop:  # only the claims that use it go without an answer
                self._built[name] = stop
            finally:
                self._building.pop()
        if isinstance(built := self._built[name], NoAnswer):
            raise built
        return built

    def _parsed(self, name: str) -> Named | Map | Violable:
        start, end = self._definitions[name]
        cursor = self._cursor(start, end)
        parser = ExpressionParser(cursor, self.scope)
        self._written[name] = {}
        found: Named | Map | Violable
        if name in self.constraints:
            keyword, found = "constraint", replace(parser.rankings.constraint(), name=name)
        elif name in self.scope.maps:
            keyword, found = "map", renamed(parser.map(), name)
        else:
            keyword, found = "pattern", named(name, parser.expression())
        cursor.finish()
        self._written[name][statement_of(f"{keyword} {name} ={self._text[start:end]}")] = None
        if isinstance(found, Violable):
            return found
        if max(map(self._depth, patterns_in(found)), default=0) > 3 * limits.NESTING:
            message = f"the nesting of names is past the limit of {limits.NESTING}"
            raise cursor.error(message, start)
        return replace(found, written=tuple(self._written[name]))

    def _depth(self, pattern: Pattern) -> int:
        if pattern not in self._depths:
            inside = (
                filters(pattern.map) if isinstance(pattern, Image | Sources) else children(pattern)
            )
            self._depths[pattern] = 1 + max(map(self._depth, inside), default=0)
        return self._depths[pattern]

    def claims(self) -> list[Claim]:
        """Reads the whole file, so that any slip in it is found before the first answer."""
        for name in self._definitions:
            with suppress(NoAnswer):
                self._meaning(name)
        found = []
        for span in self._claims:
            with limits.time_limit(self._timeout):
                found.append(claim(self._cursor(*span), self.scope))
        statements = [self._text[start:end] for start, end in self._spans]
        borrowed = {name: "\n".join(definitions_of(p)) for name, p in self._borrowed.items()}
        around = surroundings(statements, borrowed)
        return [replace(c, surroundings=s) for c, s in zip(found, around, strict=True)]


@cache
def _paper(name: str) -> Named | None:
    """Only a finished pattern is kept, and that is the same whoever asked for it first."""
    path = PAPERS / f"{name}.mlv"
    spec = Spec(read_text(path, "utf-8"), f"specs/{path.name}", PAPERS)
    return spec.pattern(name) if name in spec.names else None


def built_in(name: str, others: Sequence[str] = (), alphabet: Alphabet = DEFAULT) -> Pattern:
    """A built-in pattern is one that a file of specs/ is named after."""
    files = sorted(path.stem for path in PAPERS.glob("*.mlv"))
    if name in files and (pattern := _paper(name)):
        return pattern
    if advice := HOW_TO_WRITE.get(name.casefold()):
        raise InputError(f"unknown pattern {name}; {advice}")
    known = list(filter(_paper, files))
    hint = did_you_mean(name, [*others, *known, *KEYWORDS])
    if not hint and alphabet.spells(name):
        hint = f"; the pattern of just this word is {{{name}}}"
    raise InputError(
        f"unknown pattern {name}{hint or '; the built-in ones are ' + ' '.join(known)}"
    )


def argument(text: str, what: str) -> Cursor:
    if not isinstance(text, str):
        raise InputError(f"the {what} is written as text, not as {text!r}")
    return Cursor(_plain(text), f"<{what}>")


def declared_alphabet(text: str | None) -> Alphabet | None:
    if text is None:
        return None
    cursor = argument(text, "alphabet")
    alphabet = words.alphabet(cursor)
    cursor.finish()
    return alphabet


def find(
    text: str,
    declared: Alphabet | None = None,
    bound: int | None = None,
    prefer_map: bool = False,
    scope: Scope | None = None,
) -> Named | Map:
    """A built-in name, FILE.mlv:NAME, a .mlv file, a .att file, or an expression.

    A .mlv file stands for its last pattern; or its last map, if that is preferred or all it has.
    An expression may be read in the `scope` of a file.
    """
    if found := re.fullmatch(r"(.+\.mlv)(?::(.+))?", text, re.I):
        spec = Spec.load(Path(found[1]), bound)
        if not spec.names and not spec.maps:
            raise InputError("it defines no pattern", Place(found[1]))
        candidates = (spec.maps if prefer_map else spec.names) or spec.maps or spec.names
        name = unicodedata.normalize("NFC", found[2] or candidates[-1])
        if name not in spec.defined:
            hint = did_you_mean(name, spec.defined) or f"; it has {', '.join(spec.defined[:20])}"
            raise InputError(
                f"it has no {'map' if prefer_map else 'pattern'} {name}{hint}", Place(found[1])
            )
        return _called(text, spec.definition(name))
    if text.casefold().endswith(".att"):
        return _called(text, sources.att(Path(text), declared, None, text))
    if re.fullmatch(r"[^\"{}()]+\.[A-Za-z]{2,4}", text):
        raise InputError(
            f'a pattern file ends in .mlv or .att; for a word list write words("{text}")'
        )
    cursor = argument(text, "pattern")
    parsed = ExpressionParser(
        cursor, scope or Scope(declared, Path(), built_in, bound)
    ).pattern_or_map()
    cursor.finish()
    return _called(cursor.since(0), parsed)


def _called(name: str, found: Pattern | Map) -> Named | Map:
    return replace(found, name=name) if isinstance(found, Map) else named(name, found)


def spec_files(paths: list[Path]) -> list[Path]:
    """Each file, and each spec in or below each folder; with no path, the papers' own."""
    found: dict[Path, Path] = {}
    for path in paths or [PAPERS]:
        inside = (file for file in path.rglob("*") if file.suffix.casefold() == ".mlv")
        for file in sorted(inside) if path.is_dir() else [path]:
            found.setdefault(file.resolve(), file)
    return list(found.values())
