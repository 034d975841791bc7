"""How the forms that could not be read might change a pattern, had they been."""

from functools import cache
from typing import NamedTuple

from mlverify.model.pattern import Listed, Named, Not, Pattern, children, walk
from mlverify.model.reading import Reading

Readings = tuple[Reading, ...]


class Doubt(NamedTuple):
    """The lists whose unread forms could add words to a pattern, and those that could take some."""

    gains: Readings = ()
    losses: Readings = ()

    @property
    def either(self) -> Readings:
        return self.gains + self.losses


def doubt(pattern: Pattern) -> Doubt:
    @cache
    def of(node: Pattern) -> Doubt:
        if isinstance(node, Listed):
            return Doubt((node.reading,)) if node.reading and node.reading.unread else Doubt()
        if isinstance(node, Not):
            return Doubt(of(node.body).losses, of(node.body).gains)
        if isinstance(node, Named) and node.lesson:
            data = of(node.lesson.data)
            return data if node.lesson.monotone else Doubt(data.either, data.either)
        parts = list(map(of, children(node)))
        gains = dict.fromkeys(reading for part in parts for reading in part.gains)
        losses = dict.fromkeys(reading for part in parts for reading in part.losses)
        return Doubt(tuple(gains), tuple(losses))

    return of(pattern)


def notes_on_lists(*patterns: Pattern) -> list[str]:
    """About each word list that these patterns have, or were learned from."""
    found: dict[str, None] = {}
    for node in walk(*patterns):
        if isinstance(node, Listed) and node.reading:
            found |= dict.fromkeys(node.reading.notes)
        elif isinstance(node, Named) and node.lesson:
            found |= dict.fromkeys(notes_on_lists(node.lesson.data))
    return list(found)
