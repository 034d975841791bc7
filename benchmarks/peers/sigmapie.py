"""SigmaPie, in Python: from a list of strings to a grammar, and from a list to its verdicts."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import mlverify
from benchmarks.inputs import Bench, learn_in_full
from benchmarks.rows import Race
from benchmarks.timing import Timing, call, median_of

WORDS = 100_000
TONES = "HLM"
# For each class, k and what the words that teach it avoid.
LANGUAGES = {"SL": (3, "HLH|MM"), "SP": (2, "H.*M"), "TSL": (2, "HM*H")}


def sigmapie(bench: Bench) -> Iterator[Race]:
    """SL, SP and TSL learning and judging, beside --sigmapie"""
    peer = _imported(bench.options.sigmapie)

    def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> Timing:
        return median_of(bench.runs, partial(call, partial(work, *arguments, **options)))

    for longest in (6, 20):  # most words of a lexicon share their tones; long ones do not
        tests = bench.words(WORDS, longest, TONES)
        for kind, (k, banned) in LANGUAGES.items():
            data = bench.words(WORDS, longest, TONES, partial(_avoids, re.compile(banned)))
            ours = timed(mlverify.learn, data, kind, k=k)
            theirs = timed(_learn, getattr(peer, kind), data, k)
            grammar = ours.answer
            verdicts = timed(_verdicts, grammar, tests)
            scan = timed(_scan, theirs.answer, tests)
            same = sum(a == b for a, b in zip(verdicts.answer, scan.answer, strict=True))
            # The peer gives no evidence and no reasons.
            for work, words, mine, other in (
                ("learn, evidence put off", data, ours, theirs),
                ("learn, all evidence", data, timed(learn_in_full, data, kind, k=k), theirs),
                ("accepts", tests, timed(_accepts, grammar, tests), scan),
                ("judge, reasons put off", tests, timed(mlverify.judge, grammar, tests), scan),
                ("judge and each .holds", tests, verdicts, scan),
                ("judge, all reasons", tests, timed(_reasons, grammar, tests), scan),
            ):
                yield Race(
                    f"{work}; {kind}, k = {k}",
                    f"{WORDS:,} words up to length {longest}, {len(set(words)):,} distinct",
                    mine.seconds,
                    other.seconds,
                    10,
                    f"{same:,} verdicts the same",
                    same == WORDS,
                )


def _imported(checkout: Path) -> Any:
    sys.path.append(str(checkout / "src"))
    with redirect_stdout(io.StringIO()):  # it greets
        return import_module("sigmapie")


def _avoids(banned: re.Pattern[str], word: str) -> bool:
    return not banned.search(word)


def _learn(kind: Any, data: list[str], k: int) -> Any:
    """Its SP scanner reads any grammar as negative, and it finds no tier without the empty word."""
    polarity, empty = "n" if kind.__name__ == "SP" else "p", [""] * (kind.__name__ == "TSL")
    grammar = kind(alphabet=list(TONES), data=data + empty, k=k, polar=polarity)
    grammar.learn()
    return grammar


def _scan(grammar: Any, words: list[str]) -> list[bool]:
    return list(map(grammar.scan, words))


def _accepts(grammar: Any, words: list[str]) -> list[bool]:
    return mlverify.pattern(grammar).accepts(words)


def _verdicts(grammar: Any, words: list[str]) -> list[bool | None]:
    return [result.holds for result in mlverify.judge(grammar, words)]


def _reasons(grammar: Any, words: list[str]) -> list[object]:
    return [result.witness for result in mlverify.judge(grammar, words)]
