"""A pattern as one view sees it: its factors, its melodies, and members that attest a factor."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

from mlverify.automata.dfa import DFA, letters_by
from mlverify.automata.search import simplest_path
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Symbol, Word
from mlverify.model.factors import MELODY, View

DEAD, EVERYWHERE = 0, 1
Nodes = frozenset[int]


def behaviour(machines: Sequence[DFA], views: Sequence[View]) -> Callable[[Symbol], Hashable]:
    """What these machines and views can tell about a symbol."""
    return lambda symbol: (
        *(machine.column[symbol.name] for machine in machines),
        *(symbol.name in view.tier for view in views),
        MELODY in views and (symbol.tones, symbol.apart),
    )


def representatives(machines: Sequence[DFA], views: Sequence[View]) -> list[str]:
    """The first symbol of each behaviour: no witness needs the others."""
    return [names[0] for names in letters_by(machines[0].alphabet, behaviour(machines, views))]


class Projection:
    """The NFA of the members' edge-marked projections, and the DFA of its factors.

    A state of that DFA is a numbered set: the nodes where the factor read so far can end. It starts
    in EVERYWHERE and is built as it is used.
    """

    def __init__(self, dfa: DFA, view: View) -> None:
        self.view = view
        self._dfa = dfa
        self._arcs: list[dict[str, set[int]]] = [{}, {}]  # before the left edge, after the right
        self._silent: list[set[int]] = [set(), set()]
        if dfa.sink != 0:
            self._build()
        self._sets: list[Nodes] = [frozenset(), frozenset(range(len(self._arcs)))]
        self._numbers = {nodes: i for i, nodes in enumerate(self._sets)}
        self._steps: dict[tuple[int, str], int] = {}

    def _build(self) -> None:
        dfa, view = self._dfa, self.view
        symbols = [dfa.alphabet[name] for name in representatives([dfa], [view])]
        number: dict[tuple[int, str | None, Word], int] = {}
        queue: list[tuple[int, str | None, Word]] = []

        def link(source: int, state: int, tone: str | None, output: Word) -> None:
            """The tones of a contour come one at a time, through nodes that still owe some."""
            key = state, tone, output[1:]
            if key not in number:
                number[key] = len(self._arcs)
                self._arcs.append({})
                self._silent.append(set())
                queue.append(key)
            if output:
                self._arcs[source].setdefault(self._letter(output[0]), set()).add(number[key])
            if not output or not view.contiguous:
                self._silent[source].add(number[key])

        link(0, 0, None, (START,))
        for key in queue:
            limits.tick()
            state, tone, owed = key
            if owed:
                link(number[key], state, tone, owed)
                continue
            if dfa.final[state]:
                self._arcs[number[key]][END] = {1}
                if not view.contiguous:
                    self._silent[number[key]].add(1)
            for symbol in symbols:
                if (after := dfa.rows[state][dfa.column[symbol.name]]) != dfa.sink:
                    link(number[key], after, view.remembers(symbol), view.adds(symbol, tone))

    def _letter(self, symbol: str) -> str:
        if self.view == MELODY or symbol in (START, END):
            return symbol
        return self._dfa.letters[self._dfa.column[symbol]][0]

    def step(self, state: int, symbol: str) -> int:
        if (state, symbol) not in self._steps:
            limits.within(len(self._sets), limits.STATES, "automaton states")
            letter = self._letter(symbol)
            found = {to for node in self._sets[state] for to in self._arcs[node].get(letter, ())}
            pending = list(found)
            while pending:
                new = self._silent[pending.pop()] - found
                found |= new
                pending += new
            nodes = frozenset(found)
            if nodes not in self._numbers:
                self._numbers[nodes] = len(self._sets)
                self._sets.append(nodes)
            self._steps[state, symbol] = self._numbers[nodes]
        return self._steps[state, symbol]

    def run(self, factor: Iterable[str], state: int = EVERYWHERE) -> int:
        for symbol in factor:
            state = self.step(state, symbol)
        return state

    def attested(self, factor: Word) -> bool:
        return self.run(factor) != DEAD


def melodies(dfa: DFA) -> DFA:
    """mldy(L), over the tones."""
    seen = Projection(dfa, MELODY)
    return DFA.crawl(
        dfa.alphabet.tones,
        lambda tone: tone.name,
        seen.run([START]),
        lambda state, tone: seen.step(state, tone.name),
        lambda state: seen.step(state, END) != DEAD,
    )


Trace = tuple[int, str | None, int]  # the DFA's state, the tone before, how much has been matched


def trace(dfa: DFA, view: View, factor: Word) -> tuple[Word, list[Trace]] | None:
    """The simplest member that has this factor, with how far the match has got at each TBU."""

    def feed(matched: int, output: Word) -> set[int]:
        found = {matched}
        for symbol in output:
            may_wait = {m for m in found if m in (0, len(factor)) or not view.contiguous}
            found = may_wait | {m + 1 for m in found if factor[m : m + 1] == (symbol,)}
        return found

    def step(at: Trace, name: str) -> Iterator[Trace]:
        symbol, after = dfa.alphabet[name], dfa.rows[at[0]][dfa.column[name]]
        if after != dfa.sink:
            for matched in sorted(feed(at[2], view.adds(symbol, at[1]))):
                yield after, view.remembers(symbol), matched

    wanted = {*representatives([dfa], [view]), *factor}
    starts: list[Trace] = [(0, None, matched) for matched in sorted(feed(0, (START,)))]
    return simplest_path(
        [name for name in dfa.alphabet.names if name in wanted],
        starts,
        step,
        lambda at: dfa.final[at[0]] and len(factor) in feed(at[2], (END,)),
    )


def member_with(dfa: DFA, view: View, factor: Word) -> Word | None:
    found = trace(dfa, view, factor)
    return None if found is None else found[0]


def least_tier(dfa: DFA) -> Word:
    """The symbols that do something. The empty word may go either way."""
    variants = [dfa.with_empty_word(b) for b in (False, True)]
    tiers = (
        tuple(s for s in v.alphabet.names if any(r[v.column[s]] != q for q, r in enumerate(v.rows)))
        for v in variants
    )
    return min(tiers, key=len)
