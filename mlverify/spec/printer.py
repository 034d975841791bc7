"""Patterns as specs that read back to the same words."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import assert_never

from mlverify.automata.compile import to_dfa
from mlverify.automata.elimination import to_regex
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.counting import Comparison, Condition, NoMultiple
from mlverify.model.errors import NoAnswer
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Forbid,
    ForbidAR,
    Listed,
    Logic,
    Named,
    Not,
    Or,
    Pattern,
    Penalty,
    Regular,
    Weighted,
    joint_alphabet,
)
from mlverify.model.regex import Concat, Either, OneOf, Power, Regex, Repeat
from mlverify.model.views import TierView, View
from mlverify.spec.cursor import NAME
from mlverify.spec.expressions import KEYWORDS
from mlverify.spec.spelling import alphabet_text, ar_text, in_quotes, symbol_text, word_text


def comment(text: str) -> str:
    return "\n".join(f"// {line}".rstrip() for line in text.splitlines())


def quoted(text: str) -> str:
    return '"' + " ".join(text.splitlines()).replace('"', '\\"') + '"'


def as_spec(patterns: dict[str, Pattern], alphabet: Alphabet) -> str:
    """The alphabet, the named patterns that these use, and these under their new names."""
    alphabet |= joint_alphabet(*patterns.values())
    printer = Printer(alphabet, set(patterns))
    lines = [f"pattern {name} = {printer.expression(_bare(p))}" for name, p in patterns.items()]
    return "\n\n".join([f"alphabet {alphabet_text(alphabet)}", *printer.definitions, *lines]) + "\n"


def _bare(pattern: Pattern) -> Pattern:
    return _bare(pattern.body) if isinstance(pattern, Named) else pattern


def expression(pattern: Pattern) -> str:
    """For display: the names that it uses are not defined."""
    return Printer(pattern.alphabet, set()).expression(_bare(pattern))


def usable_name(text: str) -> str:
    """A name for a spec, made of a file's name or whatever else a pattern was called."""
    name = re.split(r"[/\\:]", re.sub(r"\.(mlv|att)$", "", text))[-1]
    return name if NAME.fullmatch(name) and name.casefold() not in KEYWORDS else "grammar"


class Printer:
    def __init__(self, alphabet: Alphabet, taken: set[str]) -> None:
        self._alphabet = alphabet
        self._taken = taken
        self._names: dict[Pattern, str] = {}
        self.definitions: list[str] = []

    def expression(self, pattern: Pattern) -> str:
        if isinstance(pattern, Named):
            return self._name(pattern)
        if isinstance(pattern, And):
            return "\n    & ".join(map(self._operand, pattern.parts))
        if isinstance(pattern, Or):
            return " | ".join(map(self._operand, pattern.parts))
        # It is about to be read over a larger alphabet than its own.
        unknown = [symbol_text(s) for s in self._alphabet.names if s not in pattern.alphabet]
        text = self._leaf(pattern)
        closed = isinstance(pattern, Regular | Counted | Listed | Acceptor | Not)
        return f"({text} & forbid {_braced(unknown)})" if unknown and not closed else text

    def _operand(self, pattern: Pattern) -> str:
        text = self.expression(pattern)
        return f"({text})" if isinstance(pattern, And | Or) else text

    def _name(self, pattern: Named) -> str:
        if pattern not in self._names:
            name = stem = usable_name(pattern.name)
            while name in self._taken:
                name = f"{stem}_{len(self._taken) + len(name) - len(stem)}"
            self._taken.add(name)
            self._names[pattern] = name
            self.definitions.append(f"pattern {name} = {self.expression(pattern.body)}")
        return self._names[pattern]

    def _factor(self, view: View, factor: tuple[str, ...]) -> str:
        return word_text(view.alphabet(self._alphabet), factor)

    def _penalty(self, penalty: Penalty) -> str:
        factor = self._factor(penalty.view, penalty.factor)
        return f"{_view(penalty.view)} {factor}: {_exactly(penalty.weight)}".strip()

    def _leaf(
        self,
        pattern: Regular | Counted | Listed | Forbid | ForbidAR | Weighted | Logic | Acceptor | Not,
    ) -> str:
        alphabet = self._alphabet
        match pattern:
            case Not():
                return "~" + self._operand(pattern.body)
            case Regular():
                return f"/{self._regex(pattern.regex)}/"
            case Counted():
                condition = _condition(pattern.condition)
                regex_text = f"/{self._regex(pattern.regex)}/"
                return f"{regex_text} where ({condition})" if condition else regex_text
            case Listed():
                words = _braced(word_text(alphabet, w) for w in alphabet.sorted(pattern.words))
                if not (reading := pattern.reading) or not reading.unread:
                    return words
                unread = _braced(map(in_quotes, reading.unread))
                return f"partial({words}, read={reading.read}, unread={unread})"
            case Forbid():
                factors = _braced(self._factor(pattern.view, f) for f in pattern.factors)
                return " ".join(filter(None, ["forbid", _view(pattern.view), factors]))
            case ForbidAR():
                return "forbid ar " + _braced(map(ar_text, pattern.factors), 0)
            case Weighted():
                terms = map(self._penalty, pattern.penalties)
                return f"weighted({_exactly(pattern.limit)}) {_braced(terms)}"
            case Logic():
                return pattern.source
            case Acceptor():
                with suppress(NoAnswer), limits.modest():
                    # An expression could not say what an identity arc does.
                    if pattern.mentioned is None and (regex := to_regex(to_dfa(pattern))):
                        return f"/{self._regex(regex)}/"
                path = quoted(Path(pattern.source).resolve().as_posix())
                settings = [f"{name}={quoted(value)}" for name, value in pattern.settings]
                return f"att({', '.join([path, *settings])})"
        assert_never(pattern)

    def _regex(self, regex: Regex, tight: bool = False) -> str:
        match regex:
            case OneOf(symbols):
                names = [symbol_text(name) for name in self._alphabet.names if name in symbols]
                if len(names) == 1:
                    return names[0]
                if len(names) == len(self._alphabet.names):
                    return "."
                every = " ".join(map(symbol_text, self._alphabet.names))
                return f"[{' '.join(names)}]" if names else f"[^{every}]"
            case Either(parts):
                text = " | ".join(map(self._regex, parts))
            case Concat(parts):
                text = " ".join(self._regex(part, isinstance(part, Either)) for part in parts)
            case Power(body, counter):
                text = f"{self._regex(body, True)}^{counter}"
            case Repeat(body, least, most):
                span = f"{{{least}}}" if least == most else f"{{{least},{most or ''}}}"
                sign = {(0, None): "*", (1, None): "+", (0, 1): "?"}.get((least, most), span)
                text = self._regex(body, True) + sign
        return f"({text})" if tight else text


def _view(view: View) -> str:
    return str(TierView(tuple(map(symbol_text, view.tier))) if isinstance(view, TierView) else view)


def _braced(items: Iterable[str], width: int = 76) -> str:
    """A set on one line if it is short, and otherwise with lines filled to this width."""
    items = list(items)
    if len(items) < 2 or sum(len(item) + 2 for item in items) <= width - 24:
        return "{" + ", ".join(items) + "}"
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > width:
            lines.append("")
        lines[-1] += f" {item},"
    return "{" + "".join(f"\n       {line}" for line in lines) + "\n    }"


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
