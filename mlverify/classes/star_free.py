"""Star-free: first-order logic with precedence.

By Schützenberger (1965) and McNaughton and Papert (1971): no word, repeated, takes the automaton
round a cycle of several states. Deciding this is PSPACE-complete, but the states of such a cycle
would be twins that reach each other, which most automata lack.
"""

from collections.abc import Iterator
from itertools import product

from mlverify.automata.kernel.graph import Graph
from mlverify.classes.strictly_local import STRICTLY_LOCAL
from mlverify.classes.subject import Procedure, Subject
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
lazy from mlverify.automata.kernel.holonomy import permuting_words


def _suspects(subject: Subject) -> Iterator[Word]:
    """Short words first, for they make the plainest witness."""
    graph = subject.graph
    for length in (1, 2):
        yield from product(graph.symbols, repeat=length)
    if subject.twins.entangled:
        for component in sorted(graph.components):
            if len(component) > 1:
                yield from permuting_words(graph, component)


def _cycle(graph: Graph, word: Word) -> list[int] | None:
    limits.tick()
    seen: set[int] = set()
    for state in range(len(graph)):
        trail = []
        while state not in seen:
            seen.add(state)
            trail.append(state)
            state = graph.run(word, state)
        if state in trail[:-1]:
            return trail[trail.index(state) :]
    return None


def _refute(subject: Subject) -> Confusion | None:
    tier = subject.tier
    if tier.is_in(STRICTLY_LOCAL) or tier.complement.is_in(STRICTLY_LOCAL):
        return None
    for word in _suspects(tier):
        if cycle := _cycle(tier.graph, word):
            start: Family = (*tier.dfa.access(min(cycle)), Pump(word * len(cycle)))
            why = (
                f"The two words differ by one repetition of {subject.alphabet.spell(word)}, and "
                f"the pattern counts those modulo {len(cycle)}. First-order logic can count only "
                "up to a threshold."
            )
            return tier.confusion(start, (*start, *word), why)
    return None


STAR_FREE = Procedure(_refute)
