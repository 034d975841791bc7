"""What each character is. One that this table does not know refuses its form.

A form's *skeleton* keeps only what bears on tone, so that many forms share one and are read once:

    V vowel      Y the letter y    W the letter w   N nasal      L liquid     Z c, s or z
    Q glottal    C other consonant M modifier letter, as in ʰ or ⁿ
    S syllabic   G non-syllabic    T tie bar        : length     . boundary   ! downstep

Tone numbers and Chao letters become ASCII digits. Tone marks and strays stay as they are.
"""

import re
import unicodedata
from collections.abc import Mapping

from mlverify.formats.wordlist.notations.symbols import Refusal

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
UNDERLINES = "\u0331\u0320\u0332"  # look alike, and are typed for one another

# Most Latin and Cyrillic letters are known by their Unicode names instead: see _LETTER.
TABLE = {
    "vowel": "ɯʌʏɿʅʮʯαεηιουωаеиоуыэюяәєіөүұӕѣѫѧ",
    "y": "y",
    "w": "w",
    "nasal": "μνмнңњӈҥ",
    "liquid": "ρлрљԓ",
    "sibilant": "csz",
    "glottal": "ʔɂˀ",
    "apostrophe": "'’‘ʼʻʽʾʿꞌ",
    "consonant": "ɰǀǁǂǃʘʕʖʡʢʗɥʍʎƴßβγδζθκλξπσςτφϕϑχψьъӏ",
    "modifier": "ˁ˞˭⁽⁾",
    "no release": "˺",  # but after a vowel, the end of a high tone
    "syllabic": "\u0329",
    "non-syllabic": "\u032f",
    "tie": "\u0361\u035c",
    "length": ":ː꞉",
    "half length": "ˑ",
    "stress": "ˈˌ",
    "boundary": ".=+_#·‿◦",
    "dash": "-‐‑–",
    "separator": ",;/|，；、／",
    "punctuation": '?"“”„«»—。？！：',
    "exclamation": "!",  # also the typist's downstep
    "invisible": "\u00ad\u034f\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u2060\ufeff",
    # Nasality, phonation, place and the like: the diacritics above, through and below a letter.
    "quality": "\u0303\u0308\u030a\u0313\u0315\u031a\u033d\u0346\u034a\u034b\u0358"
    "\u0334\u0335\u0336\u0337\u0338\u0321\u0322\u0327\u0328\u0318\u0319\u031c\u031d\u031e\u031f"
    "\u0323\u0324\u0325\u0326\u032a\u032b\u0330\u0339\u033a\u033b\u033c\u0347\u0348\u0349"
    "\u034d\u034e\u0353\u0354\u0355\u035f\u0362",
    # On a vowel, these write tone in one orthography and quality in the next.
    "quality or tone": UNDERLINES + "\u0333\u032c\u032d\u032e\u0306\u0307",
    "tone mark": "".join(IPA_TONES),
    "digit": "0123456789",
    "superscript digit": "⁰¹²³⁴⁵⁶⁷⁸⁹",
    "wide digit": "０１２３４５６７８９",
    "subscript digit": "₀₁₂₃₄₅₆₇₈₉",  # a tone, a changed tone or the number of a homonym
    "tone letter": "˩˨˧˦˥",
    "changed tone letter": "꜖꜕꜔꜓꜒",
    "change": "⁻*>→",  # between a tone and what it becomes
    "downstep": "ꜜ↓ꜝ",
    "upstep": "ꜛ↑ꜞꜟ¡",
    "unread tone": "`´^ˆˇˉˊˋˍˎˏ¯˝˹˻˼↗↘ᴴᴸᴹᶫᵸ꜀꜁꜂꜃꜄꜅꜆꜇꜈꜉꜊꜋꜌꜍꜎꜏꜐꜑ƨƽƅ",
}  # fmt: skip
_KINDS = {char: kind for kind, chars in TABLE.items() for char in chars}
_LETTER = re.compile(
    r"LATIN .*?(?:LETTER|LIGATURE) "
    r"(?:(?:SMALL|CAPITAL|OPEN|TURNED|REVERSED|INVERTED|CLOSED|BARRED|DOTLESS|SCRIPT) )*"
    r"(?:(?P<vowel>[AEIOU]|AE|OE|OU|SCHWA|ALPHA|UPSILON|IOTA|OMEGA|RAMS)"
    r"|(?P<nasal>M|N|ENG)|(?P<liquid>L|R)"
    r"|(?P<consonant>[BCDFGHJKPQSTVXZ]|T?ESH|[DL]?EZH|TS|TC|DZ|DB|QP|LS|LZ|HV|[FH]ENG|ETH|THORN"
    r"|BETA|GAMMA|DELTA|LAMBDA|PHI|CHI|KRA|YOGH|AIN))\b"
)
_CYRILLIC_CONSONANT = re.compile(
    r"CYRILLIC \w+ LETTER (?:\w+ )?"
    r"(?:[BVDZPTJW]E|GHE|D?ZHE|DZE|[KHQ]A|E[SF]|TSH?E|CHE|SH(C?H)?A|DJE)\b"
)


