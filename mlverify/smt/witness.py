"""Reading models, and narrowing one down to the simplest."""

from collections.abc import Callable, Sequence

from mlverify.model.alphabet import Word
from mlverify.smt.circuit import Lit
from mlverify.smt.session import Session
from mlverify.smt.strings import Tape

Check = Callable[[Sequence[Lit]], bool]


def watch(session: Session, tape: Tape) -> None:
    session.watch(lit for cell in tape.cells for lit in cell.values())


def read(session: Session, tape: Tape, start: int = 0, end: int | None = None) -> Word:
    word: list[str] = []
    for cell in tape.cells[start:end]:
        label = next((name for name, lit in cell.items() if session.value(lit)), None)
        if label is not None:
            word.append(label)
        elif word and tape.solid:
            break
    return tuple(word)


def simplest(
    session: Session, tape: Tape, order: Word, fixed: list[Lit], check: Check | None = None
) -> Word | None:
    """The simplest string that a left-aligned tape can hold, given `fixed`; it joins `fixed`."""
    check = check or session.check
    watch(session, tape)
    if not check(fixed):
        return None
    word = read(session, tape)
    too_short = -1
    while too_short + 1 < len(word):  # witnesses are mostly short, so start low
        size = min((too_short + len(word)) // 2, 2 * too_short + 6)
        if check([*fixed, -tape.has(size)]):
            word = read(session, tape)
        else:
            too_short = size
    fixed += [-tape.has(len(word))]
    for at in range(len(word)):
        while earlier := order[: order.index(word[at])]:
            if not check([*fixed, session.any(tape.label(at, name) for name in earlier)]):
                break
            word = read(session, tape)
        fixed.append(tape.label(at, word[at]))
    return word


def prefer(session: Session, wishes: Sequence[Lit], fixed: list[Lit]) -> list[bool]:
    """Grant each wish in turn if it can be; what is decided joins `fixed`."""
    granted = []
    for wish in wishes:
        granted.append(session.check([*fixed, wish]))
        fixed.append(wish if granted[-1] else -wish)
    return granted
