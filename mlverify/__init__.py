"""A verifier for tone grammars. docs/python.md describes these names."""

# Nothing is imported here, not even typing: the program must reach its Ctrl-C handler at once.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from mlverify.api.deriving import derive
    from mlverify.api.exports import export
    from mlverify.api.grammars import grammar, sample
    from mlverify.api.learning import learn
    from mlverify.api.patterns import Mapping, Pattern, mapping, pattern, show
    from mlverify.api.questions import check, classify, closure, contains, equiv, judge, subset
    from mlverify.api.rankings import rank, typology
    from mlverify.api.results import Result, Results
    from mlverify.api.tables import compare, melodies
    from mlverify.api.word_lists import tones
    from mlverify.model.errors import InputError, InternalError, NoAnswer
else:

    def __getattr__(name):
        """Start-up is most of a typical command, so a name is imported when it is first used."""
        return _public(name)

    def __dir__():
        return __all__


def _public(name: str) -> object:
    match name:
        case "InputError" | "InternalError" | "NoAnswer":
            from mlverify.model import errors

            return getattr(errors, name)
        case "Result" | "Results":
            from mlverify.api import results

            return getattr(results, name)
        case "Mapping" | "Pattern" | "mapping" | "pattern" | "show":
            from mlverify.api import patterns

            return getattr(patterns, name)
        case "check" | "classify" | "closure" | "contains" | "equiv" | "judge" | "subset":
            from mlverify.api import questions

            return getattr(questions, name)
        case "grammar" | "sample":
            from mlverify.api import grammars

            return getattr(grammars, name)
        case "learn":
            from mlverify.api.learning import learn

            return learn
        case "derive":
            from mlverify.api.deriving import derive

            return derive
        case "rank" | "typology":
            from mlverify.api import rankings

            return getattr(rankings, name)
        case "compare" | "melodies":
            from mlverify.api import tables

            return getattr(tables, name)
        case "tones":
            from mlverify.api.word_lists import tones

            return tones
        case "export":
            from mlverify.api.exports import export

            return export
    raise AttributeError(f"module 'mlverify' has no attribute {name!r}")


__version__ = "0.1.0"
__all__ = [
    "InputError",
    "InternalError",
    "Mapping",
    "NoAnswer",
    "Pattern",
    "Result",
    "Results",
    "check",
    "classify",
    "closure",
    "compare",
    "contains",
    "derive",
    "equiv",
    "export",
    "grammar",
    "judge",
    "learn",
    "mapping",
    "melodies",
    "pattern",
    "rank",
    "sample",
    "show",
    "subset",
    "tones",
    "typology",
]
