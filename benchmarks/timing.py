"""The two clocks: one for a whole process, and one for a Python call."""

import multiprocessing
import os
import pkgutil
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing.context import BaseContext
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import mlverify
from mlverify.model.limits import time_limit

LONGEST = 120.0  # seconds, for any one run
ENOUGH = 3.0  # seconds of runs, after which no more are started


class Timing(NamedTuple):
    seconds: float
    answer: Any = None  # what a process printed, or what was kept of a call's result
    status: int = 0  # as the command's exit status; negative if it was stopped
    megabytes: float | None = None


def median_of(runs: int, run: Callable[[], Timing]) -> Timing:
    found = [run()]
    while len(found) < runs and sum(timing.seconds for timing in found) < ENOUGH:
        found.append(run())
    return sorted(found, key=lambda timing: timing.seconds)[len(found) // 2]


def process(*command: object, stdin: Path = Path(os.devnull), most: float = LONGEST) -> Timing:
    stopwatch = [sys.executable, "-S", Path(__file__).with_name("stopwatch.py"), most]
    with stdin.open("rb") as given:
        done = subprocess.run(
            list(map(str, [*stopwatch, *command])), stdin=given, capture_output=True, check=True
        )
    seconds, megabytes, status = done.stderr.split()
    output = done.stdout.decode(errors="replace")
    return Timing(min(float(seconds), most), output, int(status), float(megabytes))


def command(*arguments: object) -> Timing:
    """mlverify from a cold start, its report printed into a pipe."""
    return process(sys.executable, "-m", "mlverify", *arguments)


def call(work: Callable[[], Any], keep: Callable[[Any], Any] = lambda result: result) -> Timing:
    """In this process. `keep` picks from the result, off the clock."""
    start = perf_counter()
    try:
        with time_limit(LONGEST):
            result = work()
    except mlverify.NoAnswer:
        return Timing(perf_counter() - start, status=3)
    seconds = perf_counter() - start
    status = {True: 0, False: 1, None: 3}[getattr(result, "holds", True)]
    return Timing(seconds, keep(result), status)


def nothing(_: object) -> None:
    return None


def fresh_call(work: Callable[[], Any], keep: Callable[[Any], Any] = nothing) -> Timing:
    """In a new process, which has everything imported and nothing cached."""
    with ProcessPoolExecutor(1, _with_imports()) as pool:
        return pool.submit(call, work, keep).result()


@cache
def _with_imports() -> BaseContext:
    ours = [module.name for module in pkgutil.walk_packages(mlverify.__path__, "mlverify.")]
    ours.remove("mlverify.__main__")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([*ours, "numpy", "rustworkx", "z3"])
    return context
