"""What each character is, from its Unicode name and properties.

A form's *skeleton* keeps only what bears on tone, so that many forms share one and are read once:

    V vowel      Y the letter y    W the letter w   N nasal      L liquid     Z c, s or z
    Q glottal    C other consonant M modifier letter, as in ʰ or ⁿ
    S syllabic   G non-syllabic    T tie bar        : length     . boundary   ! downstep

Tone numbers and Chao letters become ASCII digits. Tone marks and strays stay as they are.
"""

import re
import unicodedata

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.symbols import Refusal, tone_named
from mlverify.model.errors import InputError, did_you_mean

IPA_TONES = {
    "\u0301": "H",
    "\u0300": "L",
    "\u0304": "M",
    "\u0302": "F",
    "\u030c": "R",
    "\u030b": "XH",
    "\u030f": "XL",
    "\u1dc4": "MH",
    "\u1dc5": "LM",
    "\u1dc6": "ML",
    "\u1dc7": "HM",
    "\u1dc8": "LHL",
    "\u1dc9": "HLH",
}
DIGITS = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹˩˨˧˦˥", "012345678912345", strict=True))
DOWNSTEPS = "!ꜜ↓ꜝꜞꜟ"

_UNDERLINES = "\u0331\u0320\u0332"  # look alike, and are typed for one another
_NICKNAMES = {"underline": _UNDERLINES, "hacek": "\u030c", "umlaut": "\u0308"}
# Marks above a letter may well be tone, so one that is not listed here stops the form.
_NOT_TONE_ABOVE = "\u0303\u0306\u0307\u0308\u030a\u0313\u0315\u031a\u033d\u0346\u034a\u034b\u0358"
_MAY_BE_TONE_BELOW = "\u0316\u0317"
_BELOW_OR_THROUGH = (1, 202, 220, 233)  # canonical combining classes

_CLASSES = {
    "V": "ɯʌʏɿʅʮʯαεηιουωаеиоуыэюяәєіөү",
    "Y": "y",
    "W": "w",
    "N": "мн",
    "L": "лр",
    "Z": "csz",
    "Q": "ʔɂˀ'’‘ʼʻʽʾʿꞌ",
    "M": "ˁ˞⁽⁾",
    "C": "ɰǀǁǂǃʘ",
    "S": "\u0329\u030d",
    "G": "\u032f",
    "T": "\u0361\u035c",
    ":": ":ː꞉",
    ".": ".-⁻‐‑–=+_#·‿◦ˈˌ",
    "!": DOWNSTEPS,
    "": "ˑ",
}
_CLASS_OF = {char: kind for kind, chars in _CLASSES.items() for char in chars} | DIGITS
_LETTER = re.compile(
    r"LATIN .*?(?:LETTER|LIGATURE) "
    r"(?:(?:SMALL|CAPITAL|OPEN|TURNED|REVERSED|CLOSED|BARRED|DOTLESS|SCRIPT) )*"
    r"(?:(?P<V>[AEIOU]|AE|OE|SCHWA|ALPHA|UPSILON|IOTA|OMEGA|RAMS)|(?P<N>M|N|ENG)|(?P<L>L|R))\b"
)


class Skeletons(dict[int, str]):
    """A table for str.translate, which classifies each character when it first meets it."""

    def __init__(self, marks: dict[str, str | None]) -> None:
        super().__init__({ord(mark): mark if tone else "" for mark, tone in marks.items()})

    def __missing__(self, code: int) -> str:
        kind = self[code] = classify(chr(code))
        return kind


def classify(char: str) -> str:
    if char in _CLASS_OF:
        return _CLASS_OF[char]
    if char.isspace():
        return " "
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if category == "Cf" or char == "\u034f" or never_tone(char):
        return ""
    if category == "Lm":  # ᴴ and ˊ write tone in ways that we do not read
        return "M" if "SMALL" in name else char
    if category[0] == "L" and name.startswith(("LATIN", "GREEK", "CYRILLIC")):
        match = _LETTER.match(name)
        return (match and match.lastgroup) or "C"
    return char


def never_tone(char: str) -> bool:
    """Whether this is a diacritic that is taken to say something other than tone."""
    below = unicodedata.combining(char) in _BELOW_OR_THROUGH and char not in _MAY_BE_TONE_BELOW
    return char in _NOT_TONE_ABOVE or (below and char not in _CLASS_OF)


def mark_name(mark: str) -> str:
    name = unicodedata.name(mark, f"U+{ord(mark):04X}").removeprefix("COMBINING ")
    return "underline" if mark in _UNDERLINES else name.lower().replace(" accent", "")


def stray(char: str) -> Refusal:
    code = f"U+{ord(char):04X}"
    if unicodedata.combining(char):
        return Refusal(f"unknown diacritic: {mark_name(char)}; say --mark {code}=TONE or =none")
    return Refusal(f"unexpected character: {char!r} ({code})")


def meanings(convention: Convention) -> dict[str, str | None]:
    """The tone of each diacritic: the IPA's, unless the convention says otherwise."""
    marks: dict[str, str | None] = dict(IPA_TONES)
    for pair in convention.mark:
        name, _, tone = pair.rpartition("=")
        meaning = None if tone.strip().lower() == "none" else tone_named(tone, "mark")
        marks |= dict.fromkeys(_marks_called(name.strip()), meaning)
    return marks


def _marks_called(name: str) -> str:
    """A mark may be given by name, as U+0304, or on a letter."""
    every = map(chr, (*range(0x300, 0x370), *range(0x1DC0, 0x1DD0)))
    known = {mark_name(mark).replace("-", " "): mark for mark in every} | _NICKNAMES
    if found := known.get(re.sub("[-_]", " ", name.lower()).removesuffix(" accent")):
        return found
    code = re.fullmatch(r"(?i)U\+([0-9A-F]{4})", name)
    written = unicodedata.normalize("NFD", chr(int(code[1], 16)) if code else name)
    if len(written) <= 2 and unicodedata.combining(written[-1:] or " "):
        return written[-1]
    raise InputError(f"no diacritic is called {name!r}{did_you_mean(name, known)}")
