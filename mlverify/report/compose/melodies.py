"""The melodies of a list, by themselves and against groups."""

from collections.abc import Callable, Sequence
from itertools import groupby, islice

from mlverify.model.findings import LEVEL
from mlverify.model.tallies import LENGTH, ONSET, Cell, Crosstab, Melodies, MelodyCount, Shape
from mlverify.model.wording import counted
from mlverify.report.compose.lists import reading
from mlverify.report.compose.phrases import (
    code,
    entry_text,
    expected_text,
    faint,
    joined,
    listed,
    name,
    notes,
    p_text,
    panels,
    percent,
    say,
    strong,
)
from mlverify.report.document import Bar, Block, Fold, Heading, Plot, Span, Table, Text

SHOWN = 20  # rows of a table that has over twice as many; the rest are folded away
FOLDED = 1_000  # and past these, they are left to --json and .csv
PLOTTED = 10  # melodies
WIDTH = 64  # characters for the columns of counts in one table
PANELS = 12  # such tables
ACROSS = 6  # columns of a plot


def melody_text(melody: str) -> Text:
    return code(melody) if melody else "toneless"


def group_text(group: str) -> str:
    return group or "(empty)"


def long_table[Item](
    header: Sequence[Text],
    items: Sequence[Item],
    row: Callable[[Item], Sequence[Text]],
    numeric: Sequence[int],
    plural: str,
    totals: Sequence[Text] = (),
) -> list[Block]:
    """The first rows, and the rest folded away."""
    shown = len(items) if len(items) <= 2 * SHOWN else SHOWN
    rows = list(map(row, items[:shown]))
    blocks: list[Block] = [Table(header, [*rows, totals] if totals else rows, tuple(numeric))]
    if rest := items[shown : shown + FOLDED]:
        blocks.append(say(faint(f"These are the first {SHOWN} of {len(items):,} {plural}.")))
        table = Table(header, list(map(row, rest)), tuple(numeric))
        blocks.append(Fold(f"The next {len(rest):,}", [table, *_left_out(len(items), plural)]))
    return blocks


def _left_out(total: int, plural: str) -> list[Block]:
    if total <= SHOWN + FOLDED:
        return []
    return [say(faint(f"All {total:,} {plural} are in the JSON, and in a .csv report."))]


def melodies(found: Melodies) -> list[Block]:
    lexicon = found.lexicon
    forms = counted(len(lexicon.counted), "distinct form" if lexicon.spelt else "form")
    total = strong(counted(len(found.melodies), "melody", "melodies"))
    blocks: list[Block] = [say(total, f" in the {forms} of ", name(lexicon.source), ".")]
    if found.crosstab:
        blocks += crosstab(found.crosstab)
    else:
        blocks += _counts(found.melodies)
    return [*blocks, *notes(found.notes), Heading("The list"), *reading(lexicon)]


def _counts(found: Sequence[MelodyCount]) -> list[Block]:
    def row(each: MelodyCount) -> list[Text]:
        examples = joined(map(entry_text, each.examples))
        return [melody_text(each.melody), f"{each.count:,}", percent(each.share), examples]

    def shapes(each: MelodyCount) -> list[Text]:
        lengths = groupby(each.shapes, lambda shape: shape.length)
        parts = [(faint(f"{length}: "), _shapes(list(some))) for length, some in lengths]
        return [melody_text(each.melody), joined(parts, "; ")]

    first = found[:PLOTTED]
    plot = Plot(
        "The share of the forms that has each melody",
        [melody_text(each.melody) for each in first],
        ["share of forms"],
        [[Bar(each.share)] for each in first],
    )
    return [
        *long_table(("melody", "forms", "share", "examples"), found, row, (1, 2), "melodies"),
        plot,
        Heading("How each melody lies on words of each length"),
        *long_table(("melody", "TBUs: tone strings (forms)"), found, shapes, (), "melodies"),
    ]


def _shapes(shapes: list[Shape]) -> Text:
    return listed([(code(shape.word), f" ({shape.count:,})") for shape in shapes], 6)


def crosstab(table: Crosstab) -> list[Block]:
    row_name = "tone" if table.by == ONSET else "melody"
    by = "length in TBUs" if table.by == LENGTH else table.by
    return [
        Heading(f"{row_name.capitalize()} by {by}"),
        say(f"The number of {'TBUs' if table.by == ONSET else 'forms'}:"),
        *_grid(table, row_name, counts=True),
        say("Observed over expected. ", faint(_RATIO_KEY)),
        *_grid(table, row_name, counts=False),
        _plot(table),
        say(faint(_PLOT_KEY)),
        Heading("Departures from chance"),
        *_departures(table, row_name),
    ]


