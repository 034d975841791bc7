"""A finite-state claim about who wins, held against any ranking of some constraints."""

from collections.abc import Hashable, Iterator, Sequence

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.paths import FINISH, START, Paths
from mlverify.automata.rankings.arenas import Arena, Field, Move
from mlverify.automata.rankings.rivals import Rivalry, Upset
from mlverify.automata.rankings.tournament import Tournament
from mlverify.automata.rankings.winners import Winners
from mlverify.model.ranking import Input, Ranking
from mlverify.model.tableau import Misfit


class ClaimedWinners:
    """`claimed` is over the letters of the arenas. An input without a claim is left aside."""

    def __init__(self, ranking: Ranking, tournament: Tournament, claimed: DFA) -> None:
        self._ranking, self._tournament, self._claimed = ranking, tournament, claimed
        self._arenas = list(tournament.arenas.values())
        self.in_arena = {arena: claimed & arena.candidates for arena in self._arenas}
        self._rivalries: list[Rivalry] = []

    def stray(self) -> Misfit | None:
        """A claimed winner that is no candidate."""
        if (letters := self._claimed.simplest_not_in(self._tournament.candidates)) is None:
            return None
        arena, alphabet = self._arenas[0], self._tournament.alphabet
        word = arena.word_of(letters)
        given = arena.input_of(letters) if arena.melody is None else Input.melody_of(alphabet, word)
        return Misfit(alphabet, given, word)

    def gap(self) -> Misfit | None:
        """Of a ranking of melodies: an input with candidates, none of which is claimed."""
        inputs = filter(None, map(self._unclaimed_length, self._arenas))
        given = min(inputs, key=self._tournament.simplest, default=None)
        return given and Misfit(self._tournament.alphabet, given, None)

    def _unclaimed_length(self, arena: Arena) -> Input | None:
        tally = arena.inputs(arena.candidates).simplest_not_in(arena.inputs(self.in_arena[arena]))
        return None if tally is None else Input(arena.melody or (), len(tally), True)

    def prepare(self, longest: int | None) -> None:
        """Raises `Gradient` if there is no bound, and a count needs one."""
        constraints, rivalries = self._ranking.constraints, []
        for arena, claimed in self.in_arena.items():
            # Only with cycles can a count outgrow an automaton.
            any_length = longest is None
            sides = arena.field(claimed, longest), arena.field(arena.candidates, longest)
            mine, theirs = (
                self._tournament.scored(arena, _marked(side, claimed), constraints, any_length)
                for side in sides
            )
            rivalries.append(Rivalry(arena, mine, theirs))
        self._rivalries = rivalries

    def upset(self, order: Sequence[int], ties: bool) -> Upset | None:
        """The simplest rival that wins under this order; with `ties`, also an unclaimed equal."""
        costs = [at + 1 for at in order] + ([0] if ties else [])
        found = filter(None, (rivalry.upset(costs) for rivalry in self._rivalries))
        return min(found, key=lambda upset: self._tournament.simplest(upset.input), default=None)

    def upset_by(self, winners: Winners) -> Upset | None:
        """A claim that does not win, or else an unclaimed winner, by the winners' automaton.

        The claim has no stray and, if it is about melodies, no gap.
        """
        actual, first = winners.dfa(None), self._arenas[0]
        if first.melody is None:
            actual &= first.pairs.with_inputs_of(self._claimed)
        losing = self._claimed.simplest_not_in(actual)
        if (letters := losing or actual.simplest_not_in(self._claimed)) is None:
            return None
        arena = next(each for each in self._arenas if each.candidates.accepts(letters))
        given, word = arena.input_of(letters), arena.word_of(letters)
        if losing:
            return Upset(given, word, next(winners.of(given)))
        return Upset(given, next(arena.words(arena.field_for(given, self.in_arena[arena]))), word)


def _marked(field: Field, claimed: DFA) -> Field:
    """With a first cost, which is -1 for a candidate that is not claimed. It settles ties."""

    def moves(state: tuple[int, int]) -> Iterator[tuple[Move, Hashable]]:
        for (letter, _), target in field.arcs[state[0]]:
            if letter is None:
                yield (None, (0 if claimed.is_final(state[1]) else -1,)), FINISH
            else:
                yield (letter, (0,)), (target, claimed.step(state[1], letter))

    return Paths.crawl((START, 0), moves)
