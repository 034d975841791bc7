"""What verdicts about maps rest on, as plain data that a reader can check by hand."""

from typing import Literal

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.family import Family
from mlverify.model.frozen import frozen
from mlverify.model.rewriting import Changes, changed
from mlverify.model.rules import Pair
from mlverify.model.tableau import Tableau

IN_FULL = 8  # so many wrong rows of a table have their derivations shown


@frozen
class Row:
    """What one step of a map does to the form that reaches it."""

    name: str
    before: Word
    changes: Changes | None  # None if it has no output
    why_none: str = ""  # a clause: "it is not in underlying"
    tableau: Tableau | None = None  # of a ranking, if it was asked for
    one_of_too_many: bool = False  # so many tie that only those in the tableau have a row

    @property
    def after(self) -> Word | None:
        return None if self.changes is None else changed(self.before, self.changes)


@frozen
class Derivation:
    """A row for each rule. A restriction with `on` has one only where it stops the word."""

    map: str
    alphabet: Alphabet
    word: Word
    rows: tuple[Row, ...]

    @property
    def output(self) -> Word | None:
        """It may be the empty word."""
        return self.rows[-1].after if self.rows else self.word

    @property
    def one_of_too_many(self) -> bool:
        return any(row.one_of_too_many for row in self.rows)


@frozen
class Disagreement:
    """The simplest input that two maps treat differently, with each one's derivations of it."""

    left: tuple[Derivation, ...]
    right: tuple[Derivation, ...]

    @property
    def word(self) -> Word:
        return self.left[0].word


@frozen
class WrongRow:
    pair: Pair  # what was expected
    derivations: tuple[Derivation, ...]


@frozen
class WrongRows:
    """The listed pairs that a map does not give, the simplest input first."""

    alphabet: Alphabet
    rows: tuple[WrongRow, ...]
    total: int


@frozen
class Example:
    """One word of a family, with the stretches of it and of its output that are at issue."""

    word: Word
    output: Word | None
    in_word: range
    in_output: range


@frozen
class Contrast:
    """Families of inputs whose outputs put a map outside a class or, if circumambient, inside it.

    What `why` says holds for every n from `least` on.
    """

    alphabet: Alphabet
    families: tuple[Family, ...]
    least: int
    why: str  # a few sentences, about the examples
    examples: tuple[Example, ...]  # one of each family, for the same n


Relation = Literal["feeds", "bleeds", "counterfeeds", "counterbleeds", "interacts"]


@frozen
class Interaction:
    """Two steps whose order matters on the forms that reach the first.

    The first feeds or bleeds the second, or the second counterfeeds or counterbleeds the first.
    """

    first: str
    second: str
    relation: Relation
    word: Word  # the simplest input of the whole map that shows it
    as_ordered: Derivation  # of the form that reaches the first, by just these two
    swapped: Derivation


@frozen
class RuleUse:
    step: str
    rule: str
    example: Derivation | None  # of the simplest input that it changes; None if it never applies
