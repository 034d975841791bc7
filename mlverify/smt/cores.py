"""Which premises an inclusion rests on, up to a bound."""

from collections.abc import Sequence

from mlverify.model.alphabet import Alphabet
from mlverify.model.pattern import Pattern
from mlverify.smt.encode import Encoder
from mlverify.smt.session import Session
from mlverify.smt.strings import String


class Cores:
    def __init__(self, alphabet: Alphabet, bound: int) -> None:
        self.bound = bound
        self._session = Session()
        self._member = Encoder(String.free(self._session, "w", alphabet, bound)).member

    def minimal(
        self, premises: Sequence[Pattern], given: Pattern, goal: Pattern
    ) -> list[int] | None:
        """A minimal unsat core: premises that, with `given`, leave no word outside the goal."""
        session, lits = self._session, [self._member(premise) for premise in premises]
        fixed = [self._member(given), -self._member(goal)]
        if session.check([*fixed, *lits]):
            return None
        core = session.core([*fixed, *lits])
        kept = [i for i, lit in enumerate(lits) if lit in core]
        for dropped in reversed(kept):
            rest = [i for i in kept if i != dropped]
            if not session.check([*fixed, *(lits[i] for i in rest)]):
                kept = rest
        return kept
