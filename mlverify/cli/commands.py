"""Each command as one call of the API."""

import os
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import mlverify
from mlverify.api.results import Grammar, Progress, Shown
from mlverify.model.errors import InputError
lazy from mlverify.api.exports import Export

# What the command line deals with itself, or hands over by position.
_OURS = """command json report verbose jobs output paths pattern other patterns classes ssc mssc
words host factor file kind to""".split()  # noqa: SIM905


def call(args: Namespace, progress: Progress) -> Shown | Export:
    given: dict[str, Any] = {
        name: value for name, value in vars(args).items() if name not in _OURS and value is not None
    }
    match args.command:
        case "check":
            return mlverify.check(*args.paths, jobs=args.jobs, progress=progress, **given)
        case "equiv":
            return mlverify.equiv(args.pattern, args.other, **given)
        case "subset":
            return mlverify.subset(args.pattern, args.other, **given)
        case "classify":
            classes = args.classes or ()
            return mlverify.classify(
                args.patterns, classes, jobs=args.jobs, progress=progress, **given
            )
        case "closure":
            if args.mssc == (args.j is None):
                raise InputError("--mssc needs -j" if args.mssc else "--ssc takes no -j")
            return mlverify.closure(args.pattern, **given)
        case "judge":
            return mlverify.judge(args.pattern, *map(_word_or_file, args.words), **given)
        case "derive":
            return mlverify.derive(args.pattern, *map(_word_or_file, args.words), **given)
        case "rank":
            return mlverify.rank(args.file, args.pattern, **given)
        case "typology":
            return mlverify.typology(args.file, **given)
        case "contains":
            return mlverify.contains(args.host, args.factor, **given)
        case "tones":
            return mlverify.tones(args.file, **given)
        case "melodies":
            return mlverify.melodies(args.file, **given)
        case "compare":
            return mlverify.compare(*args.paths, learner=args.kind or "melody-local", **given)
        case "learn":
            return mlverify.learn(args.file, args.kind, **given).finished()
        case "grammar":
            return mlverify.grammar(args.pattern, args.kind or "melody-local", **given)
        case "sample":
            return mlverify.sample(
                args.pattern, args.other, learner=args.kind, words=args.words, **given
            )
        case "show":
            return mlverify.show(args.pattern, **given)
    if args.report:
        raise InputError("export writes no report; use -o")
    return mlverify.export(args.pattern, args.to, **given)


def _word_or_file(text: str) -> str | Path:
    """A file that happens to be called HL does not take that word's place."""
    if os.path.exists(text) and not text.isupper():
        return Path(text)
    # A file that is missing should be called so, and a dot may also part the syllables of bá.lam.
    has_extension = re.search(r"\.(?:csv|tsv|txt|xlsx?|ods|sfm|lift|json|textgrid)$", text, re.I)
    is_plain_name = text.isascii() and re.search(r"\.[a-z]{3,4}$", text)
    in_folder = text.isascii() and ("/" in text or os.sep in text)
    return Path(text) if has_extension or is_plain_name or in_folder else text


def saved_text(result: Shown | str) -> str:
    """What -o writes."""
    assert isinstance(result, Grammar | str)
    return result if isinstance(result, str) else result.spec
