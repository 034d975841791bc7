"""Factors and logic as quantified sentences."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import assert_never

from mlverify.model import ar, logic
from mlverify.model.alphabet import END, START, Word
from mlverify.model.logic import Formula, Variable
from mlverify.smt.fol.script import (
    TRUE,
    Term,
    apply,
    conj,
    disj,
    equal,
    exists,
    forall,
    implies,
    neg,
    total,
)
from mlverify.smt.fol.signature import Tier, assoc, numbered, precedes
from mlverify.smt.fol.structures import Structure


def _laid_out(tier: Tier, nodes: Sequence[str], tight: Sequence[bool]) -> list[Term]:
    """The nodes are in order, with nothing at a tight junction; the outer two are the edges."""
    if not nodes:
        return [tier.is_empty()] if tight[0] else []
    facts = [apply(tier.first, nodes[0])] if tight[0] else []
    for (x, y), adjacent in zip(pairwise(nodes), tight[1:], strict=False):
        facts.append(apply(tier.succ, x, y) if adjacent else precedes(x, y))
    if tight[-1]:
        facts.append(apply(tier.last, nodes[-1]))
    return facts


def _labelled(tier: Tier, nodes: Sequence[str], labels: Word) -> list[Term]:
    return [tier.labelled([label], node) for node, label in zip(nodes, labels, strict=True)]


def _inside(factor: Word) -> Word:
    return tuple(label for label in factor if label not in (START, END))


def _substring(tier: Tier, factor: Word) -> tuple[list[str], Term]:
    """Variables for a substring's nodes, and what they must satisfy."""
    shape = ar.Tier.unbroken(_inside(factor), START in factor, END in factor)
    nodes = numbered("x", len(shape))
    return nodes, conj(*_labelled(tier, nodes, shape.labels), *_laid_out(tier, nodes, shape.tight))


def has_substring(tier: Tier, factor: Word) -> Term:
    return exists(*_substring(tier, factor))


def count_substring(tier: Tier, factor: Word, weight: int) -> Term:
    """The weight, once for each place where the substring starts."""
    nodes, facts = _substring(tier, factor)
    if not nodes:
        return apply("ite", facts, str(weight), "0")
    starts = (f"(let (({nodes[0]} {slot})) {exists(nodes[1:], facts)})" for slot in tier.slots)
    return total(*(apply("ite", start, str(weight), "0") for start in starts))


def has_subsequence(tier: Tier, factor: Word) -> Term:
    labels = _inside(factor)
    nodes = numbered("x", len(labels))
    in_order = (precedes(x, y) for x, y in pairwise(nodes))
    return exists(nodes, conj(*_labelled(tier, nodes, labels), *in_order))


def has_subfactor(structure: Structure, factor: ar.AR) -> Term:
    """Li's Definition 2: there are nodes among which all of the factor's relations hold."""
    melody, timing = structure.signature.tones, structure.tbus
    tones, tbus = numbered("t", len(factor.tones)), numbered("x", len(factor.tbus))
    facts = conj(
        *_labelled(melody, tones, factor.tones.labels),
        *map(_weighs, tbus, factor.tbus.labels),
        *_laid_out(melody, tones, factor.tones.tight),
        *_laid_out(timing, tbus, factor.tbus.tight),
        *(assoc(tones[t], tbus[x]) for t, x in factor.lines),
    )
    return exists(tones + tbus, facts)


def _weighs(tbu: str, label: str) -> Term:
    heavy = apply("heavy", tbu)
    return conj(apply("tbu", tbu), {ar.TBU: TRUE, ar.LIGHT: neg(heavy), ar.HEAVY: heavy}[label])


def _prefix(formula: Formula) -> tuple[list[Variable], Formula]:
    """The variables of the ∃s that it starts with, and what follows them."""
    variables: list[Variable] = []
    while formula.op == "exists":
        variables += formula.variables
        formula = formula.parts[0]
    return variables, formula


def translated(structure: Structure, formula: Formula, names: Mapping[Variable, str]) -> Term:
    """A formula of `logic(...)`. Variables get our names, as a user's might be `succ` or `and`."""

    def inner(part: Formula) -> Term:
        return translated(structure, part, names)

    def tier_of(variable: Variable) -> Tier:
        return structure.signature.tones if variable.tone else structure.tbus

    def bound(variables: list[Variable], body: Formula) -> tuple[list[str], list[Term], Term]:
        """Names for these variables, their ranges, and the body."""
        depth = len(names) + 1
        new = {v: f"{'t' if v.tone else 'x'}{i}" for i, v in enumerate(variables, depth)}
        ranges = [apply(tier_of(variable).has, name) for variable, name in new.items()]
        return list(new.values()), ranges, translated(structure, body, {**names, **new})

    match formula:
        # Formulas are kept with ¬, ∧ and ∃ alone; these two cases bring back ∀, ∨ and →.
        case Formula("not", (Formula("exists") as some,)):
            variables, body = _prefix(some)
            if body.op == "not" or any(part.op == "not" for part in body.parts):
                nodes, ranges, inside = bound(variables, logic.neg(body))
                return forall(nodes, implies(conj(*ranges), inside))
        case Formula("not", (Formula("and", parts),)) if any(p.op == "not" for p in parts):
            premise = conj(*(inner(part) for part in parts if part.op != "not"))
            conclusion = disj(*(inner(logic.neg(part)) for part in parts if part.op == "not"))
            return conclusion if premise == TRUE else implies(premise, conclusion)
    nodes = [names.get(variable, "") for variable in formula.variables]
    match formula.op:
        case "not":
            return neg(inner(formula.parts[0]))
        case "and":
            return conj(*map(inner, formula.parts))
        case "iff":
            return equal(*map(inner, formula.parts))
        case "exists":
            nodes, ranges, inside = bound(*_prefix(formula))
            return exists(nodes, conj(*ranges, inside))
        case "label":
            return tier_of(formula.variables[0]).labelled([formula.label], nodes[0])
        case "less":
            return precedes(*nodes)
        case "equal":
            return equal(*nodes)
        case "succ":
            return apply(tier_of(formula.variables[0]).succ, *nodes)
        case "first":
            return apply(tier_of(formula.variables[0]).first, *nodes)
        case "last":
            return apply(tier_of(formula.variables[0]).last, *nodes)
        case "assoc":
            return assoc(*nodes)
    assert_never(formula.op)
