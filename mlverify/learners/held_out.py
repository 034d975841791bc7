"""Cross-validation: whether a grammar accepts the words that it has not seen, and little else."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import sqrt
from random import Random
from typing import NamedTuple

from mlverify.learners.corpus import Corpus
from mlverify.learners.learn import from_forms
from mlverify.learners.learned import Learned
from mlverify.learners.settings import Learning
from mlverify.learners.significance import candidates
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError, NoAnswer, PastLimit
from mlverify.model.findings import HeldOut, Trial
from mlverify.verify.membership import accepted

FOLDS = 5  # for choosing a learner, unless the user says
SHUFFLED = 10_000  # words, so that their share is good to a point or so
# What `auto` tries.
LEARNERS = (
    *(Learning("strictly-local", k=k) for k in (2, 3, 4)),
    *(Learning("melody-local", k=k, j=j) for k in (2, 3) for j in (3, 4)),
    *(Learning("strictly-piecewise", k=k) for k in (2, 3)),
    *(Learning("tier-strictly-local", k=k) for k in (2, 3)),
    *(Learning("ar", tones=size, syllables=size) for size in (2, 3, 4)),
)


class Fold(NamedTuple):
    """Each is a count of forms by their tone string."""

    training: Counter[Word]
    held_out: Counter[Word]
    shuffled: Counter[Word]
    tested: Corpus  # the words of the last two


class Folds:
    """`forms` come simplest first, so the order of a list's rows does not change the deal."""

    def __init__(self, alphabet: Alphabet, forms: Sequence[Word], folds: int | None) -> None:
        folds = max(2, min(FOLDS, len(forms))) if folds is None else folds
        limits.whole_number("the number of folds", folds, 2, limits.FOLDS)
        if folds > len(forms):
            raise InputError(f"{folds} folds need as many forms, and the list has {len(forms)}")
        self._alphabet, self._forms = alphabet.assuming(False), len(forms)
        random, everything = Random(0), Counter(forms)
        dealt = random.sample(forms, len(forms))
        shuffled = _shuffled(alphabet, random.choices(forms, k=SHUFFLED), random)
        self._folds = []
        for number in range(folds):
            held_out, foils = Counter(dealt[number::folds]), Counter(shuffled[number::folds])
            tested = Corpus(self._alphabet, list(held_out | foils))
            self._folds.append(Fold(everything - held_out, held_out, foils, tested))

    def trial(self, settings: Learning) -> Trial:
        """Each fold is judged by the grammar that the others teach."""
        kept = foils = space = 0
        for fold in self._folds:
            learned = from_forms(self._alphabet, fold.training, _unminimised(settings))
            rejected = _rejected(learned, fold)
            kept += _count_outside(fold.held_out, rejected)
            foils += _count_outside(fold.shuffled, rejected)
            space = candidates(learned)
        held_out = HeldOut(len(self._folds), self._forms, kept / self._forms, foils / SHUFFLED)
        return Trial(settings.learner, settings.parameters, held_out, space)

    def best(self, tolerate: int) -> tuple[Learning, list[Trial]]:
        """Of the learners that do as well as any, the one with the fewest constraints to choose."""
        trials = dict(self._affordable_trials(tolerate))
        scored = {settings: trial.held_out for settings, trial in trials.items() if trial.held_out}
        if not scored:
            raise NoAnswer("every learner reached a limit")
        top = max(scored.values(), key=lambda held_out: held_out.margin)
        standard_error = sqrt(top.accepted * (1 - top.accepted) / top.forms)
        good = [each for each in scored if scored[each].margin >= top.margin - standard_error]
        chosen = min(good, key=lambda settings: trials[settings].space)
        trials[chosen] = replace(trials[chosen], chosen=True)
        return chosen, list(trials.values())

    def _affordable_trials(self, tolerate: int) -> Iterator[tuple[Learning, Trial]]:
        for usual in LEARNERS:
            settings = replace(usual, tolerate=tolerate)
            try:
                with limits.modest():
                    trial = self.trial(settings)
            except PastLimit as stop:
                trial = Trial(settings.learner, settings.parameters, None, reason=str(stop))
            yield settings, trial


def _unminimised(settings: Learning) -> Learning:
    """The smallest grammar has the same words, and takes longer to find."""
    return replace(settings, minimise=False)


def _shuffled(alphabet: Alphabet, words: list[Word], random: Random) -> list[Word]:
    """Each word keeps its length, boundaries and floating tones. The TBUs of all are dealt anew."""
    tbus = {symbol.name for symbol in alphabet if symbol.is_tbu}
    pack = [symbol for word in words for symbol in word if symbol in tbus]
    random.shuffle(pack)
    return [tuple([pack.pop() if symbol in tbus else symbol for symbol in word]) for word in words]


def _rejected(learned: Learned, fold: Fold) -> set[Word]:
    if learned.settings.learner == "ar":  # the index of ARs is quicker than any other way
        return {word for each in learned.constraints for word in fold.tested.violators(each, None)}
    words = list(fold.held_out | fold.shuffled)
    verdicts = zip(words, accepted(learned.pattern, words), strict=True)
    return {word for word, inside in verdicts if not inside}


def _count_outside(forms: Mapping[Word, int], rejected: set[Word]) -> int:
    return sum(count for word, count in forms.items() if word not in rejected)
