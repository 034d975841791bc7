"""A pattern's automaton under examination, with the work that the classes share."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

from mlverify.automata.families import settles
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.pairs import Twins
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError, NoAnswer
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family
from mlverify.model.frozen import frozen_by_identity
from mlverify.model.sizes import Sizes
from mlverify.model.views import View


class Forgery(NamedTuple):
    """Against a strict class: non-members, and stretches of them beside members that have them."""

    view: View
    family: Family
    stretches: tuple[tuple[Family, Family], ...]


Witness = Confusion | Forgery


class Effort:
    """A budget counted in steps, not seconds, so that answers are the same on every machine."""

    def __init__(self, steps: int = limits.SIZING) -> None:
        self._steps = steps
        self._spent = 0

    def spend(self, steps: int) -> None:
        self._spent += steps
        limits.within(self._spent, self._steps, "steps in testing a size")


@frozen_by_identity
class Procedure:
    """How a class is decided. The last two are asked only about patterns of the class."""

    refute: Callable[[Subject], Witness | None]
    measure: Callable[[Subject], Sizes] = lambda _: Sizes()
    refute_at: Callable[[Subject, int, Effort], Witness | None] | None = None


class Subject:
    def __init__(self, dfa: DFA, whole: DFA, complemented: bool = False) -> None:
        self.dfa = dfa
        self.whole = whole  # with the symbols that are off the tier, if this is a tier
        self.alphabet = whole.alphabet
        self.complemented = complemented
        self.graph = dfa.graph
        self.twins = Twins(self.graph)
        self._witnesses: dict[Procedure, Witness | None] = {}
        self._parameters: dict[Procedure, Sizes] = {}

    @staticmethod
    def of(dfa: DFA) -> Subject:
        dfa = dfa.smaller_up_to_the_empty_word()
        return Subject(dfa, dfa)

    @cached_property
    def complement(self) -> Subject:
        other = Subject(~self.dfa, ~self.whole, not self.complemented)
        other.graph, other.twins = self.graph, self.twins
        return other

    @cached_property
    def tier(self) -> Subject:
        """Without the symbols that never change the state, which no tier needs."""
        projected = self.dfa.without_neutral_symbols()
        if projected is self.dfa:
            return self
        return Subject(projected, self.whole, self.complemented)

    def witness(self, procedure: Procedure) -> Witness | None:
        if procedure not in self._witnesses:
            self._witnesses[procedure] = procedure.refute(self)
        return self._witnesses[procedure]

    def is_in(self, procedure: Procedure) -> bool:
        return self.witness(procedure) is None

    def grant(self, procedure: Procedure) -> None:
        """Record a yes that follows from a smaller class."""
        self._witnesses.setdefault(procedure, None)

    def parameters(self, procedure: Procedure) -> Sizes:
        if procedure not in self._parameters:
            self._parameters[procedure] = procedure.measure(self)
        return self._parameters[procedure]

    def k(self, procedure: Procedure) -> int:
        """For a class that has the pattern, and whose grammars have a k."""
        if (k := self.parameters(procedure).k) is None:
            raise InternalError("self-check failed: the class has no k")
        return k

    def sizes(self, *procedures: Procedure) -> Iterator[int]:
        """The k for each of these classes that has the pattern or its complement."""
        for procedure in procedures:
            for side in (self, self.complement):
                if side.is_in(procedure):
                    yield side.k(procedure)

    def modest_effort(self) -> Effort:
        """For a size that nobody asked for. It falls with the number of symbols, as the tests are
        exponential in that, and over many symbols one that does not end soon does not end."""
        return Effort(limits.LEAST_SIZE // max(len(self.graph.symbols), 2) ** 2)

    def least_k(
        self, refute_at: Callable[[Subject, int, Effort], Witness | None], bound: int
    ) -> Sizes:
        """The least k, if a modest effort finds it; otherwise the bound, marked as one."""
        effort = self.modest_effort()
        try:
            k = next((k for k in range(1, bound) if not refute_at(self, k, effort)), bound)
        except NoAnswer:
            return Sizes(k=bound, least=False)
        return Sizes(k=k)

    def settle(self, family: Family, state: int = 0) -> tuple[int, int]:
        """The state that a family leads to for all n from some least one on, and that n."""
        if (found := settles(self.dfa, family, state)) is None:
            raise InternalError("self-check failed: a pump never settles")
        return found

    def confusion(self, left: Family, right: Family, why: str) -> Confusion:
        """From two families that lead to different states, by adding an ending that shows it."""
        (p, m), (q, n) = self.settle(left), self.settle(right)
        ending = self.dfa.separating_word(p, q)
        if self.dfa.is_final(self.dfa.run(ending, p)) == self.complemented:
            left, right = right, left
        return Confusion(self.alphabet, (*left, *ending), (*right, *ending), max(m, n), why)


def interleave(filler: Family, *words: Word) -> Family:
    """The words, with the filler before, between and after them."""
    return (*filler, *(part for word in words for part in (*word, *filler)))


def count(number: int, noun: str) -> str:
    return noun if number == 1 else f"{number} {noun}s"
