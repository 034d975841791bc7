"""The questions of the two papers, as specs/ asks them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Job, Row
from mlverify.model.wording import counted
from mlverify.spec.files import PAPERS, Spec

WORST = 5
SMALLEST = {
    "kagoshima": 4,
    "utp": 1,
    "chuave": 1,
    "arigibi": 2,
    "prinmi": 3,
    "bemba": 4,
    "karanga - {HL}": 10,
}


class Question(NamedTuple):
    file: str
    claim: str
    preamble: list[str]  # the alphabet, and just the definitions that the claim needs


def _questions() -> Iterator[Question]:
    for path in sorted(PAPERS.glob("*.mlv")):
        text = path.read_text(encoding="utf-8")
        statements = re.split(r"^(?=alphabet|pattern|map|constraint|claim)", text, flags=re.M)
        for claim in Spec.load(path).claims():
            needed: list[str] = []
            for statement in (re.sub("//.*", "", s) for s in reversed(statements[1:])):
                kind, name, *_ = statement.split()
                used = name in re.findall(r"\w+", " ".join([claim.text, *needed]))
                if kind == "alphabet" or (kind != "claim" and used):
                    needed.insert(0, statement)
            yield Question(path.stem, claim.text, needed)


def cold(bench: Bench) -> Iterator[Row]:
    """each claim of specs/ as a command of its own"""
    jobs = []
    for file, claim, preamble in _questions():
        path = bench.file(".mlv", [*preamble, f"claim {claim}"])
        check = partial(mlverify.check, path)
        jobs.append(Job(f"`{claim}`", file, ["check", path], check, seconds=0.3))
    once = sorted(((job.timed(1), job) for job in jobs), key=lambda pair: _seconds(pair[0]))
    # The slowest of single runs are partly the unlucky ones, so they are timed again.
    again = [job.timed(bench.runs) for _, job in once[-3 * WORST :]]
    rows = sorted([row for row, _ in once[: -3 * WORST]] + again, key=_seconds)
    over = sum(_seconds(row) > 0.3 for row in rows)
    size = f"{len(rows)} claims, {over} over the target"
    yield replace(rows[len(rows) // 2], work="the median claim", size=size)
    yield from (row for rank, row in enumerate(reversed(rows)) if rank < WORST or row.fault)
    yield Job("all in one command", f"{len(rows)} claims", ["check"], mlverify.check).timed(1)


def _seconds(row: Row) -> float:
    assert row.command
    return row.command.seconds


def z3(bench: Bench) -> Iterator[Row]:
    """the papers' equivalences on z3 alone, to lengths 128 and 1,000"""
    arguments = ["equiv", "bemba", "utp", "--bound", 32]
    equiv = partial(mlverify.equiv, "bemba", "utp", bound=32)
    yield Job("`bemba != utp`", "length 32", arguments, equiv, 0.5, 300, (1,)).timed(bench.runs)
    for bound, seconds, megabytes in ((128, 1, 300), (1000, 5, None)):
        for _, claim, preamble in _questions():
            if any(line.startswith(("map", "constraint")) for line in preamble):
                continue  # an analysis, and no claim of the papers
            if sides := re.fullmatch(r"(.+) == (.+) up to \d+", claim):
                lines = [*preamble, f"pattern left = {sides[1]}", f"pattern right = {sides[2]}"]
                path = bench.file(".mlv", lines)
                pair = f"{path}:left", f"{path}:right"
                yield Job(
                    f"`{sides[1]} == {sides[2]}`",
                    f"length {bound:,}",
                    ["equiv", *pair, "--bound", bound],
                    partial(mlverify.equiv, *pair, bound=bound),
                    seconds,
                    megabytes,
                ).timed(bench.runs)


def acceptance(bench: Bench) -> Iterator[Row]:
    """the acceptance specs (needs --shared)"""
    folder: Path = bench.options.shared / "acceptance"
    for names, seconds, megabytes in (
        (["bounded", "ars"], 20, 300),
        (["exact"], 3, None),
        (["hausa"], None, None),
        (["classes"], None, None),
        (["weighted"], None, None),
    ):
        paths = [folder / f"{name}.mlv" for name in names]
        size = counted(sum(len(Spec.load(path).claims()) for path in paths), "claim")
        work, check = " and ".join(path.name for path in paths), partial(mlverify.check, *paths)
        yield Job(work, size, ["check", *paths], check, seconds, megabytes).timed(bench.runs)


def smallest(bench: Bench) -> Iterator[Row]:
    """the smallest melody-local grammars of Jardine's seven languages"""
    for pattern, known in SMALLEST.items():
        grammar = partial(mlverify.grammar, pattern)
        found = len(grammar().constraints)
        job = Job(f"`{pattern}`", counted(found, "constraint"), ["grammar", pattern], grammar, 2)
        row = job.timed(bench.runs)
        yield row if found <= known else replace(row, fault=f"{known} are enough")
