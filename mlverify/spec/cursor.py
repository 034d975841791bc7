"""A place in a spec's text, from which the parsers take what they expect.

What is a token depends on the alphabet and on where it stands (`-` in `melody-local`, `A - B` and
`1-2`), so there is no separate lexer.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mlverify.model import limits
from mlverify.model.errors import InputError, Place, did_you_mean

# A name or a word is defined by the punctuation that it excludes: \w would miss ˥ and accents.
LETTER = r"""(?:[^\s{}()\[\]<>,|&~=:;/"“”#.…*+?^!\-–—−⋊⋉]|!(?!=|<=))"""
NAME = re.compile(LETTER + "+")
HYPHENATED = re.compile(rf"{LETTER}+(?:[-–]{LETTER}+)*")
QUOTED = r'(?:"(?:[^"\\\n]|\\.)+"|“[^“”"\n]+”)'  # a symbol of any characters
_STRING = re.compile(r'"((?:\\"|[^"\n])*)"|[“„]([^“”"\n]*)[“”"]')
REGEX = rf"/(?:{QUOTED}|[^/])*+/"
_BEFORE_CONTEXT = rf'(?:[-–—−]>|→)(?:{QUOTED}|[^/"(){{}},>→])*+/(?!/)'  # this slash opens no regex
_PIECES = re.compile(rf'{QUOTED}|"[^"\n]*"|//[^\n]*|{_BEFORE_CONTEXT}|{REGEX}|[^"/\-–—−→]+|.')
GAP = r"(?:\s|//[^\n]*+)"  # white space or a whole comment; whatever looks ahead must pass both
_BLANK = re.compile(GAP + "*")
_NUMBER = re.compile(r"[0-9]+")
_PLAIN = str.maketrans("–—−", "---")  # as a word processor leaves a hyphen
_TYPESET = {"->": "→", "<->": "↔", "<=": "≤", ">=": "≥", "!=": "≠"}
STATEMENTS = ("alphabet", "pattern", "claim", "map", "constraint")


def unquoted(text: str) -> str:
    """A symbol, from its bare or its quoted spelling."""
    if text.startswith('"'):
        return re.sub(r'\\(["\\])', r"\1", text[1:-1])
    return text[1:-1] if text.startswith("“") else text


def comments_in(statement: str) -> list[str]:
    pieces = _PIECES.findall(statement) if "//" in statement else []
    return [piece for piece in pieces if piece.startswith("//")]


class Cursor:
    def __init__(self, text: str, file: str, start: int = 0, end: int | None = None) -> None:
        self.text = text
        self.file = file
        self.end = len(text) if end is None else end
        self.last = start  # where the last thing taken ended
        self._expected: list[str] = []
        self._depth = 0
        self.move(start)

    def move(self, to: int) -> None:
        self.last = to
        self.at: int = _BLANK.match(self.text, to, self.end).end()  # type: ignore[union-attr]
        self._expected = []

    @property
    def done(self) -> bool:
        return self.at >= self.end

    @property
    def on_new_line(self) -> bool:
        return "\n" in self.text[self.last : self.at]

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at, self.end)

    def take(self, pattern: re.Pattern[str], what: str) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self.move(found.end())
        else:
            self._expected.append(what)
        return found

    def need(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if found := self.take(pattern, what):
            return found
        raise self.unexpected()

    def accept(self, *tokens: str) -> str | None:
        """The first of these keywords or marks that comes next. Keywords are in any letter case."""
        for token in tokens:
            end = min(self.at + len(token), self.end)
            if self.text[self.at : end].translate(_PLAIN).casefold() == token and not (
                token.isalpha() and NAME.match(self.text, end, self.end)
            ):
                self.move(end)
                return token
            if token in _TYPESET and self.text.startswith(_TYPESET[token], self.at, self.end):
                self.move(self.at + 1)
                return token
        self._expected += [f"`{token}`" for token in tokens]
        return None

    def expect(self, *tokens: str) -> str:
        if token := self.accept(*tokens):
            return token
        raise self.unexpected()

    def string(self) -> str | None:
        found = self.take(_STRING, "a quoted text")
        return found and (found[2] if found[1] is None else found[1].replace('\\"', '"'))

    def number(self, what: str, least: int, most: int) -> int:
        digits = self.need(_NUMBER, "a number")
        with self.blaming(digits.start()):
            return limits.whole_number(what, int(digits[0].lstrip("0")[:30] or 0), least, most)

    def listed[T](self, item: Callable[[], T], close: str) -> list[T]:
        """Items with commas between them, and perhaps after the last, up to a closing bracket."""
        items = []
        while not self.accept(close):
            items.append(item())
            if self.expect(",", close) == close:
                break
        return items

    def since(self, start: int) -> str:
        """The text taken from there on, on one line and without comments."""
        pieces = _PIECES.findall(self.text, start, self.last)
        return " ".join("".join(p for p in pieces if not p.startswith("//")).split())

    def finish(self) -> None:
        if not self.done:
            self._expected.append("the end of the statement")
            raise self.unexpected()

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth >= limits.NESTING:
            raise self.error(f"nesting is past the limit of {limits.NESTING} levels")
        self._depth += 1
        yield
        self._depth -= 1

    @contextmanager
    def blaming(self, at: int) -> Iterator[None]:
        """Give this place to any complaint that has none."""
        try:
            yield
        except InputError as error:
            if error.place and error.place.line:
                raise
            raise self.error(str(error), at) from None

    def place(self, at: int) -> Place:
        start = self.text.rfind("\n", 0, at) + 1
        end = self.text.find("\n", at)
        line = self.text[start : end if end >= 0 else None]
        return Place(self.file, self.text.count("\n", 0, at) + 1, at - start + 1, line)

    def error(self, message: str, at: int | None = None) -> InputError:
        return InputError(message, self.place(self.at if at is None else at))

    def unexpected(self) -> InputError:
        *others, last = dict.fromkeys(self._expected)
        wanted = f"{', '.join(others)} or {last}" if others else last
        if self.done:
            return self.error(f"expected {wanted}, but the statement ends here", self.last)
        found = (self.peek(NAME) or [self.text[self.at]])[0][:30]
        keywords = [word.strip("`") for word in self._expected if word.strip("`").isalpha()]
        if self.on_new_line:
            keywords += STATEMENTS
        hint = did_you_mean(found, keywords)
        if found == "#":
            hint = "; a comment starts with //"
        elif self.on_new_line and found.casefold() in ("map", "constraint"):
            hint = f"; a definition is written {found} NAME = …, with no space in the name"
        return self.error(f"expected {wanted}, but found {found!r}{hint}")
