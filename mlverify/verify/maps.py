"""Equivalence and inclusion of maps."""

from functools import partial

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
    bounded,
    by_engines,
)
lazy from mlverify.smt import maps
lazy from mlverify.smt.session import GLANCE, UNLIMITED
lazy from mlverify.verify.rankings import differing_relations, maps_duelled


def compare_maps(left: Map, right: Map, both_ways: bool, options: Options) -> Verdict:
    """Whether each pair of `left` is one of `right` and, if `both_ways`, the reverse too."""
    alphabet = joint_alphabet(left, right)

    def smt(bound: int, glance: bool) -> Verdict:
        budget = GLANCE if glance else UNLIMITED
        word = maps.differing_input(left, right, both_ways, alphabet, bound, budget)
        return bounded(bound) if word is None else refuted_by(word, "smt")

    def automata() -> Verdict:
        word = differing_input(left, right, both_ways, alphabet)
        return Verdict(True, ("automata",)) if word is None else refuted_by(word, "automata")

    def refuted_by(word: Word, engine: Engine) -> Verdict:
        one, other = set(outputs(left, word)), set(outputs(right, word))
        require(one - other or (both_ways and other - one), "the two maps differ on it")
        pairs = (left, alphabet.sorted(other)[:2]), (right, alphabet.sorted(one)[:2])
        sides = (tuple(derivations(map, word, alphabet, intended)) for map, intended in pairs)
        return Verdict(False, (engine,), witness=Disagreement(*sides))

    def with_rankings() -> Verdict:
        bound, why = options.bound, obstacle(left, right)
        if options.engine == "smt":
            raise InputError("a ranking may tie, so z3 has no circuit for it; leave out the engine")
        if bound is None and why is None:
            try:
                word = _differing_with_ties(left, right, both_ways, alphabet)
            except PastLimit as stop:
                why = str(stop)
            else:
                return judged(word, None)
        elif bound is None and (duelled := maps_duelled(left, right, both_ways)):
            if duelled.fails_at is None:
                return Verdict(True, ("automata",))
            verdict = judged(up_to(duelled.fails_at), duelled.fails_at)
            require(verdict.holds is False, "the counterexample is found among the short inputs")
            return verdict
        if why_not := obstacle(*filters(left), *filters(right)):
            raise NoAnswer(f"{why_not}, and a ranking no circuit")
        if bound:
            return judged(up_to(bound), bound)
        easy = options.length(0, left, right)
        bounds = [each for each in RANKING_BOUNDS if each <= easy] or [easy]
        verdict = judged(*at_a_cheap_bound(up_to, bounds))
        return verdict if verdict.exact else verdict.noting(f"The bound is a default: {why}.")

    def up_to(bound: int) -> Word | None:
        short = for_short_inputs(left, bound), for_short_inputs(right, bound)
        return _differing_with_ties(*short, both_ways, alphabet)

    def judged(word: Word | None, bound: int | None) -> Verdict:
        if word is not None:
            return refuted_by(word, "automata")
        return Verdict(True, ("automata",), Bound(length=bound) if bound else None)

    def question() -> Verdict:
        if (
            not both_ways
            and isinstance(data := left.steps[0].action, Pairs)
            and len(left.steps) == 1
        ):
            return _against_data(data, right, alphabet, options.bound)
        for map in (left, right):
            require_symbols(map)
            require_function(map)
        if rankings(left) or rankings(right):
            return with_rankings()
        return by_engines(options, (left, right), 0, smt, automata)

    upset_by = partial(_upset_by, left, right, both_ways)
    return answer(question, options, left, right, upset_by=upset_by).noting(*_notes(left, right))


def differing_input(left: Map, right: Map, both_ways: bool, alphabet: Alphabet) -> Word | None:
    """The simplest word on which the maps differ, by their transducers."""
    if _agree_where_they_differ_in_steps(left, right, alphabet):
        return None
    machines = to_transducer(left, alphabet), to_transducer(right, alphabet)
    return _differing_input(*machines, both_ways, alphabet)


def _differing_with_ties(left: Map, right: Map, both_ways: bool, alphabet: Alphabet) -> Word | None:
    machines = to_transducer(left, alphabet), to_transducer(right, alphabet)
    if tied_input(right) and (tied_input(left) or not both_ways):
        return differing_relations(*machines, both_ways, alphabet)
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


def _upset_by(left: Map, right: Map, both_ways: bool, verdict: Verdict) -> Readings:
    one, other = doubt(left), doubt(right)
    if both_ways:
        return one.either + other.either
    return one.gains + other.losses if verdict.holds else one.losses + other.gains


def _notes(left: Map, right: Map) -> list[str]:
    actions = [step.action for map in (left, right) for step in map.steps]
    own = {frozenset(each.alphabet.names) for each in actions if not isinstance(each, Pairs)}
    if len(own) < 2:
        return []
    return ["The alphabets differ, and a rule has no output for a symbol that it does not know."]
