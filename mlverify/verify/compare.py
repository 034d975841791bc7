"""Equivalence and inclusion."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from operator import not_

from mlverify.automata import difference
from mlverify.automata.compile import to_dfa
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError, NoAnswer, require
from mlverify.model.evidence import Difference, Judgement
from mlverify.model.pattern import (
    Acceptor,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Not,
    Pattern,
    Regular,
    bare,
    children,
    filters,
    finite_state,
    joint_alphabet,
    leaves,
    name_of,
    obstacle,
    rankings,
    rankings_in,
    require_function,
    walk,
)
from mlverify.model.sizes import Bound
from mlverify.model.unread import Readings, doubt
from mlverify.model.verdict import Engine, Verdict
from mlverify.verify.engines import Options, answer, bounded, by_engines
lazy from mlverify.automata.images import ImageSearch, for_short_inputs
lazy from mlverify.model.explanation import derivation_in
lazy from mlverify.model.melody import may_repeat
lazy from mlverify.model.membership import accepts, derivations, source_of
lazy from mlverify.smt.compare import ars_only_in, words_only_in
lazy from mlverify.smt.maps import input_leading_outside
lazy from mlverify.smt.session import GLANCE, UNLIMITED
lazy from mlverify.verify.membership import accepted
lazy from mlverify.verify.rankings import decide_patterns, with_tableau
lazy from mlverify.verify.reasons import explained

Pairs = list[tuple[Pattern, Pattern]]


def compare(left: Pattern, right: Pattern, both_ways: bool, options: Options) -> Verdict:
    """Whether every word of `left` is in `right` and, if `both_ways`, the reverse too."""
    alphabet = joint_alphabet(left, right)
    pairs = _pairs(left, right, both_ways)
    comparison = difference.Comparison(alphabet, left, right)

    def smt(bound: int, glance: bool) -> Verdict:
        if (
            options.z3_alone(left, right)
            and not both_ways
            and isinstance(image := bare(left), Image)
        ):
            return _image_within(image, left, right, bound)
        words = words_only_in(pairs, alphabet, bound, GLANCE if glance else UNLIMITED)
        return _verdict(pairs, alphabet, words, "smt", bounded(bound))

    def automata() -> Verdict:
        words = [comparison.only_in(*pair) for pair in pairs]
        return _verdict(pairs, alphabet, words, "automata", Verdict(True, ("automata",)))

    def decided() -> Verdict:
        """A ranking with no automaton can still be held against a finite-state claim."""
        unbounded = options.bound is None and options.engine != "smt"
        if unbounded and not (both_ways or options.engine) and (listed := _to_judge(left, right)):
            words = alphabet.sorted(listed.words)
            outside = compress(words, map(not_, accepted(right, words, alphabet)))
            proof = Verdict(True, ("direct",))
            return _verdict(pairs, alphabet, [next(outside, None)], "direct", proof)
        may_decide = unbounded and rankings_in(left, right) and not finite_state(left, right)
        if may_decide and (decision := decide_patterns(left, right, both_ways)):
            if decision.fails_at is None:
                return Verdict(True, ("automata",))
            verdict = smt(decision.fails_at, False)
            require(verdict.holds is False, "z3 finds the counterexample too")
            return verdict.helped_by("automata")
        return by_engines(options, (left, right), 0, smt, automata, not quick())

    def quick() -> bool:
        """Of large patterns, z3 is asked only if the automata are in for a long wait."""
        if options.engine or options.z3_alone(left, right) or not comparison.is_large:
            return False
        return all(comparison.settles_quickly(*pair) for pair in pairs)

    def question() -> Verdict:
        verdict = decided()
        if isinstance(found := verdict.witness, Difference) and both_ways and None in found.sides:
            # Unread forms may hold a word that differs the other way round.
            unread = any(doubt(pattern).either for pattern in (left, right))
            return replace(
                verdict, witness=replace(found, one_way_open=found.one_way_open or unread)
            )
        return verdict

    verdict = answer(question, options, left, right, upset_by=partial(_upset_by, pairs))
    if verdict.holds:
        verdict = verdict.noting(*_empty_word_notes(pairs))
    return verdict.noting(*_alphabet_notes(left, right))


def _to_judge(left: Pattern, right: Pattern) -> Listed | None:
    """The left side, if it is a list whose words are quicker to judge than a grammar to compile."""
    grammars = (part for part in walk(right) if isinstance(part, Forbid | ForbidAR))
    is_long = sum(len(grammar.factors) for grammar in grammars) > limits.EXPLAINED
    return listed if is_long and isinstance(listed := bare(left), Listed) else None


def _image_within(image: Image, left: Pattern, right: Pattern, bound: int) -> Verdict:
    """M(P) <= Q, where z3 runs the map on the inputs up to the bound."""
    alphabet = joint_alphabet(left, right)
    require_function(image.map)
    if rankings(image.map):  # it is no circuit, so z3 is given the outputs of the short inputs
        if why := obstacle(*filters(image.map)):
            raise NoAnswer(f"{why}, and a ranking no circuit")
        short = for_short_inputs(image.map, bound)
        outputs = replace(image, map=short, search=ImageSearch(short))
        longest = to_dfa(outputs, alphabet).longest() or 1
        [output] = words_only_in([(outputs, right)], alphabet, longest)
        word = output and source_of(outputs, output)
    else:
        word, output = input_leading_outside(image.map, right, alphabet, bound, UNLIMITED), None
    if word is None:
        return bounded(bound).noting("The bound is on the length of the input.")
    found = derivations(image.map, word, alphabet, ())
    derivation = next(each for each in found if output in (None, each.output))
    require(derivation.output, "the input has an output")
    rejection = replace(explained(right, derivation.output or (), alphabet), derivation=derivation)
    require(not rejection.accepted, "the output is outside the pattern")
    witness = Difference(name_of(left), name_of(right), rejection, None, rejection)
    return Verdict(False, ("smt",), witness=witness)


def _pairs(left: Pattern, right: Pattern, both_ways: bool) -> Pairs:
    return [(left, right), (right, left)] if both_ways else [(left, right)]


def _upset_by(pairs: Pairs, verdict: Verdict) -> Readings:
    """A yes falls to any new counterexample, and a no only if each of its witnesses can fall."""
    doubts = [(doubt(inside), doubt(outside)) for inside, outside in pairs]
    if not isinstance(verdict.witness, Difference):
        return sum((inside.gains + outside.losses for inside, outside in doubts), ())
    threats = [
        inside.losses + outside.gains
        for (inside, outside), witness in zip(doubts, verdict.witness.sides, strict=False)
        if witness
    ]
    return sum(threats, ()) if all(threats) else ()


def word_only_in(inside: Pattern, outside: Pattern, options: Options) -> Word | None:
    """A step in a longer search: one engine's simplest such word, for the caller to replay."""
    alphabet = joint_alphabet(inside, outside)
    if finite_state(inside, outside):
        return difference.only_in(inside, outside, alphabet)
    return words_only_in([(inside, outside)], alphabet, options.length(0, inside, outside))[0]


