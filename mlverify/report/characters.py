"""Drawings in characters, for terminals, plain text and Markdown."""

from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from mlverify.report.document import (
    LEAST,
    SIGNS,
    Drawing,
    Hierarchy,
    Label,
    Place,
    Span,
    Style,
    Text,
)
from mlverify.report.draw.ars import SLANTS
from mlverify.report.inline import cells, spans, typed

Row = list[Span]  # already as it is typed; the styles only colour it

Grid = list[list[tuple[str, Style]]]
_BLANK: tuple[str, Style] = (" ", "")
_DASHED = {"/": "⋰", "|": "⋮", "\\": "⋱"}
_STRUCK = "‡"


class _Canvas:
    def __init__(self) -> None:
        self.cells: dict[tuple[int, int], tuple[str, Style]] = {}

    def write(self, x: int, row: int, text: str, style: Style = "") -> int:
        for character in text:
            if size := cells(character):
                self.cells[row, x] = character, style
                self.cells.update({(row, x + 1): ("", style)} if size > 1 else {})
            else:
                self.cells[row, x - 1] = self.cells.get((row, x - 1), _BLANK)[0] + character, style
            x += size
        return x

    def label(self, label: Label) -> None:
        parts = [Span(typed(span), span.style) for span in spans(label.text)]
        if label.circled:
            parts = [Span("("), *parts, Span(")")]
        if label.marked:
            parts = [Span("[" + "".join(part.text for part in parts) + "]", "mark")]
        last = sum(cells(part.text) for part in parts) - 1
        x = int(label.x) - {"left": 0, "centre": last // 2, "right": last}[label.align]
        for part in parts:
            x = self.write(x, int(label.row), part.text, part.style)

    def grid(self) -> Grid:
        if not self.cells:
            return []
        rows, columns = zip(*self.cells, strict=True)
        across = range(min(columns), max(columns) + 1)
        return [[self.cells.get((y, x), _BLANK) for x in across] for y in range(max(rows) + 1)]


def _painted(drawing: Drawing) -> Grid:
    canvas = _Canvas()
    for link in drawing.links:
        # A line from a distant tone or TBU runs level until it reaches its stroke.
        slant, row = SLANTS.get(link.stroke, 0), int(link.top.row)
        for foot, node, y in (
            (link.x + slant, link.top, row),
            (link.x - slant, link.bottom, row + 1),
        ):
            if foot != node.x and not link.tangled:
                left, right = sorted((foot, int(node.x)))
                canvas.write(left, y, "_" * (right - left + 1))
    for link in drawing.links:
        drawn = {"kept": link.stroke, "added": _DASHED.get(link.stroke, ":"), "lost": _STRUCK}
        style: Style = "mark" if link.marked or link.fate != "kept" else ""
        canvas.write(link.x, int(link.top.row) + 1, drawn[link.fate], style)
    for brace in drawing.braces:
        middle = (brace.left + brace.right) // 2
        canvas.write(brace.left, brace.row, "└" + "─" * (brace.right - brace.left - 1) + "┘")
        canvas.write(middle, brace.row, "┬")
        canvas.label(Label(middle, brace.row + 1, brace.text))
    for frame in drawing.frames:
        for row in range(frame.top, frame.bottom + 1):
            canvas.write(frame.left, row, "[", "mark")
            canvas.write(frame.right, row, "]", "mark")
    for label in drawing.labels:
        canvas.label(label)
    return canvas.grid()


def _cut(grid: Grid, room: int) -> Iterator[Grid]:
    """Between labels where that can be done."""
    at, size = 0, len(grid[0])
    while at < size:
        end = at + room
        if end < size:
            clear = (
                x for x in range(end, at + room // 2, -1) if all(r[x][0] in " _─" for r in grid)
            )
            end = next(clear, end)
        band = [row[at:end] for row in grid]
        while len(band) > 1 and all(cell == _BLANK for cell in band[-1]):
            band.pop()
        yield band
        at = end


def figure_rows(drawings: Sequence[Drawing], room: int) -> list[Row]:
    """Drawings side by side while they fit. One that is too wide goes on in bands."""
    bands: list[Grid] = []
    for grid in filter(None, map(_painted, drawings)):
        size = len(grid[0])
        if bands and (used := len(bands[-1][0])) + 6 + size <= room:
            pairs = zip_longest(bands[-1], grid)
            bands[-1] = [
                (left or [_BLANK] * used) + [_BLANK] * 6 + (right or [_BLANK] * size)
                for left, right in pairs
            ]
        else:
            bands += _cut(grid, room)
    rows: list[Row] = []
    for band in bands:
        if rows:
            rows.append([])
        for row in band:
            while row and row[-1] == _BLANK:
                row.pop()
            groups = groupby(row, key=lambda cell: cell[1])
            rows.append([Span("".join(text for text, _ in run), style) for style, run in groups])
    return rows


def hierarchy_rows(hierarchy: Hierarchy) -> Iterator[tuple[str, str, Text]]:
    """The classes as a tree from the top: the branch, its continuation, and the class.

    Lines that cross cannot be read in characters, so each class hangs from one class above it.
    """
    known = {place.name: place for place in hierarchy.places}
    below: dict[str | None, list[Place]] = {}
    for place in reversed(hierarchy.places):
        above = [name for name in place.above if name in known]
        # Its own tier-based form is the superclass that a reader expects.
        parent = max(above, key=lambda name: name.endswith(place.name), default=None)
        below.setdefault(parent, []).append(place)

    def branch(parent: str | None, rails: str) -> Iterator[tuple[str, str, Text]]:
        places = below.get(parent, [])
        for place in places:
            last = place is places[-1]
            twig, rail = ("", "") if parent is None else ("└ ", "  ") if last else ("├ ", "│ ")
            sign = LEAST if place.least else SIGNS[place.status] if place.status else "·"
            style: Style = "strong" if place.least else "faint" if place.status == "fails" else ""
            text = Span(sign, place.status or ""), " ", Span(place.name, style)
            yield (
                rails + twig,
                rails + rail + "  ",
                (text, Span(place.size and f"  {place.size}", "faint")),
            )
            yield from branch(place.name, rails + rail)

    yield from branch(None, "")
    yield (
        "",
        "",
        Span("(Each class is drawn under just one of the classes that include it.)", "faint"),
    )
