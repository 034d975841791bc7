"""Long sequences and sets whose items are made only when they are looked at."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cached_property
from typing import Any

SHORT = 1_000


def mapped[Item](make: Callable[..., Item], *columns: Sequence[Any]) -> Sequence[Item]:
    """As `tuple(map(make, *columns))`, which it is if they are short. `make` must be pure."""
    return tuple(map(make, *columns)) if len(columns[0]) <= SHORT else Lazy(make, *columns)


class Lazy[Item](Sequence[Item]):
    """It keeps no item. It equals the tuple of them, and is copied and pickled as that."""

    def __init__(self, make: Callable[..., Item], *columns: Sequence[Any]) -> None:
        self._make, self._columns = make, columns

    def __len__(self) -> int:
        return len(self._columns[0])

    def __iter__(self) -> Iterator[Item]:
        return map(self._make, *self._columns)

    def __getitem__(self, index: Any) -> Any:
        picked = [column[index] for column in self._columns]
        return mapped(self._make, *picked) if isinstance(index, slice) else self._make(*picked)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | Lazy) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))


class LazySet[Item](Set[Item]):
    """As `frozenset(items())`, which it is copied and pickled as."""

    def __init__(self, items: Callable[[], Iterable[Item]]) -> None:
        self._make = items

    @cached_property
    def _items(self) -> frozenset[Item]:
        return frozenset(self._make())

    @classmethod
    def _from_iterable[Other](cls, items: Iterable[Other]) -> frozenset[Other]:
        return frozenset(items)  # what the operators of a set give

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Item]:
        return iter(self._items)

    def __contains__(self, item: object) -> bool:
        return item in self._items

    def __reduce__(self) -> tuple[Any, ...]:
        return frozenset, (self._items,)
