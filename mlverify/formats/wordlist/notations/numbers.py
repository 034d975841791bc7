"""Tone written with numbers or Chao letters, after the vowel or after the syllable."""

import re
from collections.abc import Sequence
from functools import partial

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.letters import Skeletons, mark_name, meanings, stray
from mlverify.formats.wordlist.notations.syllables import (
    Syllable,
    by_skeleton,
    describe,
    is_segmented,
)
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal

_NUMBER = re.compile("[0-9]|[1-5]{2,4}")  # one digit may name a category; several are pitches
_INTERRUPTION = re.compile("(?<=[0-9]) ?Q? ?(?=[0-9])")  # ˦ˀ˥
_CITATION_TONE = re.compile(r"(?<![0-9])[0-9]{1,3}\.(?=[0-9])")  # ²¹⁴⁻³⁵ is said as ³⁵
_STRAY = re.compile("[^VYWNLZCQMSGT:.! 0-9]")
_NUCLEUS = re.compile("(V[VGST:]*|[YWNLZC]S:?)")
_AFTER_CODA = re.compile("V[: ]*[WYNLZC] ?[0-9]")


def numbers(sample: Sequence[str], convention: Convention) -> Notation:
    marks = meanings(convention)
    table = Skeletons(marks)
    closing = any(_AFTER_CODA.search(form.lower().translate(table)) for form in sample)
    tones = "".join(mark for mark, tone in marks.items() if tone)
    spelling = re.compile(f"(?<=[ZCNL])[{tones}]" if tones else "$^")  # ž
    parse = partial(_syllables, spelling=spelling, tones=tones, closing=closing)
    name = (
        "tone numbers"
        if set("˩˨˧˦˥").isdisjoint("".join(sample))
        else "Chao tone letters, as numbers"
    )
    phrase = f"{name} (each digit is a tone); {describe(convention, 'one symbol per number')}"
    return Notation(phrase, by_skeleton(parse, marks, convention))


def checked(number: str) -> str:
    if not _NUMBER.fullmatch(number):
        raise Refusal(f"not a tone number: {number[:20]}")
    return number


def _syllables(
    skeleton: str, spelling: re.Pattern[str], tones: str, closing: bool
) -> list[Syllable]:
    """If `closing`, this list writes a number after the coda, so it ends its syllable."""
    skeleton = _INTERRUPTION.sub("", spelling.sub("", skeleton))
    if found := _STRAY.search(skeleton):
        if found[0] in tones:
            hint = f"if it is not tone, say --mark '{mark_name(found[0])}=none'"
            raise Refusal(f"tone diacritics among numbers: {hint}")
        raise stray(found[0])
    skeleton = skeleton.replace(" ", "" if is_segmented(skeleton) else ".")
    skeleton = _CITATION_TONE.sub("", skeleton)
    syllables: list[Syllable] = []
    pieces = re.split("([0-9]+)", skeleton)
    for segments, number in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        onset, *rest = _NUCLEUS.split(segments)
        if syllables:
            syllables[-1].after += onset
        if number and not rest:  # a syllabic consonant
            if not onset.strip(".!QM"):
                raise Refusal("tone number after no syllable")
            if syllables:
                syllables[-1].after = syllables[-1].after.removesuffix(onset) + "."
            rest = ["V", ""]
        for nucleus, after in zip(rest[::2], rest[1::2], strict=True):
            vowels = max(1, nucleus.count("V") - nucleus.count("G"))
            moras = max(1, nucleus.removeprefix("VG").count("V")) + nucleus.count(":")
            syllables.append(Syllable([None] * vowels, moras, "!" in onset, after))
            onset = after
        if "!" in onset and rest != ["V", ""]:
            raise Refusal("downstep before no syllable")
        if number:
            syllables[-1].vowels[-1] = checked(number)
            syllables[-1].after += "." * closing
    return syllables
