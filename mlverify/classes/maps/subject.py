"""A map's transducer under examination, from one end of the word or the other."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from mlverify.automata.kernel.rational import Machine, reverse
from mlverify.automata.kernel.sequential import Drift, Sequential, drift
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import Contrast, Example
from mlverify.model.family import Family, Pump

Function = Callable[[Word], Word | None]
SHOWN = 3  # the n of the examples


class MapSubject:
    """`apply` runs the rules directly. Every family is tried on it before it is given out."""

    def __init__(
        self, machine: Machine, alphabet: Alphabet, apply: Function, from_right: bool = False
    ) -> None:
        self.machine, self.alphabet, self.apply = machine, alphabet, apply
        self.from_right = from_right

    @cached_property
    def mirrored(self) -> MapSubject:
        def apply(word: Word) -> Word | None:
            output = self.apply(word[::-1])
            return None if output is None else output[::-1]

        return MapSubject(reverse(self.machine, self.alphabet.names), self.alphabet, apply, True)

    @cached_property
    def drift(self) -> Drift | None:
        return drift(self.machine, self.alphabet.names)

    @cached_property
    def sequential(self) -> Sequential:
        """Only if there is no drift."""
        return Sequential.of(self.machine, self.alphabet.names)

    def spell(self, word: Word) -> str:
        """In the direction in which words are written."""
        return self.alphabet.spell(word[::-1] if self.from_right else word) or "nothing"

    def contrast(
        self, families: tuple[Family, ...], least: int, why: str, examples: list[Example]
    ) -> Contrast:
        if self.from_right:
            families = tuple(map(mirror_image, families))
            examples = list(map(_mirrored_example, examples))
        return Contrast(self.alphabet, families, least, why, tuple(examples))


def mirror_image(family: Family) -> Family:
    return tuple(Pump(mirror_image(p.body)) if isinstance(p, Pump) else p for p in reversed(family))


def _mirrored_example(example: Example) -> Example:
    def turned(stretch: range, word: Word) -> range:
        return range(len(word) - stretch.stop, len(word) - stretch.start)

    output = example.output
    return replace(
        example,
        word=example.word[::-1],
        output=None if output is None else output[::-1],
        in_word=turned(example.in_word, example.word),
        in_output=turned(example.in_output, output or ()),
    )
