"""SVG: one picture for a web page, or a whole report as a file of its own."""

from collections.abc import Iterable
from html import escape

from mlverify.report.characters import Row
from mlverify.report.document import (
    Block,
    Document,
    Figure,
    Heading,
    Hierarchy,
    Item,
    Paragraph,
    Plot,
    Span,
    unfolded,
)
from mlverify.report.draw import plots
from mlverify.report.draw.hierarchy import hasse
from mlverify.report.draw.shapes import COLUMN, Box, Picture, Point, Shape, Stroke, picture
from mlverify.report.inline import spans, visible
from mlverify.report.text import layout, wrapped

SERIF = "'Charis SIL', Charter, 'Noto Serif', Cambria, Georgia, serif"
MONO = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
# Attributes rather than a style sheet, so that a picture keeps its look wherever it is pasted.
_SPANS = {
    "": "",
    "code": f' font-family="{MONO}" font-size="13.3"',
    "mark": f' font-family="{MONO}" font-size="13.3" font-weight="bold"',
    "power": ' font-style="italic" font-size="12"',
    "strong": ' font-weight="bold"',
    "faint": ' opacity=".68"',
    "holds": ' font-weight="bold" fill="#1a7f4b"',
    "bounded": ' font-weight="bold" fill="#96690a"',
    "fails": ' font-weight="bold" fill="#c0362c"',
    "open": ' font-weight="bold" fill="#96690a"',
}
_STROKES = {
    "plain": "",
    "marked": ' stroke-width="2.6"',
    "faint": ' stroke-opacity=".3"',
    "dashed": ' stroke-dasharray="3 4"',
}
_BOXES = {
    "plain": ' fill="none"',
    "marked": ' fill="#f5b800" fill-opacity=".28" stroke-width="1.5"',
    "bar": ' fill-opacity=".25" stroke-width="0"',
    "inside": ' fill="#3aa76d" fill-opacity=".14"',
    "outside": ' fill="none" stroke-opacity=".4" stroke-dasharray="3 2"',
}
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}
_KEEP_SPACES = ' xml:space="preserve" style="white-space:pre"'
COLUMNS, MARGIN, LEADING = 88, 24, 21  # of a report's page


def _pair(point: Point) -> str:
    return f"{round(point[0], 1):g} {round(point[1], 1):g}"


def _text(at: Point, row: Iterable[Span], attributes: str = "") -> str:
    parts, raised = [], 0
    for span in row:
        # Browsers disagree on baseline-shift, and all know dy.
        height = 5 if span.style == "power" else 0
        style = _SPANS[span.style]
        if height != raised:
            style += f' dy="{raised - height}"'
        raised = height
        text = escape(span.text, False)
        parts.append(f"<tspan{style}>{text}</tspan>" if style else text)
    x, y = _pair(at).split()
    return f'<text x="{x}" y="{y}"{attributes}>{"".join(parts)}</text>' if parts else ""


def _step(points: tuple[Point, ...]) -> str:
    """A line to one point, or a curve by way of two others."""
    command = "L" if len(points) == 1 else "C"
    return command + " ".join(map(_pair, points))


def _shape(shape: Shape) -> str:
    if isinstance(shape, Stroke):
        steps = map(_step, shape.steps)
        path = f"M{_pair(shape.start)}{''.join(steps)}"
        return f'<path d="{path}" fill="none" stroke="currentColor"{_STROKES[shape.kind]}/>'
    if isinstance(shape, Box):
        x, y, wide, high = f"{_pair(shape.corner)} {_pair(shape.size)}".split()
        place = f'x="{x}" y="{y}" width="{wide}" height="{high}" rx="{shape.radius:g}"'
        return f'<rect {place} stroke="currentColor"{_BOXES[shape.kind]}/>'
    attributes = "" if shape.align == "centre" else f' text-anchor="{_ANCHORS[shape.align]}"'
    if shape.small or shape.faint:
        attributes += f' font-size="{11.5 if shape.small else 13}"'
    return _text(shape.baseline, spans(shape.text), attributes)


