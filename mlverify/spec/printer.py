"""Patterns and maps as specs that read back to the same meaning."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import assert_never

from mlverify.automata.compile import to_dfa
from mlverify.automata.elimination import to_regex
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.counting import Comparison, Condition, NoMultiple
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Filter,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Map,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Penalty,
    Regular,
    Sources,
    Step,
    Weighted,
    bare,
    filters,
    joint_alphabet,
)
from mlverify.model.ranking import Violable
from mlverify.model.reading import Reading
from mlverify.model.rules import (
    Action,
    MelodyRewriting,
    Pairs,
    Relabelling,
    Rewriting,
    Transduction,
)
from mlverify.model.views import TierView, View
from mlverify.spec.cursor import NAME
from mlverify.spec.expressions import KEYWORDS
from mlverify.spec.spelling import (
    alphabet_text,
    ar_text,
    in_quotes,
    output_text,
    regex_text,
    rule_text,
    symbol_text,
    word_text,
    words_text,
)


def comment(text: str) -> str:
    return "\n".join(f"// {line}".rstrip() for line in text.splitlines())


def quoted(text: str) -> str:
    return '"' + " ".join(text.splitlines()).replace('"', '\\"') + '"'


def as_spec(patterns: dict[str, Pattern], alphabet: Alphabet) -> str:
    """The alphabet, the named patterns that these use, and these under their new names."""
    alphabet |= joint_alphabet(*patterns.values())
    printer = Printer(alphabet, set(patterns))
    lines = [f"pattern {name} = {printer.expression(bare(p))}" for name, p in patterns.items()]
    return printer.spec(lines)


def map_as_spec(name: str, map: Map) -> str:
    printer = Printer(map.alphabet, {name})
    return printer.spec([f"map {name} = {printer.cascade(map.steps)}"])


def map_expression(map: Map) -> str:
    """For display: the names that it uses are not defined."""
    return Printer(map.alphabet, set()).cascade(map.steps)


def expression(pattern: Pattern) -> str:
    """For display: the names that it uses are not defined."""
    return Printer(pattern.alphabet, set()).expression(bare(pattern))


def usable_name(text: str, otherwise: str = "grammar") -> str:
    """A name for a spec, made of a file's name or whatever else a pattern was called."""
    name = re.split(r"[/\\:]", re.sub(r"\.(mlv|att)$", "", text))[-1]
    return name if NAME.fullmatch(name) and name.casefold() not in KEYWORDS else otherwise


