"""Classification of a folder of AT&T files, beside the Language Toolkit and amalgam.

A peer runs once for each file, and counts for no more than the time-out however long it would have
taken. mlverify is timed in the same way, and also with all the files in one process.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Race, Row
from benchmarks.timing import Timing, call, command, process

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
        timings = [_in_this_process(tuple(LTK), file) for file in files]
        total = Timing(sum(timing.seconds for timing in timings))
        yield Row("classify", f"{size}, {_unanswered(_answers(timings))} unanswered", call=total)
    ways = {"one process for each file": _afresh, "mlverify in one process": _in_this_process}
    for name, binary, peer, classes in (
        ("the Language Toolkit", options.ltk, _ltk, LTK),
        ("amalgam", options.amalgam, _amalgam, AMALGAM),
    ):
        if binary:
            theirs = [peer(binary, file) for file in files]
            for way, run in ways.items():
                ours = [run(tuple(classes), file) for file in files]
                yield from _races(f"beside {name}, {way}", size, ours, theirs)


def _races(work: str, size: str, ours: list[Timing], theirs: list[Timing]) -> Iterator[Race]:
    mine, others = _answers(ours), _answers(theirs)
    both = [a == b for a, b in zip(mine, others, strict=True) if None not in (a, b)]
    said = (
        f"{sum(both):,} of {len(both):,} the same; "
        f"unanswered: {_unanswered(mine)} and {_unanswered(others)}"
    )
    for name, of in (("total", sum), ("median", median)):
        seconds = (of([timing.seconds for timing in side]) for side in (ours, theirs))
        yield Race(f"{work}: {name}", size, *seconds, 10, said, bool(both) and all(both))


def _answers(timings: list[Timing]) -> Answers:
    return [*timing.answer for timing in timings]


def _unanswered(answers: Answers) -> str:
    return f"{answers.count(None) / len(answers):.1%}"


def _afresh(classes: Sequence[str], file: Path) -> Timing:
    asked = [*("--class", name) for name in classes]
    timing = command("classify", file, *asked, "--timeout", TIMEOUT, "--json")
    return timing._replace(answer=[each["holds"] for each in json.loads(timing.answer)["results"]])


def _in_this_process(classes: Sequence[str], file: Path) -> Timing:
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
