"""Strictly local (McNaughton and Papert 1971): words avoid some substrings.

A pattern is strictly k-local iff k - 1 symbols always show which state the automaton is in, the
sink aside (Caron 2000). So it is strictly local iff no two states other than the sink are twins.
"""

from mlverify.automata.kernel.graph import Walk
from mlverify.automata.kernel.pairs import Image
from mlverify.classes.subject import Forgery, Procedure, Subject
from mlverify.model.alphabet import END, START
from mlverify.model.family import Family, Pump
from mlverify.model.sizes import Sizes
from mlverify.model.views import SUBSTRING
lazy from mlverify.classes.strict import forgery_at


def _ambiguity(subject: Subject) -> Walk[Image]:
    return subject.twins.ambiguity(subject.dfa.live)


def _refute(subject: Subject) -> Forgery | None:
    if (twins := _ambiguity(subject).looping) is None:
        return None
    dfa, (p, q) = subject.dfa, twins[:2]
    loop, ending = Pump(subject.graph.loop(p, q)), dfa.separating_word(p, q)
    if not dfa.is_final(dfa.run(ending, p)):
        p, q = q, p
    beginning: Family = (*dfa.access(q), loop)
    stretches: tuple[tuple[Family, Family], ...] = (
        ((START, *beginning), (*beginning, *(dfa.completion(q) or ()))),
        ((loop, *ending, END), (*dfa.access(p), loop, *ending)),
    )
    return Forgery(SUBSTRING, (*beginning, *ending), stretches)


def _measure(subject: Subject) -> Sizes:
    return Sizes(k=len(_ambiguity(subject).word) + 2 if len(subject.dfa.live) > 1 else 1)


STRICTLY_LOCAL = Procedure(_refute, _measure, lambda s, k, _: forgery_at(s, SUBSTRING, k))
