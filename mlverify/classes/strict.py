"""What the strict classes share: a grammar of size k exists iff there is no impostor at k."""

from mlverify.automata.impostors import Factors
from mlverify.automata.projection import member_with
from mlverify.classes.subject import Forgery, Subject
from mlverify.model.factors import View


def forgery_at(subject: Subject, view: View, k: int) -> Forgery | None:
    # Not the tier's own automaton: its empty word stands for real words, of off-tier symbols.
    dfa, outside = subject.whole, ~subject.whole
    if subject.dfa.alphabet != dfa.alphabet:
        view = View("tier", subject.dfa.alphabet.names)
    dfa, outside = dfa.with_empty_word(False), outside.with_empty_word(False)
    if (word := Factors(dfa).impostor(outside, ((view, k),))) is None:
        return None
    factors = view.factors(dfa.alphabet, word, k)
    return Forgery(view, word, tuple((f, member_with(dfa, view, f) or ()) for f in factors))
