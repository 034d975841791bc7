"""Praat's TextGrids, as a table with a column for each tier and a row for each labelled form.

Praat's manual ("TextGrid file formats") defines both text formats alike: the data are the numbers,
the quoted texts and the flags, and all else is comment.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.columns import Columns
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import Row, require_room
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place

_COMMENT = r'(?:[^"!\[0-9.+-]++|\[[^\]\n"]{0,20}\]|![^\n]*+)*+'
_NUMBER = rf"{_COMMENT}([-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]++)?)(?!\S)"
_COUNT = rf"{_COMMENT}([0-9]{{1,9}})(?!\S)"
_TEXT = rf'{_COMMENT}"([^"]*+(?:""[^"]*+)*+)"(?!\S)'
_HEADER = re.compile(_TEXT * 2 + _NUMBER * 2 + _COUNT)  # of the file, and of each tier
_ITEMS = {
    "IntervalTier": re.compile(_NUMBER * 2 + _TEXT),
    "TextTier": re.compile(f"{_NUMBER}(){_TEXT}"),
}
_REST = re.compile(_COMMENT)
_SAMPLE = 150


class _Tier(NamedTuple):
    """Its labelled intervals, in order. A point is an interval that starts where it ends."""

    name: str
    starts: list[float]
    ends: list[float]
    labels: list[str]
    lines: list[int]


def aligned(text: str, source: str, convention: Convention, alphabet: Alphabet | None) -> Columns:
    tiers = _Scanner(text, source).tiers()
    names = [tier.name for tier in tiers]
    if not any(tier.labels for tier in tiers):
        raise InputError("there are no forms in it")
    samples: list[Row] = [(n, [_sampled(tier, n) for tier in tiers]) for n in range(_SAMPLE)]
    chosen = Columns(names, samples, []).forms(convention, alphabet)
    forms = tiers[chosen]
    if not forms.labels:
        raise InputError(f"the tier {forms.name} is empty")
    limits.tick()
    require_room(len(forms.labels), len(tiers))
    columns = [_labels_at(forms, tier) for tier in tiers]
    rows = list(zip(forms.lines, map(list, timed(zip(*columns, strict=True))), strict=True))
    return Columns(names, rows, [], candidates=[chosen])


def _sampled(tier: _Tier, n: int) -> str:
    return tier.labels[n * len(tier.labels) // _SAMPLE] if tier.labels else ""


def _labels_at(forms: _Tier, other: _Tier) -> Iterator[str]:
    """For each form, the labels whose middles it spans, or else the one that spans its middle."""
    if (other.starts, other.ends) == (forms.starts, forms.ends):
        yield from other.labels
        return
    middles = [(start + end) / 2 for start, end in zip(other.starts, other.ends, strict=True)]
    for start, end in zip(forms.starts, forms.ends, strict=True):
        inside = other.labels[bisect_left(middles, start) : bisect_left(middles, end)]
        middle = (start + end) / 2
        around = bisect_right(other.starts, middle) - 1
        if not inside and around >= 0 and middle <= other.ends[around]:
            inside = [other.labels[around]]
        yield " ".join(inside)


class _Scanner:
    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._at = 0

    def tiers(self) -> list[_Tier]:
        header = self._next(_HEADER, "the header of a TextGrid in a text format, with its tiers")
        if not header[1].startswith("ooTextFile") or header[2] != "TextGrid":
            raise InputError("this is a Praat file, but not a TextGrid in a text format")
        if int(header[5]) > limits.MARKERS:
            raise InputError(f"the file is past the limit of {limits.MARKERS} tiers")
        tiers = [self._tier(number) for number in range(1, int(header[5]) + 1)]
        if not _REST.fullmatch(self._text, self._at):
            raise self._expected("the end, by the numbers of tiers and intervals that it gives")
        return tiers

    def _tier(self, number: int) -> _Tier:
        text, header = self._text, self._next(_HEADER, f"the header of tier {number}")
        if header[1] not in _ITEMS:
            self._at = header.start()
            raise self._expected("an IntervalTier or a TextTier")
        tier = _Tier(_unquoted(header[2]), [], [], [], [])
        pattern, what = _ITEMS[header[1]], f"one of the {header[5]} items of the tier {tier.name}"
        line, counted = 1, 0
        latest = float("-inf")
        for _ in timed(range(int(header[5]))):
            item = self._next(pattern, what)
            start, end = float(item[1]), float(item[2] or item[1])
            if not latest <= start <= end:
                self._at = item.start()
                raise self._expected("times in order")
            latest = start
            if label := _unquoted(item[3]):
                line += text.count("\n", counted, item.start(3))
                counted = item.start(3)
                tier.starts.append(start)
                tier.ends.append(end)
                tier.labels.append(label)
                tier.lines.append(line)
        return tier

    def _next(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        if not (found := pattern.match(self._text, self._at)):
            raise self._expected(what)
        self._at = found.end()
        return found

    def _expected(self, what: str) -> InputError:
        comment = _REST.match(self._text, self._at)
        line = self._text.count("\n", 0, comment.end() if comment else self._at) + 1
        return InputError(f"this TextGrid is damaged: expected {what}", Place(self._source, line))


def _unquoted(text: str) -> str:
    return text.replace('""', '"').strip()
