"""Run a command, then write its seconds, peak memory and exit status on standard error.

A child's peak memory never reads below its parent's, so the parent is this small process.
Usage: python -S stopwatch.py SECONDS COMMAND...
"""

import os
import signal
import sys
from time import perf_counter

if __name__ == "__main__":
    most, *command = sys.argv[1:]
    quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    start = perf_counter()
    child = os.posix_spawnp(command[0], command, os.environ, file_actions=quiet)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.setitimer(signal.ITIMER_REAL, float(most))
    _, status, usage = os.wait4(child, 0)
    seconds = perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(seconds, megabytes, os.waitstatus_to_exitcode(status), file=sys.stderr)
