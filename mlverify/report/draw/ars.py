"""ARs as phonologists draw them: tones above TBUs, with fans for spreading and contours."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import ceil

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, Line, Tier, surface
from mlverify.model.evidence import Violation
from mlverify.model.frozen import frozen
from mlverify.model.spelling import Spelling
from mlverify.report.document import Brace, Drawing, Fate, Label, Link, Span, Text
from mlverify.report.inline import width

TONES, TBUS, SYMBOLS, FORM = 0, 2, 3, 4  # rows
GAP, BLANK = "...", ""
DESCRIPTION, GLOSS = 200, 36  # characters
SLANTS = {"/": 1, "|": 0, "\\": -1}  # how far right of a stroke its upper end lies
_UNMARKED = Violation("", "", ())
_OF_SYMBOLS = ("substring", "tier", "subsequence")  # these are marked in the word, not in its AR


@frozen
class Stretch:
    """TBUs under one brace."""

    first: int
    last: int
    text: Text
    depth: int = 0  # of the braces inside it


class _Row:
    """One tier, filled from the left."""

    def __init__(
        self, tier: Tier, row: int, hidden: Collection[int], marked: Collection[int], room: int
    ) -> None:
        self.room = room  # for what is written under a node
        self.nodes: dict[int, Label] = {}
        self.labels: list[Label] = [Label(0, row, "#")] if tier.tight[0] else []
        for node, name in enumerate(tier.labels):
            skipped = node in hidden or (node > 0 and not tier.tight[node])
            if skipped and node - 1 not in hidden:
                self.labels.append(Label(0, row, GAP))
            if node not in hidden:
                self.nodes[node] = Label(0, row, name, marked=node in marked)
                self.labels.append(self.nodes[node])
        if tier.tight[-1]:
            self.labels.append(Label(0, row, "#"))
        self.feet: dict[int, list[int]] = {}  # where each node's lines end
        self.placed = 0
        self.unlinked: list[Label] = []  # since the last line
        self.free = 0  # the first column that no label has claimed

    def _reach(self, label: Label) -> int:
        size = max(width(label.text), self.room)
        if label.marked:
            size += 2
        if label.circled:
            size += 2
        return max(size // 2, 1)

    def _claim(self, label: Label, x: int) -> None:
        self.free = x + self._reach(label) + 2

    def least(self, node: int | None) -> int:
        """Place the unlinked labels before a node, and say where its next line may end."""
        if node in self.feet:
            return self.feet[node][-1]
        for label in map(self.labels.__getitem__, range(self.placed, len(self.labels))):
            if node is not None and label is self.nodes[node]:
                return self.free + self._reach(label)
            label.x = x = self.free + self._reach(label)
            self._claim(label, x)
            self.placed += 1
            self.unlinked.append(label)
        return self.free

    def land(self, node: int, x: int) -> None:
        if node not in self.feet:
            slack = x - self.least(node)
            for label in self.unlinked:  # midway between their neighbours, or next to the first
                label.x += slack // 2 if self.feet else slack
            self.unlinked = []
            self.placed += 1
        feet = self.feet.setdefault(node, [])
        feet.append(x)
        self.nodes[node].x = (feet[0] + x) // 2
        self._claim(self.nodes[node], x)


def in_columns(
    alphabet: Alphabet, word: Word, marks: Violation | None
) -> tuple[AR, Violation | None]:
    """A word's AR, and the marks on it, with a column for each symbol instead of each TBU.

    A floating tone or a boundary has a blank for its TBU. A line to a blank is never drawn, but it
    keeps the floating tone above its symbol.
    """
    ar, column = surface(alphabet, word), alphabet.tbus(word)
    labels = dict(zip(column, ar.tbus.labels, strict=True))
    lines = [(tone, column[tbu]) for tone, tbu in ar.lines]
    floating = sorted(set(range(len(ar.tones))).difference(tone for tone, _ in lines))
    homes = [at for at, name in enumerate(word) if at not in labels for _ in alphabet[name].tones]
    lines += zip(floating, homes, strict=True)
    timing = Tier.unbroken((labels.get(at, BLANK) for at in range(len(word))), True, True)
    if marks:
        marks = replace(
            marks,
            tbus=marks.symbols or tuple(column[tbu] for tbu in marks.tbus),
            lines=tuple((tone, column[tbu]) for tone, tbu in marks.lines),
        )
    return AR(ar.tones, timing, tuple(sorted(lines))), marks


def draw_factor(factor: AR, caption: str = "") -> Drawing:
    drawing = _drawn(factor, _UNMARKED, (), (), (), {})
    middle = max((label.x for label in drawing.labels), default=0) // 2 + 1
    below = [Label(middle, SYMBOLS, Span(caption, "faint"))] if caption else []
    return replace(drawing, labels=[*drawing.labels, *below])


def draw_ar(
    ar: AR,
    marks: Violation | None = None,
    symbols: Word = (),
    hidden: Collection[int] = (),
    stretches: Sequence[Stretch] = (),
    caption: str = "word",
    fates: Mapping[Line, Fate] | None = None,
    spelling: Spelling | None = None,
) -> Drawing:
    """A whole AR with `symbols` under its TBUs, and "..." for the `hidden` TBUs and their tones.

    An edge is drawn only if it is part of what is marked.
    """
    marks = marks or _UNMARKED
    factor = marks.factor
    if factor:
        edges = [(tier.tight[0], tier.tight[-1]) for tier in (factor.tones, factor.tbus)]
    else:
        at_fault = marks.constraint.startswith("#"), marks.constraint.endswith("#")
        neither = False, False
        edges = [
            at_fault if marks.kind == "melody" else neither,
            at_fault if marks.kind in _OF_SYMBOLS else neither,
        ]
    tones, tbus = (
        Tier(tier.labels, (start, *tier.tight[1:-1], end) if tier.labels else (start,))
        for tier, (start, end) in zip((ar.tones, ar.tbus), edges, strict=True)
    )
    syllables = spelling.syllables if spelling else ()
    edged = AR(tones, tbus, ar.lines)
    drawing = _drawn(edged, marks, symbols, hidden, stretches, fates or {}, syllables)
    for label in drawing.labels:
        label.marked |= label.text == "#"
        if label.text == "#" and symbols and marks.kind in _OF_SYMBOLS:
            label.row = SYMBOLS
    rows = [(TONES, "melody"), (TBUS, "TBUs"), (SYMBOLS, caption)]
    labels = list(drawing.labels)
    if syllables:
        rows.append((FORM, "form"))
    if spelling and (gloss := spelling.entry.gloss):
        rows.append((rows[-1][0] + 1, "gloss"))
        brief = gloss if len(gloss) <= GLOSS else gloss[: GLOSS - 1] + "…"
        labels.append(Label(0, rows[-1][0], f"‘{brief}’", "left"))
    labels += [Label(-3, row, Span(name, "faint"), "right") for row, name in rows if symbols]
    braces = [replace(brace, row=brace.row + rows[-1][0] - SYMBOLS) for brace in drawing.braces]
    return replace(drawing, labels=labels, braces=braces)


def _drawn(
    ar: AR,
    marks: Violation,
    symbols: Word,
    hidden: Collection[int],
    stretches: Sequence[Stretch],
    fates: Mapping[Line, Fate],
    syllables: Sequence[str] = (),
) -> Drawing:
    lines = [line for line in ar.lines if line[1] not in hidden]
    linked = {tone for tone, tbu in ar.lines if ar.tbus.labels[tbu] != BLANK}
    unseen = {tone for tone, _ in ar.lines} - {tone for tone, _ in lines}
    room = max(map(width, {*symbols, *syllables}), default=0)
    tones = _Row(ar.tones, TONES, unseen, set(marks.tones), 0)
    tbus = _Row(ar.tbus, TBUS, hidden, set(marks.tbus), room)
    for node, label in tones.nodes.items():
        label.circled = node not in linked
    tangled = ar.has_crossing_lines()
    place = _crossing if tangled else _staircase
    at_fault = set(marks.lines)
    links = [
        Link(
            tones.nodes[line[0]],
            tbus.nodes[line[1]],
            x,
            stroke,
            line in at_fault,
            tangled,
            fates.get(line, "kept"),
        )
        for line, (x, stroke) in zip(lines, place(lines, tones, tbus), strict=True)
        if line[0] in linked
    ]
    _square_edges(tones, tbus)
    labels = tones.labels + tbus.labels
    for at, tbu in tbus.nodes.items() if symbols else ():
        labels.append(Label(tbu.x, SYMBOLS, Span(symbols[at], "code")))
        if marks.kind in _OF_SYMBOLS or tbu.text == BLANK:
            labels[-1].marked, tbu.marked = tbu.marked, False
    if syllables:
        labels += [Label(tbu.x, FORM, syllables[at]) for at, tbu in tbus.nodes.items()]
    braces = [
        Brace(int(tbus.nodes[s.first].x), int(tbus.nodes[s.last].x), 4 + 2 * s.depth, s.text)
        for s in stretches
        if s.first in tbus.nodes and s.last in tbus.nodes
    ]
    return Drawing(f"The AR {ar}"[:DESCRIPTION], labels, links, braces)


def _place_in_fan(before: int, node: int, after: int) -> int:
    """1 for the first of a node's several lines, -1 for the last, and 0 for any other."""
    if before != node == after:
        return 1
    if before == node != after:
        return -1
    return 0


