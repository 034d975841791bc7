"""The signature of Li (2025, §2): one domain of nodes, their labels, successor and association."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from mlverify.model.alphabet import Alphabet
from mlverify.smt.fol.script import (
    FALSE,
    Script,
    Term,
    apply,
    at_most_one,
    conj,
    disj,
    equal,
    exists,
    forall,
    implies,
    neg,
)


def succ(x: str, y: str) -> Term:
    return apply("succ", x, y)


def precedes(x: str, y: str) -> Term:
    return apply("precedes", x, y)


def assoc(tone: str, tbu: str) -> Term:
    return apply("assoc", tone, tbu)


def numbered(letter: str, count: int) -> list[str]:
    return [f"{letter}{i}" for i in range(1, count + 1)]


def among(node: str, nodes: Iterable[str]) -> Term:
    return disj(*(equal(node, other) for other in nodes))


def _in_order(slots: Sequence[str]) -> Term:
    """x comes before y. Solvers are slower on the closure of succ, and pairs would be too many."""
    if len(slots) < 2:
        return FALSE
    left, right = slots[: len(slots) // 2], slots[len(slots) // 2 :]
    return disj(conj(among("x", left), among("y", right)), _in_order(left), _in_order(right))


@dataclass(frozen=True)
class Tier:
    """Nodes in a row, by the names of the relations that describe it."""

    slots: Sequence[str]  # the constants that its nodes are among
    has: str
    labels: dict[str, str]
    succ: str = "succ"
    first: str = "first"
    last: str = "last"

    def labelled(self, labels: Iterable[str], node: str) -> Term:
        """The node has one of these labels."""
        return disj(*(apply(self.labels[name], node) for name in labels if name in self.labels))

    def is_empty(self) -> Term:
        return neg(exists(["x"], apply(self.has, "x")))


class Signature:
    """The relations, with the axioms that make two rows of the nodes.

    The timing row has the symbols of a word, or the TBUs of an AR. Each row fills its slots from
    the left, so that no two models are the same structure.
    """

    def __init__(self, script: Script, alphabet: Alphabet, timing: int, tones: int) -> None:
        self.script = script
        self.alphabet = alphabet
        self.timing_slots, self.tone_slots = numbered("n", timing), numbered("m", tones)
        self._projections: dict[Term, Tier] = {}
        script.section("The domain: n1, n2, ... for the timing tier, m1, m2, ... for the melody.")
        nodes = " ".join(f"({slot})" for slot in self.timing_slots + self.tone_slots)
        script.write(f"(declare-datatype Node ({nodes}))")
        script.section("The signature.")
        for relation in ("succ", "precedes", "assoc"):
            script.declare(relation, 2)
        self.tones = self.labelled_tier("tone", self.tone_slots, alphabet.tones.names)

    def labelled_tier(self, kind: str, slots: Sequence[str], names: Iterable[str]) -> Tier:
        script = self.script
        labels = {name: script.declare(f"{kind}-{name}") for name in names}
        options = [apply(label, "x") for label in labels.values()]
        has = script.define(kind, ["x"], disj(*options))
        script.require(f"one-label-per-{kind}", forall(["x"], at_most_one(options)))
        return Tier(slots, has, labels)

    def order(self, timing: Tier) -> None:
        script = self.script
        script.section("Each tier fills its slots from the left, and is ordered as they are.")
        tiers = timing, self.tones
        pairs = (pair for tier in tiers for pair in pairwise(tier.slots))
        neighbours = disj(*(conj(equal("x", a), equal("y", b)) for a, b in pairs))
        script.define("next-slot", ["x", "y"], neighbours)
        script.define("later-slot", ["x", "y"], disj(*(_in_order(tier.slots) for tier in tiers)))
        script.define("node", ["x"], disj(*(apply(tier.has, "x") for tier in tiers)))
        for tier in tiers:
            in_a_slot = among("x", tier.slots)
            script.require(
                f"slots-of-{tier.has}s", forall(["x"], implies(apply(tier.has, "x"), in_a_slot))
            )
        script.pin_down("succ", ["x", "y"], conj("(next-slot x y)", "(node y)"))
        script.require("no-gaps", forall(["x", "y"], implies(succ("x", "y"), "(node x)")))
        script.pin_down("precedes", ["x", "y"], conj("(later-slot x y)", "(node y)"))
        script.define("first", ["x"], neg(exists(["y"], succ("y", "x"))))
        script.define("last", ["x"], neg(exists(["y"], succ("x", "y"))))
        script.require("not-empty", exists(["x"], "(node x)"))

    def projection(self, title: str, tier: Tier, names: Sequence[str]) -> Tier:
        """The nodes with these labels, and the successor that skips the others."""
        member = tier.labelled(names, "x")
        if member not in self._projections:
            define = self.script.define
            has = define(title, ["x"], member)

            def none(*where: Term) -> Term:
                return neg(exists(["z"], conj(apply(has, "z"), *where)))

            nothing_between = none(precedes("x", "z"), precedes("z", "y"))
            adjacent = conj(apply(has, "x"), apply(has, "y"), precedes("x", "y"), nothing_between)
            self._projections[member] = Tier(
                tier.slots,
                has,
                {name: tier.labels[name] for name in names if name in tier.labels},
                define(f"succ-{has}", ["x", "y"], adjacent),
                define(f"first-{has}", ["x"], none(precedes("z", "x"))),
                define(f"last-{has}", ["x"], none(precedes("x", "z"))),
            )
        return self._projections[member]

    def same_tone(self, t: str, u: str) -> Term:
        labels = self.tones.labels.values()
        return disj(*(conj(apply(label, t), apply(label, u)) for label in labels))
