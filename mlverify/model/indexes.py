"""The factors of a long grammar, arranged so that a word meets only those that it may have."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word, with_edges
from mlverify.model.ar import AR, Tier


class _Node(NamedTuple):
    numbers: list[int]  # of the factors that end here
    children: dict[str, _Node]


class Subsequences:
    """A trie of them."""

    def __init__(self, factors: Iterable[Word]) -> None:
        self._root = _Node([], {})
        for number, factor in enumerate(factors):
            node = self._root
            for symbol in factor:
                node = node.children.get(symbol) or node.children.setdefault(symbol, _Node([], {}))
            node.numbers.append(number)

    def found_in(self, marked: Word) -> list[int]:
        """The numbers of those that an edge-marked word has, in order."""
        found: list[int] = []
        waiting = {symbol: list[_Node]() for symbol in marked}  # the nodes that it would lead to
        reached = [self._root]
        for symbol in marked:
            for node in reached:
                for following in node.children.keys() & waiting.keys():
                    waiting[following].append(node.children[following])
            reached, waiting[symbol] = waiting[symbol], []
            found += [number for node in reached for number in node.numbers]
        return sorted(self._root.numbers + found)


class ARFactors:
    """By their melodies. One with a gap on either tier is not indexed, and meets every word."""

    def __init__(self, factors: Sequence[AR]) -> None:
        self._factors = factors
        self._by_melody: dict[Word, list[int]] = {}
        self._others: list[int] = []
        for number, factor in enumerate(factors):
            tones = factor.tones
            if tones and _is_unbroken(tones) and _is_unbroken(factor.tbus):
                melody = with_edges(tones.labels, tones.tight[0], tones.tight[-1])
                self._by_melody.setdefault(melody, []).append(number)
            else:
                self._others.append(number)
        self._sizes = set(map(len, self._by_melody))

    def suspects(self, host: AR) -> list[int]:
        """In order, the numbers of those that it contains, and perhaps of a few more."""
        limits.tick()
        melody, found = (START, *host.tones.labels, END), set(self._others)
        linked = [0] * len(melody)  # the TBUs of each tone, as bits
        for tone, tbu in host.lines:
            linked[tone + 1] |= 1 << tbu
        for size in self._sizes:
            for at in range(len(melody) - size + 1):
                for number in self._by_melody.get(melody[at : at + size], ()):
                    factor = self._factors[number]
                    starts = _starts(factor.tbus, len(host.tbus))
                    for tone, tbu in factor.lines:
                        starts &= linked[max(at, 1) + tone] >> tbu
                    if starts:
                        found.add(number)
        return sorted(found)


def _is_unbroken(tier: Tier) -> bool:
    return all(tier.tight[1:-1])


def _starts(tier: Tier, room: int) -> int:
    """Where its first node can lie among so many, as bits."""
    if (last := room - len(tier.labels)) < 0:
        return 0
    starts = 1 if tier.tight[0] else (2 << last) - 1
    return starts & 1 << last if tier.tight[-1] else starts
