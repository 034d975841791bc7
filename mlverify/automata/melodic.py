"""Two short cuts that keep questions about melodies cheap on large automata."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.pairs import Twins
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.family import Family, Pump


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


def twin_families(dfa: DFA) -> Iterator[Family]:
    """Likely impostors: a loop of two states, entered as the one and left as the other.

    No window sees across the loop. If it has two different tones, no window on the melody does.
    """
    names = dfa.alphabet.names
    graph, twins = dfa.graph, Twins(dfa.graph)
    still = ((p, q, graph.stays[p] & graph.stays[q]) for p, q in combinations(dfa.live, 2))

    def moving() -> Iterator[tuple[int, int, int]]:  # the costly pair graph, only if need be
        yield from (
            (p, q, symbols) for (p, q), symbols in twins.moving.items() if dfa.sink not in (p, q)
        )

    for p, q, symbols in chain(still, moving()):
        limits.tick()
        looping = [name for name in names if graph.bit[dfa.letter(name)] & symbols]
        if len(looping) > 1:
            a, b = looping[:2]
            loop = graph.loop(p, q, dfa.letter(a))
            if dfa.letter(a) == dfa.letter(b):
                loop += tuple(b if symbol == a else symbol for symbol in loop)
            elif b not in loop:
                loop += graph.loop(p, q, b)
            ending = dfa.separating_word(p, q)
            rejecting = q if dfa.is_final(dfa.run(ending, p)) else p
            yield (*dfa.access(rejecting), Pump(loop), *ending)
