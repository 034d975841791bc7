"""Whether some ranking of a set of constraints gives a pattern, a map or a list.

z3 proposes an order. Each counterexample to it is a condition on the next.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from mlverify.automata.compile import every_word, to_dfa, to_transducer
from mlverify.automata.images import for_short_inputs, require_symbols, short_members
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.rankings.claims import ClaimedWinners
from mlverify.automata.rankings.evaluator import Evaluator
from mlverify.automata.rankings.gen import Gradient
from mlverify.automata.rankings.rivals import Counterexample
from mlverify.automata.rankings.winners import Winners
from mlverify.automata.regular import listed_dfa
from mlverify.model.alphabet import Word
from mlverify.model.errors import NoAnswer, require
from mlverify.model.membership import accepts, outputs
from mlverify.model.pattern import Map, Pattern, filters, obstacle
from mlverify.model.ranking import Input, Ranking
from mlverify.model.sizes import Bound
from mlverify.model.tableau import Alternative, Domination, Misfit, Ranked, Tableau, Unrankable
from mlverify.model.unread import Readings, doubt
from mlverify.model.verdict import Engine, Verdict
from mlverify.verify.compare import word_only_in
from mlverify.verify.conditions import Condition, alternatives, contradict, fewest_contradicting
from mlverify.verify.engines import RANKING_BOUNDS, Options, answer, at_a_cheap_bound
from mlverify.verify.rankings import same_length_pairs
lazy from mlverify.smt.orders import Orders

ENGINES: tuple[Engine, ...] = ("smt", "automata")
FIRST_INPUTS = 100  # about so many are compared in full before any ranking is tried


def derivable(
    constraints: Ranking, target: Pattern | Map, is_sample: bool, options: Options
) -> Verdict:
    """The order of `constraints` is just a first guess. A sample's words need only be winners."""

    def upset_by(verdict: Verdict) -> Readings:
        found = verdict.witness
        # More data can only ask for more, except that a further pair may allow a tie.
        if isinstance(found, Unrankable) and all(each.is_a_tie for each in found.comparisons):
            return doubt(target).either
        if is_sample or isinstance(target, Map):
            return doubt(target).gains if verdict.holds else doubt(target).losses
        return doubt(target).either

    def question() -> Verdict:
        return _Search(constraints, target, is_sample, options).verdict()

    return answer(question, options, target, upset_by=upset_by)


class _Scope(NamedTuple):
    """The inputs that are compared."""

    bound: int | None = None
    why: str | None = None  # there is a bound, if the user set none

    def qualified(self, verdict: Verdict, holds_beyond: bool) -> Verdict:
        if holds_beyond:
            note = f"Inputs longer than {self.bound} may need more dominations: {self.why}."
            return verdict.noting(note)
        if self.bound:
            verdict = replace(verdict, bound=Bound(length=self.bound))
        return verdict.noting(f"The bound is a default: {self.why}.") if self.why else verdict


