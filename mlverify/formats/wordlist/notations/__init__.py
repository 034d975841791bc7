"""Which notation a list is in. One list has one: a form written in another is refused."""

import re
import unicodedata
from collections.abc import Sequence

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import ACCENT, NUMBER, kind_of, mark_name, stray
from mlverify.formats.wordlist.notations.detection import detect
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError
lazy from mlverify.formats.wordlist.notations import (
    accent,
    between,
    diacritics,
    numbers,
    pinyin,
    strings,
    vietnamese,
)


def spread[T](items: Sequence[T], size: int) -> Sequence[T]:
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
    kept = between.Kept.by(convention, alphabet)
    marks = kept.boundaries or kept.floating != "refuse" or convention.domain == "morpheme"
    bare = [between.bare(form, kept, convention) for form in timed(forms)] if marks else forms
    sample = spread(bare, 1000)
    name = "accent" if convention.accent else convention.notation
    name = name or detect(sample, convention, alphabet)
    _refuse_idle_options(name, convention, alphabet)
    if name == "tones" and (convention.boundaries == "keep" or convention.domain == "morpheme"):
        parts = (part for form in timed(forms) for part in between.SIGN.split(form))
        bare = [between.bare(part, kept, convention) for part in parts]
    notation = _named(name, bare, sample, convention, alphabet)
    if notation.spelt:
        notation = _with_words(notation, name or "diacritics", sample, convention)
    elif alphabet and not (convention.boundaries or convention.floating or convention.divides):
        return notation  # its boundaries and floating tones are written as its symbols
    return between.Marked(notation, kept, convention, alphabet).notation if marks else notation


def _with_words(
    notation: Notation, name: str, sample: Sequence[str], convention: Convention
) -> Notation:
    spaces = convention.spaces or between.spaces_part(sample, name)
    doubts = notation.doubts
    if spaces == "syllables" and not convention.spaces and name != "vietnamese":
        doubts += ("spaces part syllables, so they make no phrase; --spaces words says otherwise",)
    return notation._replace(word_edge=between.word_edge(spaces, name), doubts=doubts)


def _refuse_idle_options(
    name: str | None, convention: Convention, alphabet: Alphabet | None
) -> None:
    if name in ("tones", "pinyin", "vietnamese", "accent"):
        own_tbu = "mora" if name == "accent" else "syllable"
        idle = {
            "weight": convention.weight,
            "mark": convention.mark,
            "tbu": name != "tones" and convention.tbu not in (None, own_tbu),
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


def _named(
    name: str | None,
    forms: Sequence[str],
    sample: Sequence[str],
    convention: Convention,
    alphabet: Alphabet | None,
) -> Notation:
    if name == "accent":
        return accent.MORAE
    if name == "tones":
        if alphabet:
            return strings.declared(alphabet, forms)
        numeric = sum(map(strings.is_numbers, sample)) > sum(map(strings.is_letters, sample))
        return strings.numbers(forms, convention) if numeric else strings.letters(forms)
    if name == "pinyin":
        return pinyin.pinyin(sample, convention)
    if name == "vietnamese":
        return vietnamese.SPELLING
    if name == "numbers":
        return numbers.numbers(forms, sample, convention)
    if name == "diacritics" or convention.unmarked:
        return diacritics.diacritics(forms, sample, convention)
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
