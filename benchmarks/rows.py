"""What a benchmark reports: rows of a Markdown table, each judged against its target."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any

from benchmarks.timing import Timing, command, fresh_call, median_of


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.0995 else f"{seconds:,.2f} s"


def _outcome(shares: Sequence[float]) -> str:
    """From each figure as a share of what its target allows."""
    if not shares:
        return ""
    return "met" if max(shares) <= 1 else f"**missed** by {max(shares):,.2f}×"


@dataclass(frozen=True)
class Row:
    """mlverify alone. A target in seconds is for the command, if there is one."""

    HEADER = ("work", "size", "command", "Python call", "peak memory", "target", "outcome")

    work: str
    size: str
    command: Timing | None = None
    call: Timing | None = None
    seconds: float | None = None
    megabytes: float | None = None
    fault: str = ""

    def cells(self) -> list[str]:
        main = self.command or self.call
        assert main
        targets = {}
        if self.seconds:
            targets[f"{self.seconds:g} s"] = main.seconds / self.seconds
        if self.megabytes and main.megabytes:
            targets[f"{self.megabytes:g} MB"] = main.megabytes / self.megabytes
        return [
            self.work,
            self.size,
            *(duration(timing.seconds) if timing else "" for timing in (self.command, self.call)),
            f"{main.megabytes:,.0f} MB" if main.megabytes else "",
            ", ".join(targets),
            f"**{self.fault}**" if self.fault else _outcome(list(targets.values())),
        ]


@dataclass(frozen=True)
class Race:
    """mlverify beside a peer. `answers` says how the two were found to agree."""

    HEADER = ("work", "size", "mlverify", "peer", "ratio", "answers", "target", "outcome")

    work: str
    size: str
    ours: float
    theirs: float
    target: float
    answers: str
    agree: bool

    @property
    def fault(self) -> str:
        return "" if self.agree else "the answers differ"

    def cells(self) -> list[str]:
        ratio = self.theirs / self.ours
        return [
            self.work,
            self.size,
            duration(self.ours),
            duration(self.theirs),
            f"{ratio:,.0f}×" if ratio >= 10 else f"{ratio:.2g}×",
            self.answers,
            f"{self.target:,g}×",
            f"**{self.fault}**" if self.fault else _outcome([self.target / ratio]),
        ]


@dataclass(frozen=True)
class Rate:
    """How often something happened. Outside its bounds, the answers were wrong too often."""

    HEADER = ("what", "lists", "share", "target", "outcome")

    work: str
    count: int
    total: int
    below: float = inf
    at_least: float = 0

    @property
    def fault(self) -> str:
        return "" if self.at_least <= self.count / self.total < self.below else "missed"

    def cells(self) -> list[str]:
        return [
            self.work,
            f"{self.count:,} of {self.total:,}",
            f"{self.count / self.total:.1%}",
            f"at least {self.at_least:.0%}" if self.at_least else f"under {self.below:.0%}",
            f"**{self.fault}**" if self.fault else "met",
        ]


@dataclass(frozen=True)
class Job:
    """One piece of work, as a command and as the Python call that does the same."""

    work: str
    size: str
    arguments: Sequence[object]
    call: Callable[[], Any]
    seconds: float | None = None
    megabytes: float | None = None
    statuses: tuple[int, ...] = (0,)  # with any other, its time counts for nothing

    def timed(self, runs: int) -> Row:
        whole = median_of(runs, partial(command, *self.arguments))
        called = median_of(runs, partial(fresh_call, self.call))
        wrong = [t.status for t in (whole, called) if t.status not in self.statuses]
        fault = "" if not wrong else "stopped" if wrong[0] < 0 else f"exit status {wrong[0]}"
        return Row(self.work, self.size, whole, called, self.seconds, self.megabytes, fault)


def print_tables(rows: Iterable[Row | Race | Rate]) -> bool:
    """Print each row as it comes. Returns whether every run gave the answer it should."""
    header: Sequence[str] = ()
    sound = True
    for row in rows:
        if header != row.HEADER:
            header = row.HEADER
            print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
        cells = (cell.replace("|", r"\|") for cell in row.cells())
        print(f"| {' | '.join(cells)} |", flush=True)
        sound &= not row.fault
    return sound
