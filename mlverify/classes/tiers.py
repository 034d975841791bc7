"""The tier-based form of a class: the class itself, once some symbols are deleted.

A symbol can be left off the tier only if adding it never changes a word's fate, and leaving off all
such symbols does no harm (Lambert 2023). `Subject.tier` is the pattern without them.
"""

from collections.abc import Iterator

from mlverify.classes.subject import Subject
from mlverify.model.alphabet import Word
from mlverify.model.errors import InternalError


def minimal_pair(subject: Subject, symbol: str) -> tuple[Word, Word]:
    """A member and a non-member that differ by one occurrence of a symbol of the tier."""
    dfa, letters = subject.dfa, [(letter,) for letter in subject.graph.symbols]

    def contexts() -> Iterator[tuple[Word, Word]]:
        """Letters are added for where one of the pair would otherwise be the empty word."""
        yield (), ()
        yield from (((), after) for after in letters)
        for before in map(dfa.access, range(len(dfa))):
            if dfa.run(before) != dfa.run((*before, symbol)):
                yield before, ()
        yield from ((dfa.access(state) + a, ()) for state in range(len(dfa)) for a in letters)

    shortest: tuple[Word, Word] | None = None
    for before, after in contexts():
        short, long = before + after, (*before, symbol, *after)
        if shortest and len(short) >= len(shortest[0]):
            break
        if dfa.run(short) != dfa.run(long):
            ending = dfa.separating_word(dfa.run(short), dfa.run(long))
            short, long = short + ending, long + ending
            if short and (shortest is None or len(short) < len(shortest[0])):
                shortest = short, long
    if shortest is None:
        raise InternalError("self-check failed: a symbol on the tier changes nothing")
    short, long = shortest
    return (short, long) if dfa.accepts(short) else (long, short)
