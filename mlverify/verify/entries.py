"""The entries of the word lists behind a verdict: a form for its witness, and its exceptions."""

from collections.abc import Iterator
from dataclasses import replace

from mlverify.model import limits
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Difference, Judgement
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Listed, Pattern, joint_alphabet, walk
from mlverify.model.spelling import Spelling
from mlverify.model.verdict import Answer
from mlverify.verify.engines import Options
lazy from mlverify.verify.membership import accepted, judged


def with_forms(verdict: Answer, *patterns: Pattern) -> Answer:
    """Give each word of the witness a form that has its tones, if one of their lists has any."""
    lexicons = list(_lexicons(*patterns))

    def spelt(judgement: Judgement) -> Judgement:
        for lexicon in lexicons:
            if entry := next((e for e in lexicon.read if e.tones == judgement.word), None):
                return replace(judgement, spelling=Spelling.of(entry, lexicon))
        return judgement

    match found := verdict.witness:
        case Judgement() if lexicons:
            return replace(verdict, witness=spelt(found))
        case Difference() if lexicons:
            left, right = (side and spelt(side) for side in found.sides)
            simplest = left if found.simplest is found.left_only else right
            assert simplest
            witness = replace(found, left_only=left, right_only=right, simplest=simplest)
            return replace(verdict, witness=witness)
    return verdict


def _lexicons(*patterns: Pattern) -> Iterator[Lexicon]:
    for part in walk(*patterns, into_maps=False):
        if isinstance(part, Listed) and part.lexicon:
            yield part.lexicon


def with_exceptions(verdict: Answer, left: Pattern, right: Pattern, options: Options) -> Answer:
    """Add to a failed comparison each entry that one side has and the other rejects."""
    if not isinstance(verdict.witness, Difference):
        return verdict
    exceptions: list[Answer] = []
    try:
        with limits.time_limit(options.timeout):
            if verdict.witness.left_only:
                exceptions += _only_in(left, right)
            if verdict.witness.right_only:
                exceptions += _only_in(right, left)
    except NoAnswer as stop:
        return verdict.noting(f"The search for all the exceptions stopped: {stop}.")
    return replace(verdict, exceptions=tuple(exceptions))


def _only_in(inside: Pattern, outside: Pattern) -> list[Answer]:
    alphabet, found = joint_alphabet(inside, outside), list[Answer]()
    for lexicon in _lexicons(inside):
        words = lexicon.words
        sides = zip(*(accepted(p, words, alphabet) for p in (inside, outside)), strict=True)
        odd = {word for word, side in zip(words, sides, strict=True) if side == (True, False)}
        entries = tuple(entry for entry in lexicon.read if entry.tones in odd)
        found += judged(replace(lexicon, entries=entries), outside, Options())
        limits.tick()  # a time-out while judging must not pass for fewer exceptions
    return found
