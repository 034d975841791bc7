"""Small pieces of wording that many findings share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from mlverify.model.constraints import Constraint
from mlverify.model.lexicon import Entry
from mlverify.model.sizes import LearnerSettings, Sizes
from mlverify.model.verdict import Answer
from mlverify.model.views import MelodyView, SubsequenceView, TierView
from mlverify.report.document import Block, Facts, Paragraph, Span, Status, Text

UNNAMED = "the pattern"
TITLES = {
    "check": "Claims checked",
    "equiv": "Equivalence",
    "subset": "Inclusion",
    "classify": "Place in the subregular hierarchy",
    "closure": "Closure under suffix substitution",
    "judge": "Words judged",
    "contains": "Containment of a factor",
    "tones": "Tones read from a word list",
    "melodies": "Melodies of a word list",
    "compare": "Varieties compared",
    "learn": "Learned grammar",
    "grammar": "Smallest grammar",
    "sample": "Telling words",
    "derive": "Derivations",
    "rank": "A ranking sought",
    "typology": "Factorial typology",
    "show": "A pattern described",
    "export": "A pattern exported",
}


def code(text: object) -> Span:
    return Span(str(text), "code")


def faint(text: str) -> Span:
    return Span(text, "faint")


def strong(text: str) -> Span:
    return Span(text, "strong")


def name(pattern: str) -> Text:
    """A pattern's name or source is code; a phrase that stands in for one is not."""
    return pattern if pattern.startswith("the ") else code(pattern)


def learner(kind: str) -> str:
    return {"ar": "AR", "maxent": "MaxEnt"}.get(kind, kind)


def say(*parts: Text) -> Paragraph:
    return Paragraph(parts)


def notes(sentences: Iterable[str]) -> list[Block]:
    """Several notes that begin by naming one file name it once."""
    blocks: list[Block] = []
    others: list[str] = []
    for source, group in groupby(sentences, key=lambda sentence: sentence.partition(": ")[0]):
        alike = list(group)
        if len(alike) > 2:
            remarks = [sentence.removeprefix(f"{source}: ") for sentence in alike]
            blocks += [say("On reading ", code(source), ":"), *_noted(remarks)]
        else:
            others += alike
    return _noted(others) + blocks


def _noted(sentences: list[str]) -> list[Block]:
    rows = [("Note:", sentence) for sentence in sentences]
    return [Facts(rows)] if len(rows) > 1 else [say(faint("Note: "), text) for _, text in rows]


def joined(parts: Iterable[Text], between: Text = ", ") -> Text:
    return tuple(piece for part in parts for piece in (between, part))[1:]


def listed(parts: Sequence[Text], most: int | None = None, last: str = "and") -> Text:
    """A, B and C; or, past `most`, A, B and 7 more."""
    if most is not None and len(parts) > most + 1:
        parts = [*parts[:most], f"{len(parts) - most:,} more"]
    return (joined(parts[:-1]), f" {last} ", parts[-1]) if len(parts) > 1 else tuple(parts)


def panels(titles: Iterable[str], room: int) -> Iterator[list[str]]:
    """The columns of a wide table of short cells, as many at a time as fit the room."""
    panel: list[str] = []
    used = 0
    for title in titles:
        size = max(len(title), 5) + 2
        if panel and used + size > room:
            yield panel
            panel, used = [], 0
        panel.append(title)
        used += size
    yield panel


def number(value: Any) -> str:
    return f"{float(value):.4g}" if abs(value) < 1000 else f"{float(value):,.0f}"


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if 0 < share < 0.0005:
        return "< 0.1%"
    return "> 99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def expected_text(expected: float) -> str:
    return "< 0.1" if expected < 0.1 else f"{expected:,.1f}"


def p_text(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3g}"


def constraint_text(constraint: Constraint) -> Text:
    """With the star that phonologists put on a forbidden form."""
    match constraint.view:
        case MelodyView():
            where = " in the melody"
        case SubsequenceView():
            where = " as a subsequence"
        case TierView() as view:
            where = f" on the {tier_name(view)}"
        case _:
            where = ""
    return code(f"*{constraint.text}"), where


def tier_name(view: TierView) -> str:
    return f"{_set(view.tier)} tier"


def _set(symbols: Iterable[str]) -> str:
    return "{" + ", ".join(symbols) + "}"


def entry_text(entry: Entry) -> Text:
    return entry.text, entry.gloss and f" ‘{entry.gloss}’"


def sizes(found: Sizes | None) -> str:
    """A grammar's sizes in words: "k = 2, tier {H}"."""
    if found is None:
        return ""
    sign = "=" if found.least else "≤"
    numbers = {"k": found.k, "j": found.j, "length": found.length, "threshold": found.threshold}
    parts = [f"{size} {sign} {value}" for size, value in numbers.items() if value is not None]
    if found.front is not None:
        parts.append(" or ".join(f"k {sign} {k}, j {sign} {j}" for k, j in found.front))
    if found.tier is not None:
        parts.append(f"tier {_set(found.tier)}")
    return ", ".join(parts)


def settings(chosen: LearnerSettings) -> str:
    """A learner's settings, to follow its name: " (k = 2, tier {H}, minimise)"."""
    parts = []
    for setting, value in chosen.items():
        if isinstance(value, list):
            parts.append(f"{setting} {_set(value)}")
        elif value is True:
            parts.append(setting)
        else:
            parts.append(f"{setting} = {value}")
    return f" ({', '.join(parts)})" if parts else ""


def status(verdict: Answer) -> Status:
    if verdict.holds is None:
        return "open"
    if not verdict.holds:
        return "fails"
    return "holds" if verdict.exact else "bounded"


def worth(verdict: Answer) -> str:
    """Only an exact answer is ever called a proof."""
    if verdict.holds is None:
        return f"no answer: {verdict.reason}"
    if verdict.exact:
        return "proof"
    if verdict.bound and verdict.bound.unread:
        return f"bounded: {verdict.caveat}"
    return f"bounded: {verdict.caveat} only"
