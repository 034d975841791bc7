"""The least sizes at which a grammar works."""

from bisect import bisect_left
from collections.abc import Callable

from mlverify.model.sizes import Front


def least(works: Callable[[int], bool], top: int) -> int:
    """The least size that works, given that `top` does and that larger is never worse."""
    return bisect_left(range(top), True, key=works)


def pareto_front(works: Callable[[int, int], bool], k: int, j: int) -> Front:
    """The least pairs up to (k, j), which must work, in order of k."""
    front: list[tuple[int, int]] = []
    while k >= 0 and works(k, j):
        low_j = least(lambda size: works(k, size), j)  # noqa: B023
        k = least(lambda size: works(size, low_j), k)  # noqa: B023
        front.insert(0, (k, low_j))
        k -= 1
    return tuple(front)
