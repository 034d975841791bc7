"""Python's recursion limit, raised for as long as we need it and no longer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock


class _Borrowed:
    """All threads share the one limit, so the last of them to finish gives it back."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._users = 0
        self._theirs = self._ours = 0

    def take(self, frames: int) -> None:
        with self._lock:
            current = sys.getrecursionlimit()
            if self._users == 0 or current != self._ours:
                self._theirs = current
            self._ours = max(current, frames)
            sys.setrecursionlimit(self._ours)
            self._users += 1

    def give_back(self) -> None:
        with self._lock:
            self._users -= 1
            changed_meanwhile = sys.getrecursionlimit() != self._ours
            if self._users == 0 and not changed_meanwhile:
                sys.setrecursionlimit(self._theirs)


_limit = _Borrowed()


@contextmanager
def deep_recursion(frames: int) -> Iterator[None]:
    _limit.take(frames)
    try:
        yield
    finally:
        _limit.give_back()
