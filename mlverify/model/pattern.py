"""Patterns, which are sets of words, as frozen trees; and maps, from which patterns can be made.

A leaf rejects the symbols that it does not know, so its complement accepts them. Thus a pattern
has an answer for every word, whichever alphabet it meets. The empty word is outside every question.
"""

from collections.abc import Callable, Iterable, Iterator, Set
from fractions import Fraction
from functools import cached_property, reduce
from itertools import groupby
from math import lcm
from operator import or_
from typing import NamedTuple, Protocol

from mlverify.model import limits
from mlverify.model.alphabet import IDENTITY, Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.counting import Condition
from mlverify.model.errors import InputError
from mlverify.model.frozen import frozen, frozen_by_identity
from mlverify.model.lexicon import Lexicon
from mlverify.model.logic import Formula
from mlverify.model.ranking import Input, Ranking
from mlverify.model.reading import Reading
from mlverify.model.regex import Regex
from mlverify.model.rules import Action, Pairs, Transduction
from mlverify.model.tableau import Tableau
from mlverify.model.views import View
lazy from mlverify.model.indexes import ARFactors, Subsequences


@frozen_by_identity
class Regular:
    alphabet: Alphabet
    regex: Regex
    source: str


@frozen_by_identity
class Counted:
    alphabet: Alphabet
    regex: Regex
    condition: Condition
    source: str


@frozen_by_identity
class Listed:
    alphabet: Alphabet
    words: Set[Word]
    lexicon: Lexicon | None = None  # the word list that they were read from
    reading: Reading | None = None  # what results say of that list, even once it is saved in a spec


@frozen_by_identity
class Forbid:
    alphabet: Alphabet
    view: View
    factors: tuple[Word, ...]

    @cached_property
    def by_length(self) -> dict[int, set[Word]]:
        in_order = groupby(sorted(self.factors, key=len), len)
        found = {size: set(factors) for size, factors in in_order}
        return {size: found[size] for size in dict.fromkeys(map(len, self.factors))}

    @cached_property
    def subsequences(self) -> Subsequences:
        return Subsequences(self.factors)


@frozen_by_identity
class ForbidAR:
    alphabet: Alphabet
    factors: tuple[AR, ...]

    @cached_property
    def index(self) -> ARFactors:
        return ARFactors(self.factors)


@frozen
class Penalty:
    view: View  # a contiguous one
    factor: Word
    weight: Fraction  # at least 0


@frozen_by_identity
class Weighted:
    """The words whose penalties, summed over all occurrences, stay below the limit."""

    alphabet: Alphabet
    limit: Fraction
    penalties: tuple[Penalty, ...]

    def in_integers(self) -> tuple[int, list[int]]:
        """The limit and the weights over their common denominator."""
        scale = lcm(self.limit.denominator, *(p.weight.denominator for p in self.penalties))
        return int(self.limit * scale), [int(p.weight * scale) for p in self.penalties]


@frozen_by_identity
class Logic:
    alphabet: Alphabet
    sentence: Formula
    source: str
    acceptor: Callable[[], Acceptor | None]  # if it is small; for z3, where unrolling is costly


@frozen_by_identity
class Acceptor:
    """An NFA, as from an AT&T file, without ε-arcs: `arcs[state][label]` are the next states."""

    alphabet: Alphabet
    arcs: tuple[dict[str, tuple[int, ...]], ...]
    start: int
    finals: frozenset[int]
    source: str
    mentioned: frozenset[str] | None = None  # with identity arcs, the symbols that they leave out
    settings: tuple[tuple[str, str], ...] = ()  # how the file was read, as att() takes them
    association: tuple[Pattern, str] | None = None  # or the melodies and settings that gave it

    @property
    def from_file(self) -> bool:
        return self.association is None

    @cached_property
    def is_deterministic(self) -> bool:
        return all(len(targets) < 2 for row in self.arcs for targets in row.values())

    def label(self, symbol: str) -> str:
        """The label of the arcs that a symbol takes."""
        return symbol if self.mentioned is None or symbol in self.mentioned else IDENTITY

    def step(self, state: int, symbol: str) -> tuple[int, ...]:
        return self.arcs[state].get(self.label(symbol), ())

    def run(self, word: Word) -> Iterator[set[int]]:
        """The states that it may be in, before the word and after each symbol."""
        yield (states := {self.start})
        for symbol in word:
            yield (states := {to for at in states for to in self.step(at, symbol)})


