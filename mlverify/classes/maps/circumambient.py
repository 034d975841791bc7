"""Unboundedly circumambient (Jardine 2016): a change hangs on what lies far off on both sides.

What a symbol becomes is fixed by the states that can come before it and those that can come after.
Each is the state of a DFA, one reading from each end. A difference can be seen from any distance
just if it leads to twins of that DFA, or to a pair of states that follows from twins.
"""

from itertools import combinations

from mlverify.automata.kernel.graph import Graph
from mlverify.automata.kernel.pairs import Twins
from mlverify.automata.kernel.rational import Machine, minimal
from mlverify.automata.kernel.transducer import Arcs, Transducer
from mlverify.classes.maps.subject import SHOWN, MapSubject, mirror_image
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.derivation import Contrast, Example
from mlverify.model.errors import require
from mlverify.model.family import Family, Pump, word_at

States = frozenset[int]


def circumambience(subject: MapSubject) -> Contrast | None:
    """For a map that keeps the length. Here the families show that it is in the class."""
    if subject.drift is None or subject.mirrored.drift is None:
        return None  # from that side, a bounded look ahead is enough
    symbols = subject.alphabet.names
    machine = _in_step(subject.machine, symbols)
    states = machine.states(symbols)
    arcs = {s: [(p, out, q) for p in states for (out,), q in machine.arcs(p, s)] for s in symbols}
    left = _Side(symbols, [machine.start], {s: [(p, q) for p, _, q in arcs[s]] for s in symbols})
    finals = [state for state in states if machine.endings(state)]
    right = _Side(symbols, finals, {s: [(q, p) for p, _, q in arcs[s]] for s in symbols})

    def becomes(before: int, symbol: str, after: int) -> str | None:
        sources, targets = left.sets[before], right.sets[after]
        return next((out for p, out, q in arcs[symbol] if p in sources and q in targets), None)

    for symbol in symbols:
        for before, other_befores in left.partners.items():
            limits.tick()
            for after, other_afters in right.partners.items():
                if becomes(before, symbol, after) in (symbol, None):
                    continue
                on_left = next(
                    (b for b in other_befores if becomes(b, symbol, after) == symbol), None
                )
                on_right = next(
                    (a for a in other_afters if becomes(before, symbol, a) == symbol), None
                )
                if on_left is not None and on_right is not None:
                    starts, ends = left.families(before, on_left), right.families(after, on_right)
                    return _contrast(subject, starts, symbol, tuple(map(mirror_image, ends)))
    return None


class _Side:
    """The DFA that reads from one end. Two states are partners if words that end alike for as long
    as we please lead to them."""

    def __init__(
        self, symbols: Word, first: list[int], arcs: dict[str, list[tuple[int, int]]]
    ) -> None:
        self.sets: list[States] = []

        def successors(states: States) -> list[States]:
            self.sets.append(states)
            return [frozenset(q for p, q in arcs[symbol] if p in states) for symbol in symbols]

        self._graph = graph = Graph.explore(symbols, frozenset(first), successors)
        live = [state for state, states in enumerate(self.sets) if states]
        limits.within(len(live) ** 2 // 2, limits.STATES, "pairs of states")
        twins = Twins(graph)
        # For each pair of partners: the twins that it follows from, and by which word.
        self._origins: dict[tuple[int, int], tuple[int, int, Word]] = {}
        for p, q in combinations(live, 2):
            if twins.symbols(p, q):
                self._origins |= {(p, q): (p, q, ()), (q, p): (q, p, ())}
        for pair in (queue := list(self._origins)):
            p, q, word = self._origins[pair]
            for symbol in symbols:
                after = graph.step(pair[0], symbol), graph.step(pair[1], symbol)
                if after[0] != after[1] and after not in self._origins:
                    self._origins[after] = p, q, (*word, symbol)
                    queue.append(after)
        self.partners: dict[int, list[int]] = {}
        for p, q in self._origins:
            self.partners.setdefault(p, []).append(q)

    def families(self, state: int, partner: int) -> tuple[Family, ...]:
        p, q, word = self._origins[state, partner]
        loop = Pump(self._graph.loop(p, q))
        return tuple((*self._graph.path(0, twin), loop, *word) for twin in (p, q))


def _in_step(machine: Machine, symbols: Word) -> Machine:
    """The same map with one symbol written for each that is read. One that is late is guessed."""
    State = tuple[int, Word, Word]  # with what it has written early, and what has been guessed

    def arcs(state: State, symbol: str) -> Arcs[str]:
        found: list[tuple[Word, State]] = []
        for written, target in machine.arcs(state[0], symbol):
            early, guessed = state[1] + written, state[2]
            if early[: len(guessed)] != guessed[: len(early)]:
                continue
            if len(early) > len(guessed):
                found.append(((early[len(guessed)],), (target, early[len(guessed) + 1 :], ())))
            else:
                still = guessed[len(early) :]
                found += [((guess,), (target, (), (*still, guess))) for guess in symbols]
        return found

    def endings(state: State) -> list[Word]:
        return [() for end in machine.endings(state[0]) if state[1] + end == state[2]]

    return minimal(Transducer((machine.start, (), ()), arcs, endings), symbols)


def _contrast(
    subject: MapSubject, starts: tuple[Family, ...], symbol: str, ends: tuple[Family, ...]
) -> Contrast:
    sides = [(starts[0], ends[0]), (starts[1], ends[0]), (starts[0], ends[1])]
    families = tuple((*start, symbol, *end) for start, end in sides)
    for n in range(1, SHOWN + 1):
        examples, results = [], []
        for family, (start, _) in zip(families, sides, strict=True):
            word, at = word_at(family, n), len(word_at(start, n))
            output = subject.apply(word) or ()
            examples.append(Example(word, output, range(at, at + 1), range(at, at + 1)))
            results.append(output[at : at + 1])
        require(results[0] and results[0] != (symbol,), "the symbol changes")
        require(results[1] == results[2] == (symbol,), "an edit on either side keeps it")
    why = (
        f"In the first word, the marked {symbol} becomes {results[0][0]}. It stays as it is "
        "after an edit more than n symbols to its left, as in the second, "
        "or to its right, as in the third."
    )
    return subject.contrast(families, 1, why, examples)
