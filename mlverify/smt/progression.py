"""Sentences with many variables at once, unrolled a position at a time.

Trying every value of v variables costs Nᵛ gates. But once the first label is known, a sentence
comes down to one about the rest of the tier, and all such sentences are often built from a few.
Each of those few then costs N gates.
"""

from collections.abc import Iterator, Mapping
from functools import cache

from mlverify.model import limits, logic
from mlverify.model.alphabet import Word
from mlverify.model.logic import Formula, Variable
from mlverify.smt.circuit import FALSE, Circuit, Lit
from mlverify.smt.strings import Tape

OTHER = ""  # any label that the sentence does not name


def width(formula: Formula, anchors: Mapping[Variable, Variable]) -> int:
    """The most variables that range freely at once. One that is tied to another has its anchor."""
    if formula.op == "exists":
        variable, body = formula.variables[0], formula.parts[0]
        parts = body.parts if body.op == "and" else (body,)
        ties = [p.free for p in parts if p.op in ("succ", "equal") and variable in p.free]
        tied_to = [anchors[other] for tie in ties for other in tie if other != variable]
        anchors = {**anchors, variable: tied_to[0] if tied_to else variable}
    here = len({anchors[variable] for variable in formula.free})
    return max([here, *(width(part, anchors) for part in formula.parts)])


class Progression:
    """Of a sentence that starts with ∃ and speaks of one tier. Past `most` steps, it stops."""

    def __init__(self, sentence: Formula, most: int) -> None:
        self._sentence, self._most = sentence, most
        named = {atom.label for atom in logic.atoms(sentence)}
        self._labels: Word = tuple(sorted(named | {OTHER}))
        self._rank: dict[Formula, int] = {}
        self._rest = cache(self._about_the_rest)
        # What each sentence comes down to after each label.
        self._next: dict[Formula, list[Formula]] = {}
        pending = [sentence]
        while pending:
            if (each := pending.pop()) not in self._next:
                self._next[each] = [self._rest(each, label, frozenset()) for label in self._labels]
                pending += (part for rest in self._next[each] for part in _quantified(rest))

    def _about_the_rest(self, formula: Formula, label: str, here: frozenset[Variable]) -> Formula:
        """The first node has this label, and of the free variables just those `here` are on it."""
        limits.within(self._rest.cache_info().misses, self._most, "instances of subformulas")

        def rest(part: Formula, placed: frozenset[Variable] = here) -> Formula:
            return self._rest(part, label, placed.intersection(part.free))

        match formula.op:
            case "exists":
                variable, body = formula.variables[0], formula.parts[0]
                later = logic.exists(variable, rest(body))
                return logic.neg(self._all(map(logic.neg, [rest(body, here | {variable}), later])))
            case "and":
                return self._all(map(rest, formula.parts))
            case "not" | "iff":
                return logic.rebuilt(formula, list(map(rest, formula.parts)))
        return _atom_about_the_rest(formula, label, here)

    def _all(self, formulas: Iterator[Formula]) -> Formula:
        """With its parts in one order, or there would be no end of new sentences."""
        parts: set[Formula] = set()
        for formula in formulas:
            if formula == logic.FALSE:
                return logic.FALSE
            for part in formula.parts if formula.op == "and" else (formula,):
                self._rank.setdefault(part, len(self._rank))
                parts.add(part)
        return logic.conj(sorted(parts, key=self._rank.__getitem__))

    def holds(self, tape: Tape, scale: float) -> Lit:
        """`scale` takes a place on the tape to one in the word."""
        c = tape.circuit
        true = dict.fromkeys(self._next, FALSE)  # of the tape from some place on; first, of none
        for at in reversed(range(len(tape))):
            named = [tape.label(at, label) for label in self._labels if label != OTHER]
            cases = [c.both(tape.has(at), -c.any(named)), *named]
            later = _Values(c, true)
            true = {}
            for sentence, rests in self._next.items():
                ways = map(c.both, cases, map(later.of, rests))
                true[sentence] = c.either(*ways, c.both(-tape.has(at), later.of(sentence)))
                c.places.setdefault(abs(true[sentence]), int(at * scale))
        return true[self._sentence]


class _Values:
    """Of Boolean combinations of sentences whose own values are known."""

    def __init__(self, circuit: Circuit, known: dict[Formula, Lit]) -> None:
        self._c, self._known = circuit, known

    def of(self, formula: Formula) -> Lit:
        if formula not in self._known:
            parts = list(map(self.of, formula.parts))
            if formula.op == "not":
                return -parts[0]
            self._known[formula] = (
                self._c.all(parts) if formula.op == "and" else self._c.iff(*parts)
            )
        return self._known[formula]


def _quantified(formula: Formula) -> Iterator[Formula]:
    if formula.op == "exists":
        yield formula
    else:
        for part in formula.parts:
            yield from _quantified(part)


def _atom_about_the_rest(atom: Formula, label: str, here: frozenset[Variable]) -> Formula:
    x, y = atom.variables[0], atom.variables[-1]
    if not here:
        return logic.FALSE if atom.op == "first" else atom
    if atom.op == "last":
        return logic.neg(logic.exists(Variable("", x.tone), logic.TRUE))
    if atom.op == "succ":
        return logic.FALSE if y in here else Formula("first", (), (y,))
    true = {
        "label": atom.label == label,
        "first": True,
        "less": y not in here,
        "equal": x in here and y in here,
    }[atom.op]
    return logic.TRUE if true else logic.FALSE
