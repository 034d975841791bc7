"""Inputs up to a bound on which two maps differ, or whose output lies outside a pattern."""

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.pattern import Map, Pattern
from mlverify.smt.encode import Encoder, output_of
from mlverify.smt.rules import closed
from mlverify.smt.session import Budget, Session
from mlverify.smt.strings import String, Tape
from mlverify.smt.witness import simplest


def differing_input(
    left: Map, right: Map, both_ways: bool, alphabet: Alphabet, bound: int, budget: Budget
) -> Word | None:
    """The simplest with an output on the left that the right does not give, or else the reverse."""
    session = Session(budget)
    word = String.free(session, "w", alphabet, bound)
    one, other = output_of(left, word), output_of(right, word)
    concerned = session.either(one.exists, other.exists) if both_ways else one.exists
    first, second = _trimmed(session, one.tape), _trimmed(session, other.tape)
    # Outputs that agree gap for gap are the same, and that is far easier to prove.
    gap_for_gap = session.both(one.exists, other.exists, first.same_as(second))
    if not session.check([concerned, -gap_for_gap]):
        return None
    agree = session.both(one.exists, other.exists, closed(first).same_as(closed(second)))
    return simplest(session, word.symbols, alphabet.names, [concerned, -agree])


def input_leading_outside(
    map: Map, pattern: Pattern, alphabet: Alphabet, bound: int, budget: Budget
) -> Word | None:
    session = Session(budget)
    word = String.free(session, "w", alphabet, bound)
    tape, exists = output_of(map, word)
    inside = Encoder(String(alphabet, closed(_trimmed(session, tape)))).member(pattern)
    return simplest(session, word.symbols, alphabet.names, [exists, tape.before[-1], -inside])


def _trimmed(session: Session, tape: Tape) -> Tape:
    """Closing gaps costs the square of their number, so first drop the cells never used."""
    if tape.solid:
        return tape
    session.watch(tape.present)
    unused = set(range(len(tape)))
    while session.check([session.any(tape.present[at] for at in unused)]):
        unused = {at for at in unused if not session.value(tape.present[at])}
    return Tape(session, [c for at, c in enumerate(tape.cells) if at not in unused], False)
