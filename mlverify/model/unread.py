"""How the forms that could not be read might change a pattern, had they been."""

from functools import cache
from typing import NamedTuple

from mlverify.model.pattern import (
    Image,
    Listed,
    Map,
    Named,
    Not,
    Pattern,
    Sources,
    children,
    filters,
    patterns_in,
    walk,
)
from mlverify.model.reading import Reading
from mlverify.model.rules import Pairs

Readings = tuple[Reading, ...]


class Doubt(NamedTuple):
    """The lists whose unread forms could add words to a pattern, and those that could take some."""

    gains: Readings = ()
    losses: Readings = ()

    @property
    def either(self) -> Readings:
        return self.gains + self.losses


def doubt(pattern: Pattern | Map) -> Doubt:
    @cache
    def of(node: Pattern | Map) -> Doubt:
        if isinstance(node, Image | Sources):
            return of(node.map)
        if isinstance(node, Map):
            tables = Doubt(tuple(reading for reading in _tables(node) if reading.unread))
            return _together([tables, *map(of, filters(node))])
        if isinstance(node, Listed):
            return Doubt((node.reading,)) if node.reading and node.reading.unread else Doubt()
        if isinstance(node, Not):
            return Doubt(of(node.body).losses, of(node.body).gains)
        if isinstance(node, Named) and node.lesson:
            data = of(node.lesson.data)
            return data if node.lesson.monotone else Doubt(data.either, data.either)
        return _together(list(map(of, children(node))))

    return of(pattern)


def _together(parts: list[Doubt]) -> Doubt:
    gains = dict.fromkeys(reading for part in parts for reading in part.gains)
    losses = dict.fromkeys(reading for part in parts for reading in part.losses)
    return Doubt(tuple(gains), tuple(losses))


def _tables(map: Map) -> list[Reading]:
    actions = (step.action for step in map.steps)
    return [action.reading for action in actions if isinstance(action, Pairs) and action.reading]


def notes_on_lists(*subjects: Pattern | Map) -> list[str]:
    """About each word list that these have, or were learned from."""
    found: dict[str, None] = {}
    for each in subjects:
        if isinstance(each, Map):
            found |= {note: None for reading in _tables(each) for note in reading.notes}
    for node in walk(*patterns_in(*subjects)):
        if isinstance(node, Image | Sources):
            found |= {note: None for reading in _tables(node.map) for note in reading.notes}
        elif isinstance(node, Listed) and node.reading:
            found |= dict.fromkeys(node.reading.notes)
        elif isinstance(node, Named) and node.lesson:
            found |= dict.fromkeys(notes_on_lists(node.lesson.data))
    return list(found)
