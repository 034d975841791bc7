"""What the strict classes share: a grammar of size k exists iff there is no impostor at k."""

from mlverify.automata.graph import sure_path
from mlverify.automata.impostors import Factors
from mlverify.classes.subject import Forgery, Subject
from mlverify.model.alphabet import END, START, Word
from mlverify.model.factors import View


def forgery_at(subject: Subject, view: View, k: int) -> Forgery | None:
    # Not the tier's own automaton: its empty word stands for real words, of off-tier symbols.
    dfa, outside = subject.whole, ~subject.whole
    if subject.dfa.alphabet != dfa.alphabet:
        view = View("tier", subject.dfa.alphabet.names)
    if not subject.empty_word_counts:
        dfa, outside = dfa.with_empty_word(False), outside.with_empty_word(False)
    if (word := Factors(dfa).impostor(outside, ((view, k),))) is None:
        return None

    def member_with(factor: Word) -> Word:
        body = tuple(symbol for symbol in factor if symbol not in (START, END))

        def step(at: tuple[int, int], symbol: str) -> list[tuple[int, int]]:
            state, done = dfa.run((symbol,), at[0]), at[1]
            may_skip = (done == 0 and START not in factor) or (
                done == len(body) and END not in factor
            )
            matches = body[done : done + 1] == (symbol,)
            return [(state, done + 1)] * matches + [(state, done)] * (
                may_skip or not view.contiguous
            )

        names = dfa.alphabet.names
        return sure_path(names, (0, 0), step, lambda at: dfa.final[at[0]] and at[1] == len(body))

    factors = view.factors(dfa.alphabet, word, k)
    return Forgery(view, word, tuple((factor, member_with(factor)) for factor in factors))
