"""Derivations as a paper sets them, and the evidence that is made of them."""

from collections.abc import Sequence
from itertools import zip_longest

from mlverify.model.derivation import (
    IN_FULL,
    Contrast,
    Derivation,
    Disagreement,
    Example,
    Row,
    WrongRow,
    WrongRows,
)
from mlverify.model.spelling import Spelling
from mlverify.report.compose.phrases import faint, listed, name, say, strong
from mlverify.report.document import Block, Figure, Fold, Table, Text
from mlverify.report.draw.derivations import changed_text, draw_change, form_text, marked_text
from mlverify.report.draw.words import family_text
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.tableaux import tableau

UNCHANGED = "—"
SIDE_BY_SIDE = 4  # words in one table
HEADING = 24  # characters of a map's name above a column
TIES = 3  # outputs of one input that are set out


def _applied(derivation: Derivation) -> list[Row]:
    return [row for row in derivation.rows if row.changes is not None]


def _cell(derivation: Derivation, row: Row) -> Text:
    return changed_text(derivation.alphabet, row) if row.changes else faint(UNCHANGED)


def input_text(derivation: Derivation) -> Text:
    return form_text(derivation.alphabet, derivation.word)


def output_text(*derivations: Derivation) -> Text:
    """Of one input."""
    found = [form_text(d.alphabet, d.output) for d in derivations if d.output is not None]
    return listed(found, TIES) or "no output"


def why_none(derivation: Derivation) -> Text:
    """A clause about a word that has no output."""
    last = derivation.rows[-1]
    if last.before == derivation.word:
        return last.why_none
    return "it becomes ", form_text(derivation.alphabet, last.before), ", and ", last.why_none


def derivation_tables(derivations: Sequence[Derivation]) -> list[Block]:
    """Of one map: a row for each rule, and a column for each word."""
    blocks: list[Block] = []
    stepwise = [each for each in derivations if len(each.rows) != 1 or not each.rows[0].tableau]
    for at in range(0, len(stepwise), SIDE_BY_SIDE):
        some = stepwise[at : at + SIDE_BY_SIDE]
        columns = [[_cell(each, row) for row in _applied(each)] for each in some]
        names = [name(row.name) for row in max(map(_applied, some), key=len)]
        rows: list[Sequence[Text]] = list(zip_longest(names, *columns, fillvalue=""))
        rows.append((strong("output"), *map(output_text, some)))
        blocks.append(Table(("input", *map(input_text, some)), rows))
    return blocks + _tableaux(derivations) + _stopped(derivations)


def _tableaux(derivations: Sequence[Derivation]) -> list[Block]:
    """Tied derivations share theirs."""
    found = dict.fromkeys(row.tableau for each in derivations for row in each.rows if row.tableau)
    return [block for each in found for block in tableau(each)]


def _stopped(derivations: Sequence[Derivation]) -> list[Block]:
    return [
        say(name(each.map), " has no output for ", input_text(each), ": ", why_none(each), ".")
        for each in derivations
        if each.output is None
    ]


def beside(derivations: Sequence[Derivation], titles: Sequence[Text]) -> Table:
    """Of one input, by different rules."""
    columns = [[(name(row.name), _cell(d, row)) for row in _applied(d)] for d in derivations]
    rows: list[list[tuple[Text, Text]]] = [[("input", input_text(d)) for d in derivations]]
    rows += map(list, zip_longest(*columns, fillvalue=("", "")))
    rows.append([(strong("output"), output_text(d)) for d in derivations])
    header = [cell for title in titles for cell in (title, "")]
    return Table(header, [[cell for pair in row for cell in pair] for row in rows])


def step_by_step(derivation: Derivation, spelling: Spelling | None = None) -> list[Block]:
    """The ARs before and after each rule that applies. The spelling is that of the input."""
    blocks: list[Block] = []
    for row in derivation.rows:
        if row.changes:
            before = form_text(derivation.alphabet, row.before)
            blocks += [
                say(name(row.name), ": ", before, " → ", _cell(derivation, row)),
                Figure(draw_change(derivation.alphabet, row, spelling)),
            ]
            spelling = None
    return blocks


