"""Equivalence and inclusion of maps."""

from typing import NamedTuple

from mlverify.automata.compile import every_word, step_transducer, to_transducer
from mlverify.automata.images import for_short_inputs, require_symbols, tied_input
from mlverify.automata.kernel.rational import Machine, composition, disagreement
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import IN_FULL, Disagreement, WrongRow, WrongRows
from mlverify.model.errors import InputError, NoAnswer, PastLimit, require
from mlverify.model.membership import derivations, outputs
from mlverify.model.pattern import (
    Map,
    Step,
    filters,
    joint_alphabet,
    obstacle,
    rankings,
    require_function,
)
from mlverify.model.rules import Pairs
from mlverify.model.sizes import Bound
from mlverify.model.unread import Readings, doubt
from mlverify.model.verdict import Engine, Verdict
from mlverify.verify.engines import (
    RANKING_BOUNDS,
    Options,
    answer,
    at_a_cheap_bound,
    by_engines,
)
lazy from mlverify.smt import maps
lazy from mlverify.smt.session import GLANCE, UNLIMITED
lazy from mlverify.verify.rankings import decide_maps, differing_relations


def compare_maps(left: Map, right: Map, both_ways: bool, options: Options) -> Verdict:
    """Whether each pair of `left` is one of `right` and, if `both_ways`, the reverse too."""
    claim = _Claim(left, right, both_ways, joint_alphabet(left, right))

    def question() -> Verdict:
        first = left.steps[0].action
        if isinstance(first, Pairs) and len(left.steps) == 1 and not both_ways:
            return _against_data(first, right, claim.alphabet, options.bound)
        for map in (left, right):
            require_symbols(map)
            require_function(map)
        if rankings(left) or rankings(right):
            return _with_rankings(claim, options)
        return by_engines(options, (left, right), 0, claim.by_z3, claim.by_transducers)

    verdict = answer(question, options, left, right, upset_by=claim.upset_by)
    return verdict.noting(*_notes(left, right))


class _Claim(NamedTuple):
    left: Map
    right: Map
    both_ways: bool
    alphabet: Alphabet

    def by_z3(self, bound: int, glance: bool) -> Verdict:
        word = maps.differing_input(*self, bound, GLANCE if glance else UNLIMITED)
        return self.verdict(word, "smt", bound)

    def by_transducers(self) -> Verdict:
        return self.verdict(differing_input(*self))

    def differing_with_ties(self, bound: int | None = None) -> Word | None:
        """By transducers that may have several outputs; with a bound, for short inputs alone."""
        left, right, both_ways, alphabet = self
        if bound:
            left, right = for_short_inputs(left, bound), for_short_inputs(right, bound)
        machines = to_transducer(left, alphabet), to_transducer(right, alphabet)
        are_relations = tied_input(right) and (tied_input(left) or not both_ways)
        search = differing_relations if are_relations else _differing_input
        return search(*machines, both_ways, alphabet)

    def verdict(
        self, word: Word | None, engine: Engine = "automata", bound: int | None = None
    ) -> Verdict:
        """From the input on which an engine found the maps to differ, if there is one."""
        if word is None:
            return Verdict(True, (engine,), Bound(length=bound) if bound else None)
        left, right, both_ways, alphabet = self
        one, other = set(outputs(left, word)), set(outputs(right, word))
        require(one - other or (both_ways and other - one), "the two maps differ on it")
        pairs = (left, alphabet.sorted(other)[:2]), (right, alphabet.sorted(one)[:2])
        sides = (tuple(derivations(map, word, alphabet, intended)) for map, intended in pairs)
        return Verdict(False, (engine,), witness=Disagreement(*sides))

    def upset_by(self, verdict: Verdict) -> Readings:
        one, other = doubt(self.left), doubt(self.right)
        if self.both_ways:
            return one.either + other.either
        return one.gains + other.losses if verdict.holds else one.losses + other.gains


