"""The non-members that a choice among a grammar's constraints lets in.

Each is given as the set of all the constraints that it violates, of which one must be chosen.
"""

from collections.abc import Iterator, Sequence, Set
from heapq import heappop, heappush
from itertools import islice
from operator import and_

from mlverify.automata.compile import every_word, to_dfa
from mlverify.automata.finder import Finder, Found
from mlverify.automata.kernel.blame import sole_violators
from mlverify.automata.kernel.dfa import fold
from mlverify.learners.hitting import Need
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.views import MELODY

FIRST, LAST = 0, 1
Arcs = list[list[tuple[Found, int]]]  # for each node


class SubstringLeaks:
    """A word is a path from FIRST to LAST, and each arc bears the constraints that it violates."""

    def __init__(self, alphabet: Alphabet, constraints: Sequence[Constraint], exempt: int) -> None:
        factors = [(c.view, c.factor) for c in constraints if not isinstance(c.factor, AR)]
        finder, melodic = Finder(alphabet, factors), [view == MELODY for view, _ in factors]
        kinds = {(finder.column[symbol.name], symbol.is_tbu) for symbol in alphabet}

        # A path is for short words, whose melodies are free, or for long ones. It counts TBUs
        # to see that it was the right one.
        def moves(state: int, tbus: int, short: bool) -> Iterator[tuple[Found, int]]:
            row = finder.arcs(state)
            for column, is_tbu in sorted(kinds):
                found, target = row[column]
                after = min(tbus + is_tbu, exempt + 1) if exempt else 1
                if not short or after <= exempt:
                    if (node := (target, after, short)) not in numbers:
                        numbers[node] = len(nodes) + 2
                        nodes.append(node)
                    yield local(found) if short else found, numbers[node]

        def local(found: Found) -> Found:
            return tuple(number for number in found if not melodic[number])

        nodes: list[tuple[int, int, bool]] = []
        numbers: dict[tuple[int, int, bool], int] = {}
        self._forward: Arcs = [[*moves(0, 0, False), *(moves(0, 0, True) if exempt else ())], []]
        for state, tbus, short in nodes:
            limits.within(len(nodes) * len(kinds), limits.PAIRS, "arcs in comparing grammars")
            arcs = list(dict.fromkeys(moves(state, tbus, short)))
            if short or tbus > exempt:
                arcs.append((local(finder.ending(state)) if short else finder.ending(state), LAST))
            self._forward.append(arcs)

    def close(self, forced: Set[int]) -> None:
        """These will be in every choice from now on."""
        self._forward = _avoiding(self._forward, forced)

    def of(self, chosen: Set[int]) -> set[Need]:
        """For each open arc that bears something, a word through it that violates little else."""
        forward = _avoiding(self._forward, chosen)
        backward: Arcs = [[] for _ in forward]
        for node, arcs in enumerate(forward):
            for found, target in arcs:
                backward[target].append((found, node))
        before, after = _least_violated(forward, FIRST), _least_violated(backward, LAST)
        return {
            so_far.union(found, after[target])
            for node, so_far in before.items()
            for found, target in forward[node]
            if found and target in after
        }


def _avoiding(arcs: Arcs, chosen: Set[int]) -> Arcs:
    limits.tick()
    return [[arc for arc in some if chosen.isdisjoint(arc[0])] for some in arcs] if chosen else arcs


def _least_violated(arcs: Arcs, start: int) -> dict[int, Need]:
    """For each node that can be reached, what is borne by a path to it that bears little."""
    best = {start: Need()}
    pending, done = [(0, start)], set()
    while pending:
        if (node := heappop(pending)[1]) not in done:
            limits.tick()
            done.add(node)
            so_far = best[node]
            for found, target in arcs[node]:
                if target not in best or len(best[target]) > len(so_far):
                    longer = so_far.union(found)
                    if target not in best or len(best[target]) > len(longer):
                        best[target] = longer
                        heappush(pending, (len(longer), target))
    return best


class ARLeaks:
    """Tones and TBUs that no line joins may lie far apart, so each factor has its own automaton."""

    def __init__(self, alphabet: Alphabet, constraints: Sequence[Constraint]) -> None:
        limits.within(len(constraints), limits.AR_CANDIDATES, "AR factors to choose among")
        self._machines = [to_dfa(grammar_of(alphabet, [each])) for each in constraints]
        self._outside = fold([every_word(alphabet), *self._machines], and_).outside()
        self._closed: set[int] = set()

    def close(self, forced: Set[int]) -> None:
        more = (self._machines[number] for number in sorted(forced - self._closed))
        self._outside = fold([self._outside, *more], and_)
        self._closed |= forced

    def of(self, chosen: Set[int]) -> set[Need]:
        """The simplest words and, at first, those that violate just one factor."""
        more = (self._machines[number] for number in sorted(chosen - self._closed))
        let_in = fold([self._outside, *more], and_)
        words = list(islice(let_in.words(), 4 + len(self._machines) // 4))
        if not chosen:
            alone, _ = sole_violators(self._machines, let_in, 1, limits.STATES // 50)
            words += [some[0] for some in alone if some]
        return set(map(self._violated_by, words))

    def _violated_by(self, word: Word) -> Need:
        return Need(n for n, machine in enumerate(self._machines) if not machine.accepts(word))
