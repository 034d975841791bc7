"""Combinations of NFAs as large DFAs, built a whole frontier at a time with numpy.

This is for the comparisons in which no search can leave states out. It takes a tenth of the time
that `table.py` takes for a state, but numpy is slow to import and no help with a narrow frontier.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlverify.automata.kernel.combinations import Combination, Without
from mlverify.automata.kernel.sparse import Sparse
from mlverify.model import limits
from mlverify.model.alphabet import Word

BATCH = 1 << 20  # numbers that are computed at once
NARROW = 500  # a frontier costs as much as this many transitions, however few it has
CHECKS = (8, 16, 32, 64)  # the rounds of refinement after which it may be finished
ODD = 0x9E3779B97F4A7C15  # scatters the bits of whatever it multiplies

Keys = NDArray[np.uint64]  # a row of numbers for each state


class _Dense(NamedTuple):
    rows: NDArray[np.intp]  # the next state, by state and symbol
    final: NDArray[np.bool_]
    start: int = 0

    @property
    def stuck(self) -> NDArray[np.bool_]:
        loops = self.rows == np.arange(len(self.rows))[:, None]
        return np.asarray(loops.all(axis=1) & ~self.final)


class Bulk:
    """It keeps the DFA of each part, as an equivalence needs them twice."""

    def __init__(self, symbols: Word) -> None:
        self._symbols = symbols
        self._dfa = cache(self._new_dfa)
        self._nonempty = _Dense(np.ones((2, len(symbols)), np.intp), np.array([False, True]))

    def simplest_in(self, combination: Combination) -> Word | None:
        """The empty word aside."""
        rows, final, _ = _both(self._dfa(combination), self._nonempty)
        if not final.any():
            return None
        # States are numbered breadth first, so the first arc into each ends its simplest word.
        _, first_arc = np.unique(np.append(0, rows), return_index=True)
        state, word = int(final.argmax()), []
        while state:
            state, letter = divmod(int(first_arc[state]) - 1, len(self._symbols))
            word.append(self._symbols[letter])
        return tuple(reversed(word))

    def _new_dfa(self, combination: Combination) -> _Dense:
        if isinstance(combination, Sparse):
            return _smaller(_determinised(combination))
        if isinstance(combination, Without):
            body = self._dfa(combination.body)
            return body._replace(final=~body.final)
        return self._all(list(map(self._dfa, combination.parts)))

    def _all(self, parts: Sequence[_Dense]) -> _Dense:
        if len(parts) < 2:
            return parts[0] if parts else self._nonempty
        half = len(parts) // 2
        return _smaller(_both(self._all(parts[:half]), self._all(parts[half:])))


def _explore(
    start: Keys, letters: int, successors: Callable[[Keys], Keys]
) -> tuple[NDArray[np.intp], Keys]:
    """The rows and the keys of the states that are reached, numbered breadth first."""
    width = start.size
    hashable = np.dtype(f"V{8 * width}" if width > 1 else np.uint64)
    number = defaultdict(count(1).__next__, {start.view(hashable).item(): 0})
    frontiers, rows, work = [start.reshape(1, width)], [], 0
    most = max(1, BATCH // (letters * width))
    for frontier in frontiers:
        after = np.ascontiguousarray(successors(frontier)).reshape(-1, width)
        known = len(number)
        keys = after.view(hashable).ravel().tolist()
        rows.append(np.fromiter(map(number.__getitem__, keys), np.intp, len(keys)))
        new = after[rows[-1] > np.maximum.accumulate(np.append(known - 1, rows[-1][:-1]))]
        frontiers += [new[at : at + most] for at in range(0, len(new), most)]
        work += max(NARROW, len(keys) * (1 + width // 4))
        limits.within(len(number), limits.BULK_STATES, "automaton states")
        limits.within(work, limits.CELLS, "automaton transitions")
    return np.concatenate(rows).reshape(-1, letters), np.concatenate(frontiers)


def _determinised(nfa: Sparse) -> _Dense:
    """A set of states is a row of bits, and each byte of it is looked up in a table of its own."""
    size, letters = len(nfa), len(nfa.symbols)
    columns = list(nfa.targets.values())
    if len(nfa.starts) < 2 and all(len(targets) < 2 for column in columns for targets in column):
        rows = [[targets[0] if targets else size for targets in [*each, []]] for each in columns]
        final = np.isin(np.arange(size + 1), list(nfa.finals))
        return _Dense(np.array(rows).T, final, min(nfa.starts, default=size))
    width = -(-size // 64)
    limits.within(8 * width * 256 * letters * width, limits.CELLS, "automaton transitions")

    def bits(states: Sequence[int] | frozenset[int]) -> Keys:
        mask = sum(1 << state for state in states)
        return np.frombuffer(mask.to_bytes(8 * width, "little"), np.uint64)

    tables = np.zeros((-(-size // 8), 256, letters, width), np.uint64)
    for state in range(size):
        table, bit = tables[state // 8], 1 << state % 8
        table[bit : 2 * bit] = table[:bit] | np.array([bits(each[state]) for each in columns])
    # Beside a state that accepts every ending, the others make no difference.
    sure = bits([state for state in nfa.finals if all(state in each[state] for each in columns)])

    def successors(sets: Keys) -> Keys:
        pieces = sets.view(np.uint8)
        after = np.zeros((len(sets), letters, width), np.uint64)
        for at in np.flatnonzero(pieces.any(axis=0)):
            after |= tables[at].take(pieces[:, at], axis=0)
        if sure.any():
            after[(after & sure).any(axis=2)] = sure
        return after

    found, sets = _explore(bits(nfa.starts), letters, successors)
    return _Dense(found, np.asarray((sets & bits(nfa.finals)).any(axis=1)))


def _both(left: _Dense, right: _Dense) -> _Dense:
    size, left_stuck, right_stuck = len(right.rows), left.stuck, right.stuck
    # One pair stands for all those in which either is stuck.
    nowhere = left_stuck.argmax() * size + right_stuck.argmax()

    def successors(pairs: Keys) -> Keys:
        one, other = np.divmod(pairs.ravel().view(np.int64), size)
        one, other = left.rows[one], right.rows[other]
        stuck = left_stuck[one] | right_stuck[other]
        return np.where(stuck, nowhere, one * size + other).astype(np.uint64)

    start = np.array([left.start * size + right.start], np.uint64)
    rows, pairs = _explore(start, left.rows.shape[1], successors)
    one, other = np.divmod(pairs.ravel().view(np.int64), size)
    return _Dense(rows, left.final[one] & right.final[other])


def _smaller(dfa: _Dense) -> _Dense:
    """Minimal, if short words are enough to tell its states apart. Otherwise as it was.

    This is Moore's algorithm with a hash for each block. The blocks are checked before they are
    merged, so a collision could cost only time.
    """
    rows, final, start = dfa
    columns = np.ascontiguousarray(rows.T)
    hashes = final.astype(np.uint64)
    for done in range(1, CHECKS[-1] + 1):
        limits.tick()
        before, hashes = hashes, hashes + np.uint64(done)
        for column in columns:
            hashes *= np.uint64(ODD)
            hashes ^= hashes >> np.uint64(29)
            hashes += before.take(column)
        if done in CHECKS:
            block = np.unique(hashes, return_inverse=True)[1]
            member = np.empty(block.max() + 1, np.intp)
            member[block] = np.arange(len(block))
            merged = _Dense(block[rows[member]], final[member], int(block[start]))
            if (merged.rows[block] == block[rows]).all() and (merged.final[block] == final).all():
                return merged
    return dfa
