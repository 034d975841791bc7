"""Regular expressions, with counters (`L^n`) for patterns that are not finite-state."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import assert_never

from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.frozen import frozen_by_identity


@frozen_by_identity
class OneOf:
    symbols: frozenset[str]


@frozen_by_identity
class Concat:
    parts: tuple[Regex, ...]


@frozen_by_identity
class Either:
    parts: tuple[Regex, ...]


@frozen_by_identity
class Repeat:
    body: Regex
    least: int
    most: int | None


@frozen_by_identity
class Power:
    body: Regex
    counter: str


Regex = OneOf | Concat | Either | Repeat | Power
Counts = Mapping[str, int]


def nodes(regex: Regex) -> Iterator[Regex]:
    yield regex
    if isinstance(regex, Concat | Either):
        for part in regex.parts:
            yield from nodes(part)
    elif not isinstance(regex, OneOf):
        yield from nodes(regex.body)


def shortest(regex: Regex, counts: Counts) -> int:
    """The length of the shortest match; counters that are not given count 0."""
    match regex:
        case OneOf():
            return 1
        case Concat(parts):
            return sum(shortest(part, counts) for part in parts)
        case Either(parts):
            return min(shortest(part, counts) for part in parts)
        case Repeat(body, least, _):
            return least * shortest(body, counts)
        case Power(body, counter):
            return counts.get(counter, 0) * shortest(body, counts)
    assert_never(regex)


def reverse(regex: Regex, renamed: Mapping[str, str]) -> Regex:
    """It matches the mirror images, with some symbols renamed."""
    match regex:
        case OneOf(symbols):
            return OneOf(frozenset(renamed.get(symbol, symbol) for symbol in symbols))
        case Concat(parts):
            return Concat(tuple(reverse(part, renamed) for part in reversed(parts)))
        case Either(parts):
            return Either(tuple(reverse(part, renamed) for part in parts))
        case Repeat() | Power():
            return replace(regex, body=reverse(regex.body, renamed))
    assert_never(regex)


def substituted(regex: Regex, meaning: Callable[[OneOf], Regex]) -> Regex:
    match regex:
        case OneOf():
            return meaning(regex)
        case Concat(parts) | Either(parts):
            return replace(regex, parts=tuple(substituted(part, meaning) for part in parts))
        case Repeat() | Power():
            return replace(regex, body=substituted(regex.body, meaning))
    assert_never(regex)


def single_symbols(regex: Regex | None) -> frozenset[str] | None:
    """Its symbols, if it is no more than a choice among them."""
    if isinstance(regex, OneOf):
        return regex.symbols
    if isinstance(regex, Either):
        parts = list(map(single_symbols, regex.parts))
        return None if None in parts else frozenset().union(*filter(None, parts))
    return None


class Matcher:
    """Direct matching against one word. A set of positions in the word is a bit mask."""

    def __init__(self, word: Word) -> None:
        self.length = 0
        self.furthest = 0  # no match gets past this many symbols
        self._where: dict[str, int] = {}
        self._repeated: dict[tuple[int, int], int] = {}  # by a repetition's id and its starts
        self.extend(word)

    def extend(self, more: Word) -> None:
        for at, symbol in enumerate(more, self.length):
            self._where[symbol] = self._where.get(symbol, 0) | 1 << at
        self.length += len(more)
        self._repeated.clear()

    def ends_from(self, regex: Regex, start: int) -> int:
        return self._ends(regex, 1 << start, {})

    def ends_anywhere(self, regex: Regex) -> int:
        """Where a match can end, wherever it starts."""
        return self._ends(regex, (2 << self.length) - 1, {})

    def matches(self, regex: Regex, counts: Counts) -> bool:
        """A counter that is not given may be anything, and need not be the same twice."""
        self._repeated.clear()
        return bool(self._ends(regex, 1, counts) >> self.length)

    def _ends(self, regex: Regex, starts: int, counts: Counts) -> int:
        if not starts:
            return 0
        match regex:
            case OneOf(symbols):
                ends = (starts & sum(at for s, at in self._where.items() if s in symbols)) << 1
                self.furthest = max(self.furthest, ends.bit_length() - 1)
                return ends
            case Concat(parts):
                for part in parts:
                    starts = self._ends(part, starts, counts)
                return starts
            case Either(parts):
                ends = 0
                for part in parts:
                    ends |= self._ends(part, starts, counts)
                return ends
            case Repeat(body, least, most):
                # Each level asks the one below twice, so nested ones would take exponential time.
                if (key := (id(regex), starts)) not in self._repeated:
                    self._repeated[key] = self._repeat(body, least, most, starts, counts)
                return self._repeated[key]
            case Power(body, counter):
                return self._repeat(
                    body, counts.get(counter, 0), counts.get(counter), starts, counts
                )
        assert_never(regex)

    def _repeat(self, body: Regex, least: int, most: int | None, at: int, counts: Counts) -> int:
        limits.tick()
        for _ in range(least):
            at, before = self._ends(body, at, counts), at
            if at == before:
                break
        ends, rounds = at, least
        while at and rounds != most:
            at = self._ends(body, at, counts) & ~ends
            ends |= at
            rounds += 1
        return ends
