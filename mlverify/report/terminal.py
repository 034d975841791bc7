"""Blocks for rich. The layout is our own, as rich's tables take seconds over a long word list."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mlverify.report.document import Block, Document, Heading, Item
from mlverify.report.text import in_ascii, layout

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


@dataclass(frozen=True)
class Renderable:
    blocks: list[Block]
    spaced: bool

    def __rich_console__(
        self, console: "Console", options: "ConsoleOptions"
    ) -> Iterator["Segment"]:
        from rich.segment import Segment

        coloured = console.color_system is not None
        styles = {name: console.get_style(style) for name, style in _STYLES.items() if coloured}
        spell = in_ascii if options.ascii_only else str
        rows = list(layout(self.blocks, min(options.max_width, WIDEST)))
        if self.spaced and rows:
            first, last = self.blocks[0], self.blocks[-1]
            rows = [[]] * (not _one_line(first)) + rows + [[]] * _open_below(last)
        pending: list[str] = []  # unstyled text goes to rich in as few pieces as can be
        for row in rows:
            for span in row:
                if style := styles.get(span.style):
                    yield Segment(spell("".join(pending)))
                    yield Segment(spell(span.text), style)
                    pending = []
                else:
                    pending.append(span.text)
            yield Segment(spell("".join(pending)))
            yield Segment.line()
            pending = []


def _one_line(block: Block) -> bool:
    return isinstance(block, Item) and (block.folded or not block.body)


def _open_below(block: Block) -> bool:
    return isinstance(block, Item | Heading) and not _one_line(block)


def renderable(blocks: Document | Iterable[Block], spaced: bool = False) -> Renderable:
    """With `spaced`, it stands clear of what is printed before and after it, as in a stream."""
    return Renderable(blocks.blocks if isinstance(blocks, Document) else list(blocks), spaced)
