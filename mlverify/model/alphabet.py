"""Symbols and words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field, replace
from functools import cached_property
from typing import Literal

from mlverify.model.errors import InputError
from mlverify.model.frozen import frozen

Word = tuple[str, ...]

# Both print as #. Kept apart, they tell the factor "#H" from "H#" without looking at positions.
START, END = "⋊", "⋉"
IDENTITY = "@_IDENTITY_SYMBOL_@"  # the label for every symbol that an AT&T file does not mention

Role = Literal["tbu", "floating", "boundary"]


def unlike_an_edge(name: str) -> str:
    """A symbol as a factor shows it: in quotes if it could be taken for the edge mark."""
    return f'"{name}"' if name.startswith("#") or name.endswith("#") else name


def with_edges(inner: Word, start: bool, end: bool) -> Word:
    if start:
        inner = (START, *inner)
    return (*inner, END) if end else inner


def common_prefix(first: Word, *others: Word) -> Word:
    for other in others:
        if other[: len(first)] != first:
            pairs = enumerate(zip(first, other, strict=False))
            first = first[: next((at for at, (a, b) in pairs if a != b), len(other))]
    return first


@frozen
class Symbol:
    """What one TBU carries; or, between TBUs, a floating tone or a boundary."""

    name: str
    tones: Word  # its expansion, with the OCP already applied inside it
    apart: bool = False  # downstep: the first tone never merges with the one before
    heavy: bool = False
    role: Role = "tbu"
    assumed: bool = field(default=False, compare=False)  # its source gave no expansion

    @staticmethod
    def level(name: str) -> Symbol:
        return Symbol(name, (name,))

    @staticmethod
    def expanding(
        name: str, expansion: Sequence[str], heavy: bool = False, role: Role = "tbu"
    ) -> Symbol:
        """From tones and "|" marks as a spec writes them: `114` is ("1", "1", "4")."""
        pairs = zip(expansion, ("", *expansion), strict=False)
        tones = tuple(tone for tone, before in pairs if tone not in ("|", before))
        apart = role == "tbu" and bool(tones) and expansion[0] == "|"
        return Symbol(name, tones, apart, heavy, role)

    @cached_property
    def expansion(self) -> Word:
        """The tones and "|" marks from which `expanding` makes this symbol."""
        parts = ["|"] if self.apart else []
        for before, tone in zip((None, *self.tones), self.tones, strict=False):
            parts += ["|", tone] if tone == before else [tone]
        return tuple(parts)

    @property
    def is_tbu(self) -> bool:
        return self.role == "tbu"


@frozen
class Alphabet:
    """Symbols in their declared order, which decides between equally short witnesses."""

    symbols: tuple[Symbol, ...]

    @staticmethod
    def of(names: Iterable[str]) -> Alphabet:
        return Alphabet(tuple(map(Symbol.level, names)))

    @cached_property
    def _by_name(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in self.symbols}

    @cached_property
    def names(self) -> Word:
        return tuple(self._by_name)

    @cached_property
    def rank(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    @cached_property
    def tones(self) -> Alphabet:
        """The alphabet of this one's melodies."""
        return Alphabet.of(dict.fromkeys(t for symbol in self.symbols for t in symbol.tones))

    @cached_property
    def _hash(self) -> int:
        return hash(self.symbols)

    def __hash__(self) -> int:
        return self._hash  # alphabets key the tables of compiled patterns

    def __getitem__(self, name: str) -> Symbol:
        return self._by_name[name]

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __iter__(self) -> Iterator[Symbol]:
        return iter(self.symbols)

    def __or__(self, other: Alphabet) -> Alphabet:
        if other is self:
            return self
        merged = dict(self._by_name)
        for symbol in other:
            mine = merged.setdefault(symbol.name, symbol)
            if mine.assumed and not symbol.assumed:
                merged[symbol.name] = symbol
            elif mine != symbol and not symbol.assumed:
                raise InputError(f"the symbol {symbol.name} has two different expansions")
        return Alphabet(tuple(merged.values()))

    def assuming(self, assumed: bool) -> Alphabet:
        """An assumed expansion gives way to one that is declared."""
        return Alphabet(tuple(replace(symbol, assumed=assumed) for symbol in self))

    def tbus(self, word: Word) -> list[int]:
        """The places in a word that are TBUs."""
        return [at for at, name in enumerate(word) if self._by_name[name].is_tbu]

    def simplest(self, word: Word) -> tuple[int, list[int]]:
        """The sort key that defines "simplest witness": shortest, then in declared order."""
        last = len(self.names)
        return len(word), [-1 if s == START else self.rank.get(s, last) for s in word]

    def sorted(self, words: Iterable[Word]) -> list[Word]:
        """Many words of this alphabet, simplest first."""
        code = {name: chr(i) for i, name in enumerate(self.names)}.__getitem__
        return sorted(sorted(words, key=lambda word: "".join(map(code, word))), key=len)

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.names), default=1)

    @property
    def separator(self) -> str:
        """What stands between the symbols of a written word."""
        return "." if self.longest > 1 else ""

    def spell(self, word: Word) -> str:
        """A word or a factor as users write it."""
        if START not in word and END not in word:
            return self.separator.join(word)
        inner = self.separator.join(s for s in word if s not in (START, END))
        opening = "#" if START in word else ""
        closing = "#" if END in word else ""
        return opening + inner + closing

    def spell_factor(self, factor: Word) -> str:
        """Here a bare # is always an edge."""
        return self.spell(tuple(map(unlike_an_edge, factor)))

    def is_plain(self, text: str) -> bool:
        """Whether every character is a symbol, so that there is no longest match to look for."""
        return not self.separator and not text.translate(dict.fromkeys(map(ord, self.names)))

    def symbol_at(self, text: str, at: int) -> str | None:
        """The longest symbol that starts here."""
        prefixes = (text[at : at + size] for size in range(self.longest, 0, -1))
        return next((prefix for prefix in prefixes if prefix in self._by_name), None)

    def spells(self, text: str) -> bool:
        try:
            return bool(self.split(text))
        except UnknownSymbol:
            return False

    def split(self, text: str) -> Word:
        """Read a written word by longest match; spaces and dots may separate its symbols."""
        if not self.separator and self._by_name.keys() >= set(text):
            return tuple(text)
        word: list[str] = []
        at = 0
        while at < len(text):
            if symbol := self.symbol_at(text, at):
                word.append(symbol)
                at += len(symbol)
            elif text[at] == "." or text[at].isspace():
                at += 1
            else:
                raise UnknownSymbol(text[at], text, self, at)
        return tuple(word)


class UnknownSymbol(InputError):
    """A written word strays from the alphabet at offset `at`."""

    def __init__(self, symbol: str, text: str, alphabet: Alphabet, at: int = 0) -> None:
        known = " ".join(alphabet.names[:20])
        if len(alphabet.names) > 20:
            known += " …"
        where = f" in {text[:60]}" if text != symbol else ""
        super().__init__(f"unknown symbol {symbol[:60]!r}{where}; the alphabet is {known}")
        self.at = at


DEFAULT = Alphabet.of("HL")
