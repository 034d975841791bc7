"""Classification of a folder of AT&T files, beside the Language Toolkit and amalgam.

mlverify is timed in one process, from reading a file to having replayed its evidence. A peer runs
once for each file, and counts for no more than the time-out however long it would have taken.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Race, Row
from benchmarks.timing import Timing, call, process

TIMEOUT = 5.0

# The classes that MLRegTest is labelled with, as the Language Toolkit's `classify` names them.
LTK = {
    "strictly-local": "SL",
    "strictly-piecewise": "SP",
    "tier-strictly-local": "TSL",
    "definite": "Def",
    "reverse-definite": "RDef",
    "generalised-definite": "GD",
    "multitier-generalised-definite": "MTGD",
    "locally-testable": "LT",
    "tier-locally-testable": "TLT",
    "locally-threshold-testable": "LTT",
    "piecewise-testable": "PT",
    "two-variable": "FO2",
    "star-free": "SF",
}
# amalgam always prints one table. These are the row and the column of each class in it.
AMALGAM = {
    "strictly-local": ("SL", 1),
    "tier-strictly-local": ("SL", 2),
    "definite": ("D", 1),
    "tier-definite": ("D", 2),
    "reverse-definite": ("K", 1),
    "tier-reverse-definite": ("K", 2),
    "generalised-definite": ("1", 1),
    "tier-generalised-definite": ("1", 2),
    "locally-testable": ("Semilattice", 1),
    "tier-locally-testable": ("Semilattice", 2),
    "piecewise-testable": ("PT", 0),
    "two-variable": ("DA", 0),
    "star-free": ("SF", 0),
}

Answers = list[bool | None]


def classification(bench: Bench) -> Iterator[Row | Race]:
    """a folder of automata (needs --corpus), beside --ltk and --amalgam"""
    options = bench.options
    files = sorted(options.corpus.glob("*.att"))[:: options.every]
    if not files:
        raise SystemExit(f"there are no .att files in {options.corpus}")
    size = f"{len(files)} files, {len(LTK)} classes"
    if not (options.ltk or options.amalgam):
        seconds, answers = _over(files, partial(_mlverify, tuple(LTK)))
        yield Row("classify", f"{size}, {_unanswered(answers)} unanswered", call=Timing(seconds))
    for name, binary, peer, classes in (
        ("the Language Toolkit", options.ltk, _ltk, LTK),
        ("amalgam", options.amalgam, _amalgam, AMALGAM),
    ):
        if binary:
            our_time, ours = _over(files, partial(_mlverify, tuple(classes)))
            their_time, theirs = _over(files, partial(peer, binary))
            both = [a == b for a, b in zip(ours, theirs, strict=True) if None not in (a, b)]
            said = (
                f"{sum(both):,} of {len(both):,} the same; "
                f"unanswered: {_unanswered(ours)} and {_unanswered(theirs)}"
            )
            agree = bool(both) and all(both)
            yield Race(f"classify, beside {name}", size, our_time, their_time, 10, said, agree)


def _over(files: Sequence[Path], run: Callable[[Path], Timing]) -> tuple[float, Answers]:
    timings = list(map(run, files))
    return sum(t.seconds for t in timings), [answer for t in timings for answer in t.answer]


def _unanswered(answers: Answers) -> str:
    return f"{answers.count(None) / len(answers):.1%}"


def _mlverify(classes: Sequence[str], file: Path) -> Timing:
    classify = partial(mlverify.classify, file, classes, timeout=TIMEOUT)
    return call(classify, lambda results: [result.holds for result in results])


def _ltk(binary: Path, file: Path) -> Timing:
    timing = process(binary, *LTK.values(), stdin=file, most=TIMEOUT)
    said = {short: value == "True" for short, value in re.findall(r'"(\w+)",(\w+)', timing.answer)}
    return timing._replace(answer=list(map(said.get, LTK.values())))


def _amalgam(binary: Path, file: Path) -> Timing:
    timing = process(binary, stdin=file, most=TIMEOUT)
    rows = {line[:12].strip(): line[15::4] for line in timing.answer.splitlines()}
    cells = (rows.get(row, "")[column : column + 1] for row, column in AMALGAM.values())
    return timing._replace(answer=list(map({"Y": True, "N": False}.get, cells)))
