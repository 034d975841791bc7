"""A relation whose outputs keep pace with its inputs, as a DFA over pairs of symbols."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.rational import Machine
from mlverify.automata.kernel.transducer import Arcs, State, Transducer
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import PastLimit

GAP = ""  # beyond the end of the shorter word
_DEAD = -1
LAG = 40  # symbols by which an output may run ahead of its input, or behind


def require_pace(machine: Machine, symbols: Sequence[str]) -> None:
    """Of a minimal transducer. Only lengths are followed, as the words that wait are many more."""
    queue = [(machine.start, 0)]
    seen = set(queue)
    for state, lead in queue:
        limits.tick()
        if abs(lead) > LAG:
            raise PastLimit("a map here changes the length of words too much")
        arcs = (arc for symbol in symbols for arc in machine.arcs(state, symbol))
        new = {(target, lead + len(written) - 1) for written, target in arcs} - seen
        seen |= new
        queue += new


class SymbolPairs:
    """The letters of such a DFA, each of which stands for what is read and what is written."""

    def __init__(self, symbols: Alphabet) -> None:
        self.symbols = symbols
        numbered = list(enumerate((*symbols.names, GAP)))
        self.pair = {f"{i}:{o}": (read, out) for i, read in numbered for o, out in numbered}
        self.letter = {pair: letter for letter, pair in self.pair.items()}
        self.alphabet = Alphabet.of(self.pair)

    def convolution(self, machine: Machine, inputs: DFA) -> DFA:
        """The pairs of a transducer, for these inputs. Its outputs must keep pace with them."""

        def letters(pairs: Iterable[tuple[str, str]]) -> Word:
            return tuple(map(self.letter.__getitem__, pairs))

        def arcs(state: tuple[State, Word, Word], symbol: str) -> Arcs[str]:
            found = []
            for more, target in machine.arcs(state[0], symbol):
                read, written = (*state[1], symbol), state[2] + more
                size = min(len(read), len(written))
                paired = letters(zip(read, written, strict=False))
                found.append((paired, (target, read[size:], written[size:])))
            return found

        def endings(state: tuple[State, Word, Word]) -> list[Word]:
            return [
                letters(zip_longest(state[1], state[2] + end, fillvalue=GAP))
                for end in machine.endings(state[0])
            ]

        pairing: Machine = Transducer((machine.start, (), machine.beginning), arcs, endings)
        return pairing.image(inputs, self.symbols.names).determinise(self.alphabet)

    def of_one_length(self) -> DFA:
        def has_gap(letter: Symbol) -> bool:
            return GAP in self.pair[letter.name]

        return DFA.crawl(self.alphabet, has_gap, True, lambda ok, x: ok and not has_gap(x), bool)

    def inputs(self, relation: DFA) -> DFA:
        def arcs(_state: int, letter: str) -> Arcs[str]:
            read = self.pair[letter][0]
            return [(() if read == GAP else (read,), 0)]

        reading: Machine = Transducer(0, arcs, lambda _: [()])
        return reading.image(relation, self.alphabet.names).determinise(self.symbols)

    def with_inputs_of(self, relation: DFA) -> DFA:
        """Of a relation with no gaps: every pair of words whose input is one of its own."""
        inputs = self.inputs(relation)

        def step(state: int, letter: Symbol) -> int:
            read = self.pair[letter.name][0]
            return _DEAD if state == _DEAD or read == GAP else inputs.step(state, read)

        return DFA.crawl(
            self.alphabet,
            lambda letter: self.pair[letter.name][0],
            0,
            step,
            lambda state: state != _DEAD and inputs.is_final(state),
        )
