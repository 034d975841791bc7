"""Which notation a list is in. One list has one: a form written in another is refused."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import pinyin, strings, vietnamese
from mlverify.formats.wordlist.notations.characters import ACCENT, NUMBER, kind_of, mark_name, stray
from mlverify.formats.wordlist.notations.detection import detect
from mlverify.formats.wordlist.notations.diacritics import diacritics
from mlverify.formats.wordlist.notations.numbers import numbers
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError

T = TypeVar("T")


def spread(items: Sequence[T], size: int) -> Sequence[T]:
    """About `size` of the items, evenly spaced."""
    return items[:: max(1, len(items) // size)]


def shows_tone(text: str) -> bool:
    """A quick look, for telling data from headings."""
    if text.isascii() and not re.search("[A-Za-z][1-5]", text):
        return strings.is_letters(text)
    text = unicodedata.normalize("NFD", text)
    return bool(ACCENT.search(text) or NUMBER.search(text)) or strings.is_letters(text)


def choose(forms: Sequence[str], convention: Convention, alphabet: Alphabet | None) -> Notation:
    """The notation of these forms, which are distinct and in NFD."""
    sample = spread(forms, 1000)
    name = convention.notation or detect(sample, convention, alphabet)
    if name in ("tones", "pinyin", "vietnamese"):
        idle = {
            "weight": convention.weight,
            "mark": convention.mark,
            "tbu": name != "tones" and convention.tbu in ("vowel", "mora"),
        }
        if option := next((option for option, given in idle.items() if given), None):
            raise InputError(f"--{option} does not apply to the notation '{name}'")
    elif name and not convention.weight and convention.tbu not in ("vowel", "mora"):
        heavy = [symbol.name for symbol in alphabet or () if symbol.heavy]
        if heavy:
            raise InputError(
                f"the alphabet has heavy symbols such as {heavy[0]}, "
                "and without --weight every syllable would be read as light"
            )
    if name == "tones":
        if alphabet:
            return strings.declared(alphabet)
        numeric = sum(map(strings.is_numbers, sample)) > sum(map(strings.is_letters, sample))
        return strings.numbers(forms, convention) if numeric else strings.letters(forms)
    if name == "pinyin":
        return pinyin.pinyin(sample, convention)
    if name == "vietnamese":
        return vietnamese.SPELLING
    if name == "numbers":
        return numbers(forms, sample, convention)
    if name == "diacritics" or convention.unmarked:
        return diacritics(forms, sample, convention)
    if alphabet:
        return strings.declared(alphabet)
    return Notation("none, as no form shows tone", _toneless)


def _toneless(form: str) -> Word:
    for char in form:
        if kind_of(char) == "unread tone":
            raise stray(char)
        if unicodedata.combining(char):
            name = f"'{mark_name(char)}=TONE'"
            raise Refusal(f"no tone marked: if a diacritic writes it, say so, as in --mark {name}")
    raise Refusal("no tone marked: for strings of symbols give --alphabet")
