"""The smallest grammar of a class for a pattern, at the least sizes that suit it."""

from dataclasses import replace
from typing import NamedTuple

from mlverify.classes.registry import Class
from mlverify.learners.learn import tightest
from mlverify.learners.learned import Learned
from mlverify.learners.minimise import minimised
from mlverify.learners.settings import Learning, spelt
from mlverify.learners.support import supports
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.model.findings import Grammar
from mlverify.model.pattern import Lesson, Named
from mlverify.model.questions import EQUIVALENCE, INCLUSION
from mlverify.model.sizes import Sizes
from mlverify.model.unread import notes_on_lists
from mlverify.model.verdict import Answer
from mlverify.verify.classify import Classifier
from mlverify.verify.compare import compare, word_only_in
from mlverify.verify.engines import Options


class Sized(NamedTuple):
    settings: Learning  # with the least sizes that suit the pattern
    placed: Answer | None = None  # whether it is in the class
    learned: Learned | None = None  # if finding the sizes took learning with them


def sized_for(pattern: Named, settings: Learning, given: set[str], options: Options) -> Sized:
    if settings.learner == "maxent":
        raise InputError("this needs a class of grammars, and maxent is none")
    if settings.learner == "ar":
        settings = settings if "edges" in given else replace(settings, edges=True)
        if not given.isdisjoint({"tones", "syllables"}):
            return Sized(settings)
        learned = tightest(pattern, settings, options.bound, general=True)
        if word_only_in(learned.pattern, pattern, options):
            return Sized(replace(settings, tones=4, syllables=4))
        return Sized(settings, learned=learned)
    sizes = {name: getattr(settings, name) for name in ("k", "j", "tier") if name in given}
    verdict = Classifier(pattern, options).place(Class(settings.learner, **sizes))
    found = verdict.sizes or Sizes()
    k, j = min(found.front, key=sum) if found.front else (found.k, found.j)
    if k is not None:
        settings = replace(settings, k=k)
    if j is not None:
        settings = replace(settings, j=j)
    asked = f" ({spelt(verdict.asked.plain())})" if verdict.asked else ""  # a no is only of these
    subject = f"{pattern.name} is {settings.learner}{asked}"
    return Sized(settings, replace(verdict, subject=subject))


def smallest_grammar(
    pattern: Named, settings: Learning, given: set[str], options: Options
) -> Grammar:
    """If the pattern is outside the class, the smallest form of the tightest grammar around it."""
    with limits.time_limit(options.timeout):
        settings, placed, learned = sized_for(pattern, settings, given, options)
        if placed is not None:
            # A window wider than the least sometimes saves a constraint.
            roomy = max(settings.k, settings.j or 0, 3) + 1
            wider = {
                n: roomy for n in ("k", "j") if n not in given and getattr(settings, n) is not None
            }
            settings = replace(settings, **wider)  # type: ignore[arg-type]
        if learned is None:
            learned = tightest(pattern, replace(settings, minimise=True), options.bound)
        else:
            learned = minimised(learned)
    lesson = Lesson(pattern, False, learned.taught_up_to)
    grammar = Named(pattern.alphabet, "the grammar", learned.pattern, lesson)
    same = compare(grammar, pattern, True, options)
    checks = [same.answering(EQUIVALENCE, f"the grammar is equivalent to {pattern.name}")]
    with limits.time_limit(options.timeout):
        evidence, notes = supports(learned, None)
    if same.holds is False:
        covers = compare(pattern, grammar, False, options)
        checks.insert(0, covers.answering(INCLUSION, f"the grammar accepts all of {pattern.name}"))
        if placed is not None and placed.holds is False:
            checks.insert(0, placed)
        tightest_note = f"This is the tightest grammar of its class and size around {pattern.name}."
        notes.insert(0, tightest_note)
    sizes = replace(learned.settings, minimise=False).parameters
    return Grammar(
        pattern.name,
        "grammar",
        settings.learner,
        sizes,
        pattern.alphabet,
        tuple(evidence),
        checks=tuple(checks),
        smallest=learned.smallest,
        notes=(*learned.notes, *notes, *notes_on_lists(pattern)),
    )
