"""Looking for an AR factor in a word, one symbol at a time.

This is why every factor defines a finite-state set of words. Both engines run it; `ar.embed`,
which shares nothing with it, replays what they find.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mlverify.model.ar import AR, HEAVY, LIGHT, Tier
from mlverify.model.melody import Growth


class Progress(NamedTuple):
    """How much of the factor one guess has matched."""

    tones: int = 0
    on_tone: bool = False  # the word's current tone is the last one matched
    tbus: int = 0
    lines: int = 0


def advance(factor: AR, state: Progress, growth: Growth) -> set[Progress]:
    """The guesses that go on from this one, when the AR grows by one symbol."""
    symbol = growth.symbol
    on_timing_tier: Iterable[tuple[int, bool]] = [(state.tbus, False)]
    if symbol.is_tbu:
        on_timing_tier = _moves(factor.tbus, state.tbus, HEAVY if symbol.heavy else LIGHT)
    found: set[Progress] = set()
    for tbus, on_tbu in on_timing_tier:
        states = [state._replace(tbus=tbus)]
        if growth.shares and on_tbu:
            states = [_see_line(factor, s) for s in states]
        for tone in growth.added:
            states = [
                Progress(tones, on_tone, tbus, s.lines)
                for s in states
                for tones, on_tone in _moves(factor.tones, s.tones, tone)
            ]
            if on_tbu:
                states = [_see_line(factor, s) for s in states]
        found.update(_hopeful(factor, states))
    return found


def complete(factor: AR, state: Progress) -> bool:
    """Whether the guess has found the factor, if the word ends here."""
    sizes = len(factor.tones), len(factor.tbus), len(factor.lines)
    return (state.tones, state.tbus, state.lines) == sizes


def _moves(tier: Tier, matched: int, label: str) -> Iterator[tuple[int, bool]]:
    if matched < len(tier) and tier.fits(matched, label):
        yield matched + 1, True
    if not tier.tight[matched]:
        yield matched, False


def _see_line(factor: AR, state: Progress) -> Progress:
    wanted = factor.lines[state.lines : state.lines + 1]
    if state.on_tone and wanted == ((state.tones - 1, state.tbus - 1),):
        return state._replace(lines=state.lines + 1)
    return state


def _hopeful(factor: AR, states: Iterable[Progress]) -> Iterator[Progress]:
    """Drop guesses that have gone past a node which still lacks a line."""
    for state in states:
        if state.lines == len(factor.lines):
            yield state._replace(on_tone=False)
            continue
        tone, tbu = factor.lines[state.lines]
        first_open_tone = state.tones - 1 if state.on_tone else state.tones
        if tbu >= state.tbus and tone >= first_open_tone:
            yield state._replace(on_tone=tone < state.tones)
