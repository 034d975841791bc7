"""Is there any size at which a grammar lets in no impostor?

That is the limitedness problem of a distance automaton, which Simon's and Leung's stabilisation
monoid decides. Here its elements are plain maps: the factor DFAs are deterministic, and of the
factors open at any point the longest is the first to die, so one state stands for them all.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from heapq import heappop, heappush
from itertools import count, islice

from mlverify.automata.families import attested, eventually
from mlverify.automata.impostors import Factors
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.transducer import Transducer
from mlverify.automata.projection import DEAD, EVERYWHERE
from mlverify.model import limits
from mlverify.model.alphabet import END, START
from mlverify.model.family import Family, Pump, guesses, length_at
from mlverify.model.views import View


def size_or_family(factors: Factors, outside: DFA, views: Sequence[View]) -> int | Family:
    """A size that shuts out every word of `outside`, or a family that gets in at every size.

    Doubling the size finds the one and the monoid finds the other, so they take turns. Before the
    monoid, which can be large, comes a cheap guess from the last impostor.
    """
    search = impostor_families(factors, outside, views)
    size, effort = 1, 100
    while (word := factors.impostor(outside, tuple((view, size) for view in views))) is not None:
        for family in dict.fromkeys([*guesses(word), word]):
            if eventually(outside, family) and attested(factors, views, family):
                return family
        if size >= max(8, len(outside).bit_length()):  # a window of k can need 2ᵏ states
            if found := next(filter(None, islice(search, effort)), None):
                return found
            effort *= 6
        size *= 2
        limits.within(size // 2, limits.WINDOW, f"for k and j (none up to {size // 2} will do)")
    return size


Element = tuple[int, ...]  # a map on the states of all the machines below, side by side
# (view, state of its factor DFA, state of its transducer). A negative state marks the little
# machine that only notes whether the view has seen anything.
Node = tuple[int, int, int]
NOTHING, SOMETHING = -1, -2


class _Monoid:
    def __init__(self, factors: Factors, outside: DFA, views: Sequence[View]) -> None:
        self._outside = outside
        self._seen = [factors.seen_by(view) for view in views]
        together = reduce(Transducer.product, (seen.transducer for seen in self._seen))
        self.symbols = together.representatives(factors.dfa, outside)
        self._starts: list[Node] = [
            (v, seen.run([START]), seen.transducer.start) for v, seen in enumerate(self._seen)
        ]
        self._nodes: list[Node] = []
        self._index: dict[Node, int] = {}
        for v, seen in enumerate(self._seen):
            for context in seen.transducer.states(self.symbols):
                for state in (EVERYWHERE, NOTHING):
                    self._number((v, state, context))
        self._fresh = [node for node in self._nodes if node[1] == EVERYWHERE]
        for node in self._starts:
            self._number(node)
        for node in self._nodes:
            limits.within(len(self._nodes), limits.STATES, "automaton states")
            for symbol in self.symbols:
                self._number(self._after(node, symbol))

    def _number(self, node: Node) -> int:
        if node not in self._index:
            self._index[node] = len(self._outside) + len(self._nodes)
            self._nodes.append(node)
        return self._index[node]

    def _after(self, node: Node, symbol: str) -> Node:
        v, state, context = node
        [(written, context)] = self._seen[v].transducer.arcs(context, symbol)
        if state >= 0:
            return v, self._seen[v].run(written, state), context
        return v, SOMETHING if written else state, context

    def _image(self, element: Element, node: Node) -> Node:
        return self._nodes[element[self._index[node]] - len(self._outside)]

    def letter(self, symbol: str) -> Element:
        moved = (self._index[self._after(node, symbol)] for node in self._nodes)
        return (*self._outside.graph.action(self._outside.letter(symbol)), *moved)

    def stabilised(self, idempotent: Element) -> Element:
        """Pumped without end, it outlasts every factor that it feeds and does not kill."""
        images = []
        for node in self._nodes:
            v, state, context = image = self._image(idempotent, node)
            if state > DEAD and self._image(idempotent, (v, NOTHING, context))[1] == SOMETHING:
                image = self._image(idempotent, (v, EVERYWHERE, context))
            images.append(self._index[image])
        return (*idempotent[: len(self._outside)], *images)

    def hopeless(self, element: Element) -> bool:
        """Whether no word around it could be an impostor."""
        alive = {node[0] for node in self._fresh if self._image(element, node)[1] != DEAD}
        states = set(element[: len(self._outside)])
        return len(alive) < len(self._seen) or states == {self._outside.sink}

    def is_impostor(self, element: Element) -> bool:
        return self._outside.is_final(element[0]) and all(
            seen.step(self._image(element, start)[1], END) != DEAD
            for seen, start in zip(self._seen, self._starts, strict=True)
        )


def _times(left: Element, right: Element) -> Element:
    return tuple(map(right.__getitem__, left))


def impostor_families(
    factors: Factors, outside: DFA, views: Sequence[View]
) -> Iterator[Family | None]:
    """Go through the monoid, short expressions first: an impostor family or None per element."""
    monoid = _Monoid(factors, outside, views)
    known: dict[Element, Family] = {}
    generators: list[tuple[Element, Family]] = []
    queue: list[tuple[int, int, Element, Family, bool]] = []
    offered: dict[Element, int] = {}
    tickets = count()

    def offer(element: Element, family: Family, generates: bool) -> None:
        if (cost := length_at(family, 2)) < offered.get(element, cost + 1):
            offered[element] = cost
            limits.within(len(offered), limits.MONOID, "monoid elements")
            limits.within(len(offered) * len(element), 5 * limits.CELLS, "monoid entries")
            if not monoid.hopeless(element):
                heappush(queue, (cost, next(tickets), element, family, generates))

    for symbol in monoid.symbols:
        offer(monoid.letter(symbol), (symbol,), True)
    while queue:
        _, _, element, family, generates = heappop(queue)
        if element in known:
            continue
        known[element] = family
        yield family if monoid.is_impostor(element) else None
        if generates:
            generators.append((element, family))
            for other, start in known.items():
                offer(_times(other, element), start + family, False)
        for generator, end in generators:
            offer(_times(element, generator), family + end, False)
        power, exponent = element, 1
        while _times(power, power) != power:
            limits.tick()
            power, exponent = _times(power, element), exponent + 1
        body = family if _times(power, element) == power else family * exponent
        offer(monoid.stabilised(power), (Pump(body),), True)
