"""The paths of a graph from its start to its end, and those that are best under some weight."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mlverify.model import limits

START, END = 0, 1  # the two nodes that every path has
FINISH = sentinel("FINISH")  # as the target of a move, the end


@dataclass(frozen=True, eq=False)
class Paths[Label]:
    """Every arc lies on a path. Nodes are numbered breadth first, except for the end."""

    arcs: list[list[tuple[Label, int]]]

    @staticmethod
    def crawl[Other](
        start: Hashable, moves: Callable[[Any], Iterable[tuple[Other, Hashable]]]
    ) -> Paths[Other]:
        states: list[Hashable] = [start, FINISH]
        number = {start: START, FINISH: END}
        arcs: list[list[tuple[Other, int]]] = []
        sources: list[list[int]] = [[], []]
        total = 0
        for node, state in enumerate(states):
            own = []
            for label, target in () if node == END else moves(state):
                if (after := number.get(target)) is None:
                    after = number[target] = len(states)
                    states.append(target)
                    sources.append([])
                own.append((label, after))
                sources[after].append(node)
            arcs.append(own)
            total += len(own)
            if not node % 64:
                limits.within(4 * total, limits.CONTEST, "steps in weighing candidates")
        useful, pending = {END}, [END]
        while pending:
            new = set(sources[pending.pop()]) - useful
            useful |= new
            pending += new
        if len(useful) == len(states):
            return Paths(arcs)
        kept = {old: new for new, old in enumerate(sorted(useful | {START}))}
        return Paths([[(x, kept[to]) for x, to in arcs[old] if to in useful] for old in kept])

    @property
    def is_empty(self) -> bool:
        return not self.arcs[START]

    def each(self) -> Iterator[list[Label]]:
        """Of a graph without cycles: the labels of each path, in the order of the arcs."""
        labels: list[Label] = []
        pending = [iter(self.arcs[START])]
        while pending:
            if (arc := next(pending[-1], None)) is None:
                pending.pop()
                del labels[-1:]
            elif arc[1] == END:
                limits.tick()
                yield [*labels, arc[0]]
            else:
                labels.append(arc[0])
                pending.append(iter(self.arcs[arc[1]]))

    def best(self, weight: Callable[[Label], int], place: int = 0) -> Paths[Label]:
        """The paths with the least total or, at place 1, the second least.

        The graph is in layers, so that every arc leads to a later node or to the end.
        """
        totals: list[list[int]] = [[0]] * len(self.arcs)
        for node in reversed(range(len(self.arcs))):
            if node != END:
                found = {weight(x) + rest for x, to in self.arcs[node] for rest in totals[to]}
                totals[node] = sorted(found)[: place + 1]
        if len(totals[START]) <= place:
            return Paths([[], []])

        def moves(state: tuple[int, int]) -> Iterator[tuple[Label, Hashable]]:
            for label, target in self.arcs[state[0]]:
                if (left := state[1] - weight(label)) in totals[target]:
                    yield label, FINISH if target == END else (target, left)

        return Paths.crawl((START, totals[START][place]), moves)

    def level(self, weight: Callable[[Label], int]) -> Paths[Label] | None:
        """The paths whose total is 0; or None if any total is negative (Bellman and Ford)."""
        weighted = [[(weight(label), to) for label, to in own] for own in self.arcs]
        if not any(cost for own in weighted for cost, _ in own):
            return self
        # With any one way to the end in hand, a negative cycle shows itself after a few rounds.
        to_end = _some_totals(weighted)
        distance, queue, queued = {START: 0}, deque([START]), {START}
        while queue:
            limits.tick()
            queued.remove(node := queue.popleft())
            if distance[node] + to_end[node] < 0:
                return None
            for cost, target in weighted[node]:
                reached = distance[node] + cost
                if target not in distance or reached < distance[target]:
                    distance[target] = reached
                    if target not in queued:
                        queued.add(target)
                        queue.append(target)
        if distance[END] > 0:
            return Paths([[], []])

        def tight(node: int) -> Iterator[tuple[Label, Hashable]]:
            for (label, target), (cost, _) in zip(self.arcs[node], weighted[node], strict=True):
                if distance[node] + cost == distance[target]:
                    yield label, FINISH if target == END else target

        return Paths.crawl(START, tight)


def _some_totals(weighted: list[list[tuple[int, int]]]) -> dict[int, int]:
    """For each node, the total of one of its ways to the end."""
    into: list[list[tuple[int, int]]] = [[] for _ in weighted]
    for node, own in enumerate(weighted):
        for cost, target in own:
            into[target].append((cost, node))
    totals, queue = {END: 0}, [END]
    for node in queue:
        for cost, source in into[node]:
            if source not in totals:
                totals[source] = totals[node] + cost
                queue.append(source)
    return totals
