"""Bar plots, as pictures and in characters."""

from collections.abc import Iterator, Sequence

from mlverify.report.document import Bar, Plot, Span, Text
from mlverify.report.draw.shapes import Box, Picture, Shape, Stroke, Words
from mlverify.report.inline import plain, width

PANEL = 3  # columns in one picture, so that it fits a phone
LETTER, ROW, VALUE = 7.5, 19.0, 36.0  # in pixels: a label's letter, a bar's row, and its percentage
LONGEST = 16  # characters of a label


def _full_scale(plot: Plot) -> float:
    return max(max(bar.share, bar.expected or 0) for row in plot.bars for bar in row)


def _percent(bar: Bar) -> str:
    return "<1%" if 0 < bar.share < 0.005 else f"{bar.share:.0%}"


def _short(label: Text) -> Text:
    return label if width(label) <= LONGEST else plain(label)[: LONGEST - 1] + "…"


def _panels(plot: Plot, size: int) -> Iterator[range]:
    count = len(plot.columns)
    return (range(first, min(first + size, count)) for first in range(0, count, size))


def pictures(plot: Plot) -> list[Picture]:
    return [_picture(plot, panel) for panel in _panels(plot, PANEL)]


def _picture(plot: Plot, panel: range) -> Picture:
    length = 240.0 if len(plot.columns) == 1 else 72.0
    pixels, step = length / _full_scale(plot), length + VALUE
    labels = list(map(_short, plot.rows))
    margin = LETTER * max(map(width, labels)) + 14
    shapes: list[Shape] = [
        Words((-8, ROW * (y + 1)), label, "right", small=True) for y, label in enumerate(labels)
    ]
    bottom = ROW * (len(labels) + 0.5)
    for at, column in enumerate(panel):
        left = at * step
        shapes.append(Words((left, 0), _short(plot.columns[column]), "left", small=True))
        shapes.append(Stroke((left, ROW / 2), [((left, bottom),)], "faint"))
        for y, row in enumerate(plot.bars, 1):
            shapes += _bar(row[column], left, ROW * y, pixels)
    size = margin + step * len(panel) + 12, bottom + ROW
    return Picture(plot.description, shapes, (-margin, -ROW * 0.7), size)


def _bar(bar: Bar, left: float, y: float, pixels: float) -> Iterator[Shape]:
    end = left + bar.share * pixels
    if bar.share:
        yield Box((left, y - 5), (end - left, 10), 0, "marked" if bar.marked else "bar")
    if bar.expected is not None:
        tick = left + bar.expected * pixels
        yield Stroke((tick, y - 7), [((tick, y + 7),)], "marked")
        end = max(end, tick)
    yield Words((end + 5, y), Span(_percent(bar), "strong" if bar.marked else ""), "left", True)


def typed_rows(plot: Plot, room: int) -> Iterator[list[Span]]:
    labels = [plain(_short(label)) for label in plot.rows]
    margin = max(map(width, labels)) + 2
    length = max(min(40, room - margin - 7), 5) if len(plot.columns) == 1 else LONGEST - 4
    step, scale = length + 7, _full_scale(plot)

    def line(label: str, cells: Sequence[Span]) -> list[Span]:
        padded = [Span(c.text + " " * (step - width(c.text)), c.style) for c in cells[:-1]]
        return [Span(label + " " * (margin - width(label))), *padded, cells[-1]]

    for panel in _panels(plot, max((room - margin) // step, 1)):
        if panel.start:
            yield []
        yield line("", [Span(plain(_short(plot.columns[x])), "strong") for x in panel])
        for label, row in zip(labels, plot.bars, strict=True):
            yield line(label, [_typed_bar(row[x], length, scale) for x in panel])


def _typed_bar(bar: Bar, length: int, scale: float) -> Span:
    characters = list(("█" if bar.marked else "▒") * round(bar.share / scale * length))
    if bar.expected is not None:
        at = round(bar.expected / scale * length)
        characters += " " * (at - len(characters))
        characters.insert(at, "|")
    return Span(f"{''.join(characters)} {_percent(bar)}")
