"""Transducers from words to words as whole machines: minimal, reversed, compared and applied."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

from mlverify.automata.kernel.search import simplest_path
from mlverify.automata.kernel.table import explore, minimise
from mlverify.automata.kernel.transducer import Arcs, State, Transducer
from mlverify.model import limits
from mlverify.model.alphabet import Word, common_prefix
from mlverify.model.errors import InternalError

Machine = Transducer[str, str]
Label = tuple[str | None, Word]  # the symbol that is read, or None at the end, and what is written
Delay = tuple[Word, Word]  # what each of two runs has written beyond all that they share
_END = -1  # the node after the last label


def tabled(arcs: Sequence[Mapping[str, Arcs[str]]], endings: Sequence[Sequence[Word]]) -> Machine:
    """From the arcs and endings of states 0, 1, …"""
    return Transducer(0, lambda state, symbol: arcs[state].get(symbol, ()), endings.__getitem__)


def minimal(transducer: Machine, symbols: Sequence[str]) -> Machine:
    """The same relation, as the minimal automaton of its arcs' labels, with no dead end.

    Its states are numbers from 0, and it has no beginning.
    """
    labels, nodes = _labelled(transducer, symbols)

    def successors(some: tuple[int, ...]) -> list[tuple[int, ...]]:
        row: list[tuple[int, ...]] = [()] * len(labels)
        for node in some:
            for label, target in nodes.get(node, ()):
                row[label] = tuple(sorted({*row[label], target})) if row[label] else (target,)
        return row

    if 0 not in nodes:
        return tabled([{}], [()])
    start: tuple[int, ...] = (0,)
    rows, final = minimise(explore(start, successors, lambda some: _END in some))
    sink = rows[final.index(True)][0]
    states = [state for state in range(len(rows)) if state != sink and not final[state]]
    number = {state: i for i, state in enumerate(states)}
    arcs: list[dict[str, list[tuple[Word, int]]]] = [{} for _ in states]
    endings: list[list[Word]] = [[] for _ in states]
    for i, state in enumerate(states):
        for (symbol, written), target in zip(labels, rows[state], strict=True):
            if target == sink:
                continue
            if symbol is None:
                endings[i].append(written)
            else:
                arcs[i].setdefault(symbol, []).append((written, number[target]))
    return tabled(arcs, endings)


def _labelled(
    transducer: Machine, symbols: Sequence[str]
) -> tuple[list[Label], dict[int, list[tuple[int, int]]]]:
    """The labels, and the arcs (label, target) of each node from which the end can be reached."""
    labels: dict[Label, int] = {}
    # The start is kept apart from any return to it, as only it writes the beginning.
    states: list[State] = [transducer.start]
    number = {} if transducer.beginning else {transducer.start: 0}
    arcs: list[list[tuple[Label, int]]] = []
    sources: dict[int, list[int]] = {}
    arcs_of, total = transducer.arcs, 0
    for node, state in enumerate(states):
        own: list[tuple[Label, int]] = [((None, end), _END) for end in transducer.endings(state)]
        for symbol in symbols:
            for written, target in arcs_of(state, symbol):
                if (after := number.get(target)) is None:
                    after = number[target] = len(states)
                    states.append(target)
                own.append(((symbol, written), after))
        if node == 0:
            own = [((symbol, transducer.beginning + out), to) for (symbol, out), to in own]
        arcs.append(own)
        for _, after in own:
            sources.setdefault(after, []).append(node)
        total += len(own)
        limits.within(total, limits.TRANSDUCER_ARCS, "arcs of a transducer")

    useful, pending = {_END}, [_END]
    while pending:
        new = set(sources.get(pending.pop(), ())) - useful
        useful |= new
        pending += new
    nodes = {
        node: [(labels.setdefault(label, len(labels)), to) for label, to in own if to in useful]
        for node, own in enumerate(arcs)
        if node in useful
    }
    longest = max((len(written) for _, written in labels), default=0)
    limits.within(longest, limits.WORD, "symbols written for one symbol")
    return list(labels), nodes


def composition(machines: Sequence[Machine], symbols: Sequence[str]) -> Machine:
    """One after another, kept minimal on the way."""
    result: Machine = Transducer(0, lambda _, symbol: [((symbol,), 0)], lambda _: [()])
    for machine in machines:
        result = minimal(result.compose(machine), symbols)
    return result


def reverse(transducer: Machine, symbols: Sequence[str]) -> Machine:
    """It takes the mirror image of each input to the mirror image of its output."""
    forwards = minimal(transducer, symbols)
    states = forwards.states(symbols)
    into: dict[tuple[int, str], list[tuple[Word, int]]] = {}
    for state in states:
        for symbol in symbols:
            for written, target in forwards.arcs(state, symbol):
                into.setdefault((target, symbol), []).append((written[::-1], state))
    starts = [(end[::-1], state) for state in states for end in forwards.endings(state)]

    def places(state: int | None) -> list[tuple[Word, int]]:
        return starts if state is None else [((), state)]

    def arcs(state: int | None, symbol: str) -> Arcs[str]:
        return [
            (owed + written, source)
            for owed, at in places(state)
            for written, source in into.get((at, symbol), ())
        ]

    def endings(state: int | None) -> list[Word]:
        return [owed for owed, at in places(state) if at == forwards.start]

    return minimal(Transducer(None, arcs, endings), symbols)


def change_of_length(machine: Machine, symbols: Sequence[str]) -> Word | None:
    """The simplest word with an output of another length."""
    tally: Machine = Transducer(0, lambda *_: [(("|",), 0)], lambda _: [()])
    return disagreement(machine.compose(tally), tally, symbols)


def delayed(delay: Delay, left: Word, right: Word) -> Delay:
    """After the two runs have written this much more."""
    left, right = delay[0] + left, delay[1] + right
    if left == right:
        return (), ()
    shared = len(common_prefix(left, right))
    return left[shared:], right[shared:]


def disagreement(left: Machine, right: Machine, symbols: Sequence[str]) -> Word | None:
    """The simplest word for which an output of the one differs from an output of the other.

    From a pair of states, a given ending makes up for at most one delay (Béal, Carton, Prieur and
    Sakarovitch 2003). So it is enough to follow the first two delays that reach each pair.
    """
    Node = tuple[State, State, Delay | None]  # None once the outputs have parted for good
    delays: dict[tuple[State, State], set[Delay | None]] = {}
    left_arcs, right_arcs = left.arcs, right.arcs

    def step(node: Node, symbol: str) -> Iterator[Node]:
        for one, p in left_arcs(node[0], symbol):
            for other, q in right_arcs(node[1], symbol):
                delay = node[2] and delayed(node[2], one, other)
                if delay and all(delay):
                    delay = None
                seen = delays.setdefault((p, q), set())
                if len(seen) < 2 and delay not in seen and None not in seen:
                    seen.add(delay)
                    yield p, q, delay

    def differs(node: Node) -> bool:
        return any(
            node[2] is None or node[2][0] + one != node[2][1] + other
            for one in left.endings(node[0])
            for other in right.endings(node[1])
        )

    start: Node = left.start, right.start, (left.beginning, right.beginning)
    found = simplest_path(symbols, [start], step, differs)
    return None if found is None else found[0]


def as_function(transducer: Machine, symbols: Sequence[str]) -> Callable[[Word], Word | None]:
    """For applying a minimal transducer to many words. It must give each at most one output.

    A pass from the right finds the states from which the rest of the word has an output. Then a
    pass from the left never has to guess: together they are a bimachine.
    """
    states = transducer.states(symbols)
    sets = [frozenset(state for state in states if transducer.endings(state))]
    number = {sets[0]: 0}

    @cache
    def sources(symbol: str) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {state: [] for state in states}
        for state in states:
            for _, target in transducer.arcs(state, symbol):
                found[target].append(state)
        return found

    @cache
    def earlier(later: int, symbol: str) -> int:
        limits.within(len(sets) * len(states), limits.CELLS, "states in sets")
        before = frozenset().union(*map(sources(symbol).__getitem__, sets[later]))
        if before not in number:
            number[before] = len(sets)
            sets.append(before)
        return number[before]

    @cache
    def arc(state: int, symbol: str, later: int) -> tuple[Word, int]:
        for each in transducer.arcs(state, symbol):
            if each[1] in sets[later]:
                return each
        raise InternalError("self-check failed: a path that has an output breaks off")

    def output(word: Word) -> Word | None:
        ahead, later = [], 0
        for symbol in reversed(word):
            ahead.append(later)
            later = earlier(later, symbol)
        state = transducer.start
        if state not in sets[later]:
            return None
        done: list[str] = []
        for symbol in word:
            written, state = arc(state, symbol, ahead.pop())
            done += written
        return (*done, *transducer.endings(state)[0])

    return output
