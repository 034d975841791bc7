"""Patterns and maps as Python sees them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import Unpack, cast

from mlverify.api.call import Call, Common, Given, written
from mlverify.api.results import Description, Grammar, MapDescription, Shown, call
from mlverify.model import limits
from mlverify.model import pattern as trees
from mlverify.model.alphabet import Alphabet, UnknownSymbol, Word
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.findings import Run
from mlverify.model.pattern import Map, Named, named
lazy from mlverify.model.membership import accepts
lazy from mlverify.spec import words
lazy from mlverify.spec.cursor import NAME
lazy from mlverify.spec.description import description, map_description
lazy from mlverify.spec.expressions import as_map, not_a_pattern
lazy from mlverify.spec.files import Spec, argument, find
lazy from mlverify.verify.deriving import Deriver
lazy from mlverify.verify.membership import accepted


class Context(Call):
    """A call that takes patterns."""

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self._definitions: dict[str, None] = {}

    @property
    def definitions(self) -> tuple[str, ...]:
        """Of the named patterns and maps that it has been given, for its report."""
        return tuple(self._definitions)

    def tree(self, source: PatternLike) -> Named:
        if isinstance(found := self.subject(source), Map):
            raise InputError(not_a_pattern(found))
        return found

    def map(self, source: MapLike) -> Map:
        return as_map(self.subject(source, prefer_map=True))

    def subject(self, source: PatternLike | MapLike, prefer_map: bool = False) -> Named | Map:
        found = self._found(source, prefer_map)
        self._definitions |= dict.fromkeys(trees.definitions_of(found))
        return found

    def _found(self, source: PatternLike | MapLike, prefer_map: bool) -> Named | Map:
        if isinstance(source, Pattern | Mapping):
            return source.tree
        if isinstance(source, Grammar):
            spec = Spec(source.spec, source.subject, Path())
            return named(f"the grammar from {source.subject}", spec.pattern(spec.names[-1]))
        if not isinstance(source, str | PathLike):
            raise InputError(f"a pattern is a name, a file or an expression, not {source!r}")
        with limits.time_limit(self.options.timeout):
            return find(fspath(source), self.declared, self.options.bound, prefer_map)


def read_word(text: str | Word, alphabet: Alphabet) -> Word:
    if isinstance(text, tuple) and text:
        if unknown := [symbol for symbol in text if symbol not in alphabet]:
            raise InputError(f"a tuple is one word, and {unknown[0]!r} is not a symbol")
        limits.whole_number("the length of a word", len(text), 1, limits.WORD)
        return text
    if isinstance(text, str) and not all(map(NAME.fullmatch, alphabet.names)):
        with suppress(UnknownSymbol):  # a word that stands alone needs no quotes
            return read_word(alphabet.split(text), alphabet)
    cursor = argument(written(text), "word")
    word = words.word(cursor, alphabet)
    cursor.finish()
    return word


def read_words(texts: Sequence[str | Word], alphabet: Alphabet) -> list[Word]:
    """Plain ones, with a character for each symbol, need no parser."""
    spelt = [text for text in texts if isinstance(text, str) and 0 < len(text) <= limits.WORD]
    if len(spelt) == len(texts) and alphabet.is_plain("".join(spelt)):
        return list(map(tuple, spelt))
    return [read_word(text, alphabet) for text in texts]


def _many(words: Iterable[str]) -> list[str]:
    if not isinstance(words, Iterable):
        raise InputError(f"the words are given as a list of strings, not as {words!r}")
    return [words] if isinstance(words, str) else list(words)


class _Described(Shown):
    """It prints as `show` describes it."""

    tree: Named | Map

    @property
    def name(self) -> str:
        return self.tree.name

    @cached_property
    def run(self) -> Run:  # type: ignore[override]
        return show(cast("Pattern | Mapping", self)).run


@dataclass(frozen=True, repr=False, eq=False)
class Pattern(_Described):
    """A set of words. Combine patterns with & | - ~, and test a word with `in`."""

    tree: Named

    def __repr__(self) -> str:
        return f"mlverify.pattern({self.name!r})"

    @limits.room_for_nesting()
    def __contains__(self, word: str | Word) -> bool:
        return accepts(self.tree, read_word(word, self.tree.alphabet))

    @limits.room_for_nesting()
    def accepts(self, words: Iterable[str]) -> list[bool]:
        """Many words at once, without reasons. A word with an unknown symbol is an error."""
        words, alphabet = _many(words), self.tree.alphabet
        if alphabet.is_plain("".join(words)):
            return accepted(self.tree, words)
        return accepted(self.tree, list(map(cache(alphabet.split), words)))

    @limits.room_for_nesting()
    def _joined(self, sign: str, join: Callable[..., trees.Pattern], other: PatternLike) -> Pattern:
        right = Context({}).tree(other)
        return Pattern(named(f"({self.name}) {sign} ({right.name})", join(self.tree, right)))

    def __and__(self, other: PatternLike) -> Pattern:
        return self._joined("&", trees.both, other)

    def __or__(self, other: PatternLike) -> Pattern:
        return self._joined("|", trees.either, other)

    def __sub__(self, other: PatternLike) -> Pattern:
        return self._joined("-", trees.minus, other)

    def __invert__(self) -> Pattern:
        return Pattern(named(f"~({self.name})", trees.Not(self.tree.alphabet, self.tree)))


@dataclass(frozen=True, repr=False, eq=False)
class Mapping(_Described):
    """A map from words to words, read once."""

    tree: Map

    def __repr__(self) -> str:
        return f"mlverify.mapping({self.name!r})"

    @limits.room_for_nesting()
    def outputs(self, words: Iterable[str]) -> list[list[str]]:
        """For each of many words, its outputs. A word with an unknown symbol is an error."""
        alphabet = self.tree.alphabet
        inputs = read_words(_many(words), alphabet)
        deriver = Deriver(self.tree, alphabet)
        found = deriver.outputs(inputs)
        if deriver.cut_short:
            raise NoAnswer(f"reached the limit of {limits.SOURCES:,} outputs for one input")
        return [list(map(alphabet.spell, found[word])) for word in inputs]


PatternLike = str | PathLike[str] | Pattern | Grammar
MapLike = str | PathLike[str] | Mapping


@limits.room_for_nesting()
def pattern(source: PatternLike, alphabet: str | None = None) -> Pattern:
    """A built-in name, FILE.mlv:NAME, a .mlv or .att file, an expression, or a learned grammar."""
    return Pattern(Context({"alphabet": alphabet}).tree(source))


@limits.room_for_nesting()
def mapping(source: MapLike, alphabet: str | None = None) -> Mapping:
    """FILE.mlv:NAME, a .mlv or .att file, or an expression."""
    return Mapping(Context({"alphabet": alphabet}).map(source))


@limits.room_for_nesting()
def show(source: PatternLike | MapLike, **common: Unpack[Common]) -> Description | MapDescription:
    """A pattern's shortest members and what its constraints do; or what a map's rules do."""
    context, repeat = Context(common), call("show", source, **common)
    tree = context.subject(source)
    with limits.time_limit(context.options.timeout):
        if isinstance(tree, Map):
            return MapDescription.of(map_description(tree, context.options), "show", repeat)
        return Description.of(description(tree, context.options), "show", repeat)
