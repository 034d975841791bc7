"""Looking at the clock while millions of lines go by."""

from collections.abc import Iterable, Iterator
from itertools import batched, chain

from mlverify.model import limits


def timed[T](items: Iterable[T]) -> Iterator[T]:
    """The same items, until time is up."""
    return chain.from_iterable(_batches(items))


def _batches[T](items: Iterable[T]) -> Iterator[tuple[T, ...]]:
    for batch in batched(items, 256, strict=False):
        limits.tick()
        yield batch
