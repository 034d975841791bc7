"""Refuting a long unrolling one position at a time.

Asked about 1,000 positions at once, z3 learns the same thing about each of them anew. But only a
few gates carry information past any position. z3 lists the values that those can take together,
given the values that the ones before could take: a chain of implied lemmas. Most positions have
the same gates and the same list, so z3 is asked once for them all.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from mlverify.model import limits
from mlverify.smt.circuit import TRUE, Circuit, Lit
from mlverify.smt.session import Z3

# Past these, the formula is better asked as a whole.
MOST_CARRIED = 150
MOST_VALUES = 300
MOST_QUESTIONS = 150
WIDE = 8  # an AND of such ANDs is made one, so that a single bit carries them all

Rule = tuple[Lit, ...]  # the first is the AND of the rest; TRUE stands first for a plain assertion
Values = frozenset[tuple[bool, ...]]


def refuted(circuit: Circuit, facts: Sequence[Lit]) -> bool:
    """True if the facts cannot all hold; False if they can, or if a sweep does not suit them."""
    layers = _layers(circuit, facts)
    last = {abs(lit): at for at, layer in enumerate(layers) for rule in layer for lit in rule}
    image = cache(_image)
    carried: list[Lit] = []
    values: Values = frozenset({()})
    for at, layer in enumerate(layers):
        limits.tick()
        # Numbering a layer's gates afresh makes equal layers look equal.
        number = {gate: i for i, gate in enumerate([TRUE, *carried], 1)}
        shape = tuple(
            tuple([number.setdefault(abs(x), len(number) + 1) * (1 if x > 0 else -1) for x in rule])
            for rule in layer
        )
        carried = [gate for gate in number if gate != TRUE and last[gate] > at]
        if len(carried) > MOST_CARRIED or image.cache_info().misses > MOST_QUESTIONS:
            return False
        after = image(values, shape, tuple(number[gate] for gate in carried))
        if not after:
            return after is not None
        values = after
    return False


def _layers(circuit: Circuit, facts: Sequence[Lit]) -> list[list[Rule]]:
    """Every gate's definition and every fact, each at the last position that it mentions."""
    inputs, places = circuit.inputs, dict(circuit.places)
    layers: list[list[Rule]] = [[] for _ in range(max(places.values(), default=0) + 1)]
    units = list(_conjuncts(circuit, facts, 0))
    spare = len(inputs)  # numbers for gates of our own
    done = {TRUE}
    places[TRUE] = 0
    pending = [abs(unit) for unit in reversed(units)]
    while pending:
        gate = pending[-1]
        parts = inputs[gate] or ()
        if any(part > 0 and len(inputs[part] or ()) > WIDE for part in parts):
            parts = tuple(_conjuncts(circuit, parts, WIDE))
        if waiting := [abs(part) for part in parts if abs(part) not in done]:
            pending += waiting
            continue
        if pending.pop() in done:
            continue
        done.add(gate)
        rule, at = list[Lit](), 0
        for part in sorted(parts, key=lambda lit: places[abs(lit)]):
            if places[abs(part)] > at and len(rule) > 1:  # carry one running AND, not all its parts
                layers[at].append((spare, *rule))
                rule, spare = [spare], spare + 1
            rule.append(part)
            at = places[abs(part)]
        if rule:
            layers[max(at, places.setdefault(gate, at))].append((gate, *rule))
    for unit in units:
        layers[places[abs(unit)]].append((TRUE, unit))
    return layers


def _conjuncts(circuit: Circuit, facts: Sequence[Lit], wide: int) -> Iterator[Lit]:
    """With every AND of more than `wide` parts taken apart."""
    pending, seen = list(facts), set()
    while pending:
        if (fact := pending.pop()) not in seen:
            seen.add(fact)
            if fact > 0 and len(parts := circuit.inputs[fact] or ()) > wide:
                pending += parts
            else:
                yield fact


def _image(before: Values, shape: tuple[Rule, ...], kept: tuple[int, ...]) -> Values | None:
    """The values that the kept gates can take, or None if there are too many."""

    def name(lit: Lit) -> str:
        return f"(not {name(-lit)})" if lit < 0 else "true" if lit == TRUE else f"g{lit}"

    def every(lits: Iterable[Lit]) -> str:
        return f"(and true {' '.join(map(name, lits))})"

    def are(gates: Iterable[Lit], values: Sequence[bool]) -> str:
        return every(gate if value else -gate for gate, value in zip(gates, values, strict=False))

    size = max([len(min(before)) + 1, *(abs(lit) for rule in shape for lit in rule)])
    solver = Z3("QF_FD")
    solver.load(
        "".join(f"(declare-const g{gate} Bool)" for gate in range(2, size + 1))
        + "".join(f"(assert (= {name(rule[0])} {every(rule[1:])}))" for rule in shape)
        + f"(assert (or {' '.join(are(count(2), values) for values in sorted(before))}))"
    )
    found: list[tuple[bool, ...]] = []
    while solver.satisfiable():
        if len(found) == MOST_VALUES:
            return None
        found.append(tuple(solver.value(name(gate)) for gate in kept))
        solver.load(f"(assert (not {are(kept, found[-1])}))")
    return frozenset(found)
