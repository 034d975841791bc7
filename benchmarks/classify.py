"""Classification of a folder of AT&T files, by mlverify and by its two peers.

python benchmarks/classify.py FOLDER [--ltk BINARY] [--amalgam BINARY] [--every N]

mlverify is timed in one process, from reading a file to having replayed its evidence. A peer runs
once for each file, and counts for no more than the time-out however long it would have taken.
"""

import argparse
import re
import subprocess
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from mlverify.formats.att import read_att
from mlverify.model.errors import NoAnswer
from mlverify.model.limits import time_limit
from mlverify.verify.hierarchy import Hierarchy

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

Answers = dict[str, bool | None]


class Run(NamedTuple):
    seconds: dict[str, float]  # by the name of the file
    answers: dict[str, Answers]

    @property
    def total(self) -> float:
        return sum(self.seconds.values())

    @property
    def unanswered(self) -> float:
        """The share of the questions."""
        every = [answer for answers in self.answers.values() for answer in answers.values()]
        return every.count(None) / len(every)

    def conflicts(self, other: "Run") -> list[tuple[str, str]]:
        return [
            (file, name)
            for file, answers in self.answers.items()
            for name, answer in answers.items()
            if {answer, other.answers[file].get(name)} == {True, False}
        ]


def corpus(folder: Path, every: int = 1) -> list[Path]:
    return sorted(folder.glob("*.att"))[::every]


def _time(files: Sequence[Path], answer: Callable[[Path], Answers], most: float) -> Run:
    run = Run({}, {})
    for file in files:
        start = perf_counter()
        run.answers[file.name] = answer(file)
        run.seconds[file.name] = min(perf_counter() - start, most)
    return run


def time_mlverify(files: Sequence[Path], classes: Sequence[str] = tuple(LTK)) -> Run:
    def answer(file: Path) -> Answers:
        hierarchy = Hierarchy(read_att(file))
        answers: Answers = dict.fromkeys(classes)
        for name in classes:
            try:
                with time_limit(TIMEOUT):
                    answers[name] = hierarchy.place(name).holds
            except NoAnswer:
                continue
        return answers

    return _time(files, answer, float("inf"))


def _output(command: Sequence[str | Path], file: Path) -> str:
    with file.open("rb") as text:
        try:
            done = subprocess.run(command, stdin=text, capture_output=True, timeout=TIMEOUT)
        except subprocess.TimeoutExpired:
            return ""
    return done.stdout.decode(errors="replace")


def time_ltk(binary: Path, files: Sequence[Path], classes: Sequence[str] = tuple(LTK)) -> Run:
    def answer(file: Path) -> Answers:
        output = _output([binary, *(LTK[name] for name in classes)], file)
        said = {short: value == "True" for short, value in re.findall(r'"(\w+)",(\w+)', output)}
        return {name: said.get(LTK[name]) for name in classes}

    return _time(files, answer, TIMEOUT)


def time_amalgam(binary: Path, files: Sequence[Path]) -> Run:
    def answer(file: Path) -> Answers:
        rows = {line[:12].strip(): line[15::4] for line in _output([binary], file).splitlines()}
        return {
            name: {"Y": True, "N": False}.get(rows.get(row, "")[column : column + 1])
            for name, (row, column) in AMALGAM.items()
        }

    return _time(files, answer, TIMEOUT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--ltk", type=Path, help="the Language Toolkit's classify")
    parser.add_argument("--amalgam", type=Path, help="amalgam's amclassify")
    parser.add_argument("--every", type=int, default=1, help="take only every nth file")
    options = parser.parse_args()
    if not (files := corpus(options.folder, options.every)):
        parser.error(f"there are no .att files in {options.folder}")

    def show(name: str, run: Run) -> None:
        print(f"{name}: {len(files)} files, {run.total:.1f} s, {run.unanswered:.1%} unanswered")

    if not (options.ltk or options.amalgam):
        show("mlverify", time_mlverify(files))
    for name, binary, peer, classes in (
        ("Language Toolkit", options.ltk, time_ltk, LTK),
        ("amalgam", options.amalgam, time_amalgam, AMALGAM),
    ):
        if binary:
            ours, theirs = time_mlverify(files, tuple(classes)), peer(binary, files)
            show("mlverify", ours)
            show(name, theirs)
            print(f"{theirs.total / ours.total:.0f} times; conflicts: {ours.conflicts(theirs)}")


if __name__ == "__main__":
    main()
