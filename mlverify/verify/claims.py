"""The statements that a spec can claim, and the question that each one asks."""

from dataclasses import replace
from typing import assert_never

from mlverify.classes.maps.registry import MapClass
from mlverify.classes.registry import Class
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError, Place
from mlverify.model.frozen import frozen
from mlverify.model.passages import Surroundings
from mlverify.model.pattern import Map, Pattern
from mlverify.model.questions import Comparison, HasFactor, Membership, NotBuilt, Rankable
from mlverify.model.ranking import Ranking
from mlverify.model.verdict import Answer, Verdict
from mlverify.verify.compare import compare, compare_ars
from mlverify.verify.engines import Options
from mlverify.verify.entries import with_exceptions, with_forms
lazy from mlverify.verify.classify import Classifier
lazy from mlverify.verify.closure import mssc, ssc
lazy from mlverify.verify.map_classes import MapClassifier
lazy from mlverify.verify.maps import compare_maps
lazy from mlverify.verify.membership import contains, member
lazy from mlverify.verify.rank import derivable


@frozen
class Compare:
    left: Pattern
    right: Pattern
    both_ways: bool
    over_ars: bool = False


@frozen
class CompareMaps:
    left: Map
    right: Map
    both_ways: bool


@frozen
class MapBelongs:
    map: Map
    wanted: MapClass


@frozen
class CanDerive:
    constraints: Ranking  # in any order
    target: Pattern | Map
    is_sample: bool  # of words, which need not be the only winners


@frozen
class Member:
    word: Word
    alphabet: Alphabet
    pattern: Pattern


@frozen
class Belongs:
    pattern: Pattern
    wanted: Class


@frozen
class Closed:
    pattern: Pattern
    k: int
    j: int | None = None  # MSSC has one, and SSC does not


@frozen
class Contains:
    host: AR
    factor: AR


@frozen
class Unasked:
    """A statement whose patterns could not be built within the limits."""

    reason: str


Statement = (
    Compare | CompareMaps | MapBelongs | CanDerive | Member | Belongs | Closed | Contains | Unasked
)


@frozen
class Claim:
    text: str
    statement: Statement
    negated: bool = False
    bound: int | None = None
    label: str | None = None
    place: Place | None = None
    surroundings: Surroundings | None = None


def ask(statement: Statement, options: Options) -> Answer:
    match statement:
        case Compare(left, right, both_ways, over_ars):
            comparing = compare_ars if over_ars else compare
            compared = comparing(left, right, both_ways, options).answering(Comparison(both_ways))
            return with_forms(with_exceptions(compared, left, right, options), left, right)
        case CompareMaps(left_map, right_map, both_ways):
            verdict = compare_maps(left_map, right_map, both_ways, options)
            return verdict.answering(Comparison(both_ways))
        case MapBelongs(map, map_class):
            return MapClassifier(map, options).place(map_class)
        case CanDerive(constraints, target, is_sample):
            return derivable(constraints, target, is_sample, options).answering(Rankable())
        case Member(word, alphabet, pattern):
            judged = member(word, alphabet, pattern, options).answering(Membership())
            return with_forms(judged, pattern)
        case Belongs(pattern, wanted):
            return Classifier(pattern, options).place(wanted)
        case Closed(pattern, k, j):
            return ssc(pattern, k, options) if j is None else mssc(pattern, k, j, options)
        case Contains(host, factor):
            return contains(host, factor, options).answering(HasFactor())
        case Unasked(reason):
            return Verdict.unanswered("direct", reason).answering(NotBuilt())
    assert_never(statement)


def check(claim: Claim, options: Options) -> Answer:
    try:
        verdict = ask(claim.statement, replace(options, bound=claim.bound or options.bound))
    except InputError as error:
        raise InputError(error.message, error.place or claim.place) from None
    verdict = replace(verdict, subject=claim.text, label=claim.label, place=claim.place)
    verdict = replace(verdict, surroundings=claim.surroundings)
    return verdict.negated() if claim.negated else verdict
