"""Many strings laid end to end, so that one operation on a big integer searches them all.

A set of positions is an integer, whose bit i stands for position i. Shifting it left moves each
position on by one, and AND keeps what two sets share. After each string comes a guard position.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, repeat
from math import log
from operator import itemgetter

from mlverify.model.alphabet import END, START, Word

GUARD = "\0"
_SOME_BIT = re.compile(rb"[^\0]")
_FLAGS = bytes.maketrans(b"01", b"\0\1")
KEPT = 3  # factors up to this size are much used; keeping longer ones would fill the memory
FEW = 2_000  # possible factors of one size, for each of which a search is affordable


def characters_for(labels: Iterable[str]) -> dict[str, str]:
    """One character for each label, since a text is much quicker to search than a list."""
    distinct = dict.fromkeys([GUARD, START, END, *labels])
    return {label: chr(number) for number, label in enumerate(distinct)}


class Selection:
    """Picks the same places out of any set of positions: place n becomes position n."""

    def __init__(self, places: Sequence[int]) -> None:
        self._size = max(places, default=0) + 1
        self._pick = itemgetter(*places) if places else None

    def of(self, positions: int) -> int:
        if self._pick is None:
            return 0
        # A binary numeral has its lowest bit last, so it is reversed to be indexed, and back again.
        digits = f"{positions:0{self._size}b}"[::-1]
        picked = "".join(self._pick(digits))
        return int(picked[::-1], 2)


class Layout:
    """`text` has the character of each label. In a factor, `wildcard` matches any but an edge."""

    def __init__(self, text: str, characters: Mapping[str, str], wildcard: str | None = None):
        self.text, self.characters, self._wildcard = text, characters, wildcard
        self.labelled = cache(self._labelled)
        self._kept_ends = cache(self._ends)
        self.guards = self.labelled(GUARD)
        everywhere = (1 << len(text)) - 1
        self.body = everywhere & ~self.guards
        symbols = len(characters) - len(characters_for(()))
        self.longest_searched = max(1, int(log(FEW, max(symbols, 2))))

    @staticmethod
    def of(strings: Iterable[Word], labels: Iterable[str], wildcard: str | None = None) -> Layout:
        """Each string between its edge marks."""
        characters = characters_for(labels)
        pieces = chain.from_iterable(zip(repeat((START,)), strings, repeat((END, GUARD))))
        text = "".join(map(characters.__getitem__, chain.from_iterable(pieces)))
        return Layout(text, characters, wildcard)

    @staticmethod
    def of_plain(strings: Sequence[str], labels: Word) -> Layout:
        """The same, but quicker, where each character of a string is a label."""
        characters = characters_for(labels)
        start, end = characters[START], characters[END] + GUARD
        text = start + (end + start).join(strings) + end if strings else ""
        table = {ord(label): characters[label] for label in labels}
        return Layout(text.translate(table), characters)

    def without(self, labels: Iterable[str]) -> Layout:
        """The strings with these labels erased."""
        erased = dict.fromkeys(ord(self.characters[label]) for label in labels)
        return Layout(self.text.translate(erased), self.characters) if erased else self

    def _labelled(self, label: str) -> int:
        """The positions that have this label."""
        if label == self._wildcard:
            return self.body & ~self.labelled(START) & ~self.labelled(END)
        digit_for = ["1" if known == label else "0" for known in self.characters]
        digits = self.text.translate(digit_for)
        return int(digits[::-1] or "0", 2)

    def ends(self, factor: Word, contiguous: bool = True) -> int:
        """The positions at which a substring ends or, if not `contiguous`, a subsequence."""
        search = self._kept_ends if len(factor) <= KEPT else self._ends
        return search(factor, contiguous)

    def _ends(self, factor: Word, contiguous: bool) -> int:
        last = self.labelled(factor[-1])
        if len(factor) == 1:
            return last
        before = self.ends(factor[:-1], contiguous)
        return last & (before << 1 if contiguous else self._anywhere_after(before))

    def _anywhere_after(self, positions: int) -> int:
        """Every position that follows one of these in its own string."""
        following = (positions << 1) & self.body
        # A string is a run of ones in `body`. Adding to it carries up to the guard, and so flips
        # every bit from the first one added, except the others added.
        flipped = (self.body + following) ^ self.body
        return (following | flipped) & self.body

    def holders(self, positions: int) -> int:
        """The guards of the strings that have one of these positions: adding carries into them."""
        return (self.body + positions) & self.guards

    def strings(self, holders: int) -> Iterator[int]:
        """The numbers of the strings with these guards, in order."""
        for found in _SOME_BIT.finditer(holders.to_bytes(len(self.text) // 8 + 1, "little")):
            at, byte = found.start(), ord(found[0])
            for bit in range(8):
                if (byte >> bit) & 1:
                    yield self.string_at(8 * at + bit)

    @staticmethod
    def flags(positions: int) -> bytes:
        """A 1 for each of these positions, and a 0 for any other."""
        return f"{positions:b}".encode()[::-1].translate(_FLAGS)

    def string_at(self, position: int) -> int:
        """The number of the string that has this position, or this guard."""
        return bisect_left(self.guard_positions, position)

    @cached_property
    def guard_positions(self) -> list[int]:
        strings = self.text.split(GUARD)[:-1]
        return [end - 1 for end in accumulate(len(string) + 1 for string in strings)]
