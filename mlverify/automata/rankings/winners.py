"""The winners of a ranking: for one input by shortest paths, and for all by automata."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice
from operator import or_

from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.rankings.arenas import Arena, Field, last_cost
from mlverify.automata.rankings.pruning import unbeaten
from mlverify.automata.rankings.tournament import Tournament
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
        self, ranking: Ranking, tournament: Tournament | None = None, longest: int | None = None
    ) -> None:
        self.ranking, self._longest = ranking, longest
        self.tournament = tournament or Tournament(ranking)
        self._winning = lru_cache(REPLAYED)(self._winning_paths)

    def up_to(self, longest: int) -> Winners:
        return Winners(self.ranking, self.tournament, longest)

    def of(self, given: Input) -> Iterator[Word]:
        """Simplest first."""
        if given.is_melody and given.symbols not in self.tournament.arenas:
            return iter(())
        return self.tournament.arena_of(given).words(self._winning(given))

    def _winning_paths(self, given: Input) -> Field:
        arena = self.tournament.arena_of(given)
        return self._best(arena, arena.field_for(given, arena.candidates), self.ranking.constraints)

    def _best(self, arena: Arena, field: Field, constraints: Sequence[Violable]) -> Field:
        for constraint in constraints:
            if _has_a_choice(field):
                field = self.tournament.scored(arena, field, [constraint]).best(last_cost)
        return field

    def tableau(self, given: Input, intended: Iterable[Word] = ()) -> Tableau | None:
        """The winners, the best rival that each constraint removes, and these other candidates."""
        if given.is_melody and given.symbols not in self.tournament.arenas:
            return None
        arena, constraints = self.tournament.arena_of(given), self.ranking.constraints
        field, rivals = arena.field_for(given, arena.candidates), list[Word]()
        for at, constraint in enumerate(constraints):
            if _has_a_choice(field):
                scored = self.tournament.scored(arena, field, [constraint])
                removed = self._best(arena, scored.best(last_cost, 1), constraints[at + 1 :])
                rivals += islice(arena.words(removed), 1)
                field = scored.best(last_cost)
        if not (winners := list(islice(arena.words(field), TIES + 1))):
            return None
        claimed = tuple(word for word in intended if self.ranking.is_candidate(given, word))
        found = Tableau.of(self.ranking, given, [*winners[:TIES], *claimed, *rivals])
        rows = sorted(found.rows, key=lambda row: row.violations)
        best = {row.word for row in rows if row.violations == rows[0].violations}
        require(best >= set(winners[:TIES]) and best.isdisjoint(rivals), "the winners win")
        return replace(found, rows=tuple(rows), intended=claimed, more_ties=len(winners) > TIES)

    @cached_property
    def _stages(self) -> list[tuple[Arena, DFA, tuple[Violable, ...], str]]:
        """For each arena: what is left after the top constraints, the others, and why they wait."""
        found = []
        for arena in self.tournament.arenas.values():
            left, waiting, why = arena.candidates, self.ranking.constraints, ""
            while waiting and not why:
                if isinstance(after := self.tournament.narrowed(arena, left, waiting[0]), str):
                    why = after
                else:
                    left, waiting = after, waiting[1:]
            found.append((arena, left, waiting, why))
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
        for arena, left, waiting, why in self._stages:
            if waiting and longest is None:
                raise NoAnswer(why)
            if waiting and longest is not None:
                left = self._short(arena, left, waiting, longest)
            found.append(left)
        return fold(found, or_)

    def _short(self, arena: Arena, left: DFA, waiting: Sequence[Violable], longest: int) -> DFA:
        if arena.melody is None:
            for constraint in waiting:
                field = self.tournament.scored(arena, arena.field(left, longest), [constraint])
                left = unbeaten(arena, field)
            return left
        inputs = (Input(arena.melody, length, True) for length in range(1, longest + 1))
        return arena.dfa([self._best(arena, arena.field_for(i, left), waiting) for i in inputs])

    def acceptor(self, longest: int | None = None) -> Acceptor:
        """Of a ranking of melodies. With `longest`, it may lack the longer words."""
        return self.dfa(longest or self._longest).acceptor("the winners")

    def transduction(self) -> Transduction:
        """Of a ranking that is a map. It has an output for each winner."""
        pairs, acceptor = self.tournament.arenas[None].pair, self.acceptor()
        arcs: list[dict[str, tuple[Arc, ...]]] = [{} for _ in acceptor.arcs]
        for own, letters in zip(arcs, acceptor.arcs, strict=True):
            for letter, (target,) in letters.items():
                read, written = pairs[letter]
                own[read] = (*own.get(read, ()), ((written,), target))
        endings = tuple(((),) if state in acceptor.finals else () for state in range(len(arcs)))
        return Transduction(self.ranking.alphabet, tuple(arcs), endings, "the winners")


def _has_a_choice(field: Field) -> bool:
    return any(len(own) > 1 for own in field.arcs)
