"""Inputs, generated afresh from a seed."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import mlverify

ACCENTED = {"H": "áéíóú", "L": "àèìòù", "F": "âêîôû"}


def learn_in_full(source: Any, learner: str, **options: Any) -> Any:
    """With the evidence that the command prints, which the call alone puts off."""
    return mlverify.learn(source, learner, **options).finished()


class Bench:
    """What a group is given: the options, a source of chance, and a folder to write in."""

    def __init__(self, options: Namespace, folder: Path) -> None:
        self.options, self.folder = options, folder
        self.runs: int = options.runs
        self.random = Random(options.seed)
        self._numbers = count()

    def file(self, suffix: str, lines: Iterable[str]) -> Path:
        path = self.folder / f"{next(self._numbers)}{suffix}"
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def word(self, length: int, symbols: str = "HL") -> str:
        return "".join(self.random.choices(symbols, k=length))

    def words(
        self, size: int, longest: int, symbols: str, allowed: Callable[[str], object] = bool
    ) -> list[str]:
        """Grown a symbol at a time, so `allowed` must hold of a member's prefixes too."""
        found = []
        for _ in range(size):
            word, length = "", self.random.randint(1, longest)
            while len(word) < length:
                if allowed(longer := word + self.random.choice(symbols)):
                    word = longer
            found.append(word)
        return found

    def dictionary(self, size: int) -> Path:
        """A table of forms with tone marks, and glosses. Its tones have gaps to learn."""
        pick = self.random.choice
        shapes = self.words(size, 6, "HHLLF", lambda w: "FL" not in w and "HLL" not in w)
        forms = ("".join(pick("bdgkƙmnrstwz") + pick(ACCENTED[t]) for t in w) for w in shapes)
        rows = (f"{form},gloss {number}" for number, form in enumerate(forms))
        return self.file(".csv", ["Form,Gloss", *rows])

    def factors(self, size: int) -> list[str]:
        """Distinct substrings, long enough that a grammar which bans them all has many words."""
        length = size.bit_length() + 3
        numbers = self.random.sample(range(2**length), size)
        return [f"{n:0{length}b}".translate(str.maketrans("01", "HL")) for n in numbers]

    def grammar(self, factors: Iterable[str]) -> str:
        return str(self.file(".mlv", [f"pattern g = forbid {{{', '.join(factors)}}}"]))

    def equal_grammars(self, size: int) -> tuple[str, str]:
        """Two of this size. Each has a tenth of its own, which the shared constraints imply."""
        own = size // 10
        shared = self.factors(size - own)
        left = shared + [factor + "H" for factor in shared[:own]]
        right = shared + ["L" + factor for factor in shared[:own]]
        return self.grammar(left), self.grammar(self.random.sample(right, size))

    def automaton(self, states: int, symbols: str) -> Path:
        """A random DFA in AT&T format, with about one arc in seven missing."""
        random = self.random
        arcs = [
            f"{state}\t{random.randrange(states)}\t{symbol}\t{symbol}"
            for state in range(states)
            for symbol in symbols
            if state == 0 or random.random() > 0.15
        ]
        finals = random.sample(range(states), random.randint(1, max(1, states - 1)))
        return self.file(".att", [*arcs, *map(str, finals)])
