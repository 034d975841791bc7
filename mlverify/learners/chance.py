"""Whether chance explains a gap in a list of words. docs/learning.md gives the method.

The baseline keeps each word's length, and draws each of its symbols with the frequencies that
words of that length have at that position.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.probability import acceptance_probability
from mlverify.learners.significance import p_value
from mlverify.model import limits
from mlverify.model.alphabet import Word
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

Frequencies = dict[str, float]
Baseline = Mapping[int, Sequence[Frequencies]]  # for each length, those of each position


def _frequencies(counts: Counter[str]) -> Frequencies:
    total = counts.total()
    return {symbol: count / total for symbol, count in counts.items()}


def _columns(words: Sequence[Word], forms: Mapping[Word, int]) -> list[Counter[str]]:
    """The symbols at each position of these words, which have one length."""
    equally_common: dict[int, list[Word]] = {}  # so that a whole column is counted at once
    for word in words:
        equally_common.setdefault(forms[word], []).append(word)
    columns = [Counter[str]() for _ in words[0]]
    for times, group in equally_common.items():
        for counts, symbols in zip(columns, zip(*group, strict=True), strict=True):
            limits.tick()
            for symbol, count in Counter(symbols).items():
                counts[symbol] += count * times
    return columns


def positional_frequencies(words: Sequence[Word], forms: Mapping[Word, int]) -> list[Frequencies]:
    return list(map(_frequencies, _columns(words, forms)))


def _avoided(placement: Placement, at: int, length: int) -> bool:
    there = PLACES[placement.place](at, length)
    return not there if placement.only else there


class Chance:
    """`forms` says how many have each word. `tests` is how many constraints there could be."""

    def __init__(self, forms: Mapping[Word, int], tests: int) -> None:
        self._forms_of, self._tests = forms, tests
        by_length: dict[int, list[Word]] = {}
        for word in forms:
            by_length.setdefault(len(word), []).append(word)
        self._forms: Counter[int] = Counter()  # of each length
        self._baseline: dict[int, list[Frequencies]] = {}
        self.symbols: Counter[str] = Counter()
        for length, words in by_length.items():
            self._forms[length] = sum(map(forms.__getitem__, words))
            if len(words) == 1:  # the baseline could only repeat it, so it needs none
                self.symbols.update(words[0] * forms[words[0]])
                continue
            columns = _columns(words, forms)
            self._baseline[length] = list(map(_frequencies, columns))
            for counts in columns:
                self.symbols.update(counts)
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
        inside: dict[Place, Counter[str]] = {place: Counter() for place in PLACES}
        for word, times in self._forms_of.items():
            inside["initial"][word[0]] += times
            inside["final"][word[-1]] += times
            if len(word) == 1:
                inside["alone"][word[0]] += times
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
