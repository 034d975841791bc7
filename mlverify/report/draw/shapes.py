"""Drawings as lines, boxes and words in the plane. SVG and TikZ only spell these out."""

from dataclasses import dataclass
from typing import Literal

from mlverify.report.document import Brace, Drawing, Frame, Label, Link, Text
from mlverify.report.inline import cells, spans

# In pixels, from the top left, for type of 16 pixels.
COLUMN, ROW = 8.0, 22.0
RADIUS = 10.5  # of the ring or box around a node

Point = tuple[float, float]


@dataclass(slots=True)
class Words:
    at: Point  # halfway up the letters
    text: Text
    align: Literal["left", "centre", "right"] = "centre"
    small: bool = False

    @property
    def baseline(self) -> Point:
        return self.at[0], self.at[1] + (4 if self.small else 5)

    @property
    def faint(self) -> bool:
        return all(span.style == "faint" for span in spans(self.text))


@dataclass(slots=True)
class Stroke:
    """From its first point through each step: a point, or the three of a cubic curve."""

    start: Point
    steps: list[tuple[Point, ...]]
    kind: Literal["plain", "marked", "faint", "dashed"] = "plain"


@dataclass(slots=True)
class Box:
    corner: Point
    size: Point
    radius: float
    kind: Literal["plain", "marked", "inside", "outside", "bar"] = "plain"


Shape = Words | Stroke | Box


@dataclass(slots=True)
class Picture:
    description: str
    shapes: list[Shape]  # later ones lie on top
    corner: Point
    size: Point


def picture(drawing: Drawing) -> Picture:
    shapes: list[Shape] = list(map(_frame, drawing.frames))
    shapes += [stroke for link in drawing.links for stroke in _line(link)]
    labels = list(drawing.labels)
    for brace in drawing.braces:
        shapes.append(_brace(brace))
        labels.append(Label((brace.left + brace.right) / 2, brace.row + 0.6, brace.text))
    across, down = [0.0], [0.0]
    for label in labels:
        x, y = _point(label)
        x += {"left": -COLUMN / 2, "centre": 0, "right": COLUMN / 2}[label.align]
        size = COLUMN * sum(cells(span.text) for span in spans(label.text))
        half = max(size / 2 + 4, RADIUS)
        if label.marked or label.circled:
            radius = RADIUS if label.circled else 3
            box = Box((x - half, y - RADIUS), (2 * half, 2 * RADIUS), radius)
            box.kind = "marked" if label.marked else "plain"
            shapes.append(box)
        shapes.append(Words((x, y), label.text, label.align))
        left = x - {"left": 0, "centre": size / 2, "right": size}[label.align]
        across += left, left + size
        down.append(y)
    margin = RADIUS + 4
    corner = min(across) - margin + 4, -margin
    size_ = max(across) + margin - 4 - corner[0], max(down) + 2 * margin
    return Picture(drawing.description, shapes, corner, size_)


def _point(label: Label) -> Point:
    return label.x * COLUMN, label.row * ROW


def _line(link: Link) -> list[Stroke]:
    (x, y), (u, v) = _point(link.top), _point(link.bottom)
    # A fan meets in one point under its tone, and a contour in one point above its TBU.
    top, bottom = (RADIUS if n.marked or n.circled else RADIUS - 2 for n in (link.top, link.bottom))
    line = Stroke((x, y + top), [((u, v - bottom),)], "marked" if link.marked else "plain")
    if link.fate == "added":
        line.kind = "dashed"
    return [line, *_bars((x, y + top), (u, v - bottom))] if link.fate == "lost" else [line]


def _bars(start: Point, end: Point) -> list[Stroke]:
    """The two short bars that delink a line. They stand low, where the lines of a fan are apart."""
    foot, line = complex(*end), complex(*start) - complex(*end)
    along = line / abs(line)
    across = 4.5j * along
    middles = (foot + 0.4 * line + step * along for step in (-1.6, 1.6))
    ends = ((middle - across, middle + across) for middle in middles)
    return [Stroke((a.real, a.imag), [((b.real, b.imag),)]) for a, b in ends]


def _frame(frame: Frame) -> Box:
    size = (frame.right - frame.left) * COLUMN, (frame.bottom - frame.top + 1) * ROW
    return Box((frame.left * COLUMN, (frame.top - 0.5) * ROW), size, 4, "marked")


def _brace(brace: Brace) -> Stroke:
    left, right = brace.left * COLUMN - 6, brace.right * COLUMN + 6
    middle, top, curl = (left + right) / 2, (brace.row - 0.55) * ROW, 5
    level, tip = top + curl, top + 2 * curl
    return Stroke(
        (left, top),
        [
            ((left, level), (left, level), (left + curl, level)),
            ((middle - curl, level),),
            ((middle, level), (middle, level), (middle, tip)),
            ((middle, level), (middle, level), (middle + curl, level)),
            ((right - curl, level),),
            ((right, level), (right, level), (right, top)),
        ],
    )
