"""The classes that see only the edges of a word: its last k symbols, its first k, or both.

Definite (Perles, Rabin and Shamir 1963), xe = e: no two states are twins.
Reverse definite (Brzozowski 1962), ex = e: only a state that is never left has a loop.
Generalised definite (Ginzburg 1966), exe = e: only a component that is never left has a loop, and
it has no twins.
"""

from mlverify.automata.kernel.graph import Walk
from mlverify.automata.kernel.pairs import Image
from mlverify.classes.scanning import scan
from mlverify.classes.subject import Effort, Procedure, Subject, count
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes

Edges = tuple[tuple[int, ...], tuple[int, ...]]


def see_edges(seen: Edges, symbol: int, first: int, last: int) -> Edges:
    """The first and the last few symbols of a word that has grown by one."""
    beginning, ending = (*seen[0], symbol), (*seen[1], symbol)
    if len(ending) > last:
        ending = ending[1:]
    return beginning[:first], ending


def _undecided_ending(subject: Subject) -> Walk[Image]:
    return subject.twins.ambiguity(tuple(range(len(subject.graph))))


def _refute_definite(subject: Subject) -> Confusion | None:
    if (twins := _undecided_ending(subject).looping) is None:
        return None
    p, q = twins[:2]
    loop, access = Pump(subject.graph.loop(p, q)), subject.dfa.access
    why = "The two words end in the same n symbols, so no window on the end is wide enough."
    return subject.confusion((*access(p), loop), (*access(q), loop), why)


def _refute_definite_at(subject: Subject, k: int, _: Effort) -> Confusion | None:
    ending, dfa = _undecided_ending(subject).word[:k], subject.dfa
    if len(ending) < k:
        return None
    other = next(q for q in range(len(dfa)) if dfa.run(ending, q) != dfa.run(ending))
    why = f"The two words end in the same {count(k, 'symbol')}."
    return subject.confusion(ending, dfa.access(other) + ending, why)


def _undecided_beginning(subject: Subject) -> Walk[int]:
    """The longest word that does not lead into a component which is never left."""
    return subject.graph.longest_path(lambda _, target: target in subject.graph.transient)


def _fork(subject: Subject, start: Family, why: str) -> Confusion:
    """A beginning that has both a member and a non-member to follow it."""
    state = subject.settle(start)[0]
    good, bad = (side.dfa.completion(state) or () for side in (subject, subject.complement))
    return subject.confusion(start + good, start + bad, why)


def _refute_reverse(subject: Subject) -> Confusion | None:
    graph = subject.graph
    looping = graph.looping().difference(graph.absorbing)
    if (state := min(looping, default=None)) is None:
        return None
    why = "The two words begin with the same n symbols, so no window on the start is wide enough."
    return _fork(subject, (*subject.dfa.access(state), Pump(graph.loop(state))), why)


def _refute_reverse_at(subject: Subject, k: int, _: Effort) -> Confusion | None:
    beginning = _undecided_beginning(subject).word[:k]
    why = f"The two words begin with the same {count(k, 'symbol')}."
    return _fork(subject, beginning, why) if len(beginning) == k else None


def _refute_generalised(subject: Subject) -> Confusion | None:
    graph = subject.graph
    looping = graph.looping() & graph.transient
    if looping:
        p = min(looping, key=lambda p: (not graph.stays[p], p))
        way = graph.path_to(p, lambda q: graph.component[q] != graph.component[p])
        word = graph.loop(p)
        loop = Pump(word * len(graph.cycle(word, graph.run(way, p))))
    elif twins := subject.twins.entangled:
        p, way, loop = twins[0], graph.path(*twins), Pump(graph.loop(*twins))
    else:
        return None
    start: Family = (*subject.dfa.access(p), loop)
    why = (
        "The two words have the same first n symbols and the same last n, so no windows on the "
        "edges are wide enough."
    )
    return subject.confusion(start, (*start, *way, loop), why)


def _refute_generalised_at(subject: Subject, k: int, effort: Effort) -> Confusion | None:
    why = f"The two words begin with the same {count(k, 'symbol')}, and end in the same."
    start: Edges = (), ()
    return scan(subject, start, lambda seen, a: see_edges(seen, a, k, k), effort, why)


def _measure_generalised(subject: Subject) -> Sizes:
    # The beginning chooses a component that is never left, and the ending a state within it.
    components, ambiguity = subject.graph.components, subject.twins.ambiguity
    endings = [len(ambiguity(tuple(states)).word) + 1 for states in components if len(states) > 1]
    bound = len(_undecided_beginning(subject).word) + 1 + max(endings, default=0)
    return subject.least_k(_refute_generalised_at, min([bound, *subject.sizes(DEFINITE, REVERSE)]))


DEFINITE = Procedure(
    _refute_definite, lambda s: Sizes(k=len(_undecided_ending(s).word) + 1), _refute_definite_at
)
REVERSE = Procedure(
    _refute_reverse, lambda s: Sizes(k=len(_undecided_beginning(s).word) + 1), _refute_reverse_at
)
GENERALISED = Procedure(_refute_generalised, _measure_generalised, _refute_generalised_at)
