"""The program: arguments in, a report and an exit status out."""

import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
lazy import shlex

from mlverify.api.jobs import check_jobs
from mlverify.api.results import write_report
from mlverify.cli import commands
from mlverify.cli.arguments import parse
from mlverify.cli.screen import Screen, complaint, printable
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.findings import Run
from mlverify.model.questions import CutShort
from mlverify.model.verdict import Answer, Verdict
lazy from mlverify.classes.registry import HIERARCHY
lazy from mlverify.formats import files, json
lazy from mlverify.report.outputs import check_name

HOLDS, FAILS, BAD_INPUT, NO_ANSWER, INTERNAL = range(5)
STATUS = {True: HOLDS, False: FAILS, None: NO_ANSWER}


def main(arguments: Sequence[str]) -> int:
    on_interrupt = signal.getsignal(signal.SIGINT)
    try:
        args = parse(arguments)
        with files.protecting(*_named_files(args)):
            return _execute(args, arguments)
    except KeyboardInterrupt:
        return NO_ANSWER
    except Exception as error:
        if isinstance(error.__cause__, KeyboardInterrupt):  # it struck inside an import
            return NO_ANSWER
        if "--json" in arguments:
            with suppress(InputError):
                _write(json.dumps(json.failure(error)) + "\n")
        if isinstance(error, InputError):
            print(complaint(error), file=sys.stderr)
            return BAD_INPUT
        if os.environ.get("MLVERIFY_TRACEBACK"):
            raise
        print(f"internal error, a fault in mlverify: {error!r}"[:2000], file=sys.stderr)
        return INTERNAL
    finally:
        signal.signal(signal.SIGINT, on_interrupt)


def _named_files(args: Namespace) -> Iterator[Path]:
    for name in ("paths", "patterns", "file", "words"):
        value = getattr(args, name, None) or []
        yield from (
            Path(text)
            for text in ([value] if isinstance(value, str) else value)
            if os.path.isfile(text)
        )


def _execute(args: Namespace, arguments: Sequence[str]) -> int:
    output: Path | None = getattr(args, "output", None)
    check_jobs(args.jobs)
    _check_outputs(output, args.report)
    paths = getattr(args, "paths", [])
    one_spec = len(paths) == 1 and os.path.isfile(paths[0])
    screen = Screen(args.command, args.verbose, args.json, one_spec)
    try:
        with screen:
            result = commands.call(args, screen.progress)
    except (NoAnswer, KeyboardInterrupt, MemoryError) as stop:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # a second Ctrl-C must not lose the verdicts
        found = _so_far(screen.verdicts, stop, arguments)
        _print(found, screen, args)
        return NO_ANSWER if args.command == "classify" else STATUS[found.holds]
    if output:
        files.write_text(output, commands.saved_text(result))
    if isinstance(result, str):
        _print_export(args, result, result.notes)
        return HOLDS
    notes = result.run.notes
    if output:
        notes += (f"Saved as {output}.",)
    found = replace(result.run, repeat=_repeat(arguments), notes=notes)
    try:
        with screen:
            for report in args.report:
                write_report(found, report)
    except InputError:
        if not args.json:  # the answers stand, though they could not be saved
            screen.finish(found)
        raise
    _print(found, screen, args)
    return HOLDS if args.command == "classify" and not args.classes else STATUS[found.holds]


def _so_far(verdicts: list[Answer], stop: BaseException, arguments: Sequence[str]) -> Run:
    """The verdicts reached, and one more that says why the rest have no answer."""
    reason = str(stop) or ("out of memory" if isinstance(stop, MemoryError) else "interrupted")
    subject = "what was left" if verdicts else " ".join(arguments[:2])
    rest = Verdict.unanswered("direct", reason).answering(CutShort(arguments[0]), subject)
    return Run(arguments[0], (*verdicts, rest), _repeat(arguments), hierarchy=HIERARCHY)


def _print(found: Run, screen: Screen, args: Namespace) -> None:
    if args.json:
        with screen:
            text = json.dumps(json.results(found.findings, found.notes))
        _write(text + "\n")
    else:
        screen.finish(found)


def _check_outputs(output: Path | None, reports: list[Path]) -> None:
    paths = [*reports, *filter(None, [output])]
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("two outputs have the same name")
    for path in paths:
        files.check_writable(path)
    for path in reports:
        check_name(path)


def _print_export(args: Namespace, text: str, notes: tuple[str, ...]) -> None:
    if args.json:
        result = {"subject": args.pattern, "question": "export", "to": args.to, "text": text}
        _write(json.dumps(json.results((), notes) | {"results": [result]}) + "\n")
        return
    for note in notes:
        print(printable(f"note: {note}"), file=sys.stderr)
    if not args.output:
        if isinstance(sys.stdout, io.TextIOWrapper):  # it is a file's content, not a message
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        _write(text)


def _write(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        pass
    except OSError as error:  # a full disk, say: the output must not pass for whole
        raise InputError(f"cannot write the output: {error.strerror}") from None


def _repeat(arguments: Sequence[str]) -> str:
    """The command without the options that change nothing in a report."""
    kept: list[str] = []
    for before, argument in zip(["", *arguments], arguments, strict=False):
        valued = ("--report", "--jobs")
        if before not in valued and argument.partition("=")[0] not in (*valued, "--json"):
            kept.append(argument)
    return shlex.join(["mlverify", *kept])
