"""The image of a map as a pattern: the automaton of its outputs, and the inputs behind one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from mlverify.automata.compile import every_word, to_transducer
from mlverify.automata.kernel.transducer import identity
from mlverify.automata.regular import listed_dfa
from mlverify.automata.rules import UNSPELT
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InternalError, NoAnswer
from mlverify.model.membership import outputs
from mlverify.model.pattern import Acceptor, Filter, Map, filters, finite_state
from mlverify.model.rules import MelodyRewriting


def without_counted_filters(map: Map) -> Map:
    """It has every pair of the map, and a transducer."""
    kept = [
        step
        for step in map.steps
        if not isinstance(step.action, Filter) or finite_state(step.action.pattern)
    ]
    return map if len(kept) == len(map.steps) else replace(map, steps=tuple(kept))


@dataclass(frozen=True)
class ImageSearch:
    map: Map

    @cached_property
    def _loosened(self) -> Map:
        return without_counted_filters(self.map)

    def sources(self, output: Word) -> Iterator[Word]:
        alphabet = self.map.alphabet | Alphabet.of(dict.fromkeys(output)).assuming(True)
        machine = to_transducer(self._loosened, alphabet)
        giving_it = machine.compose(identity(listed_dfa(alphabet, [output])))
        if self._loosened is not self.map:
            yield from giving_it.domain(alphabet).words()
        elif (source := giving_it.simplest_input(every_word(alphabet))) is not None:
            yield source

    def acceptor(self, alphabet: Alphabet) -> Acceptor:
        if not finite_state(*filters(self.map)):
            raise NoAnswer("the image of a counted pattern can be asked about only as in M(P) <= Q")
        image = to_transducer(self.map, alphabet).image(every_word(alphabet), alphabet.names)
        return image.determinise(alphabet).acceptor(self.map.name)

    def domain(self, alphabet: Alphabet) -> Acceptor:
        if not finite_state(*filters(self.map)):
            raise NoAnswer("the sources of a counted pattern have no automaton")
        inputs = to_transducer(self.map, alphabet).preimage(every_word(alphabet), alphabet)
        return inputs.acceptor(self.map.name)


def require_symbols(map: Map) -> None:
    """Refuse a map with a melody rule that leaves some TBU with tones that no symbol has."""
    steps = without_counted_filters(map).steps
    for count, (_, action) in enumerate(steps, 1):
        if isinstance(action, MelodyRewriting) and action.may_lack_a_symbol:
            so_far = replace(map, steps=steps[:count])
            alphabet = map.alphabet | Alphabet.of([UNSPELT])
            stuck = ~every_word(map.alphabet).over(alphabet).with_empty_word(True)
            machine = to_transducer(so_far).compose(identity(stuck))
            if (word := machine.simplest_input(every_word(map.alphabet))) is not None:
                outputs(so_far, word)  # raises the error, which shows the input
                raise InternalError("self-check failed: a melody rule has a symbol after all")
