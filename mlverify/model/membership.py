"""Direct membership and application: the meanings against which every witness is replayed."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import accumulate, chain, compress, count, islice
from typing import assert_never
lazy from bisect import bisect_right

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, HEAVY, Placement, embed, surface
from mlverify.model.counting import assignments
from mlverify.model.derivation import Derivation, Row
from mlverify.model.errors import InputError, require
from mlverify.model.logic import Structure
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Filter,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Map,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Regular,
    Sources,
    Weighted,
    children,
    finite_state,
    knows_every_symbol,
)
from mlverify.model.ranking import Input
from mlverify.model.regex import Matcher
from mlverify.model.rewriting import Changes, applications, changed, differences
from mlverify.model.rules import Action, Pairs
lazy from mlverify.model.definitions import subfactor


class Candidate:
    """A word or an AR on trial. It remembers its verdicts, as a name can be used many times."""

    def __init__(self, item: Word | AR) -> None:
        self.item = item
        self._verdicts: dict[Pattern, bool] = {}

    @cached_property
    def _labels(self) -> set[str]:
        return set(self.item.tones.labels if isinstance(self.item, AR) else self.item)

    def unknown_to(self, pattern: Pattern) -> set[str]:
        if knows_every_symbol(pattern):
            return set()
        alphabet = pattern.alphabet.tones if isinstance(self.item, AR) else pattern.alphabet
        return self._labels - alphabet.rank.keys()

    def ar(self, alphabet: Alphabet) -> AR:
        return self.item if isinstance(self.item, AR) else surface(alphabet, self.item)

    def structure(self, alphabet: Alphabet) -> Structure:
        ar = self.ar(alphabet)
        if isinstance(self.item, AR):
            return Structure(ar, [_symbols_of(ar, x, alphabet) for x in range(len(ar.tbus))])
        return Structure(ar, [(self.item[at],) for at in alphabet.tbus(self.item)])

    def is_in(self, pattern: Pattern) -> bool:
        if pattern not in self._verdicts:
            self._verdicts[pattern] = not self.unknown_to(pattern) and self._decide(pattern)
        return self._verdicts[pattern]

    def _decide(self, pattern: Pattern) -> bool:
        match pattern:
            case Named() | And():
                return all(map(self.is_in, children(pattern)))
            case Or():
                return any(map(self.is_in, pattern.parts))
            case Not():
                return not self.is_in(pattern.body)
            case ForbidAR():
                return next(offending_ars(pattern, self.ar(pattern.alphabet)), None) is None
            case Logic():
                return self.structure(pattern.alphabet).holds(pattern.sentence.pushed_inward, {})
        word = self.item
        if isinstance(word, AR):
            raise InputError("only `forbid ar` and logic can judge an AR")
        match pattern:
            case Regular():
                return Matcher(word).matches(pattern.regex, {})
            case Counted():
                matches = partial(Matcher(word).matches, pattern.regex)
                return any(assignments(pattern.regex, pattern.condition, len(word), matches))
            case Listed():
                return word in pattern.words
            case Forbid():
                return next(offending(pattern, word), None) is None
            case Weighted():
                return score(pattern, word) < pattern.limit
            case Image():
                return source_of(pattern, word) is not None
            case Sources():
                return any(outputs(pattern.map, word))
            case Optimal():
                return _is_optimal(pattern, word)
            case Acceptor():
                *_, states = pattern.run(word)
                return not states.isdisjoint(pattern.finals)
        assert_never(pattern)


def accepts(pattern: Pattern, item: Word | AR) -> bool:
    return Candidate(item).is_in(pattern)


def _is_optimal(optimal: Optimal, word: Word) -> bool:
    given = Input.melody_of(optimal.alphabet, word)
    if (winner := next(optimal.solver.of(given), None)) is None:
        return False
    best, own = (optimal.ranking.violations(given, each) for each in (winner, word))
    require(best <= own, "no candidate beats the winner")
    return best == own


def derivations(
    map: Map, word: Word, alphabet: Alphabet | None = None, intended: Collection[Word] | None = None
) -> list[Derivation]:
    """One for each output or, if there is none, one that shows where the word is stopped.

    Given `intended` outputs, even none, each ranking comes with its tableau; the last lists them.
    If its winners are then too many to list, only those in the tableau are derived.
    """
    paths: dict[Word, tuple[Row, ...]] = {word: ()}
    for number, (name, action) in enumerate(map.steps, 1):
        following: dict[Word, tuple[Row, ...]] = {}
        for form, rows in paths.items():
            if isinstance(action, Optimal):
                for row in _contested(name, action, form, intended, number == len(map.steps)):
                    following.setdefault(row.after or (), (*rows, row))
            elif not isinstance(action, Filter):
                for changes in _applications(action, form, word, map):
                    following.setdefault(changed(form, changes), (*rows, Row(name, form, changes)))
            elif not form or accepts(action.pattern, form):
                following[form] = rows
        if not following:
            form, rows = next(iter(paths.items()))
            paths = {form: (*rows, Row(name, form, None, _why_none(name, action, form)))}
            break
        limits.within(len(following), limits.SOURCES, "outputs for one input")
        limits.within(
            max(len(form) for form in following), 100 * limits.WORD, "symbols in an output"
        )
        paths = following
    return [Derivation(map.name, alphabet or map.alphabet, word, rows) for rows in paths.values()]


def _contested(
    name: str, optimal: Optimal, form: Word, intended: Collection[Word] | None, is_last: bool
) -> list[Row]:
    """A row for each winner."""
    if not form:
        return [Row(name, form, ())]
    given = Input.word(form)
    winners = list(islice(optimal.solver.of(given), limits.SOURCES + 1))
    tableau = (
        None if intended is None else optimal.solver.tableau(given, intended if is_last else ())
    )
    too_many = is_last and len(winners) > limits.SOURCES
    if tableau and too_many:
        winners = [row.word for row in tableau.rows if tableau.wins(row)]
    return [Row(name, form, differences(form, each), "", tableau, too_many) for each in winners]


def _applications(action: Action, form: Word, word: Word, map: Map) -> list[Changes]:
    try:
        return applications(action, form)
    except InputError as error:
        spelt = map.alphabet.spell(word)
        raise InputError(f"{map.name} fails on the input {spelt}: {error.message}") from None


def _why_none(name: str, action: Action | Filter | Optimal, form: Word) -> str:
    if isinstance(action, Filter):
        return f"it is not in {name}"
    if unknown := [symbol for symbol in form if symbol not in action.alphabet]:
        return f"{unknown[0]} is not in the alphabet of {name}"
    return "it is not listed" if isinstance(action, Pairs) else f"{name} does not accept it"


def outputs(map: Map, word: Word) -> list[Word]:
    return [each.output for each in derivations(map, word) if each.output is not None]


def source_of(image: Image, word: Word) -> Word | None:
    """The simplest input that gives this output. Automata find it, and the rules confirm it."""
    for tried, source in enumerate(image.search.sources(word) if word else ()):
        if word in outputs(image.map, source):
            return source
        require(not finite_state(image.map), "a source gives its output")
        limits.within(tried, limits.SOURCES, "inputs tried for one output")
    return None


def embedding(factor: AR, host: AR) -> tuple[Placement, Placement] | None:
    """The leftmost way in which the host contains the factor, held against the definition."""
    found = embed(factor, host)
    require(not found or subfactor(factor, host.whole(), *found), "an embedding is a subfactor")
    return found


def offending_ars(grammar: ForbidAR, host: AR) -> Iterator[tuple[AR, Placement, Placement]]:
    """The forbidden factors that an AR contains, each with its leftmost embedding."""
    for factor in map(grammar.factors.__getitem__, grammar.index.suspects(host)):
        if found := embedding(factor, host):
            yield factor, *found


def offending(grammar: Forbid, word: Word) -> Iterator[Word]:
    """The forbidden factors that a word has."""
    seen = grammar.view.marked(grammar.alphabet, word)
    if not grammar.view.contiguous:
        return map(grammar.factors.__getitem__, grammar.subsequences.found_in(seen))
    return (
        seen[at : at + size]
        for size, factors in grammar.by_length.items()
        for at in range(len(seen) - size + 1)
        if seen[at : at + size] in factors
    )


def offences(grammar: Forbid, words: Sequence[Word]) -> Iterator[tuple[int, Word]]:
    """The same for many words over its alphabet, each factor with the number of its word."""
    view = grammar.view
    if not view.contiguous:
        return ((n, factor) for n, word in enumerate(words) for factor in offending(grammar, word))
    # No factor reaches across an edge mark, so the words can be searched as one.
    marked = [view.marked(grammar.alphabet, word) for word in words]
    text, ends = list(chain.from_iterable(marked)), list(accumulate(map(len, marked)))

    def of_size(size: int) -> Iterator[tuple[int, Word]]:
        limits.tick()
        windows = zip(*(islice(text, at, None) for at in range(size)), strict=False)
        for at in compress(count(), map(grammar.by_length[size].__contains__, windows)):
            yield bisect_right(ends, at), tuple(text[at : at + size])

    return chain.from_iterable(map(of_size, grammar.by_length))


def score(grammar: Weighted, word: Word) -> Fraction:
    seen = {p.view: p.view.marked(grammar.alphabet, word) for p in grammar.penalties}
    costs = (
        p.weight for p in grammar.penalties for _ in p.view.occurrences(p.factor, seen[p.view])
    )
    return sum(costs, Fraction())


def _symbols_of(ar: AR, tbu: int, alphabet: Alphabet) -> list[str]:
    """In an AR, a TBU counts as a symbol if it has just that symbol's tones and weight."""
    tones = tuple(ar.tones.labels[tone] for tone, x in ar.lines if x == tbu)
    heavy = ar.tbus.labels[tbu] == HEAVY
    return [s.name for s in alphabet if (s.tones, s.heavy, s.role) == (tones, heavy, "tbu")]
