"""The functions that read word lists, and that make or describe grammars."""

import os
import re
from functools import partial
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Unpack, cast

from mlverify.api.deferred import deferred_grammar
from mlverify.api.patterns import Common, Context, Forms, Pattern, PatternLike, read_word, take
from mlverify.api.results import Description, Grammar, Sample, WordList, call
from mlverify.formats.plain_strings import plain_strings
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError
from mlverify.model.pattern import Listed, Named, named
from mlverify.spec import sources

if TYPE_CHECKING:
    from mlverify.formats.convention import Convention
    from mlverify.learners.settings import Learning


def _convention(options: dict[str, Any]) -> "Convention":
    from mlverify.formats.convention import Convention

    return Convention(**take(Convention, options))


def _learning(learner: str, options: dict[str, Any]) -> dict[str, Any]:
    from mlverify.learners.settings import Learning

    return take(Learning, options) | {"learner": learner}


def _settings(given: dict[str, Any], alphabet: Alphabet) -> "Learning":
    from mlverify.learners.settings import Learning

    if (tier := given.get("tier")) is not None:
        text = tier.replace(",", " ") if isinstance(tier, str) else " ".join(tier)
        given = given | {"tier": read_word(text, alphabet) if text else ()}
    return Learning(**given)


def tones(forms: Forms, **options: Any) -> WordList:
    """Each form of a word list beside the tones read from it. Takes the word-list options."""
    from mlverify.formats.wordlist import require_some

    repeat = call("tones", forms, **options)
    convention = _convention(options)
    lexicon = Context(options).lexicon(forms, convention)
    require_some(lexicon)
    return WordList.of(lexicon, "tones", repeat)


def _is_word_list(source: Forms | PatternLike) -> bool:
    if not isinstance(source, str | PathLike):
        return not isinstance(source, Pattern | Grammar)
    text = fspath(source)
    if re.search(r"\.(att|mlv(:.+)?)$", text, re.I):
        return False
    return os.path.exists(text) or bool(re.fullmatch(r"[^\"{}()]+\.\w{2,4}", text))


def learn(
    source: Forms | PatternLike, learner: str, *, evidence: bool = True, **options: Any
) -> Grammar:
    """Learn a grammar from a word list or a pattern. Takes the learner's and word-list options.

    The evidence, checks and spec are worked out when first asked for. Without `evidence`, the
    grammar has just its constraints and their spec.
    """
    from mlverify.learners import learn as learners
    from mlverify.spec.saving import learned_grammar

    repeat = call("learn", source, learner, evidence=None if evidence else False, **options)
    convention, given, context = _convention(options), _learning(learner, options), Context(options)
    if _is_word_list(source):
        tree = _word_list(cast(Forms, source), convention, context)
    elif convention != type(convention)():
        raise InputError("the word-list options apply only to a word list")
    else:
        tree = context.tree(cast(PatternLike, source))
    with limits.time_limit(context.options.timeout):
        learned = learners.learn(tree, _settings(given, tree.alphabet), context.options.bound)
    finish = partial(learned_grammar, tree, learned, context.options, evidence)
    return deferred_grammar(learned.constraints, finish, repeat)


def _word_list(forms: Forms, convention: "Convention", context: Context) -> Named:
    from mlverify.learners.teachers import PlainList

    if isinstance(forms, list | tuple) and convention == type(convention)():
        strings = tuple(forms)  # the caller may change the list before it is read
        if plain := plain_strings(strings, context.declared):
            alphabet, distinct = plain

            def read() -> Listed:
                return sources.listed(context.lexicon(strings, convention), context.declared)

            return named("the forms given", PlainList(alphabet, strings, distinct, read))
    lexicon = context.lexicon(forms, convention)
    return named(lexicon.source, sources.listed(lexicon, context.declared))


def grammar(source: PatternLike, kind: str = "melody-local", **options: Any) -> Grammar:
    """The smallest grammar of a class for a pattern. Takes the sizes that `learn` does."""
    from mlverify.learners.smallest import smallest_grammar
    from mlverify.spec.saving import written_grammar

    repeat = call("grammar", source, kind, **options)
    given, context = _learning(kind, options), Context(options)
    tree = context.tree(source)
    found = smallest_grammar(tree, _settings(given, tree.alphabet), set(given), context.options)
    return Grammar.of(written_grammar(tree, found), "grammar", repeat)


def sample(
    source: PatternLike,
    rival: PatternLike | None = None,
    *,
    learner: str | None = None,
    words: Forms | None = None,
    **options: Any,
) -> Sample:
    """Words that teach a pattern, those that a list still lacks, or those that tell two apart."""
    from mlverify.learners.samples import deciding_sample, teaching_sample

    repeat = call(
        "sample", source, *[rival] * (rival is not None), learner=learner, words=words, **options
    )
    convention, given = _convention(options), _learning(learner or "melody-local", options)
    context = Context(options)
    tree = context.tree(source)
    if rival is not None and (learner or words is not None or len(given) > 1):
        raise InputError("words that decide between two patterns need no learner and no list")
    with limits.time_limit(context.options.timeout):
        if rival is not None:
            return Sample.of(
                deciding_sample(tree, context.tree(rival), context.options), "sample", repeat
            )
        known = None
        if words is not None:
            known = sources.listed(context.lexicon(words, convention, tree), None)
        found = teaching_sample(
            tree, _settings(given, tree.alphabet), set(given), known, context.options
        )
        return Sample.of(found, "sample", repeat)


def show(source: PatternLike, **common: Unpack[Common]) -> Description:
    """A pattern's shortest members, melodies and size, and what each of its constraints does."""
    from mlverify.spec.printer import expression
    from mlverify.spec.spelling import alphabet_text
    from mlverify.verify.describe import describe

    context = Context(common)
    tree = context.tree(source)
    with limits.time_limit(context.options.timeout):
        found = describe(tree, (alphabet_text(tree.alphabet), expression(tree)), context.options)
    return Description.of(found, "show", call("show", source, **common))