def kind_of(char: str) -> str | None:
    if char in _KINDS:
        return _KINDS[char]
    if char.isspace():
        return "space"
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if category == "Lm":
        return "modifier" if "SMALL" in name and "SUBSCRIPT" not in name else None
    if match := _LETTER.match(name):
        return match.lastgroup
    return "consonant" if _CYRILLIC_CONSONANT.match(name) else None


def characters(*kinds: str) -> str:
    return "".join(TABLE[kind] for kind in kinds)


def any_of(*kinds: str) -> str:
    """A regular expression for one character of these kinds."""
    return f"[{re.escape(characters(*kinds))}]"


def _values(*kinds: str) -> dict[str, str]:
    """Digits count from 0, and Chao's letters from 1."""
    return {
        char: str(value)
        for kind in kinds
        for value, char in enumerate(TABLE[kind], 1 if kind.endswith("letter") else 0)
    }


NUMBERS = ("digit", "superscript digit", "wide digit", "tone letter")
CHANGED_NUMBERS = ("subscript digit", "changed tone letter")
DIGITS = _values(*NUMBERS)
CHANGED_DIGITS = _values(*CHANGED_NUMBERS)
ACCENT = re.compile(any_of("tone mark"))
NUMBER = re.compile(any_of(*NUMBERS, *CHANGED_NUMBERS))

LETTERS = "VYWNLZC"  # of a skeleton: those that may be a nucleus
_SKELETON = {
    "vowel": "V",
    "y": "Y",
    "w": "W",
    "nasal": "N",
    "liquid": "L",
    "sibilant": "Z",
    "consonant": "C",
    "modifier": "M",
    "syllabic": "S",
    "non-syllabic": "G",
    "tie": "T",
    "length": ":",
    "space": " ",
    **dict.fromkeys(("glottal", "apostrophe"), "Q"),
    **dict.fromkeys(("stress", "boundary", "dash"), "."),
    **dict.fromkeys(("downstep", "exclamation"), "!"),
    **dict.fromkeys(("half length", "invisible", "quality", "quality or tone"), ""),
}
# For the spellings that have neither downstep nor glottal stop, and are read syllable by syllable.
SYLLABLE_BREAKS = dict.fromkeys(TABLE["invisible"], "") | dict.fromkeys(
    characters("boundary", "dash", "stress", "apostrophe", "punctuation", "exclamation"), " "
)


class Skeletons(dict[int, str]):
    """A table for str.translate, which looks each character up when it first meets it."""

    def __init__(self, marks: Mapping[str, str]) -> None:
        super().__init__({ord(char): text for char, text in {**DIGITS, **marks}.items()})

    def __missing__(self, code: int) -> str:
        char = chr(code)
        text = self[code] = _SKELETON.get(kind_of(char) or "", char)
        return text


def mark_name(mark: str) -> str:
    name = unicodedata.name(mark, f"U+{ord(mark):04X}").removeprefix("COMBINING ")
    return "underline" if mark in UNDERLINES else name.lower().replace(" accent", "")


def stray(char: str) -> Refusal:
    code = f"U+{ord(char):04X}"
    if unicodedata.combining(char):
        return Refusal(f"unknown diacritic: {mark_name(char)}; say --mark {code}=TONE or =none")
    remarks = {"upstep": ", an upstep, for which there is no symbol"}
    remarks["unread tone"] = ", which may write tone in a way that is not read"
    remark = remarks.get(kind_of(char) or "", "")
    return Refusal(f"unexpected character: {char!r} ({code}){remark}")
