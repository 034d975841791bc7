"""Membership of a word, and containment of a factor."""

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, embed
from mlverify.model.errors import require
from mlverify.model.evidence import Containment
from mlverify.model.explanation import embedded, judge
from mlverify.model.pattern import Pattern
from mlverify.model.verdict import Verdict
from mlverify.verify.engines import Options, answer


def member(word: Word, alphabet: Alphabet, pattern: Pattern, options: Options) -> Verdict:
    def question() -> Verdict:
        judgement = judge(pattern, word, alphabet)
        return Verdict(judgement.accepted, True, "direct", witness=judgement)

    return answer(question, options, pattern)


def contains(host: AR, factor: AR, options: Options) -> Verdict:
    from mlverify.smt.embedding import embedding

    def question() -> Verdict:
        found = embedding(factor, host.whole())
        require(found == embed(factor, host.whole()), "z3 and direct search find one embedding")
        witness = Containment(host, factor, found and embedded(factor, *found))
        return Verdict(found is not None, True, "smt", witness=witness)

    return answer(question, options)
