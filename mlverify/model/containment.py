"""An AR factor in first-order logic (Li's Definition 2)."""

from itertools import pairwise

from mlverify.model import logic
from mlverify.model.ar import AR, TBU, Tier
from mlverify.model.logic import Formula, Variable


def embedded_at(factor: AR) -> tuple[tuple[Variable, ...], Formula]:
    """A variable for each node, and the formula that they are an embedding of the factor."""
    tones = [Variable(f"t{i}", True) for i in range(len(factor.tones))]
    tbus = [Variable(f"x{i}") for i in range(len(factor.tbus))]
    facts = [Formula("assoc", (), (tones[t], tbus[x])) for t, x in factor.lines]
    facts += _laid_out(factor.tones, tones, True) + _laid_out(factor.tbus, tbus, False)
    # Taking the nodes from left to right, along the lines, keeps few of them free at once.
    along = [v for t, x in factor.lines for v in (*tones[: t + 1], *tbus[: x + 1])]
    return tuple(dict.fromkeys([*along, *tones, *tbus])), logic.conj(facts)


def containment(factor: AR) -> Formula:
    """The sentence that an AR contains this factor."""
    nodes, sentence = embedded_at(factor)
    for node in reversed(nodes):
        sentence = logic.exists(node, sentence)
    return sentence


def _laid_out(tier: Tier, nodes: list[Variable], tonal: bool) -> list[Formula]:
    if not nodes:
        empty = logic.neg(logic.exists(Variable("any", tonal), logic.TRUE))
        return [empty] if tier.tight[0] else []
    facts = [
        Formula("label", (), (node,), label)
        if tonal or label != TBU
        else Formula("equal", (), (node, node))
        for node, label in zip(nodes, tier.labels, strict=True)
    ]
    for pair, tight in zip(pairwise(nodes), tier.tight[1:], strict=False):
        facts.append(Formula("succ" if tight else "less", (), pair))
    if tier.tight[0]:
        facts.append(Formula("first", (), (nodes[0],)))
    if tier.tight[-1]:
        facts.append(Formula("last", (), (nodes[-1],)))
    return facts
