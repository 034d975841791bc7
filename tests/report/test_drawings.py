from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from report.samples import CONTOURS, NO2H, SPREADING, UTP, classify_run, factor, forbid

from mlverify.model.alphabet import DEFAULT, START, Alphabet, Symbol
from mlverify.model.ar import surface
from mlverify.model.explanation import judge
from mlverify.model.family import Pump
from mlverify.model.views import SUBSTRING
from mlverify.report.compose import document
from mlverify.report.compose.words import drawn
from mlverify.report.document import Figure, Hierarchy
from mlverify.report.draw.ars import draw_ar, draw_factor
from mlverify.report.draw.hierarchy import hasse
from mlverify.report.draw.shapes import Box, Stroke
from mlverify.report.draw.words import draw_family
from mlverify.report.inline import width
from mlverify.report.text import as_text

WIDE = Alphabet(
    (
        *CONTOURS,
        Symbol("0", ()),
        Symbol("!H", ("H",), apart=True),
        Symbol("21435", tuple("21435"), heavy=True),
    )
)


def typed(*drawings):
    return [line[2:] for line in as_text([Figure(drawings)]).splitlines()]


def test_spreading_and_contours_slant():
    assert typed(draw_ar(surface(CONTOURS, tuple("HHFLH")))) == [
        "  __H__   L     H",
        " /  |  \\ / \\    |",
        "σ   σ   σ   σ   σ",
    ]


def test_a_floating_tone_is_circled_and_a_gap_is_dotted():
    assert typed(draw_factor(SPREADING)) == [
        "  H    (L)    H",
        " / \\         / \\",
        "σ   σ  ...  σ   σ",
    ]


def test_a_substring_is_marked_in_the_word_with_its_edge():
    initial = forbid("p", SUBSTRING, (START, "H", "L"))
    assert as_text(drawn(judge(initial, tuple("HLL")))).splitlines()[-1].split() == [
        "word", "[#]", "[H]", "[L]", "L",
    ]  # fmt: skip


def test_a_pump_is_a_braced_stretch():
    assert typed(draw_family(DEFAULT, ("H", Pump(("L",)), "H"), "word")) == [
        "melody   H     __L__     H",
        "         |    /     \\    |",
        "  TBUs   σ   σ  ...  σ   σ",
        "  word   H   L       L   H",
        "             └───┬───┘",
        "               (L)^n",
    ]


def test_a_long_word_keeps_its_offence_in_a_small_drawing():
    for word in ("HH" + "L" * 5000 + "HH", "LH" * 900 + "LHHLHH" + "LHLLHLLLH" * 300):
        text = as_text(drawn(judge(NO2H, tuple(word))))
        assert text.count("[σ]") == 4
        assert text.count("[H]") == 2
        assert len(text.splitlines()) < 30


def test_crossing_lines_are_drawn_as_crossing():
    assert typed(draw_factor(factor("HL", 2, [(0, 1), (1, 0)]))) == ["H   L", "  X", "σ   σ"]


@given(st.lists(st.sampled_from(WIDE.names), min_size=1, max_size=12))
def test_every_line_joins_its_nodes_and_nothing_overlaps(word):
    ar = surface(WIDE, tuple(word))
    drawing = draw_ar(ar, None, tuple(word))
    nodes = [label for label in drawing.labels if label.align == "centre"]
    tones, tbus = (sorted(label.x for label in nodes if label.row == row) for row in (0, 2))
    joined = [(tones.index(link.top.x), tbus.index(link.bottom.x)) for link in drawing.links]
    assert tuple(joined) == ar.lines
    assert len({link.x for link in drawing.links}) == len(ar.lines)
    for a, b in combinations(nodes, 2):
        assert a.row != b.row or abs(a.x - b.x) > (width(a.text) + width(b.text)) / 2


def test_the_hasse_diagram_has_every_class_and_every_inclusion():
    run = classify_run(UTP)
    [hierarchy] = [block for block in document(run).body if isinstance(block, Hierarchy)]
    shapes = hasse(hierarchy).shapes
    boxes = [shape for shape in shapes if isinstance(shape, Box)]
    edges = [shape for shape in shapes if isinstance(shape, Stroke)]
    assert len(boxes) == len(run.hierarchy)
    assert len(edges) == sum(len(above) for _, above in run.hierarchy)
    assert all(edge.steps[-1][0][1] < edge.start[1] for edge in edges)
    assert sum(box.kind == "marked" for box in boxes) == 2
    for a, b in combinations(boxes, 2):
        assert any(
            max(a.corner[i], b.corner[i]) >= min(a.corner[i] + a.size[i], b.corner[i] + b.size[i])
            for i in (0, 1)
        )
