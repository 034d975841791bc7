"""The linear conditions of counted patterns, and the counter values worth trying."""

import operator
from collections.abc import Callable, Collection, Iterator
from itertools import product

from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.model.frozen import frozen
from mlverify.model.regex import Counts, Power, Regex, nodes, shortest

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@frozen
class Comparison:
    """Σ coefficient·counter + constant, compared with 0."""

    terms: tuple[tuple[str, int], ...]
    constant: int
    relation: str

    def holds(self, counts: Counts) -> bool | None:
        """None while a counter has no value yet."""
        if any(name not in counts for name, _ in self.terms):
            return None
        total = self.constant + sum(counts[name] * factor for name, factor in self.terms)
        return RELATIONS[self.relation](total, 0)


@frozen
class Connective:
    name: str  # "and", "or", or "not" with one part
    parts: tuple[Condition, ...]

    def holds(self, counts: Counts) -> bool | None:
        values = [part.holds(counts) for part in self.parts]
        if self.name == "not":
            return None if values[0] is None else not values[0]
        decisive = self.name == "or"
        return decisive if decisive in values else None if None in values else not decisive


@frozen
class NoMultiple:
    """`n != 2k`: no values of these letters, which count nothing themselves, make the part true."""

    multiples: tuple[str, ...]
    part: Condition

    def holds(self, counts: Counts) -> bool | None:
        others = {name: count for name, count in counts.items() if name not in self.multiples}
        if not _free(self).keys() <= others.keys():
            return None
        tries = product(*(self._turning_points(name, others) for name in self.multiples))
        return not any(
            self.part.holds(others | dict(zip(self.multiples, values, strict=True)))
            for values in tries
        )

    def _turning_points(self, multiple: str, others: Counts) -> set[int]:
        """Between these values of the multiple, no comparison changes."""
        points = {0}
        for comparison in comparisons(self.part):
            if factor := dict(comparison.terms).get(multiple):
                rest = sum(others.get(name, 0) * times for name, times in comparison.terms)
                root = -(rest + comparison.constant) // factor
                points |= {value for value in (root, root + 1) if value >= 0}
        return points


Condition = Comparison | Connective | NoMultiple
ALWAYS = Connective("and", ())


def comparisons(condition: Condition) -> Iterator[Comparison]:
    if isinstance(condition, Comparison):
        yield condition
    elif isinstance(condition, NoMultiple):
        yield from comparisons(condition.part)
    else:
        for part in condition.parts:
            yield from comparisons(part)


def _free(condition: Condition) -> dict[str, None]:
    """The letters whose values a condition needs, in order."""
    if isinstance(condition, Comparison):
        return dict.fromkeys(name for name, _ in condition.terms)
    if isinstance(condition, NoMultiple):
        return {name: None for name in _free(condition.part) if name not in condition.multiples}
    return {name: None for part in condition.parts for name in _free(part)}


def negation(condition: Condition, counting: Collection[str]) -> Condition:
    """`n = 2k` says that n is even, so its negation must say that n is odd, for every k."""
    multiples = {
        name: None
        for comparison in comparisons(condition)
        if comparison.relation == "=" and any(name in counting for name, _ in comparison.terms)
        for name, factor in comparison.terms
        if name not in counting and name in _free(condition) and abs(factor) > 1
    }
    return NoMultiple(tuple(multiples), condition) if multiples else Connective("not", (condition,))


def counters(regex: Regex, condition: Condition) -> list[str]:
    names = [node.counter for node in nodes(regex) if isinstance(node, Power)]
    return list(dict.fromkeys([*names, *_free(condition)]))


def ceilings(regex: Regex, condition: Condition, length: int) -> dict[str, int]:
    """For each counter, a value beyond which nothing new matches within this length.

    A counter that every match spells out cannot pass the length. For any other, the comparisons
    stop changing at some point, provided that their other counters are of the first kind.
    """
    names = counters(regex, condition)
    huge = 10**30  # the shortest match grows this long only if it cannot do without the counter
    letters = {*names, *(name for c in comparisons(condition) for name, _ in c.terms)}
    loose = {name for name in letters if shortest(regex, {name: huge}) < huge}
    found = {name: length + 1 if name in loose else length for name in names}
    for comparison in comparisons(condition):
        unspelt = [name for name, _ in comparison.terms if name in loose]
        if len(unspelt) > 1:
            raise InputError(
                f"{unspelt[0]} and {unspelt[1]} are compared, but a word can match without using "
                "either; write each alternative as a pattern of its own, joined by |"
            )
        reach = sum(abs(factor) * length for name, factor in comparison.terms if name not in loose)
        for name in found.keys() & unspelt:
            found[name] = max(found[name], reach + abs(comparison.constant) + 1)
    return found


def assignments(
    regex: Regex,
    condition: Condition,
    length: int,
    hopeful: Callable[[Counts], bool] = lambda _: True,
) -> Iterator[Counts]:
    """The counter values that meet the condition and leave a match of at most this length.

    Counters get their values one by one, for as long as those so far are `hopeful`.
    """
    tops = list(ceilings(regex, condition, length).items())
    limits.within(max(top for _, top in tops), limits.STATES, "values of one counter")

    def extend(counts: dict[str, int]) -> Iterator[Counts]:
        if len(counts) == len(tops):
            yield counts
            return
        name, top = tops[len(counts)]
        for value in range(top + 1):
            limits.tick()
            more = counts | {name: value}
            if condition.holds(more) is not False:
                if shortest(regex, more) > length:
                    break
                if hopeful(more):
                    yield from extend(more)

    return extend({}) if condition.holds({}) is not False else iter(())
