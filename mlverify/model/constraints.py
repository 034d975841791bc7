"""Grammars taken apart into single constraints, and put together again."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.frozen import frozen
from mlverify.model.pattern import And, Forbid, ForbidAR, Named, Pattern, both
from mlverify.model.views import SUBSTRING, View
lazy from mlverify.model.lazy import mapped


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


Bans = Forbid | ForbidAR


def bans_of(alphabet: Alphabet, constraints: Iterable[Constraint]) -> list[Bans]:
    """Those of each view together, and then the ARs."""
    strings: dict[View, list[Word]] = {}
    ars: list[AR] = []
    for constraint in constraints:
        if isinstance(constraint.factor, AR):
            ars.append(constraint.factor)
        else:
            strings.setdefault(constraint.view, []).append(constraint.factor)
    parts: list[Bans] = [Forbid(alphabet, view, tuple(f)) for view, f in strings.items()]
    return [*parts, ForbidAR(alphabet, tuple(ars))] if ars else parts


def constraints_of(alphabet: Alphabet, parts: Iterable[Bans]) -> Sequence[Constraint]:
    factors: list[Word | AR] = []
    views: list[View] = []
    for part in parts:
        factors += part.factors
        views += [part.view if isinstance(part, Forbid) else SUBSTRING] * len(part.factors)
    return mapped(partial(Constraint, alphabet), factors, views)


def all_of(alphabet: Alphabet, parts: Iterable[Bans]) -> Pattern:
    some = [part for part in parts if part.factors]
    return both(*some) if some else Forbid(alphabet, SUBSTRING, ())


def grammar_of(alphabet: Alphabet, constraints: Iterable[Constraint]) -> Pattern:
    """The words that obey all of these."""
    return all_of(alphabet, bans_of(alphabet, constraints))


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
