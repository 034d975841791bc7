"""Vietnamese spelling, where a circumflex is vowel quality, and a tilde or a dot is tone."""

import re
from functools import lru_cache
from itertools import chain

from mlverify.formats.wordlist.notations.characters import SYLLABLE_BREAKS, TABLE
from mlverify.formats.wordlist.notations.symbols import NO_SYLLABLE, VIETNAMESE, Notation, Refusal
from mlverify.model.alphabet import Word
from mlverify.model.lexicon import Syllable
lazy from mlverify.formats.wordlist.notations.onsets import spelt

_TONES = dict(zip("\u0300\u0301\u0309\u0303\u0323", VIETNAMESE[1:], strict=True))
_PLAIN = str.maketrans(SYLLABLE_BREAKS)
_CONSONANT = "ngh?|[cgknpt]h|tr|[bcdđghklmnpqrstvx]"
_ONSET = re.compile(f"gi|qu|{_CONSONANT}")
_SYLLABLE = re.compile(
    f"(?:{_CONSONANT})?"
    "(?:a[\u0302\u0306]?|e\u0302?|o[\u0302\u031b]?|u\u031b?|[iy]){1,4}(?:ng|[cn]h|[cmnpt])?"
)
# The hook, the horn, ă, đ, ạ, or a tone on â, ê or ô.
HALLMARK = re.compile("[\u0309\u031bđĐ]|a[\u0306\u0323]|\u0302[\u0300\u0301\u0303]|\u0323\u0302")


def _tone(syllable: str) -> str:
    tones = [_TONES[char] for char in syllable if char in _TONES]
    letters = "".join(char for char in syllable if char not in _TONES)
    if len(tones) > 1 or not _SYLLABLE.fullmatch(letters):
        raise Refusal(f"not a Vietnamese syllable: {syllable[:20]}")
    return tones[0] if tones else VIETNAMESE[0]


def _syllables(written: str) -> list[str]:
    """Those between two spaces, where there may be punctuation or a homonym's number."""
    return written.translate(_PLAIN).rstrip(TABLE["subscript digit"]).split()


@lru_cache(maxsize=20_000)
def _tones(written: str) -> Word:
    return tuple(map(_tone, _syllables(written)))


@lru_cache(maxsize=20_000)
def _with_onsets(written: str) -> tuple[Syllable, ...]:
    onsets = ((text, _ONSET.match(text.lower())) for text in _syllables(written))
    return tuple(spelt(text, onset[0] if onset else "") for text, onset in onsets)


def _spelt(form: str) -> tuple[Syllable, ...]:
    return tuple(chain.from_iterable(map(_with_onsets, form.split())))


def _read(form: str) -> Word:
    if word := tuple(chain.from_iterable(map(_tones, form.lower().split()))):
        return word
    raise Refusal(NO_SYLLABLE)


SPELLING = Notation(
    "Vietnamese spelling (six tones by name); one symbol per syllable", _read, syllables=_spelt
)
