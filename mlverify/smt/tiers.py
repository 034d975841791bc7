"""Which symbols a tier-based grammar would have to see."""

from mlverify.model.alphabet import Word
from mlverify.model.pattern import Pattern
from mlverify.smt.circuit import TRUE
from mlverify.smt.encode import Encoder
from mlverify.smt.session import Session
from mlverify.smt.strings import String, Tape, free_tape


def needed_tier(pattern: Pattern, bound: int) -> Word:
    """The symbols whose insertion changes the verdict on some word, within the bound."""
    session, alphabet, half = Session(), pattern.alphabet, bound - 1
    around = free_tape(session, "w", alphabet.names, 2 * half, half)
    inserted = free_tape(session, "s", alphabet.names, 1, filled=1)
    cells = around.cells[:half] + inserted.cells + around.cells[half:]
    present = [*around.present[:half], TRUE, *around.present[half:]]
    tapes = around, Tape(session, cells, True, present)
    verdicts = [Encoder(String(alphabet, tape, bound)).member(pattern) for tape in tapes]
    changed = [around.before[-1], around.no_longer_than(half), -session.iff(*verdicts)]
    return tuple(s for s in alphabet.names if session.check([*changed, inserted.label(0, s)]))