def compare_ars(left: Pattern, right: Pattern, both_ways: bool, options: Options) -> Verdict:
    """The same over all well-formed ARs up to a size, floating tones and toneless TBUs included."""
    alphabet = joint_alphabet(left, right)
    size = limits.whole_number("the bound over ARs", options.bound, 1, limits.AR_BOUND)
    if not all(children(p) or isinstance(p, ForbidAR | Logic) for p in walk(left, right)):
        raise InputError("a claim over ARs takes only `forbid ar`, logic and their combinations")
    # A tone may repeat because of one symbol, whatever the others are.
    tones = alphabet.tones.names
    breaking = (s for s in alphabet if any(may_repeat(Alphabet((s,)), tone) for tone in tones))
    if odd := next(breaking, None):
        raise InputError(f"a claim over ARs assumes the OCP, which the symbol {odd.name} can break")
    pairs = _pairs(left, right, both_ways)

    def question() -> Verdict:
        ars = ars_only_in(pairs, alphabet, size)
        for ar in filter(None, ars):
            require(ar.obeys_ocp() and not ar.has_crossing_lines(), "the AR is well formed")
        return _verdict(pairs, alphabet, ars, "smt", Verdict(True, ("smt",), Bound(nodes=size)))

    return answer(question, options, left, right).noting(*_alphabet_notes(left, right))


def _verdict(
    pairs: Pairs,
    alphabet: Alphabet,
    found: Sequence[Word | AR | None],
    engine: Engine,
    otherwise: Verdict,
) -> Verdict:
    sides: list[Judgement | None] = [None, None]
    for i, ((inside, outside), item) in enumerate(zip(pairs, found, strict=True)):
        if item is not None:
            rejection = explained(outside, item, alphabet)
            if not isinstance(item, AR) and rejection.derivation is None:
                rejection = replace(rejection, derivation=derivation_in(inside, item, alphabet))
            if rankings_in(inside):
                rejection = with_tableau(rejection, inside, outside)
            sides[i] = rejection
            require(accepts(inside, item) and not rejection.accepted, "the two sides differ on it")
    if not any(sides):
        return otherwise

    def size(side: Judgement) -> tuple[int, list[int]]:
        nodes = len(side.ar.tones) + len(side.ar.tbus)
        return (nodes, []) if side.word is None else alphabet.simplest(side.word)

    names = [name_of(pattern) for pattern in pairs[0]]
    unsettled = len(pairs) == 2 and None in sides and not otherwise.exact
    simplest = min(filter(None, sides), key=size)
    witness = Difference(names[0], names[1], sides[0], sides[1], simplest, unsettled)
    verdict = Verdict(False, (engine,), witness=witness)
    if unsettled:
        return verdict.noting(f"The other way round, nothing differs up to {otherwise.within}.")
    return verdict


def _empty_word_notes(pairs: Pairs) -> list[str]:
    """A grammar accepts the empty word only by the way, so it is not said to differ on it."""
    parts = leaves(*pairs[0])
    from_file = any(isinstance(part, Acceptor) and part.from_file for part in parts)
    if not from_file and not all(isinstance(part, Regular) for part in parts):
        return []
    return [
        f"The empty word is outside every question. If it counted, the answer would be no: "
        f"only {name_of(inside)} has it."
        for inside, outside in pairs
        if accepts(inside, ()) and not accepts(outside, ())
    ]


def _alphabet_notes(left: Pattern, right: Pattern) -> list[str]:
    names = joint_alphabet(left, right).names
    if len({frozenset(part.alphabet.names) for part in walk(left, right)}) == 1:
        return []
    shown = " ".join(names if len(names) <= 12 else (*names[:12], "…"))
    note = (
        f"The alphabets differ, so the comparison is over their union ({shown}), "
        "and each pattern rejects the symbols that it does not know."
    )
    if any(isinstance(part, Not) for part in walk(left, right)):
        note += " So its complement accepts them."
    if any(isinstance(part, Acceptor) and part.mentioned is not None for part in walk(left, right)):
        note += " An identity arc covers them."
    return [note]
