"""NFAs, as the images of transducers give them, and their subset automata."""

from collections.abc import Callable, Hashable, Iterable

from mlverify.automata.kernel.dfa import DFA
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word

_FIRST, _LAST = 0, 1  # the nodes where every path starts and ends
DEAD, START = 0, 1  # states of a subset automaton


class NFA:
    """From a machine whose moves read whole words, the empty one too. Here each arc reads one."""

    def __init__[State: Hashable](
        self,
        starts: Iterable[tuple[Word, State]],
        moves: Callable[[State], Iterable[tuple[Word, State]]],
        endings: Callable[[State], Iterable[Word]],
    ) -> None:
        self._arcs: list[dict[str, set[int]]] = [{}, {}]
        self._silent: list[set[int]] = [set(), set()]
        # A node is a state, or None for the end, with what must be read before that is reached.
        number: dict[tuple[Word, State | None], int] = {((), None): _LAST}
        queue: list[tuple[Word, State | None]] = []

        def link(source: int, word: Word, target: State | None) -> None:
            node = word[1:], target
            if node not in number:
                number[node] = len(self._arcs)
                self._arcs.append({})
                self._silent.append(set())
                queue.append(node)
            if word:
                self._arcs[source].setdefault(word[0], set()).add(number[node])
            else:
                self._silent[source].add(number[node])

        for word, start in starts:
            link(_FIRST, word, start)
        for node in queue:
            limits.within(len(queue), limits.STATES, "automaton states")
            owed, state = node
            if owed or state is None:
                link(number[node], owed, state)
                continue
            for word in endings(state):
                link(number[node], word, None)
            for word, target in moves(state):
                link(number[node], word, target)

    def determinise(self, alphabet: Alphabet) -> DFA:
        subsets = Subsets(self._arcs, self._silent, [_FIRST])
        return DFA.crawl(
            alphabet,
            lambda symbol: symbol.name,
            START,
            lambda state, symbol: subsets.step(state, symbol.name),
            subsets.is_final,
        )

    def substrings(self) -> Subsets:
        """The automaton of the substrings of its words, if every node lies on the way to one."""
        return Subsets(self._arcs, self._silent, range(len(self._arcs)))

    def subsequences(self) -> Subsets:
        """The same where any symbol may be passed over."""
        pairs = zip(self._silent, self._arcs, strict=True)
        skipping = [silent.union(*arcs.values()) for silent, arcs in pairs]
        return Subsets(self._arcs, skipping, range(len(self._arcs)))


class Subsets:
    """The subset construction, carried out as far as it is used. Its states are numbers."""

    def __init__(
        self, arcs: list[dict[str, set[int]]], silent: list[set[int]], starts: Iterable[int]
    ) -> None:
        self._arcs, self._silent = arcs, silent
        self._sets = [frozenset[int](), self._closure(set(starts))]
        self._numbers = {nodes: i for i, nodes in enumerate(self._sets)}
        self._steps: dict[tuple[int, str], int] = {}

    def _closure(self, nodes: set[int]) -> frozenset[int]:
        pending = list(nodes)
        while pending:
            new = self._silent[pending.pop()] - nodes
            nodes |= new
            pending += new
        return frozenset(nodes)

    def step(self, state: int, symbol: str) -> int:
        if (state, symbol) not in self._steps:
            limits.within(len(self._sets), limits.STATES, "automaton states")
            arcs = self._arcs
            nodes = self._closure(
                {to for at in self._sets[state] for to in arcs[at].get(symbol, ())}
            )
            if nodes not in self._numbers:
                self._numbers[nodes] = len(self._sets)
                self._sets.append(nodes)
            self._steps[state, symbol] = self._numbers[nodes]
        return self._steps[state, symbol]

    def is_final(self, state: int) -> bool:
        return _LAST in self._sets[state]
