"""EVAL for one alphabet and set of melodies, with the work that different rankings can share."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from operator import add, le

from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.paths import START
from mlverify.automata.rankings.counters import counter
from mlverify.automata.rankings.gen import Costs, Gen, Gradient, Lattice
from mlverify.automata.rankings.pruning import has_ties, survivors
from mlverify.automata.rankings.satisfaction import satisfying
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import PastLimit
from mlverify.model.ranking import Input, Ranking, Violable

Contenders = dict[Costs, Word]  # the violations that some ranking may prefer, each with a candidate


class Evaluator:
    def __init__(self, ranking: Ranking, alphabet: Alphabet | None = None) -> None:
        """`alphabet` has the symbols of whatever the ranking is to be held against too."""
        own, self.alphabet = ranking.alphabet, alphabet or ranking.alphabet
        melodies = [None] if ranking.melodies is None else ranking.melodies
        self.gens = {melody: Gen(own, self.alphabet, melody) for melody in melodies}
        self.counter = cache(lambda count: counter(count, own))
        self.narrowed = cache(self._narrowed)

    @cached_property
    def candidates(self) -> DFA:
        """Of every melody."""
        return fold([gen.candidates for gen in self.gens.values()], DFA.__or__)

    def gen_of(self, given: Input) -> Gen:
        return self.gens[given.symbols if given.is_melody else None]

    def simplest(self, given: Input) -> tuple[int, tuple[int, list[int]]]:
        """A key that puts the simplest input first."""
        symbols = self.alphabet.tones if given.is_melody else self.alphabet
        return given.length, symbols.simplest(given.symbols)

    def length_with(self, inputs: int, most: int) -> int:
        """The greatest length, from 2 to `most`, that has at most so many inputs."""
        symbols = len(self.alphabet.names) if None in self.gens else 1
        return max([2, *(length for length in range(most + 1) if symbols**length <= inputs)])

    def _narrowed(self, gen: Gen, candidates: DFA, constraint: Violable) -> DFA | str:
        """Those that survive the constraint; or a clause that says why they have no automaton."""
        name = constraint.name
        try:
            with limits.modest():
                try:
                    found = survivors(gen, candidates, self.counter(constraint.count))
                    why = f"no automaton was found for the candidates that survive {name}"
                except Gradient:
                    found = satisfying(gen, candidates, constraint.count)
                    why = f"{name} is gradient, and no automaton keeps its count"
                if found is None and not has_ties(gen, candidates):
                    return candidates
        except PastLimit:
            return f"the automaton for the candidates that survive {name} grew too large"
        return why if found is None else found

    def scored(
        self, gen: Gen, lattice: Lattice, constraints: Sequence[Violable], any_length: bool = False
    ) -> Lattice:
        for constraint in constraints:
            try:
                lattice = gen.scored(lattice, self.counter(constraint.count), any_length)
            except Gradient:
                why = f"{constraint.name} is gradient, and no automaton keeps its count"
                raise Gradient(why) from None
        return lattice

    def contests(
        self, gen: Gen, lattice: Lattice, constraints: Sequence[Violable]
    ) -> Iterator[tuple[Input, Contenders]]:
        """Each input of a finite lattice, simplest first, with the candidates that can win it.

        One is left out only if another does at least as well on every constraint.
        """
        lattice = self.scored(gen, lattice, constraints)
        start: dict[int, Contenders] = {START: {(0,) * len(constraints): ()}}
        queue, work = [start], 0
        for reached in queue:
            onward: dict[str | None, dict[int, Contenders]] = {}
            for node, contenders in reached.items():
                work += len(contenders) * len(lattice.arcs[node])
                limits.within(work, limits.CONTEST, "steps in weighing candidates")
                for (letter, costs), target in lattice.arcs[node]:
                    there = onward.setdefault(gen.reads[letter], {}).setdefault(target, {})
                    for so_far, letters in contenders.items():
                        total = tuple(map(add, so_far, costs))
                        there.setdefault(total, letters if letter is None else (*letters, letter))
            for ends in onward.pop(None, {}).values():
                found = _unbounded(ends)
                given = gen.input_of(next(iter(found.values())))
                yield given, {costs: gen.word_of(letters) for costs, letters in found.items()}
            for read in sorted(onward, key=lambda symbol: self.alphabet.rank.get(symbol or "", 0)):
                queue.append({node: _unbounded(some) for node, some in onward[read].items()})
            reached.clear()


def _unbounded(contenders: Contenders) -> Contenders:
    """Without those that another bounds harmonically."""
    kept: Contenders = {}
    for costs in sorted(contenders):
        if not any(all(map(le, other, costs)) for other in kept):
            kept[costs] = contenders[costs]
    return kept
