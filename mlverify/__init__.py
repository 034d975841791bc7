"""A verifier for tone grammars. docs/python.md describes these names."""

from importlib import import_module
from typing import TYPE_CHECKING

from mlverify.model.errors import InputError, InternalError, NoAnswer

if TYPE_CHECKING:
    from mlverify.api.grammars import export, grammar, learn, sample, show, tones
    from mlverify.api.patterns import Pattern, pattern
    from mlverify.api.questions import check, classify, closure, contains, equiv, judge, subset
    from mlverify.api.results import Result, Results
else:

    def __getattr__(name):
        """Start-up is most of a typical command, so a name is imported when it is first used."""
        if name in __all__:
            for module in ("results", "patterns", "grammars", "questions"):
                if found := getattr(import_module(f"mlverify.api.{module}"), name, None):
                    return found
        raise AttributeError(f"module 'mlverify' has no attribute {name!r}")

    def __dir__():
        return __all__


__version__ = "0.1.0"
__all__ = [
    "InputError",
    "InternalError",
    "NoAnswer",
    "Pattern",
    "Result",
    "Results",
    "check",
    "classify",
    "closure",
    "contains",
    "equiv",
    "export",
    "grammar",
    "judge",
    "learn",
    "pattern",
    "sample",
    "show",
    "subset",
    "tones",
]
