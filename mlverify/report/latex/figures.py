"""Pictures in TikZ. None uses a style or a macro of the report's, so each can be lifted out."""

from collections.abc import Callable

from mlverify.report.document import Text
from mlverify.report.draw.shapes import Box, Picture, Point, Shape, Stroke

POINTS = 0.68  # to a pixel, so that 16 pixels are type of 11 points
_STROKES = {
    "plain": "",
    "marked": "[very thick]",
    "faint": "[black!30]",
    "dashed": "[densely dashed]",
}
_BOXES = {
    "plain": "",
    "marked": ", thick, fill=orange!40!yellow!30",
    "bar": ", draw=none, fill=black!25",
    "inside": ", fill=green!10",
    "outside": ", densely dashed, black!40",
}
_ANCHORS = {"left": "base west", "centre": "base", "right": "base east"}


def _point(point: Point) -> str:
    return f"({round(point[0], 1):g},{round(-point[1], 1) + 0:g})"


def _shape(shape: Shape, text: Callable[[Text], str]) -> str:
    if isinstance(shape, Stroke):
        steps = (
            " .. controls {} and {} .. {}".format(*map(_point, step))
            if len(step) > 1
            else f" -- {_point(step[0])}"
            for step in shape.steps
        )
        return rf"\draw{_STROKES[shape.kind]} {_point(shape.start)}{''.join(steps)};"
    if isinstance(shape, Box):
        corners = f"rounded corners={shape.radius * POINTS:.1f}pt"
        box = f"{_point(shape.corner)} rectangle +{_point(shape.size)}"
        return rf"\draw[{corners}{_BOXES[shape.kind]}] {box};"
    options = [] if shape.align == "centre" else [f"anchor={_ANCHORS[shape.align]}"]
    if shape.small or shape.faint:
        options.append(r"font=\scriptsize" if shape.small else r"font=\footnotesize")
    node = f"node[{', '.join(options)}]" if options else "node"
    return rf"\{node} at {_point(shape.baseline)} {{{text(shape.text)}}};"


def tikz(drawn: Picture, text: Callable[[Text], str], line: float) -> str:
    """Scaled down if it is wider than `line` points."""
    options = [f"x={POINTS}pt", f"y={POINTS}pt", "anchor=base", "inner sep=0pt", "line cap=round"]
    options.append("baseline=0pt")
    if (scale := line / (drawn.size[0] * POINTS)) < 1:
        options += [f"scale={scale:.3f}", "transform shape"]
    shapes = (f"  {_shape(shape, text)}" for shape in drawn.shapes)
    begin = rf"\begin{{tikzpicture}}[{', '.join(options)}]"
    return "\n".join([begin, *shapes, r"\end{tikzpicture}"])
