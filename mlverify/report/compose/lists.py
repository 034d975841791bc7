"""Word lists: how one was read, and what a pattern says of many words."""

from collections import Counter
from collections.abc import Sequence

from mlverify.model.evidence import Judgement
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.verdict import Answer
from mlverify.report.compose.phrases import (
    code,
    counted,
    entry_text,
    faint,
    listed,
    name,
    notes,
    number,
    say,
    status,
    strong,
    worth,
)
from mlverify.report.compose.verdicts import answer
from mlverify.report.compose.words import judged_text, reasons
from mlverify.report.document import (
    SIGNS,
    Block,
    Facts,
    Fold,
    Heading,
    Paragraph,
    Span,
    Table,
    Text,
)
from mlverify.report.inline import plain

DRAWN = 12  # so many words are each drawn; more make a table
EXAMPLES = 3


def reading(lexicon: Lexicon) -> list[Block]:
    """What was read and what was not, and in which notation."""
    distinct = counted(len(lexicon.words), "distinct tone string")
    facts: list[tuple[str, Text]] = [
        ("source", lexicon.source),
        ("notation", lexicon.notation),
        ("symbols", code(" ".join(lexicon.alphabet.names)) if lexicon.read else "none"),
        ("read", f"{len(lexicon.read):,} of {counted(len(lexicon.entries), 'form')}; {distinct}"),
        ("refused", f"{len(lexicon.refused):,}" if lexicon.refused else "none"),
    ]
    if warned := sum(entry.warning is not None for entry in lexicon.entries):
        facts.append(("warnings", f"{warned:,}"))
    blocks: list[Block] = [Facts(facts)]
    if lexicon.refused:
        first: dict[str | None, Entry] = {e.cause: e for e in reversed(lexicon.refused)}
        rows = [
            (f"{count:,}", cause, (first[cause].text, faint(f" (line {first[cause].line})")))
            for cause, count in lexicon.refusals.items()
        ]
        blocks.append(Table(("refused", "why", "for example"), rows, (0,)))
    return blocks + notes(lexicon.notes)


def readings(lexicon: Lexicon) -> list[Block]:
    """Every form beside its tones, or the reason that it has none."""
    spelt = {word: code(lexicon.alphabet.spell(word)) for word in lexicon.words}

    def result(entry: Entry) -> Text:
        found = Span(f"✗ {entry.error}", "fails") if entry.tones is None else spelt[entry.tones]
        return (found, faint(f" (warning: {entry.warning})")) if entry.warning else found

    return [entry_table(lexicon.entries, ("tones",), [(result(e),) for e in lexicon.entries])]


def entry_table(
    entries: Sequence[Entry], header: tuple[str, ...], cells: Sequence[tuple[Text, ...]]
) -> Table:
    glossed = any(entry.gloss for entry in entries)
    columns = ("line", "form", "gloss") if glossed else ("line", "form")

    def about(entry: Entry) -> tuple[Text, ...]:
        form = str(entry.line), entry.text
        return (*form, entry.gloss) if glossed else form

    rows = [about(entry) + more for entry, more in zip(entries, cells, strict=True)]
    return Table(columns + header, rows, (0,))


def forms(entries: Sequence[Entry], lexicon: Lexicon | None, most: int = EXAMPLES) -> Text:
    """A few entries in running text, with their tones."""

    def form(entry: Entry) -> Text:
        tones = lexicon.alphabet.spell(entry.tones) if lexicon and entry.tones else entry.text
        if tones == entry.text:
            return entry_text(entry)
        return entry_text(entry), " ", code(tones)

    return listed(list(map(form, entries)), most)


def judgements(verdicts: Sequence[Answer]) -> list[Block]:
    typed = [verdict for verdict in verdicts if verdict.entry is None]
    listed_in = [verdict for verdict in verdicts if verdict.entry is not None]
    blocks: list[Block] = []
    if len(typed) <= DRAWN:
        blocks += map(answer, typed)
    else:
        header, cells = _verdict_cells(typed)
        blocks.append(
            Table(
                ("verdict", *header), [(_badge(v), *c) for v, c in zip(typed, cells, strict=True)]
            )
        )
    if unanswered := [(v.entry, v.reason or "") for v in listed_in if v.entry and v.holds is None]:
        table = entry_table([e for e, _ in unanswered], ("why",), [(why,) for _, why in unanswered])
        blocks += [Heading("Entries with no answer"), table]
    for title, state in ("Accepted within a bound only", "bounded"), ("Rejected entries", "fails"):
        if found := [verdict for verdict in listed_in if status(verdict) == state]:
            blocks += [Heading(title), *_listed_entries(found), *_offenders(found)]
    accepted = [verdict for verdict in listed_in if status(verdict) == "holds"]
    if any(isinstance(v.witness, Judgement) and v.witness.score is not None for v in accepted):
        blocks.append(Fold("Scores of the accepted entries", _listed_entries(accepted)))
    told = dict.fromkeys(note for verdict in listed_in for note in verdict.notes)
    return blocks + notes(told)


def _listed_entries(verdicts: Sequence[Answer]) -> list[Block]:
    """A reason that all the entries share is given once."""
    entries = [verdict.entry for verdict in verdicts if verdict.entry]
    header, cells = _verdict_cells(verdicts)
    why = cells[0][-1]
    if len(cells) <= EXAMPLES or not why or any(row[-1] != why for row in cells):
        return [entry_table(entries, header, cells)]
    return [say("For each, ", why, "."), entry_table(entries, header[:-1], [c[:-1] for c in cells])]


def _badge(verdict: Answer) -> Span:
    word = {True: "accepted", False: "rejected", None: "open"}[verdict.holds]
    return Span(f"{SIGNS[status(verdict)]} {word}", status(verdict))


def _verdict_cells(verdicts: Sequence[Answer]) -> tuple[tuple[str, ...], list[tuple[Text, ...]]]:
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


def _offenders(verdicts: Sequence[Answer]) -> list[Block]:
    """Which constraints do the rejecting, where that is hard to see from the entries."""
    judged = (v.witness for v in verdicts if isinstance(v.witness, Judgement))
    counts = Counter(
        key for j in judged for key in {(v.constraint, v.kind): 0 for v in j.violations}
    )
    if len(verdicts) <= DRAWN or len(counts) < 2:
        return []
    rows = [(f"{n:,}", code(text), kind) for (text, kind), n in counts.most_common()]
    return [Table(("entries", "violate", "kind"), rows, (0,))]


def judged_tally(verdicts: Sequence[Answer]) -> Paragraph:
    counts = Counter(verdict.holds for verdict in verdicts)
    judged = next((v.witness for v in verdicts if isinstance(v.witness, Judgement)), None)
    total = counted(len(verdicts), *(("entry", "entries") if verdicts[0].entry else ("word",)))
    bounded = any(v.holds is not None and not v.exact for v in verdicts)
    return say(
        strong(total),
        (" judged by ", name(judged.pattern)) if judged else "",
        f": {counts[True]:,} accepted, {counts[False]:,} rejected",
        f", {counts[None]:,} with no answer" if counts[None] else "",
        faint("  [bounded]" if bounded else "  [exact]"),
    )
