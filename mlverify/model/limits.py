"""The stated limits of size, and the clock that every long loop looks at."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from math import inf
from time import monotonic

from mlverify.model.errors import InputError, NoAnswer, PastLimit
from mlverify.model.recursion import deep_recursion

# Input past these is refused.
FILE_BYTES = 50_000_000
SPEC_BYTES = 30_000_000  # room for a saved grammar of LEARNED constraints
NESTING = 100
REPETITION = 10_000
BOUND = 5_000
AR_BOUND = 64  # tones and TBUs in a claim over ARs
WINDOW = 1_000  # k and j
WORD = 10_000  # symbols
SYMBOLS = 5_000  # in an alphabet
REGEX = 100_000  # symbols, with its repetitions written out
COUNTERS = 8
STEPS = 1_000  # in a map, with its names written out
CONSTRAINTS = 200  # in a ranking
RANKED_MELODIES = 1_000
FOLDS = 100
VARIETIES = 500  # that are compared
JOBS = 61  # the most that Windows allows
ANNOTATED_FORM = 1_000  # characters of a form with variants or brackets
VARIANTS = 32  # from the optional parts of one form
MARKERS = 500  # in a Toolbox file
SHEET_CELLS = 10_000_000

# Work past these ends with no answer.
STATES = 500_000
BULK_STATES = 2_000_000  # of a DFA that serves only a comparison
CELLS = 10_000_000  # of one transition table
TRANSDUCER_ARCS = 1_000_000
RULE_POSITIONS = 500_000  # places in a rule's expressions, summed over the states of its scan
SOURCES = 2_000  # inputs that are tried for one output, or outputs that tie for one input
CONTEST = 20_000_000  # steps in weighing candidates against each other
LANGUAGES = 5_000  # in a typology
MONOID = 200_000
GATES = 1_500_000
FACTORS = 200_000  # attested ones that are looked into
AR_CANDIDATES = 5_000  # among which a smallest grammar is sought
LEARNED = 1_000_000  # constraints of a string learner
EXPLAINED = 500  # constraints whose evidence is looked into
SAMPLE = 50_000  # words that teach a pattern
ONE_BY_ONE = 600  # factors of a pattern whose sample is found by trial
SHAPES = 1_500_000  # AR factors that BUFIA tries
MELODIES = 500  # tried one by one for MSSC
TABULATED = 1_000_000  # cells of a cross-tabulation
PAIRED = 5_000_000  # pairs of forms that share a concept
Z3_MEGABYTES = 1_200
PAIRS = 3_000_000  # arcs of a pair graph
REACH = 2_000_000_000  # pairs of states, at a bit each
SIZING = 5_000_000  # steps in testing a class at a given size
LEAST_SIZE = 120_000  # the same in looking for the least size, over the square of the symbols


_deadline: ContextVar[tuple[float, float]] = ContextVar("deadline", default=(inf, inf))
_thrift: ContextVar[int] = ContextVar("thrift", default=1)


@contextmanager
def room_for_nesting() -> Iterator[None]:
    """For trees as deep as NESTING allows. Each public function that walks one needs it."""
    with deep_recursion(50 * NESTING):  # a level can cost several Python frames
        yield


@contextmanager
def time_limit(seconds: float | None) -> Iterator[None]:
    """Give the work inside this many seconds, or what is left of an outer limit if that is less."""
    mine = (inf, inf) if seconds is None else (monotonic() + seconds, seconds)
    token = _deadline.set(min(mine, _deadline.get()))
    try:
        with room_for_nesting():
            yield
    finally:
        _deadline.reset(token)


def tick() -> float:
    """Raise NoAnswer if time is up; otherwise return the seconds left."""
    end, allowed = _deadline.get()
    left = end - monotonic()
    if left <= 0:
        raise NoAnswer(f"timed out after {allowed:g} s")
    return left


def within(count: int, limit: int, what: str) -> None:
    """Raise NoAnswer if time is up or a construction has outgrown its limit."""
    if count * _thrift.get() > limit:
        raise PastLimit(f"reached the limit of {limit // _thrift.get():,} {what}")
    tick()


@contextmanager
def share(parts: int) -> Iterator[None]:
    """One in so many parts of every limit, or an outer share if that is less."""
    token = _thrift.set(max(parts, _thrift.get()))
    try:
        yield
    finally:
        _thrift.reset(token)


def modest() -> AbstractContextManager[None]:
    """For work that is worth doing only if it is cheap."""
    return share(50)


def current_share() -> int:
    return _thrift.get()


def race[Found](*ways: Callable[[], Found]) -> Found:
    """What the cheapest of several ways finds. They take turns, with ever more of the limits."""
    shares = [parts for parts in (2000, 400, 80, 16, 4) if parts > current_share()]
    turns = [(parts, way) for parts in (*shares, 1) for way in ways]
    for parts, way in turns[:-1]:
        with suppress(PastLimit), share(parts):
            return way()
    return ways[-1]()


def whole_number(what: str, value: object, least: int, most: int) -> int:
    """Refuse a user's number if it is not a whole one within its limits."""
    if not isinstance(value, int) or isinstance(value, bool) or value < least:
        raise InputError(f"{what} must be a whole number from {least} up, not {value!r}")
    if value > most:
        raise InputError(f"{what} is past the limit of {most:,}")
    return value
