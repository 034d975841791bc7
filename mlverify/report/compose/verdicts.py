"""One verdict as an item: what was asked, the answer, what it is worth, and the evidence."""

import re

from mlverify.model.evidence import Judgement
from mlverify.model.verdict import Verdict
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

_CLAUSES = {
    "clause 1": "Clause 1: are its melodies closed under suffix substitution?",
    "clause 2": "Clause 2: are its words, wherever the splice has a member's melody?",
}
_CLOSURES = {
    "ssc": "closed under suffix substitution",
    "mssc": "closed under melody-dependent suffix substitution",
}
_ENGINES = {"smt": "z3", "automata": "automata", "direct": "direct evaluation"}


def claim(verdict: Verdict) -> Item:
    """A claim of a spec. One that holds takes a line, and its evidence is folded away."""
    title = (verdict.label, ": ", code(verdict.subject)) if verdict.label else code(verdict.subject)
    badge = {True: "holds", False: "FAILS", None: "open "}[verdict.holds]
    body = details(verdict, UNNAMED)
    if not verdict.holds:
        body += [say(faint(f"Claimed at {verdict.origin}."))] if verdict.origin else []
    return Item(status(verdict), badge, title, _aside(verdict), body, bool(verdict.holds))


def answer(verdict: Verdict) -> Item:
    """A question that was asked by itself."""
    badges = {True: "yes", False: "no", None: "open"}
    if isinstance(verdict.witness, Judgement) and verdict.question == "membership":
        badges |= {True: "accepted", False: "rejected"}
    body = details(verdict, verdict.subject or UNNAMED)
    if verdict.holds and verdict.witness is None and not verdict.clauses:
        body.insert(0, say(_guarantee(verdict)))
    return Item(status(verdict), badges[verdict.holds], _question(verdict), worth(verdict), body)


def check(verdict: Verdict) -> Item:
    """Something that was verified about a grammar or a sample. Its subject says what, in words."""
    item = claim(verdict)
    item.title = verdict.subject
    return item


def _aside(verdict: Verdict) -> Text:
    found = gist(verdict.witness) or sizes(verdict.parameters)
    return (worth(verdict), "; ", found) if found and verdict.holds else worth(verdict)


def details(verdict: Verdict, pattern: str) -> list[Block]:
    blocks: list[Block] = []
    for clause in verdict.clauses:
        badge = {True: "yes", False: "no", None: "open"}[clause.holds]
        title, body = _CLAUSES.get(clause.question, clause.question), details(clause, pattern)
        blocks.append(Item(status(clause), badge, title, worth(clause), body))
    if not verdict.clauses:
        blocks += evidence(verdict, pattern)
    if size := sizes(verdict.parameters):
        least = (
            "" if (verdict.parameters or {}).get("least") is not False else " (perhaps not least)"
        )
        far = "" if verdict.exact else " within the bound"
        blocks.append(
            say("A grammar of the class describes ", name(pattern), far, " with ", size, least, ".")
        )
    if verdict.needs is not None:
        needed = listed([constraint_text(constraint) for constraint in verdict.needs])
        blocks.append(say("The inclusion rests on ", needed or "none of the constraints", "."))
    told = {note for clause in verdict.clauses for note in clause.notes}
    return blocks + notes(note for note in verdict.notes if note not in told)


def _guarantee(verdict: Verdict) -> str:
    engine = _ENGINES[verdict.engine]
    if verdict.exact:
        return f"This is proved for words of every length, by {engine}."
    return (
        f"No counterexample was found up to {verdict.within}, by {engine}. "
        "Nothing is known beyond that bound."
    )


def _question(verdict: Verdict) -> Text:
    subject, question = verdict.subject, verdict.question
    if question in ("equivalence", "inclusion", "containment"):
        return f"{question.capitalize()}: ", code(subject)
    if question == "membership":
        return code(subject)
    if found := re.fullmatch(r"(m?ssc)\((.*)\)", question):
        question = f"{_CLOSURES[found[1]]} ({found[2].replace('=', ' = ')})"
    elif asked := sizes(verdict.asked):
        question += f" ({asked})"
    return "Is ", name(subject), f" {question}?"
