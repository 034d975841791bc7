"""Which notation a list is in. One list has one: a form written in another is refused."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import pinyin, strings, vietnamese
from mlverify.formats.wordlist.notations.diacritics import diacritics
from mlverify.formats.wordlist.notations.letters import DIGITS, IPA_TONES, meanings
from mlverify.formats.wordlist.notations.numbers import numbers
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError

T = TypeVar("T")

_DIGIT = re.compile(f"[0-9{''.join(DIGITS)}]")
_HOMONYM_ONLY = re.compile(rf"[^0-9{''.join(DIGITS)}]*[1-9¹²³⁴⁵⁶⁷⁸⁹]")
_ACCENT = re.compile(f"[{''.join(IPA_TONES)}]")
_CLEARLY = 0.8  # real lists have loans and slips, so no spelling fits all of one


class Ambiguous(InputError):
    """The forms fit two notations that read them differently."""


def spread(items: Sequence[T], size: int) -> Sequence[T]:
    """About `size` of the items, evenly spaced."""
    return items[:: max(1, len(items) // size)]


def shows_tone(text: str) -> bool:
    """A quick look, for telling data from headings."""
    if text.isascii() and not re.search("[A-Za-z][1-5]", text):
        return strings.is_letters(text)
    text = unicodedata.normalize("NFD", text)
    return bool(_ACCENT.search(text) or _DIGIT.search(text)) or strings.is_letters(text)


def attempt(notation: Notation, form: str) -> Word | None:
    try:
        return notation.read(form)
    except Refusal:
        return None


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
        numeric = 2 * sum(map(strings.is_numbers, sample)) > len(sample)
        return strings.numbers(forms) if numeric else strings.letters(forms)
    if name == "pinyin":
        return pinyin.pinyin(sample, convention)
    if name == "vietnamese":
        return vietnamese.SPELLING
    if name == "numbers":
        return numbers(sample, convention)
    if name == "diacritics" or convention.unmarked:
        return diacritics(forms, convention)
    if alphabet:
        return strings.declared(alphabet)
    return Notation("none, as no form shows tone", _toneless)


def _toneless(form: str) -> Word:
    raise Refusal("no tone marked: for strings of symbols give --alphabet, for words --unmarked")


def detect(sample: Sequence[str], convention: Convention, alphabet: Alphabet | None) -> str | None:
    """The name of the notation that most forms show, if any shows one."""
    accent = re.compile("|".join(m for m, tone in meanings(convention).items() if tone) or "$^")
    own = alphabet and strings.declared(alphabet)
    votes: Counter[str] = Counter()
    for form in sample:
        if (own and attempt(own, form)) or strings.is_letters(form) or strings.is_numbers(form):
            votes["tones"] += 1
        elif _DIGIT.search(form) and not (accent.search(form) and _HOMONYM_ONLY.fullmatch(form)):
            votes["numbers"] += 1
        elif accent.search(form) or vietnamese.HALLMARK.search(form):
            votes["diacritics"] += 1
    if 4 * votes["tones"] < len(sample):  # a word such as "hmm"
        del votes["tones"]
    if not votes:
        return None
    name = max(sorted(votes), key=votes.__getitem__)
    if convention.mark or name == "tones":
        return name
    if name == "diacritics" and _is_vietnamese(sample):
        return "vietnamese"
    return "pinyin" if _is_pinyin(sample, numbered=name == "numbers") else name


def _is_vietnamese(sample: Sequence[str]) -> bool:
    hallmarks = sum(bool(vietnamese.HALLMARK.search(form)) for form in sample)
    fitting = sum(bool(attempt(vietnamese.SPELLING, form)) for form in sample)
    return 10 * hallmarks >= len(sample) and 2 * fitting > len(sample)


def _is_pinyin(sample: Sequence[str], numbered: bool) -> bool:
    readings = pinyin.parsed(sample)
    if len(readings) < _CLEARLY * len(sample):
        return False
    tones = {tone for reading in readings for tone in reading}
    text = "\n".join(sample).lower()
    typical = 10 * sum(map(pinyin.has_hallmark, sample)) >= len(sample)
    if numbered:
        return not re.search("[˩˨˧˦˥]", text) and (typical or ("5" not in tones and text.isascii()))
    if "\u0302" in text:
        return False
    if typical and tones & {"1", "3"}:
        return True
    if {"1", "3"} <= tones or re.search("a\u030c[oin]|[eo]\u030c[iun]|zh|[xq]i", text):
        raise Ambiguous(
            "the forms could be marked pinyin or IPA, where ā and ǎ are other tones; "
            "say --notation pinyin or --notation diacritics"
        )
    return False
