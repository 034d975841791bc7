"""A verifier for tone grammars. docs/python.md describes these names."""

# Nothing is imported here, not even typing: the program must reach its Ctrl-C handler at once.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from mlverify.api.exports import export
    from mlverify.api.grammars import grammar, learn, sample, show, tones
    from mlverify.api.patterns import Pattern, pattern
    from mlverify.api.questions import check, classify, closure, contains, equiv, judge, subset
    from mlverify.api.results import Result, Results
    from mlverify.model.errors import InputError, InternalError, NoAnswer
else:

    def __getattr__(name):
        """Start-up is most of a typical command, so a name is imported when it is first used."""
        if name in __all__:
            from importlib import import_module

            for module in (
                "model.errors",
                "api.results",
                "api.patterns",
                "api.grammars",
                "api.questions",
                "api.exports",
            ):
                if found := getattr(import_module(f"mlverify.{module}"), name, None):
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
