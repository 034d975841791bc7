"""The statements that a spec can claim, and the question that each one asks."""

from dataclasses import dataclass, replace
from typing import assert_never

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError, Place
from mlverify.model.pattern import Pattern
from mlverify.model.verdict import Verdict
from mlverify.verify.classify import Class, Classifier
from mlverify.verify.closure import mssc, ssc
from mlverify.verify.compare import compare, compare_ars
from mlverify.verify.engines import Options
from mlverify.verify.membership import contains, member


@dataclass(frozen=True)
class Compare:
    left: Pattern
    right: Pattern
    both_ways: bool
    over_ars: bool = False


@dataclass(frozen=True)
class Member:
    word: Word
    alphabet: Alphabet
    pattern: Pattern


@dataclass(frozen=True)
class Belongs:
    pattern: Pattern
    wanted: Class


@dataclass(frozen=True)
class Closed:
    pattern: Pattern
    k: int
    j: int | None = None  # MSSC has one, and SSC does not


@dataclass(frozen=True)
class Contains:
    host: AR
    factor: AR


@dataclass(frozen=True)
class Unasked:
    """A statement whose patterns could not be built within the limits."""

    reason: str


Statement = Compare | Member | Belongs | Closed | Contains | Unasked


@dataclass(frozen=True)
class Claim:
    text: str
    statement: Statement
    negated: bool = False
    bound: int | None = None
    label: str | None = None
    place: Place | None = None


def ask(statement: Statement, options: Options) -> Verdict:
    match statement:
        case Compare(left, right, both_ways, over_ars):
            verdict = (compare_ars if over_ars else compare)(left, right, both_ways, options)
            question = "equivalence" if both_ways else "inclusion"
        case Member(word, alphabet, pattern):
            verdict, question = member(word, alphabet, pattern, options), "membership"
        case Belongs(pattern, wanted):
            return Classifier(pattern, options).place(wanted)
        case Closed(pattern, k, j):
            verdict = ssc(pattern, k, options) if j is None else mssc(pattern, k, j, options)
            question = f"ssc(k={k})" if j is None else f"mssc(k={k}, j={j})"
        case Contains(host, factor):
            verdict, question = contains(host, factor, options), "containment"
        case Unasked(reason):
            verdict, question = Verdict.unanswered("direct", reason), "claim"
        case _:
            assert_never(statement)
    return replace(verdict, question=question)


def check(claim: Claim, options: Options) -> Verdict:
    try:
        verdict = ask(claim.statement, replace(options, bound=claim.bound or options.bound))
    except InputError as error:
        raise InputError(error.message, error.place or claim.place) from None
    origin = f"{claim.place.file}:{claim.place.line}" if claim.place else None
    verdict = replace(verdict, subject=claim.text, label=claim.label, origin=origin)
    return verdict.negated() if claim.negated else verdict
