"""The Segments of a CLDF form table, which have a small grammar of their own.

Spaces part the sounds, and + and _ the morphemes and words. In a/b, the source wrote a and the
editor reads it as b. A dot groups sounds, as in a.i, and so is no syllable boundary.
"""

import re
import unicodedata

from mlverify.formats.wordlist.notations.characters import ACCENT, NUMBER, kind_of
from mlverify.formats.wordlist.notations.symbols import Refusal

_NOTHING = ("", "Ø", "∅", "-")


def sounds(cell: str, side: str | None) -> tuple[str, str | None]:
    """The form with one sound to each segment, and a warning if a tone had to be chosen."""
    chosen, disputed = [], []
    for segment in unicodedata.normalize("NFD", cell).split():
        source, slash, target = segment.partition("/")
        if "/" in target:
            raise Refusal(f"not a CLDF segment: {segment[:20]}")
        if not slash:
            sound = segment
        elif not _tones(source) or _tones(source) == _tones(target):
            sound = target
        elif _tones(target):
            sound = source if side == "left" else target
            disputed.append(segment)
        else:
            sound = _with_tone_of(source, target)
        if not (slash and sound in _NOTHING):
            chosen.append(_ungrouped(sound))
    if not chosen:
        raise Refusal("no form")
    taken, other = ("left", "right") if side == "left" else ("right", "left")
    warning = f"read the {taken} of {' and '.join(disputed)}; --slash {other} reads the other tone"
    return " ".join(chosen), warning if disputed else None


def _tones(sound: str) -> list[str]:
    return ACCENT.findall(sound) + NUMBER.findall(sound)


def _with_tone_of(source: str, target: str) -> str:
    """In á/aː the editor gave the length, and left the tone on the left."""
    tones = _tones(source)
    if len(tones) == 1 and ACCENT.match(tones[0]) and target and kind_of(target[0]) == "vowel":
        return target[0] + tones[0] + target[1:]
    return source


def _ungrouped(sound: str) -> str:
    """Grouped vowels become a diphthong, and other grouped sounds stand apart."""
    if not re.fullmatch(r"[^.]+(\.[^.]+)+", sound):
        return sound
    text = ""
    after_vowel = False
    for part in sound.split("."):
        is_vowel = kind_of(part[0]) == "vowel"
        text += part if is_vowel and after_vowel else f" {part}"
        after_vowel = is_vowel
    return text.strip()
