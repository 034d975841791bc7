"""Any variety, from its equations: `variety("x y = y x", "xω x = xω", why=…)`.

This tries every instance in the syntactic semigroup, so it suits small automata. It is the quick
way to add a class, and the standard that the procedures on graphs are tested against.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from mlverify.automata.kernel.graph import Graph
from mlverify.classes.subject import Procedure, Subject
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump, word_at

Action = tuple[int, ...]  # where a word takes each state


class _Omega(NamedTuple):
    body: Term


Term = tuple[str | _Omega, ...]


def _parse(tokens: Iterator[str]) -> Term:
    term: list[str | _Omega] = []
    for token in tokens:
        if token == ")ω":
            break
        if token == "(":
            term.append(_Omega(_parse(tokens)))
        else:
            term.append(_Omega((token[0],)) if token in "ef" or "ω" in token else token)
    return tuple(term)


class Semigroup:
    """The actions of the non-empty words, each with its simplest word."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.words: dict[Action, Word] = {graph.action(s): (s,) for s in graph.symbols}
        self.times = cache(self._times)
        self.omega = cache(self._omega)
        queue = list(self.words)
        for action in queue:
            limits.within(len(queue) * len(graph), limits.CELLS, "cells of a semigroup")
            for symbol in graph.symbols:
                if (after := self._times(action, graph.action(symbol))) not in self.words:
                    self.words[after] = (*self.words[action], symbol)
                    queue.append(after)

    @staticmethod
    def _times(x: Action, y: Action) -> Action:
        return tuple(map(y.__getitem__, x))

    def _omega(self, x: Action) -> tuple[Action, int]:
        """The idempotent power, and which power it is."""
        power, exponent = x, 1
        while self.times(power, power) != power:
            power, exponent = self.times(power, x), exponent + 1
        return power, exponent

    def value(self, term: Term, values: Mapping[str, Action]) -> Action:
        found = None
        for part in term:
            x = (
                values[part]
                if isinstance(part, str)
                else self.omega(self.value(part.body, values))[0]
            )
            found = x if found is None else self.times(found, x)
        return found or ()

    def family(self, term: Term, values: Mapping[str, Action]) -> Family:
        found: Family = ()
        for part in term:
            if isinstance(part, str):
                found += self.words[values[part]]
            else:
                exponent = self.omega(self.value(part.body, values))[1]
                found += (Pump(self.family(part.body, values) * exponent),)
        return found

    def failure(self, equation: str) -> tuple[Family, Family] | None:
        """The two sides of an instance that is false."""
        left, right = (_parse(iter(re.findall(r"\(|\)ω|[a-z]ω?", s))) for s in equation.split("="))
        names = sorted(set(re.findall("[a-z]", equation)))
        idempotents = [x for x in self.words if self.times(x, x) == x]
        for choice in product(*(idempotents if name in "ef" else self.words for name in names)):
            limits.tick()
            values = dict(zip(names, choice, strict=True))
            if self.value(left, values) != self.value(right, values):
                return self.family(left, values), self.family(right, values)
        return None


def variety(*equations: str, why: str) -> Procedure:
    """Letters are variables, e and f are idempotents, and xω or (x y)ω is an idempotent power."""

    def refute(subject: Subject) -> Confusion | None:
        semigroup, dfa = Semigroup(subject.graph), subject.dfa
        for sides in filter(None, map(semigroup.failure, equations)):
            left, right = (word_at(side, 1) for side in sides)
            start = dfa.access(
                next(q for q in range(len(dfa)) if dfa.run(left, q) != dfa.run(right, q))
            )
            return subject.confusion(start + sides[0], start + sides[1], why)
        return None

    return Procedure(refute)
