"""Every finite-state pattern as a minimal DFA."""

from collections.abc import Callable
from functools import partial
from operator import and_, or_
from typing import assert_never
from weakref import WeakKeyDictionary

from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, PastLimit
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Filter,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Map,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Regular,
    Sources,
    Step,
    Weighted,
    knows_every_symbol,
)
lazy from mlverify.automata import grammars
lazy from mlverify.automata.kernel.rational import Machine, composition
lazy from mlverify.automata.kernel.transducer import identity
lazy from mlverify.automata.logic import sentence_dfa
lazy from mlverify.automata.regular import listed_dfa, regex_dfa
lazy from mlverify.automata.rules import action_transducer

# What came of building a pattern or a map, for as long as it lives: its machine, or the limit that
# it reached. Each share of the limits is kept apart, and gets just what it would get afresh.
type Attempts[Built] = WeakKeyDictionary[object, dict[tuple[Alphabet, int], Built | str]]
_dfas: Attempts[DFA] = WeakKeyDictionary()
_transducers: Attempts[Machine] = WeakKeyDictionary()


def _once[Built](
    known: Attempts[Built], subject: object, alphabet: Alphabet, build: Callable[[], Built]
) -> Built:
    attempts, share = known.setdefault(subject, {}), limits.current_share()
    if (alphabet, share) not in attempts:
        try:
            built = build()
        except PastLimit as stop:
            attempts[alphabet, share] = str(stop)
        else:  # what a share of the limits can build, so can the whole
            attempts[alphabet, share] = attempts[alphabet, 1] = built
    if isinstance(outcome := attempts[alphabet, share], str):
        raise PastLimit(outcome)
    return outcome


def to_dfa(pattern: Pattern, alphabet: Alphabet | None = None) -> DFA:
    """The members over this alphabet, which by default is the pattern's own."""
    return as_written(pattern, alphabet or pattern.alphabet).with_empty_word(False)


def as_written(pattern: Pattern, alphabet: Alphabet) -> DFA:
    """With the empty word, if the pattern's text happens to have it."""
    return _once(_dfas, pattern, alphabet, partial(_build, pattern, alphabet))


def short_words(alphabet: Alphabet, longest: int) -> DFA:
    def step(length: int, _symbol: object) -> int:
        return min(length + 1, longest + 1)

    return DFA.crawl(alphabet, lambda _: None, 0, step, lambda length: 0 < length <= longest)


def every_word(alphabet: Alphabet) -> DFA:
    return DFA.crawl(alphabet, lambda _: None, False, lambda *_: True, bool)


def to_transducer(map: Map, alphabet: Alphabet | None = None) -> Machine:
    """Minimal, over this alphabet, which by default is the map's own."""
    symbols = alphabet or map.alphabet

    def build() -> Machine:
        return composition([step_transducer(step, symbols) for step in map.steps], symbols.names)

    return _once(_transducers, map, symbols, build)


def step_transducer(step: Step, alphabet: Alphabet) -> Machine:
    def build() -> Machine:
        if isinstance(step.action, Filter):
            return identity(to_dfa(step.action.pattern, alphabet).with_empty_word(True))
        if isinstance(step.action, Optimal):
            return action_transducer(step.action.solver.transduction(), alphabet)
        return action_transducer(step.action, alphabet)

    return _once(_transducers, step.action, alphabet, build)


def outputs_dfa(map: Map, alphabet: Alphabet) -> DFA:
    image = to_transducer(map, alphabet).image(every_word(alphabet), alphabet.names)
    return image.determinise(alphabet)


def inputs_dfa(map: Map, alphabet: Alphabet) -> DFA:
    """The words whose output is not empty."""
    return to_transducer(map, alphabet).preimage(every_word(alphabet), alphabet)


def _build(pattern: Pattern, alphabet: Alphabet) -> DFA:
    if alphabet != pattern.alphabet and not knows_every_symbol(pattern):
        return as_written(pattern, pattern.alphabet).over(alphabet)
    match pattern:
        case Named():
            return as_written(pattern.body, alphabet)
        case Not():
            return ~as_written(pattern.body, alphabet)
        case And() | Or():
            parts = [as_written(part, alphabet) for part in pattern.parts]
            return fold(parts, and_ if isinstance(pattern, And) else or_)
        case Regular():
            return regex_dfa(alphabet, pattern.regex)
        case Listed():
            return listed_dfa(alphabet, pattern.words)
        case Forbid():
            return grammars.forbid_dfa(pattern)
        case ForbidAR():
            return grammars.forbid_ar_dfa(pattern)
        case Weighted():
            return grammars.weighted_dfa(pattern)
        case Logic():
            return sentence_dfa(alphabet, pattern.sentence)
        case Acceptor():
            return DFA.determinise(pattern, alphabet)
        case Image():
            return outputs_dfa(pattern.map, alphabet)
        case Optimal():
            return DFA.determinise(pattern.solver.acceptor(), alphabet)
        case Sources():
            return inputs_dfa(pattern.map, alphabet)
        case Counted():
            raise InputError(f"{pattern.source} counts, so it has no automaton")
    assert_never(pattern)