def key_to_lines() -> Block:
    return say(faint("Lines that a rule removes are struck through; those it adds are dashed."))


def _folded_steps(*derivations: Derivation) -> list[Block]:
    return [
        Fold(f"The ARs, rule by rule, in {each.map}", [*steps, key_to_lines()])
        for each in derivations
        if (steps := step_by_step(each))
    ]


def how_derived(derivation: Derivation) -> list[Block]:
    """To follow a sentence about the derivation's input or output."""
    blocks = derivation_tables([derivation]) + _folded_steps(derivation)
    if derivation.output is None:
        return blocks
    takes = " takes ", input_text(derivation), " to ", output_text(derivation)
    return [say(name(derivation.map), takes, ":"), *blocks]


def disagreement(found: Disagreement) -> list[Block]:
    left, right = found.left[0].map, found.right[0].map
    if left == right:
        left, right = "the left side", "the right side"
    gives = [
        (name(title), " gives ", output_text(*side))
        for title, side in ((left, found.left), (right, found.right))
    ]
    ones, others = found.left[:TIES], found.right[:TIES]
    both = ones + others
    if max(len(left), len(right)) > HEADING:
        left, right = "the first", "the second"
    titles = [name(left)] * len(ones) + [name(right)] * len(others)
    return [
        say("For the input ", input_text(both[0]), ", ", gives[0], " but ", gives[1], "."),
        beside(both, titles),
        *_tableaux(both),
        *_stopped(both),
        *_folded_steps(*both),
    ]


def wrong_rows(found: WrongRows) -> list[Block]:
    entries = [row.pair.entries for row in found.rows if row.pair.entries]
    glossed = any(entry.gloss for entry, _ in entries)

    def spelt(row: WrongRow, side: int, tones: Text) -> Text:
        if row.pair.entries is None:
            return tones
        entry = row.pair.entries[side]
        as_tones = entry.text.replace(" ", "") == "".join(entry.tones or ())
        return tones if as_tones else (entry.text, " ", tones)

    def cells(row: WrongRow) -> list[Text]:
        about: list[Text] = []
        if row.pair.entries:
            entry = row.pair.entries[0]
            about = [str(entry.line), entry.gloss] if glossed else [str(entry.line)]
        return [
            *about,
            spelt(row, 0, form_text(found.alphabet, row.pair.input)),
            spelt(row, 1, form_text(found.alphabet, row.pair.output)),
            output_text(*row.derivations),
        ]

    header = ["line"] if entries else []
    if glossed:
        header.append("gloss")
    header += ["input", "expected", "derived"]
    distinct = list({row.pair.input: row.derivations[0] for row in found.rows}.values())
    wrong = f"{len(found.rows):,} of the {counted(found.total, 'pair')}"
    shown = "Its derivations" if len(distinct) <= IN_FULL else f"The first {IN_FULL} derivations"
    return [
        say(name(distinct[0].map), " gets ", strong(wrong), " wrong."),
        Table(header, list(map(cells, found.rows)), (0,) if entries else ()),
        say(shown, ":"),
        *derivation_tables(distinct[:IN_FULL]),
    ]


def families_text(found: Contrast) -> Text:
    return listed([family_text(found.alphabet, family) for family in found.families])


def contrast(found: Contrast) -> list[Block]:
    def marked(word: tuple[str, ...], stretch: range) -> Text:
        if not stretch:
            return form_text(found.alphabet, word)
        return marked_text(found.alphabet, word, [stretch])

    def output(example: Example) -> Text:
        return "no output" if example.output is None else marked(example.output, example.in_output)

    rows = [
        (family_text(found.alphabet, family), marked(each.word, each.in_word), output(each))
        for family, each in zip(found.families, found.examples, strict=True)
    ]
    return [Table(("inputs", "for example", "its output"), rows), say(found.why)]