class _Search:
    def __init__(
        self, constraints: Ranking, target: Pattern | Map, is_sample: bool, options: Options
    ) -> None:
        self._constraints, self._target, self._is_sample = constraints, target, is_sample
        self._evaluator = Evaluator(constraints, constraints.alphabet | target.alphabet)
        self._orders = Orders(len(constraints.constraints))
        self._known: dict[Condition, Counterexample] = {}
        self._scope = _Scope(options.bound)
        if not options.bound and (why := obstacle(target)):
            self._scope = _Scope(min(options.length(0, target), RANKING_BOUNDS[0]), why)
        self._winners = self._claimed_winners()
        self._claimed = ClaimedWinners(constraints, self._evaluator, self._winners)

    def _claimed_winners(self) -> DFA:
        target, alphabet, bound = self._target, self._evaluator.alphabet, self._scope.bound
        if isinstance(target, Map):
            if why := obstacle(*filters(target)):
                raise NoAnswer(why)
            require_symbols(target)
            machine = to_transducer(for_short_inputs(target, bound) if bound else target, alphabet)
            pairs = self._evaluator.gens[None].pairs
            return same_length_pairs(machine, every_word(alphabet), pairs)
        if not bound or not obstacle(target):
            return to_dfa(target, alphabet)
        candidates = self._evaluator.candidates
        members = short_members(target, candidates, bound)
        stray = word_only_in(target, candidates.acceptor("the candidates"), Options(bound))
        return members | listed_dfa(alphabet, [stray]) if stray else members

    def verdict(self) -> Verdict:
        if misfit := self._misfit():
            return Verdict(False, ("automata",), witness=misfit)
        self._prepare()
        self._compare_the_first_inputs()
        while (order := self._orders.first()) is not None:
            if self._stands(order):
                winners = self._winners_beyond_the_bound(order)
                if not winners or self._survives(order, self._claimed.counterexample_by(winners)):
                    return self._scope.qualified(self._found(order), winners is not None)
        conditions = list(self._known)
        fewest = fewest_contradicting(conditions, conditions)
        require(contradict(fewest), "no ranking satisfies these tableaux")
        return Verdict(False, ENGINES, witness=Unrankable(tuple(map(self._comparison, fewest))))

    def _misfit(self) -> Misfit | None:
        found = [self._claimed.stray()]
        if not self._is_sample and not isinstance(self._target, Map):
            found.append(self._claimed.gap())
        bound = self._scope.bound
        near = [each for each in found if each and (not bound or each.input.length <= bound)]
        misfit = min(near, key=lambda each: each.input.length, default=None)
        if misfit and misfit.word is not None:
            fits = self._constraints.is_candidate(misfit.input, misfit.word)
            require(self._is_claimed(misfit.input, misfit.word) and not fits, "it strays")
        return misfit

    def _prepare(self) -> None:
        try:
            self._claimed.prepare(self._scope.bound)
        except Gradient as gradient:
            if (longest := self._winners.longest()) is not None:  # nothing longer is claimed
                self._claimed.prepare(longest)
            else:
                _, bound = at_a_cheap_bound(self._claimed.prepare, RANKING_BOUNDS)
                self._scope = _Scope(bound, str(gradient))

    def _compare_the_first_inputs(self) -> None:
        """This saves most of the rounds, and gives the simplest tableaux to choose from."""
        longest = min(self._evaluator.length_with(FIRST_INPUTS, 6), self._scope.bound or 6)
        found = []
        for gen, claimed in self._claimed.by_gen.items():
            lattice = gen.lattice(gen.candidates, longest)
            for given, contenders in self._evaluator.contests(
                gen, lattice, self._constraints.constraints
            ):
                if winner := next(gen.words(gen.lattice_for(given, claimed)), None):
                    costs = self._constraints.violations(given, winner)
                    for rival_costs, rival in contenders.items():
                        found.append((Condition.between(costs, rival_costs), given, winner, rival))
        found.sort(key=lambda each: self._evaluator.simplest(each[1]))
        for condition, given, winner, rival in found:
            if condition.for_loser:
                self._learn(condition, Counterexample(given, winner, rival))

    def _learn(self, condition: Condition, counterexample: Counterexample) -> None:
        if condition not in self._known:
            self._known[condition] = counterexample
            self._orders.require(sorted(condition.for_winner), sorted(condition.for_loser))

    def _stands(self, order: Sequence[int]) -> bool:
        """If it does not, the orders to come will not repeat its fault."""
        return self._survives(order, self._claimed.counterexample(order, ties=not self._is_sample))

    def _winners_beyond_the_bound(self, order: Sequence[int]) -> Winners | None:
        """A gradient count may have nothing left to decide, and the winners an automaton."""
        if not self._scope.why or obstacle(self._target):
            return None
        winners = Winners(self._constraints.in_order(order), self._evaluator)
        return None if winners.obstacle else winners

    def _survives(self, order: Sequence[int], counterexample: Counterexample | None) -> bool:
        if counterexample is None:
            return True
        given, *words = counterexample
        condition = Condition.between(*(self._constraints.violations(given, w) for w in words))
        require(not condition.is_met_by(order), "the rival does at least as well")
        self._learn(condition, counterexample)
        return False

    def _found(self, order: list[int]) -> Verdict:
        needed = set(combinations(order, 2))
        while other := self._orders.with_any(sorted((below, above) for above, below in needed)):
            if self._stands(other):
                needed &= set(combinations(other, 2))
        direct = [
            (above, below)
            for above, below in combinations(order, 2)
            if (above, below) in needed
            and not any((above, at) in needed and (at, below) in needed for at in order)
        ]
        names = [constraint.name for constraint in self._constraints.constraints]
        dominations = (
            Domination(names[a], names[b], self._forcing(a, b, order)) for a, b in direct
        )
        choices = (
            Alternative(
                tuple(names[at] for at in order if at in either.for_winner),
                names[min(either.for_loser)],
                self._comparison(condition, order),
            )
            for either, condition in alternatives(list(self._known), needed).items()
        )
        witness = Ranked(tuple(names[at] for at in order), tuple(dominations), tuple(choices))
        verdict = Verdict(True, ENGINES, witness=witness)
        if self._is_sample and self._claimed.counterexample(order, ties=True):
            verdict = verdict.noting(
                "Each listed word wins, but some tie with words that are not listed."
            )
        return verdict

    def _forcing(self, above: int, below: int, order: Sequence[int]) -> tuple[Tableau, ...]:
        reverse = Condition(frozenset([below]), frozenset([above]))
        fewest = fewest_contradicting(list(self._known), [reverse])
        require(contradict(fewest), "these tableaux force the domination")
        return tuple(self._comparison(condition, order) for condition in fewest[1:])

    def _comparison(self, condition: Condition, order: Sequence[int] | None = None) -> Tableau:
        (given, claimed, rival), ranking = self._known[condition], self._constraints
        tableau = Tableau.of(ranking, given, [claimed, rival])
        counted = Condition.between(*(row.violations for row in tableau.rows))
        is_claimed = self._is_claimed(given, claimed)
        require(counted == condition and is_claimed, "the tableau is as it was found")
        if tableau.is_a_tie:
            require(not self._is_claimed(given, rival), "the tie is a fault")
        if order is not None:
            tableau = Tableau.of(
                ranking.in_order(order),
                given,
                [claimed, rival],
            )
        return replace(tableau, intended=(claimed,))

    def _is_claimed(self, given: Input, word: Word) -> bool:
        if isinstance(self._target, Map):
            return word in outputs(self._target, given.symbols)
        return accepts(self._target, word)
