"""BUFIA's search space: AR factors whose lines form one unbroken staircase."""

from collections.abc import Iterator
from typing import NamedTuple

from mlverify.model.alphabet import Alphabet, Word, with_edges
from mlverify.model.ar import AR, TBU, Line, Tier, weights
from mlverify.model.frozen import frozen


def placeholders(size: int) -> Word:
    """The tones of a skeleton: a shape that stands for all that differ from it only in melody."""
    return tuple(map(str, range(size)))


class Shape(NamedTuple):
    """A factor without gaps, in a form that is cheap to make and to hash."""

    tones: Word = ()
    tbus: Word = ()
    lines: tuple[Line, ...] = ()
    edges: tuple[bool, ...] = (False,) * 4  # before and after the tones, then the TBUs

    @property
    def marked_tones(self) -> Word:
        return with_edges(self.tones, self.edges[0], self.edges[1])

    @property
    def marked_tbus(self) -> Word:
        return with_edges(self.tbus, self.edges[2], self.edges[3])

    @property
    def ar(self) -> AR:
        tones, tbus = (
            Tier.unbroken(self.tones, *self.edges[:2]),
            Tier.unbroken(self.tbus, *self.edges[2:]),
        )
        return AR(tones, tbus, self.lines)

    @staticmethod
    def of(ar: AR) -> Shape:
        edges = (ar.tones.tight[0], ar.tones.tight[-1], ar.tbus.tight[0], ar.tbus.tight[-1])
        return Shape(ar.tones.labels, ar.tbus.labels, ar.lines, edges)

    def _with_tier(self, tier: int, labels: Word, shift: int = 0) -> Shape:
        lines = self.lines
        if shift:
            lines = tuple((t, x + shift) if tier else (t + shift, x) for t, x in lines)
        if tier:
            return Shape(self.tones, labels, lines, self.edges)
        return Shape(labels, self.tbus, lines, self.edges)

    def _with_edge(self, edge: int, marked: bool) -> Shape:
        return self._replace(edges=(*self.edges[:edge], marked, *self.edges[edge + 1 :]))


@frozen
class Space:
    alphabet: Alphabet
    tones: int
    tbus: int
    left: bool  # the staircase starts at the first tone and the first TBU, as in Li's NextAR
    edges: bool

    def larger(self, shape: Shape) -> Iterator[Shape]:
        """Enough of the next larger skeletons that every one is reached from a smaller one.

        Nodes are added on the right; then edge marks and weights; lines last, left to right.
        """
        if shape.lines:
            t, x = shape.lines[-1]
            places = [(t + 1, x), (t, x + 1), (t + 1, x + 1)]
        else:
            yield from self._unlinked(shape)
            anywhere = [(t, x) for t in range(len(shape.tones)) for x in range(len(shape.tbus))]
            places = anywhere[:1] if self.left else anywhere
        for t, x in places:
            if t < len(shape.tones) and x < len(shape.tbus):
                yield Shape(shape.tones, shape.tbus, (*shape.lines, (t, x)), shape.edges)

    def _unlinked(self, shape: Shape) -> Iterator[Shape]:
        if len(shape.tones) < self.tones and not shape.edges[1]:
            yield shape._with_tier(0, placeholders(len(shape.tones) + 1))
        if len(shape.tbus) < self.tbus and not shape.edges[3]:
            yield shape._with_tier(1, (*shape.tbus, TBU))
        for edge in range(4) if self.edges else ():
            if (shape.tbus if edge > 1 else shape.tones) and not shape.edges[edge]:
                yield shape._with_edge(edge, True)
        for at, label in enumerate(shape.tbus):
            for weight in weights(self.alphabet):
                if label == TBU != weight:
                    yield shape._with_tier(1, (*shape.tbus[:at], weight, *shape.tbus[at + 1 :]))

    def smaller(self, shape: Shape) -> Iterator[Shape]:
        """Factors inside this one, among them all the largest that the space has."""
        lines = shape.lines
        for tier, labels in enumerate((shape.tones, shape.tbus)):
            linked = [line[tier] for line in lines]
            start, end = shape.edges[2 * tier : 2 * tier + 2]
            if (
                labels
                and not (end or (start and len(labels) == 1))
                and len(labels) - 1 not in linked
            ):
                yield shape._with_tier(tier, labels[:-1])
            if len(labels) > 1 and not start and 0 not in linked:
                yield shape._with_tier(tier, labels[1:], -1)
        for at in reversed(range(len(lines))):
            (t, x), (u, y) = lines[max(at - 1, 0)], lines[min(at + 1, len(lines) - 1)]
            if at in (0, len(lines) - 1) or (u - t, y - x) == (1, 1):
                fewer = shape._replace(lines=lines[:at] + lines[at + 1 :])
                yield _anchored(fewer) if self.left else fewer
        yield from (shape._with_edge(edge, False) for edge in range(4) if shape.edges[edge])
        for at, label in enumerate(shape.tbus):
            if label != TBU:
                yield shape._with_tier(1, (*shape.tbus[:at], TBU, *shape.tbus[at + 1 :]))


def _anchored(shape: Shape) -> Shape:
    """Without the nodes before its first line."""
    for tier, skip in enumerate(shape.lines[0] if shape.lines else ()):
        if skip:
            labels = (shape.tbus if tier else shape.tones)[skip:]
            shape = shape._with_tier(tier, labels, -skip)._with_edge(2 * tier, False)
    return shape
