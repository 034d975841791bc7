"""Questions about all the rankings of a spec's constraints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Unpack

from mlverify.api.call import Common
from mlverify.api.patterns import Context, MapLike, PatternLike
from mlverify.api.results import Result, Typology, call
from mlverify.model import limits
from mlverify.model.errors import InputError, NoAnswer, Place
from mlverify.model.pattern import Map, Named
from mlverify.model.ranking import Violable
from mlverify.spec.expressions import not_a_pattern
from mlverify.spec.files import Spec, find
from mlverify.spec.rankings import can_derive, constraint_called, melodies_of, ranking
from mlverify.verify import claims
from mlverify.verify import typology as typologies
from mlverify.verify.claims import Statement, Unasked

Names = str | Sequence[str] | None  # "a,b" or ["a", "b"]


class _Constraints(Context):
    """A spec, whose names can be used in the other arguments."""

    def __init__(self, file: str | PathLike[str], names: Names, common: Common) -> None:
        super().__init__(common)
        if self.declared:
            raise InputError("a spec declares its own alphabet")
        if not isinstance(file, str | PathLike):
            raise InputError(f"the constraints are in a spec file, not in {file!r}")
        self.spec = Spec.load(Path(file), self.options.bound, self.options.timeout)
        self.alphabet = self.spec.scope.alphabet
        defined = self.spec.constraints
        if not defined:
            raise InputError("it defines no constraint", Place(fspath(file)))
        if isinstance(names, str):
            names = names.replace(",", " ").split()
        elif names is not None and not isinstance(names, Iterable):
            raise InputError(f"the constraints are given by their names, not as {names!r}")
        self.chosen: list[Violable] = [
            constraint_called(str(name), defined, self.spec.scope.constraint)
            for name in (defined if names is None else names)
        ]

    def found(self, source: PatternLike | MapLike) -> Named | Map:
        if not isinstance(source, str | PathLike):
            return self.subject(source)
        scope = replace(self.spec.scope, folder=Path())
        with limits.time_limit(self.options.timeout):
            return find(fspath(source), scope.declared, scope.bound, scope=scope)

    def melodies(self, source: PatternLike | None) -> Named | None:
        found = None if source is None else self.found(source)
        if isinstance(found, Map):
            raise InputError(not_a_pattern(found))
        return found


@limits.room_for_nesting()
def rank(
    file: str | PathLike[str],
    target: PatternLike | MapLike,
    *,
    constraints: Names = None,
    melodies: PatternLike | None = None,
    **common: Unpack[Common],
) -> Result:
    """A ranking of the file's constraints that gives the target, or why there is none."""
    context = _Constraints(file, constraints, common)
    statement: Statement
    try:
        wanted = context.found(target)
        subject = wanted.name
        statement = can_derive(context.alphabet, context.chosen, wanted, context.melodies(melodies))
    except NoAnswer as stop:
        subject, statement = str(target), Unasked(str(stop))
    verdict = replace(claims.ask(statement, context.options), subject=subject)
    repeat = call("rank", file, target, constraints=constraints, melodies=melodies, **common)
    return Result.of(verdict, "rank", repeat)


@limits.room_for_nesting()
def typology(
    file: str | PathLike[str],
    *,
    constraints: Names = None,
    melodies: PatternLike | None = None,
    **common: Unpack[Common],
) -> Typology:
    """Each language that some ranking of the file's constraints gives."""
    context = _Constraints(file, constraints, common)
    with limits.time_limit(context.options.timeout):
        given = context.melodies(melodies)
        listed = None if given is None else melodies_of(given, context.alphabet)
        unranked = ranking(context.alphabet, context.chosen, listed)
        found = typologies.typology(fspath(file), unranked, context.options)
    repeat = call("typology", file, constraints=constraints, melodies=melodies, **common)
    return Typology.of(found, "typology", repeat)
