"""The tightest grammar of a given size around a pattern, and the impostors that it lets in."""

from functools import cache, reduce

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.transducer import Transducer, recogniser
from mlverify.automata.projection import DEAD, EVERYWHERE, Projection
from mlverify.model.alphabet import START, Word
from mlverify.model.views import View, Windows

# The factors still being read, as (state of the factor DFA, length). Of those that are in one state
# only the shortest matters, so there is no table of all factors.
Open = tuple[tuple[int, int], ...]


class Factors:
    """The factors of one pattern, in any view and at any size."""

    def __init__(self, dfa: DFA) -> None:
        self.dfa = dfa
        self.seen_by = cache(self._projection)

    def _projection(self, view: View) -> Projection:
        return Projection(self.dfa, view)

    def tightest(self, windows: Windows) -> DFA:
        """The words whose factors are all attested."""
        return self._grammar(windows).domain(self.dfa.alphabet)

    def impostor(self, outside: DFA, windows: Windows) -> Word | None:
        """The simplest word of `outside` whose factors are all attested."""
        return self._grammar(windows).simplest_input(outside)

    def _grammar(self, windows: Windows) -> Transducer[str, None]:
        parts = [_all_attested(self.seen_by(view), k) for view, k in windows if k]
        anything: Transducer[str, None] = recogniser(
            (), lambda state, _: state, lambda _: True, lambda _: None
        )
        return reduce(Transducer.product, parts or [anything])


def _all_attested(seen: Projection, k: int) -> Transducer[str, None]:
    """It accepts a word if some member has each of its factors up to size k."""
    contiguous, extended = seen.view.contiguous, cache(seen.step)

    def step(opened: Open, symbol: str) -> Open | None:
        lengths = {} if contiguous else dict(opened)
        for state, length in ((EVERYWHERE, 0), *opened):
            if (after := extended(state, symbol)) == DEAD:
                return None
            if length + 1 < lengths.get(after, k) and (contiguous or symbol != START):
                lengths[after] = length + 1
        return tuple(sorted(lengths.items()))

    return seen.transducer.compose(recogniser((), step, lambda _: True, seen.letter).numbered())
