"""The tier-based form of a class: the class itself, once some symbols are deleted.

A symbol can be left off the tier only if adding it never changes a word's fate, and leaving off all
such symbols does no harm (Lambert 2023). `Subject.tier` is the pattern without them.
"""

from collections.abc import Iterator

from mlverify.automata.kernel.search import simplest_path
from mlverify.classes.subject import Subject
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError

# The state after a word; after it with the symbol put in, once that is; and whether it has begun.
_Runs = tuple[int, int | None, bool]


def minimal_pair(subject: Subject, symbol: str) -> tuple[Word, Word]:
    """A member and a non-member that differ by one occurrence of a symbol of the tier."""
    dfa = subject.dfa

    def with_choice(state: int, begun: bool) -> Iterator[_Runs]:
        yield state, None, begun
        yield state, dfa.step(state, symbol), begun

    def step(at: _Runs, letter: str) -> Iterator[_Runs]:
        short = dfa.step(at[0], letter)
        if at[1] is None:
            yield from with_choice(short, True)
        elif (long := dfa.step(at[1], letter)) != short:
            yield short, long, True

    def differ(at: _Runs) -> bool:
        short, long, begun = at
        return begun and long is not None and dfa.is_final(short) != dfa.is_final(long)

    if (found := simplest_path(dfa.graph.symbols, with_choice(0, False), step, differ)) is None:
        raise InternalError("self-check failed: a symbol on the tier changes nothing")
    short, runs = found
    cut = next(at for at, (_, long, _) in enumerate(runs) if long is not None)
    long = (*short[:cut], symbol, *short[cut:])
    return (short, long) if dfa.accepts(short) else (long, short)
