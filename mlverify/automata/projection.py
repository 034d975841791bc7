"""A pattern as one view sees it: its factors, and the members that attest one."""

from collections.abc import Iterable, Iterator
from functools import cache

from mlverify.automata.kernel import nfa
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.views import marked
from mlverify.model.alphabet import END, START, Word
from mlverify.model.views import MELODY, View
lazy from mlverify.automata.kernel.search import simplest_path

DEAD, EVERYWHERE = nfa.DEAD, nfa.START


class Projection:
    """The DFA of the factors of the members' edge-marked projections, built as it is used.

    A state stands for the places where the factor read so far can end, so it starts EVERYWHERE.
    """

    def __init__(self, dfa: DFA, view: View) -> None:
        self.view = view
        self.transducer = marked(view, dfa.alphabet)
        # Of the symbols that are written as they are read, one of each behaviour serves for all.
        self._stands_for = {START: START, END: END}
        symbols = self.transducer.representatives(dfa)
        written_in = view.alphabet(dfa.alphabet)
        if view == MELODY:
            self._stands_for |= {tone: tone for tone in written_in.names}
        else:
            chosen = {dfa.letter(symbol): symbol for symbol in symbols if symbol in written_in}
            self._stands_for |= {name: chosen[dfa.letter(name)] for name in written_in.names}
        image = self.transducer.image(dfa, symbols)
        self._factors = image.substrings() if view.contiguous else image.subsequences()

    def letter(self, symbol: str) -> str:
        """A symbol that behaves as this one does."""
        return self._stands_for[symbol]

    def step(self, state: int, symbol: str) -> int:
        return self._factors.step(state, self._stands_for[symbol])

    def run(self, factor: Iterable[str], state: int = EVERYWHERE) -> int:
        for symbol in factor:
            state = self.step(state, symbol)
        return state

    def attested(self, factor: Word) -> bool:
        return self.run(factor) != DEAD


Trace = tuple[int, int, int]  # the DFA's state, the view's, and how much has been matched


def trace(dfa: DFA, view: View, factor: Word) -> tuple[Word, list[Trace]] | None:
    """The simplest member that has this factor, with how far the match has got at each symbol."""
    seen = marked(view, dfa.alphabet)

    # Where the match may pass a symbol over: before it begins, unless the edge does, and after.
    idle = (len(factor),) if factor[:1] == (START,) else (0, len(factor))

    @cache
    def matches(matched: int, written: Word) -> list[int]:
        found = {matched}
        for symbol in written:
            may_wait = {m for m in found if m in idle or not view.contiguous}
            found = may_wait | {m + 1 for m in found if factor[m : m + 1] == (symbol,)}
        return sorted(found)

    def step(at: Trace, symbol: str) -> Iterator[Trace]:
        if (after := dfa.step(at[0], symbol)) != dfa.sink:
            for written, state in seen.arcs(at[1], symbol):
                yield from ((after, state, matched) for matched in matches(at[2], written))

    wanted = {*seen.representatives(dfa), *factor}
    return simplest_path(
        [name for name in dfa.alphabet.names if name in wanted],
        [(0, seen.start, matched) for matched in matches(0, (START,))],
        step,
        lambda at: dfa.is_final(at[0]) and len(factor) in matches(at[2], (END,)),
    )


def member_with(dfa: DFA, view: View, factor: Word) -> Word | None:
    found = trace(dfa, view, factor)
    return None if found is None else found[0]
