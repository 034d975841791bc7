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
from mlverify.model.alphabet import Alphabet, Symbol, Word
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
    knows_every_symbol,
)

_compiled: WeakKeyDictionary[Pattern, dict[Alphabet, DFA]] = WeakKeyDictionary()


def to_dfa(pattern: Pattern, alphabet: Alphabet | None = None) -> DFA:
    """The members over this alphabet, which by default is the pattern's own."""
    return as_written(pattern, alphabet or pattern.alphabet).with_empty_word(False)


def rejected_by(pattern: Pattern) -> DFA:
    """The words that can be counterexamples to a claim about this pattern alone."""
    return (~as_written(pattern, pattern.alphabet)).with_empty_word(False)


def only_in(inside: Pattern, outside: Pattern, alphabet: Alphabet) -> Word | None:
    """The simplest word that is in the one pattern and not in the other."""
    left, right = to_dfa(inside, alphabet), to_dfa(outside, alphabet)
    if left == right:
        return None
    found = simplest_path(
        representatives([left, right], []),
        [(0, 0)],
        lambda at, s: [(left.run([s], at[0]), right.run([s], at[1]))] * (at[0] != left.sink),
        lambda at: left.final[at[0]] and not right.final[at[1]],
    )
    return None if found is None else found[0]


def as_written(pattern: Pattern, alphabet: Alphabet) -> DFA:
    """With the empty word, if the pattern's text happens to have it."""
    known = _compiled.setdefault(pattern, {})
    if alphabet not in known:
        if knows_every_symbol(pattern) or alphabet == pattern.alphabet:
            known[alphabet] = _build(pattern, alphabet)
        else:
            known[alphabet] = as_written(pattern, pattern.alphabet).over(alphabet)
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
            return _acceptor_dfa(pattern, alphabet)
        case Counted():
            raise InputError(f"{pattern.source} counts, so it has no automaton")
    assert_never(pattern)


def _acceptor_dfa(nfa: Acceptor, alphabet: Alphabet) -> DFA:
    def column(symbol: Symbol) -> tuple[tuple[int, ...] | None, ...]:
        label = nfa.label(symbol.name)
        return tuple([arcs.get(label) for arcs in nfa.arcs])

    letters = letters_by(alphabet, column)
    labels = [nfa.label(names[0]) for names in letters]
    moves = [[arcs.get(label, ()) for label in labels] for arcs in nfa.arcs]

    def successors(states: tuple[int, ...]) -> Iterable[tuple[int, ...]]:
        if len(states) == 1:  # most files are deterministic
            return moves[states[0]]
        return [
            tuple(sorted({t for s in states for t in moves[s][i]})) for i in range(len(letters))
        ]

    start: tuple[int, ...] = (nfa.start,)
    table: Table = explore(start, successors, lambda states: not nfa.finals.isdisjoint(states))
    return DFA.of(alphabet, letters, table)
