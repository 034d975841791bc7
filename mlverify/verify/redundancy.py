"""What each constraint of a grammar does: a word that needs it, or the others that imply it."""

from collections.abc import Sequence
from dataclasses import replace

from mlverify.automata.compile import to_dfa
from mlverify.automata.difference import only_in
from mlverify.automata.kernel.blame import sole_violators
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.constraints import Constraint, conjuncts, grammar_of
from mlverify.model.errors import InternalError, NoAnswer, require
from mlverify.model.explanation import judge
from mlverify.model.findings import Support
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed, Pattern, both, finite_state, joint_alphabet
from mlverify.model.verdict import Answer
from mlverify.verify.engines import Options
lazy from mlverify.smt.cores import Cores


class Anatomy:
    """A finite-state pattern as its constraints, and the rest of what it joins with &."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self.constraints, others = conjuncts(pattern)
        self._alone = {c: grammar_of(pattern.alphabet, [c]) for c in self.constraints}
        self._rest = both(grammar_of(pattern.alphabet, ()), *others)
        self._cores: dict[Alphabet, Cores] = {}

    def needed_for(self, goal: Pattern, among: Sequence[Constraint]) -> tuple[Constraint, ...]:
        """A minimal set that keeps out all the goal does: z3 finds it, and automata prove it."""
        alphabet, premises = joint_alphabet(self._pattern, goal), [self._alone[c] for c in among]
        cores = self._cores.get(alphabet) or Cores(alphabet, 10)
        while (core := cores.minimal(premises, self._rest, goal)) is not None:
            self._cores[alphabet] = cores
            word = only_in(both(self._rest, *(premises[i] for i in core)), goal, alphabet)
            if word is None:
                return tuple(among[i] for i in core)
            require(len(word) > cores.bound, "z3 sees every word within its bound")
            cores = Cores(alphabet, len(word))
        raise InternalError("z3 refutes an inclusion that automata proved")

    def clash(self) -> tuple[Constraint, ...]:
        """Of a pattern that accepts nothing."""
        return self.needed_for(Listed(self._pattern.alphabet, frozenset()), self.constraints)

    def supports(self) -> list[Support]:
        machines = [to_dfa(alone) for alone in self._alone.values()]
        found, complete = sole_violators(machines, to_dfa(self._rest), 1, limits.STATES // 10)
        supports = []
        for constraint, words in zip(self.constraints, found, strict=True):
            alone, others = (
                self._alone[constraint],
                [c for c in self.constraints if c != constraint],
            )
            without = both(self._rest, grammar_of(self._pattern.alphabet, others))
            if not words and not complete:
                words = list(filter(None, [only_in(without, alone, self._pattern.alphabet)]))
            if words:
                needs = accepts(without, words[0]) and not accepts(alone, words[0])
                require(needs, "the constraint alone excludes the word")
                supports.append(Support(constraint, (judge(self._pattern, words[0]),)))
            else:
                supports.append(Support(constraint, implied_by=self.needed_for(alone, others)))
        return supports


def with_needs(verdict: Answer, left: Pattern, right: Pattern, options: Options) -> Answer:
    """Add to a proved inclusion the constraints of the left side that it rests on."""
    anatomy = Anatomy(left)
    if not (
        verdict.exact
        and finite_state(left, right)
        and 1 < len(anatomy.constraints) <= limits.EXPLAINED
    ):
        return verdict
    try:
        with limits.time_limit(options.timeout):
            needs = anatomy.needed_for(right, anatomy.constraints)
        return replace(verdict, needs=needs).helped_by("smt", "automata")
    except NoAnswer as stop:
        return verdict.noting(f"The search for the constraints that it needs stopped: {stop}.")
