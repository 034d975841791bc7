"""Suffix substitution, for every length."""

from collections.abc import Iterator
from dataclasses import replace

from mlverify.automata.kernel.dfa import DFA, representatives
from mlverify.automata.kernel.pairs import Twins
from mlverify.automata.kernel.search import simplest_path
from mlverify.automata.projection import member_with
from mlverify.automata.views import melodies, projection
from mlverify.model.alphabet import END, START, Word
from mlverify.model.definitions import mldy
from mlverify.model.errors import InternalError
from mlverify.model.evidence import Splice
from mlverify.model.views import MELODY


def against_ssc(dfa: DFA, k: int) -> Splice | None:
    """The simplest splice of two members that is not a member."""
    return _splice(dfa, dfa.outside(), k)


def against_mssc_clause_1(dfa: DFA, j: int) -> Splice | None:
    """The same among the members' melodies."""
    splice = against_ssc(melodies(dfa), j)
    if splice is None:
        return None
    sources = _with_melody(dfa, splice.first), _with_melody(dfa, splice.second)
    return replace(splice, alphabet=dfa.alphabet, of_melodies=True, sources=sources)


def against_mssc_clause_2(dfa: DFA, k: int) -> Splice | None:
    """The simplest splice of two members that is not a member, though it has a member's melody."""
    alphabet = dfa.alphabet
    with_such_a_melody = projection(MELODY, alphabet).preimage(melodies(dfa), alphabet)
    splice = _splice(dfa, dfa.outside() & with_such_a_melody, k)
    if splice is None:
        return None
    return replace(splice, sources=(_with_melody(dfa, mldy(alphabet, splice.word)),))


def _splice(dfa: DFA, outside: DFA, k: int) -> Splice | None:
    """The simplest word of `outside` that joins two members on k − 1 shared symbols."""
    live = dfa.live
    # Mostly it is quick to see that k − 1 symbols always tell which state the automaton is in.
    unclear = Twins(dfa.graph).ambiguity(live)
    if unclear.looping is None and len(unclear.word) < k - 1:
        return None
    # The state after the splice so far; the same in `outside`; from x on, the state after the
    # second word so far; and how much of x has been read (−1 before it, k after it).
    State = tuple[int, int, int, int]

    def before_x(first: int, rejecting: int) -> Iterator[State]:
        if first != dfa.sink:
            yield first, rejecting, -1, -1
            yield from ((first, rejecting, second, 0) for second in live if second != first)

    def step(state: State, name: str) -> Iterator[State]:
        first, rejecting, read = dfa.step(state[0], name), outside.step(state[1], name), state[3]
        if rejecting == outside.sink:
            return
        if read < 0:
            yield from before_x(first, rejecting)
            return
        second = dfa.step(state[2], name)
        if second not in (dfa.sink, first) and (read >= k - 1 or first != dfa.sink):
            yield first, rejecting, second, min(read + 1, k)

    found = simplest_path(
        representatives([dfa, outside]),
        before_x(0, 0),
        step,
        lambda s: s[3] >= k - 1 and dfa.is_final(s[2]) and outside.is_final(s[1]),
    )
    if found is None:
        return None
    word, states = found
    cut = next(at for at, state in enumerate(states) if state[3] == 0)
    end = cut + k - 1
    u2, w1 = dfa.completion(states[end][0]) or (), dfa.access(states[cut][2])
    return Splice(dfa.alphabet, False, word[:cut], word[cut:end], u2, w1, word[end:])


def _with_melody(dfa: DFA, melody: Word) -> Word:
    member = member_with(dfa, MELODY, (START, *melody, END))
    if member is None:
        raise InternalError("a melody of the pattern has no word")
    return member
