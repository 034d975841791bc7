"""The sizes of a grammar, and the bounds within which an answer is known."""

from typing import Any, TypedDict

from mlverify.model.alphabet import Word
from mlverify.model.frozen import frozen
from mlverify.model.reading import for_the_forms_read

Front = tuple[tuple[int, int], ...]  # the least pairs (k, j), in order of k


@frozen
class Sizes:
    """Of a grammar in a class: those that were asked about, or those that were found."""

    k: int | None = None
    j: int | None = None
    front: Front | None = None
    length: int | None = None  # of the longest word, in a finite set
    threshold: int | None = None
    least: bool = True  # if not, they suffice, and smaller ones may too
    tier: Word | None = None

    def plain(self) -> dict[str, Any]:
        """As the JSON and the Python API give them."""
        return _given(
            k=self.k,
            j=self.j,
            front=None if self.front is None else [list(pair) for pair in self.front],
            length=self.length,
            threshold=self.threshold,
            least=None if self.least else False,
            tier=None if self.tier is None else list(self.tier),
        )


class LearnerSettings(TypedDict, total=False):
    """A learner's sizes, and whatever else was switched on."""

    k: int
    j: int
    exempt: int
    tier: list[str]
    tones: int
    syllables: int
    anchor: str
    edges: bool
    tolerate: int
    minimise: bool
    threshold: float


@frozen
class Bound:
    """How far an answer that is no proof is known to go."""

    length: int | None = None  # of words
    nodes: int | None = None  # tones, and TBUs, of ARs
    k: int | None = None  # the largest grammars that were tried
    j: int | None = None
    forms: int | None = None  # those that were read, if the `unread` could change the answer
    unread: int | None = None

    @property
    def within(self) -> str:
        """How far the search went: "length 40", "k = 8, j = 8"."""
        parts = []
        if self.k is not None:
            parts.append(f"k = {self.k}")
        if self.j is not None:
            parts.append(f"j = {self.j}")
        if self.length is not None:
            parts.append(f"length {self.length}")
        if self.nodes is not None:
            parts.append(f"{self.nodes} tones and {self.nodes} TBUs")
        return ", ".join(parts)

    @property
    def caveat(self) -> str:
        """All of it in words: "up to length 40", "for the 4 forms read; 1 was not"."""
        parts = [f"up to {self.within}"] if self.within else []
        if self.forms is not None and self.unread is not None:
            parts.append(for_the_forms_read(self.forms, self.unread))
        return " and ".join(parts)

    def plain(self) -> dict[str, int]:
        """As the JSON and the Python API give it."""
        return _given(**vars(self))


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}
