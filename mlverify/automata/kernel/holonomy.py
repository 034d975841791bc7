"""The sets of states that words lead to without leaving a component.

A set that lies on a loop is one that some word permutes. These sets say what the syntactic monoid
would about its idempotents and its groups, and there are far fewer of them.
"""

from collections.abc import Iterable, Iterator, Sequence

from mlverify.automata.kernel.graph import Graph
from mlverify.automata.kernel.pairs import Image
from mlverify.automata.kernel.table import explore
from mlverify.model import limits
from mlverify.model.alphabet import Word


def _looping_images(
    graph: Graph, states: Iterable[int], ignored: Sequence[set[int]] = ()
) -> tuple[Graph, list[Image], list[list[int]]]:
    """The graph of sets, the sets, and its components that loop. Ignored sets count as empty."""
    images: list[Image] = []
    size = 0

    def successors(image: Image) -> Iterator[Image]:
        nonlocal size
        images.append(image)
        size += len(image)
        limits.within(size, limits.CELLS, "states in sets")
        for arcs in graph._inner.values():
            after = {arcs[state] for state in image if state in arcs}
            yield (
                () if len(after) < 2 or any(map(after.issubset, ignored)) else tuple(sorted(after))
            )

    sets = Graph(graph.symbols, explore(tuple(states), successors, bool).rows)
    looping = [c for c in sets.components if images[c[0]] and (len(c) > 1 or sets.stays[c[0]])]
    return sets, images, sorted(looping)


def fixed_sets(graph: Graph) -> dict[Image, Word]:
    """The largest sets of states that a word leaves in place, each with such a word, and only one
    of those that turn into each other. The graph must have no twins within a component."""
    found: dict[Image, Word] = {}
    for symbol, column in graph._columns.items():
        found.setdefault(tuple(p for p, q in enumerate(column) if p == q), (symbol,))
    sets, images, looping = _looping_images(graph, range(len(graph)), list(map(set, found)))
    for first, *_ in looping:
        found.setdefault(images[first], sets.loop(first))
    largest: list[set[int]] = []
    for image in sorted(found, key=len, reverse=True):
        limits.tick()
        if len(image) > 1 and not any(map(set(image).issubset, largest)):
            largest.append(set(image))
    return {image: word for image, word in found.items() if set(image) in largest}


def permuting_words(graph: Graph, component: list[int]) -> Iterator[Word]:
    """Words that reorder some states of a component, if any word does: holonomy (Eilenberg 1976).

    Carry one order of a set along every arc of its loops. Where two routes bring different orders,
    one of them, continued back to the start, is such a word.
    """
    sets, images, looping = _looping_images(graph, component)
    for root, *_ in looping:
        carried: dict[int, tuple[Image, Word]] = {root: (images[root], ())}
        queue = [root]
        for node in queue:
            limits.tick()
            order, word = carried[node]
            for symbol, arcs in sets._inner.items():
                if (after := arcs.get(node)) is None:
                    continue
                moved = tuple(map(graph._columns[symbol].__getitem__, order))
                if after not in carried:
                    carried[after] = moved, (*word, symbol)
                    queue.append(after)
                elif carried[after][0] != moved:
                    back = sets.path(after, root)
                    yield from (carried[after][1] + back, (*word, symbol, *back))
