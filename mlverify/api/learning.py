"""Learning a grammar from words."""

import os
import re
from dataclasses import replace
from os import PathLike, fspath
from time import monotonic
from typing import Any, cast

from mlverify.api.call import Forms, take_convention
from mlverify.api.patterns import Context, Pattern, PatternLike
from mlverify.api.results import Grammar, call
from mlverify.api.settings import learning_settings, take_learning
from mlverify.formats.convention import Convention
from mlverify.learners.settings import AUTO, Learning
from mlverify.model import findings, limits
from mlverify.model.errors import InputError
from mlverify.model.findings import HeldOut, Trial
from mlverify.model.pattern import Named, named
from mlverify.verify.engines import Options
lazy from mlverify.api.deferred import deferred_grammar
lazy from mlverify.learners import learn as learners
lazy from mlverify.learners.held_out import Folds
lazy from mlverify.learners.teachers import forms, word_list
lazy from mlverify.spec import sources
lazy from mlverify.spec.saving import learned_grammar


def _is_word_list(source: Forms | PatternLike) -> bool:
    if not isinstance(source, str | PathLike):
        return not isinstance(source, Pattern | Grammar)
    text = fspath(source)
    if re.search(r"\.(att|mlv(:.+)?)$", text, re.I):
        return False
    return os.path.exists(text) or bool(re.fullmatch(r"[^\"{}()]+\.\w{2,4}", text))


@limits.room_for_nesting()
def learn(
    source: Forms | PatternLike,
    learner: str,
    *,
    folds: int | None = None,
    evidence: bool = True,
    **options: Any,
) -> Grammar:
    """Learn a grammar from a word list or a pattern. Takes the learner's and word-list options.

    With `folds`, the learner is also tried on held-out words, by which "auto" chooses one.
    The evidence, checks and spec are worked out when first asked for. Without `evidence`, the
    grammar has just its constraints and their spec.
    """
    without = None if evidence else False
    repeat = call("learn", source, learner, folds=folds, evidence=without, **options)
    convention, given, context = (
        take_convention(options),
        take_learning(learner, options),
        Context(options),
    )
    if _is_word_list(source):
        tree = _word_list(cast(Forms, source), convention, context)
    elif convention != Convention():
        raise InputError("the word-list options apply only to a word list")
    else:
        tree = context.tree(cast(PatternLike, source))
    started = monotonic()
    with limits.time_limit(context.options.timeout):
        settings, held_out, trials = _validated(tree, given, folds)
        learned = learners.learn(tree, settings, context.options.bound)
    rest = _after(monotonic() - started, context.options)

    def finish() -> findings.Grammar:
        found = learned_grammar(tree, learned, rest, evidence)
        return replace(found, held_out=held_out, trials=trials)

    return deferred_grammar(learned.constraints, finish, repeat)


def _validated(
    tree: Named, given: dict[str, Any], folds: int | None
) -> tuple[Learning, HeldOut | None, tuple[Trial, ...]]:
    """The settings to learn with and, if that was asked, how they do on held-out words."""
    is_auto = str(given["learner"]).casefold() == AUTO
    if folds is None and not is_auto:
        return learning_settings(given, tree.alphabet), None, ()
    if (listed := word_list(tree)) is None:
        raise InputError("words can be held out only from a list of words")
    dealt = Folds(tree.alphabet, forms(listed), folds)
    if not is_auto:
        settings = learning_settings(given, tree.alphabet)
        return settings, dealt.trial(settings).held_out, ()
    if fixed := [name for name in given if name not in ("learner", "tolerate", "minimise")]:
        raise InputError(f"{AUTO} chooses the learner and its sizes, so it takes no {fixed[0]}")
    settings, trials = dealt.best(given.get("tolerate", 0))
    held_out = next(trial.held_out for trial in trials if trial.chosen)
    return replace(settings, minimise=given.get("minimise", False)), held_out, tuple(trials)


def _after(seconds: float, options: Options) -> Options:
    """With what is left of the time-out: a grammar and its evidence are one question."""
    if options.timeout is None:
        return options
    return replace(options, timeout=max(round(options.timeout - seconds, 2), 0.01))


def _word_list(source: Forms, convention: Convention, context: Context) -> Named:
    lexicon = context.lexicon(source, convention)
    return named(lexicon.source, sources.listed(lexicon, context.declared))
