"""The winners of a ranking: for one input by shortest paths, and for all by automata."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from operator import or_

from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.rankings.evaluator import Evaluator
from mlverify.automata.rankings.gen import Gen, Lattice, last_cost
from mlverify.automata.rankings.pruning import unbeaten
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import NoAnswer, PastLimit, require
from mlverify.model.pattern import Acceptor
from mlverify.model.ranking import Input, Ranking, Violable
from mlverify.model.rules import Arc, Transduction
from mlverify.model.tableau import Tableau

TIES = 6  # so many winners are listed in a tableau
REPLAYED = 32  # inputs whose winners are kept, as a witness is replayed more than once
BOUNDS = (4, 6, 8, 12, 16)  # to choose a default from


class Winners:
    """With `longest`, the ranking is taken to have no winner for a longer input."""

    def __init__(
        self, ranking: Ranking, evaluator: Evaluator | None = None, longest: int | None = None
    ) -> None:
        self.ranking, self._longest = ranking, longest
        self.evaluator = evaluator or Evaluator(ranking)
        self._winning = lru_cache(REPLAYED)(self._winning_paths)

    def up_to(self, longest: int) -> Winners:
        return Winners(self.ranking, self.evaluator, longest)

    def of(self, given: Input) -> Iterator[Word]:
        """Simplest first."""
        if given.is_melody and given.symbols not in self.evaluator.gens:
            return iter(())
        return self.evaluator.gen_of(given).words(self._winning(given))

    def _winning_paths(self, given: Input) -> Lattice:
        gen = self.evaluator.gen_of(given)
        return self._best(gen, gen.lattice_for(given, gen.candidates), self.ranking.constraints)

    def _best(self, gen: Gen, lattice: Lattice, constraints: Sequence[Violable]) -> Lattice:
        for constraint in constraints:
            if _has_a_choice(lattice):
                lattice = self.evaluator.scored(gen, lattice, [constraint]).best(last_cost)
        return lattice

    def tableau(self, given: Input, intended: Iterable[Word] = ()) -> Tableau | None:
        """The winners, the best rival that each constraint removes, and these other candidates."""
        if given.is_melody and given.symbols not in self.evaluator.gens:
            return None
        gen, constraints = self.evaluator.gen_of(given), self.ranking.constraints
        lattice, rivals = gen.lattice_for(given, gen.candidates), list[Word]()
        for at, constraint in enumerate(constraints):
            if _has_a_choice(lattice):
                scored = self.evaluator.scored(gen, lattice, [constraint])
                removed = self._best(gen, scored.best(last_cost, 1), constraints[at + 1 :])
                rivals += islice(gen.words(removed), 1)
                lattice = scored.best(last_cost)
        if not (winners := list(islice(gen.words(lattice), TIES + 1))):
            return None
        claimed = tuple(word for word in intended if self.ranking.is_candidate(given, word))
        found = Tableau.of(self.ranking, given, [*winners[:TIES], *claimed, *rivals])
        rows = sorted(found.rows, key=lambda row: row.violations)
        best = {row.word for row in rows if row.violations == rows[0].violations}
        require(best >= set(winners[:TIES]) and best.isdisjoint(rivals), "the winners win")
        return replace(found, rows=tuple(rows), intended=claimed, more_ties=len(winners) > TIES)

    @cached_property
    def _stages(self) -> list[tuple[Gen, DFA, tuple[Violable, ...], str]]:
        """For each GEN: what is left after the top constraints, the others, and why they wait."""
        found = []
        for gen in self.evaluator.gens.values():
            left, waiting, why = gen.candidates, self.ranking.constraints, ""
            while waiting and not why:
                if isinstance(after := self.evaluator.narrowed(gen, left, waiting[0]), str):
                    why = after
                else:
                    left, waiting = after, waiting[1:]
            found.append((gen, left, waiting, why))
        return found

    @property
    def obstacle(self) -> str | None:
        """Why the winners have no automaton, if they have none."""
        if self._longest is not None:
            return None
        return next((why for *_, why in self._stages if why), None)

    @cached_property
    def easy_bound(self) -> int:
        """A length up to which all the winners are quickly found."""
        easy = 2
        for bound in BOUNDS:
            try:
                with limits.modest():
                    self.dfa(bound)
            except PastLimit:
                break
            easy = bound
        return easy

    def dfa(self, longest: int | None) -> DFA:
        """It is right for the inputs up to that length."""
        found = []
        for gen, left, waiting, why in self._stages:
            if waiting and longest is None:
                raise NoAnswer(why)
            if waiting and longest is not None:
                left = self._short(gen, left, waiting, longest)
            found.append(left)
        return fold(found, or_)

    def _short(self, gen: Gen, left: DFA, waiting: Sequence[Violable], longest: int) -> DFA:
        if gen.melody is None:
            for constraint in waiting:
                lattice = self.evaluator.scored(gen, gen.lattice(left, longest), [constraint])
                left = unbeaten(gen, lattice)
            return left
        inputs = (Input(gen.melody, length, True) for length in range(1, longest + 1))
        return gen.dfa([self._best(gen, gen.lattice_for(i, left), waiting) for i in inputs])

    def acceptor(self, longest: int | None = None) -> Acceptor:
        """Of a ranking of melodies. With `longest`, it may lack the longer words."""
        return self.dfa(longest or self._longest).acceptor("the winners")

    def transduction(self) -> Transduction:
        """Of a ranking that is a map. It has an output for each winner."""
        pairs, acceptor = self.evaluator.gens[None].pair, self.acceptor()
        arcs: list[dict[str, tuple[Arc, ...]]] = [{} for _ in acceptor.arcs]
        for own, letters in zip(arcs, acceptor.arcs, strict=True):
            for letter, (target,) in letters.items():
                read, written = pairs[letter]
                own[read] = (*own.get(read, ()), ((written,), target))
        endings = tuple(((),) if state in acceptor.finals else () for state in range(len(arcs)))
        return Transduction(self.ranking.alphabet, tuple(arcs), endings, "the winners")


def _has_a_choice(lattice: Lattice) -> bool:
    return any(len(own) > 1 for own in lattice.arcs)
