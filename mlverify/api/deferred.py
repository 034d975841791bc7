"""A learned grammar whose evidence is gathered when something first asks for it."""

from collections.abc import Callable, Sequence
from contextvars import Context
from functools import cache, partial
from typing import Any, Self, cast

from mlverify.api.results import Grammar
from mlverify.model import findings, limits
from mlverify.model.constraints import Constraint
from mlverify.model.findings import Support
from mlverify.model.lazy import mapped


class _Deferred:
    """Stands for a finding. A field that is not yet known is read from the finished one."""

    def _finished(self) -> Any:
        """Itself, if it is a copy that was made with all its fields."""
        finish = vars(self).get("_finish")
        return finish() if finish else self

    @classmethod
    def awaiting(cls, finish: Callable[[], object], **known: object) -> Self:
        deferred = object.__new__(cls)
        vars(deferred).update(known, _finish=finish)
        return deferred

    def __getattribute__(self, name: str) -> Any:
        # Not __getattr__: a field's default would be found on the class before that is tried.
        own = super().__getattribute__
        known, is_field = own("__dict__"), name in own("__dataclass_fields__") or name == "run"
        if is_field and name not in known and "_finish" in known:
            return getattr(known["_finish"](), name)
        return own(name)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle is of the finished finding."""
        return dict(vars(self._finished()))


class _DeferredSupport(_Deferred, Support):
    pass


class _DeferredGrammar(_Deferred, Grammar):
    def finished(self) -> Grammar:
        return cast(Grammar, self._finished())


def deferred_grammar(
    constraints: Sequence[Constraint], finish: Callable[[], findings.Grammar], repeat: str
) -> Grammar:
    """Its constraints are known at once. `finish` is called for anything else, and only once."""

    @cache
    @limits.room_for_nesting()
    def finished() -> Grammar:
        # In an empty context, the limits of whatever happens to be asking do not apply.
        return Grammar.of(Context().run(finish), "learn", repeat)

    def support(number: int) -> Support:
        return finished().constraints[number]

    def deferred(number: int, constraint: Constraint) -> Support:
        return _DeferredSupport.awaiting(partial(support, number), constraint=constraint)

    supports = mapped(deferred, range(len(constraints)), constraints)
    return _DeferredGrammar.awaiting(finished, constraints=supports)
