"""The evidence for each learned constraint: what it excludes, what comes near, and chance."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice

from mlverify.automata.compile import every_word, to_dfa
from mlverify.automata.kernel.blame import sole_violators
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.learners.chance import Chance
from mlverify.learners.corpus import Corpus
from mlverify.learners.learned import Learned, assembled, space_of
from mlverify.learners.shapes import Shape
from mlverify.learners.significance import candidates
from mlverify.learners.teachers import unsorted_forms
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word
from mlverify.model.ar import AR, Tier, embed, surface
from mlverify.model.constraints import Constraint
from mlverify.model.errors import NoAnswer, PastLimit, require
from mlverify.model.explanation import judge
from mlverify.model.findings import Support, Unborne
from mlverify.model.lazy import mapped
from mlverify.model.lexicon import Entry
from mlverify.model.pattern import Listed

MOST_STATES = 30_000


def generalisations(learned: Learned, constraint: Constraint) -> list[Word | Shape]:
    """The factors that are one step more general."""
    factor = constraint.factor
    if isinstance(factor, AR):
        space = space_of(learned.settings, constraint.alphabet)
        return [
            shape for shape in dict.fromkeys(space.smaller(Shape.of(factor))) if shape != Shape()
        ]
    return [
        p for p in dict.fromkeys(constraint.view.parts(factor)) if p not in ((), (START,), (END,))
    ]


def supports(learned: Learned, listed: Listed | None) -> tuple[Sequence[Support], list[str]]:
    """With notes on whatever had to be left out."""
    constraints = learned.constraints
    data = _Data(learned, listed) if listed else None
    try:
        limits.within(len(constraints), limits.EXPLAINED, "constraints")
        found, notes = _in_full(learned, data)
        return tuple(found), notes
    except NoAnswer as stop:  # the grammar is worth having without its evidence
        bare = mapped(Support, constraints)
        if data and learned.settings.tolerate:
            exceptions = list(map(data.exceptions, constraints))
            bare = mapped(lambda c, found: Support(c, exceptions=found), constraints, exceptions)
        return bare, [f"The evidence for each constraint is left out: {stop}."]


def _in_full(learned: Learned, data: _Data | None) -> tuple[list[Support], list[str]]:
    constraints, alphabet = learned.constraints, learned.pattern.alphabet
    machines = [to_dfa(assembled(alphabet, [c], learned.settings.exempt)) for c in constraints]
    words: list[list[Word]] = [[] for _ in constraints]
    complete, everything = True, every_word(alphabet)
    if learned.settings.learner != "maxent":
        words, complete = sole_violators(machines, everything, 3, MOST_STATES)
    found = []
    for constraint, machine, excluded in zip(constraints, machines, words, strict=True):
        judgements = tuple(judge(learned.pattern, word) for word in excluded)
        for judgement in judgements:
            blamed = {v.constraint for v in judgement.violations if v.kind != "regex"}
            require(blamed == {constraint.text}, "the constraint alone excludes the word")
        redundant = complete and not excluded and constraint.weight is None
        support = Support(constraint, judgements, () if redundant else None)
        found.append(data.with_evidence(support, machine) if data else support)
    if complete:
        with suppress(PastLimit), limits.modest():  # otherwise they are only marked as redundant
            found = _with_spares(found, machines, everything)
        return found, []
    return found, ["The search for words that one constraint alone excludes stopped at its limit."]


def _with_spares(found: list[Support], machines: list[DFA], everything: DFA) -> list[Support]:
    """Two constraints may each be redundant beside the other, and then one has to stay."""
    redundant = [at for at, support in enumerate(found) if support.implied_by is not None]
    if not redundant:
        return found
    needed = [machine for at, machine in enumerate(machines) if at not in redundant]
    before = {}  # each that adds something, with what was allowed until then
    allowed = fold([everything, *needed], DFA.__and__)
    for at in redundant:
        if allowed.simplest_not_in(machines[at]) is not None:
            before[at] = allowed
            allowed &= machines[at]
    spare, later = set(redundant), everything
    for at in reversed(before):  # a later one may have made it redundant again
        if (before[at] & later).simplest_not_in(machines[at]) is not None:
            spare.remove(at)
            later &= machines[at]
    return [replace(support, spare=at in spare) for at, support in enumerate(found)]


class _Data:
    def __init__(self, learned: Learned, listed: Listed) -> None:
        assert isinstance(learned.teacher, Corpus)
        self._learned, self._corpus = learned, learned.teacher
        self._alphabet, self._lexicon = listed.alphabet, listed.lexicon
        self._listed = listed

    def with_evidence(self, support: Support, machine: DFA) -> Support:
        constraint = support.constraint
        found: Counter[int] = Counter()
        for word in self._violators(constraint):
            found[len(word)] += self._forms_of[word]
        support = self._chance.tested(support, ~machine, found)
        if unborne := self._unborne(constraint):
            # The alphabet implies the ban only because the alphabet was read from this very list.
            support = replace(support, unborne=unborne, implied_by=None)
        return replace(
            support, nearest=self._nearest(constraint), exceptions=self.exceptions(constraint)
        )

    @cached_property
    def _forms_of(self) -> Counter[Word]:
        return Counter(map(tuple, unsorted_forms(self._listed)))

    @cached_property
    def _chance(self) -> Chance:
        return Chance(self._alphabet, unsorted_forms(self._listed), candidates(self._learned))

    @cached_property
    def _by_word(self) -> dict[Word | None, list[Entry]]:
        found: dict[Word | None, list[Entry]] = {}
        for entry in self._lexicon.read if self._lexicon else ():
            found.setdefault(entry.tones, []).append(entry)
        return found

    def _entries(self, word: Word) -> list[Entry]:
        return self._by_word.get(word) or [Entry(0, self._alphabet.spell(word), "", word)]

    def _first_entry(self, word: Word) -> Entry:
        return self._lexicon.first_entry(word) if self._lexicon else self._entries(word)[0]

    def _violators(self, constraint: Constraint) -> list[Word]:
        """The distinct words of the list that violate it, simplest first."""
        if not self._learned.settings.tolerate and constraint.weight is None:
            return []
        return self._alphabet.sorted(
            self._corpus.violators(constraint, self._learned.settings.exempt)
        )

    def exceptions(self, constraint: Constraint) -> tuple[Entry, ...]:
        if not self._learned.settings.tolerate:
            return ()
        words = self._violators(constraint)
        return tuple(entry for word in words for entry in self._entries(word))

    def _nearest(self, constraint: Constraint) -> tuple[Entry, ...]:
        """The simplest form that each more general version of the constraint would ban."""
        skip = set(self._violators(constraint))
        words: dict[Word, None] = {}
        for factor in generalisations(self._learned, constraint):
            holders = self._corpus.simplest_with(constraint.view, factor)
            words |= dict.fromkeys(islice((word for word in holders if word not in skip), 1))
        return tuple(map(self._first_entry, self._alphabet.sorted(words)[:3]))

    def _unborne(self, constraint: Constraint) -> Unborne | None:
        """The tones that an AR factor puts on one TBU, if no symbol of the list has them."""
        factor, counts = constraint.factor, self._chance.symbols
        if not isinstance(factor, AR):
            return None
        symbols = [symbol for symbol in self._alphabet if symbol.name in counts]
        for at, tbu in enumerate(factor.tbus.labels):
            tones = tuple(factor.tones.labels[tone] for tone, to in factor.lines if to == at)
            lines = tuple((tone, 0) for tone in range(len(tones)))
            bearer = AR(Tier.unbroken(tones), Tier.unbroken([tbu]), lines)
            if tones and not any(embed(bearer, self._ar_of[s.name]) for s in symbols):
                contour = len(tones) > 1
                like = [s for s in symbols if (len(s.tones) > 1 if contour else s.tones == tones)]
                return Unborne(tones, tbu, tuple((s.name, counts[s.name]) for s in like))
        return None

    @cached_property
    def _ar_of(self) -> dict[str, AR]:
        return {name: surface(self._alphabet, (name,)) for name in self._chance.symbols}
