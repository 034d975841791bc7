"""What the strict classes share: a grammar of size k exists iff there is no impostor at k."""

from mlverify.automata.impostors import Factors
from mlverify.automata.projection import member_with
from mlverify.classes.subject import Forgery, Subject
from mlverify.model.views import TierView, View


def forgery_at(subject: Subject, view: View, k: int) -> Forgery | None:
    # Not the tier's own automaton: its empty word stands for real words, of off-tier symbols.
    dfa = subject.whole.with_empty_word(False)
    if subject.dfa.alphabet != dfa.alphabet:
        view = TierView(subject.dfa.alphabet.names)
    if (word := Factors(dfa).impostor(dfa.outside(), ((view, k),))) is None:
        return None
    factors = view.factors(dfa.alphabet, word, k)
    return Forgery(view, word, tuple((f, member_with(dfa, view, f) or ()) for f in factors))
