"""How a word's surface AR grows, one symbol at a time. This is the one place that has the OCP.

It is the rule of a transducer, whose state is the tone that the next TBU could share.
"""

from itertools import pairwise
from typing import NamedTuple

from mlverify.model.alphabet import Alphabet, Symbol, Word

OpenTone = str | None  # None at the start of a word, and wherever nothing can be shared


class Growth(NamedTuple):
    """What one symbol adds to the AR."""

    symbol: Symbol
    shares: bool  # its first tone is the open one, which spreads to it
    added: Word  # its tones that are new on the melody


def grow(open_tone: OpenTone, symbol: Symbol) -> tuple[Growth, OpenTone]:
    if symbol.role == "boundary":
        return Growth(symbol, False, ()), open_tone
    if symbol.role == "floating" or not symbol.tones:
        return Growth(symbol, False, symbol.tones), None
    if symbol.tones[0] == open_tone and not symbol.apart:
        return Growth(symbol, True, symbol.tones[1:]), symbol.tones[-1]
    return Growth(symbol, False, symbol.tones), symbol.tones[-1]


def behaviour(symbol: Symbol) -> tuple[object, ...]:
    """All that the melody depends on."""
    return symbol.tones, symbol.apart, symbol.role


def growths(symbol: Symbol) -> list[Growth]:
    """Each way in which a symbol can add to an AR."""
    return list(dict.fromkeys(grow(tone, symbol)[0] for tone in (None, *symbol.tones[:1])))


def may_repeat(alphabet: Alphabet, tone: str) -> bool:
    """Whether a melody might have this tone twice running, in spite of the OCP."""
    for symbol in alphabet:
        growth, still_open = grow(tone, symbol)
        tones = (tone, *growth.added)
        if (tone, tone) in pairwise(tones):
            return True
        if tones[-1] == tone and still_open is None:
            return True
    return False
