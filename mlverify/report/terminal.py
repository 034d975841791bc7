"""Blocks for rich. The layout is our own, as rich's tables take seconds over a long word list."""

import re
from collections.abc import Iterable, Iterator

lazy from rich.console import Console, ConsoleOptions
lazy from rich.segment import Segment

from mlverify.model.frozen import frozen
from mlverify.report.document import Block, Document, Item, is_line
from mlverify.report.text import layout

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
    | {"≥": ">=", "≤": "<=", "…": "...", "—": "--", "→": "->", "≫": ">>"}
    | dict(zip("☞░•∼⋮⋰⋱‡█▒▲▼", ">:*~:..=#=^v", strict=True))
)
_TBU = re.compile(r"\bσμ*\b")  # a σ inside a word is somebody's Greek


def _in_ascii(text: str) -> str:
    """Our own signs. What else the console cannot encode is left to its error handler."""
    return _TBU.sub(lambda found: "s" + "m" * (len(found[0]) - 1), text).translate(_ASCII)


@frozen
class Renderable:
    blocks: list[Block]
    spaced: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        coloured = console.color_system is not None
        styles = {name: console.get_style(style) for name, style in _STYLES.items() if coloured}
        spell = _in_ascii if options.ascii_only else str
        rows = list(layout(self.blocks, options.max_width))
        if self.spaced and rows:
            first, last = self.blocks[0], self.blocks[-1]
            if not is_line(first):
                rows.insert(0, [])
            if isinstance(last, Item) and not is_line(last):
                rows.append([])
        # rich takes its time over each segment, so it gets as few as can be.
        unstyled: list[str] = []
        for row in rows:
            for span in row:
                if style := styles.get(span.style):
                    yield Segment(spell("".join(unstyled)))
                    yield Segment(spell(span.text), style)
                    unstyled = []
                else:
                    unstyled.append(span.text)
            unstyled.append("\n")
        yield Segment(spell("".join(unstyled)))


def renderable(blocks: Document | Iterable[Block], spaced: bool = False) -> Renderable:
    """With `spaced`, it stands clear of what is printed before and after it, as in a stream.

    Print it with `crop=False`: a listing's lines are left whole, so that they can be copied.
    """
    return Renderable(blocks.blocks if isinstance(blocks, Document) else list(blocks), spaced)
