"""GEN: candidates and their inputs, letter by letter, as lattices whose paths can be weighed."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property

from mlverify.automata.kernel.convolution import GAP, SymbolPairs
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.paths import END, FINISH, START, Paths
from mlverify.automata.kernel.rational import Machine
from mlverify.automata.kernel.transducer import Transducer
from mlverify.automata.rankings.counters import Counter
from mlverify.automata.regular import listed_dfa
from mlverify.automata.views import projection
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import PastLimit
from mlverify.model.pattern import Acceptor
from mlverify.model.ranking import Input
from mlverify.model.views import MELODY

Costs = tuple[int, ...]  # for each count so far
Move = tuple[str | None, Costs]  # a letter, or None at the end of the word
Lattice = Paths[Move]  # a path for each of some candidates


class Gradient(PastLimit):
    """A count has outgrown the states of an automaton."""


class Gen:
    """All the candidates of a map, over pairs of symbols; or those of one melody, over symbols."""

    def __init__(self, own: Alphabet, alphabet: Alphabet, melody: Word | None) -> None:
        """`alphabet` has the ranking's `own` symbols, and those of what it is held against."""
        self.alphabet, self.melody, self._own = alphabet, melody, own
        if melody is None:
            self.pairs = SymbolPairs(alphabet)
            self.letters, self.pair = self.pairs.alphabet, self.pairs.pair
        else:
            self.letters, self.pair = alphabet, {name: (GAP, name) for name in alphabet.names}
        # What each letter reads of the input. At the end of the word, None reads None.
        self.reads: dict[str | None, str | None] = {None: None}
        self.reads |= {letter: read for letter, (read, _) in self.pair.items()}

    @cached_property
    def candidates(self) -> DFA:
        own = self._own
        if self.melody is not None:
            wanted = listed_dfa(own.tones, [self.melody])
            having_it = projection(MELODY, own).numbered().preimage(wanted, own)
            return having_it.over(self.alphabet).with_empty_word(False)
        tbus = [symbol.name for symbol in own if symbol.is_tbu]
        allowed = {(a, b) for a in tbus for b in tbus} | {(name, name) for name in own.names}
        return DFA.crawl(
            self.letters,
            lambda letter: self.pair[letter.name] in allowed,
            None,
            lambda so_far, letter: so_far is not False and self.pair[letter.name] in allowed,
            bool,
        )

    def lattice(self, dfa: DFA, longest: int | None = None) -> Lattice:
        """The candidates of a DFA; with `longest`, only the short ones, and in layers."""
        arcs = self._arcs(dfa)

        def moves(state: tuple[int, int]) -> Iterator[tuple[Move, Hashable]]:
            at, length = state
            if dfa.is_final(at):
                yield (None, ()), FINISH
            if length != longest:
                after = 0 if longest is None else length + 1
                yield from (((letter, ()), (target, after)) for letter, target in arcs[at])

        return Paths.crawl((0, 0), moves)

    def lattice_for(self, given: Input, dfa: DFA) -> Lattice:
        """The candidates of a DFA for one input."""
        arcs = self._arcs(dfa)

        def moves(state: tuple[int, int]) -> Iterator[tuple[Move, Hashable]]:
            at, length = state
            if length == given.length:
                if dfa.is_final(at):
                    yield (None, ()), FINISH
                return
            read = GAP if given.is_melody else given.symbols[length]
            for letter, target in arcs[at]:
                if self.reads[letter] == read:
                    yield (letter, ()), (target, length + 1)

        return Paths.crawl((0, 0), moves)

    def _arcs(self, dfa: DFA) -> list[list[tuple[str, int]]]:
        names, sink = self.letters.names, dfa.sink
        steps = ([(name, dfa.step(state, name)) for name in names] for state in range(len(dfa)))
        return [[arc for arc in own if arc[1] != sink] for own in steps]

    def scored(self, lattice: Lattice, counter: Counter, any_length: bool = False) -> Lattice:
        """With one more cost on each move. For `any_length`, a gradient count is refused."""

        def moves(state: tuple[int, int]) -> Iterator[tuple[Move, Hashable]]:
            node, tally = state
            if any_length and tally in counter.outgrown:
                raise Gradient("it is gradient")
            for (letter, costs), target in lattice.arcs[node]:
                if letter is not None:
                    for cost, after in counter.moves(tally, *self.pair[letter]):
                        yield (letter, (*costs, cost)), (target, after)
                elif (last := counter.ending(tally)) is not None:
                    yield (None, (*costs, last)), FINISH

        return Paths.crawl((START, 0), moves)

    def dfa(self, lattices: Sequence[Lattice]) -> DFA:
        """The candidates of all these."""
        arcs: list[dict[str, tuple[int, ...]]] = [{}]
        finals = set()
        for lattice in lattices:
            offset = len(arcs)
            arcs += [{} for _ in lattice.arcs]
            for node, own in enumerate(lattice.arcs):
                for (letter, _), target in own:
                    for source in (offset + node, 0) if node == START else (offset + node,):
                        if letter is None:
                            finals.add(source)
                        else:
                            arcs[source][letter] = (*arcs[source].get(letter, ()), offset + target)
        return DFA.determinise(
            Acceptor(self.letters, tuple(arcs), 0, frozenset(finals), ""), self.letters
        )

    def by_input(self, lattice: Lattice) -> list[dict[str | None, list[tuple[Move, int]]]]:
        """Each node's arcs, grouped by what they read."""
        grouped: list[dict[str | None, list[tuple[Move, int]]]] = [{} for _ in lattice.arcs]
        for groups, arcs in zip(grouped, lattice.arcs, strict=True):
            for move, target in arcs:
                groups.setdefault(self.reads[move[0]], []).append((move, target))
        return grouped

    def inputs(self, candidates: DFA) -> DFA:
        """For one melody, an input is just a length, and is written in one symbol."""
        if self.melody is None:
            return self.pairs.inputs(candidates)
        tally = Alphabet.of(["|"])
        counting: Machine = Transducer(0, lambda *_: [(tally.names, 0)], lambda _: [()])
        return counting.image(candidates, self.letters.names).determinise(tally)

    def input_of(self, letters: Sequence[str | None]) -> Input:
        pairs = [self.pair[letter] for letter in letters if letter is not None]
        if self.melody is not None:
            return Input(self.melody, len(pairs), True)
        return Input.word(tuple(read for read, _ in pairs if read != GAP))

    def word_of(self, letters: Sequence[str | None]) -> Word:
        written = (self.pair[letter][1] for letter in letters if letter is not None)
        return tuple(symbol for symbol in written if symbol != GAP)

    def words(self, lattice: Lattice) -> Iterator[Word]:
        """The candidates for one input, simplest first."""
        if any(len({x for (x, _), _ in own}) < len(own) for own in lattice.arcs):
            lattice = _without_guesses(lattice, self.letters)
        return (self.word_of([letter for letter, _ in path]) for path in lattice.each())


def _without_guesses(lattice: Lattice, letters: Alphabet) -> Lattice:
    def moves(nodes: frozenset[int]) -> Iterator[tuple[Move, Hashable]]:
        targets: dict[str | None, set[int]] = {}
        for node in nodes:
            for (letter, _), target in lattice.arcs[node]:
                targets.setdefault(letter, set()).add(target)
        for letter in sorted(targets, key=lambda x: -1 if x is None else letters.rank[x]):
            yield (letter, ()), FINISH if END in targets[letter] else frozenset(targets[letter])

    return Paths.crawl(frozenset([START]), moves)


def last_cost(move: Move) -> int:
    return move[1][-1]
