"""The forms of a list, sorted by their tones or by the value in a column."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.definitions import mldy
from mlverify.model.lexicon import Entry, Lexicon, caseless


def by_word(entries: Iterable[Entry]) -> dict[Word, list[Entry]]:
    found: dict[Word, list[Entry]] = {}
    for entry in entries:
        if entry.tones:
            found.setdefault(entry.tones, []).append(entry)
    return found


def by_value(lexicon: Lexicon) -> dict[str, Lexicon]:
    """A list for each value in the first column that was asked for, in the order of the file."""
    spellings: dict[str, str] = {}

    @cache
    def name(value: str) -> str:
        return spellings.setdefault(caseless(value), value)

    groups: dict[str, list[Entry]] = {}
    for entry in lexicon.entries:
        groups.setdefault(name(entry.values[0]), []).append(entry)
    return {value: replace(lexicon, entries=tuple(some)) for value, some in groups.items()}


def spelt_melody(alphabet: Alphabet, word: Word) -> str:
    return alphabet.tones.spell(mldy(alphabet, word))