class Printer:
    def __init__(self, alphabet: Alphabet, taken: set[str]) -> None:
        self._alphabet = alphabet
        self._taken = taken
        self._names: dict[Pattern | Action | Violable, str] = {}
        self._definitions: list[str] = []

    def spec(self, last: list[str]) -> str:
        """The alphabet, whatever has been given a name so far, and then these definitions."""
        alphabet = f"alphabet {alphabet_text(self._alphabet)}"
        return "\n\n".join([alphabet, *self._definitions, *last]) + "\n"

    def expression(self, pattern: Pattern) -> str:
        if isinstance(pattern, Named):
            return self._name(pattern)
        if isinstance(pattern, And):
            return "\n    & ".join(map(self._operand, pattern.parts))
        if isinstance(pattern, Or):
            return " | ".join(map(self._operand, pattern.parts))
        # It is about to be read over a larger alphabet than its own.
        unknown = self._unknown_to(pattern.alphabet)
        text = self._leaf(pattern)
        closed = isinstance(pattern, Regular | Counted | Listed | Not | Image | Sources)
        closed |= isinstance(pattern, Acceptor) and pattern.from_file
        return f"({text} & forbid {_braced(unknown)})" if unknown and not closed else text

    def _operand(self, pattern: Pattern) -> str:
        text = self.expression(pattern)
        return f"({text})" if isinstance(pattern, And | Or) else text

    def _argument(self, pattern: Pattern) -> str:
        """One that was written out in its place has only its own text for a name."""
        if isinstance(pattern, Named) and not usable_name(pattern.name, ""):
            pattern = pattern.body
        return self._operand(pattern)

    def _unknown_to(self, alphabet: Alphabet) -> list[str]:
        return [symbol_text(name) for name in self._alphabet.names if name not in alphabet]

    def _name(self, pattern: Named) -> str:
        if pattern not in self._names:
            name = self._names[pattern] = self._fresh(usable_name(pattern.name))
            self._definitions.append(f"pattern {name} = {self.expression(pattern.body)}")
        return self._names[pattern]

    def _fresh(self, stem: str) -> str:
        name = stem
        while name in self._taken:
            name = f"{stem}_{len(self._taken) + len(name) - len(stem)}"
        self._taken.add(name)
        return name

    def cascade(self, steps: Sequence[Step]) -> str:
        """Each restriction goes on the step that follows it."""
        parts, waiting = [], []
        for name, action in steps:
            if isinstance(action, Filter):
                waiting.append(self._argument(action.pattern))
                continue
            parts.append(_on(self._step(name, action, alone=len(steps) == 1), waiting))
            waiting = []
        if waiting:
            parts.append(_on("rule {}", waiting))
        return " then ".join(f"({p})" if " on " in p and len(parts) > 1 else p for p in parts)

    def _step(self, name: str, action: Action | Optimal, alone: bool) -> str:
        if action in self._names:
            return self._names[action]
        text = self._action(action)
        unknown = self._unknown_to(action.alphabet)
        if unknown and not isinstance(action, Pairs | Transduction):
            text = f"({text} on forbid {_braced(unknown)})"
        if alone or not (stem := usable_name(name, "")):
            return text
        self._names[action] = self._fresh(stem)
        self._definitions.append(f"map {self._names[action]} = {text}")
        return self._names[action]

    def _action(self, action: Action | Optimal) -> str:
        alphabet = self._alphabet
        match action:
            case Rewriting():
                return _rules("rule", alphabet, action)
            case MelodyRewriting():
                return _rules("rule melody", alphabet.tones, action.tones)
            case Relabelling():
                return action.source
            case Pairs():
                pairs = (
                    f"{output_text(alphabet, row.input)} -> {output_text(alphabet, row.output)}"
                    for row in action.rows
                )
                return _partly(_braced(dict.fromkeys(pairs)), action.reading)
            case Optimal():
                return self._optimal(action)
            case Transduction():
                return _att(action)
        assert_never(action)

    def _optimal(self, optimal: Optimal) -> str:
        if self._unknown_to(optimal.alphabet):
            raise InputError(
                f"{optimal.source} would have more candidates over the alphabet "
                f"{' '.join(self._alphabet.names)}, so it cannot share a spec with the rest"
            )
        ranking = " >> ".join(map(self._constraint, optimal.ranking.constraints))
        if optimal.melodies is None:
            return f"optimal({ranking})"
        return f"optimal({self._argument(optimal.melodies)}, {ranking})"

    def _constraint(self, constraint: Violable) -> str:
        if constraint.name == constraint.source:
            return constraint.source
        if constraint not in self._names:
            name = self._names[constraint] = self._fresh(constraint.name)
            self._definitions.append(f"constraint {name} = {constraint.source}")
        return self._names[constraint]

    def _factor(self, view: View, factor: tuple[str, ...]) -> str:
        return word_text(view.alphabet(self._alphabet), factor)

    def _penalty(self, penalty: Penalty) -> str:
        factor = self._factor(penalty.view, penalty.factor)
        return f"{_view(penalty.view)} {factor}: {_exactly(penalty.weight)}".strip()

    def _leaf(
        self,
        pattern: Regular
        | Counted
        | Listed
        | Forbid
        | ForbidAR
        | Weighted
        | Logic
        | Acceptor
        | Not
        | Image
        | Sources
        | Optimal,
    ) -> str:
        alphabet = self._alphabet
        match pattern:
            case Not():
                return "~" + self._operand(pattern.body)
            case Regular():
                return f"/{regex_text(alphabet, pattern.regex)}/"
            case Counted():
                condition = _condition(pattern.condition)
                text = f"/{regex_text(alphabet, pattern.regex)}/"
                return f"{text} where ({condition})" if condition else text
            case Listed():
                words = _braced(words_text(alphabet, alphabet.sorted(pattern.words)))
                return _partly(words, pattern.reading)
            case Forbid():
                factors = _braced(words_text(pattern.view.alphabet(alphabet), pattern.factors))
                return " ".join(filter(None, ["forbid", _view(pattern.view), factors]))
            case ForbidAR():
                return "forbid ar " + _braced(map(ar_text, pattern.factors), 0)
            case Weighted():
                terms = map(self._penalty, pattern.penalties)
                return f"weighted({_exactly(pattern.limit)}) {_braced(terms)}"
            case Logic():
                return pattern.source
            case Optimal():
                return self._optimal(pattern)
            case Image():
                inputs = self._argument(filters(pattern.map)[0])
                return f"({self.cascade(pattern.map.steps[1:])})({inputs})"
            case Sources():
                outputs = self._argument(filters(pattern.map)[-1])
                return f"sources({self.cascade(pattern.map.steps[:-1])}, {outputs})"
            case Acceptor() if pattern.association:
                melodies, settings = pattern.association
                return f"associate({self._argument(melodies)}, {settings})"
            case Acceptor():
                with suppress(NoAnswer), limits.modest():
                    # An expression could not say what an identity arc does.
                    if pattern.mentioned is None and (regex := to_regex(to_dfa(pattern))):
                        return f"/{regex_text(alphabet, regex)}/"
                return _att(pattern)
        assert_never(pattern)


