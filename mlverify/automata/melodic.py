"""Two short cuts that keep questions about melodies cheap on large automata."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, combinations

from mlverify.automata.dfa import DFA
from mlverify.automata.graph import Graph, sure_path
from mlverify.automata.pairs import Twins
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.family import Family, Pump


def two_of_each(dfa: DFA) -> Alphabet:
    """Of level tones that behave alike, a melody can tell only whether two neighbours differ."""
    uses = Counter(tone for symbol in dfa.alphabet for tone in symbol.tones)
    kept, seen = [], Counter[int]()
    for symbol in dfa.alphabet:
        own = symbol == Symbol.level(symbol.name) and uses[symbol.name] == 1
        seen[dfa.column[symbol.name]] += own
        if not own or seen[dfa.column[symbol.name]] <= 2:
            kept.append(symbol)
    return Alphabet(tuple(kept))


def twin_families(dfa: DFA) -> Iterator[Family]:
    """Likely impostors: a loop of two states, entered as the one and left as the other.

    No window sees across the loop. If it has two different tones, no window on the melody does.
    """
    names = dfa.alphabet.names
    graph = Graph(names, [tuple(row[dfa.column[name]] for name in names) for row in dfa.rows])
    twins = Twins(graph)
    live = [state for state in range(len(dfa)) if state != dfa.sink]
    still = ((p, q, graph.stays[p] & graph.stays[q]) for p, q in combinations(live, 2))

    def moving() -> Iterator[tuple[int, int, int]]:  # the costly pair graph, only if need be
        yield from (
            (p, q, symbols) for (p, q), symbols in twins.moving.items() if dfa.sink not in (p, q)
        )

    for p, q, symbols in chain(still, moving()):
        limits.tick()
        if symbols.bit_count() > 1:
            a, b = [name for name in names if graph.bit[name] & symbols][:2]
            loop = graph.loop(p, q, a)
            loop += () if b in loop else graph.loop(p, q, b)
            ending = sure_path(
                names,
                (p, q),
                lambda at, name: [(dfa.run([name], at[0]), dfa.run([name], at[1]))],
                lambda at: dfa.final[at[0]] != dfa.final[at[1]],
            )
            rejecting = q if dfa.final[dfa.run(ending, p)] else p
            yield (*dfa.access(rejecting), Pump(loop), *ending)
