"""The shortest factors that some words lack, found on an automaton of those that they have.

A factor is a shortest absent one if it is absent and its parts, each one symbol shorter, are not.
That depends only on the states of the factor and of its parts, so factors that agree in these are
treated together, and an automaton with few states is quick at any size and over any alphabet.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.views import View


class FactorAutomaton(NamedTuple):
    """`followers` are the symbols that extend a state's factors, and `step` takes only those."""

    start: Hashable
    followers: Callable[[Any], frozenset[str]]
    step: Callable[[Any, str], Hashable]


# The state of a factor, and those of the parts that its extensions have without their last symbol.
Kind = tuple[Hashable, frozenset[Hashable]]


def shortest_absent(
    automaton: FactorAutomaton, names: Sequence[str], contiguous: bool, k: int
) -> list[Word]:
    """Up to size k, simplest first. They are counted before they are listed."""
    start, followers, step = automaton.start, cache(automaton.followers), automaton.step
    order = (START, *names, END) if contiguous else names
    last_symbols = (*names, END) if contiguous else names

    def missing(kind: Kind) -> list[str]:
        state, parts = kind
        allowed = frozenset.intersection(*map(followers, parts)) if parts else frozenset(names)
        lacking = allowed - followers(state)
        return [symbol for symbol in last_symbols if symbol in lacking] if lacking else []

    def longer(kind: Kind) -> Iterator[tuple[str, Kind]]:
        state, parts = kind
        for symbol in filter(followers(state).__contains__, order):
            after = {step(part, symbol) for part in parts}
            if not (contiguous and parts):
                after.add(state)
            # If a part has the state of the whole, what the whole lacks is lacked by that too.
            if symbol != END and (whole := step(state, symbol)) not in after:
                yield symbol, (whole, frozenset(after))

    root: Kind = start, frozenset()
    endings: dict[Kind, list[str]] = {}
    arcs: dict[Kind, list[tuple[str, Kind]]] = {}
    levels, total = [Counter([root])], 0  # how many factors of each size are of each kind
    for size in range(1, k + 1):
        following: Counter[Kind] = Counter()
        for kind, count in levels[-1].items():
            if kind not in endings:
                endings[kind] = missing(kind)
            total += count * len(endings[kind])
            limits.within(total, limits.LEARNED, "constraints in a grammar")
            if size < k:
                if kind not in arcs:
                    arcs[kind] = list(longer(kind))
                for _, after in arcs[kind]:
                    following[after] += count
                limits.within(len(endings) + len(following), limits.FACTORS, "factors")
        levels.append(following)
    return _listed(levels[:-1], endings, arcs)


def _listed(
    levels: Sequence[Mapping[Kind, int]],
    endings: Mapping[Kind, list[str]],
    arcs: Mapping[Kind, list[tuple[str, Kind]]],
) -> list[Word]:
    """Only the factors that lead to an absent one are spelt out."""
    fruitful: list[set[Kind]] = [set()]
    for level in reversed(levels):
        later = fruitful[-1]
        fruitful.append(
            {k for k in level if endings[k] or any(to in later for _, to in arcs.get(k, ()))}
        )
    found: list[Word] = []
    factors: list[tuple[Word, Kind]] = [((), root) for root in fruitful.pop()]
    for later in reversed(fruitful):
        limits.tick()
        found += [factor + (last,) for factor, kind in factors for last in endings[kind]]  # noqa: RUF005
        factors = [
            ((*factor, symbol), after)
            for factor, kind in factors
            for symbol, after in arcs.get(kind, ())
            if after in later
        ]
    return found


def spelt_out(followers: Callable[[Word], frozenset[str]]) -> FactorAutomaton:
    """The automaton in which each factor is its own state."""
    return FactorAutomaton((), followers, lambda factor, symbol: (*factor, symbol))


def by_asking(view: View, alphabet: Alphabet, has: Callable[[View, Word], bool]) -> FactorAutomaton:
    """For words that can only say whether they have a factor. No question is asked in vain."""

    @cache
    def attested(factor: Word) -> bool:
        if factor in ((), (START,), (END,)):
            return True
        return all(map(attested, view.parts(factor))) and has(view, factor)

    return spelt_out(lambda f: among(view, alphabet, not f, lambda s: attested((*f, s))))


def among(
    view: View, alphabet: Alphabet, first: bool, attested: Callable[[str], bool]
) -> frozenset[str]:
    """The followers, found by trying each symbol. The edges are followers of the empty factor."""
    names = view.alphabet(alphabet).names
    if not view.contiguous:
        return frozenset(filter(attested, names))
    if first:
        return frozenset([START, END, *filter(attested, names)])
    return frozenset(filter(attested, (*names, END)))
