"""One verdict as an item: what was asked, the answer, what it is worth, and the evidence."""

import re
from dataclasses import replace

from mlverify.model.evidence import Judgement
from mlverify.model.verdict import Verdict
from mlverify.report.compose.evidence import evidence, gist
from mlverify.report.compose.phrases import (
    TITLES,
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
    "clause 2": "Clause 2: is every splice of members a member, if a member has its melody?",
}
_CLOSURES = {
    "ssc": "closed under suffix substitution",
    "mssc": "closed under melody-dependent suffix substitution",
}
_ANSWERS = {True: "yes", False: "no", None: "open"}
_ENGINES = {"smt": "z3", "automata": "automata", "direct": "direct evaluation"}


def claim(verdict: Verdict) -> Item:
    """A claim of a spec. One that holds takes a line, and its evidence is folded away."""
    title = (
        (verdict.label, " — ", code(verdict.subject)) if verdict.label else code(verdict.subject)
    )
    badge = {True: "holds", False: "FAILS", None: "open "}[verdict.holds]
    item = Item(status(verdict), badge, title, worth(verdict), anchor=verdict.origin or "")
    body = details(verdict, _pattern_in(verdict))
    if verdict.holds:
        found = gist(verdict.witness) or ("" if verdict.asked else sizes(verdict.parameters))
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


def _pattern_in(claim: Verdict) -> str:
    """The name that a claim is about, if it is as simple as `A is not strictly-local`."""
    found = re.match(r"(\w+)\s+(is|has|lacks)\s", claim.subject)
    return found[1] if found else UNNAMED


def answer(verdict: Verdict) -> Item:
    """A question that was asked by itself."""
    badge = _ANSWERS[verdict.holds]
    if isinstance(verdict.witness, Judgement) and verdict.holds is not None:
        badge = "accepted" if verdict.holds else "rejected"
    body = details(verdict, verdict.subject or UNNAMED)
    if verdict.holds and verdict.witness is None and not verdict.clauses:
        body.insert(0, say(_guarantee(verdict)))
    return Item(status(verdict), badge, _question(verdict), worth(verdict), body)


def check(verdict: Verdict) -> Item:
    """Something that was verified about a grammar or a sample. Its subject says what, in words."""
    return replace(claim(verdict), title=verdict.subject)


def details(verdict: Verdict, pattern: str) -> list[Block]:
    blocks: list[Block] = []
    for clause in verdict.clauses:
        title, body = _CLAUSES.get(clause.question, clause.question), details(clause, pattern)
        blocks.append(Item(status(clause), _ANSWERS[clause.holds], title, worth(clause), body))
    if not verdict.clauses:
        blocks += evidence(verdict, pattern)
        if verdict.witness is not None and not verdict.exact and verdict.bound:
            blocks.append(say(f"This settles the question only {verdict.caveat}."))
    if verdict.parameters:
        blocks.append(_size(verdict, pattern))
    if verdict.needs is not None:
        needed = listed([constraint_text(constraint) for constraint in verdict.needs])
        blocks.append(say("The inclusion rests on ", needed or "none of the constraints", "."))
    told = {note for clause in verdict.clauses for note in clause.notes}
    return blocks + notes(note for note in verdict.notes if note not in told)


def _size(verdict: Verdict, pattern: str) -> Block:
    far = "" if verdict.exact else " within the bound"
    remark = " A smaller one may do." * ((verdict.parameters or {}).get("least") is False)
    size = sizes(verdict.parameters)
    return say(f"A grammar with {size} describes ", name(pattern), f"{far}.{remark}")


def _guarantee(verdict: Verdict) -> str:
    engine = _ENGINES[verdict.engine]
    if verdict.exact:
        return f"This is proved for words of every length, by {engine}."
    if verdict.bound and "forms" in verdict.bound:
        return f"No counterexample was found, by {engine}, {verdict.caveat}."
    return (
        f"No counterexample was found up to {verdict.within}, by {engine}. "
        "Nothing is known beyond that bound."
    )


def _question(verdict: Verdict) -> Text:
    subject, question = verdict.subject, verdict.question
    if question in ("equivalence", "inclusion", "containment"):
        return f"{question.capitalize()}: ", code(subject)
    if question in TITLES:  # the command itself was cut short
        return subject
    if question == "membership":
        return code(subject)
    if found := re.fullmatch(r"(m?ssc)\((.*)\)", question):
        question = f"{_CLOSURES[found[1]]} ({found[2].replace('=', ' = ')})"
    elif asked := sizes(verdict.asked):
        question += f" ({asked})"
    return "Is ", name(subject), f" {question}?"