def element(drawn: Picture, attributes: str = "", scale: float = 1) -> str:
    wide, high = _pair((drawn.size[0] * scale, drawn.size[1] * scale)).split()
    return (
        f'<svg{attributes} width="{wide}" height="{high}" '
        f'viewBox="{_pair(drawn.corner)} {_pair(drawn.size)}" role="img" font-family="{SERIF}" '
        'font-size="16" text-anchor="middle" fill="currentColor" stroke-linecap="round">'
        f"<title>{escape(visible(drawn.description))}</title>"
        f"{''.join(map(_shape, drawn.shapes))}</svg>"
    )


class _Page:
    """SVG wraps no text, so the terminal's layout breaks the lines."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = float(MARGIN)

    def rows(self, rows: Iterable[Row], indent: int, attributes: str = "") -> None:
        for row in rows:
            self.y += LEADING
            self.parts.append(_text((MARGIN + indent * COLUMN, self.y - 6), row, attributes))

    def prose(self, rows: list[Row], indent: int) -> None:
        for span in (span for row in rows for span in row if span.style == "power"):
            span.text = span.text.removeprefix("^")
        self.rows(rows, indent)

    def pictures(self, pictures: Iterable[Picture], indent: int) -> None:
        left, right, tallest = MARGIN + indent * COLUMN, MARGIN + COLUMNS * COLUMN, 0.0
        x = left
        for drawn in pictures:
            scale = min((right - left) / drawn.size[0], 1)
            if x > left and x + drawn.size[0] > right:
                x, self.y, tallest = left, self.y + tallest + 8, 0
            self.parts.append(element(drawn, f' x="{x:.0f}" y="{self.y:.0f}"', scale))
            x, tallest = x + drawn.size[0] + 40, max(tallest, drawn.size[1] * scale)
        self.y += tallest

    def flow(self, blocks: Iterable[Block], indent: int = 0) -> None:
        room = COLUMNS - indent
        for block in blocks:
            match block:
                case Figure():
                    self.pictures(map(picture, block.drawings), indent)
                case Hierarchy():
                    self.pictures([hasse(block)], indent)
                case Plot():
                    self.pictures(plots.pictures(block), indent)
                case Paragraph():
                    self.prose(wrapped(block.text, room, 40), indent)
                case Heading():
                    self.y += 10
                    self.rows(wrapped(block.text, room * 5 // 6), indent, ' font-size="18"')
                case Item():
                    badge = Span(f"{block.sign}{block.badge.strip()}  ", block.status or "strong")
                    aside = (Span("  [", "faint"), block.aside, Span("]", "faint"))
                    head = badge, block.title, aside if block.aside else ()
                    self.prose(wrapped(head, room), indent)
                    if block.body:
                        self.y += 6
                    self.flow(block.body, indent + 3)
                case _:
                    grid = list(layout([block], room))
                    for span in (span for row in grid for span in row if span.style == "power"):
                        span.style = ""  # raised, it would put the columns out of line
                    self.rows(grid, indent, _SPANS["code"] + _KEEP_SPACES)
            self.y += 8


def write(document: Document) -> str:
    page = _Page()
    page.rows([spans(document.title)], 0, ' font-size="21" font-weight="bold"')
    page.y += 12
    page.flow(unfolded(document.pages))
    size = f"{2 * MARGIN + COLUMNS * COLUMN:.0f}", f"{page.y + MARGIN:.0f}"
    return "\n".join(
        [
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
            f'viewBox="0 0 {" ".join(size)}" font-family="{SERIF}" font-size="15" color="#1c1c1c" '
            'fill="currentColor">',
            f"<title>{escape(visible(document.title))}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *filter(None, page.parts),
            "</svg>\n",
        ]
    )
