"""Finite: a list of words. A pattern is finite iff no loop lies on the way to a member."""

from mlverify.classes.subject import Procedure, Subject
from mlverify.model.evidence import Confusion
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes


def _refute(subject: Subject) -> Confusion | None:
    dfa, graph = subject.dfa, subject.graph
    looping = graph.looping() - {dfa.sink}
    if not looping:
        return None
    state = min(looping)
    family: Family = (*dfa.access(state), Pump(graph.loop(state)), *(dfa.completion(state) or ()))
    if subject.complemented:
        why = "No word of this family is in the pattern, so no list holds all that it leaves out."
        return Confusion(subject.alphabet, None, family, 1, why)
    why = "Every word of this family is in the pattern, so no list holds all of its members."
    return Confusion(subject.alphabet, family, None, 1, why)


def _measure(subject: Subject) -> Sizes:
    longest = subject.graph.longest_path(lambda _, target: target != subject.dfa.sink)
    return Sizes(length=len(longest.word))


FINITE = Procedure(_refute, _measure)
