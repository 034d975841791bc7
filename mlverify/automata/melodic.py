"""Short cuts that keep questions about melodies cheap on large automata."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, combinations, islice

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.pairs import Twins
from mlverify.automata.projection import member_with
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import PastLimit
from mlverify.model.family import Family, Pump
from mlverify.model.views import MELODY

TRIES = 10  # candidates, before a short cut is given up


def two_of_each(dfa: DFA) -> Alphabet:
    """Of level tones that behave alike, a melody can tell only whether two neighbours differ."""
    uses = Counter(tone for symbol in dfa.alphabet for tone in symbol.tones)
    kept, seen = [], Counter[str]()
    for symbol in dfa.alphabet:
        own = symbol == Symbol.level(symbol.name) and uses[symbol.name] == 1
        seen[dfa.letter(symbol.name)] += own
        if not own or seen[dfa.letter(symbol.name)] <= 2:
            kept.append(symbol)
    return Alphabet(tuple(kept))


def window_that_no_melody_shortens(dfa: DFA) -> int | None:
    """The least k of a strictly local pattern, if a smaller one plainly fails at every j.

    Two members that share k − 2 symbols give a splice that gets in at k − 1. If a member has the
    melody of that splice, no constraint on melodies can shut it out.
    """
    with suppress(PastLimit):
        shared, looping = Twins(dfa.graph).ambiguity(dfa.live)
        for splice in islice(_splices(dfa, shared), TRIES) if shared and not looping else ():
            if member_with(dfa, MELODY, MELODY.marked(dfa.alphabet, splice)):
                return len(shared) + 2
    return None


def _splices(dfa: DFA, shared: Word) -> Iterator[Word]:
    """Non-members that begin as one member and end as another, which meet in these symbols."""
    after = {state: dfa.run(shared, state) for state in dfa.live}
    ends = [end for end in dict.fromkeys(after.values()) if end != dfa.sink]
    parting = cache(dfa.separating_word)
    for state, end in after.items():
        for other in ends[:TRIES] if end != dfa.sink else ():
            if other != end and not dfa.is_final(dfa.run(ending := parting(end, other), end)):
                yield dfa.access(state) + shared + ending


def twin_families(dfa: DFA) -> Iterator[Family]:
    """Likely impostors: a loop of two states, entered as the one and left as the other.

    No window sees across the loop. If it has two different tones, no window on the melody does.
    """
    graph, twins = dfa.graph, Twins(dfa.graph)

    @cache
    def looping(symbols: int) -> list[str]:
        return [name for name in dfa.alphabet.names if graph.bit[dfa.letter(name)] & symbols]

    resting = [state for state in dfa.live if len(looping(graph.stays[state])) > 1]
    still = ((p, q, graph.stays[p] & graph.stays[q]) for p, q in combinations(resting, 2))
    ends = [state for state in graph.absorbing if state != dfa.sink]
    absorbed = ((p, q, twins.evident(p, q)) for q in ends for p in dfa.live if p != q)

    def moving() -> Iterator[tuple[int, int, int]]:  # the costly pair graph, only if need be
        with suppress(PastLimit):
            yield from ((*pair, on) for pair, on in twins.moving.items() if dfa.sink not in pair)

    for p, q, symbols in chain(still, absorbed, moving()):
        limits.tick()
        if len(looping(symbols)) > 1:
            a, b = looping(symbols)[:2]
            loop = graph.loop(p, q, dfa.letter(a))
            if dfa.letter(a) == dfa.letter(b):
                loop += tuple(b if symbol == a else symbol for symbol in loop)
            elif b not in loop:
                loop += graph.loop(p, q, b)
            ending = dfa.separating_word(p, q)
            rejecting = q if dfa.is_final(dfa.run(ending, p)) else p
            yield (*dfa.access(rejecting), Pump(loop), *ending)
