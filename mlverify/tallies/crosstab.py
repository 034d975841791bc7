"""Melodies against groups, with observed over expected. docs/tables.md gives the method."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from mlverify.learners.significance import p_value
from mlverify.model import limits
from mlverify.model.findings import LEVEL
from mlverify.model.lexicon import Entry
from mlverify.model.tallies import Cell, Crosstab, Departure


class Observation(NamedTuple):
    melody: str
    group: str
    stratum: Hashable  # what may explain a departure from chance, such as the length of the word


class Expectation(NamedTuple):
    """A count's mean under some baseline, as the sum of so many independent trials."""

    mean: float
    trials: int


Control = Callable[[str, str], Expectation]  # for a melody and a group


def by_the_margins(row: int, column: int, total: int) -> Expectation:
    """The count is hypergeometric, which is such a sum (Vatutin and Mikhailov 1982)."""
    return Expectation(row * column / total, min(row, column))


def p_of(found: int, expectation: Expectation, tests: int) -> float:
    """Of a count so far out on its side, in any of so many tests."""
    mean, trials = expectation
    if found > mean:  # as many successes are as few failures
        found, mean = trials - found, trials - mean
    return float(f"{p_value(found, mean, trials, tests):.3g}")


class Tally:
    """Observations, each with its count and the first entry that showed it."""

    def __init__(self) -> None:
        self.counts: Counter[Observation] = Counter()
        self._examples: dict[tuple[str, str], Entry] = {}

    def add(self, observation: Observation, example: Entry, count: int = 1) -> None:
        self.counts[observation] += count
        self._examples.setdefault((observation.melody, observation.group), example)

    def crosstab(
        self, by: str, groups: Sequence[str] = (), control: Control | None = None
    ) -> Crosstab:
        """Without `groups`, the largest comes first. The usual control keeps the strata apart."""
        found: Counter[tuple[str, str]] = Counter()
        of_melody, of_group = Counter[str](), Counter[str]()
        for (melody, group, _), count in self.counts.items():
            found[melody, group] += count
            of_melody[melody] += count
            of_group[group] += count
        rows = commonest_first(of_melody)
        columns = {group: of_group[group] for group in groups} or commonest_first(of_group)
        size, total = len(rows) * len(columns), of_group.total()
        limits.within(size, limits.TABULATED, "cells in a table")
        tests = 2 * size  # each cell may be too low or too high
        control = control or self._within_strata(rows, columns)

        def cell(melody: str, group: str) -> Cell:
            count = found[melody, group]
            expected = by_the_margins(rows[melody], columns[group], total)
            p = p_of(count, expected, tests)
            verdict: Departure = "chance"
            if p < LEVEL:
                limits.tick()
                controlled = control(melody, group)
                same_side = (count > controlled.mean) == (count > expected.mean)
                stands = same_side and p_of(count, controlled, tests) < LEVEL
                verdict = "rule" if stands else "positional"
            share, example = count / columns[group], self._examples.get((melody, group))
            return Cell(melody, group, count, share, expected.mean, p, verdict, example)

        cells = {(melody, group): cell(melody, group) for melody in rows for group in columns}
        return Crosstab(by, rows, columns, cells)

    def _within_strata(self, rows: dict[str, int], columns: dict[str, int]) -> Control:
        of_melody: Counter[tuple[str, Hashable]] = Counter()
        of_group: Counter[tuple[str, Hashable]] = Counter()
        strata: Counter[Hashable] = Counter()
        for (melody, group, stratum), count in self.counts.items():
            of_melody[melody, stratum] += count
            of_group[group, stratum] += count
            strata[stratum] += count

        def control(melody: str, group: str) -> Expectation:
            parts = (of_melody[melody, s] * of_group[group, s] / n for s, n in strata.items())
            return Expectation(sum(parts), min(rows[melody], columns[group]))

        return control


def commonest_first(counts: Counter[str]) -> dict[str, int]:
    """Ties go by length and spelling, so that the order of a list's rows changes nothing."""
    return dict(sorted(counts.items(), key=lambda each: (-each[1], len(each[0]), each[0])))
