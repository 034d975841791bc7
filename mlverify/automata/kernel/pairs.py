"""The pair graph: two states reading the same word.

Two states are *twins* if one word brings each of them back to itself. However often that word is
repeated, it never shows which of the two the automaton is in. Most classes forbid some twins.
"""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from itertools import combinations, product

from mlverify.automata.kernel.graph import Graph, Walk, longest_walk, strong_components
from mlverify.model import limits
from mlverify.model.errors import NoAnswer

Pair = tuple[int, int]
Image = tuple[int, ...]  # a set of states, sorted


class Twins:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.ambiguity = cache(partial(_ambiguity, graph))

    @cached_property
    def moving(self) -> dict[Pair, int]:
        """The twins, in both orders, that a common loop moves, with their loops' symbols."""
        graph, stays = self.graph, self.graph.stays
        number: dict[Pair, int] = {}
        edges: dict[int, list[tuple[int, int]]] = {}
        kinds = {
            symbol: (
                [arc for arc in arcs.items() if arc[0] != arc[1]],
                [arc for arc in arcs.items() if arc[0] == arc[1]],
            )
            for symbol, arcs in graph._inner.items()
        }
        total = sum(len(moved) * (len(moved) // 2 + len(still)) for moved, still in kinds.values())
        for symbol, (moved, still) in kinds.items():
            limits.within(total, limits.PAIRS, "arcs in the pair graph")
            edges[graph.bit[symbol]] = [
                (
                    number.setdefault((p, q) if p < q else (q, p), len(number)),
                    number.setdefault((r, s) if r < s else (s, r), len(number)),
                )
                for both in (combinations(moved, 2), product(moved, still))
                for (p, r), (q, s) in both
                if r != s
            ]
        if not number:
            return {}
        components = strong_components(len(number), [e for some in edges.values() for e in some])
        limits.tick()
        component = {node: i for i, nodes in enumerate(components) for node in nodes}
        symbols: dict[int, int] = {}
        for bit, some in edges.items():
            for i in {component[a] for a, b in some if component[a] == component[b]}:
                symbols[i] = symbols.get(i, 0) | bit
        pairs = list(number)
        found = {}
        for i, mask in symbols.items():
            members = [pairs[node] for node in components[i]]
            for p, q in members:
                mask |= stays[p] & stays[q]
            for p, q in members:
                found[p, q] = found[q, p] = mask
        return found

    def symbols(self, p: int, q: int) -> int:
        """The symbols in the common loops of two distinct states; none unless they are twins."""
        return self.moving.get((p, q)) or self.graph.stays[p] & self.graph.stays[q]

    @cached_property
    def _own(self) -> list[int]:
        """The symbols in the loops of each component."""
        graph = self.graph
        found = [0] * len(graph.components)
        for symbol, arcs in graph._inner.items():
            for state in arcs:
                found[graph.component[state]] |= graph.bit[symbol]
        return found

    def evident(self, p: int, q: int) -> int:
        """Those of their `symbols` that can be had without the pair graph, which is costly."""
        if p in self.graph.absorbing or q in self.graph.absorbing:
            return self._own[self.graph.component[p]] & self._own[self.graph.component[q]]
        return self.graph.stays[p] & self.graph.stays[q]

    def before(self, q: int) -> list[int]:
        """The twins of a state that reach it, those with a loop of one symbol first."""
        limits.tick()
        reach, stays, moving = self.graph.reach, self.graph.stays, self.moving
        earlier = [p for p in range(len(reach)) if reach[p] >> q & 1 and p != q]
        plain = [p for p in earlier if stays[p] & stays[q]]
        return plain + [p for p in earlier if (p, q) in moving and not stays[p] & stays[q]]

    @cached_property
    def entangled(self) -> Pair | None:
        """Twins that reach each other."""
        for states in sorted(self.graph.components):
            if len(states) > 1 and (image := self.ambiguity(tuple(states)).looping):
                return image[0], image[1]
        return None


def _plain_twins(graph: Graph, states: Image) -> Pair | None:
    """The first two of these states that one symbol leaves in place."""
    seen = 0
    for q in states:
        if graph.stays[q] & seen:
            return next(p for p in states if graph.stays[p] & graph.stays[q]), q
        seen |= graph.stays[q]
    return None


def _ambiguity(graph: Graph, states: Image) -> Walk[Image]:
    """The longest word that leads two of these states to two of them, or else twins among them."""
    if pair := _plain_twins(graph, states):
        return Walk((), pair)
    among = set(states)
    work = 0
    allowed = min(len(states) ** 2 * len(graph.symbols), limits.CELLS)

    def moves(image: Image) -> Iterator[tuple[str, Image]]:
        nonlocal work
        work += len(image)
        limits.within(work, allowed, "states in sets")
        for symbol, column in graph._columns.items():
            if len(after := among.intersection(map(column.__getitem__, image))) > 1:
                yield symbol, tuple(sorted(after))

    if len(states) < 2:
        return Walk(())
    try:
        # All the states at once usually make far fewer sets than there are pairs.
        return longest_walk([states], moves)
    except NoAnswer:
        limits.within(len(states) ** 2 // 2, limits.STATES, "pairs of states")
        work, allowed = 0, limits.CELLS
        return longest_walk(combinations(states, 2), moves)