def _stroke(slant: float) -> str:
    """For a line whose upper end lies so far right of its lower end."""
    if slant == 0:
        return "|"
    return "/" if slant > 0 else "\\"


def _staircase(lines: Sequence[Line], tones: _Row, tbus: _Row) -> list[tuple[int, str]]:
    """Lines that do not cross follow one another; the outer two of each fan slant."""
    found: list[tuple[int, str]] = []
    for at, (tone, tbu) in enumerate(lines):
        before = lines[at - 1] if at else (-1, -1)
        after = lines[at + 1] if at + 1 < len(lines) else (-1, -1)
        spreads = _place_in_fan(before[0], tone, after[0])
        gathers = _place_in_fan(before[1], tbu, after[1])
        stroke = _stroke(spreads or -gathers)
        slant = SLANTS[stroke]
        x = max(tones.least(tone) - slant, tbus.least(tbu) + slant)
        tones.land(tone, x + slant)
        tbus.land(tbu, x - slant)
        found.append((x, stroke))
    tones.least(None)
    tbus.least(None)
    return found


def _crossing(lines: Sequence[Line], tones: _Row, tbus: _Row) -> list[tuple[int, str]]:
    """No well-formed AR needs this. Each stroke stands midway, and an X where two meet."""
    tones.least(None)
    tbus.least(None)
    ends = [(tones.nodes[tone].x, tbus.nodes[tbu].x) for tone, tbu in lines]
    middles = [ceil((top + bottom) / 2) for top, bottom in ends]
    shared = Counter(middles)
    return [
        (x, "X" if shared[x] > 1 else _stroke(top - bottom))
        for x, (top, bottom) in zip(middles, ends, strict=True)
    ]


def _square_edges(*rows: _Row) -> None:
    """Closing edge marks stand in one column, clear of every node."""
    closing = [r.labels[-1] for r in rows if len(r.labels) > 1 and r.labels[-1].text == "#"]
    x = max((label.x for label in closing), default=0)
    for label in closing:
        label.x = x
