"""Blocks for rich. The layout is our own, as rich's tables take seconds over a long word list."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mlverify.report.document import Block, Document, Item, Span
from mlverify.report.inline import cells
from mlverify.report.text import layout, wrapped

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions
    from rich.segment import Segment

WIDEST = 100  # longer lines of prose are hard to read
_STYLES = {
    "code": "cyan",
    "power": "cyan",
    "mark": "bold magenta",
    "strong": "bold",
    "faint": "dim",
    "holds": "green",
    "bounded": "yellow",
    "fails": "bold red",
    "open": "bold yellow",
}
_ASCII = str.maketrans(
    dict(zip("✓✗★·└┘├│─┬‘’“”×", "+x*-`'||-+''\"\"x", strict=True))
    | {"≥": ">=", "≤": "<=", "…": "..."}
)
_TBU = re.compile(r"\bσμ*\b")  # a σ inside a word is somebody's Greek


def _in_ascii(text: str) -> str:
    """Our own signs. What else the console cannot encode is left to its error handler."""
    return _TBU.sub(lambda found: "s" + "m" * (len(found[0]) - 1), text).translate(_ASCII)


@dataclass(frozen=True)
class Renderable:
    blocks: list[Block]
    in_stream: bool

    def rows(self, columns: int, ascii_only: bool) -> Iterator[list[Span]]:
        """None is wider than the console, which would crop it."""
        shown = list(layout(self.blocks, min(columns, WIDEST)))
        if self.in_stream and shown:
            first, last = self.blocks[0], self.blocks[-1]
            has_body = isinstance(last, Item) and bool(last.body) and not last.folded
            shown = [[]] * (not isinstance(first, Item)) + shown + [[]] * has_body
        for row in shown:
            if ascii_only:
                row = [Span(_in_ascii(span.text), span.style) for span in row]
            text = "".join([span.text for span in row])
            if len(text) * 2 > columns and cells(text.rstrip()) > columns:
                yield from wrapped(text, columns)
            else:
                yield row

    def __rich_console__(
        self, console: "Console", options: "ConsoleOptions"
    ) -> Iterator["Segment"]:
        from rich.segment import Segment

        coloured = console.color_system is not None
        styles = {name: console.get_style(style) for name, style in _STYLES.items() if coloured}
        line = Segment.line()
        for row in self.rows(options.max_width, options.ascii_only):
            if coloured and len(row) > 1:
                yield from (Segment(span.text, styles.get(span.style)) for span in row)
            else:
                style = styles.get(row[0].style) if row else None
                yield Segment("".join([span.text for span in row]).rstrip(), style)
            yield line


def renderable(blocks: Document | Iterable[Block]) -> Renderable:
    """Loose blocks are one part of a stream, and get the blank lines that set them apart."""
    if isinstance(blocks, Document):
        return Renderable(blocks.blocks, False)
    return Renderable(list(blocks), True)