def _count_text(cell: Cell) -> Text:
    return strong(f"{cell.count:,}") if cell.verdict == "rule" else f"{cell.count:,}"


def _ratio_text(cell: Cell) -> Text:
    ratio = f"{cell.ratio:.2f}" if cell.ratio < 100 else f"{cell.ratio:,.0f}"
    if cell.verdict != "rule":
        return ratio
    return strong(f"{'▲' if cell.count > cell.expected else '▼'}{ratio}")


def _is_turned(table: Crosstab) -> bool:
    """Many groups with few melodies are easier to read down the page."""
    return len(table.groups) > max(len(table.melodies), ACROSS // 2)


def _grid(table: Crosstab, row_name: str, counts: bool) -> list[Block]:
    """The counts with their totals, or else the ratios; as many columns at a time as fit a page."""
    turned = _is_turned(table)
    down, across = (table.groups, table.melodies) if turned else (table.melodies, table.groups)
    row_text, column_text = (group_text, melody_text) if turned else (melody_text, group_text)
    corner, plural = (table.by, "groups") if turned else (row_name, "rows")

    def panel(columns: list[str]) -> list[Block]:
        def row(key: str) -> list[Text]:
            cells = (table.cells[(column, key) if turned else (key, column)] for column in columns)
            if counts:
                return [row_text(key), *map(_count_text, cells), f"{down[key]:,}"]
            return [row_text(key), *map(_ratio_text, cells)]

        header: list[Text] = [corner, *map(column_text, columns)]
        if not counts:
            return long_table(header, list(down), row, range(1, len(header)), plural)
        totals = ["all", *(f"{across[column]:,}" for column in columns), f"{sum(down.values()):,}"]
        numeric = range(1, len(header) + 1)
        return long_table([*header, "all"], list(down), row, numeric, plural, totals)

    first, *more = islice(panels(across, WIDTH), PANELS)
    if not more:
        return panel(first)
    rest = [block for columns in more for block in panel(columns)]
    return [
        *panel(first),
        say(faint(f"These are the first {len(first)} of {len(across):,} columns.")),
        Fold(f"The next {counted(sum(map(len, more)), 'column')}", rest, open=len(more) == 1),
    ]


_RATIO_KEY = (
    "Expected is the row's total times the column's, over the whole. "
    "▲ and ▼ mark what is commoner or rarer as a rule, and not by chance."
)
_PLOT_KEY = "A bar is a share of its group, and the tick is the share in all groups together."


def _plot(table: Crosstab) -> Plot:
    def bar(cell: Cell) -> Bar:
        return Bar(cell.share, cell.expected / table.groups[cell.group], cell.verdict == "rule")

    about = f"The share of each {'tone' if table.by == ONSET else 'melody'} by {table.by}"
    if _is_turned(table):
        groups, tones = list(table.groups)[:SHOWN], list(table.melodies)[:ACROSS]
        bars = [[bar(table.cells[melody, group]) for melody in tones] for group in groups]
        return Plot(about, list(map(group_text, groups)), list(map(melody_text, tones)), bars)
    groups, tones = list(table.groups)[:ACROSS], list(table.melodies)[:PLOTTED]
    bars = [[bar(table.cells[melody, group]) for group in groups] for melody in tones]
    return Plot(about, list(map(melody_text, tones)), list(map(group_text, groups)), bars)


def _departures(table: Crosstab, row_name: str) -> list[Block]:
    found = [cell for cell in table.cells.values() if cell.verdict != "chance"]
    found.sort(key=lambda cell: (cell.verdict != "rule", cell.p))
    method = (
        f"p bounds the probability that chance gives such a count in any of the table's "
        f"{counted(len(table.cells), 'cell')}."
    )
    if not found:
        return [say(f"No cell has p < {LEVEL}. ", faint(method))]
    cause, control = {
        LENGTH: ("owed to length", "as many would have it if each TBU drew its tone by itself"),
        ONSET: ("owed to position", "it is gone among TBUs at one position in words of one length"),
    }.get(table.by, ("owed to length", "it is gone among forms of one length"))

    def row(cell: Cell) -> list[Text]:
        side = "commoner" if cell.count > cell.expected else "rarer"
        verdict = Span(side, "strong") if cell.verdict == "rule" else f"{side}, {cause}"
        counts = f"{cell.count:,}", expected_text(cell.expected), p_text(cell.p)
        example = entry_text(cell.example) if cell.example else ""
        return [melody_text(cell.melody), group_text(cell.group), *counts, verdict, example]

    header = row_name, table.by, "found", "expected", "p", "reading", "for example"
    if any(cell.verdict == "positional" for cell in found):
        method += f" A departure is “{cause}” if, for all that this list can show, {control}."
    return [*long_table(header, found, row, (2, 3, 4), "cells"), say(faint(method))]
