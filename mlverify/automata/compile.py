"""Every finite-state pattern as a minimal DFA."""

from operator import and_, or_
from typing import assert_never
from weakref import WeakKeyDictionary

from mlverify.automata import grammars
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.rational import Machine, composition
from mlverify.automata.kernel.transducer import identity
from mlverify.automata.logic import sentence_dfa
from mlverify.automata.regular import listed_dfa, regex_dfa
from mlverify.automata.rules import action_transducer
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError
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
    Or,
    Pattern,
    Regular,
    Sources,
    Step,
    Weighted,
    knows_every_symbol,
)

_compiled: WeakKeyDictionary[Pattern, dict[Alphabet, DFA]] = WeakKeyDictionary()


def to_dfa(pattern: Pattern, alphabet: Alphabet | None = None) -> DFA:
    """The members over this alphabet, which by default is the pattern's own."""
    return as_written(pattern, alphabet or pattern.alphabet).with_empty_word(False)


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    """The simplest word that is in the one pattern and not in the other."""
    return to_dfa(inside, alphabet).simplest_not_in(to_dfa(outside, alphabet))


def as_written(pattern: Pattern, alphabet: Alphabet) -> DFA:
    """With the empty word, if the pattern's text happens to have it."""
    known = _compiled.setdefault(pattern, {})
    if alphabet not in known:
        if knows_every_symbol(pattern) or alphabet == pattern.alphabet:
            known[alphabet] = _build(pattern, alphabet)
        else:
            known[alphabet] = as_written(pattern, pattern.alphabet).over(alphabet)
    return known[alphabet]


def every_word(alphabet: Alphabet) -> DFA:
    return DFA.crawl(alphabet, lambda _: None, False, lambda *_: True, bool)


_transducers: WeakKeyDictionary[object, dict[Alphabet, Machine]] = WeakKeyDictionary()


def to_transducer(map: Map, alphabet: Alphabet | None = None) -> Machine:
    """Minimal, over this alphabet, which by default is the map's own."""
    alphabet = alphabet or map.alphabet
    known = _transducers.setdefault(map, {})
    if alphabet not in known:
        known[alphabet] = composition(
            [step_transducer(s, alphabet) for s in map.steps], alphabet.names
        )
    return known[alphabet]


def step_transducer(step: Step, alphabet: Alphabet) -> Machine:
    action = step.action
    known = _transducers.setdefault(action, {})
    if alphabet not in known:
        if isinstance(action, Filter):
            known[alphabet] = identity(to_dfa(action.pattern, alphabet).with_empty_word(True))
        else:
            known[alphabet] = action_transducer(action, alphabet)
    return known[alphabet]


def _build(pattern: Pattern, alphabet: Alphabet) -> DFA:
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
            outputs = to_transducer(pattern.map, alphabet).image(
                every_word(alphabet), alphabet.names
            )
            return outputs.determinise(alphabet)
        case Sources():
            return to_transducer(pattern.map, alphabet).preimage(every_word(alphabet), alphabet)
        case Counted():
            raise InputError(f"{pattern.source} counts, so it has no automaton")
    assert_never(pattern)
