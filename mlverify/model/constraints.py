"""Grammars taken apart into single constraints, and put together again."""

from collections.abc import Iterable
from fractions import Fraction

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.frozen import frozen
from mlverify.model.pattern import And, Forbid, ForbidAR, Named, Pattern, both
from mlverify.model.views import SUBSTRING, View


@frozen
class Constraint:
    """A forbidden factor: an AR, or a word in a view. With a weight it is only penalised."""

    alphabet: Alphabet  # of the words that it judges
    factor: Word | AR
    view: View = SUBSTRING  # unused for an AR
    weight: Fraction | None = None

    @property
    def kind(self) -> str:
        return "ar" if isinstance(self.factor, AR) else self.view.kind

    @property
    def text(self) -> str:
        """The factor alone, as a spec writes it."""
        if isinstance(self.factor, AR):
            return str(self.factor)
        return self.view.alphabet(self.alphabet).spell_factor(self.factor)

    def __str__(self) -> str:
        return f"{self.view} {self.text}".strip()


def grammar_of(alphabet: Alphabet, constraints: Iterable[Constraint]) -> Pattern:
    """The words that obey all of these."""
    strings: dict[View, list[Word]] = {}
    ars: list[AR] = []
    for constraint in constraints:
        if isinstance(constraint.factor, AR):
            ars.append(constraint.factor)
        else:
            strings.setdefault(constraint.view, []).append(constraint.factor)
    parts: list[Pattern] = [Forbid(alphabet, view, tuple(f)) for view, f in strings.items()]
    if ars:
        parts.append(ForbidAR(alphabet, tuple(ars)))
    return both(*parts) if parts else Forbid(alphabet, SUBSTRING, ())


def conjuncts(pattern: Pattern) -> tuple[list[Constraint], list[Pattern]]:
    """The constraints that a pattern joins with &, and its other parts."""
    constraints: dict[Constraint, None] = {}
    others: list[Pattern] = []
    seen, pending = set(), [pattern]
    while pending:
        if (part := pending.pop()) in seen:
            continue
        seen.add(part)
        if part.alphabet.rank.keys() != pattern.alphabet.rank.keys():
            others.append(part)  # it also forbids the symbols that it does not know
        elif isinstance(part, And):
            pending += reversed(part.parts)
        elif isinstance(part, Named):
            pending.append(part.body)
        elif isinstance(part, Forbid):
            constraints |= {Constraint(pattern.alphabet, f, part.view): None for f in part.factors}
        elif isinstance(part, ForbidAR):
            constraints |= {Constraint(pattern.alphabet, f): None for f in part.factors}
        else:
            others.append(part)
    return list(constraints), others
