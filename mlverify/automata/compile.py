"""Every finite-state pattern as a minimal DFA."""

from operator import and_, or_
from typing import assert_never
from weakref import WeakKeyDictionary

from mlverify.automata import grammars
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.logic import sentence_dfa
from mlverify.automata.regular import listed_dfa, regex_dfa
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError, PastLimit
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Forbid,
    ForbidAR,
    Listed,
    Logic,
    Named,
    Not,
    Or,
    Pattern,
    Regular,
    Weighted,
    knows_every_symbol,
)

# What came of building a pattern, for as long as the pattern lives: its DFA, or the limit that it
# reached. Modest attempts are kept apart, so that each gets just what it would get afresh.
Attempts = dict[tuple[Alphabet, bool], DFA | str]
_attempts: WeakKeyDictionary[Pattern, Attempts] = WeakKeyDictionary()


def to_dfa(pattern: Pattern, alphabet: Alphabet | None = None) -> DFA:
    """The members over this alphabet, which by default is the pattern's own."""
    return as_written(pattern, alphabet or pattern.alphabet).with_empty_word(False)


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    """The simplest word that is in the one pattern and not in the other."""
    return to_dfa(inside, alphabet).simplest_not_in(to_dfa(outside, alphabet))


def as_written(pattern: Pattern, alphabet: Alphabet) -> DFA:
    """With the empty word, if the pattern's text happens to have it."""
    attempts, modest = _attempts.setdefault(pattern, {}), limits.is_modest()
    if (alphabet, modest) not in attempts:
        try:
            dfa = _build(pattern, alphabet)
        except PastLimit as stop:
            attempts[alphabet, modest] = str(stop)
        else:  # what a modest effort can build, so can a full one
            attempts[alphabet, modest] = attempts[alphabet, False] = dfa
    if isinstance(outcome := attempts[alphabet, modest], str):
        raise PastLimit(outcome)
    return outcome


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
        case Counted():
            raise InputError(f"{pattern.source} counts, so it has no automaton")
    assert_never(pattern)