@frozen_by_identity
class Not:
    alphabet: Alphabet
    body: Pattern


@frozen_by_identity
class And:
    alphabet: Alphabet
    parts: tuple[Pattern, ...]


@frozen_by_identity
class Or:
    alphabet: Alphabet
    parts: tuple[Pattern, ...]


@frozen
class Lesson:
    """What a learned grammar rests on."""

    data: Pattern
    monotone: bool  # more data can only make it accept more
    up_to: int | None = None  # it saw just the short members of its data


@frozen_by_identity
class Named:
    alphabet: Alphabet
    name: str
    body: Pattern
    lesson: Lesson | None = None
    written: tuple[str, ...] = ()  # in a spec: the statements that it uses, and then its own


@frozen_by_identity
class Filter:
    """As a step of a map: it copies the words of a pattern, and has no output for any other."""

    pattern: Pattern

    @property
    def alphabet(self) -> Alphabet:
        return self.pattern.alphabet


class Solver(Protocol):
    """Finds the winners of a ranking, which takes shortest paths and automata."""

    @property
    def obstacle(self) -> str | None:
        """Why the winners have no automaton, if they have none."""

    @property
    def easy_bound(self) -> int: ...

    def of(self, given: Input) -> Iterator[Word]: ...

    def tableau(self, given: Input, intended: Iterable[Word] = ()) -> Tableau | None: ...

    def up_to(self, longest: int) -> Solver: ...

    def acceptor(self, longest: int | None = None) -> Acceptor: ...

    def transduction(self) -> Transduction: ...


@frozen_by_identity
class Optimal:
    """The winners of a ranking: a pattern if it has melodies, and otherwise a step of a map."""

    alphabet: Alphabet
    ranking: Ranking
    source: str
    solver: Solver
    melodies: Pattern | None = None  # as they were given


class Step(NamedTuple):
    name: str
    action: Action | Filter | Optimal


@frozen_by_identity
class Map:
    """Steps that apply in order. However `then` and `on` are bracketed, they come to this."""

    alphabet: Alphabet
    name: str
    steps: tuple[Step, ...]
    written: tuple[str, ...] = ()  # as for a Named


class Search(Protocol):
    """What only automata can answer about a map. An image hides a quantifier over inputs."""

    def sources(self, output: Word) -> Iterator[Word]:
        """The inputs that may give it, simplest first. The caller replays them."""

    def acceptor(self, alphabet: Alphabet, longest: int | None = None) -> Acceptor:
        """Of the outputs. With `longest`, it may be wrong about longer words."""

    def domain(self, alphabet: Alphabet, longest: int | None = None) -> Acceptor:
        """Of the inputs whose output is not empty."""


@frozen_by_identity
class Image:
    """The outputs of a map. In M(P), the map starts with a filter for P."""

    alphabet: Alphabet
    map: Map
    source: str
    search: Search


@frozen_by_identity
class Sources:
    """The words that have an output other than the empty one. P is the map's last filter."""

    alphabet: Alphabet
    map: Map
    source: str
    search: Search


Pattern = (
    Regular | Counted | Listed | Forbid | ForbidAR | Weighted | Logic | Acceptor
    | Not | And | Or | Named | Image | Sources | Optimal
)  # fmt: skip


def cascade(name: str, steps: Iterable[Step]) -> Map:
    steps = tuple(steps)
    limits.whole_number("the number of steps in a map", len(steps), 1, limits.STEPS)
    return Map(reduce(or_, (step.action.alphabet for step in steps)), name, steps)


def renamed(map: Map, name: str) -> Map:
    """A map with just one rule gives that rule its name too."""
    acting = [step for step in map.steps if not isinstance(step.action, Filter)]
    steps = (Step(name, step.action) if acting == [step] else step for step in map.steps)
    return Map(map.alphabet, name, tuple(steps))


def of_one_step(name: str, action: Action | Optimal | Filter) -> Map:
    return cascade(name, [Step(name, action)])


def restriction(pattern: Pattern) -> Step:
    return Step(name_of(pattern), Filter(pattern))


def require_function(map: Map) -> None:
    for name, action in map.steps:
        for word, some in action.outputs.items() if isinstance(action, Pairs) else ():
            if len(some) > 1:
                first, second = (map.alphabet.spell(output) or "ε" for output in some[:2])
                raise InputError(
                    f"{name} gives the input {map.alphabet.spell(word)} two outputs, {first} and "
                    f"{second}; such a list can stand on the left of <="
                )


