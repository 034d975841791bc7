"""Words, or ARs, that one pattern accepts and another does not."""

from collections.abc import Sequence

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, Tier, weights
from mlverify.model.pattern import Pattern
from mlverify.smt.ars import FreeAR
from mlverify.smt.circuit import Circuit
from mlverify.smt.encode import Encoder
from mlverify.smt.session import UNLIMITED, Budget, Session
from mlverify.smt.strings import String
from mlverify.smt.witness import prefer, simplest
lazy from mlverify.model.front import least
lazy from mlverify.smt.sweep import refuted

Pairs = Sequence[tuple[Pattern, Pattern]]
SHORT = 48  # up to this bound, one query is faster than a sweep


def words_only_in(
    pairs: Pairs, alphabet: Alphabet, bound: int, budget: Budget = UNLIMITED
) -> list[Word | None]:
    """For each pair, the simplest word up to the bound that is in the first and not the second."""
    if bound <= SHORT or budget != UNLIMITED:
        return _asked_at_once(pairs, alphabet, bound, budget)
    words = _asked_at_once(pairs, alphabet, SHORT // 2, budget)
    if None in words:
        circuit = Circuit()
        member = Encoder(String.free(circuit, "w", alphabet, bound)).member
        axioms = [lit for _, lit in circuit.assertions]
        for i, (inside, outside) in enumerate(pairs):
            if words[i] is None and not refuted(
                circuit, [*axioms, member(inside), -member(outside)]
            ):
                words[i] = _asked_at_once([pairs[i]], alphabet, bound, budget)[0]
    return words


def _asked_at_once(
    pairs: Pairs, alphabet: Alphabet, bound: int, budget: Budget
) -> list[Word | None]:
    session = Session(budget)
    word = String.free(session, "w", alphabet, bound)
    member = Encoder(word).member
    goals = [[member(inside), -member(outside)] for inside, outside in pairs]
    return [simplest(session, word.symbols, alphabet.names, goal) for goal in goals]


def ars_only_in(pairs: Pairs, alphabet: Alphabet, bound: int) -> list[AR | None]:
    """The same over ARs: the shortest longer tier, then the simplest tiers, then few lines."""
    session = Session()
    ar = FreeAR(session, alphabet, bound)
    member = Encoder(ar).member

    def only_in(inside: Pattern, outside: Pattern) -> AR | None:
        fixed = [member(inside), -member(outside)]
        if not session.check(fixed):
            return None
        size = least(lambda n: session.check([*fixed, -ar.tones.has(n), -ar.tbus.has(n)]), bound)
        fixed += [-ar.tones.has(size), -ar.tbus.has(size)]
        tones = simplest(session, ar.tones, alphabet.tones.names, fixed) or ()
        tbus = simplest(session, ar.tbus, weights(alphabet), fixed) or ()
        pairs = [(t, x) for t in range(len(tones)) for x in range(len(tbus))]
        absent = prefer(session, [-ar.assoc(t, x) for t, x in pairs], fixed)
        lines = tuple(pair for pair, gone in zip(pairs, absent, strict=True) if not gone)
        return AR(Tier.unbroken(tones), Tier.unbroken(tbus), lines)

    return [only_in(inside, outside) for inside, outside in pairs]


def membership_query(pattern: Pattern, bound: int, over_ars: bool = False) -> str:
    """A whole SMT-LIB script whose models are the pattern's members up to the bound."""
    c = Circuit()
    alphabet = pattern.alphabet
    structure = FreeAR(c, alphabet, bound) if over_ars else String.free(c, "w", alphabet, bound)
    c.require("it is in the pattern", Encoder(structure).member(pattern))
    if isinstance(structure, FreeAR):
        tapes = [("tone", structure.tones, alphabet.tones.names)]
        tapes += [("tbu", structure.tbus, weights(alphabet))]
        shown = [line for row in structure.lines for line in row]
    else:
        tapes, shown = [("w", structure.symbols, alphabet.names)], []
    shown += [lit for _, tape, _ in tapes for cell in tape.cells for lit in cell.values()]
    # Symbols appear only in comments, escaped, so no symbol can end one.
    legend = [
        f"; {name}<i>_{i}: position i, from 0, has the label {label!a}"
        for name, _, labels in tapes
        for i, label in enumerate(labels)
    ]
    options = ["(set-option :produce-models true)", "(set-logic QF_UF)"]
    return "\n".join([*options, *legend, c.text(shown), "(check-sat)", ""])
