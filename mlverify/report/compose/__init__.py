"""Findings into documents: all of a report's wording is in this package.

A command that `streams` prints `heading` and `blocks` for each finding as it comes, and `summary`
at the end. Any other prints its `document`, which is also what a file is written from.
"""

from collections import Counter
from collections.abc import Sequence

from mlverify.model.findings import Finding, MapDescription, Run
from mlverify.model.lexicon import Lexicon
from mlverify.model.questions import InClass
from mlverify.model.verdict import Answer
from mlverify.report.compose.phrases import (
    TITLES,
    code,
    faint,
    joined,
    listed,
    notes,
    say,
    status,
    strong,
)
from mlverify.report.document import Block, Document, Fold, Heading, Span, Status, Text, unfolded
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.classes import classification
lazy from mlverify.report.compose.findings import described
lazy from mlverify.report.compose.lists import judged_tally, judgements, reading_summary
lazy from mlverify.report.compose.maps import map_classification
lazy from mlverify.report.compose.passages import listing, passage_blocks, with_code
lazy from mlverify.report.compose.verdicts import answer, claim
lazy from mlverify.report.inline import plain


def streams(command: str) -> bool:
    """Whether findings can be printed one by one. If not, print the `document`."""
    return command not in ("classify", "judge")


def document(run: Run, verbose: bool = False) -> Document:
    """`verbose` changes only what a terminal shows; files always have everything."""
    verdicts = _verdicts(run)
    body: list[Block] = []
    if run.command == "classify":
        of_patterns = [verdict for verdict in verdicts if not _places_a_map(verdict)]
        body = map_classification([verdict for verdict in verdicts if _places_a_map(verdict)])
        body += classification(of_patterns, run.hierarchy)
    elif run.command == "judge":
        body = judgements(verdicts)
    alone = [f for f in run.findings if streams(run.command) or not isinstance(f, Answer)]
    title = _title(run)
    headed = title == TITLES["check"]  # otherwise the one spec has given its title
    for previous, finding in zip([None, *alone], alone, strict=False):
        if headed:
            body += heading(finding, previous)
        body += blocks(finding, run.command)
    closing = [say(Span("To repeat: ", "faint"), code(run.repeat))] if run.repeat else []
    return Document(title, summary(run), [*_definitions(run), *body], closing, verbose)


def _definitions(run: Run) -> list[Block]:
    """A file should stand alone. On a terminal, only the reasons of `classify` need them."""
    if not run.definitions:
        return []
    source = listing("\n".join(run.definitions))
    return source if run.command == "classify" else [Fold("Definitions", source, open=True)]


def _spec_files(run: Run) -> set[str]:
    return {verdict.place.file for verdict in _verdicts(run) if verdict.place}


def _places_a_map(finding: Finding) -> bool:
    question = finding.question if isinstance(finding, Answer) else None
    return isinstance(question, InClass) and question.of_maps


def _title(run: Run) -> str:
    if run.command == "classify" and all(map(_places_a_map, run.findings)):
        return "Classes of maps"
    if any(isinstance(finding, MapDescription) for finding in run.findings):
        return "A map described"
    if len(_spec_files(run)) == 1 and (around := _verdicts(run)[0].surroundings) and around.title:
        return plain(with_code(around.title))
    return TITLES.get(run.command, run.command)


def heading(finding: Finding, previous: Finding | None) -> list[Block]:
    """The title of a claim's spec, if the finding before it came from another."""
    file, before = (
        f.place.file if isinstance(f, Answer) and f.place else "" for f in (finding, previous)
    )
    if not isinstance(finding, Answer) or not file or file == before:
        return []
    if finding.surroundings and (title := finding.surroundings.title):
        return [Heading((with_code(title), faint(f" ({file})")))]
    return [Heading(file)]


def blocks(
    finding: Finding, command: str, verbose: bool = False, bare: bool = False
) -> list[Block]:
    """One finding. With `verbose` nothing is folded away, and a `bare` claim has no comments."""
    found: list[Block]
    if isinstance(finding, Answer):
        found = [claim(finding) if command == "check" else answer(finding)]
        if (around := finding.surroundings) and not bare:
            found = [*passage_blocks(around.before), *found, *passage_blocks(around.after)]
    else:
        found = described(finding)
    return unfolded(found) if verbose else found


def summary(run: Run) -> list[Block]:
    """The tally, and the notes on the run as a whole."""
    verdicts = _verdicts(run)
    tally: list[Block] = []
    if run.command == "check":
        tally = _claims(verdicts)
    elif run.command == "judge" and len(verdicts) > 1:
        tally = [judged_tally(verdicts)]
    for finding in run.findings:
        if isinstance(finding, Lexicon):
            tally += reading_summary(finding)
    return tally + notes(run.notes)


def _verdicts(run: Run) -> list[Answer]:
    return [finding for finding in run.findings if isinstance(finding, Answer)]


def _claims(verdicts: Sequence[Answer]) -> list[Block]:
    counts = Counter(map(status, verdicts))
    wording: dict[Status, tuple[str, str]] = {
        "holds": ("holds by exact proof", "hold by exact proof"),
        "bounded": ("holds only within a bound", "hold only within a bound"),
        "fails": ("fails", "fail"),
        "open": ("has no answer", "have no answer"),
    }
    parts = [Span(counted(counts[s], *words), s) for s, words in wording.items() if counts[s]]
    found: list[Block] = [
        say(strong(counted(len(verdicts), "claim")), ": " if parts else "", joined(parts), ".")
    ]
    for lead, holds in ("Failed", False), ("Unanswered", None):
        places: list[Text] = [
            Span(v.origin, target=v.origin) for v in verdicts if v.holds is holds and v.origin
        ]
        if places and len(verdicts) > 1:
            found.append(say(f"{lead}: ", listed(places, 10), "."))
    return found
