"""The surface ARs of many words, laid out to be searched all at once for an AR factor.

All that is known here of a word is what `surface` says: its tones, its TBUs and its lines.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import compress, count, pairwise, repeat
from operator import sub

from mlverify.learners.layout import GUARD, Layout, Selection, characters_for
from mlverify.learners.shapes import Shape
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import TBU, Line, surface, weights

# A line is labelled by the step to the word's next line: so many tones on, and so many TBUs.
NEXT_TONE, NEXT_TBU, NEXT_BOTH, NO_STEP = "next tone", "next TBU", "next of both", "no step"
STEPS = {(1, 0): NEXT_TONE, (0, 1): NEXT_TBU, (1, 1): NEXT_BOTH}
ANY_TONE = "\1"


def _step(line: Line, following: Line) -> str:
    return STEPS.get((following[0] - line[0], following[1] - line[1]), NO_STEP)


class _Tier:
    """One tier of every word, and the node on it of every line."""

    def __init__(self, layout: Layout, linked: Sequence[Sequence[int]]) -> None:
        self.layout = layout
        nodes: list[int] = []
        first = 1  # the position of a word's first node, which follows its edge mark
        for own_nodes, guard in zip(linked, layout.guard_positions, strict=True):
            nodes += [first + node for node in own_nodes]
            nodes.append(guard)  # the lines have a guard after each word too
            first = guard + 2
        self.nodes = nodes
        self._by_line, self._by_word = Selection(nodes), Selection(layout.guard_positions)
        self.words_with = cache(self._words_with)
        self._lines_near = cache(self._lines_with_label)

    def _words_with(self, factor: Word) -> int:
        """With one position for each word."""
        layout = self.layout
        return self._by_word.of(layout.holders(layout.ends(factor)) if factor else layout.guards)

    def lines_within(self, factor: Word, node: int) -> int:
        """The lines that end at this node of an occurrence of the factor."""
        lines = self._lines_near(factor[node], 0)
        for at, label in enumerate(factor):
            lines &= self._lines_near(label, at - node)
        return lines

    def _lines_with_label(self, label: str, distance: int) -> int:
        """The lines that have the label this far to the right of their node."""
        labelled = self.layout.labelled(label)
        return self._by_line.of(labelled >> distance if distance >= 0 else labelled << -distance)


class ARIndex:
    def __init__(self, alphabet: Alphabet, words: Sequence[Word]) -> None:
        characters = characters_for([*STEPS.values(), NO_STEP])
        step = cache(lambda pair: characters[_step(*pair)])
        melodies, timings, linked_tones, linked_tbus, steps = [], [], [], [], []
        for word in words:
            limits.tick()
            ar = surface(alphabet, word)
            melodies.append(ar.tones.labels)
            timings.append(ar.tbus.labels)
            tones, tbus = zip(*ar.lines, strict=True) if ar.lines else ((), ())
            linked_tones.append(tones)
            linked_tbus.append(tbus)
            # The last line is paired with itself, which is no step.
            steps.append("".join(map(step, pairwise(ar.lines + ar.lines[-1:]))) + GUARD)
        self._tones = _Tier(Layout.of(melodies, alphabet.tones.names, ANY_TONE), linked_tones)
        self._tbus = _Tier(Layout.of(timings, weights(alphabet), wildcard=TBU), linked_tbus)
        self._lines = Layout("".join(steps), characters)
        self._words = Layout(GUARD * len(words), characters)  # one position for each
        self._melodies = cache(self._melodies_by_start)

    def holders(self, shape: Shape) -> tuple[Layout, int]:
        """The words that contain the factor, as guards of a layout."""
        if shape.lines:
            return self._lines, self._lines.holders(self._last_lines(shape))
        with_tones = self._tones.words_with(shape.marked_tones)
        with_tbus = self._tbus.words_with(shape.marked_tbus)
        return self._words, with_tones & with_tbus

    def melodies(self, skeleton: Shape) -> Iterator[Word]:
        """That of each occurrence."""
        return map(self._melodies(len(skeleton.tones)).__getitem__, self._starts(skeleton))

    def melodies_with_words(self, skeleton: Shape) -> set[tuple[Word, int]]:
        if not skeleton.tones:
            layout, holders = self.holders(skeleton)
            return {((), word) for word in layout.strings(holders)}
        melodies, word_at = self._melodies(len(skeleton.tones)), self._tones.layout.string_at
        return {(melodies[start], word_at(start)) for start in self._starts(skeleton)}

    def _starts(self, skeleton: Shape) -> Iterator[int]:
        """The first tone of each occurrence."""
        shape, tier = skeleton._replace(tones=(ANY_TONE,) * len(skeleton.tones)), self._tones.layout
        if shape.lines:
            nodes = compress(self._tones.nodes, Layout.flags(self._last_lines(shape)))
            return map(sub, nodes, repeat(shape.lines[-1][0]))
        ends = tier.ends(shape.marked_tones)
        ends &= self._by_tone.of(self._tbus.words_with(shape.marked_tbus))
        return compress(count(), Layout.flags(ends >> len(shape.tones) - 1 + shape.edges[1]))

    @cached_property
    def _by_tone(self) -> Selection:
        """From some words to all their positions on the melody."""
        melodies = self._tones.layout.text.split(GUARD)[:-1]
        return Selection([word for word, each in enumerate(melodies) for _ in each + GUARD])

    def _melodies_by_start(self, size: int) -> list[Word]:
        layout, one_of = self._tones.layout, dict[Word, Word]().setdefault
        labels = list(map(list(layout.characters).__getitem__, map(ord, layout.text)))
        windows = zip(*(labels[at:] for at in range(size)), strict=False)
        return [one_of(window, window) for window in windows]

    def _last_lines(self, shape: Shape) -> int:
        """Where the factor's last line can lie: place its first, and then follow its staircase."""
        tone, tbu = shape.lines[0]
        tones_marked, _, tbus_marked, _ = shape.edges
        found = self._tones.lines_within(shape.marked_tones, tone + 1 if tones_marked else tone)
        found &= self._tbus.lines_within(shape.marked_tbus, tbu + 1 if tbus_marked else tbu)
        for line, following in pairwise(shape.lines):
            step = _step(line, following)
            reached = self._after(found, step)
            if step == NEXT_BOTH:  # the word may have the line in either corner too
                reached |= self._after(self._after(found, NEXT_TONE), NEXT_TBU)
                reached |= self._after(self._after(found, NEXT_TBU), NEXT_TONE)
            found = reached
        return found

    def _after(self, lines: int, step: str) -> int:
        """The lines that follow these by this step."""
        return (lines & self._lines.labelled(step)) << 1
