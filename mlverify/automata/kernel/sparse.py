"""NFAs that keep only the arcs which lead somewhere, and are determinised only to be negated.

Beside its symbol, an arc may mark the places of some variables. A word that is accepted marks each
of the automaton's variables just once. The automaton of a pattern has none.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import count, product
from math import inf

from mlverify.automata.kernel.table import Table, explore, minimise
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import PastLimit
from mlverify.model.frozen import frozen_by_identity

Marks = int  # a set of variables, with a bit for each
Arc = tuple[str, Marks, int]  # the last is the state that it leads to
Letter = tuple[str, Marks]
States = frozenset[int]

NO_STATES: States = frozenset()
WORTH_REDUCING = 24  # states


def some_of(variables: Marks) -> Iterator[Marks]:
    """Each subset."""
    marks = variables
    while marks:
        yield marks
        marks = (marks - 1) & variables
    yield 0


@frozen_by_identity
class Sparse:
    symbols: Word
    variables: Marks
    _arcs: Sequence[Sequence[Arc]]  # from each state
    starts: States
    finals: States

    @staticmethod
    def crawl[State: Hashable](
        symbols: Word,
        variables: Marks,
        starts: Iterable[State],
        moves: Callable[[State], Iterable[tuple[str, Marks, State]]],
        final: Callable[[State], bool],
    ) -> Sparse:
        """Build a machine from its rule, without the states that are plainly of no use."""
        states = list(dict.fromkeys(starts))
        number = dict(zip(states, count()))
        first, arcs, size = frozenset(number.values()), [], 0
        for state in states:
            row = []
            for symbol, marks, target in moves(state):
                if target not in number:
                    number[target] = len(states)
                    states.append(target)
                row.append((symbol, marks, number[target]))
            arcs.append(row)
            size += len(row)
            limits.within(len(states), limits.STATES, "automaton states")
            limits.within(size, limits.CELLS, "automaton transitions")
        finals = frozenset(number[state] for state in states if final(state))
        whole = Sparse(symbols, variables, arcs, first, finals)
        return whole.mirrored._merged().mirrored._merged()

    @staticmethod
    def everything(symbols: Word, variables: Marks = 0) -> Sparse:
        """Every word, with the variables anywhere in it."""
        limits.within(
            len(symbols) * 3 ** variables.bit_count(), limits.CELLS, "automaton transitions"
        )

        def moves(waiting: Marks) -> list[tuple[str, Marks, Marks]]:
            return [(s, marks, waiting & ~marks) for s in symbols for marks in some_of(waiting)]

        return Sparse.crawl(symbols, variables, [variables], moves, lambda waiting: not waiting)

    @staticmethod
    def nothing(symbols: Word, variables: Marks = 0) -> Sparse:
        return Sparse(symbols, variables, [], frozenset(), frozenset())

    @property
    def shape(self) -> Hashable:
        """Machines that were built alike have the same."""
        return self.variables, tuple(map(tuple, self._arcs)), self.starts, self.finals

    @property
    def is_deterministic(self) -> bool:
        once = (len({arc[:2] for arc in row}) == len(row) for row in self._arcs)
        return len(self.starts) < 2 and all(once)

    def __len__(self) -> int:
        return len(self._arcs)

    def arcs(self, state: int) -> Sequence[Arc]:
        return self._arcs[state]

    @cached_property
    def targets(self) -> dict[str, list[list[int]]]:
        """Where each symbol leads from each state."""
        limits.within(len(self) * len(self.symbols), limits.CELLS, "automaton transitions")
        found: dict[str, list[list[int]]] = {s: [[] for _ in self._arcs] for s in self.symbols}
        for source, row in enumerate(self._arcs):
            for symbol, _, target in row:
                found[symbol][source].append(target)
        return found

    def accepts(self, word: Word) -> bool:
        states: Iterable[int] = self.starts
        for symbol in word:
            states = {target for state in states for target in self.targets[symbol][state]}
        return not self.finals.isdisjoint(states)

    @cached_property
    def mirrored(self) -> Sparse:
        """It reads the same words from their other end."""
        arcs: list[list[Arc]] = [[] for _ in self._arcs]
        for source, row in enumerate(self._arcs):
            for symbol, marks, target in row:
                arcs[target].append((symbol, marks, source))
        return Sparse(self.symbols, self.variables, arcs, self.finals, self.starts)

    def _merged(self) -> Sparse:
        """The states that a start reaches, with one for all that have the same arcs.

        It takes one pass, from the far end, and so sees through no loop longer than one arc.
        """
        order = self._far_end_first()
        twin = dict(zip(order, order, strict=True))
        known: dict[Hashable, int] = {}
        for state in order:
            arcs = [(s, m, None if to == state else twin[to]) for s, m, to in self._arcs[state]]
            twin[state] = known.setdefault((state in self.finals, frozenset(arcs)), state)
        place = dict(zip(known.values(), count()))
        number = {state: place[twin[state]] for state in order}
        return Sparse(
            self.symbols,
            self.variables,
            [sorted({(s, m, number[to]) for s, m, to in self._arcs[state]}) for state in place],
            frozenset(number[state] for state in self.starts),
            frozenset(number[state] for state in self.finals if state in number),
        )

    def _far_end_first(self) -> list[int]:
        """The states in the order that a depth-first search finishes with them."""
        order, seen = [], set()
        pending = [(state, False) for state in sorted(self.starts)]
        while pending:
            state, finished = pending.pop()
            if finished:
                order.append(state)
            elif state not in seen:
                seen.add(state)
                pending.append((state, True))
                pending += [(to, False) for _, _, to in self._arcs[state] if to not in seen]
        return order

    def overlap(self, other: Sparse) -> float:
        """The share of all pairs of states that no word reaches: none if the two are unrelated."""
        pairs = list(product(self.starts, other.starts))
        seen = set(pairs)
        tables = [(self.targets[symbol], other.targets[symbol]) for symbol in self.symbols]
        for mine, theirs in pairs:
            limits.within(len(pairs), limits.STATES, "automaton states")
            new = {pair for a, b in tables for pair in product(a[mine], b[theirs])} - seen
            seen |= new
            pairs += new
        return 1 - len(pairs) / max(1, len(self) * len(other))

    def join(self, other: Sparse, keeping: Marks = -1) -> Sparse:
        """What both accept. The places of variables that are not kept are guessed."""
        shared = self.variables & other.variables
        fitting = [defaultdict[Letter, list[Arc]](list) for _ in other._arcs]
        for state, row in enumerate(other._arcs):
            for arc in row:
                fitting[state][arc[0], arc[1] & shared].append(arc)

        def moves(at: tuple[int, int]) -> list[tuple[str, Marks, tuple[int, int]]]:
            return [
                (symbol, (marks | more) & keeping, (mine, theirs))
                for symbol, marks, mine in self._arcs[at[0]]
                for _, more, theirs in fitting[at[1]][symbol, marks & shared]
            ]

        return Sparse.crawl(
            self.symbols,
            (self.variables | other.variables) & keeping,
            [(mine, theirs) for mine in sorted(self.starts) for theirs in sorted(other.starts)],
            moves,
            lambda at: at[0] in self.finals and at[1] in other.finals,
        )

    @staticmethod
    def union(machines: Sequence[Sparse]) -> Sparse:
        """Of one or more, which have the same variables."""
        if len(machines) == 1:
            return machines[0]
        return Sparse.crawl(
            machines[0].symbols,
            machines[0].variables,
            [(machine, state) for machine in machines for state in sorted(machine.starts)],
            lambda at: [(s, marks, (at[0], to)) for s, marks, to in at[0]._arcs[at[1]]],
            lambda at: at[1] in at[0].finals,
        )

    def complement(self, within: Sparse) -> Sparse:
        """The other words of a machine with the same variables, from the easier end."""
        return limits.race(
            lambda: self._complement(within),
            lambda: self.mirrored._complement(within.mirrored).mirrored,
        )

    def _complement(self, within: Sparse) -> Sparse:
        letters = within._letters
        images, allowed = self._images(letters), cache(within._images(letters))
        Subsets = tuple[States, States]  # of this machine and of the other

        def successors(at: Subsets) -> list[Subsets]:
            pairs = zip(images(at[0]), allowed(at[1]), strict=True)
            return [pair if pair[1] else (NO_STATES, NO_STATES) for pair in pairs]

        def rejects(at: Subsets) -> bool:
            return self.finals.isdisjoint(at[0]) and not within.finals.isdisjoint(at[1])

        return self._minimal(letters, explore((self.starts, within.starts), successors, rejects))

    def reduced(self) -> Sparse:
        """The minimal DFA, if that is smaller and soon found. Otherwise the machine as it is."""
        if len(self) < WORTH_REDUCING:
            return self
        with suppress(PastLimit):
            return self._minimal(self._letters, self.subsets(self._letters, len(self)))
        return self

    def subsets(self, letters: Sequence[Letter], most: float = inf) -> Table:
        """The subset construction, which stops past so many states."""
        images = self._images(letters)
        return explore(self.starts, images, lambda at: not self.finals.isdisjoint(at), most)

    @cached_property
    def _letters(self) -> list[Letter]:
        return sorted({(symbol, marks) for row in self._arcs for symbol, marks, _ in row})

    def _images(self, letters: Sequence[Letter]) -> Callable[[States], list[States]]:
        """Where each of these letters leads from a set of states."""
        number = dict(zip(letters, count()))
        rows = [[(number[s, m], to) for s, m, to in row if (s, m) in number] for row in self._arcs]

        def images(states: States) -> list[States]:
            reached = defaultdict[int, list[int]](list)
            for state in states:
                for letter, target in rows[state]:
                    reached[letter].append(target)
            found = [NO_STATES] * len(letters)
            for letter, targets in reached.items():
                found[letter] = frozenset(targets)
            return found

        return images

    def _minimal(self, letters: Sequence[Letter], table: Table) -> Sparse:
        """The machine of a table, without the state from which nothing is accepted."""
        rows, final = minimise(table)
        live = [state for state, row in enumerate(rows) if final[state] or set(row) - {state}]
        number = dict(zip(live, count()))
        arcs = [
            [
                (s, m, number[to])
                for (s, m), to in zip(letters, rows[at], strict=True)
                if to in number
            ]
            for at in live
        ]
        finals = frozenset(number[state] for state in live if final[state])
        return Sparse(self.symbols, self.variables, arcs, frozenset(live[:1]), finals)
