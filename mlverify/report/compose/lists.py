"""Word lists: how one was read, and what a pattern says of many words."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from mlverify.model.evidence import Judgement
from mlverify.model.lexicon import PHRASE_OPTIONS, Entry, Lexicon
from mlverify.model.verdict import Answer
from mlverify.report.compose.entries import (
    DRAWN,
    EXAMPLES,
    drawn_entries,
    entry_table,
    judged_entries,
    offenders,
    verdict_cells,
)
from mlverify.report.compose.phrases import (
    code,
    entry_text,
    faint,
    listed,
    name,
    notes,
    say,
    status,
    strong,
)
from mlverify.report.compose.verdicts import answer
from mlverify.report.document import (
    SIGNS,
    Block,
    Facts,
    Fold,
    Heading,
    Paragraph,
    Span,
    Status,
    Table,
    Text,
)
lazy from mlverify.model.wording import counted

IN_VIEW = 100  # forms that need attention; a longer table starts closed


def reading(lexicon: Lexicon) -> list[Block]:
    """How a list was read, and then each form that needs attention."""
    return reading_summary(lexicon) + _attention(lexicon)


def reading_summary(lexicon: Lexicon) -> list[Block]:
    """What was read and what was not, and in which notation."""
    distinct = counted(len(lexicon.words), "distinct tone string")
    facts: list[tuple[str, Text]] = [
        ("source", lexicon.source),
        ("notation", lexicon.notation),
        ("symbols", code(" ".join(lexicon.alphabet.names)) if lexicon.read else "none"),
        ("read", f"{len(lexicon.read):,} of {counted(len(lexicon.entries), 'form')}; {distinct}"),
        ("refused", f"{len(lexicon.refused):,}" if lexicon.refused else "none"),
    ]
    if phrases := lexicon.phrases:
        such_as = f"such as {phrases[0].text[:40]} (line {phrases[0].line})"
        facts.append(("phrases", f"{len(phrases):,} left out, {such_as}; {PHRASE_OPTIONS}"))
    if warned := lexicon.warned:
        facts.append(("warnings", f"{len(warned):,} (line {warned[0].line}: {warned[0].warning})"))
    blocks: list[Block] = [Facts(facts)]
    if lexicon.refused:
        first: dict[str | None, Entry] = {e.cause: e for e in reversed(lexicon.refused)}
        rows = [
            (f"{count:,}", cause, (first[cause].text, faint(f" (line {first[cause].line})")))
            for cause, count in lexicon.refusals.items()
        ]
        blocks.append(Table(("refused", "why", "for example"), rows, (0,)))
    return blocks + notes(lexicon.notes)


def _attention(lexicon: Lexicon) -> list[Block]:
    """The refused forms by cause, and then those with a warning."""
    rank = {cause: at for at, cause in enumerate(lexicon.refusals)}
    refused = sorted(lexicon.refused, key=lambda entry: rank[entry.cause or ""])
    if not (entries := [*refused, *lexicon.warned]):
        return []
    title = f"{counted(len(entries), 'form')} refused, or read with a warning"
    return [Fold(title, [_readings(entries, lexicon)], open=len(entries) <= IN_VIEW)]


def readings(lexicon: Lexicon) -> list[Block]:
    """What needs attention, and then every form. The summary stands apart."""
    return [*_attention(lexicon), Heading("Every form"), _readings(lexicon.entries, lexicon)]


def _readings(entries: Sequence[Entry], lexicon: Lexicon) -> Table:
    """Each form beside its tones, or the reason that it has none."""
    spelt = cache(lambda word: code(lexicon.alphabet.spell(word)))

    def result(entry: Entry) -> Text:
        found = Span(f"✗ {entry.error}", "fails") if entry.tones is None else spelt(entry.tones)
        if entry.phrase:
            return (found, faint(" (phrase)")) if entry.tones else faint("(phrase, not read)")
        return (found, faint(f" (warning: {entry.warning})")) if entry.warning else found

    return entry_table(entries, ("tones",), [(result(entry),) for entry in entries])


def forms(entries: Sequence[Entry], lexicon: Lexicon | None, most: int = EXAMPLES) -> Text:
    """A few entries in running text, with their tones."""

    def form(entry: Entry) -> Text:
        tones = lexicon.alphabet.spell(entry.tones) if lexicon and entry.tones else entry.text
        if tones == entry.text:
            return entry_text(entry)
        return entry_text(entry), " ", code(tones)

    return listed(list(map(form, entries)), most)


def _is_listed(verdict: Answer) -> bool:
    """A spelt form that was typed has an entry too, but no line."""
    entry = verdict.entry
    return entry is not None and entry.line > 0


def judgements(verdicts: Sequence[Answer]) -> list[Block]:
    typed: list[Answer] = []
    in_list: defaultdict[Status, list[Answer]] = defaultdict(list)
    told: dict[tuple[str, ...], None] = {}
    for verdict in verdicts:
        if _is_listed(verdict):
            in_list[status(verdict)].append(verdict)
            told[verdict.notes] = None
        else:
            typed.append(verdict)
    blocks: list[Block] = []
    if len(typed) <= DRAWN:
        blocks += map(answer, typed)
    else:
        header, cells = verdict_cells(typed)
        rows = [(_badge(verdict), *more) for verdict, more in zip(typed, cells, strict=True)]
        header = "verdict", *header
        if any(verdict.entry for verdict in typed):
            header = "form", *header
            rows = [(verdict.subject, *row) for verdict, row in zip(typed, rows, strict=True)]
        blocks.append(Table(header, rows))
    if unanswered := [(v.entry, v.reason or "") for v in in_list["open"] if v.entry]:
        table = entry_table([e for e, _ in unanswered], ("why",), [(why,) for _, why in unanswered])
        blocks += [Heading("Entries with no answer"), table]
    for title, found in (
        ("Accepted within a bound only", in_list["bounded"]),
        ("Rejected entries", in_list["fails"]),
    ):
        if found:
            blocks += [Heading(title), *judged_entries(found), *offenders(found)]
            blocks += drawn_entries(found)
    accepted = in_list["holds"]
    if any(isinstance(v.witness, Judgement) and v.witness.score is not None for v in accepted):
        blocks.append(Fold("Scores of the accepted entries", judged_entries(accepted)))
    return blocks + notes(dict.fromkeys(*each for each in told))


def _badge(verdict: Answer) -> Span:
    word = {True: "accepted", False: "rejected", None: "open"}[verdict.holds]
    return Span(f"{SIGNS[status(verdict)]} {word}", status(verdict))


def judged_tally(verdicts: Sequence[Answer]) -> Paragraph:
    counts = Counter(verdict.holds for verdict in verdicts)
    judged = next((v.witness for v in verdicts if isinstance(v.witness, Judgement)), None)
    total = counted(
        len(verdicts), *(("entry", "entries") if _is_listed(verdicts[0]) else ("word",))
    )
    bounded = any(v.holds is not None and not v.exact for v in verdicts)
    return say(
        strong(total),
        (" judged by ", name(judged.pattern)) if judged else "",
        f": {counts[True]:,} accepted, {counts[False]:,} rejected",
        f", {counts[None]:,} with no answer" if counts[None] else "",
        faint("  [bounded]" if bounded else "  [exact]"),
    )
