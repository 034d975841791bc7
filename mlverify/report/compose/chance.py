"""In words, what the test against chance found for each constraint."""

from collections.abc import Sequence

from mlverify.model.ar import HEAVY, LIGHT
from mlverify.model.findings import LEVEL, Place, Placement, Support, Unborne
from mlverify.model.wording import counted
from mlverify.report.compose.phrases import code, expected_text, faint, listed, p_text, say, strong
from mlverify.report.document import Block, Text

_PLACES: dict[Place, str] = {
    "alone": "as a word by itself",
    "initial": "at the start of a word",
    "medial": "inside a word",
    "final": "at the end of a word",
}
_METHOD = (
    "“By chance” is how many forms would violate a constraint if each kept its length and drew its "
    "symbols as often as forms of that length have them at each position. p bounds the "
    "probability that chance leaves such a gap among all the factors that the learner could have "
    f"reported; a rule needs p < {LEVEL}."
)


def legend(supports: Sequence[Support]) -> list[Block]:
    return [say(faint(_METHOD))] if any(support.verdict for support in supports) else []


def placements(supports: Sequence[Support]) -> list[Block]:
    """Each fact about where symbols occur, once, with the constraints that it explains."""
    explained: dict[Placement | None, list[Text]] = {}
    for number, support in enumerate(supports, 1):
        if support.verdict == "positional":
            explained.setdefault(support.placement, []).append(str(number))
    return [
        say(
            _placement(placement) if placement else "Symbols are spread unevenly over positions.",
            " That explains constraint " if len(numbers) == 1 else " That explains constraints ",
            listed(numbers, 12),
            ".",
        )
        for placement, numbers in explained.items()
    ]


def _placement(fact: Placement) -> Text:
    almost = "almost " if fact.exceptions else ""
    verb = f"occurs {almost}only" if fact.only else f"{almost}never occurs"
    there = fact.total - fact.exceptions if fact.only else fact.exceptions
    counts = f"{there:,} of its {counted(fact.total, 'occurrence')}"
    return code(fact.symbol), f" {verb} {_PLACES[fact.place]} ({counts})."


def unborne(fact: Unborne) -> Text:
    tbu = {LIGHT: "light TBU", HEAVY: "heavy TBU"}.get(fact.tbu, "TBU")
    contour = len(fact.tones) > 1
    lack: Text = f"no {tbu} bears ", "the contour " if contour else "", code(" ".join(fact.tones))
    if not fact.instead:
        return (lack, "; the list has no contours") if contour else lack
    counts = [(code(symbol), f" {counted(times, 'time')}") for symbol, times in fact.instead]
    return lack, ", though the list has ", listed(counts, 6)


def in_full(support: Support) -> Text:
    expected, found, p, _ = cells(support)
    counts = f"{expected} expected, {found if support.found else 'none'} found"
    if support.verdict == "positional":
        return f"{counts}: explained by where its symbols occur"
    if not support.expected:
        return f"{counts}: these forms cannot test it"
    counts += f", p {p}: " if p.startswith("<") else f", p = {p}: "
    weighted = support.constraint.weight is not None
    if support.verdict == "rule":
        return counts, "rarer than chance" if weighted else strong("looks like a rule")
    return counts, "not clearly rarer than chance" if support.found else "may be an accidental gap"


def cells(support: Support) -> tuple[str, str, str, str]:
    """The violations expected and found, p and the verdict."""
    if support.expected is None or support.p is None:
        return "", str(len(support.exceptions) or ""), "", ""
    expected, p = expected_text(support.expected), p_text(support.p)
    return expected, f"{support.found:,}", p, support.verdict or ""
