"""The machine that finds many substrings of a word's views in one pass."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache

from mlverify.automata.kernel.dfa import letters_by
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.views import State, View

Found = tuple[int, ...]  # factors, by their numbers
Arc = tuple[Found, int]  # what is found on the way, and the state that follows


class _Dictionary:
    """Aho and Corasick's machine. A state is a proper prefix of some factor, and 0 starts."""

    def __init__(self, factors: Sequence[tuple[int, Word]]) -> None:
        children: list[dict[str, int]] = [{}]
        ending: list[dict[str, Found]] = [{}]
        for number, factor in factors:
            node = 0
            for symbol in factor[:-1]:
                node = children[node].setdefault(symbol, len(children))
                if node == len(children):
                    limits.within(node, limits.STATES, "automaton states")
                    children.append({})
                    ending.append({})
            ending[node][factor[-1]] = (*ending[node].get(factor[-1], ()), number)
        self.symbols = set[str]().union(*children, *ending)
        self._arcs: list[dict[str, Arc]] = [{}] * len(children)
        queue, cells = [(0, 0)], 0  # each node with its longest suffix
        for node, shorter in queue:
            inherited = self._arcs[shorter]
            arcs = self._arcs[node] = dict(inherited)
            for symbol, found in ending[node].items():
                more, target = inherited.get(symbol, ((), 0))
                arcs[symbol] = found + more, target
            for symbol, child in children[node].items():
                found, suffix = arcs.get(symbol, ((), 0))
                arcs[symbol] = found, child
                queue.append((child, suffix))
            cells += len(arcs)
            limits.within(cells, limits.CELLS, "automaton transitions")

    def read(self, node: int, symbols: Word) -> Arc:
        found: Found = ()
        for symbol in symbols:
            more, node = self._arcs[node].get(symbol, ((), 0))
            found += more
        return found, node


class _Numbers[Key: Hashable]:
    def __init__(self) -> None:
        self.keys: list[Key] = []
        self._numbers: dict[Key, int] = {}

    def of(self, key: Key) -> int:
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self.keys)
            self.keys.append(key)
        return number


class Finder:
    """A deterministic machine, built as it is used. It has one arc for each of its `letters`."""

    def __init__(self, alphabet: Alphabet, factors: Sequence[tuple[View, Word]]) -> None:
        by_view = defaultdict[View, list[tuple[int, Word]]](list)
        for number, (view, factor) in enumerate(factors):
            by_view[view].append((number, factor))
        self._parts = [(view, _Dictionary(own)) for view, own in by_view.items()]
        self.letters = letters_by(alphabet, self.behaviour)
        self.column = {name: at for at, names in enumerate(self.letters) for name in names}
        self._symbols = [alphabet[names[0]] for names in self.letters]
        self._states = _Numbers[tuple[tuple[State, int], ...]]()
        starts = [dictionary.read(0, (START,)) for _, dictionary in self._parts]
        self.beginning: Found = sum((found for found, _ in starts), ())
        self._states.of(tuple((None, node) for _, node in starts))
        self.arcs, self._steps = cache(self._arcs), cache(self._view_steps)

    def behaviour(self, symbol: Symbol) -> Hashable:
        def in_view(view: View, known: set[str]) -> Hashable:
            return view.behaviour(symbol, lambda written: written in known and written)

        return tuple(in_view(view, dictionary.symbols) for view, dictionary in self._parts)

    def ending(self, state: int) -> Found:
        """What is found if the word ends here."""
        parts = zip(self._parts, self._states.keys[state], strict=True)
        return sum((dictionary.read(node, (END,))[0] for (_, dictionary), (_, node) in parts), ())

    def _arcs(self, state: int) -> list[Arc]:
        known = len(self._states.keys)
        limits.within(known, limits.STATES, "automaton states")
        limits.within(state * len(self.letters), limits.CELLS, "automaton transitions")
        found: list[Found] = [()] * len(self.letters)
        targets: list[tuple[tuple[State, int], ...]] = [()] * len(self.letters)
        for (view, dictionary), (seen, node) in zip(
            self._parts, self._states.keys[state], strict=True
        ):
            for at, (written, after) in enumerate(self._steps(view, seen)):
                more, target = dictionary.read(node, written)
                found[at] += more
                targets[at] += ((after, target),)
        return list(zip(found, map(self._states.of, targets), strict=True))

    def _view_steps(self, view: View, state: State) -> list[tuple[Word, State]]:
        return [view.step(state, symbol) for symbol in self._symbols]
