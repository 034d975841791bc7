"""What is set for the whole process, when mlverify is the program."""

import io
import os
import sys
from _thread import interrupt_main
from contextlib import suppress
from threading import Timer
from typing import NoReturn

from mlverify.cli.main import main


def run_and_exit() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting more doubles numpy's import
    sys.unraisablehook = _interrupt_again
    status = main(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):  # a closed pipe
            stream.flush()
    os._exit(status)  # freeing z3 and the heap piece by piece would take longer than many a query


def _interrupt_again(lost: sys.UnraisableHookArgs) -> None:
    """Python drops a Ctrl-C that strikes inside a destructor, and z3 runs a great many."""
    if lost.exc_type is KeyboardInterrupt:
        Timer(0.01, interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)
