"""Patterns and maps that come from files and from learners."""

from pathlib import Path

from mlverify.model.alphabet import Alphabet
from mlverify.model.lazy import LazySet
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Acceptor, Lesson, Listed, Map, Named, Pattern
from mlverify.model.reading import Reading
lazy from mlverify.formats.att.reading import Dialect, read_machine
lazy from mlverify.formats.convention import Convention
lazy from mlverify.formats.wordlist import read_lexicon, require_representative
lazy from mlverify.learners.learn import learn
lazy from mlverify.learners.settings import Learning
lazy from mlverify.spec.maps import transduction


def word_list(path: Path, convention: Convention, declared: Alphabet | None) -> Listed:
    return listed(read_lexicon(path, convention, declared), declared)


def listed(lexicon: Lexicon, declared: Alphabet | None) -> Listed:
    require_representative(lexicon)
    alphabet = declared | lexicon.alphabet if declared else lexicon.alphabet
    return Listed(alphabet, LazySet(lambda: lexicon.words), lexicon, Reading.of(lexicon))


def learned(name: str, source: Pattern, settings: Learning, bound: int | None) -> Named:
    found = learn(source, settings, bound)
    # Weights and an induced tier can change either way when there are more data.
    monotone = settings.learner != "maxent" and not settings.induces_tier
    lesson = Lesson(source, monotone, found.taught_up_to)
    return Named(found.pattern.alphabet, name, found.pattern, lesson)


def att(path: Path, declared: Alphabet | None, given: Dialect | None, name: str) -> Acceptor | Map:
    machine = read_machine(path, declared, given)
    if isinstance(machine, Acceptor):
        return machine
    return transduction(name, machine)
