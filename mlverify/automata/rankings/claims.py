"""A finite-state claim about who wins, held against any ranking of some constraints."""

from collections.abc import Hashable, Iterator, Sequence

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.paths import FINISH, START, Paths
from mlverify.automata.rankings.evaluator import Evaluator
from mlverify.automata.rankings.gen import Gen, Lattice, Move
from mlverify.automata.rankings.rivals import ComparativeTableau, Counterexample
from mlverify.automata.rankings.winners import Winners
from mlverify.model.ranking import Input, Ranking
from mlverify.model.tableau import Misfit


class ClaimedWinners:
    """`claimed` is over the letters of GEN. An input without a claim is left aside."""

    def __init__(self, ranking: Ranking, evaluator: Evaluator, claimed: DFA) -> None:
        self._ranking, self._evaluator, self._claimed = ranking, evaluator, claimed
        self._gens = list(evaluator.gens.values())
        self.by_gen = {gen: claimed & gen.candidates for gen in self._gens}
        self._tableaux: list[ComparativeTableau] = []

    def stray(self) -> Misfit | None:
        """A claimed winner that is no candidate."""
        if (letters := self._claimed.simplest_not_in(self._evaluator.candidates)) is None:
            return None
        gen, alphabet = self._gens[0], self._evaluator.alphabet
        word = gen.word_of(letters)
        given = gen.input_of(letters) if gen.melody is None else Input.melody_of(alphabet, word)
        return Misfit(alphabet, given, word)

    def gap(self) -> Misfit | None:
        """Of a ranking of melodies: an input with candidates, none of which is claimed."""
        inputs = filter(None, map(self._unclaimed_length, self._gens))
        given = min(inputs, key=self._evaluator.simplest, default=None)
        return given and Misfit(self._evaluator.alphabet, given, None)

    def _unclaimed_length(self, gen: Gen) -> Input | None:
        tally = gen.inputs(gen.candidates).simplest_not_in(gen.inputs(self.by_gen[gen]))
        return None if tally is None else Input(gen.melody or (), len(tally), True)

    def prepare(self, longest: int | None) -> None:
        """Raises `Gradient` if there is no bound, and a count needs one."""
        constraints, tableaux = self._ranking.constraints, []
        for gen, claimed in self.by_gen.items():
            # Only with cycles can a count outgrow an automaton.
            any_length = longest is None
            sides = gen.lattice(claimed, longest), gen.lattice(gen.candidates, longest)
            mine, theirs = (
                self._evaluator.scored(gen, _marked(side, claimed), constraints, any_length)
                for side in sides
            )
            tableaux.append(ComparativeTableau(gen, mine, theirs))
        self._tableaux = tableaux

    def counterexample(self, order: Sequence[int], ties: bool) -> Counterexample | None:
        """The simplest rival that wins under this order; with `ties`, also an unclaimed equal."""
        costs = [at + 1 for at in order] + ([0] if ties else [])
        found = filter(None, (tableau.counterexample(costs) for tableau in self._tableaux))
        return min(
            found,
            key=lambda counterexample: self._evaluator.simplest(counterexample.input),
            default=None,
        )

    def counterexample_by(self, winners: Winners) -> Counterexample | None:
        """A claim that does not win, or else an unclaimed winner, by the winners' automaton.

        The claim has no stray and, if it is about melodies, no gap.
        """
        actual, first = winners.dfa(None), self._gens[0]
        if first.melody is None:
            actual &= first.pairs.with_inputs_of(self._claimed)
        losing = self._claimed.simplest_not_in(actual)
        if (letters := losing or actual.simplest_not_in(self._claimed)) is None:
            return None
        gen = next(each for each in self._gens if each.candidates.accepts(letters))
        given, word = gen.input_of(letters), gen.word_of(letters)
        if losing:
            return Counterexample(given, word, next(winners.of(given)))
        return Counterexample(
            given, next(gen.words(gen.lattice_for(given, self.by_gen[gen]))), word
        )


def _marked(lattice: Lattice, claimed: DFA) -> Lattice:
    """With a first cost, which is -1 for a candidate that is not claimed. It settles ties."""

    def moves(state: tuple[int, int]) -> Iterator[tuple[Move, Hashable]]:
        for (letter, _), target in lattice.arcs[state[0]]:
            if letter is None:
                yield (None, (0 if claimed.is_final(state[1]) else -1,)), FINISH
            else:
                yield (letter, (0,)), (target, claimed.step(state[1], letter))

    return Paths.crawl((START, 0), moves)
