"""Whether two stretches of a word can change places when both lie between the same two contexts.

A context is known by a set of states. For words x and z that take the set E into F, and y that
takes F into E, the question is whether xyz and zyx act alike on E.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from mlverify.automata.kernel.graph import Graph
from mlverify.model.alphabet import Word

Action = tuple[int, ...]  # for each state of one set, the place of its image in another


class Swap(NamedTuple):
    """From `state`, which is in set number `e`, xyz and zyx lead to different states."""

    state: int
    e: int
    f: int
    x: Word
    y: Word
    z: Word


def _then(first: Action, second: Action) -> Action:
    return tuple(map(second.__getitem__, first))


def _actions(
    graph: Graph, sets: Sequence[Sequence[int]], e: int, spend: Callable[[int], None]
) -> Iterator[tuple[int, Action, Word]]:
    """Each way in which a word takes one set into another, simplest word first."""
    places = [{state: i for i, state in enumerate(states)} for states in sets]
    spend(sum(map(len, sets)) // 4)
    homes: dict[int, list[int]] = {}
    for f, states in enumerate(sets):
        for state in states:
            homes.setdefault(state, []).append(f)
    words: dict[tuple[int, ...], Word] = {tuple(sets[e]): ()}
    queue = list(words)
    for image in queue:
        spend(len(graph.symbols) * (1 + len(image) // 16))
        for f in homes.get(image[0], ()):
            if all(map(places[f].__contains__, image)):
                yield f, tuple(map(places[f].__getitem__, image)), words[image]
        for symbol, column in graph._columns.items():
            if (after := tuple(map(column.__getitem__, image))) not in words:
                words[after] = (*words[image], symbol)
                queue.append(after)


def failing_swap(
    graph: Graph, sets: Sequence[Sequence[int]], spend: Callable[[int], None]
) -> Swap | None:
    """Once the loops at each set commute, a loop can be moved out of x, y or z. So it is enough to
    try the words that do not begin with one, and those are few."""

    def differing(e: int, left: Action, right: Action) -> int | None:
        return next((s for s, a, b in zip(sets[e], left, right, strict=True) if a != b), None)

    basic: dict[tuple[int, int], dict[Action, Word]] = {}
    for e, states in enumerate(sets):
        loops = {tuple(range(len(states)))}
        generators: dict[Action, Word] = {}
        leaving = []
        for f, x, word in _actions(graph, sets, e, spend):
            if f != e:
                leaving.append((f, x, word))
            elif x not in loops:
                for z, other in generators.items():
                    if (state := differing(e, _then(x, z), _then(z, x))) is not None:
                        return Swap(state, e, e, other, (), word)
                generators[x] = word
                new = loops
                while new := {_then(loop, x) for loop in new} - loops:
                    spend(len(new))
                    loops |= new
        covered: set[tuple[int, Action]] = set()
        for f, x, word in leaving:
            if (f, x) not in covered:
                spend(len(loops))
                basic.setdefault((e, f), {})[x] = word
                covered.update((f, _then(loop, x)) for loop in loops)
    for (e, f), there in basic.items():
        for y, back in basic.get((f, e), {}).items():
            spend(len(there) ** 2)
            for x, z in combinations(there, 2):
                state = differing(e, _then(_then(x, y), z), _then(_then(z, y), x))
                if state is not None:
                    return Swap(state, e, f, there[x], back, there[z])
    return None
