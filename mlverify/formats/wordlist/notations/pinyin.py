"""Pinyin, numbered or marked. Its four tones are categories, not pitches."""

import re
from collections.abc import Sequence
from functools import lru_cache

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.letters import DIGITS
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.model.alphabet import Word

_MARKS = {"\u0304": "1", "\u0301": "2", "\u030c": "3", "\u0306": "3", "\u0300": "4"}
_TONE = re.compile(f"[{''.join(_MARKS)}0-9]")
_PLAIN = str.maketrans({"v": "u", "\u0308": "", ":": "", "ɑ": "a", "ɡ": "g"} | DIGITS)
# n, ng and r close a syllable only where no vowel follows.
_PIECE = re.compile(
    rf"[^aeiou\W\d]{{0,2}}(?:[aeiou][{''.join(_MARKS)}]?){{1,3}}"
    r"(?:(?:ngr|nr|ng|n|r)(?![aeiou]))?(?:[0-9](?:r5?(?![aeiou]))?)?|[^ '’.·-]"
)
_SYLLABLE = re.compile(
    r"(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    r"(?:a[io]?|ei?|ou?|[ae]ng?|ong|i(?:a|ao|e|u|ang?|ng?|ong)?|u(?:a|o|ai|i|e|ang?|n)?)r?"
)
_HALLMARK = re.compile("zh|[xq][iu]|iao|[iu]ang|[eo]ng(?![aeiou])|u\u0308")


def syllables(form: str) -> list[str | None]:
    """The tone written on each syllable."""
    return [_tone(piece) for piece in _PIECE.findall(form.lower().translate(_PLAIN))]


@lru_cache(maxsize=20_000)
def _tone(piece: str) -> str | None:
    tones = _TONE.findall(piece.replace("r5", "r") if re.search("[0-9]r5", piece) else piece)
    if len(tones) > 1 or not _SYLLABLE.fullmatch(_TONE.sub("", piece)):
        raise Refusal(f"not a pinyin syllable: {piece}")
    tone: str | None = _MARKS.get(tones[0], tones[0]) if tones else None
    if tone and tone > "5":
        raise Refusal(f"not a pinyin tone: {tone}")
    return tone


def parsed(forms: Sequence[str]) -> list[list[str | None]]:
    """The readings of those forms that are pinyin."""
    readings = []
    for form in forms:
        try:
            readings.append(syllables(form))
        except Refusal:
            continue
    return readings


def has_hallmark(form: str) -> bool:
    """Whether the form is spelled as few languages but Mandarin would spell it."""
    return bool(_HALLMARK.search(_TONE.sub("", form.lower())))


def pinyin(sample: Sequence[str], convention: Convention) -> Notation:
    default = convention.unmarked and symbols.tone_named(convention.unmarked, "unmarked")
    readings = parsed(sample)
    fives = sum("5" in reading for reading in readings)
    bare = sum(None in reading for reading in readings)
    # A list writes the neutral tone in one way. Where that is by no number, a 5 is a slip.
    five_is_neutral = default != symbols.TONELESS and 4 * fives >= bare

    def read(form: str) -> Word:
        written = syllables(form)
        if not written:
            raise Refusal("no syllable")
        if "5" in written and not five_is_neutral:
            raise Refusal("not a pinyin tone: 5, in a list that leaves the neutral tone unmarked")
        word = tuple(symbols.TONELESS if tone == "5" else tone or default or "" for tone in written)
        if "" in word:
            raise symbols.unmarked(any(written), "0 for the neutral tone")
        return word

    phrase = "pinyin (tones 1 to 4 are categories, 0 is neutral); one symbol per syllable"
    return Notation(phrase + f"; unmarked is {default}" * bool(default), read)
