"""The words that come from linking melodies one to one to any number of TBUs (Goldsmith 1976)."""

from dataclasses import dataclass, replace
from itertools import pairwise

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.rational import Machine, reverse
from mlverify.automata.kernel.transducer import Transducer, identity
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.rules import Direction

_DONE = "done"  # the state after a last TBU that has taken up, or dropped, the spare tones


@dataclass(frozen=True)
class Association:
    direction: Direction
    rest: Symbol | None = None  # what spare TBUs take; without it, the last tone spreads
    delete_excess: bool = False  # whether spare tones are dropped, or land on the last TBU


def associated(melodies: DFA, alphabet: Alphabet, association: Association) -> DFA:
    """A word of `melodies` stands for the tones of its symbols in turn, with none merged."""
    spelling: Machine = Transducer(
        0, lambda _, name: [(melodies.alphabet[name].tones, 0)], lambda _: [()]
    )
    tones = spelling.image(melodies, melodies.alphabet.names).determinise(melodies.alphabet.tones)
    if association.direction == "left-to-right":
        return _from_the_left(tones, alphabet, association)
    backwards = Alphabet(tuple(map(_mirrored, alphabet)))
    rest = association.rest and _mirrored(association.rest)
    words = _from_the_left(_reversed(tones), backwards, replace(association, rest=rest))
    return _reversed(words).over(alphabet)


def _mirrored(symbol: Symbol) -> Symbol:
    return replace(symbol, tones=symbol.tones[::-1])


def _reversed(language: DFA) -> DFA:
    return reverse(identity(language), language.alphabet.names).domain(language.alphabet)


def _from_the_left(melodies: DFA, alphabet: Alphabet, association: Association) -> DFA:
    """A state is one of the melodies' while tones are being linked; then what spare TBUs take."""
    State = int | Word | str

    def fits_on_one_tbu(state: int, contour: Word) -> bool:
        """Whether some melody ends, from here, in tones that the OCP merges into these."""
        if any(one == other for one, other in pairwise(contour)):
            return False
        states = {state}
        for tone in contour:
            reached, states = {melodies.step(at, tone) for at in states}, set()
            while reached - states:
                states |= reached
                reached = {melodies.step(at, tone) for at in reached}
        return any(map(melodies.is_final, states))

    def targets(state: State, symbol: Symbol) -> list[State]:
        if not symbol.is_tbu or state == _DONE:
            return []
        if not isinstance(state, int):  # downstep is never made up, but it may be asked for
            rest = association.rest
            plain = not symbol.apart if rest is None else symbol.apart == rest.apart
            return [state] if symbol.tones == state and plain else []
        if symbol.apart or not symbol.tones or not {*symbol.tones} <= {*melodies.alphabet.names}:
            return []
        found: list[State] = []
        if (
            len(symbol.tones) == 1
            and (after := melodies.step(state, symbol.tones[0])) != melodies.sink
        ):
            found.append(after)
            if melodies.is_final(after):
                found.append(association.rest.tones if association.rest else symbol.tones)
            if association.delete_excess:
                found.append(_DONE)
        if not association.delete_excess and fits_on_one_tbu(state, symbol.tones):
            found.append(_DONE)
        return found

    linking: Machine = Transducer(
        0,
        lambda state, name: [((), target) for target in targets(state, alphabet[name])],
        lambda state: [] if isinstance(state, int) else [()],
    )
    return linking.domain(alphabet)
