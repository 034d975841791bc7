"""A grammar's constraints, each with its drawing and the evidence for it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from mlverify.model import limits
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint
from mlverify.model.findings import Grammar, Support
from mlverify.model.lexicon import Lexicon
from mlverify.model.views import TierView
from mlverify.model.wording import counted
from mlverify.report.compose import chance
from mlverify.report.compose.held_out import held_out
from mlverify.report.compose.lists import forms, reading
from mlverify.report.compose.phrases import (
    code,
    constraint_text,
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
SHORT_TIER = 8  # symbols
LISTED, FIRST = 50_000, 100  # of more than the one number, only so many are shown
Numbered = Sequence[tuple[int, Support]]
_RANKS = {"rule": 0, "positional": 1, "gap": 2, None: 2}
_KINDS = {
    "rule": ("looks like a rule", "look like rules"),
    "positional": ("follows from where its symbols occur", "follow from where their symbols occur"),
    "gap": ("may be an accidental gap", "may be accidental gaps"),
    "spare": ("is redundant", "are redundant"),
}
_AR_KEY: list[tuple[str, Text]] = [
    (
        "notation",
        (code("<tones | TBUs | lines>"), ", where ", code("2-1"), " links tone 2 to TBU 1"),
    ),
    (
        "drawings",
        "a word may have more lines than are drawn, so a ringed tone may be linked or not",
    ),
]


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
        False: " It is the best found before the search stopped; a smaller one may exist.",
    }
    too_many = len(found.constraints) > LISTED
    shown = tuple(found.constraints[:FIRST] if too_many else found.constraints)
    blocks: list[Block] = [say(lead, ".", smallest[found.smallest], _tally(shown))]
    if found.lexicon:
        blocks += reading(found.lexicon)
    if found.held_out:
        blocks += held_out(found.held_out, found.trials)
    if shown:
        blocks += [Heading("Constraints"), *constraints(shown, found.lexicon)]
    if too_many:
        where = "The saved spec, the JSON and a .csv report have them all."
        blocks.append(say(faint(f"These are the first {FIRST}. {where}")))
    if found.checks:
        blocks += [Heading("Checks"), *map(check, found.checks)]
    blocks += notes(found.notes)
    if found.spec and not too_many:
        blocks.append(Fold("The grammar as a spec", [Listing(found.spec)]))
    return blocks


def _tally(supports: Sequence[Support]) -> Text:
    counts = Counter("spare" if support.spare else support.verdict for support in supports)
    parts = [counted(counts[kind], *words) for kind, words in _KINDS.items() if counts[kind]]
    return (" Of these, ", listed(parts), ".") if parts else ""


def constraints(supports: Sequence[Support], lexicon: Lexicon | None) -> list[Block]:
    """The rules first, and what is redundant last. Each keeps the number that the spec gives it."""
    numbered = sorted(enumerate(supports, 1), key=lambda each: _RANKS[each[1].verdict])
    needed = [(at, support) for at, support in numbered if not support.spare]
    if len(needed) < len(supports):  # those that stay are redundant only beside those that go
        needed = [(at, replace(support, implied_by=None)) for at, support in needed]
    blocks = [*_key(supports), *chance.placements(supports), *_listing(needed, lexicon)]
    if spare := [(at, support) for at, support in enumerate(supports, 1) if support.spare]:
        some = listed([(f"{at}. ", constraint_text(s.constraint)) for at, s in spare], 12)
        lead = "The constraints above give the same words without ", some, "."
        blocks += [Heading("Redundant constraints"), say(lead)]
        blocks.append(Fold("Each redundant constraint in full", _listing(spare, lexicon)))
    return blocks + chance.legend(supports)


def _listing(numbered: Numbered, lexicon: Lexicon | None) -> list[Block]:
    """In full if there is something to draw or to gloss, and there are not too many."""
    if not any(s.nearest or s.exceptions or s.constraint.kind == "ar" for _, s in numbered):
        return [_table(numbered)] if numbered else []
    if len(numbered) > limits.EXPLAINED and not any(s.exceptions for _, s in numbered):
        return [_table(numbered)]
    items: list[Block] = [_item(at, support, lexicon) for at, support in numbered]
    if len(items) <= IN_FULL:
        return items
    return [_table(numbered), Fold("Each constraint in full", items)]


def _key(supports: Sequence[Support]) -> list[Block]:
    facts: list[tuple[str, Text]] = []
    if any(support.constraint.kind == "ar" for support in supports):
        facts += _AR_KEY
    if any("#" in support.constraint.text for support in supports):
        facts.append(("#", "an edge of the word"))
    if any(support.alone_excludes for support in supports):
        facts.append(("alone excludes", "the shortest words that no other constraint rejects"))
    if any(support.nearest for support in supports) and len(supports) <= IN_FULL:
        facts.append(("nearest forms", "attested forms that a more general ban would reject"))
    return [Facts(facts)] if facts else []


def _role(support: Support) -> Text:
    if support.implied_by is None:
        return joined(map(judged_text, support.alone_excludes)) if support.alone_excludes else ()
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
        return "none, as ", chance.unborne(support.unborne)
    return faint("redundant") if support.implied_by == () else _role(support)


def _speller(constraints: Sequence[Constraint]) -> Callable[[Constraint], Text]:
    """A long tier that they all share is named above them, and not again in each row."""
    view = constraints[0].view
    is_long = isinstance(view, TierView) and len(view.tier) > SHORT_TIER
    if is_long and all(each.view == view for each in constraints):
        return lambda each: (code(f"*{each.text}"), " on the tier")
    return constraint_text


def _table(numbered: Numbered) -> Table:
    """Only the columns that have something in them."""
    header = ("no.", "constraint", "weight", "alone excludes", "by chance", "found", "p", "reading")
    spelt = _speller([s.constraint for _, s in numbered])
    rows: list[tuple[Text, ...]] = [
        (
            str(at),
            spelt(s.constraint),
            "" if s.constraint.weight is None else number(s.constraint.weight),
            _role_in_brief(s),
            *chance.cells(s),
        )
        for at, s in numbered
    ]
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    ars = [s.constraint.factor for _, s in numbered if isinstance(s.constraint.factor, AR)]
    return Table(
        [header[column] for column in kept],
        [[row[column] for column in kept] for row in rows],
        tuple(at for at, column in enumerate(kept) if column in (0, 2, 4, 5, 6)),
        drawings=list(map(draw_factor, ars)) if len(ars) == len(rows) <= limits.EXPLAINED else (),
    )
