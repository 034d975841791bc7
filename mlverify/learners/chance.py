"""Whether chance explains a gap in a list of words. docs/learning.md gives the method.

The baseline keeps each word's length, and draws each of its symbols with the frequencies that
words of that length have at that position.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from typing import cast

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.probability import acceptance_probability
from mlverify.learners.significance import p_value
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.findings import LEVEL, Place, Placement, Support

ENOUGH = 10  # forms of one length; the frequencies of fewer only echo those very forms
ALMOST_NEVER = 0.1  # of the occurrences that a symbol would have there if it went anywhere

# Whether a position, counted from 0, is in the place in a word of this length. Narrowest first.
PLACES: dict[Place, Callable[[int, int], bool]] = {
    "alone": lambda at, length: length == 1,
    "final": lambda at, length: at == length - 1,
    "initial": lambda at, length: at == 0,
    "medial": lambda at, length: 0 < at < length - 1,
}

Forms = Sequence[Sequence[str]]  # each word once for each form that has it
Frequencies = dict[str, float]
Baseline = Mapping[int, Sequence[Frequencies]]  # for each length, those of each position


def _frequencies(counts: Counter[str]) -> Frequencies:
    total = counts.total()
    return {symbol: count / total for symbol, count in counts.items()}


def _columns(alphabet: Alphabet, forms: Forms) -> list[Counter[str]]:
    """The symbols at each position of these forms, which have one length."""
    length, plain = len(forms[0]), isinstance(forms[0], str)
    text = "".join(cast(Sequence[str], forms)) if plain else list(chain.from_iterable(forms))

    def tally(column: Sequence[str]) -> Counter[str]:
        limits.tick()
        if plain:  # a string is quicker to search than to go through
            return +Counter({name: column.count(name) for name in alphabet.names})
        return _in_order(alphabet, Counter(column))

    return [tally(text[at::length]) for at in range(length)]


def _in_order(alphabet: Alphabet, counts: Counter[str]) -> Counter[str]:
    """So that nothing depends on the order of the forms."""
    return Counter({name: counts[name] for name in sorted(counts, key=alphabet.rank.__getitem__)})


def positional_frequencies(alphabet: Alphabet, forms: Forms) -> list[Frequencies]:
    return list(map(_frequencies, _columns(alphabet, forms)))


def _avoided(placement: Placement, at: int, length: int) -> bool:
    there = PLACES[placement.place](at, length)
    return not there if placement.only else there


class Chance:
    """`tests` is how many constraints there could be."""

    def __init__(self, alphabet: Alphabet, forms: Forms, tests: int) -> None:
        self._tests = tests
        self._forms: Counter[int] = Counter()  # of each length
        self._baseline: dict[int, list[Frequencies]] = {}
        self._inside = {place: Counter[str]() for place in PLACES}
        symbols = Counter[str]()
        for length, group in groupby(sorted(forms, key=len), len):
            alike = list(group)
            self._forms[length] = len(alike)
            if all(form == alike[0] for form in alike):  # a baseline could only repeat the word
                first, last = (Counter({alike[0][at]: len(alike)}) for at in (0, -1))
                symbols.update(chain.from_iterable(alike))
            else:
                columns = _columns(alphabet, alike)
                self._baseline[length] = list(map(_frequencies, columns))
                first, last = columns[0], columns[-1]
                for counts in columns:
                    symbols.update(counts)
            self._inside["initial"] += first
            self._inside["final"] += last
            if length == 1:
                self._inside["alone"] = first
        self.symbols = _in_order(alphabet, symbols)
        self._overall = _frequencies(self.symbols)

    def tested(self, support: Support, violators: DFA, found: Counter[int]) -> Support:
        """With its verdict. `found` is the number of forms of each length that violate it."""
        by_length = {length: float(found[length]) for length in self._forms}
        by_length |= self._expected(violators, self._baseline)
        expected = sum(by_length.values())
        p = float(f"{p_value(found.total(), expected, self._forms.total(), self._tests):.3g}")
        support = replace(support, expected=round(expected, 2), found=found.total(), p=p)
        if p < LEVEL:
            return replace(support, verdict="rule")
        if placement := self._placement_behind(violators, expected):
            return replace(support, verdict="positional", placement=placement)
        if self._is_owed_to_positions(violators, by_length, found):
            return replace(support, verdict="positional")
        return replace(support, verdict="gap")

    def _expected(self, violators: DFA, baseline: Baseline) -> dict[int, float]:
        """How many forms of each length would be violators."""
        return {
            length: self._forms[length] * acceptance_probability(violators, positions)
            for length, positions in baseline.items()
        }

    def _anywhere(self, lengths: Iterable[int]) -> Baseline:
        """A baseline in which every position has the frequencies of the whole list."""
        return {length: [self._overall] * length for length in lengths}

    def _placement_behind(self, violators: DFA, expected: float) -> Placement | None:
        """A fact about one symbol's place, which no violator of the list's lengths could obey."""
        for placement in self._placements:
            obedient = (self._obeying(placement, length) for length in self._forms)
            if not any(acceptance_probability(violators, word) for word in obedient):
                # It explains nothing if violators would be as few without it.
                without_it = sum(self._expected(violators, self._anywhere(self._forms)).values())
                return placement if expected < without_it / 2 else None
        return None

    def _is_owed_to_positions(
        self, violators: DFA, expected: dict[int, float], found: Counter[int]
    ) -> bool:
        """Whether it would pass for a rule if positions were alike, and they explain most of it."""
        lengths = [length for length, forms in self._forms.items() if forms >= ENOUGH]
        if_alike = sum(self._expected(violators, self._anywhere(lengths)).values())
        as_they_are = sum(expected[length] for length in lengths)
        seen = sum(found[length] for length in lengths)
        if as_they_are - seen > (if_alike - seen) / 2:
            return False
        return p_value(seen, if_alike, self._forms.total(), self._tests) < LEVEL

    @cached_property
    def _placements(self) -> list[Placement]:
        """The facts that are beyond chance."""
        proposals = list(self._proposals())
        facts = []
        for placement, positions_avoided in proposals:
            total = placement.total
            expected = total * positions_avoided / self.symbols.total()
            strays = placement.exceptions
            rare = strays <= ALMOST_NEVER * expected
            if rare and p_value(strays, expected, total, len(proposals)) < LEVEL:
                facts.append(placement)
        return facts

    def _proposals(self) -> Iterator[tuple[Placement, int]]:
        """Each thing that might be said of a symbol, and how many positions it would keep it from.

        "Only" says more than "never", so it comes first.
        """
        inside = dict(self._inside)
        # A symbol that stands alone is both initial and final, and must be taken away only once.
        inside["medial"] = self.symbols + inside["alone"] - inside["initial"] - inside["final"]
        for only in (True, False):
            for place, there in inside.items():
                avoided = self.symbols - there if only else there
                positions = avoided.total()
                for symbol, total in self.symbols.items():
                    yield Placement(symbol, only, place, avoided[symbol], total), positions

    def _obeying(self, placement: Placement, length: int) -> list[Frequencies]:
        """The positions of a word that may be any word but one that breaks the fact."""
        others = _frequencies(self.symbols - Counter({placement.symbol: placement.total}))
        return [
            others if _avoided(placement, at, length) else self._overall for at in range(length)
        ]
