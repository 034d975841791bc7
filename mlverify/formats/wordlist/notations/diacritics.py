"""Tone written with accents."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.letters import (
    IPA_TONES,
    classify,
    mark_name,
    meanings,
    never_tone,
    stray,
)
from mlverify.formats.wordlist.notations.syllables import (
    Syllable,
    by_skeleton,
    describe,
    is_segmented,
)
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal

_ACUTE, _CARON = "\u0301", "\u030c"
_HOMONYM = re.compile(r" ?[1-9]$")
_CONSONANT_NEXT = re.compile(r" ?M?[CNLZ]")


def diacritics(forms: Sequence[str], convention: Convention) -> Notation:
    text = "\n".join(forms).lower()
    present = set(text)
    marks = meanings(convention)
    tones = {mark: tone for mark, tone in marks.items() if tone}
    segment = re.compile(f"(.)([SG:{''.join(tones)}]*)", re.DOTALL)
    parse = partial(_syllables, segment=segment, tones=tones, convention=convention)
    key = dict.fromkeys(f"{mark_name(m)} {tone}" for m, tone in tones.items() if m in present)
    name = "IPA tone diacritics" if marks == IPA_TONES else "tone diacritics"
    listed = f" ({', '.join(key)})" if key else ""
    tbu = "one symbol per syllable, each marked vowel starting a new one"
    phrase = f"{name}{listed}; {describe(convention, tbu)}"
    doubts = tuple(_doubts(text, present, convention))
    return Notation(phrase, by_skeleton(parse, marks, convention), doubts)


def _doubts(text: str, present: set[str], convention: Convention) -> Iterator[str]:
    marks = meanings(convention)
    if other := [char for char in sorted(present) if never_tone(char) and char not in marks]:
        names = ", ".join(dict.fromkeys(map(mark_name, other)))
        yield f"not read as tone: {names} (--mark NAME=TONE says otherwise)"
    if convention.tbu:
        return
    vowel = f"[a{''.join(char for char in present if classify(char) == 'V')}]"
    tone = f"[{_ACUTE}{''.join(mark for mark, meaning in marks.items() if meaning)}]"
    if re.search(f"{tone} ?{vowel}{tone}", text):
        yield "two marked vowels side by side are two TBUs; --tbu syllable makes them one"
    if convention.unmarked and re.search(f"{vowel}{tone}?{vowel}", text):
        yield "an unmarked vowel beside another vowel shares its TBU; --tbu vowel parts them"


def _syllables(
    skeleton: str, segment: re.Pattern[str], tones: dict[str, str], convention: Convention
) -> list[Syllable]:
    if skeleton[-1:].isdigit():
        skeleton = _HOMONYM.sub("", skeleton)
    segmented = is_segmented(skeleton)
    whole = convention.tbu == "syllable"
    syllables: list[Syllable] = []
    last = Syllable([])  # takes whatever comes before the first nucleus
    after_vowel = downstep = False
    for match in segment.finditer(skeleton):
        kind, marks = match.groups()
        if not marks and kind in "CZLQWYM":
            last.after += kind
            after_vowel = False
        elif kind in "VYWNLZCQ":
            tone = _tone(match, tones) if marks else None
            if kind == "V" and "G" in marks and not tone:
                # An off-glide lengthens the nucleus; an on-glide belongs to the onset.
                if after_vowel or (segmented and last.after == " "):
                    last.moras += 1
            elif kind == "V" and after_vowel and (whole or not (tone and any(last.vowels))):
                last.vowels.append(tone)
                last.moras += 1 + (":" in marks)
            elif kind == "V" or tone or "S" in marks or _is_syllabic(match, convention):
                last = Syllable([tone], 1 + (":" in marks), downstep)
                syllables.append(last)
                after_vowel, downstep = kind in "VY", False
            else:
                last.after += kind + ":" * (":" in marks)
                after_vowel = False
        elif misplaced := marks.strip("SG:"):
            raise Refusal(f"tone mark on no letter: {mark_name(misplaced[0])}")
        elif kind == " " and segmented:
            last.after += kind
            # "à u" is a diphthong, unless the u could have a tone of its own by default.
            after_vowel = after_vowel and (whole or (any(last.vowels) and not convention.unmarked))
        elif kind in " .!M":
            last.after += "." if kind in " ." else ""
            after_vowel = False
            downstep = downstep or kind == "!"
        elif kind == "T":
            last.after += kind
        elif kind.isdigit():
            raise Refusal("tone numbers among diacritics: choose with --where or --notation")
        elif kind in tones:
            raise Refusal(f"tone mark on no letter: {mark_name(kind)}")
        elif kind not in "SG":
            raise stray(kind)
    if downstep:
        raise Refusal("downstep before no syllable")
    return syllables


def _tone(match: re.Match[str], tones: dict[str, str]) -> str | None:
    """The tone on a letter. The marks of ž, ś and ň are spelling."""
    kind, marks = match.groups()
    written = [mark for mark in marks if mark in tones]
    if not written:
        return None
    if len(written) > 1:
        raise Refusal("two tone marks on one letter: if one is not tone, say --mark NAME=none")
    mark = written[0]
    if kind in "VYW" or "S" in marks:
        return tones[mark]
    if mark not in IPA_TONES or (kind == "Z" and mark == _ACUTE):
        return None
    if mark == _CARON:
        before = match.string[: match.start()].rstrip("".join(tones) + ": ")
        beside_vowel = before[-1:] == "V" or match.string[match.end() :].lstrip()[:1] == "V"
        return tones[mark] if kind == "N" and not beside_vowel else None
    if kind in "NL":
        return tones[mark]
    raise Refusal(f"tone mark on a consonant: {mark_name(mark)}")


def _is_syllabic(match: re.Match[str], convention: Convention) -> bool:
    """Whether a nasal with no mark is a syllable. A prenasalised stop is written ᵐb or m͡b."""
    if convention.nasals != "syllabic" or match[1] != "N":
        return False
    return bool(_CONSONANT_NEXT.match(match.string, match.end())) or match.string == match[0]
