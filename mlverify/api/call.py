"""The options that every function takes, and the reading of word lists under them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, TypeGuard

from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, Alphabet, Symbol, Word
from mlverify.model.errors import InputError
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Map, Named
from mlverify.verify.engines import Choice, Options
lazy from mlverify.formats.convention import Convention
lazy from mlverify.formats.plain_strings import read_plain
lazy from mlverify.formats.wordlist import read_forms, read_lexicon, require_words
lazy from mlverify.spec.files import declared_alphabet

Forms = str | PathLike[str] | Iterable[str | Word]  # a word list's path, or the forms themselves


Given = Mapping[str, Any]  # the keywords of a call


class Common(TypedDict, total=False):
    alphabet: str | None  # of inline expressions and words, as in a spec: "H L F(HL)"
    bound: int | None
    timeout: float | None
    engine: Choice | None
    require_exact: bool


class Call:
    """The common options of one call, checked."""

    def __init__(self, given: Given) -> None:
        if unknown := given.keys() - Common.__annotations__.keys():
            raise InputError(f"unknown option {min(unknown)}")
        self.declared: Alphabet | None = None
        if (alphabet := given.get("alphabet")) is not None:
            self.declared = declared_alphabet(alphabet)
        self.options = Options(
            given.get("bound"),
            given.get("timeout"),
            given.get("engine"),
            given.get("require_exact", False),
        )

    def lexicon(
        self,
        forms: Forms,
        convention: Convention,
        tree: Named | Map | None = None,
        columns: Sequence[str] = (),
    ) -> Lexicon:
        """A word list; if it is meant for a pattern, it may use that one's symbols."""
        alphabet = self.declared if tree is None else _unless_usual(self.alphabet_for(tree))
        if not isinstance(forms, PathLike | Iterable):
            raise InputError(f"a word list is a path or a list of forms, not {forms!r}")
        with limits.time_limit(self.options.timeout):
            if isinstance(forms, str | PathLike):
                lexicon = read_lexicon(Path(forms), convention, alphabet, columns=columns)
                if tree is not None:
                    require_words(lexicon)
                return lexicon
            if columns:
                raise InputError(f"only a file has columns such as {columns[0]}")
            given = [*forms]
            plain = read_plain(given, alphabet) if convention == Convention() else None
            return plain or read_forms(map(written, given), convention, alphabet)

    def alphabet_for(self, tree: Named | Map) -> Alphabet:
        """What words are read in when this pattern judges them."""
        return tree.alphabet | self.declared if self.declared else tree.alphabet


def _unless_usual(alphabet: Alphabet) -> Alphabet | None:
    """A list of tones may have ones that the pattern lacks; those words are then rejected."""
    tonal = {*alphabet.tones.names} <= {*DEFAULT.names, "M"}
    return None if tonal and all(s == Symbol.level(s.name) for s in alphabet) else alphabet


def written(word: str | Word) -> str:
    """Results give a word as a tuple of symbols, which may be handed back."""
    return " ".join(word) if isinstance(word, tuple) else word


def is_typed(word: Word | Forms) -> TypeGuard[str | Word]:
    """One word, and not a word list."""
    return isinstance(word, str | tuple)


def take(settings: type[Any], options: dict[str, Any]) -> dict[str, Any]:
    """Remove from a call's options those that are fields of this class of settings."""
    given = {field.name: options.pop(field.name, None) for field in fields(settings)}
    return {name: value for name, value in given.items() if value is not None}


def take_convention(options: dict[str, Any]) -> Convention:
    return Convention(**take(Convention, options))
