"""Many strings laid end to end, so that one operation on a big integer searches them all.

A set of positions is an integer, whose bit i stands for position i. Shifting it left moves each
position on by one, and AND keeps what two sets share. After each string comes a guard position.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, repeat
from operator import itemgetter

from mlverify.model.alphabet import END, START, Word

GUARD = "\0"
_SOME_BIT = re.compile(rb"[^\0]")
KEPT = 3  # factors up to this size are few and much used; keeping longer ones would fill the memory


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
        self._text, self._characters, self._wildcard = text, characters, wildcard
        self.labelled = cache(self._labelled)
        self._kept_ends = cache(self._ends)
        self.guards = self.labelled(GUARD)
        everywhere = (1 << len(text)) - 1
        self.body = everywhere & ~self.guards

    @staticmethod
    def of(strings: Iterable[Word], labels: Iterable[str], wildcard: str | None = None) -> "Layout":
        """Each string between its edge marks."""
        characters = characters_for(labels)
        pieces = chain.from_iterable(zip(repeat((START,)), strings, repeat((END, GUARD))))
        text = "".join(map(characters.__getitem__, chain.from_iterable(pieces)))
        return Layout(text, characters, wildcard)

    @staticmethod
    def of_plain(strings: Sequence[str], labels: Word) -> "Layout":
        """The same, but quicker, where each character of a string is a label."""
        characters = characters_for(labels)
        start, end = characters[START], characters[END] + GUARD
        text = start + (end + start).join(strings) + end if strings else ""
        table = {ord(label): characters[label] for label in labels}
        return Layout(text.translate(table), characters)

    def without(self, labels: Iterable[str]) -> "Layout":
        """The strings with these labels erased."""
        erased = dict.fromkeys(ord(self._characters[label]) for label in labels)
        return Layout(self._text.translate(erased), self._characters) if erased else self

    def _labelled(self, label: str) -> int:
        """The positions that have this label."""
        if label == self._wildcard:
            return self.body & ~self.labelled(START) & ~self.labelled(END)
        digit_for = ["1" if known == label else "0" for known in self._characters]
        digits = self._text.translate(digit_for)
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
        for found in _SOME_BIT.finditer(holders.to_bytes(len(self._text) // 8 + 1, "little")):
            at, byte = found.start(), ord(found[0])
            for bit in range(8):
                if (byte >> bit) & 1:
                    yield self._string_before[8 * at + bit]

    @cached_property
    def guard_positions(self) -> list[int]:
        strings = self._text.split(GUARD)[:-1]
        return [end - 1 for end in accumulate(len(string) + 1 for string in strings)]

    @cached_property
    def _string_before(self) -> dict[int, int]:
        return {guard: number for number, guard in enumerate(self.guard_positions)}
