"""One verdict as an item: what was asked, the answer, what it is worth, and the evidence."""

from dataclasses import replace
from typing import assert_never

from mlverify.model.evidence import Judgement
from mlverify.model.questions import (
    Clause,
    Closure,
    Comparison,
    CutShort,
    HasFactor,
    InClass,
    Membership,
    NotBuilt,
    Question,
    Rankable,
)
from mlverify.model.sizes import Sizes
from mlverify.model.verdict import Answer
from mlverify.report.compose.evidence import evidence, gist
from mlverify.report.compose.phrases import (
    UNNAMED,
    code,
    constraint_text,
    faint,
    listed,
    name,
    notes,
    say,
    sizes,
    status,
    worth,
)
from mlverify.report.document import Block, Item, Text
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.entries import exceptions

_CLAUSES = {
    1: "Clause 1: are its melodies closed under suffix substitution?",
    2: "Clause 2: is every splice of members a member, if a member has its melody?",
}
_ANSWERS = {True: "yes", False: "no", None: "open"}
_ENGINES = {"smt": "z3", "automata": "automata", "direct": "direct evaluation"}


def claim(verdict: Answer) -> Item:
    """A claim of a spec. One that holds takes a line, and its evidence is folded away."""
    title = (
        (verdict.label, " — ", code(verdict.subject)) if verdict.label else code(verdict.subject)
    )
    badge = {True: "holds", False: "FAILS", None: "open "}[verdict.holds]
    item = Item(status(verdict), badge, title, worth(verdict), anchor=verdict.origin or "")
    body = details(verdict, _pattern_of(verdict.question))
    if verdict.holds:
        found = gist(verdict.witness) or ("" if verdict.asked else sizes(verdict.sizes))
        if verdict.exceptions:
            found = counted(len(verdict.exceptions), "exception"), ", ", found
        item.aside = (item.aside, "; ", found) if found else item.aside
        item.folded = True
        if verdict.witness is None and not (verdict.notes or verdict.clauses or verdict.needs):
            body = []  # the line says it all
    else:
        if verdict.holds is False and verdict.witness is None:
            body.insert(0, say("The opposite holds. ", _guarantee(verdict)))
        body += [say(faint(f"Claimed at {verdict.origin}."))] if verdict.origin else []
    item.body = body
    return item


def _pattern_of(question: Question) -> str:
    """For the evidence that does not carry the name of its pattern."""
    match question:
        case Closure() | InClass():
            return question.pattern
        case (
            Comparison()
            | Membership()
            | HasFactor()
            | Clause()
            | Rankable()
            | NotBuilt()
            | CutShort()
        ):
            return UNNAMED
    assert_never(question)


def answer(verdict: Answer) -> Item:
    """A question that was asked by itself."""
    badge = _ANSWERS[verdict.holds]
    if isinstance(verdict.witness, Judgement) and verdict.holds is not None:
        badge = "accepted" if verdict.holds else "rejected"
    body = details(verdict, verdict.subject or UNNAMED)
    if verdict.holds and verdict.witness is None and not verdict.clauses:
        body.insert(0, say(_guarantee(verdict)))
    return Item(status(verdict), badge, _question(verdict), worth(verdict), body)


def check(verdict: Answer) -> Item:
    """Something that was verified about a grammar or a sample. Its subject says what, in words."""
    return replace(claim(verdict), title=verdict.subject)


def details(verdict: Answer, pattern: str) -> list[Block]:
    blocks: list[Block] = []
    for clause in verdict.clauses:
        title, body = _question(clause), details(clause, pattern)
        blocks.append(Item(status(clause), _ANSWERS[clause.holds], title, worth(clause), body))
    if not verdict.clauses:
        blocks += evidence(verdict, pattern)
        if verdict.witness is not None and not verdict.exact and verdict.bound:
            blocks.append(say(f"This settles the question only {verdict.caveat}."))
        if verdict.witness is not None and len(verdict.engines) > 1:
            engines = listed([_ENGINES[engine] for engine in verdict.engines])
            blocks.append(say("This was settled by ", engines, "."))
    if verdict.exceptions:
        blocks += exceptions(verdict.exceptions)
    if verdict.sizes and sizes(verdict.sizes):
        if isinstance(verdict.question, InClass) and verdict.question.of_maps:
            blocks.append(say(f"The least window that will do is {sizes(verdict.sizes)}."))
        else:
            blocks.append(_size(verdict.sizes, verdict.exact, pattern))
    if verdict.needs is not None:
        needed = listed([constraint_text(constraint) for constraint in verdict.needs])
        blocks.append(say("The inclusion rests on ", needed or "none of the constraints", "."))
    told = {note for clause in verdict.clauses for note in clause.notes}
    return blocks + notes(note for note in verdict.notes if note not in told)


def _size(found: Sizes, exact: bool, pattern: str) -> Block:
    far = "" if exact else " within the bound"
    remark = "" if found.least else " A smaller one may do."
    size = sizes(found)
    return say(f"A grammar with {size} describes ", name(pattern), f"{far}.{remark}")


def _guarantee(verdict: Answer) -> str:
    engine = _ENGINES[verdict.engine]
    if len(verdict.engines) > 1:
        engine += " with " + " and ".join(_ENGINES[other] for other in verdict.engines[1:])
    if verdict.exact:
        return f"This is proved for words of every length, by {engine}."
    if verdict.bound and verdict.bound.unread:
        return f"No counterexample was found, by {engine}, {verdict.caveat}."
    return (
        f"No counterexample was found up to {verdict.within}, by {engine}. "
        "Nothing is known beyond that bound."
    )


def _question(verdict: Answer) -> Text:
    subject, question = verdict.subject, verdict.question
    match question:
        case Comparison(both_ways):
            return "Equivalence: " if both_ways else "Inclusion: ", code(subject)
        case Rankable():
            return "Does some ranking give ", name(subject), "?"
        case HasFactor():
            return "Containment: ", code(subject)
        case Membership() | NotBuilt():
            return code(subject)
        case Closure(_, k, j):
            kind = "suffix substitution" if j is None else "melody-dependent suffix substitution"
            return "Is ", name(subject), f" closed under {kind} ({sizes(Sizes(k=k, j=j))})?"
        case Clause(number):
            return _CLAUSES[number]
        case InClass():
            asked = f" ({sizes(question.sizes)})" if question.sizes else ""
            return "Is ", name(subject), f" {question.name}{asked}?"
        case CutShort():
            return subject
    assert_never(question)