def _on(map: str, patterns: list[str]) -> str:
    return f"{map} on {' & '.join(patterns)}" if patterns else map


def _rules(keywords: str, alphabet: Alphabet, rewriting: Rewriting) -> str:
    rules = _braced((rule_text(alphabet, rule) for rule in rewriting.rules), 0)
    return " ".join(filter(None, [keywords, rewriting.direction, rules]))


def _partly(listed: str, reading: Reading | None) -> str:
    if reading is None or not reading.unread:
        return listed
    unread = _braced(map(in_quotes, reading.unread))
    return f"partial({listed}, read={reading.read}, unread={unread})"


def _att(machine: Acceptor | Transduction) -> str:
    path = quoted(Path(machine.source).resolve().as_posix())
    settings = [f"{name}={quoted(value)}" for name, value in machine.settings]
    return f"att({', '.join([path, *settings])})"


def _view(view: View) -> str:
    return str(TierView(tuple(map(symbol_text, view.tier))) if isinstance(view, TierView) else view)


def _braced(items: Iterable[str], width: int = 76) -> str:
    """A set on one line if it is short, and otherwise with lines filled to this width."""
    items = list(items)
    if len(items) < 2 or sum(map(len, items)) + 2 * len(items) <= width - 24:
        return "{" + ", ".join(items) + "}"
    lines, start, taken = [], 0, 0
    for at, size in enumerate(map(len, items)):
        if taken and taken + size > width:
            lines.append(", ".join(items[start:at]))
            start, taken = at, 0
        taken += size + 2
    lines.append(", ".join(items[start:]))
    return "{" + "".join(f"\n        {line}," for line in lines) + "\n    }"


def _exactly(number: Fraction) -> str:
    decimal = f"{float(number):.12f}".rstrip("0").rstrip(".")
    return decimal if Fraction(decimal) == number else str(number)


def _condition(condition: Condition) -> str:
    if isinstance(condition, Comparison):
        terms = [*condition.terms, ("", condition.constant)]

        def side(sign: int) -> str:
            parts = ((name, sign * factor) for name, factor in terms if sign * factor > 0)
            return " + ".join(name if n == 1 and name else f"{n}{name}" for name, n in parts) or "0"

        return f"{side(1)} {condition.relation} {side(-1)}"
    if isinstance(condition, NoMultiple):
        return f"not ({_condition(condition.part)})"
    parts = [
        _condition(p) if isinstance(p, Comparison) else f"({_condition(p)})"
        for p in condition.parts
    ]
    return f"not {parts[0]}" if condition.name == "not" else f" {condition.name} ".join(parts)
