"""Membership of a word, and containment of a factor."""

from collections.abc import Sequence
from contextlib import suppress
from contextvars import Context
from dataclasses import replace
from functools import cache, partial
from itertools import compress, count, islice

from mlverify.automata.compile import to_dfa
from mlverify.automata.kernel.dfa import DFA
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import NoAnswer, require
from mlverify.model.evidence import Containment, Judgement
from mlverify.model.explanation import embedded
from mlverify.model.lazy import mapped
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.membership import accepts, embedding, offences
from mlverify.model.pattern import (
    And,
    Forbid,
    ForbidAR,
    Listed,
    Named,
    Not,
    Or,
    Pattern,
    Weighted,
    finite_state,
    walk,
)
from mlverify.model.questions import Membership
from mlverify.model.spelling import SPELT, Spelling
from mlverify.model.unread import Readings, doubt
from mlverify.model.verdict import Answer, Verdict
from mlverify.verify.engines import Options, answer
from mlverify.verify.reasons import Reasons
lazy from mlverify.smt.embedding import leftmost_embedding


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


def accepted(
    pattern: Pattern, words: Sequence[Sequence[str]], alphabet: Alphabet | None = None
) -> list[bool]:
    """Many verdicts: through the DFA, if a small effort builds one and the words repay that.

    The words may be strings over the alphabet, if each of its symbols is one character.
    """
    alphabet = alphabet or pattern.alphabet
    if (whole := _cheap_dfa(pattern, alphabet, len(words))) is not None:
        return whole.accepted(words)
    given = list(filter(None, dict.fromkeys(words)))  # no pattern has the empty word
    distinct = list(map(tuple, given))
    symbols = sum(map(len, distinct))

    @cache
    def of(part: Pattern) -> list[bool]:
        if (dfa := _cheap_dfa(part, alphabet, symbols)) is not None:
            return dfa.accepted(given)
        match part:
            case Named():
                return of(part.body)
            case Not():
                return [not inside for inside in of(part.body)]
            case And() | Or():
                verdicts = zip(*map(of, part.parts), strict=True)
                return list(map(all if isinstance(part, And) else any, verdicts))
            case Listed():
                return list(map(part.words.__contains__, distinct))
            case Forbid():
                return _obeying(part, distinct)
        return [accepts(part, word) for word in distinct]

    if len(given) == len(words):
        return of(pattern)
    return list(map(set(compress(given, of(pattern))).__contains__, words))


def _cheap_dfa(pattern: Pattern, alphabet: Alphabet, budget: int) -> DFA | None:
    if finite_state(pattern) and sum(map(_cost_of_dfa, walk(pattern))) < budget:
        with suppress(NoAnswer), limits.modest():
            return to_dfa(pattern, alphabet)
    return None


def _cost_of_dfa(part: Pattern) -> int:
    """Roughly, as a number of symbols that could be judged directly in that time."""
    if isinstance(part, Forbid | ForbidAR | Listed):
        size = len(part.words if isinstance(part, Listed) else part.factors)
        return 10 * size * len(part.alphabet.names)
    return 0


def _obeying(grammar: Forbid, words: Sequence[Word]) -> list[bool]:
    verdicts = list(map(set(grammar.alphabet.names).issuperset, words))
    known = list(compress(count(), verdicts))
    for number, _ in offences(grammar, list(compress(words, verdicts))):
        verdicts[known[number]] = False
    return verdicts


class _Judge:
    """Of the words of one list. Only a rejection, or a score, comes with its reasons."""

    def __init__(self, lexicon: Lexicon, pattern: Pattern, options: Options) -> None:
        self._pattern, self._options, self._reasons = pattern, options, Reasons(pattern)
        self._alphabet = pattern.alphabet | lexicon.alphabet
        self._scored = any(isinstance(part, Weighted) for part in walk(pattern))
        # The notes and caveats depend on the answer alone, so they are worked out once for each.
        upset_by = partial(_upset_by, pattern)
        self.bare = {
            holds: answer(partial(Verdict, holds, ("direct",)), options, pattern, upset_by=upset_by)
            for holds in (True, False)
        }

    def accepted(self, words: Sequence[Sequence[str]]) -> list[bool]:
        return accepted(self._pattern, words, self._alphabet)

    def verdict(self, word: Word, inside: bool) -> Verdict:
        def with_reasons() -> Verdict:
            judgement = self._reasons.explained(word, self._alphabet)
            require(judgement.accepted == inside, "a word is judged alike alone and in a list")
            return replace(self.bare[inside], witness=judgement)

        if inside and not self._scored:
            return self.bare[True]
        return answer(with_reasons, self._options)


def judged_lazily(
    lexicon: Lexicon, pattern: Pattern, options: Options
) -> tuple[list[Verdict], Sequence[Answer]]:
    """For tone strings: the verdicts, and what `judged` would give, each when it is looked at."""
    assert lexicon.plain
    judge = _Judge(lexicon, pattern, options)
    inside = judge.accepted(lexicon.plain.strings)
    # In an empty context, so that the limits of whatever happens to be asking do not apply.
    verdict = cache(lambda word, inside: Context().run(judge.verdict, word, inside))

    def answer_on(entry: Entry, inside: bool) -> Answer:
        return verdict(entry.tones, inside).answering(Membership(entry), entry.text)

    return list(map(judge.bare.__getitem__, inside)), mapped(answer_on, lexicon.plain, inside)


def judged(lexicon: Lexicon, pattern: Pattern, options: Options) -> list[Answer]:
    """A verdict for each entry."""
    judge, words = _Judge(lexicon, pattern, options), lexicon.words
    verdicts = dict(zip(words, map(judge.verdict, words, judge.accepted(words)), strict=True))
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
    def question() -> Verdict:
        found = leftmost_embedding(factor, host.whole())
        require(found == embedding(factor, host), "z3 and direct search find one embedding")
        witness = Containment(host, factor, found and embedded(factor, *found))
        return Verdict(found is not None, ("smt",), witness=witness)

    return answer(question, options)
