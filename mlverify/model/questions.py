"""What was asked, as a report needs to know it. Patterns appear here only by name."""

from typing import Literal, assert_never

from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Entry
from mlverify.model.sizes import Sizes


@frozen
class Comparison:
    """Equivalence if `both_ways`, and otherwise inclusion."""

    both_ways: bool


@frozen
class Membership:
    """Of a word that was typed, or of an entry of a word list."""

    entry: Entry | None = None


@frozen
class HasFactor:
    """Whether an AR contains a factor."""


@frozen
class Closure:
    """SSC at k or, with j, MSSC."""

    pattern: str
    k: int
    j: int | None = None


@frozen
class Clause:
    """One half of MSSC."""

    number: Literal[1, 2]


@frozen
class InClass:
    """Whether a pattern is in a class, at the sizes that the user chose, if any."""

    pattern: str
    name: str  # the class's long name
    sizes: Sizes | None = None
    of_maps: bool = False  # then `pattern` names a map


@frozen
class Rankable:
    """Whether some ranking of a set of constraints gives a target."""


@frozen
class NotBuilt:
    """A question whose patterns could not be built within the limits."""


@frozen
class CutShort:
    """Whatever a command had still to do when it was stopped."""

    command: str


Question = (
    Comparison
    | Membership
    | HasFactor
    | Closure
    | Clause
    | InClass
    | Rankable
    | NotBuilt
    | CutShort
)
EQUIVALENCE, INCLUSION = Comparison(both_ways=True), Comparison(both_ways=False)


def question_name(question: Question) -> str:
    """As the JSON and the Python API give it."""
    match question:
        case Comparison(both_ways):
            return "equivalence" if both_ways else "inclusion"
        case Membership():
            return "membership"
        case HasFactor():
            return "containment"
        case Closure(_, k, j):
            return f"ssc(k={k})" if j is None else f"mssc(k={k}, j={j})"
        case Clause(number):
            return f"clause {number}"
        case InClass():
            return question.name
        case Rankable():
            return "ranking"
        case NotBuilt():
            return "claim"
        case CutShort(command):
            return command
    assert_never(question)
