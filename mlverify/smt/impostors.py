"""Impostors up to a bound, by refinement: forbid each factor that turns out to have no member."""

from collections.abc import Sequence
from itertools import count

from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.pattern import Pattern
from mlverify.model.views import View, Windows
from mlverify.smt.circuit import Lit
from mlverify.smt.encode import Encoder
from mlverify.smt.session import UNLIMITED, Budget, Session
from mlverify.smt.strings import String
from mlverify.smt.witness import read, simplest, watch


class BoundedFactors:
    """The factors of a pattern's members up to a bound."""

    def __init__(self, pattern: Pattern, bound: int, budget: Budget = UNLIMITED) -> None:
        self._pattern = pattern
        self._session = session = Session(budget)
        self._word = String.free(session, "w", pattern.alphabet, bound)
        self._encoder = Encoder(self._word)
        self._member = self._encoder.member(pattern)
        watch(session, self._word.symbols)
        self._members: list[Word] = []
        self._known: dict[tuple[View, Word], bool] = {}
        self._guards: dict[tuple[View, int], Lit] = {}  # switch on the bans of one length

    def _has(self, member: Word, view: View, factor: Word) -> bool:
        return view.occurs(factor, view.marked(self._pattern.alphabet, member))

    def attested(self, view: View, factor: Word) -> bool:
        if (view, factor) not in self._known:
            limits.within(len(self._known), limits.FACTORS, "factors")
            found = any(self._has(member, view, factor) for member in self._members[-30:])
            if not found and self._session.check([self._member, self._word.has(view, factor)]):
                found = True
                self._members.append(read(self._session, self._word.symbols))
            self._known[view, factor] = found
        return self._known[view, factor]

    def member_outside(self, grammar: Pattern) -> Word | None:
        found = self._session.check([self._member, -self._encoder.member(grammar)])
        return read(self._session, self._word.symbols) if found else None

    def member_with(self, view: View, factor: Word) -> Word | None:
        wanted = [self._member, self._word.has(view, factor)]
        return simplest(self._session, self._word.symbols, self._pattern.alphabet.names, wanted)

    def unattested_part(self, view: View, factor: Word) -> Word | None:
        """A part of the factor that no member has, though each part of that is attested."""
        if self.attested(view, factor):
            return None
        # The members found so far attest most short parts, so z3 need refute only the last.
        end = next(n for n in count(1) if not self.attested(view, factor[:n]))
        factor = factor[:end]
        start = next(n for n in reversed(range(end)) if not self.attested(view, factor[n:]))
        factor = factor[start:]
        while less := next(
            (p for p in view.parts(factor) if p and not self.attested(view, p)), None
        ):
            factor = less
        return factor

    def _ban_unattested(self, word: Word, windows: Windows) -> bool:
        """Ban the word's unattested factors, shrunk. False if it has none."""
        banned: list[tuple[View, Word]] = []
        for view, k in windows:
            for factor in view.factors(self._pattern.alphabet, word, k):
                covered = any(v == view and view.occurs(f, factor) for v, f in banned)
                if not covered and (part := self.unattested_part(view, factor)):
                    banned.append((view, part))
        for view, factor in banned:
            guard = self._guards.setdefault((view, len(factor)), self._session.variable())
            ban = self._session.implies(guard, -self._word.has(view, factor))
            self._session.require("an unattested factor is banned", ban)
        return bool(banned)

    def impostor(self, windows: Windows, least: bool = True) -> Word | None:
        """A non-member all of whose factors are attested: the simplest, unless any will do."""
        session, sizes = self._session, dict(windows)
        alphabet = self._pattern.alphabet

        def check(assumptions: Sequence[Lit]) -> bool:
            while True:
                bans = [g for (v, size), g in self._guards.items() if size <= sizes.get(v, 0)]
                if not session.check([*assumptions, *bans]):
                    return False
                word = read(session, self._word.symbols)
                if not self._ban_unattested(word, windows):  # which may have replaced the model
                    spelt = [self._word.symbol(at, symbol) for at, symbol in enumerate(word)]
                    return session.check([*spelt, -self._word.symbols.has(len(word))])

        # A short candidate has few factors to ask about, and bans as many as a long one.
        size, tape = 4, self._word.symbols
        while not check(fixed := [-self._member, -tape.has(size)]):
            if size >= len(tape):
                return None
            size = size + size // 2
        return (
            simplest(session, tape, alphabet.names, fixed, check) if least else read(session, tape)
        )
