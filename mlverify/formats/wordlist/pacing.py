"""Looking at the clock while millions of lines go by."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from mlverify.model import limits

T = TypeVar("T")


def timed(items: Iterable[T]) -> Iterator[T]:
    """The same items, until time is up."""
    return chain.from_iterable(_batches(iter(items)))


def _batches(items: Iterator[T]) -> Iterator[list[T]]:
    while batch := list(islice(items, 256)):
        limits.tick()
        yield batch
