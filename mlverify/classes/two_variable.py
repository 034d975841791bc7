"""Two-variable: first-order logic with precedence, and only two variables.

By Thérien and Wilke (1998): e y e = e whenever y has only symbols that e has. On the automaton: no
state reaches a twin of its own by the symbols of their common loops.
"""

from collections.abc import Iterator
from functools import cache

from mlverify.automata.kernel.pairs import Pair, Twins
from mlverify.classes.definite import DEFINITE
from mlverify.classes.subject import Procedure, Subject
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump


def _candidates(twins: Twins) -> Iterator[tuple[Pair, int]]:
    """Twins with the symbols of their loops. If no such symbol moves them, neither is reached."""
    for q in twins.graph.absorbing:
        yield from (((p, q), twins.evident(p, q)) for p in range(len(twins.graph)) if p != q)
    yield from sorted(twins.moving.items())


def _refute(subject: Subject) -> Confusion | None:
    if subject.is_in(DEFINITE):  # it has no twins, which is quicker to see than to list them
        return None
    graph = subject.graph
    reached = cache(graph.reached)
    for (p, q), using in _candidates(subject.twins):
        if q in reached(p, using):
            there = graph.path(p, q, using)
            loop = graph.loop(p, q, there[0])
            for symbol in there:
                if symbol not in loop:
                    loop += graph.loop(p, q, symbol)
            start: Family = (*subject.dfa.access(p), Pump(loop))
            why = (
                "One word has an extra stretch, deep inside a long run that keeps repeating every "
                "symbol of that stretch. A sentence with two variables can only step to the next "
                "or the previous occurrence of a symbol, so for large n it never finds the stretch."
            )
            return subject.confusion(start, (*start, *there, Pump(loop)), why)
    return None


TWO_VARIABLE = Procedure(_refute)
