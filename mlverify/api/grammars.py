"""The smallest grammar for a pattern, and the words that teach it."""

from typing import Any

from mlverify.api.call import Forms, take_convention
from mlverify.api.patterns import Context, PatternLike
from mlverify.api.results import Grammar, Sample, call
from mlverify.api.settings import learning_settings, take_learning
from mlverify.learners.samples import deciding_sample, teaching_sample
from mlverify.learners.smallest import smallest_grammar
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.spec import sources
from mlverify.spec.saving import written_grammar


@limits.room_for_nesting()
def grammar(source: PatternLike, kind: str = "melody-local", **options: Any) -> Grammar:
    """The smallest grammar of a class for a pattern. Takes the sizes that `learn` does."""
    repeat = call("grammar", source, kind, **options)
    given, context = take_learning(kind, options), Context(options)
    tree = context.tree(source)
    found = smallest_grammar(
        tree, learning_settings(given, tree.alphabet), set(given), context.options
    )
    return Grammar.of(written_grammar(tree, found), "grammar", repeat, context.definitions)


@limits.room_for_nesting()
def sample(
    source: PatternLike,
    rival: PatternLike | None = None,
    *,
    learner: str | None = None,
    words: Forms | None = None,
    **options: Any,
) -> Sample:
    """Words that teach a pattern, those that a list still lacks, or those that tell two apart."""
    patterns = [source] if rival is None else [source, rival]
    repeat = call("sample", *patterns, learner=learner, words=words, **options)
    convention, given = take_convention(options), take_learning(learner or "melody-local", options)
    context = Context(options)
    tree = context.tree(source)
    if rival is not None and (learner or words is not None or len(given) > 1):
        raise InputError("words that decide between two patterns need no learner and no list")
    with limits.time_limit(context.options.timeout):
        if rival is not None:
            found = deciding_sample(tree, context.tree(rival), context.options)
            return Sample.of(found, "sample", repeat, context.definitions)
        known = None
        if words is not None:
            known = sources.listed(context.lexicon(words, convention, tree), None)
        found = teaching_sample(
            tree, learning_settings(given, tree.alphabet), set(given), known, context.options
        )
        return Sample.of(found, "sample", repeat, context.definitions)
