"""What goes to the terminal: verdicts as they come, progress, and errors."""

import sys
from functools import cached_property
from threading import Timer

lazy from rich.cells import cell_len
lazy from rich.console import Console
lazy from rich.status import Status

from mlverify.api.results import Result
from mlverify.model.errors import InputError
from mlverify.model.findings import Run
from mlverify.model.verdict import Answer
lazy from mlverify.report.compose import blocks, document, heading, streams, summary
lazy from mlverify.report.terminal import renderable

PATIENCE = 0.7  # seconds before a spinner appears
CONTEXT = 60  # characters of a long line on each side of the caret


class Screen:
    """With `quiet`, as for --json, it only collects."""

    def __init__(self, command: str, verbose: bool, quiet: bool, one_spec: bool) -> None:
        self._bare = not (verbose or one_spec)  # the prose of many specs would bury their verdicts
        self._command, self._verbose, self._quiet = command, verbose, quiet
        self.verdicts: list[Answer] = []
        self._shown = 0
        self._status: Status | None = None
        self._timer: Timer | None = None

    @cached_property
    def _console(self) -> Console:
        class Quiet(Console):
            def on_broken_pipe(self) -> None:  # the work goes on, for its status and its files
                self.quiet = True

        return Quiet()

    def __enter__(self) -> Screen:
        """A spinner turns while it is entered, if the output is a terminal and the wait long."""
        if sys.stdout.isatty():
            self._status = self._console.status("working", spinner="line")
            self._timer = Timer(PATIENCE, self._status.start)
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._status and self._timer:
            self._timer.cancel()
            self._timer.join()
            self._status.stop()

    def progress(self, result: Result, total: int) -> None:
        self.verdicts.append(result.answer)
        if self._status:
            self._status.update(f"{len(self.verdicts)} of {total} answered")
        if self._command == "check" and not self._quiet:
            self._print_new()

    def _print_new(self) -> None:
        for verdict in self.verdicts[self._shown :]:
            title = heading(verdict, self.verdicts[self._shown - 1] if self._shown else None)
            self._shown += 1
            for part in filter(None, (title, blocks(verdict, "check", self._verbose, self._bare))):
                self._console.print(renderable(part, spaced=True), crop=False)

    def finish(self, run: Run) -> None:
        if self._command == "check":
            self.verdicts = [each for each in run.findings if isinstance(each, Answer)]
            self._print_new()
            self._console.print(renderable(summary(run), spaced=True), crop=False)
            return
        with self:
            if streams(self._command):
                parts = [b for f in run.findings for b in blocks(f, self._command, self._verbose)]
                page = renderable(parts + summary(run))
            else:
                page = renderable(document(run, self._verbose))
        self._console.print(page, crop=False)


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " if c.isspace() else "?" for c in text)


def complaint(error: InputError) -> str:
    """The place, the message, and the line with a caret under the spot."""
    lines = [printable(f"error: {error}")]
    if (place := error.place) and place.text and place.column:
        start = max(0, place.column - 1 - CONTEXT)
        before = ("…" if start > 0 else "") + printable(place.text[start : place.column - 1])
        after = printable(place.text[place.column - 1 :][:CONTEXT])
        lines += [f"    {before}{after}", "    " + " " * cell_len(before) + "^"]
    return "\n".join(lines)
