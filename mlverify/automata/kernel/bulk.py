"""Combinations of NFAs as large DFAs, built a whole frontier at a time with numpy.

This is for the comparisons in which no search can leave states out. It takes a tenth of the time
that `table.py` takes for a state, but numpy is slow to import. It is no help with a narrow
frontier either, so a machine that only counts is built a state at a time after all.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mlverify.automata.kernel.combinations import Combination, Without
from mlverify.automata.kernel.sparse import Sparse
from mlverify.automata.kernel.table import Table, explore, minimise
from mlverify.model import limits
from mlverify.model.alphabet import Word

BATCH = 1 << 17  # numbers that are computed at once
NARROW = 16  # states in a frontier, on average, below which numpy is slower than plain Python
PATIENCE = 250  # frontiers, before they are found to be narrow
SMALL = 10_000  # states of a counter that is worth minimising
WIDEST = 1024  # states of an NFA whose subsets are rows of bits
LISTED = 1 << 22  # keys that may each have a place in an array, which is quicker than a dict
CHECKS = (8, 16, 32, 64)  # the rounds of refinement after which it may be finished
ODD = 0x9E3779B97F4A7C15  # scatters the bits of whatever it multiplies

Keys = NDArray[np.uint64]  # a row of numbers for each state
Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]


class _Dense(NamedTuple):
    rows: Numbers  # the next state, by state and symbol
    final: Flags
    start: int = 0
    raw: bool = False  # no try has been made to minimise it

    @staticmethod
    def of(table: Table) -> _Dense:
        return _Dense(np.array(table.rows), np.array(table.final))

    @property
    def stuck(self) -> Flags:
        found = ~self.final
        for column in self.rows.T:
            found &= column == np.arange(len(column))
        return found

    def is_built_as(self, other: _Dense) -> bool:
        same_arcs = self.start == other.start and np.array_equal(self.rows, other.rows)
        return same_arcs and np.array_equal(self.final, other.final)

    def complement(self) -> _Dense:
        return self._replace(final=~self.final)

    def without_empty_word(self) -> _Dense:
        rows = np.concatenate([self.rows, self.rows[[self.start]]])
        return _Dense(rows, np.append(self.final, False), len(self.rows))


class Bulk:
    """It keeps the DFA of each part, as an equivalence needs them twice."""

    def __init__(self, symbols: Word) -> None:
        self._symbols = symbols
        self._dfa = cache(self._new_dfa)

    def only_in(self, inside: Combination, outside: Combination) -> Word | None:
        """The simplest word, the empty one aside."""
        left, right = self._dfa(inside), self._dfa(outside)
        if left.is_built_as(right):
            return None
        rows, final, *_ = _both(left.without_empty_word(), right.complement(), until_final=True)
        if not final.any():
            return None
        # States are numbered breadth first, so the first arc into each ends its simplest word.
        highest_yet = np.maximum.accumulate(rows.ravel())
        state, word = int(final.argmax()), []
        while state:
            state, letter = divmod(int(highest_yet.searchsorted(state)), len(self._symbols))
            word.append(self._symbols[letter])
        return tuple(reversed(word))

    def _new_dfa(self, combination: Combination) -> _Dense:
        if isinstance(combination, Sparse):
            return _determinised(combination)
        if isinstance(combination, Without):
            return self._dfa(combination.body).complement()
        return self._all(list(map(self._dfa, combination.parts)))

    def _all(self, parts: Sequence[_Dense]) -> _Dense:
        if not parts:
            return _Dense(np.zeros((1, len(self._symbols)), np.intp), np.array([True]))
        if len(parts) == 1:
            return parts[0]
        half = len(parts) // 2
        return _both(_smaller(self._all(parts[:half])), _smaller(self._all(parts[half:])))


def _numbering(width: int, possible: int) -> Callable[[Keys], Numbers]:
    """It numbers keys in the order that it meets them. `possible` is past the highest."""
    if possible > LISTED:
        hashable = np.dtype(f"V{8 * width}" if width > 1 else np.uint64)
        number = defaultdict[object, int](count().__next__).__getitem__
        return lambda keys: np.fromiter(map(number, keys.view(hashable).ravel().tolist()), np.intp)
    numbers, known = np.zeros(possible, np.int32), 0  # from 1

    def numbered(keys: Keys) -> Numbers:
        nonlocal known
        places = keys.view(np.int64).ravel()
        unknown = places[numbers[places] == 0]
        ranks = np.arange(-len(unknown), 0, dtype=np.int32)
        np.minimum.at(numbers, unknown, ranks)
        new = unknown[numbers[unknown] == ranks]
        numbers[new] = np.arange(known + 1, known + 1 + len(new))
        known += len(new)
        return np.subtract(numbers[places], 1, dtype=np.intp)

    return numbered


def _explore(
    start: Keys,
    possible: int,
    letters: int,
    successors: Callable[[Keys], Keys],
    final: Callable[[Keys], Flags],
    until_final: bool = False,
) -> _Dense | None:
    """The states that are reached, numbered breadth first. None if the frontiers are narrow."""
    width = start.size
    numbered = _numbering(width, possible)
    frontiers, rows, known, work = [start.reshape(1, width)], [], len(numbered(start)), 0
    most = max(1, BATCH // (letters * width))
    for frontier in frontiers:
        after = np.ascontiguousarray(successors(frontier)).reshape(-1, width)
        rows.append(numbered(after))
        new = after[rows[-1] > np.maximum.accumulate(np.append(known - 1, rows[-1][:-1]))]
        frontiers += [new[at : at + most] for at in range(0, len(new), most)]
        known += len(new)
        if until_final and final(new).any():
            break
        if len(rows) >= PATIENCE and known < NARROW * len(rows):
            return None
        work += len(after) * (1 + width // 4)
        limits.within(known, limits.BULK_STATES, "automaton states")
        limits.within(work, limits.CELLS, "automaton transitions")
    return _Dense(
        np.concatenate(rows).reshape(-1, letters), final(np.concatenate(frontiers)), raw=True
    )


def _determinised(nfa: Sparse) -> _Dense:
    """A set of states is a row of bits, and each byte of it is looked up in a table of its own."""
    size, letters = len(nfa), len(nfa.symbols)
    if size > WIDEST or nfa.is_deterministic:
        return _Dense.of(minimise(nfa.subsets([(symbol, 0) for symbol in nfa.symbols])))
    columns = list(nfa.targets.values())
    width = -(-size // 64)
    limits.within(8 * width * 256 * letters * width, limits.CELLS, "automaton transitions")

    def bits(states: Iterable[int]) -> Keys:
        return np.frombuffer(_mask(states).to_bytes(8 * width, "little"), np.uint64)

    tables = np.zeros((-(-size // 8), 256, letters, width), np.uint64)
    for state in range(size):
        byte, bit = tables[state // 8], 1 << state % 8
        byte[bit : 2 * bit] = byte[:bit] | np.array([bits(each[state]) for each in columns])
    # Beside a state that accepts every ending, the others make no difference.
    sure = bits(state for state in nfa.finals if all(state in each[state] for each in columns))

    def successors(sets: Keys) -> Keys:
        pieces = sets.view(np.uint8)
        after = np.zeros((len(sets), letters, width), np.uint64)
        for at in np.flatnonzero(pieces.any(axis=0)):
            after |= tables[at].take(pieces[:, at], axis=0)
        if sure.any():
            after[(after & sure).any(axis=2)] = sure
        return after

    def final(sets: Keys) -> Flags:
        return np.asarray((sets & bits(nfa.finals)).any(axis=1))

    if dfa := _explore(bits(nfa.starts), 1 << size, letters, successors, final):
        return _smaller(dfa)
    table = _subsets_by_shifts(nfa)  # only long words tell a counter's states apart
    return _Dense.of(minimise(table) if len(table.rows) <= SMALL else table)


def _subsets_by_shifts(nfa: Sparse) -> Table:
    """One shift of a set's bits follows all the arcs of one length. A counter has few lengths."""
    size, finals = len(nfa), _mask(nfa.finals)
    shifts = [defaultdict[int, int](int) for _ in nfa.symbols]
    for sources, column in zip(shifts, nfa.targets.values(), strict=True):
        for state, targets in enumerate(column):
            for target in targets:
                sources[size + target - state] |= 1 << state

    def image(states: int, sources: dict[int, int]) -> int:
        found = 0
        for shift, mask in sources.items():
            found |= (states & mask) << shift
        return found >> size

    return explore(
        _mask(nfa.starts),
        lambda states: [image(states, sources) for sources in shifts],
        lambda states: bool(states & finals),
    )


