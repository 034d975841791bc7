"""The simplest word that some NFAs accept and another rejects, with none of them determinised.

The search guesses a run of each wanted machine, and follows all runs of the unwanted one. Where
two words give the same guesses, the one that leaves fewer unwanted runs alive does at least as
well, so the other is dropped (the antichains of De Wulf, Doyen, Henzinger and Raskin 2006).
A guess is dropped too if an unwanted run that is alive can follow all its moves (a simulation).
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import product
from math import inf, prod
from operator import contains, getitem

from mlverify.automata.kernel.sparse import Sparse, States
from mlverify.model import limits
from mlverify.model.alphabet import Word

RIVALS = 24  # sets that a new one is held against; with no end to them, time would be quadratic
ARC = 2  # steps of the search, for each arc that it follows
WORTH_IT = 1  # steps of the search, for each pair of states, before a simulation is computed

Guess = tuple[int, ...]  # a state of each wanted machine
Trail = tuple[str, "Trail"] | None  # the symbols read, last first
Layer = dict[tuple[Guess, States], Trail]


def simplest_word(wanted: Sequence[Sparse], unwanted: Sparse, longest: float = inf) -> Word | None:
    """It is not the empty one. The search starts from whichever end of the word is easier."""
    machines = [*wanted, unwanted]
    forward, backward = _Search(machines), _Search([each.mirrored for each in machines])
    finals = [machine.finals for machine in machines]

    def from_the_left(starts: list[States], most: float) -> Word | None:
        return forward.shortest(starts, finals, most)

    def from_the_right(starts: list[States], most: float) -> Word | None:
        word = backward.shortest(finals, starts, most)
        return word and word[::-1]

    def simplest(shortest: Callable[[list[States], float], Word | None]) -> Word | None:
        """A shortest word, and then the first symbol that will do at each place in turn."""
        states = [machine.starts for machine in machines]
        if (word := shortest(states, longest)) is None:
            return None
        for at in range(len(word)):
            for symbol in unwanted.symbols[: unwanted.symbols.index(word[at])]:
                after = forward.step(states, symbol)
                rest = () if _accepted(after, finals) else shortest(after, len(word) - at - 1)
                if rest is not None:
                    word = (*word[:at], symbol, *rest)
                    break
            states = forward.step(states, word[at])
        return word

    return limits.race(partial(simplest, from_the_left), partial(simplest, from_the_right))


def _accepted(states: Sequence[States], finals: Sequence[States]) -> bool:
    *wanted, unwanted = (not here.isdisjoint(f) for here, f in zip(states, finals, strict=True))
    return all(wanted) and not unwanted


class _Search:
    """In one direction. The last machine is the unwanted one."""

    def __init__(self, machines: Sequence[Sparse]) -> None:
        self._machines = machines
        self._targets = {
            symbol: [machine.targets[symbol] for machine in machines]
            for symbol in machines[0].symbols
        }

    def step(self, states: Sequence[States], symbol: str) -> list[States]:
        return list(map(_image, self._targets[symbol], states))

    def shortest(
        self, starts: Sequence[States], finals: Sequence[States], longest: float
    ) -> Word | None:
        limits.within(prod(map(len, starts[:-1])), limits.STATES, "automaton states")
        layer: Layer = {(guess, starts[-1]): None for guess in product(*map(sorted, starts[:-1]))}
        seen = set(layer)
        rivals = defaultdict(list, {guess: [alive] for guess, alive in layer})
        *wanted, unwanted = self._machines
        followers: list[list[States]] = []
        length = work = 0
        while layer and length < longest:
            length += 1
            if not followers and work > WORTH_IT * sum(map(len, wanted)) * len(unwanted):
                pairs = zip(wanted, finals, strict=False)
                followers = [_followers(each, own, unwanted, finals[-1]) for each, own in pairs]
            work += ARC * len(layer) * len(self._targets) * len(self._machines)
            limits.within(work, limits.CELLS, "automaton transitions")
            reached = self._following(layer, len(seen))
            layer = {}
            for point in sorted(reached, key=lambda point: len(point[1])):
                guess, alive = point
                # This comes first, as the empty word is a rival but no answer.
                if all(map(contains, finals, guess)) and alive.isdisjoint(finals[-1]):
                    return _word(reached[point])
                work += len(guess) + len(alive)
                if point in seen or any(map(alive.issuperset, rivals[guess])):
                    continue
                if not all(map(alive.isdisjoint, map(getitem, followers, guess))):
                    continue
                seen.add(point)
                layer[point] = reached[point]
                if len(rivals[guess]) < RIVALS:
                    rivals[guess].append(alive)
            limits.within(work, limits.CELLS, "automaton transitions")
        return None

    def _following(self, layer: Layer, seen: int) -> Layer:
        reached: Layer = {}
        for symbol, (*wanted, unwanted) in self._targets.items():
            images: dict[States, States] = {}
            for (guess, alive), trail in layer.items():
                for after in product(*map(getitem, wanted, guess)):
                    if alive not in images:
                        images[alive] = _image(unwanted, alive)
                    reached.setdefault((after, images[alive]), (symbol, trail))
                    if not len(reached) % 256:
                        limits.within(seen + len(reached), limits.STATES, "automaton states")
        limits.within(seen + len(reached), limits.STATES, "automaton states")
        return reached


def _followers(leader: Sparse, finals: States, other: Sparse, its_finals: States) -> list[States]:
    """For each state, those of the other machine that can match its every move, and so accept."""
    everywhere = frozenset(range(len(other)))
    found = [its_finals if state in finals else everywhere for state in range(len(leader))]
    changed = dict.fromkeys([*range(len(leader)), *sorted(finals)])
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
