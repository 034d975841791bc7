"""A list of words, indexed so that one operation on big integers searches all of them at once.

Each word is a stretch of bits followed by a guard bit. A search keeps the positions at which a
factor ends, so a longer factor costs one shift and one AND.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import accumulate, chain, repeat
from operator import itemgetter

from mlverify.learners.shapes import Shape
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.ar import HEAVY, LIGHT, TBU
from mlverify.model.factors import MELODY, View

GUARD = "\0"


def _bits(backward: str, universe: int, wanted: str) -> int:
    """Bit i says whether character i from the end is one of those wanted."""
    table = ["1" if chr(code) in wanted else "0" for code in range(universe)]
    return int(backward.translate(table) or "0", 2)


class _Layout:
    """Strings laid end to end, each followed by a guard."""

    def __init__(self, text: str, universe: int) -> None:
        self.text = text
        self.mask = cache(partial(_bits, text[::-1], universe))
        self.guards = self.mask(GUARD)
        self.body = (1 << len(text)) - 1 ^ self.guards

    @cached_property
    def _guards(self) -> list[int]:
        return [end - 1 for end in accumulate(len(part) + 1 for part in self.text.split(GUARD))]

    def onward(self, positions: int) -> int:
        """Every position after one of these in its own string."""
        starts = positions << 1 & self.body
        return (starts | (self.body + starts ^ self.body)) & self.body

    def holders(self, positions: int) -> int:
        """The guards of the strings that have one of these positions: adding carries into them."""
        return (positions + self.body) & self.guards

    def indices(self, holders: int) -> Iterator[int]:
        while holders:
            low = holders & -holders
            yield bisect_left(self._guards, low.bit_length() - 1)
            holders ^= low


class Corpus:
    """Says which factors more than `tolerate` forms have.

    A word comes once for each form that has it. Where every symbol is one character, a word may be
    a plain string, which is much quicker to index.
    """

    def __init__(
        self, alphabet: Alphabet, words: Sequence[Sequence[str]], tolerate: int = 0
    ) -> None:
        self.alphabet = alphabet
        self._tolerate = tolerate
        self._words = words
        labels = dict.fromkeys(
            [GUARD, START, END, LIGHT, HEAVY, *alphabet.names, *alphabet.tones.names]
        )
        self._code = {label: chr(i) for i, label in enumerate(labels)}
        self._layout = cache(self._seen_by)
        self._ends = cache(self._factor_ends)
        self._around = cache(self._label_at)
        self._with_tier = cache(self._words_with_tier)

    def _matching(self, view: View | None, label: str) -> str:
        """On the timing tier σ is a TBU of either weight; elsewhere it may be a user's symbol."""
        labels = (LIGHT, HEAVY) if view is None and label == TBU else (label,)
        return "".join(map(self._code.__getitem__, labels))

    def longer_than(self, length: int) -> "Corpus":
        return Corpus(self.alphabet, [w for w in self._words if len(w) > length], self._tolerate)

    def _laid_out(self, words: Sequence[Sequence[str]]) -> str:
        """Each word between its edge marks, and then a guard."""
        code = self._code
        if words and isinstance(words[0], str):
            between = code[END] + GUARD + code[START]
            table = {ord(name): code[name] for name in self.alphabet.names}
            return (code[START] + between.join(map(str, words)) + between)[:-1].translate(table)
        labels = chain.from_iterable(chain.from_iterable(zip(words, repeat((END, GUARD, START)))))
        return (code[START] + "".join(map(code.__getitem__, labels)))[:-1]

    @cached_property
    def _text(self) -> str:
        return self._laid_out(self._words)

    def _seen_by(self, view: View | None) -> _Layout:
        """None stands for the timing tier."""
        if view == MELODY:
            text = self._laid_out([self.alphabet.melody(tuple(word)) for word in self._words])
        else:  # each symbol is seen by itself
            code = self._code
            seen = {
                s.name: view.adds(s, None) if view else (HEAVY if s.heavy else LIGHT,)
                for s in self.alphabet
            }
            text = self._text.translate(
                {ord(code[name]): code[s[0]] if s else None for name, s in seen.items()}
            )
        return _Layout(text, len(self._code))

    def _factor_ends(self, view: View | None, factor: Word) -> int:
        layout = self._layout(view)
        here = layout.mask(self._matching(view, factor[-1]))
        if len(factor) == 1:
            return int(here)
        # Short factors are few and much used; keeping every longer one would fill the memory.
        before = (self._ends if len(factor) <= 3 else self._factor_ends)(view, factor[:-1])
        return int(
            here & (before << 1 if view is None or view.contiguous else layout.onward(before))
        )

    def _found(self, view: View, factor: Word | Shape) -> tuple[_Layout, int]:
        if not isinstance(factor, Shape):
            layout, ends = self._layout(view), self._factor_ends(view, factor)
        elif factor.lines:
            layout, ends = self._lines[0], self._staircase(factor)
        else:
            layout = self._one_each
            ends = self._with_tier(MELODY, factor.marked_tones) & self._with_tier(
                None, factor.marked_tbus
            )
        return layout, layout.holders(ends)

    def has(self, view: View, factor: Word | Shape) -> bool:
        holders = self._found(view, factor)[1]
        return holders.bit_count() > self._tolerate if self._tolerate else bool(holders)

    def words_with(self, view: View, factor: Word | Shape) -> Iterator[Word]:
        """In the order in which the words were given; one with several forms may come again."""
        layout, holders = self._found(view, factor)
        return (tuple(self._words[i]) for i in layout.indices(holders))

    @cached_property
    def _one_each(self) -> _Layout:
        return _Layout(("\1" + GUARD) * len(self._words), 2)

    def _words_with_tier(self, view: View | None, factor: Word) -> int:
        """As positions of `_one_each`."""
        if not factor:
            return self._one_each.body
        layout = self._layout(view)
        holders = layout.holders(self._factor_ends(view, factor))
        # Keep just the guard bits: with the guards set, a holder's digit is 3 and another's 1.
        size = len(layout.text)
        digits = int(f"{holders:0{size}b}", 16) * 2 + int(f"{layout.guards:0{size}b}", 16)
        return int(f"{digits:x}".replace("0", "").replace("1", "00").replace("3", "01") or "0", 2)

    @cached_property
    def _lines(self) -> tuple[_Layout, list[int], list[int]]:
        """Every line of every surface AR, named by how the next one differs; and its two nodes.

        A line is \\1 if the next has the next tone on the same TBU, \\2 the same tone on the next
        TBU, \\3 the next of both, and \\4 otherwise. Nodes are positions in their tiers' layouts.
        """
        steps, tones, tbus = list[str](), list[int](), list[int]()
        tone = tbu = 0
        for word in self._words:
            kinds, before = [], None
            for symbol in map(self.alphabet.__getitem__, word):
                tbu += 1
                if size := len(symbol.tones):
                    joins = symbol.joins(before)
                    kinds.append(("\2" if joins else "\3" if before else "\4") + "\1" * (size - 1))
                    tones += range(tone + 1 - joins, (tone := tone + size - joins) + 1)
                    tbus += [tbu] * size
                before = symbol.last_tone
            steps.append("".join(kinds)[1:] + "\4" * bool(kinds))
            tones.append(tone + 2)
            tbus.append(tbu + 2)
            tone, tbu = tone + 3, tbu + 3
        return _Layout(GUARD.join([*steps, ""]), 5), tones, tbus

    def _label_at(self, tonal: bool, offset: int, label: str) -> int:
        """The lines whose tone, or TBU, is this far from a node with the label."""
        view = MELODY if tonal else None
        text = self._layout(view).text
        shifted = text[offset:] + GUARD * offset if offset >= 0 else GUARD * -offset + text
        _, tones, tbus = self._lines
        labels = itemgetter(0, *(tones if tonal else tbus))(shifted)
        return _bits("".join(labels[:0:-1]), len(self._code), self._matching(view, label))

    def _staircase(self, shape: Shape) -> int:
        layout = self._lines[0]
        found = layout.body
        first_tone, first_tbu = shape.lines[0]
        for tonal, labels, first in (
            (True, shape.marked_tones, first_tone + shape.edges[0]),
            (False, shape.marked_tbus, first_tbu + shape.edges[2]),
        ):
            for at, label in enumerate(labels):
                found &= self._around(tonal, at - first, label)
        next_tone, next_tbu, next_both = map(layout.mask, "\1\2\3")
        for (t, x), (u, y) in zip(shape.lines, shape.lines[1:], strict=False):
            by_tone, by_tbu = (found & next_tone) << 1, (found & next_tbu) << 1
            if u > t and y > x:  # the word may have the line in the corner too
                found = (found & next_both | by_tone & next_tbu | by_tbu & next_tone) << 1
            else:
                found = by_tone if u > t else by_tbu
        return found
