"""A verifier for tone grammars. docs/python.md describes these names."""

# Start-up is most of a typical command, and the program must reach its Ctrl-C handler at once.
lazy from mlverify.api.deriving import derive
lazy from mlverify.api.exports import export
lazy from mlverify.api.grammars import grammar, sample
lazy from mlverify.api.learning import learn
lazy from mlverify.api.patterns import Mapping, Pattern, mapping, pattern, show
lazy from mlverify.api.questions import check, classify, closure, contains, equiv, judge, subset
lazy from mlverify.api.rankings import rank, typology
lazy from mlverify.api.results import Result, Results
lazy from mlverify.api.tables import compare, melodies
lazy from mlverify.api.word_lists import tones
lazy from mlverify.model.errors import InputError, InternalError, NoAnswer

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
