"""The evidence for each learned constraint: what it excludes, what comes near, and chance."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice

from mlverify.automata.blame import sole_violators
from mlverify.automata.compile import to_dfa
from mlverify.automata.dfa import DFA
from mlverify.learners.corpus import Corpus
from mlverify.learners.learn import Learned, assembled, space_of
from mlverify.learners.shapes import Shape
from mlverify.learners.teachers import forms
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word
from mlverify.model.ar import AR
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.errors import NoAnswer, require
from mlverify.model.explanation import judge
from mlverify.model.factors import MELODY
from mlverify.model.findings import Support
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


def supports(learned: Learned, listed: Listed | None) -> tuple[list[Support], list[str]]:
    """With notes on whatever had to be left out."""
    constraints = learned.constraints
    data = _Data(learned, listed) if listed else None
    try:
        limits.within(len(constraints), limits.EXPLAINED, "constraints")
        return _in_full(learned, data)
    except NoAnswer as stop:  # the grammar is worth having without its evidence
        bare = [Support(c, exceptions=data.exceptions(c) if data else ()) for c in constraints]
        return bare, [f"The evidence for each constraint is left out: {stop}."]


def _in_full(learned: Learned, data: "_Data | None") -> tuple[list[Support], list[str]]:
    constraints, alphabet = learned.constraints, learned.pattern.alphabet
    machines = [to_dfa(assembled(alphabet, [c], learned.settings.exempt)) for c in constraints]
    words: list[list[Word]] = [[] for _ in constraints]
    complete = True
    if learned.settings.learner != "maxent":
        words, complete = sole_violators(machines, to_dfa(grammar_of(alphabet, ())), 3, MOST_STATES)
    found = []
    for constraint, machine, excluded in zip(constraints, machines, words, strict=True):
        judgements = tuple(judge(learned.pattern, word) for word in excluded)
        for judgement in judgements:
            blamed = {v.constraint for v in judgement.violations if v.kind != "regex"}
            require(blamed == {constraint.text}, "the constraint alone excludes the word")
        redundant = complete and not excluded and constraint.weight is None
        found.append(
            Support(
                constraint,
                judgements,
                () if redundant else None,
                data.nearest(constraint) if data else (),
                data.expected(machine) if data else None,
                data.exceptions(constraint) if data else (),
            )
        )
    note = "The search for words that one constraint alone excludes stopped at its limit."
    return found, [note] * (not complete)


class _Data:
    def __init__(self, learned: Learned, listed: Listed) -> None:
        assert isinstance(learned.teacher, Corpus)
        self._learned, self._corpus = learned, learned.teacher
        self._alphabet, self._lexicon = listed.alphabet, listed.lexicon
        words = forms(listed)
        self._lengths = Counter(map(len, words))
        self._symbols = Counter(chain.from_iterable(words))

    @cached_property
    def _by_word(self) -> dict[Word | None, list[Entry]]:
        found: dict[Word | None, list[Entry]] = {}
        for entry in self._lexicon.read if self._lexicon else ():
            found.setdefault(entry.tones, []).append(entry)
        return found

    def _entries(self, word: Word) -> list[Entry]:
        return self._by_word.get(word) or [Entry(0, self._alphabet.spell(word), "", word)]

    def _violators(self, constraint: Constraint) -> Iterator[Word]:
        factor = constraint.factor
        words = self._corpus.words_with(
            constraint.view, Shape.of(factor) if isinstance(factor, AR) else factor
        )
        exempt = constraint.view == MELODY and self._learned.settings.exempt
        return (word for word in words if len(word) > (exempt or 0))

    def exceptions(self, constraint: Constraint) -> tuple[Entry, ...]:
        if not self._learned.settings.tolerate:
            return ()
        words = dict.fromkeys(self._violators(constraint))
        return tuple(entry for word in words for entry in self._entries(word))

    def nearest(self, constraint: Constraint) -> tuple[Entry, ...]:
        """The simplest form that each more general version of the constraint would ban."""
        violable = self._learned.settings.tolerate or constraint.weight is not None
        skip = set(self._violators(constraint) if violable else ())
        words: dict[Word, None] = {}
        for factor in generalisations(self._learned, constraint):
            holders = self._corpus.words_with(constraint.view, factor)
            words |= dict.fromkeys(islice((word for word in holders if word not in skip), 1))
        return tuple(
            self._entries(word)[0] for word in sorted(words, key=self._alphabet.simplest)[:3]
        )

    def expected(self, machine: DFA) -> float:
        """The violators in a list of the same lengths, its symbols drawn independently."""
        total = self._symbols.total()
        odds = [sum(self._symbols[s] for s in names) / total for names in machine.letters]
        risk = [float(not final) for final in machine.final]
        expected = 0.0
        for length in range(1, max(self._lengths) + 1):
            risk = [
                sum(p * risk[s] for p, s in zip(odds, row, strict=True)) for row in machine.rows
            ]
            expected += self._lengths[length] * risk[0]
        return round(expected, 2)
