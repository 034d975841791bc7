"""Frozen dataclasses that are quick to define.

`dataclass` compiles six methods for each class, which would take much of a typical command. Here
all but `__init__` are ordinary functions, which need no compiling.
"""

from dataclasses import FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, dataclass_transform


@dataclass_transform(eq_default=False, frozen_default=True, field_specifiers=(field,))
def frozen_by_identity[Class: type[Any]](cls: Class) -> Class:
    """As `@dataclass(frozen=True, eq=False)`: an instance equals only itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or one is made from the signature, slowly
    dataclass(cls, eq=False, repr=False)
    _give(cls, __repr__=_repr, __setattr__=_set_once, __delattr__=_never_delete)
    return cls


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen[Class: type[Any]](cls: Class) -> Class:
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


def _set_once(self: Any, name: str, value: object) -> None:
    if name in (known := self.__dict__):
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
    known[name] = value


def _never_delete(_self: Any, name: str) -> None:
    raise FrozenInstanceError(f"cannot delete field {name!r}")


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
