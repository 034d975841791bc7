"""Testing one size of a class by running its scanner beside the automaton.

What a scanner has seen of a word decides what it sees of any longer one. So a pattern is in the
class at that size iff words that look alike to the scanner always lead to one state.
"""

from collections.abc import Callable, Hashable

from mlverify.automata.kernel.graph import Graph
from mlverify.classes.subject import Effort, Subject
from mlverify.model.alphabet import Word
from mlverify.model.evidence import Confusion


def scan[State: Hashable](
    subject: Subject, start: State, step: Callable[[State, int], State], effort: Effort, why: str
) -> Confusion | None:
    """`step` takes what has been seen and the number of a symbol."""
    graph = subject.graph
    first: dict[State, tuple[int, Word]] = {start: (0, ())}
    queue = [start]
    for seen in queue:
        effort.spend(len(graph.symbols))
        state, word = first[seen]
        for i, (symbol, target) in enumerate(graph.arcs(state)):
            after = step(seen, i)
            if (known := first.get(after)) is None:
                first[after] = target, (*word, symbol)
                queue.append(after)
            elif known[0] != target:
                return subject.confusion(known[1], (*word, symbol), why)
    return None


def with_contexts(subject: Subject, size: int, effort: Effort) -> tuple[Graph, list[list[int]]]:
    """The automaton that also remembers its last few symbols, and its states grouped by those."""
    graph = subject.graph
    groups: dict[Word, list[int]] = {}
    done = 0

    def successors(node: tuple[int, Word]) -> list[tuple[int, Word]]:
        nonlocal done
        state, context = node
        effort.spend(len(graph.symbols) * 2)
        forgotten = 0
        if len(context) == size:
            forgotten = 1
            groups.setdefault(context, []).append(done)
        done += 1
        return [(target, (*context, symbol)[forgotten:]) for symbol, target in graph.arcs(state)]

    start: tuple[int, Word] = 0, ()
    remembering = Graph.explore(graph.symbols, start, successors)
    return remembering, [g for g in groups.values() if len(g) > 1]
