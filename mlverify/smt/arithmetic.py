"""Whether a counted pattern has a family's words for every n: a question of linear arithmetic."""

from collections.abc import Callable, Iterable
from math import lcm

from mlverify.model.counting import Comparison, Condition, NoMultiple, counters
from mlverify.model.errors import NoAnswer
from mlverify.model.family import Family, Pump, length_at, word_at
from mlverify.model.pattern import Counted, Not, Or, Pattern, children, finite_state
from mlverify.model.regex import Concat, Either, OneOf, Power, Regex, Repeat
from mlverify.smt.session import Z3

STEPS = 3_000_000  # for each proof


def for_every_n(
    pattern: Pattern, family: Family, inside: bool, finite: Callable[[Pattern], bool]
) -> bool:
    """Prove that each word of the family, from n = 1 on, is inside (or outside) the pattern.

    No pump may hold another. `finite` says whether a finite-state part has all or none of them.
    """
    word = _Word(family)

    def member(part: Pattern) -> str:
        if finite_state(part):
            return str(finite(part)).lower()
        if isinstance(part, Counted):
            known = all(symbol in part.alphabet for symbol in word_at(family, 1))
            return word.matches(part) if known else "false"
        if not children(part):
            raise NoAnswer("only expressions with counters have a formula for every n")
        name = "not" if isinstance(part, Not) else "or" if isinstance(part, Or) else "and"
        return _joined(name, map(member, children(part)))

    try:
        failure = _joined("not", [member(pattern)]) if inside else member(pattern)
        solver = Z3("LIA", STEPS)
        solver.load(f"(declare-const n Int) (assert (>= n 1)) (assert {failure})")
        return not solver.satisfiable()
    except NoAnswer:
        return False  # not proved


def _joined(name: str, parts: Iterable[str]) -> str:
    unit = {"and": "true", "or": "false", "+": "0"}.get(name, "")
    return f"({name} {unit} {' '.join(parts)})"


def _number(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


class _Word:
    """The word for n, as segments (start, end, body) that each repeat their body."""

    def __init__(self, family: Family) -> None:
        def offset(parts: int) -> str:
            fixed = length_at(family[:parts], 0)
            return f"(+ {fixed} (* {length_at(family[:parts], 1) - fixed} n))"

        self._segments = [
            (offset(i), offset(i + 1), word_at(part.body, 1) if isinstance(part, Pump) else (part,))
            for i, part in enumerate(family)
        ]
        self._length = offset(len(family))
        self._names: list[str] = []
        self._counters: dict[str, str] = {}

    def _fresh(self) -> str:
        self._names.append(f"v{len(self._names)}")
        return self._names[-1]

    def matches(self, pattern: Counted) -> str:
        self._names = []
        self._counters = {
            name: self._fresh() for name in counters(pattern.regex, pattern.condition)
        }
        facts = [self._match(pattern.regex, "0", self._length), self._holds(pattern.condition)]
        facts += [f"(>= {name} 0)" for name in self._names]
        bound = " ".join(f"({name} Int)" for name in self._names)
        return f"(exists ({bound}) {_joined('and', facts)})"

    def _holds(self, condition: Condition) -> str:
        if isinstance(condition, NoMultiple):
            outer = self._counters
            bound = {name: f"m{ord(name)}" for name in condition.multiples}
            self._counters = outer | bound
            facts = [self._holds(condition.part), *(f"(>= {name} 0)" for name in bound.values())]
            self._counters = outer
            sorts = " ".join(f"({name} Int)" for name in bound.values())
            return f"(not (exists ({sorts}) {_joined('and', facts)}))"
        if not isinstance(condition, Comparison):
            return _joined(condition.name, map(self._holds, condition.parts))
        terms = [
            f"(* {_number(factor)} {self._counters[name]})" for name, factor in condition.terms
        ]
        return f"({condition.relation} {_joined('+', [*terms, _number(condition.constant)])} 0)"

    def _match(self, regex: Regex, start: str, end: str) -> str:
        match regex:
            case OneOf(symbols):
                return self._repeats([symbols], "1", start, end)
            case Either(parts):
                return _joined("or", (self._match(part, start, end) for part in parts))
            case Concat(parts):
                cuts = [start, *(self._fresh() for _ in parts)]
                facts = [self._match(part, *cuts[i : i + 2]) for i, part in enumerate(parts)]
                return _joined("and", [*facts, f"(= {cuts[-1]} {end})"])
            case Power(body, counter):
                return self._repeats(_rigid(body), self._counters[counter], start, end)
            case Repeat(body, least, most):
                times = self._fresh()
                within = f"(<= {least} {times} {'' if most is None else most})"
                return _joined("and", [within, self._repeats(_rigid(body), times, start, end)])

    def _repeats(self, body: list[frozenset[str]], times: str, start: str, end: str) -> str:
        """Both sides are periodic, so agreeing on one common period of an overlap is enough."""
        facts = [f"(= {end} (+ {start} (* {len(body)} {times})))"]
        for left, right, symbols in self._segments:
            first = f"(ite (< {start} {left}) {left} {start})"
            for step in range(lcm(len(body), len(symbols))):
                at = f"(+ {first} {step})"
                agree = [
                    _joined(
                        "and", [_phase(at, start, len(body), i), _phase(at, left, len(symbols), j)]
                    )
                    for i, allowed in enumerate(body)
                    for j, symbol in enumerate(symbols)
                    if symbol in allowed
                ]
                facts.append(f"(=> (and (< {at} {end}) (< {at} {right})) {_joined('or', agree)})")
        return _joined("and", facts)


def _phase(at: str, origin: str, period: int, phase: int) -> str:
    return "true" if period == 1 else f"(= (mod (- {at} {origin}) {period}) {phase})"


def _rigid(regex: Regex) -> list[frozenset[str]]:
    """A body of one fixed length, as the symbols allowed in each place."""
    match regex:
        case OneOf(symbols):
            return [symbols]
        case Concat(parts):
            return [place for part in parts for place in _rigid(part)]
        case Repeat(body, least, most) if least == most:
            return _rigid(body) * least
        case Either(parts) if all(len(_rigid(part)) == 1 for part in parts):
            return [frozenset().union(*(_rigid(part)[0] for part in parts))]
    raise NoAnswer("a repeated part has no fixed length")
