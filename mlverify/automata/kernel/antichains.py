"""The simplest word that some NFAs accept and another rejects, with none of them determinised.

The search guesses a run of each wanted machine, and follows all runs of the unwanted one. Where
two words give the same guesses, the one that leaves fewer unwanted runs alive does at least as
well, so the other is dropped (the antichains of De Wulf, Doyen, Henzinger and Raskin 2006).
A guess is dropped too if an unwanted run that is alive can follow all its moves (a simulation).
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, chain, product
from math import inf, prod
from operator import contains, getitem
from typing import NamedTuple

from mlverify.automata.kernel.sparse import Sparse, States
from mlverify.model import limits
from mlverify.model.alphabet import Word

RIVALS = 24  # sets that a new one is held against; with no end to them, time would be quadratic
ARC = 2  # steps of the search, for each arc that it follows
WORTH_IT = 1  # steps of the search, for each pair of states, before a simulation is computed

Guess = tuple[int, ...]  # a state of each wanted machine
Trail = tuple[str, "Trail"] | None  # the symbols read, last first


class _Prefix(NamedTuple):
    """Where one word leads."""

    trail: Trail
    guesses: list[Guess]
    alive: States  # in the unwanted machine

    def meets(self, ends: Sequence[States]) -> bool:
        """Whether the wanted machines can be in these states, and the unwanted one cannot."""
        return self.alive.isdisjoint(ends[-1]) and any(
            all(map(contains, ends, guess)) for guess in self.guesses
        )


def simplest_word(wanted: Sequence[Sparse], unwanted: Sparse, longest: float = inf) -> Word | None:
    """It is not the empty one. The search starts from whichever end of the word is easier."""
    machines = [*wanted, unwanted]
    return limits.race(
        lambda: _from_the_left(machines, longest), lambda: _from_the_right(machines, longest)
    )


def _from_the_left(machines: Sequence[Sparse], longest: float) -> Word | None:
    """A shortest word and, unless it must be the first, an earlier symbol at each place in turn."""
    search = _Search(machines)
    if (word := search.shortest(longest)) is None or search.in_order:
        return word
    symbols, states = machines[0].symbols, [machine.starts for machine in machines]
    for at in range(len(word) - 1):
        for symbol in symbols[: symbols.index(word[at])]:
            search = _Search(machines, _step(machines, states, symbol))
            if rest := search.shortest(len(word) - at - 1):
                word = (*word[:at], symbol, *rest)
                if search.in_order:
                    return word
                break
        states = _step(machines, states, word[at])
    finals = [machine.finals for machine in machines]
    return (*word[:-1], next(s for s in symbols if _accepted(_step(machines, states, s), finals)))


def _from_the_right(machines: Sequence[Sparse], longest: float) -> Word | None:
    """The search has kept the best endings of each length, which show what can be completed."""
    search = _Search([machine.mirrored for machine in machines])
    if search.shortest(longest) is None:
        return None
    word, states = [], [machine.starts for machine in machines]
    for endings in reversed(search.layers):
        steps = ((symbol, _step(machines, states, symbol)) for symbol in machines[0].symbols)
        symbol, states = next(step for step in steps if any(e.meets(step[1]) for e in endings))
        word.append(symbol)
    return tuple(word)


def _step(machines: Sequence[Sparse], states: Sequence[States], symbol: str) -> list[States]:
    return [_image(each.targets[symbol], here) for each, here in zip(machines, states, strict=True)]


def _accepted(states: Sequence[States], finals: Sequence[States]) -> bool:
    *wanted, unwanted = (not here.isdisjoint(f) for here, f in zip(states, finals, strict=True))
    return all(wanted) and not unwanted


class _Search:
    """Breadth first, each layer in the alphabet's order. The last machine is the unwanted one."""

    def __init__(self, machines: Sequence[Sparse], starts: Sequence[States] = ()) -> None:
        *guessed, alive = starts or [machine.starts for machine in machines]
        limits.within(prod(map(len, guessed)), limits.STATES, "automaton states")
        guesses = list(product(*guessed))
        self.layers = [[_Prefix(None, guesses, alive)]]
        self.in_order = True  # no word has been dropped for one that comes after it
        self._machines = machines
        self._targets = {s: [each.targets[s] for each in machines] for s in machines[0].symbols}
        self._seen = {(guess, alive) for guess in guesses}
        # For each guess, the unwanted runs of some words that reach it, and those words' ranks.
        self._rivals = defaultdict(dict, {guess: {alive: 0} for guess in guesses})
        self._followers: list[list[States]] = []
        self._ranked = 1
        self._work = 0

    def shortest(self, longest: float) -> Word | None:
        finals = [machine.finals for machine in self._machines]
        *wanted, unwanted = self._machines
        pairs = sum(map(len, wanted)) * len(unwanted)
        while self.layers[-1] and len(self.layers) <= longest:
            if not self._followers and self._work > WORTH_IT * pairs:
                self._followers = [_followers(each, unwanted) for each in wanted]
            longer = []
            for prefix in self._extended(self.layers[-1]):
                # This comes before pruning, as the empty word is a rival but no answer.
                if prefix.meets(finals):
                    return _word(prefix.trail)
                longer.append(prefix)
            self.layers.append(self._pruned(longer))
        return None

    def _extended(self, layer: list[_Prefix]) -> Iterator[_Prefix]:
        known = len(self._seen)
        for trail, guesses, alive in layer:
            for symbol, (*wanted, unwanted) in self._targets.items():
                choices = [product(*map(getitem, wanted, guess)) for guess in guesses]
                reached: set[Guess] = set()
                for arcs in batched(chain.from_iterable(choices), 256, strict=False):
                    reached.update(arcs)
                    self._work += ARC * len(arcs) * len(self._machines)
                    limits.within(self._work, limits.CELLS, "automaton transitions")
                    limits.within(known + len(reached), limits.STATES, "automaton states")
                if reached:
                    known += len(reached)
                    self._work += len(alive)
                    yield _Prefix((symbol, trail), list(reached), _image(unwanted, alive))

    def _pruned(self, layer: list[_Prefix]) -> list[_Prefix]:
        """The words that leave fewest unwanted runs go first, as they may outdo the others."""
        for at, (_, guesses, alive) in sorted(enumerate(layer), key=lambda at: len(at[1].alive)):
            limits.tick()
            guesses[:] = [guess for guess in guesses if self._keep(guess, alive, self._ranked + at)]
        self._ranked += len(layer)
        return [prefix for prefix in layer if prefix.guesses]

    def _keep(self, guess: Guess, alive: States, rank: int) -> bool:
        if (guess, alive) in self._seen:
            return False
        if not all(map(alive.isdisjoint, map(getitem, self._followers, guess))):
            return False
        rivals = self._rivals[guess]
        if (better := next(filter(alive.issuperset, rivals), None)) is not None:
            self.in_order &= rivals[better] < rank
            return False
        self._seen.add((guess, alive))
        if len(rivals) < RIVALS:
            rivals[alive] = rank
        return True


def _followers(leader: Sparse, other: Sparse) -> list[States]:
    """For each state, those of the other machine that can match its every move, and so accept."""
    everywhere = frozenset(range(len(other)))
    found = [other.finals if state in leader.finals else everywhere for state in range(len(leader))]
    changed = dict.fromkeys([*range(len(leader)), *sorted(leader.finals)])
    while changed:
        limits.tick()
        target, _ = changed.popitem()
        for symbol, sources in leader.mirrored.targets.items():
            able = _image(other.mirrored.targets[symbol], found[target] if sources[target] else ())
            for source in sources[target]:
                if not found[source] <= able:
                    found[source] &= able
                    changed[source] = None
    return found


def _image(targets: list[list[int]], states: Iterable[int]) -> States:
    return frozenset().union(*map(targets.__getitem__, states))


def _word(trail: Trail) -> Word:
    word = []
    while trail:
        symbol, trail = trail
        word.append(symbol)
    return tuple(reversed(word))
