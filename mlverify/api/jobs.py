"""Spreading independent tasks over processes, with the results in order."""

import signal
from collections.abc import Callable, Iterator, Sequence
from functools import partial
lazy from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
lazy from multiprocessing import active_children

from mlverify.model import limits
from mlverify.model.errors import NoAnswer


def in_processes[Task, Done](
    work: Callable[[Task], Done], tasks: Sequence[Task], jobs: int
) -> Iterator[Done]:
    """`work` and the tasks travel by pickle. However the caller stops, the workers are ended."""
    others = set(active_children())
    pool = ProcessPoolExecutor(
        min(jobs, len(tasks)), initializer=partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    )
    try:
        for future in [pool.submit(work, task) for task in tasks]:
            yield future.result()
    except BrokenProcessPool:
        causes = "for want of memory, or of a script's `if __name__ == '__main__':`"
        raise NoAnswer(f"a worker process ended, perhaps {causes}") from None
    except BaseException:
        for worker in set(active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def check_jobs(jobs: int) -> int:
    return limits.whole_number("the number of jobs", jobs, 1, limits.JOBS)
