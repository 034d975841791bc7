"""What is counted in word lists: melodies, cross-tabulations and the differences of varieties."""

from typing import Literal

from mlverify.model.alphabet import Alphabet
from mlverify.model.constraints import Constraint
from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.sizes import LearnerSettings

LENGTH, ONSET = "length", "onset"  # what melodies can be grouped by, besides a column

# A count departs from chance as a rule, or only through the length of words or a TBU's position.
Departure = Literal["rule", "positional", "chance"]


@frozen
class Shape:
    """One way in which a melody lies on a word."""

    word: str
    length: int  # in TBUs
    count: int
    example: Entry


@frozen
class MelodyCount:
    melody: str  # empty for toneless words
    count: int
    share: float
    examples: tuple[Entry, ...]
    shapes: tuple[Shape, ...]  # the shortest first, and then the commonest


@frozen
class Cell:
    """How often a melody occurs in a group. Grouped by onset, it is the tone of one TBU."""

    melody: str
    group: str
    count: int
    share: float  # of its group
    expected: float  # if the melody were as common in this group as in all
    p: float  # corrected for all the cells of the table
    verdict: Departure
    example: Entry | None

    @property
    def ratio(self) -> float:
        """Observed over expected."""
        return self.count / self.expected


@frozen
class Crosstab:
    by: str  # LENGTH, ONSET or the name of a column
    melodies: dict[str, int]  # with their totals, the commonest first
    groups: dict[str, int]
    cells: dict[tuple[str, str], Cell]  # by melody and group, the empty ones too


@frozen
class Melodies:
    """What `melodies` finds in a word list."""

    lexicon: Lexicon
    melodies: tuple[MelodyCount, ...]  # the commonest first
    crosstab: Crosstab | None = None
    notes: tuple[str, ...] = ()


@frozen
class Violators:
    """The forms of one variety that violate a constraint of another."""

    variety: str
    count: int
    examples: tuple[Entry, ...]  # the simplest


@frozen
class Gap:
    """A constraint of one variety, and how the others treat it."""

    constraint: Constraint
    violators: tuple[Violators, ...]  # only the varieties that have any
    expected: float  # violations in its own variety, if the varieties were alike
    p: float  # corrected for all the constraints that any variety could have had

    @property
    def count(self) -> int:
        return sum(each.count for each in self.violators)


@frozen
class Variety:
    name: str
    forms: int
    gaps: tuple[Gap, ...]  # the most violated first


@frozen
class Correspondence:
    """For so many concepts, one variety has `left` where the other has `right`."""

    left: str
    right: str
    count: int
    expected: float  # if the two varieties had nothing to do with each other
    p: float
    concept: str  # one of them, with its two forms
    forms: tuple[Entry, Entry]


@frozen
class Pairing:
    """Two varieties, on the concepts that they share."""

    left: str
    right: str
    concepts: int
    melodies: tuple[Correspondence, ...]  # the commonest first
    tones: tuple[Correspondence, ...]  # TBU by TBU, of forms that are equally long


@frozen
class Varieties:
    """What `compare` finds."""

    lexicons: tuple[Lexicon, ...]  # as they were read
    alphabet: Alphabet
    kind: str  # the learner
    parameters: LearnerSettings
    crosstab: Crosstab  # melodies by variety
    varieties: tuple[Variety, ...]
    pairings: tuple[Pairing, ...] = ()
    notes: tuple[str, ...] = ()
