"""Patterns that come from word lists and from learners."""

from pathlib import Path

from mlverify.formats.convention import Convention
from mlverify.learners.settings import Learning
from mlverify.model.alphabet import Alphabet
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Lesson, Listed, Named, Pattern
from mlverify.model.reading import Reading


def word_list(path: Path, convention: Convention, declared: Alphabet | None) -> Listed:
    from mlverify.formats.wordlist import read_lexicon

    return listed(read_lexicon(path, convention, declared), declared)


def listed(lexicon: Lexicon, declared: Alphabet | None) -> Listed:
    from mlverify.formats.wordlist import require_representative

    require_representative(lexicon)
    alphabet = declared | lexicon.alphabet if declared else lexicon.alphabet
    return Listed(alphabet, frozenset(lexicon.words), lexicon, Reading.of(lexicon))


def learned(name: str, source: Pattern, settings: Learning, bound: int | None) -> Named:
    from mlverify.learners.learn import learn

    found = learn(source, settings, bound)
    # Weights and an induced tier can change either way when there are more data.
    induces_tier = settings.learner == "tier-strictly-local" and settings.tier is None
    monotone = settings.learner != "maxent" and not induces_tier
    lesson = Lesson(source, monotone, found.taught_up_to)
    return Named(found.pattern.alphabet, name, found.pattern, lesson)
