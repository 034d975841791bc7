"""Boolean formulas as a shared graph of gates, written out as SMT-LIB text.

Every gate is defined by an equivalence, so any formula built here is right under negation too.
"""

from collections.abc import Iterable, Iterator

from mlverify.model import limits

Lit = int  # a gate's number, or its negative for the gate's negation
TRUE, FALSE = 1, -1


class Circuit:
    def __init__(self, most_gates: int = limits.GATES) -> None:
        self.most_gates = most_gates
        self.inputs: list[tuple[Lit, ...] | None] = [None, ()]  # of each AND gate; None if free
        self._gates: dict[tuple[Lit, ...], Lit] = {}
        self._names = {TRUE: "true"}
        self._written = {TRUE}
        self.places: dict[Lit, int] = {}  # the position of the word that a gate belongs to
        self.assertions: list[tuple[str, Lit]] = []

    def _new(self, inputs: tuple[Lit, ...] | None) -> Lit:
        self.inputs.append(inputs)
        if not len(self.inputs) % 1024:
            limits.within(len(self.inputs), self.most_gates, "gates in a formula")
        return len(self.inputs) - 1

    def variable(self, name: str = "") -> Lit:
        """A free variable. Its name is ours, never a user's text."""
        lit = self._new(None)
        if name:
            self._names[lit] = name
        return lit

    def define(self, variable: Lit, meaning: Lit) -> None:
        """Tie down a variable that had to be used before its meaning could be built."""
        self.inputs[variable] = (meaning,)

    def all(self, lits: Iterable[Lit]) -> Lit:
        unique = set(lits)
        unique.discard(TRUE)
        if FALSE in unique:
            return FALSE
        if len(unique) < 2:
            return unique.pop() if unique else TRUE
        key = tuple(sorted(unique))
        if (gate := self._gates.get(key)) is None:
            gate = self._gates[key] = self._new(key)
        return gate

    def any(self, lits: Iterable[Lit]) -> Lit:
        return -self.all([-lit for lit in lits])

    def both(self, *lits: Lit) -> Lit:
        return self.all(lits)

    def either(self, *lits: Lit) -> Lit:
        return self.any(lits)

    def implies(self, premise: Lit, conclusion: Lit) -> Lit:
        return -self.all((premise, -conclusion))

    def choose(self, condition: Lit, then: Lit, otherwise: Lit) -> Lit:
        return self.either(self.both(condition, then), self.both(-condition, otherwise))

    def iff(self, left: Lit, right: Lit) -> Lit:
        return TRUE if left == right else self.choose(left, right, -right)

    def at_most_one(self, lits: Iterable[Lit]) -> Lit:
        earlier, clashes = FALSE, []
        for lit in lits:
            clashes.append(self.both(earlier, lit))
            earlier = self.either(earlier, lit)
        return -self.any(clashes)

    def require(self, name: str, lit: Lit) -> None:
        """Assert a formula, under a name that the SMT-LIB text shows."""
        self.assertions.append((name, lit))

    def name(self, lit: Lit) -> str:
        name = self._names.get(abs(lit)) or f"g{abs(lit)}"
        return name if lit > 0 else f"(not {name})"

    def text(self, wanted: Iterable[Lit] = ()) -> str:
        """The commands not yet written for the assertions and for these formulas."""
        assertions, self.assertions = self.assertions, []
        gates = sorted(self._unwritten([*wanted, *(lit for _, lit in assertions)]))
        name = self.name
        lines = [f"(declare-const {name(gate)} Bool)" for gate in gates]
        for gate in gates:
            if inputs := self.inputs[gate]:
                parts = " ".join(map(name, inputs))
                meaning = f"(and {parts})" if len(inputs) > 1 else parts  # `and` takes two or more
                lines.append(f"(assert (= {name(gate)} {meaning}))")
        lines += [f"; {title}\n(assert {name(lit)})" for title, lit in assertions]
        return "\n".join(lines)

    def _unwritten(self, pending: list[Lit]) -> Iterator[Lit]:
        while pending:
            if (gate := abs(pending.pop())) not in self._written:
                self._written.add(gate)
                pending += self.inputs[gate] or ()
                yield gate
