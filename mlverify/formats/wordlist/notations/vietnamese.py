"""Vietnamese spelling, where a circumflex is vowel quality, and a tilde or a dot is tone."""

import re
from functools import lru_cache
from itertools import chain

from mlverify.formats.wordlist.notations.characters import SYLLABLE_BREAKS, TABLE
from mlverify.formats.wordlist.notations.symbols import VIETNAMESE, Notation, Refusal
from mlverify.model.alphabet import Word

_TONES = dict(zip("\u0300\u0301\u0309\u0303\u0323", VIETNAMESE[1:], strict=True))
_PLAIN = str.maketrans(SYLLABLE_BREAKS)
_SYLLABLE = re.compile(
    "(?:ngh?|[cgknpt]h|tr|[bcdđghklmnpqrstvx])?"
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


@lru_cache(maxsize=20_000)
def _tones(written: str) -> Word:
    """The tones between two spaces, where there may be punctuation or a homonym's number."""
    return tuple(map(_tone, written.translate(_PLAIN).rstrip(TABLE["subscript digit"]).split()))


def _read(form: str) -> Word:
    if word := tuple(chain.from_iterable(map(_tones, form.lower().split()))):
        return word
    raise Refusal("no syllable")


SPELLING = Notation("Vietnamese spelling (six tones by name); one symbol per syllable", _read)
