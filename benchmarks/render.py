"""How long a report takes to compose and write, once its verdicts are reached."""

import io
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice

from rich.console import Console

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Row
from benchmarks.timing import call, median_of
from mlverify.model.errors import Place
from mlverify.model.findings import Run
from mlverify.report.compose import document
from mlverify.report.outputs import FORMATS, render
from mlverify.report.terminal import renderable

# Most of them fail, so that each needs its drawings.
CLAIMS = (
    "bemba == utp",
    "no2h is melody-local",
    "utp is strictly-local(k=3)",
    "chuave has ssc(k=3)",
    "HHLLHH in forbid ar {<H L H | s s ... s s | 1-1 1-2 3-3 3-4>}",
    "HHL avoids <H L | s s | 1-1 2-2>",
    "prinmi <= utp",
    "midpoint <= chuave up to 12",
)


def reports(bench: Bench) -> Iterator[Row]:
    """a report of 1,000 claims, in each format"""
    kinds = mlverify.check(bench.file(".mlv", (f"claim {claim}" for claim in CLAIMS)))
    claims = (
        replace(result.answer, place=Place(f"specs/{at // 50}.mlv", at + 1))
        for at, result in enumerate(islice(cycle(kinds), 1000))
    )
    run = Run("check", tuple(claims))
    for form in ("terminal", *FORMATS):
        timing = median_of(bench.runs, partial(call, partial(_write, run, form)))
        yield Row(f"report, {form}", "1,000 claims", call=timing, seconds=3)


def _write(run: Run, form: str) -> None:
    if form in FORMATS:
        render(document(run), form)
    else:
        console = Console(
            file=io.StringIO(), width=80, force_terminal=True, color_system="standard"
        )
        console.print(renderable(document(run)), crop=False)
