"""Every pattern as a formula that is true of just its members."""

from collections.abc import Set
from functools import cache, partial
from typing import assert_never

from mlverify.model.alphabet import Word
from mlverify.model.ar import AR
from mlverify.model.counting import assignments
from mlverify.model.errors import InputError, InternalError
from mlverify.model.melody import Growth, growths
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
    Weighted,
    children,
    knows_every_symbol,
    rankings,
)
from mlverify.smt.ars import FreeAR
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit
from mlverify.smt.logic import Unroller
from mlverify.smt.regular import Matches, runs
from mlverify.smt.strings import String
lazy from mlverify.model.containment import containment
lazy from mlverify.model.scanner import Progress, advance, complete
lazy from mlverify.smt.rules import Output, applied, closed


class Encoder:
    """Says when one unknown word or AR is in a pattern."""

    def __init__(self, structure: String | FreeAR) -> None:
        self._structure = structure
        self._unroller = Unroller(structure)
        self._known: dict[Pattern, Lit] = {}

    def member(self, pattern: Pattern) -> Lit:
        if pattern not in self._known:
            self._known[pattern] = self._member(pattern)
        return self._known[pattern]

    def _member(self, pattern: Pattern) -> Lit:
        if knows_every_symbol(pattern):
            return self._meaning(pattern)
        it = self._structure
        if isinstance(it, FreeAR):
            tape, known = it.tones, pattern.alphabet.tones
        else:
            tape, known = it.symbols, pattern.alphabet
        foreign = (lit for cell in tape.cells for name, lit in cell.items() if name not in known)
        return it.circuit.both(-it.circuit.any(foreign), self._meaning(pattern))

    def _meaning(self, pattern: Pattern) -> Lit:
        it, c = self._structure, self._structure.circuit
        match pattern:
            case Named() | And():
                return c.all([self.member(part) for part in children(pattern)])
            case Or():
                return c.any([self.member(part) for part in pattern.parts])
            case Not():
                return -self.member(pattern.body)
            case Logic():
                return self._sentence(pattern)
            case ForbidAR() if isinstance(it, FreeAR):
                return -c.any(self._unroller.holds(containment(f), {}) for f in pattern.factors)
        if isinstance(it, FreeAR):
            raise InputError("only `forbid ar` and logic can judge an AR")
        match pattern:
            case Regular():
                return Matches(it)(pattern.regex, {})
            case Counted():
                tries = assignments(pattern.regex, pattern.condition, it.longest)
                return c.any(map(partial(Matches(it), pattern.regex), tries))
            case Forbid():
                return -c.any(it.has(pattern.view, factor) for factor in pattern.factors)
            case ForbidAR():
                return -c.any(_contains(it, factor) for factor in pattern.factors)
            case Weighted():
                return _below(it, pattern)
            case Listed():
                return _listed(it, pattern.words)
            case Image():
                return self.member(pattern.search.acceptor(it.alphabet, it.longest))
            case Optimal():
                return self.member(pattern.solver.acceptor(it.longest))
            case Sources() if rankings(pattern.map):
                return self.member(pattern.search.domain(it.alphabet, it.longest))
            case Sources():
                output = output_of(pattern.map, it)
                return c.both(output.exists, output.tape.before[-1])
            case Acceptor():
                final = pattern.finals.__contains__
                return runs(it, it.symbols.cells, pattern.start, pattern.step, final)
        assert_never(pattern)

    def _sentence(self, pattern: Logic) -> Lit:
        """Unrolling comes first, as it owes nothing to the automata that it is held against."""
        sentence = pattern.sentence.pushed_inward
        on_a_word = isinstance(self._structure, String)
        costly = on_a_word and self._unroller.holds_if_cheap(sentence) is None
        if costly and (acceptor := pattern.acceptor()):
            return self.member(acceptor)
        return self._unroller.holds(sentence, {})


def output_of(map: Map, word: String) -> Output:
    c, tape, exists = word.circuit, word.symbols, []
    for _, action in map.steps:
        if isinstance(action, Filter):
            tape = closed(tape)
            longest = word.longest if tape is word.symbols else None
            member = Encoder(String(word.alphabet, tape, longest)).member(action.pattern)
            exists.append(c.implies(tape.before[-1], member))  # the empty word passes
        elif isinstance(action, Optimal):
            raise InternalError("a ranking may tie, so it is no circuit")
        else:
            tape, has_one = applied(action, tape, word.alphabet)
            exists.append(has_one)
    return Output(tape, c.all(exists))


def _listed(word: String, words: Set[Word]) -> Lit:
    prefixes = {w[:size] for w in words if len(w) <= word.longest for size in range(len(w) + 1)}

    def step(prefix: Word, symbol: str) -> list[Word]:
        return [longer for longer in [(*prefix, symbol)] if longer in prefixes]

    start: Word = ()
    return runs(word, word.symbols.cells, start, step, words.__contains__)


def _contains(word: String, factor: AR) -> Lit:
    c = word.circuit
    ways = {symbol.name: growths(symbol) for symbol in word.alphabet}
    cells = [
        {
            growth: c.both(lit, shares if growth.shares else -shares)
            for name, lit in cell.items()
            for growth in ways[name]
        }
        for cell, shares in zip(word.symbols.cells, word.shares, strict=True)
    ]

    @cache
    def step(state: Progress, growth: Growth) -> list[Progress]:
        return sorted(advance(factor, state, growth))

    return runs(word, cells, Progress(), step, partial(complete, factor))


def _below(word: String, grammar: Weighted) -> Lit:
    """Add the penalties in binary, from left to right, and watch for the sum to reach the limit."""
    c = word.circuit
    limit, weights = grammar.in_integers()
    if limit <= 0:
        return FALSE
    events = []
    for penalty, weight in zip(grammar.penalties, weights, strict=True):
        ends = word.occurrences(penalty.view, penalty.factor)
        events += [(at / len(ends), lit, min(weight, limit)) for at, lit in enumerate(ends)]
    # Starting this far below a power of two makes "reaches the limit" a carry out of the top bit.
    width = limit.bit_length()
    total = [TRUE if 2**width - limit >> bit & 1 else FALSE for bit in range(width)]
    overflows = [_add(c, total, lit, weight) for _, lit, weight in sorted(events) if lit != FALSE]
    return -c.any(overflows)


def _add(c: Circuit, total: list[Lit], condition: Lit, amount: int) -> Lit:
    carry = FALSE
    for bit, old in enumerate(total):
        new = condition if amount >> bit & 1 else FALSE
        differ = -c.iff(old, new)
        total[bit], carry = -c.iff(differ, carry), c.choose(differ, carry, old)
    return carry
