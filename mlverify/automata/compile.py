"""Every finite-state pattern as a minimal DFA."""

from collections.abc import Iterable
from operator import and_, or_
from typing import assert_never
from weakref import WeakKeyDictionary

from mlverify.automata import grammars
from mlverify.automata.dfa import DFA, fold, letters_by
from mlverify.automata.logic import sentence_dfa
from mlverify.automata.projection import representatives
from mlverify.automata.regular import listed_dfa, regex_dfa
from mlverify.automata.search import simplest_path
from mlverify.automata.table import Table, explore
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError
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
    empty_word_counts,
)

_compiled: WeakKeyDictionary[Pattern, DFA] = WeakKeyDictionary()


def to_dfa(pattern: Pattern) -> DFA:
    """It rejects the empty word, unless the pattern is made of AT&T files that accept it."""
    dfa = _machine(pattern)
    return dfa if empty_word_counts(pattern) else dfa.with_empty_word(False)


def rejected_by(pattern: Pattern) -> DFA:
    """The words that can be counterexamples to a claim about this pattern alone."""
    outside = ~_machine(pattern)
    return outside if empty_word_counts(pattern) else outside.with_empty_word(False)


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    """The simplest word that is in the one pattern and not in the other."""
    left, right = (_machine(pattern).over(alphabet) for pattern in (inside, outside))
    if not empty_word_counts(inside, outside):
        left, right = left.with_empty_word(False), right.with_empty_word(False)
    if left == right:
        return None
    found = simplest_path(
        representatives([left, right], []),
        [(0, 0)],
        lambda at, s: [(left.run([s], at[0]), right.run([s], at[1]))] * (at[0] != left.sink),
        lambda at: left.final[at[0]] and not right.final[at[1]],
    )
    return None if found is None else found[0]


def _machine(pattern: Pattern) -> DFA:
    if pattern not in _compiled:
        _compiled[pattern] = _build(pattern)
    return _compiled[pattern]


def _build(pattern: Pattern) -> DFA:
    alphabet = pattern.alphabet
    match pattern:
        case Named():
            return _machine(pattern.body).over(alphabet)
        case Not():
            return ~_machine(pattern.body).over(alphabet)
        case And() | Or():
            parts = [_machine(part).over(alphabet) for part in pattern.parts]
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
            return _acceptor_dfa(pattern)
        case Counted():
            raise InputError(f"{pattern.source} counts, so it has no automaton")
    assert_never(pattern)


def _acceptor_dfa(nfa: Acceptor) -> DFA:
    letters = letters_by(nfa.alphabet, lambda s: tuple([arcs.get(s.name) for arcs in nfa.arcs]))
    moves = [[arcs.get(names[0], ()) for names in letters] for arcs in nfa.arcs]

    def successors(states: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
        if len(states) == 1:  # most files are deterministic
            return moves[states[0]]
        return [
            tuple(sorted({t for s in states for t in moves[s][i]})) for i in range(len(letters))
        ]

    start: tuple[int, ...] = (nfa.start,)
    table: Table = explore(start, successors, lambda states: not nfa.finals.isdisjoint(states))
    return DFA.of(nfa.alphabet, letters, table)