def _with_rankings(claim: _Claim, options: Options) -> Verdict:
    """For every length if that can be done, and otherwise up to a bound."""
    left, right, both_ways = claim.left, claim.right, claim.both_ways
    why = obstacle(left, right)
    if options.engine == "smt":
        raise InputError("a ranking may tie, so z3 has no circuit for it; leave out the engine")
    if options.bound is None and why is None:
        try:
            word = claim.differing_with_ties()
        except PastLimit as stop:
            why = str(stop)
        else:
            return claim.verdict(word)
    elif options.bound is None and (decision := decide_maps(left, right, both_ways)):
        if decision.fails_at is None:
            return claim.verdict(None)
        verdict = claim.verdict(claim.differing_with_ties(decision.fails_at))
        require(verdict.holds is False, "the counterexample is found among the short inputs")
        return verdict
    if why_not := obstacle(*filters(left), *filters(right)):
        raise NoAnswer(f"{why_not}, and a ranking no circuit")
    if options.bound:
        return claim.verdict(claim.differing_with_ties(options.bound), bound=options.bound)
    easy = options.length(0, left, right)
    bounds = [each for each in RANKING_BOUNDS if each <= easy] or [easy]
    word, bound = at_a_cheap_bound(claim.differing_with_ties, bounds)
    verdict = claim.verdict(word, bound=bound)
    return verdict if verdict.exact else verdict.noting(f"The bound is a default: {why}.")


def differing_input(left: Map, right: Map, both_ways: bool, alphabet: Alphabet) -> Word | None:
    """The simplest word on which the maps differ, by their transducers."""
    if _agree_where_they_differ_in_steps(left, right, alphabet):
        return None
    machines = to_transducer(left, alphabet), to_transducer(right, alphabet)
    return _differing_input(*machines, both_ways, alphabet)


def _differing_input(
    left: Machine, right: Machine, both_ways: bool, alphabet: Alphabet
) -> Word | None:
    one, other = (machine.domain(alphabet) & every_word(alphabet) for machine in (left, right))
    found = [disagreement(left, right, alphabet.names), one.simplest_not_in(other)]
    if both_ways:
        found.append(other.simplest_not_in(one))
    return min(filter(None, found), key=alphabet.simplest, default=None)


def _agree_where_they_differ_in_steps(left: Map, right: Map, alphabet: Alphabet) -> bool:
    """Two cascades mostly share their first and last steps. If the rest are equal, so are they."""
    ones, others = list(left.steps), list(right.steps)
    for end in (0, -1):
        while ones and others and _same_step(ones[end], others[end], alphabet):
            del ones[end], others[end]
    if len(ones) == len(left.steps):
        return False
    one, other = (
        composition([step_transducer(step, alphabet) for step in steps], alphabet.names)
        for steps in (ones, others)
    )
    return _differing_input(one, other, True, alphabet) is None


def _same_step(one: Step, other: Step, alphabet: Alphabet) -> bool:
    if one.action is other.action:
        return True
    machines = step_transducer(one, alphabet), step_transducer(other, alphabet)
    return _differing_input(*machines, True, alphabet) is None


def _against_data(data: Pairs, map: Map, alphabet: Alphabet, bound: int | None) -> Verdict:
    """Each row is derived directly, so that all the wrong ones can be named."""
    rows = [row for row in data.rows if bound is None or len(row.input) <= bound]
    derived = {}
    for word in dict.fromkeys(row.input for row in rows):
        limits.tick()
        try:
            derived[word] = tuple(derivations(map, word, alphabet))
        except PastLimit:  # too many tie to be listed, but a tableau can say whether these do
            derived[word] = tuple(derivations(map, word, alphabet, data.outputs[word]))
    wrong = [
        WrongRow(row, derived[row.input])
        for row in rows
        if all(each.output != row.output for each in derived[row.input])
    ]
    if wrong:
        wrong.sort(key=lambda row: alphabet.simplest(row.pair.input))
        for at, row in enumerate(wrong[:IN_FULL] if rankings(map) else ()):
            beside = derivations(map, row.pair.input, alphabet, [row.pair.output])
            wrong[at] = WrongRow(row.pair, tuple(beside))
        return Verdict(False, ("direct",), witness=WrongRows(alphabet, tuple(wrong), len(rows)))
    return Verdict(True, ("direct",), None if len(rows) == len(data.rows) else Bound(length=bound))


def _notes(left: Map, right: Map) -> list[str]:
    actions = [step.action for map in (left, right) for step in map.steps]
    own = {frozenset(each.alphabet.names) for each in actions if not isinstance(each, Pairs)}
    if len(own) < 2:
        return []
    return ["The alphabets differ, and a rule has no output for a symbol that it does not know."]
