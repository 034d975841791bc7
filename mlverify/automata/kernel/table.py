"""The DFA kernel: complete transition tables over numbered letters, starting in state 0."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count, islice
from math import inf
from operator import itemgetter, or_
from typing import NamedTuple

from mlverify.model import limits
from mlverify.model.errors import PastLimit

Row = tuple[int, ...]


class Table(NamedTuple):
    rows: tuple[Row, ...]
    final: tuple[bool, ...]


def explore[State: Hashable](
    start: State,
    successors: Callable[[State], Iterable[State]],
    final: Callable[[State], bool],
    most: float = inf,
) -> Table:
    """The part of a machine that its start reaches, numbered breadth first.

    `successors` gives a state's next state for each letter in turn.
    """
    number = defaultdict(count(1).__next__, {start: 0})  # looking a state up numbers it
    numbered = number.__getitem__
    rows: list[Row] = []
    while new := len(number) - len(rows):
        for state in [*islice(reversed(number), new)][::-1]:
            rows.append(tuple(map(numbered, successors(state))))
            if not len(rows) % 16:
                if len(number) > most:
                    raise PastLimit(f"reached the limit of {most:,} automaton states")
                limits.within(len(number), limits.STATES, "automaton states")
                limits.within(len(number) * len(rows[0]), limits.CELLS, "automaton transitions")
    return Table(tuple(rows), tuple(map(final, number)))


def minimise(table: Table) -> Table:
    """The minimal table, in a numbering that depends only on the language."""
    if len(table.rows) == 1:
        return table
    columns = set(zip(*table.rows, strict=True))
    block = _moore(table, columns) or _hopcroft(table, columns)
    member = dict(zip(block, count()))
    if len(member) == len(block):
        return table
    rows, final = table
    return explore(
        block[0], lambda b: map(block.__getitem__, rows[member[b]]), lambda b: final[member[b]]
    )


def _moore(table: Table, columns: set[Row]) -> list[int] | None:
    """Each state's block of equivalent states, if short words are enough to part the blocks.

    They usually are, and a round of Moore's algorithm needs no Python loop over the states.
    """
    block: list[int] = list(table.final)
    followers = [itemgetter(*column) for column in columns]
    before = len(set(block))
    for _ in range(2 * len(block).bit_length() + 2):
        limits.tick()
        first: dict[Row, int] = {}
        signatures = zip(block, *(follow(block) for follow in followers), strict=True)
        block = list(map(first.setdefault, signatures, count()))
        if len(first) in (before, len(block)):
            return block
        before = len(first)
    return None


def _hopcroft(table: Table, columns: set[Row]) -> list[int]:
    """The same in n log n steps, however long those words are."""
    block = [int(final != table.final[0]) for final in table.final]
    blocks = [{s for s, b in enumerate(block) if b == side} for side in range(max(block) + 1)]
    inverses = []
    for column in columns:
        inverse: dict[int, list[int]] = {}
        for state, target in enumerate(column):
            inverse.setdefault(target, []).append(state)
        inverses.append(inverse)
    waiting = [min(range(len(blocks)), key=lambda b: len(blocks[b]))]
    while waiting and len(blocks) < len(block):
        splitter = list(blocks[waiting.pop()])
        limits.tick()
        for inverse in inverses:
            touched: dict[int, list[int]] = {}
            for target in splitter:
                for state in inverse.get(target, ()):
                    touched.setdefault(block[state], []).append(state)
            for old, states in touched.items():
                if len(states) < len(blocks[old]):
                    # The smaller half gets the new number, and only that half need wait.
                    small = 2 * len(states) <= len(blocks[old])
                    moved = set(states) if small else blocks[old].difference(states)
                    blocks[old] -= moved
                    for state in moved:
                        block[state] = len(blocks)
                    waiting.append(len(blocks))
                    blocks.append(moved)
    return block


def product(
    left: Table, right: Table, letters: Sequence[tuple[int, int]], op: Callable[[bool, bool], bool]
) -> Table:
    """Two machines side by side; each letter of the result is a pair of their letters."""
    lefts = [[row[a] for a, _ in letters] for row in left.rows]
    rights = [[row[b] for _, b in letters] for row in right.rows]
    return explore(
        (0, 0),
        lambda pair: zip(lefts[pair[0]], rights[pair[1]], strict=True),
        lambda pair: op(left.final[pair[0]], right.final[pair[1]]),
    )


def members(mask: int) -> Iterator[int]:
    """The states in a bit mask."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def determinise(moves: Sequence[Sequence[int]], start: int, finals: int) -> Table:
    """The subset construction. Sets are bit masks, and `moves[state][letter]` is one."""
    nothing = [0] * len(moves[0])

    def successors(mask: int) -> Sequence[int]:
        found: Sequence[int] = nothing
        for state in members(mask):
            row = moves[state]
            found = row if found is nothing else list(map(or_, found, row))
        return found

    return explore(start, successors, lambda mask: bool(mask & finals))
