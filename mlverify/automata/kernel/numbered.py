"""Minimal automata whose letters are numbers, for alphabets too large to name, as logic's are."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from mlverify.automata.kernel.table import Table, determinise, explore, minimise, product


def _grouped[Key: Hashable](keys: Iterable[Key]) -> tuple[list[int], list[Key]]:
    """One column for the letters that have one key: each letter's column, and each column's key."""
    number = defaultdict[Key, int](count().__next__)
    return list(map(number.__getitem__, keys)), list(number)


@dataclass(frozen=True, eq=False)
class Numbered:
    """State 0 starts."""

    _column: list[int]  # of each letter
    _table: Table

    @staticmethod
    def crawl[State: Hashable, Key: Hashable](
        behaviours: Iterable[Key],
        start: State,
        step: Callable[[State, Key], State],
        final: Callable[[State], bool],
    ) -> Numbered:
        """From the behaviour of each letter in turn, and a rule that reads behaviours."""
        column, keys = _grouped(behaviours)
        return Numbered(column, explore(start, lambda at: [step(at, key) for key in keys], final))

    def step(self, state: int, letter: int) -> int:
        return self._table.rows[state][self._column[letter]]

    def is_final(self, state: int) -> bool:
        return self._table.final[state]

    def is_absorbing(self, state: int) -> bool:
        return set(self._table.rows[state]) <= {state}

    def complement(self) -> Numbered:
        rows, final = self._table
        return Numbered(self._column, Table(rows, tuple(not each for each in final)))

    def preimage(self, letters: Iterable[int]) -> Numbered:
        """Over new letters, each of which is read as the old one in its place here."""
        return Numbered(list(map(self._column.__getitem__, letters)), self._table)

    def combine(self, other: Numbered, op: Callable[[bool, bool], bool]) -> Numbered:
        column, pairs = _grouped(zip(self._column, other._column, strict=True))
        return Numbered(column, minimise(product(self._table, other._table, pairs, op)))

    def projection(self, spellings: Sequence[Sequence[int]]) -> Numbered:
        """The words that are accepted once exactly one of their letters is marked.

        For each new letter, `spellings` has the old one without a mark, and then those with one.
        """
        column, keys = _grouped(tuple(self._column[old] for old in some) for some in spellings)
        rows, final = self._table
        size = len(rows)  # state s + size is s once the mark has been placed
        # Sets of states are bit masks, which leave out the sink.
        marked = [
            0 if not final[state] and set(row) == {state} else 1 << state + size
            for state, row in enumerate(rows)
        ]
        before_the_mark = [
            [1 << row[key[0]] | sum({marked[row[each]] for each in key[1:]}) for key in keys]
            for row in rows
        ]
        after_the_mark = [[marked[row[key[0]]] for key in keys] for row in rows]
        finals = sum(1 << state + size for state in range(size) if final[state])
        return Numbered(column, minimise(determinise(before_the_mark + after_the_mark, 1, finals)))
