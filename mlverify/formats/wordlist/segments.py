"""The Segments of a CLDF form table, which have a small grammar of their own.

Spaces part the sounds, and + and _ the morphemes and words. In a/b, the source wrote a and the
editor reads it as b. A dot groups sounds, as in a.i, and so is no syllable boundary.
"""

import re
import unicodedata

from mlverify.formats.wordlist.notations.characters import (
    CHANGED_DIGITS,
    CHANGED_NUMBERS,
    DIGITS,
    NUMBERS,
    kind_of,
)
from mlverify.formats.wordlist.notations.marks import Marks
from mlverify.formats.wordlist.notations.symbols import Refusal

_NOTHING = ("", "Ø", "∅", "-")
_DIGITS = DIGITS | CHANGED_DIGITS
_STEPS = ("downstep", "exclamation", "upstep")
_TONAL = ("quality or tone", "unread tone", *_STEPS, *NUMBERS, *CHANGED_NUMBERS)


def sounds(cell: str, side: str | None, marks: Marks) -> tuple[str, str | None]:
    """The form with one sound to each segment, and a warning if a tone had to be chosen."""
    chosen, disputed = [], []
    for segment in unicodedata.normalize("NFD", cell).split():
        source, slash, target = segment.partition("/")
        if "/" in target:
            raise Refusal(f"not a CLDF segment: {segment[:20]}")
        if not slash:
            chosen.append(_ungrouped(segment))
            continue
        left, right = _tones(source, marks), _tones(target, marks)
        if not left or left == right:
            sound = target
        elif right:
            sound = source if side == "left" else target
            disputed.append(segment)
        elif len(left) == 1 and left[0] in marks.tones and _starts_with_vowel(target):
            sound = target[0] + left[0] + target[1:]  # in á/aː the editor gave only the length
        else:
            sound = source
        if sound not in _NOTHING:
            chosen.append(_ungrouped(sound))
    if not chosen:
        raise Refusal("no form")
    taken, other = ("left", "right") if side == "left" else ("right", "left")
    warning = f"read the {taken} of {' and '.join(disputed)}; --slash {other} reads the other tone"
    return " ".join(chosen), warning if disputed else None


def _tones(sound: str, marks: Marks) -> list[str]:
    """The characters that write tone, or may. They are read or refused later, but never lost."""
    return [_DIGITS.get(char, char) for char in sound if _may_be_tone(char, marks)]


def _may_be_tone(char: str, marks: Marks) -> bool:
    if marks.explains(char):
        return char in marks.tones
    if (kind := kind_of(char)) is None:
        return unicodedata.category(char) in ("Mn", "Lm", "Sk")  # diacritics and modifiers
    return kind in _TONAL


def _starts_with_vowel(sound: str) -> bool:
    return bool(sound) and kind_of(sound[0]) == "vowel"


def _ungrouped(sound: str) -> str:
    """Grouped vowels become a diphthong, and other grouped sounds stand apart."""
    if not re.fullmatch(r"[^.]+(\.[^.]+)+", sound):
        return sound
    text = ""
    after_vowel = False
    for part in sound.split("."):
        is_vowel = _starts_with_vowel(part)
        text += part if is_vowel and after_vowel else f" {part}"
        after_vowel = is_vowel
    return text.strip()
