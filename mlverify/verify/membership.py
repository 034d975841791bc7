"""Membership of a word, and containment of a factor."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from mlverify.automata.compile import to_dfa
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import NoAnswer, require
from mlverify.model.evidence import Containment, Judgement
from mlverify.model.explanation import embedded
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.membership import accepts, embedding
from mlverify.model.pattern import Pattern, Weighted, finite_state, walk
from mlverify.model.questions import Membership
from mlverify.model.spelling import SPELT, Spelling
from mlverify.model.unread import Readings, doubt
from mlverify.model.verdict import Answer, Verdict
from mlverify.verify.engines import Options, answer
from mlverify.verify.reasons import Reasons


def member(
    word: Word,
    alphabet: Alphabet,
    pattern: Pattern,
    options: Options,
    reasons: Reasons | None = None,
) -> Verdict:
    """Questions about one pattern are quicker if they share its `reasons`."""

    def question() -> Verdict:
        judgement = (reasons or Reasons(pattern)).explained(word, alphabet)
        return Verdict(judgement.accepted, ("direct",), witness=judgement)

    return answer(question, options, pattern, upset_by=partial(_upset_by, pattern))


def _upset_by(pattern: Pattern, verdict: Verdict) -> Readings:
    return doubt(pattern).losses if verdict.holds else doubt(pattern).gains


def acceptor(
    pattern: Pattern, alphabet: Alphabet | None = None
) -> Callable[[Iterable[Word]], list[bool]]:
    """For judging many words: through the DFA, if a small effort builds one."""

    test: Callable[[Word], bool] = partial(accepts, pattern)
    if finite_state(pattern):
        with suppress(NoAnswer), limits.modest():
            test = to_dfa(pattern, alphabet).accepts
    return lambda words: list(map(test, words))


def judged(lexicon: Lexicon, pattern: Pattern, options: Options) -> list[Answer]:
    """A verdict for each entry. Only a rejection, or a score, comes with its reasons."""
    alphabet = pattern.alphabet | lexicon.alphabet
    scored = any(isinstance(part, Weighted) for part in walk(pattern))
    # The notes and caveats depend on the answer alone, so they are worked out once for each.
    upset_by = partial(_upset_by, pattern)
    bare = {
        holds: answer(partial(Verdict, holds, ("direct",)), options, pattern, upset_by=upset_by)
        for holds in (True, False)
    }
    reasons = Reasons(pattern)

    def with_reasons(word: Word) -> Verdict:
        judgement = reasons.explained(word, alphabet)
        return replace(bare[judgement.accepted], witness=judgement)

    verdicts: dict[Word, Verdict] = {}
    for word, inside in zip(lexicon.words, acceptor(pattern, alphabet)(lexicon.words), strict=True):
        if inside and not scored:
            verdicts[word] = bare[True]
        else:
            verdicts[word] = answer(partial(with_reasons, word), options)

    to_spell = set(islice((word for word, v in verdicts.items() if v.holds is False), SPELT))

    def verdict_on(entry: Entry) -> Verdict:
        if entry.tones is None:
            return Verdict.unanswered("direct", f"not read: {entry.error}")
        if entry.tones in to_spell:
            to_spell.remove(entry.tones)
            return with_spelling(verdicts[entry.tones], Spelling.of(entry, lexicon))
        return verdicts[entry.tones]

    return [verdict_on(e).answering(Membership(e), e.text) for e in lexicon.entries if not e.phrase]


def with_spelling(verdict: Verdict, spelling: Spelling | None) -> Verdict:
    if spelling is None or not isinstance(verdict.witness, Judgement):
        return verdict
    return replace(verdict, witness=replace(verdict.witness, spelling=spelling))


def contains(host: AR, factor: AR, options: Options) -> Verdict:
    from mlverify.smt.embedding import leftmost_embedding

    def question() -> Verdict:
        found = leftmost_embedding(factor, host.whole())
        require(found == embedding(factor, host), "z3 and direct search find one embedding")
        witness = Containment(host, factor, found and embedded(factor, *found))
        return Verdict(found is not None, ("smt",), witness=witness)

    return answer(question, options)