def _mask(states: Iterable[int]) -> int:
    return sum(1 << state for state in states)


def _both(left: _Dense, right: _Dense, until_final: bool = False) -> _Dense:
    """A pair of states is one number: the sum of a part for each."""
    size, left_stuck, right_stuck = len(right.rows), left.stuck, right.stuck
    possible = len(left.rows) * size
    # One pair stands for all those in which either is stuck.
    nowhere = left_stuck.argmax() * size + right_stuck.argmax()
    lefts = np.where(left_stuck[left.rows], possible, left.rows * size)
    rights = np.where(right_stuck[right.rows], possible, right.rows)

    def successors(pairs: Keys) -> Keys:
        one, other = np.divmod(pairs.ravel().view(np.int64), size)
        after = lefts.take(one, axis=0) + rights.take(other, axis=0)
        after[after >= possible] = nowhere
        return after.astype(np.uint64)

    def final(pairs: Keys) -> Flags:
        one, other = np.divmod(pairs.ravel().view(np.int64), size)
        return np.asarray(left.final[one] & right.final[other])

    start = np.array([left.start * size + right.start], np.uint64)
    dfa = _explore(start, possible, left.rows.shape[1], successors, final, until_final)
    return dfa or _narrow_product(left, right, until_final)


def _narrow_product(left: _Dense, right: _Dense, until_final: bool) -> _Dense:
    """The same a state at a time."""
    size, stuck = len(right.rows), (left.stuck.tolist(), right.stuck.tolist())
    finals = left.final.tolist(), right.final.tolist()
    columns = list(zip(left.rows.T.tolist(), right.rows.T.tolist(), strict=True))
    pairs, targets, final = [(left.start, right.start)], [], []
    number = {left.start * size + right.start: 0}
    for one, other in pairs:
        final.append(finals[0][one] and finals[1][other])
        if until_final and final[-1]:
            break
        for lefts, rights in columns:
            p, q = lefts[one], rights[other]
            key = -1 if stuck[0][p] or stuck[1][q] else p * size + q
            targets.append(number.setdefault(key, len(pairs)))
            if len(number) > len(pairs):
                pairs.append((p, q))
        if not len(final) % 1024:
            limits.within(len(pairs), limits.BULK_STATES, "automaton states")
            limits.within(len(targets), limits.CELLS, "automaton transitions")
    return _Dense(np.array(targets).reshape(-1, len(columns)), np.array(final))


def _smaller(dfa: _Dense) -> _Dense:
    """Minimal, if short words are enough to tell its states apart. Otherwise as it was.

    This is Moore's algorithm with a hash for each block. The blocks are checked before they are
    merged, so a collision could cost only time.
    """
    rows, final, start, raw = dfa
    if not raw:
        return dfa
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
    return dfa._replace(raw=False)
