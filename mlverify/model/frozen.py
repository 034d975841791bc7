"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for each class, which would take much of a typical command. Here
`__repr__`, `__eq__` and `__hash__` are ordinary functions, which need no compiling.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

Class = TypeVar("Class", bound=type[Any])


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def frozen_by_identity(cls: Class) -> Class:
    """As `@dataclass(frozen=True, eq=False)`: an instance equals only itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or one is made from the signature, slowly
    dataclass(cls, frozen=True, eq=False, repr=False)
    _give(cls, __repr__=_repr)
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: Class) -> Class:
    """As `@dataclass(frozen=True)`: instances of one class are equal if their fields are."""
    frozen_by_identity(cls)
    names = [each.name for each in fields(cls) if each.compare]
    compared = attrgetter(*names) if names else lambda _: ()

    def equals(self: object, other: object) -> Any:
        if other.__class__ is not self.__class__:
            return NotImplemented
        return compared(self) == compared(other)

    _give(cls, __eq__=equals, __hash__=lambda self: hash(compared(self)))
    return cls


def _give(cls: type, **methods: object) -> None:
    """A method that the class defines for itself stays."""
    for name, method in methods.items():
        if name not in vars(cls):
            setattr(cls, name, method)


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
