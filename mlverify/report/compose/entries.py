"""Tables of the entries of a word list, with what a pattern says of each."""

from collections import Counter
from collections.abc import Sequence

from mlverify.model.evidence import Judgement
from mlverify.model.lexicon import Entry
from mlverify.model.verdict import Answer
from mlverify.report.compose.phrases import code, faint, listed, number, say, strong, worth
from mlverify.report.document import (
    Block,
    Fold,
    Table,
    Text,
)
from mlverify.report.inline import plain
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.words import judged_text, judgement, reasons

DRAWN = 12  # so many words are each drawn; more make a table
EXAMPLES = 3
NAMED = 30  # exceptions on a terminal; a file has them all


def exceptions(verdicts: Sequence[Answer]) -> list[Block]:
    """The entries that refute a claim."""
    lead = say("The list has ", strong(counted(len(verdicts), "exception")), ":")
    blocks = [lead, *judged_entries(verdicts[:NAMED])]
    if rest := verdicts[NAMED:]:
        blocks.append(say(faint(f"These are the first {NAMED}.")))
        blocks.append(Fold(f"The other {len(rest):,}", judged_entries(rest)))
    return blocks + offenders(verdicts)


def entry_table(
    entries: Sequence[Entry], header: tuple[str, ...], cells: Sequence[tuple[Text, ...]]
) -> Table:
    glossed = any(entry.gloss for entry in entries)
    numbered = any(entry.line for entry in entries)  # a form that was typed has no line
    columns = ["form", "gloss"] if glossed else ["form"]

    def about(entry: Entry) -> tuple[Text, ...]:
        form = (entry.text, entry.gloss) if glossed else (entry.text,)
        return (str(entry.line or ""), *form) if numbered else form

    rows = [about(entry) + more for entry, more in zip(entries, cells, strict=True)]
    if numbered:
        return Table(["line", *columns, *header], rows, (0,))
    return Table([*columns, *header], rows)


def judged_entries(verdicts: Sequence[Answer]) -> list[Block]:
    """A reason that all the entries share is given once."""
    entries = [verdict.entry for verdict in verdicts if verdict.entry]
    header, cells = verdict_cells(verdicts)
    why = cells[0][-1]
    if len(cells) <= EXAMPLES or not why or any(row[-1] != why for row in cells):
        return [entry_table(entries, header, cells)]
    return [say("For each, ", why, "."), entry_table(entries, header[:-1], [c[:-1] for c in cells])]


def drawn_entries(verdicts: Sequence[Answer]) -> list[Block]:
    """Those that came with their spelling."""
    found = [v.witness for v in verdicts if isinstance(v.witness, Judgement) and v.witness.spelling]
    blocks = [block for judged in found for block in judgement(judged)]
    return [Fold("The simplest of them, drawn", blocks)] if blocks else []


def verdict_cells(verdicts: Sequence[Answer]) -> tuple[tuple[str, ...], list[tuple[Text, ...]]]:
    scored = any(isinstance(v.witness, Judgement) and v.witness.score is not None for v in verdicts)
    known: dict[object, tuple[Text, ...]] = {}  # a long list has few distinct tone strings

    def if_scored(cell: str) -> list[str]:
        return [cell] if scored else []

    def cells(verdict: Answer) -> tuple[Text, ...]:
        judged = verdict.witness
        if not isinstance(judged, Judgement):
            return (code(verdict.subject), *if_scored(""), worth(verdict))
        if (key := (judged.pattern, judged.word or judged.ar, verdict.exact)) not in known:
            why = reasons(judged, 2) if judged.score is None else _penalties(judged)
            doubt = "" if verdict.exact else f" [{worth(verdict)}]"
            score = if_scored("" if judged.score is None else number(judged.score))
            known[key] = (judged_text(judged), *score, plain((why, doubt)))
        return known[key]

    return ("tones", *if_scored("score"), "violations"), list(map(cells, verdicts))


def _penalties(judged: Judgement) -> Text:
    counts = Counter((p.kind, p.constraint) for p in judged.penalties)
    parts: list[Text] = [
        (f"*{text}", "" if kind == "substring" else f" in the {kind}", f" × {n}" if n > 1 else "")
        for (kind, text), n in counts.items()
    ]
    parts += [v.why for v in judged.violations if v.weight is None and v.kind != "weighted"]
    return listed(parts)


def offenders(verdicts: Sequence[Answer]) -> list[Block]:
    """Which constraints do the rejecting, where that is hard to see from the entries."""
    judged = (v.witness for v in verdicts if isinstance(v.witness, Judgement))
    counts = Counter(
        key for j in judged for key in {(v.constraint, v.kind): 0 for v in j.violations}
    )
    if len(verdicts) <= DRAWN or len(counts) < 2:
        return []
    rows = [(f"{n:,}", code(text), kind) for (text, kind), n in counts.most_common()]
    return [Table(("entries", "violate", "kind"), rows, (0,))]
