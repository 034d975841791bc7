"""A grammar's constraints, each with its drawing and the evidence for it."""

from collections.abc import Sequence

from mlverify.model.ar import AR
from mlverify.model.findings import Grammar, Support
from mlverify.model.lexicon import Lexicon
from mlverify.report.compose import chance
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
    settings,
    strong,
)
from mlverify.report.compose.verdicts import check
from mlverify.report.compose.words import judged_text
from mlverify.report.document import Block, Facts, Figure, Fold, Heading, Item, Listing, Table, Text
from mlverify.report.draw.ars import draw_factor

IN_FULL = 20  # more constraints than this make a table, and the rest is folded away


def grammar(found: Grammar) -> list[Block]:
    size = settings(found.parameters)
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
    if found.spec:
        blocks.append(Fold("The grammar as a spec", [Listing(found.spec)]))
    return blocks


def constraints(supports: Sequence[Support], lexicon: Lexicon | None) -> list[Block]:
    """In full if there is something to draw or to gloss, and there are not too many."""
    rich = any(s.nearest or s.exceptions or s.constraint.kind == "ar" for s in supports)
    items = [_item(at, support, lexicon) for at, support in enumerate(supports, 1) if rich]
    before, after = chance.placements(supports), chance.legend(supports)
    if rich and len(supports) <= IN_FULL:
        return [*before, *items, *after]
    in_full = [Fold("Each constraint in full", items)] if rich else []
    return [*before, _table(supports), *after, *in_full]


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
    if support.unborne:
        facts.append(("finding", chance.unborne(support.unborne)))
    elif support.verdict:
        facts.append(("by chance", chance.in_full(support)))
    body: list[Block] = [Facts(facts)] if facts else []
    if isinstance(constraint.factor, AR):
        body.insert(0, Figure([draw_factor(constraint.factor)]))
    return Item(None, f"{at}.", constraint_text(constraint), "", body)


def _role_in_brief(support: Support) -> Text:
    if support.unborne and not support.alone_excludes:
        return chance.unborne(support.unborne)
    return faint("redundant") if support.implied_by == () else _role(support)


def _table(supports: Sequence[Support]) -> Table:
    """Only the columns that have something in them."""
    header = ("no.", "constraint", "weight", "alone excludes", "by chance", "found", "p", "reading")
    rows: list[tuple[Text, ...]] = [
        (
            str(at),
            constraint_text(s.constraint),
            "" if s.constraint.weight is None else number(s.constraint.weight),
            _role_in_brief(s),
            *chance.cells(s),
        )
        for at, s in enumerate(supports, 1)
    ]
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    return Table(
        [header[column] for column in kept],
        [[row[column] for column in kept] for row in rows],
        tuple(at for at, column in enumerate(kept) if column in (0, 2, 4, 5, 6)),
    )
