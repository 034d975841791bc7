"""Equivalence and inclusion."""

from collections.abc import Sequence

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError, require
from mlverify.model.evidence import Difference, Judgement
from mlverify.model.membership import accepts
from mlverify.model.pattern import (
    ForbidAR,
    Logic,
    Pattern,
    children,
    empty_word_counts,
    finite_state,
    joint_alphabet,
    name_of,
    walk,
)
from mlverify.model.verdict import Engine, Verdict
from mlverify.verify.engines import Options, answer, bounded, by_engines
from mlverify.verify.reasons import explained

Pairs = list[tuple[Pattern, Pattern]]


def compare(left: Pattern, right: Pattern, both_ways: bool, options: Options) -> Verdict:
    """Whether every word of `left` is in `right` and, if `both_ways`, the reverse too."""
    alphabet = joint_alphabet(left, right)
    pairs = [(left, right), (right, left)][: 1 + both_ways]
    empty = empty_word_counts(left, right)

    def smt(bound: int, glance: bool) -> Verdict:
        from mlverify.smt.compare import words_only_in
        from mlverify.smt.session import GLANCE, UNLIMITED

        words = words_only_in(pairs, alphabet, bound, GLANCE if glance else UNLIMITED)
        for i, (inside, outside) in enumerate(pairs):
            if empty and accepts(inside, ()) and not accepts(outside, ()):
                words[i] = ()
        return _verdict(pairs, alphabet, words, "smt", bounded(bound))

    def automata() -> Verdict:
        from mlverify.automata.compile import only_in

        words = [only_in(inside, outside, alphabet) for inside, outside in pairs]
        return _verdict(pairs, alphabet, words, "automata", Verdict(True, True, "automata"))

    verdict = answer(
        lambda: by_engines(options, (left, right), 0, smt, automata), options, left, right
    )
    return verdict.noting(*_alphabet_notes(left, right))


def word_only_in(inside: Pattern, outside: Pattern, options: Options) -> Word | None:
    """A step in a longer search: one engine's simplest such word, for the caller to replay."""
    alphabet = joint_alphabet(inside, outside)
    if finite_state(inside, outside):
        from mlverify.automata.compile import only_in

        return only_in(inside, outside, alphabet)
    from mlverify.smt.compare import words_only_in

    return words_only_in([(inside, outside)], alphabet, options.length())[0]


def compare_ars(left: Pattern, right: Pattern, both_ways: bool, options: Options) -> Verdict:
    """The same over all well-formed ARs up to a size, floating tones and toneless TBUs included."""
    from mlverify.smt.compare import ars_only_in

    alphabet = joint_alphabet(left, right)
    size = limits.whole_number("the bound over ARs", options.bound, 1, limits.AR_BOUND)
    if not all(children(p) or isinstance(p, ForbidAR | Logic) for p in walk(left, right)):
        raise InputError("a claim over ARs takes only `forbid ar`, logic and their combinations")
    if odd := next((symbol for symbol in alphabet if symbol.breaks_ocp), None):
        raise InputError(f"a claim over ARs assumes the OCP, which the symbol {odd.name} can break")
    pairs = [(left, right), (right, left)][: 1 + both_ways]

    def question() -> Verdict:
        ars = ars_only_in(pairs, alphabet, size)
        for ar in filter(None, ars):
            require(ar.obeys_ocp() and not ar.has_crossing_lines(), "the AR is well formed")
        return _verdict(pairs, alphabet, ars, "smt", Verdict(True, False, "smt", {"nodes": size}))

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
            sides[i] = rejection = explained(outside, item, alphabet)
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
    verdict = Verdict(False, True, engine, witness=witness)
    if unsettled:
        return verdict.noting(f"The other way round, nothing differs up to {otherwise.within}.")
    return verdict


def _alphabet_notes(left: Pattern, right: Pattern) -> list[str]:
    names = joint_alphabet(left, right).names
    if len({frozenset(part.alphabet.names) for part in walk(left, right)}) == 1:
        return []
    shown = " ".join(names[:12]) + " …" * (len(names) > 12)
    return [
        f"The alphabets differ, so the comparison is over their union ({shown}), "
        "and each pattern rejects the symbols that it does not know."
    ]
