"""Suffix substitution, for every length."""

from collections.abc import Iterator
from dataclasses import replace

from mlverify.automata.dfa import DFA
from mlverify.automata.graph import Graph
from mlverify.automata.pairs import Twins
from mlverify.automata.projection import melodies, member_with, representatives
from mlverify.automata.search import simplest_path
from mlverify.model.alphabet import END, START, Word
from mlverify.model.errors import InternalError
from mlverify.model.evidence import Splice
from mlverify.model.factors import MELODY


def failed_splice(dfa: DFA, outside: DFA, k: int) -> Splice | None:
    """The simplest word of `outside` that joins two members on k − 1 shared symbols."""
    live = [state for state in range(len(dfa)) if state != dfa.sink]
    # Mostly it is quick to see that k − 1 symbols always tell which state the automaton is in.
    unclear = Twins(Graph(tuple(names[0] for names in dfa.letters), dfa.rows)).ambiguity(
        tuple(live)
    )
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
        letter, read = dfa.column[name], state[3]
        first, rejecting = dfa.rows[state[0]][letter], outside.rows[state[1]][outside.column[name]]
        if rejecting == outside.sink:
            return
        if read < 0:
            yield from before_x(first, rejecting)
            return
        second = dfa.rows[state[2]][letter]
        if second not in (dfa.sink, first) and (read >= k - 1 or first != dfa.sink):
            yield first, rejecting, second, min(read + 1, k)

    found = simplest_path(
        representatives([dfa, outside], []),
        before_x(0, 0),
        step,
        lambda s: s[3] >= k - 1 and dfa.final[s[2]] and outside.final[s[1]],
    )
    if found is None:
        return None
    word, states = found
    cut = next(at for at, state in enumerate(states) if state[3] == 0)
    end = cut + k - 1
    u2, w1 = dfa.completion(states[end][0]) or (), dfa.access(states[cut][2])
    return Splice(dfa.alphabet, False, word[:cut], word[cut:end], u2, w1, word[end:])


def failed_clause_1(dfa: DFA, j: int) -> Splice | None:
    """Clause 1 of MSSC: the melodies are strictly j-local."""
    tunes = melodies(dfa)
    splice = failed_splice(tunes, (~tunes).with_empty_word(False), j)
    if splice is None:
        return None
    sources = _with_melody(dfa, splice.first), _with_melody(dfa, splice.second)
    return replace(splice, alphabet=dfa.alphabet, of_melodies=True, sources=sources)


def failed_clause_2(dfa: DFA, outside: DFA, k: int) -> Splice | None:
    """Clause 2 of MSSC: suffix substitution holds wherever the splice has a member's melody."""
    tunes = melodies(dfa)
    start: tuple[int, str | None] = 0, None
    tuneful = DFA.crawl(
        dfa.alphabet,
        lambda symbol: (symbol.tones, symbol.apart),
        start,
        lambda at, symbol: (tunes.run(symbol.adds(at[1]), at[0]), symbol.last_tone),
        lambda at: tunes.final[at[0]],
    )
    splice = failed_splice(dfa, outside & tuneful, k)
    if splice is None:
        return None
    return replace(splice, sources=(_with_melody(dfa, dfa.alphabet.melody(splice.word)),))


def _with_melody(dfa: DFA, melody: Word) -> Word:
    member = member_with(dfa, MELODY, (START, *melody, END))
    if member is None:
        raise InternalError("a melody of the pattern has no word")
    return member
