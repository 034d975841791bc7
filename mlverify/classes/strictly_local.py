"""Strictly local (McNaughton and Papert 1971): words avoid some substrings.

A pattern is strictly k-local iff k - 1 symbols always show which state the automaton is in, the
sink aside (Caron 2000). So it is strictly local iff no two states other than the sink are twins.
"""

from mlverify.automata.graph import Walk
from mlverify.automata.pairs import Image
from mlverify.classes.strict import forgery_at
from mlverify.classes.subject import Forgery, Parameters, Procedure, Subject
from mlverify.model.alphabet import END, START
from mlverify.model.factors import SUBSTRING
from mlverify.model.family import Family, Pump


def _live(subject: Subject) -> Image:
    return tuple(state for state in range(len(subject.dfa)) if state != subject.dfa.sink)


def _ambiguity(subject: Subject) -> Walk[Image]:
    return subject.twins.ambiguity(_live(subject))


def _refute(subject: Subject) -> Forgery | None:
    if (twins := _ambiguity(subject).looping) is None:
        return None
    dfa, (p, q) = subject.dfa, twins[:2]
    loop, ending = Pump(subject.graph.loop(p, q)), subject.separator(p, q)
    if not dfa.final[dfa.run(ending, p)]:
        p, q = q, p
    beginning: Family = (*dfa.access(q), loop)
    stretches: tuple[tuple[Family, Family], ...] = (
        ((START, *beginning), (*beginning, *(dfa.completion(q) or ()))),
        ((loop, *ending, END), (*dfa.access(p), loop, *ending)),
    )
    return Forgery(SUBSTRING, (*beginning, *ending), stretches)


def _measure(subject: Subject) -> Parameters:
    return {"k": len(_ambiguity(subject).word) + 2 if len(_live(subject)) > 1 else 1}


STRICTLY_LOCAL = Procedure(_refute, _measure, lambda s, k, _: forgery_at(s, SUBSTRING, k))
