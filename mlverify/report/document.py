"""The document model: what a report says, apart from how any one format sets it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

Status = Literal["holds", "bounded", "fails", "open"]  # "bounded" holds, but only within a bound
SIGNS: dict[Status, str] = {"holds": "✓", "bounded": "~", "fails": "✗", "open": "?"}
LEAST = "★"  # a least class
SHADE = "░"

# A word is "code"; "mark" is the part of it at issue, and "power" the n of (L)^n.
Style = Literal["", "code", "mark", "power", "strong", "faint"] | Status
CODE = ("code", "mark", "power")


Fate = Literal["kept", "added", "lost"]  # of an association line, under a rule


@dataclass(slots=True)
class Span:
    text: str
    style: Style = ""
    target: str = ""  # the anchor of an item, where a format has links


Text = str | Span | tuple["Text", ...]  # never markup: each format escapes it


@dataclass(slots=True)
class Label:
    """Text on a drawing's grid, whose unit is one character of a terminal."""

    x: float
    row: float
    text: Text
    align: Literal["left", "centre", "right"] = "centre"
    marked: bool = False
    circled: bool = False


@dataclass(slots=True)
class Link:
    """An association line. In characters it is one `stroke`, in the column `x`."""

    top: Label
    bottom: Label
    x: int
    stroke: str
    marked: bool = False
    tangled: bool = False  # in an AR whose lines cross
    fate: Fate = "kept"


@dataclass(slots=True)
class Brace:
    """Under the columns from `left` to `right`, with its text on the next row."""

    left: int
    right: int
    row: int
    text: Text


@dataclass(slots=True)
class Frame:
    """Around the rows from `top` to `bottom`; its sides stand in the columns `left` and `right`."""

    left: int
    right: int
    top: int
    bottom: int


@dataclass(slots=True)
class Drawing:
    description: str  # for those who cannot see it
    labels: Sequence[Label]
    links: Sequence[Link] = ()
    braces: Sequence[Brace] = ()
    frames: Sequence[Frame] = ()


@dataclass(slots=True)
class Place:
    """A class in the hierarchy."""

    name: str
    above: tuple[str, ...]
    status: Status | None  # None if it was not asked about
    least: bool
    size: str  # of a grammar for the pattern


@dataclass(slots=True)
class Hierarchy:
    places: Sequence[Place]  # each before the classes above it


@dataclass(slots=True)
class Bar:
    share: float
    expected: float | None = None  # where a tick stands
    marked: bool = False


@dataclass(slots=True)
class Plot:
    """Bars in rows and columns, all to one scale."""

    description: str
    rows: Sequence[Text]
    columns: Sequence[Text]
    bars: Sequence[Sequence[Bar]]  # by row, and then by column


@dataclass(slots=True)
class Heading:
    text: Text


@dataclass(slots=True)
class Paragraph:
    text: Text


@dataclass(slots=True)
class Facts:
    rows: Sequence[tuple[str, Text]]


@dataclass(slots=True)
class Table:
    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    numeric: tuple[int, ...] = ()  # the columns to set flush right
    shaded: frozenset[tuple[int, int]] = frozenset()  # cells, by row and column
    drawings: Sequence[Drawing] = ()  # for each row, of what its second cell has in notation

    @property
    def typed_rows(self) -> Sequence[Sequence[Text]]:
        """For the formats that have only characters to shade with."""
        if not self.shaded:
            return self.rows
        return [
            [(SHADE, cell) if (y, x) in self.shaded else cell for x, cell in enumerate(row)]
            for y, row in enumerate(self.rows)
        ]


@dataclass(slots=True)
class Figure:
    drawings: Sequence[Drawing]  # side by side


@dataclass(slots=True)
class Listing:
    source: str
    wraps: bool = False  # otherwise its lines stay whole, so that it can be copied


@dataclass(slots=True)
class Item:
    """An answer or a constraint: one line, and the evidence under it."""

    status: Status | None
    badge: str  # "holds", "no", "rejected", "3."
    title: Text
    aside: Text = ""  # what the answer is worth
    body: Sequence[Block] = ()
    folded: bool = False  # a terminal leaves the body out, and HTML closes it
    anchor: str = ""

    @property
    def sign(self) -> str:
        """What stands before the badge."""
        return f"{SIGNS[self.status]} " if self.status else ""


@dataclass(slots=True)
class Fold:
    """Detail for files. A terminal leaves it out, and HTML closes it unless it is `open`."""

    title: str
    body: Sequence[Block]
    open: bool = False


Block = Heading | Paragraph | Facts | Table | Figure | Hierarchy | Plot | Listing | Item | Fold


@dataclass(slots=True)
class Document:
    title: str
    summary: Sequence[Block]
    body: Sequence[Block]
    closing: Sequence[Block]  # how to repeat it
    verbose: bool = False
    index: str = ""  # the address of a page that lists it, for the formats that have links

    @property
    def blocks(self) -> list[Block]:
        """For a terminal, where the end is what stays in view."""
        ordered = [*self.body, *self.summary]
        return unfolded([*ordered, *self.closing]) if self.verbose else ordered

    @property
    def pages(self) -> list[Block]:
        """For a file, which is read from the top."""
        return [*self.summary, *self.body, *self.closing]


def is_line(block: Block) -> bool:
    """Whether it is an item that shows no body. Several of these make a list."""
    return isinstance(block, Item) and (block.folded or not block.body)


def unfolded(blocks: Iterable[Block]) -> list[Block]:
    found: list[Block] = []
    for block in blocks:
        if isinstance(block, Fold):
            found += [Heading(block.title), *unfolded(block.body)]
        elif isinstance(block, Item):
            found.append(replace(block, body=unfolded(block.body), folded=False))
        else:
            found.append(block)
    return found
