"""Running text, as every format needs it: flat, free of control characters, and measured."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
lazy from urllib.parse import quote

from mlverify.report.document import CODE, Span, Text

_BREAKS = re.compile(r"\s*[\t\n\r\u2028\u2029]\s*")
# Controls, the marks that reorder a line, lone surrogates, and what XML forbids.
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def visible(text: str) -> str:
    """One line that shows its control characters instead of obeying them."""
    if text.isprintable():
        return text
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def anchor(name: str) -> str:
    """A place in a page, as an id that any address can hold."""
    return quote(visible(name), safe="/:").replace("%", "_")


def spans(text: Text) -> list[Span]:
    if isinstance(text, str):
        return [Span(visible(text))] if text else []
    if isinstance(text, Span):
        return [Span(visible(text.text), text.style, text.target)] if text.text else []
    return [span for part in text for span in spans(part)]


def runs(text: Text) -> Iterator[tuple[bool, list[Span]]]:
    """The spans, with those that make up one word of code together, and whether they do."""
    for is_code, group in groupby(spans(text), key=lambda span: span.style in CODE):
        yield is_code, list(group)


def typed(span: Span) -> str:
    """A span in characters alone, with no loss of meaning."""
    if span.style == "mark":
        return f"[{span.text}]"
    return f"^{span.text}" if span.style == "power" else span.text


def plain(text: Text) -> str:
    if isinstance(text, str):
        return visible(text)
    if isinstance(text, Span) and text.text:  # as most cells of a long table are
        return visible(typed(text))
    return "".join(map(typed, spans(text)))


@cache
def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def cells(text: str) -> int:
    """How many columns of a terminal it takes."""
    return len(text) if text.isascii() else sum(map(_cells, text))


def width(text: Text) -> int:
    return cells(plain(text))
