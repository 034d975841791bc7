"""The candidates that survive one constraint, for all inputs at once."""

from collections.abc import Hashable, Iterator
from functools import cache
from math import inf

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.paths import FINISH, START, Paths
from mlverify.automata.rankings.counters import Counter
from mlverify.automata.rankings.gen import Gen, Lattice, Move
from mlverify.automata.rankings.rivals import ComparativeTableau, comparisons
from mlverify.model import limits

REACHES = (2, 4, 8)
# An automaton that has grown by more than this is counting, and a wider reach only swells it.
SPARE_STATES, GROWTH = 100, 8
Leads = tuple[tuple[int, float], ...]  # for each node, by how much its best rival is worse so far


def survivors(gen: Gen, candidates: DFA, counter: Counter) -> DFA | None:
    """None if no automaton was found for them.

    A rival is followed only while the difference stays within some reach. What is left holds all
    the survivors, and is exact if no candidate beats any of it.
    """
    lattice = gen.scored(gen.lattice(candidates), counter, any_length=True)
    if ComparativeTableau(gen, lattice, lattice).holds([0]):
        return candidates
    for reach in REACHES:
        left = unbeaten(gen, lattice, reach)
        rest = gen.scored(gen.lattice(left), counter, any_length=True)
        if ComparativeTableau(gen, rest, lattice).holds([0]):
            return left
        if len(left) > SPARE_STATES + GROWTH * len(lattice.arcs):
            break
    return None


def unbeaten(gen: Gen, lattice: Lattice, reach: float = inf) -> DFA:
    """Without the candidates that a rival beats on the last cost, as far as the reach can tell."""
    onward = gen.by_input(lattice)
    work = 0

    @cache
    def advanced(leads: Leads, read: str | None) -> dict[int, float]:
        found: dict[int, float] = {}
        for node, lead in leads:
            for (_, costs), target in onward[node].get(read, ()):
                if lead + costs[-1] < found.get(target, inf):
                    found[target] = lead + costs[-1]
        return dict(sorted(found.items()))

    def moves(state: tuple[int, Leads]) -> Iterator[tuple[Move, Hashable]]:
        nonlocal work
        node, leads = state
        work += len(leads) * len(lattice.arcs[node])
        limits.within(work, limits.CONTEST, "steps in weighing candidates")
        for (letter, costs), target in lattice.arcs[node]:
            after, cost = advanced(leads, gen.reads[letter]), costs[-1]
            if after[target] < cost:  # a rival has done better, and can go on as this one does
                continue
            # Making a rival look worse than it is can only keep more candidates.
            near = [(to, max(n - cost, -reach)) for to, n in after.items() if n - cost <= reach]
            yield (letter, ()), FINISH if letter is None else (target, tuple(near))

    return gen.dfa([Paths.crawl((START, ((START, 0),)), moves)])


def has_ties(gen: Gen, candidates: DFA) -> bool:
    lattice = gen.lattice(candidates)
    return any(a != b for own in comparisons(gen, lattice, lattice).arcs for (a, b, _), _ in own)
