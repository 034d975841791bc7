"""Tone written with accents."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import (
    IPA_TONES,
    LETTERS,
    NUMBER,
    TABLE,
    kind_of,
    mark_name,
    stray,
)
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.symbols import NO_MARKS, Notation, Refusal, too_few_marked
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.alphabet import Word
lazy from mlverify.formats.wordlist.notations.spelling import Spelling
lazy from mlverify.formats.wordlist.notations.syllables import (
    Nucleus,
    by_skeleton,
    describe,
    is_segmented,
    spelt_by_skeleton,
)

_ACUTE, _CARON = "\u0301", "\u030c"
HOMONYM_NUMBERS = tuple(TABLE["digit"][1:] + TABLE["superscript digit"][1:])
_CONSONANT_NEXT = re.compile(r" ?M?[CNLZ]")


def diacritics(forms: Sequence[str], sample: Sequence[str], convention: Convention) -> Notation:
    spelling = Spelling(forms, meanings(convention))
    tones = spelling.marks.tones
    segment = re.compile(f"(.)([SG:{''.join(tones)}]*)", re.DOTALL)
    parse = partial(_syllables, segment=segment, tones=tones, convention=convention)
    read = by_skeleton(parse, spelling, convention, _hint(spelling, sample))
    if not spelling.present.isdisjoint(HOMONYM_NUMBERS):
        read = partial(_without_homonym_number, spelling, convention.additions == "drop", read)
    if perhaps_tones := spelling.perhaps_tones():
        unclear = re.compile(f"(?![иу]){spelling.vowel}{spelling.diacritic}*([{perhaps_tones}])")
        read = partial(_unless_unclear, unclear, read)
    used = {mark: tone for mark, tone in tones.items() if mark in spelling.present}
    key = dict.fromkeys(f"{mark_name(mark)} {tone}" for mark, tone in used.items())
    name = "IPA tone diacritics" if tones == IPA_TONES else "tone diacritics"
    listed = f" ({', '.join(key)})" if key else ""
    tbu = "one symbol per syllable, each marked vowel starting a new one"
    phrase = f"{name}{listed}; {describe(convention, tbu)}"
    doubts = tuple(_doubts(spelling, perhaps_tones, convention))
    cut = spelt_by_skeleton(parse, spelling, convention)
    return Notation(phrase, read, doubts, syllables=lambda form: cut(_unnumbered(form)))


def _unnumbered(form: str) -> str:
    return form[:-1].rstrip() if form.endswith(HOMONYM_NUMBERS) else form


def _without_homonym_number(
    spelling: Spelling, drop: bool, read: Callable[[str], Word], form: str
) -> Word:
    """After a syllable with no accent, a last digit may be its tone."""
    if not form.endswith(HOMONYM_NUMBERS):
        return read(form)
    bare = _unnumbered(form)
    skeleton, accent = spelling.skeleton(bare.lower()), spelling.marks.any_tone
    if drop or re.search(f"{accent}[VG:]*[^V]*$", skeleton):
        return read(bare)
    if NUMBER.search(bare) or not re.search(accent, skeleton):
        return read(form)  # which refuses it as a form in another notation
    raise Refusal(
        f"a tone or the number of a homonym: if {form[-1]} is no tone, say --additions drop"
    )


def _unless_unclear(unclear: re.Pattern[str], read: Callable[[str], Word], form: str) -> Word:
    if found := unclear.search(form.lower()):
        name = mark_name(found[1])
        raise Refusal(f"a mark that may be tone: say --mark '{name}=TONE' or '{name}=none'")
    return read(form)


def _hint(spelling: Spelling, sample: Sequence[str]) -> str:
    """What to say of a TBU with no mark. A tone that has a mark of its own is not suggested."""
    tones = spelling.marks.tones
    on_vowel = re.compile(f"{spelling.vowel}{spelling.diacritic}*?({spelling.marks.any_tone})")
    found = [on_vowel.findall(form.lower()) for form in timed(sample)]
    if too_few_marked(sum(map(bool, found)), len(sample)):
        return NO_MARKS
    marked = {tones[mark] for marks in found for mark in marks}
    if {"H", "L"} <= marked:  # it may be M, toneless or a slip
        return "say what no mark means, as in --unmarked TONE"
    return f"say what no mark means, as in --unmarked {'H' if 'L' in marked else 'L'}"


def _doubts(spelling: Spelling, perhaps_tones: str, convention: Convention) -> Iterator[str]:
    marks = spelling.marks
    qualities = [
        char
        for char in sorted(spelling.present)
        if kind_of(char) in ("quality", "quality or tone")
        and not (marks.explains(char) or char in perhaps_tones)
    ]
    if qualities:
        names = ", ".join(dict.fromkeys(map(mark_name, qualities)))
        yield f"not read as tone: {names} (--mark NAME=TONE says otherwise)"
    if convention.unmarked and spelling.present.isdisjoint(marks.tones):
        yield "no form has a tone mark, so every TBU has the unmarked tone"
    if convention.tbu:
        return
    vowel, tone = spelling.vowel, marks.any_tone
    if spelling.has(f"{tone} ?{vowel}{tone}"):
        yield "two marked vowels side by side are two TBUs; --tbu syllable makes them one"
    if convention.unmarked and spelling.has(f"{vowel}(?:{tone})?{vowel}"):
        yield "an unmarked vowel beside another vowel shares its TBU; --tbu vowel parts them"


def _syllables(
    skeleton: str, segment: re.Pattern[str], tones: dict[str, str], convention: Convention
) -> list[Nucleus]:
    segmented = is_segmented(skeleton)
    whole = convention.tbu == "syllable"
    syllables: list[Nucleus] = []
    last = Nucleus([])  # takes whatever comes before the first nucleus
    after_vowel = downstep = False
    letters = 0
    for match in segment.finditer(skeleton):
        kind, marks = match.groups()
        before = letters
        if kind in LETTERS:
            letters += 1
        if not marks and kind in "CZLQWYM":
            last.after += kind
            after_vowel = False
        elif kind in "VYWNLZCQ":
            tone = _tone(match, tones) if marks else None
            moras = 2 if ":" in marks else 1
            if kind == "V" and "G" in marks and not tone:
                # An off-glide lengthens the nucleus; an on-glide belongs to the onset.
                if after_vowel or (segmented and last.after == " "):
                    last.moras += 1
            elif kind == "V" and after_vowel and (whole or not (tone and any(last.vowels))):
                last.vowels.append(tone)
                last.moras += moras
            elif kind == "V" or tone or "S" in marks or _is_syllabic(match, convention):
                last = Nucleus([tone], moras, downstep, letter=before)
                syllables.append(last)
                after_vowel, downstep = kind in "VY", False
            else:
                last.after += f"{kind}:" if ":" in marks else kind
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
        elif NUMBER.match(kind):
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
    if mark in IPA_TONES and mark != _CARON and (kind, mark) != ("Z", _ACUTE):
        if kind in "NL":
            return tones[mark]
        raise Refusal(f"tone mark on a consonant: {mark_name(mark)}")
    # This mark is spelling, unless the consonant has no vowel to lean on.
    before = match.string[: match.start()].rstrip("".join(tones) + ": ")[-1:]
    if "V" in (before, match.string[match.end() :].lstrip(" MWY")[:1]):
        return None
    if kind in "NL":
        return tones[mark]
    if before in ("", ".") or (kind, mark) == ("Z", _CARON):
        return None
    raise Refusal(f"tone mark on a consonant: {mark_name(mark)}")


def _is_syllabic(match: re.Match[str], convention: Convention) -> bool:
    """Whether a nasal with no mark is a syllable. A prenasalised stop is written ᵐb or m͡b."""
    if convention.nasals != "syllabic" or match[1] != "N":
        return False
    return bool(_CONSONANT_NEXT.match(match.string, match.end())) or match.string == match[0]
