"""A grammar's constraints, each with its drawing and the evidence for it."""

from collections.abc import Sequence
from math import exp, lgamma, log

from mlverify.model.ar import AR
from mlverify.model.findings import Grammar, Support
from mlverify.model.lexicon import Lexicon
from mlverify.report.compose.lists import forms, reading
from mlverify.report.compose.phrases import (
    constraint_text,
    counted,
    faint,
    joined,
    learner,
    listed,
    name,
    notes,
    number,
    say,
    sizes,
    strong,
)
from mlverify.report.compose.verdicts import check
from mlverify.report.compose.words import judged_text
from mlverify.report.document import Block, Facts, Figure, Fold, Heading, Item, Listing, Table, Text
from mlverify.report.draw.ars import draw_factor

IN_FULL = 20  # more constraints than this make a table, and the rest is folded away
LEVEL = 0.05  # a gap that chance would leave less often than this looks like a rule
_READINGS: dict[str, Text] = {  # as a table has them, and in full
    "rule": strong("looks like a rule"),
    "accident?": "may be an accidental gap",
    "rare": "rarer than chance",
    "not rare": "not clearly rarer than chance",
    "untested": "these forms cannot test it",
}


def grammar(found: Grammar) -> list[Block]:
    size = f" ({sizes(found.parameters)})" if sizes(found.parameters) else ""
    total = strong(counted(len(found.constraints), "constraint"))
    if found.question == "learn":
        lead: Text = (
            f"The {learner(found.kind)} learner{size} finds ",
            total,
            " in ",
            name(found.subject),
        )
    else:
        near = "that only approximates" if any(c.holds is False for c in found.checks) else "for"
        lead = (
            f"The {learner(found.kind)} grammar{size} {near} ",
            name(found.subject),
            ", with ",
            total,
        )
    smallest = {
        None: "",
        True: " No grammar of these sizes with the same words has fewer.",
        False: " It is the best found before time ran out; a smaller one may exist.",
    }
    blocks: list[Block] = [say(lead, ".", smallest[found.smallest])]
    if found.lexicon:
        blocks += reading(found.lexicon)
    if found.constraints:
        blocks += [Heading("Constraints"), *constraints(found.constraints, found.lexicon)]
    if found.checks:
        blocks += [Heading("Checks"), *map(check, found.checks)]
    blocks += notes(found.notes)
    return blocks + [Fold("The grammar as a spec", [Listing(found.spec)])] * bool(found.spec)


def constraints(supports: Sequence[Support], lexicon: Lexicon | None) -> list[Block]:
    """In full if there is something to draw or to gloss, and there are not too many."""
    rich = any(s.nearest or s.exceptions or s.constraint.kind == "ar" for s in supports)
    items = [_item(at, support, lexicon) for at, support in enumerate(supports, 1) if rich]
    legend = [_CHANCE] * any(support.expected is not None for support in supports)
    if rich and len(supports) <= IN_FULL:
        return [*items, *legend]
    return [_table(supports, lexicon), *legend, *[Fold("Each constraint in full", items)] * rich]


_CHANCE = say(
    faint(
        "“By chance” is how many forms would violate a constraint if tones combined freely, "
        "as often as they occur in the list and in words of its lengths. Where "
        f"chance alone would leave so few in under {LEVEL:.0%} of such lists, the gap looks like a "
        "rule; otherwise it may be an accident. Each constraint is tested alone."
    )
)


def _is_rule(expected: float, seen: int) -> bool:
    """Whether a Poisson count with this mean is seldom as low as the one seen."""
    if seen >= expected:
        return False
    logs = (count * log(expected) - expected - lgamma(count + 1) for count in range(seen + 1))
    return sum(map(exp, logs)) < LEVEL


def _seen(support: Support, lexicon: Lexicon | None) -> int | None:
    """How many forms violate it. Those of a weighted constraint are not listed as exceptions."""
    constraint = support.constraint
    if constraint.weight is None or isinstance(constraint.factor, AR):
        return len(support.exceptions)
    if lexicon is None:
        return None
    view, factor = constraint.view, constraint.factor
    violators = {w for w in lexicon.words if view.occurs(factor, view.marked(lexicon.alphabet, w))}
    return sum(entry.tones in violators for entry in lexicon.read)


def _chance(support: Support, lexicon: Lexicon | None) -> tuple[str, str, str]:
    """The violations expected and found, and the key of what that says."""
    if support.expected is None:
        return "", str(len(support.exceptions) or ""), ""
    expected = "< 0.1" if support.expected < 0.1 else f"{support.expected:,.1f}"
    if (seen := _seen(support, lexicon)) is None:
        return expected, "", ""
    if not support.expected:
        says = "untested"
    elif _is_rule(support.expected, seen):
        says = "rule" if support.constraint.weight is None else "rare"
    else:
        says = "not rare" if seen else "accident?"
    return expected, f"{seen:,}", says


def _role(support: Support) -> Text:
    if support.implied_by is None:
        return joined(map(judged_text, support.alone_excludes))
    others = listed([constraint_text(other) for other in support.implied_by], 4)
    return "redundant: implied by ", others or "the alphabet and the rest of the pattern"


def _item(at: int, support: Support, lexicon: Lexicon | None) -> Item:
    constraint = support.constraint
    facts: list[tuple[str, Text]] = []
    if constraint.weight is not None:
        facts.append(("weight", number(constraint.weight)))
    if role := _role(support):
        facts.append(("alone excludes" if support.implied_by is None else "status", role))
    if support.nearest:
        facts.append(("nearest forms", forms(support.nearest, lexicon)))
    if support.exceptions:
        facts.append(("exceptions", forms(support.exceptions, lexicon, len(support.exceptions))))
    if support.expected is not None:
        expected, seen, says = _chance(support, lexicon)
        found = (f", {'none' if seen == '0' else seen} found: ", _READINGS[says]) if seen else ""
        facts.append(("by chance", (f"{expected} expected", found)))
    body: list[Block] = [Facts(facts)] if facts else []
    if isinstance(constraint.factor, AR):
        body.insert(0, Figure([draw_factor(constraint.factor)]))
    return Item(None, f"{at}.", constraint_text(constraint), "", body)


def _table(supports: Sequence[Support], lexicon: Lexicon | None) -> Table:
    """Only the columns that have something in them."""
    header = ("no.", "constraint", "weight", "alone excludes", "by chance", "found", "reading")
    rows: list[tuple[Text, ...]] = [
        (
            str(at),
            constraint_text(s.constraint),
            "" if s.constraint.weight is None else number(s.constraint.weight),
            faint("redundant") if s.implied_by == () else _role(s),
            *_chance(s, lexicon),
        )
        for at, s in enumerate(supports, 1)
    ]
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    return Table(
        [header[column] for column in kept],
        [[row[column] for column in kept] for row in rows],
        tuple(at for at, column in enumerate(kept) if column in (0, 2, 4, 5)),
    )