def bare(pattern: Pattern) -> Pattern:
    """Without its names."""
    while isinstance(pattern, Named):
        pattern = pattern.body
    return pattern


def filters(map: Map) -> list[Pattern]:
    return [step.action.pattern for step in map.steps if isinstance(step.action, Filter)]


def patterns_in(*subjects: Pattern | Map) -> list[Pattern]:
    return [p for each in subjects for p in (filters(each) if isinstance(each, Map) else [each])]


def definitions_of(*subjects: Pattern | Map) -> list[str]:
    """The statements that define these and the patterns in them, each after those that it uses."""
    named = [node for node in walk(*reversed(patterns_in(*subjects))) if isinstance(node, Named)]
    maps = [each for each in subjects if isinstance(each, Map)]
    written = [node.written for node in reversed(named)] + [each.written for each in maps]
    return list(dict.fromkeys(*each for each in written))


def joint_alphabet(*patterns: Pattern | Map) -> Alphabet:
    return reduce(or_, (pattern.alphabet for pattern in patterns))


def both(*parts: Pattern) -> Pattern:
    return parts[0] if len(parts) == 1 else And(joint_alphabet(*parts), parts)


def either(*parts: Pattern) -> Pattern:
    return parts[0] if len(parts) == 1 else Or(joint_alphabet(*parts), parts)


def minus(left: Pattern, right: Pattern) -> Pattern:
    return both(left, Not(joint_alphabet(left, right), right))


def complement(body: Pattern, alphabet: Alphabet) -> Pattern:
    """Asked about alone, it ranges over these symbols and its body's."""
    return body.body if isinstance(body, Not) else Not(alphabet | body.alphabet, body)


def named(name: str, body: Pattern) -> Named:
    return Named(body.alphabet, name, body)


def children(pattern: Pattern) -> tuple[Pattern, ...]:
    if isinstance(pattern, And | Or):
        return pattern.parts
    return (pattern.body,) if isinstance(pattern, Not | Named) else ()


def knows_every_symbol(pattern: Pattern) -> bool:
    """Whether this node has its own answer for a symbol outside its alphabet."""
    if isinstance(pattern, Acceptor):
        return pattern.mentioned is not None
    return isinstance(pattern, Image | Sources) or bool(children(pattern))


def walk(*patterns: Pattern, into_maps: bool = True) -> Iterator[Pattern]:
    """Each node once, however often its name is used."""
    seen: set[Pattern] = set()
    pending = list(reversed(patterns))
    while pending:
        if (pattern := pending.pop()) not in seen:
            seen.add(pattern)
            pending += reversed(children(pattern))
            if into_maps and isinstance(pattern, Image | Sources):
                pending += filters(pattern.map)
            yield pattern


def rankings(map: Map) -> list[Optimal]:
    return [step.action for step in map.steps if isinstance(step.action, Optimal)]


def rankings_in(*subjects: Pattern | Map) -> list[Optimal]:
    nodes = list(walk(*patterns_in(*subjects)))
    maps = [each for each in subjects if isinstance(each, Map)]
    maps += [node.map for node in nodes if isinstance(node, Image | Sources)]
    in_maps = [ranking for map in maps for ranking in rankings(map)]
    return [node for node in nodes if isinstance(node, Optimal)] + in_maps


def obstacle(*subjects: Pattern | Map) -> str | None:
    """A clause that says why these have no automaton, if they have none."""
    if any(isinstance(node, Counted) for node in walk(*patterns_in(*subjects))):
        return "a counted pattern has no automaton"
    return next(filter(None, (each.solver.obstacle for each in rankings_in(*subjects))), None)


def finite_state(*subjects: Pattern | Map) -> bool:
    return obstacle(*subjects) is None


def leaves(*patterns: Pattern) -> list[Pattern]:
    return [node for node in walk(*patterns) if not children(node)]


def taught_up_to(*patterns: Pattern | Map) -> int | None:
    """The bound that answers inherit from grammars learned on a cut-off sample."""
    lessons = [
        node.lesson
        for node in walk(*patterns_in(*patterns))
        if isinstance(node, Named) and node.lesson
    ]
    return min((lesson.up_to for lesson in lessons if lesson.up_to), default=None)


def name_of(pattern: Pattern) -> str:
    if isinstance(pattern, Named):
        return pattern.name
    return (
        pattern.source
        if isinstance(pattern, Regular | Counted | Logic | Image | Sources | Optimal)
        else "the pattern"
    )
