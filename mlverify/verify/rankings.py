"""Comparisons in which a ranking takes part. It may tie, and it may have no automaton."""

from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from mlverify.automata.compile import every_word, short_words, to_dfa, to_transducer
from mlverify.automata.images import tied_input
from mlverify.automata.kernel.convolution import SymbolPairs, require_pace
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.rational import Machine, change_of_length, minimal
from mlverify.automata.kernel.transducer import identity
from mlverify.automata.rankings.claims import ClaimedWinners
from mlverify.automata.rankings.evaluator import Evaluator
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import PastLimit
from mlverify.model.evidence import Judgement
from mlverify.model.explanation import tableau_in
from mlverify.model.pattern import Filter, Map, Optimal, Pattern, bare, finite_state, joint_alphabet
from mlverify.model.ranking import Input


class Decision(NamedTuple):
    """What came of holding a claim against a ranking, for inputs of every length."""

    fails_at: int | None  # the length of an input on which it fails; None if it holds


def decide_patterns(left: Pattern, right: Pattern, both_ways: bool) -> Decision | None:
    """If one side is a ranking, and the other a finite-state claim about its winners."""
    for claim, side in [(left, right), (right, left)] if both_ways else [(left, right)]:
        if isinstance(optimal := bare(side), Optimal) and finite_state(claim):
            evaluator = Evaluator(optimal.ranking, joint_alphabet(left, right))
            claimed = ClaimedWinners(optimal.ranking, evaluator, to_dfa(claim, evaluator.alphabet))
            if misfit := claimed.stray() or (both_ways and claimed.gap()):
                return Decision(misfit.input.length)
            return _decide(claimed, optimal, both_ways)
    return None


def decide_maps(left: Map, right: Map, both_ways: bool) -> Decision | None:
    """The same for a ranking that is a map, with no more than restrictions before it."""
    alphabet = joint_alphabet(left, right)
    for claim, side in ((left, right), (right, left)):
        *before, optimal = (step.action for step in side.steps)
        filters = [action.pattern for action in before if isinstance(action, Filter)]
        if not isinstance(optimal, Optimal) or len(filters) < len(before):
            continue
        if not finite_state(claim, *filters):
            continue
        covers = both_ways or side is left  # every winner must be claimed
        only_winners = both_ways or side is right
        if not only_winners and tied_input(claim):
            continue  # a function that has all the winners has no others, but this might
        wanted = every_word(optimal.alphabet).over(alphabet)
        for pattern in filters:
            wanted &= to_dfa(pattern, alphabet)
        machine = to_transducer(claim, alphabet)
        offered = machine.domain(alphabet) & every_word(alphabet)
        missed = covers and wanted.simplest_not_in(offered)
        if word := missed or (only_winners and offered.simplest_not_in(wanted)):
            return Decision(len(word))
        evaluator = Evaluator(optimal.ranking, alphabet)
        pairs = same_length_pairs(machine, wanted, evaluator.gens[None].pairs)
        claimed = ClaimedWinners(optimal.ranking, evaluator, pairs)
        if misfit := claimed.stray():
            return Decision(misfit.input.length)
        return _decide(claimed, optimal, covers)
    return None


def _decide(claimed: ClaimedWinners, optimal: Optimal, ties: bool) -> Decision | None:
    try:
        claimed.prepare(None)
    except PastLimit:
        return None
    counterexample = claimed.counterexample(range(len(optimal.ranking.constraints)), ties)
    return Decision(counterexample and counterexample.input.length)


def same_length_pairs(machine: Machine, inputs: DFA, pairs: SymbolPairs) -> DFA:
    """The map's pairs for these inputs; or, if it changes a length, enough of them to show that."""
    alphabet = pairs.symbols
    restricted = minimal(identity(inputs).compose(machine), alphabet.names)
    if change_of_length(restricted, alphabet.names) is None:
        return pairs.convolution(restricted, inputs)
    for longest in count(1):
        found = pairs.convolution(restricted, short_words(alphabet, longest))
        if found.simplest_not_in(pairs.of_one_length()):
            break
    return found


def differing_relations(
    left: Machine, right: Machine, both_ways: bool, alphabet: Alphabet
) -> Word | None:
    """The simplest input for which the one has an output that the other lacks."""
    for machine in (left, right):
        require_pace(machine, alphabet.names)
    pairs = SymbolPairs(alphabet)
    one, other = (pairs.convolution(machine, every_word(alphabet)) for machine in (left, right))
    differing = (one - other) | (other - one) if both_ways else one - other
    return pairs.inputs(differing).completion()


def with_tableau(rejection: Judgement, inside: Pattern, outside: Pattern) -> Judgement:
    """A winner that was not claimed is shown beside the candidate that was."""
    optimal, word = bare(inside), rejection.word
    if rejection.tableau or word is None:
        return rejection
    intended: list[Word] = []
    if isinstance(optimal, Optimal) and finite_state(outside):
        given = Input.melody_of(optimal.alphabet, word)
        gen = Evaluator(optimal.ranking, rejection.alphabet).gen_of(given)
        claimed = to_dfa(outside, rejection.alphabet) & gen.candidates
        intended += islice(gen.words(gen.lattice_for(given, claimed)), 2)
    return replace(rejection, tableau=tableau_in(inside, word, intended))
