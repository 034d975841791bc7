"""A verifier for tone grammars. docs/python.md describes these names."""

from mlverify.api.grammars import export, grammar, learn, sample, show, tones
from mlverify.api.patterns import Pattern, pattern
from mlverify.api.questions import check, classify, closure, contains, equiv, judge, subset
from mlverify.api.results import Result, Results
from mlverify.model.errors import InputError, InternalError, NoAnswer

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
