"""Pinyin, numbered or marked. Its four tones are categories, not pitches."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.characters import (
    CHANGED_DIGITS,
    DIGITS,
    SYLLABLE_BREAKS,
    characters,
)
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.alphabet import Word
from mlverify.model.lexicon import Syllable
lazy from mlverify.formats.wordlist.notations.onsets import spelt

_MARKS = {"\u0304": "1", "\u0301": "2", "\u030c": "3", "\u0306": "3", "\u0300": "4"}
_TONE = re.compile(f"[{''.join(_MARKS)}0-9]")
_PITCHES = characters("tone letter", "changed tone letter")
_PLAIN = str.maketrans(
    SYLLABLE_BREAKS
    | {char: digit for char, digit in (DIGITS | CHANGED_DIGITS).items() if char not in _PITCHES}
    | {"v": "u", "\u0308": "", ":": "", "ɑ": "a", "ɡ": "g"}
)
_NO_BREAKS = str.maketrans(SYLLABLE_BREAKS)
_ERHUA = re.compile(r"(?<=[0-9]) ?r[50]?(?![aeiou0-9])")  # na3 r5 is one syllable
# n, ng and r close a syllable only where no vowel follows.
_PIECE = re.compile(
    rf"[^aeiou\W\d]{{0,2}}(?:[aeiou]\u0302?[{''.join(_MARKS)}]?){{1,3}}"
    r"(?:(?:ngr|nr|ng|n|r)(?![aeiou]))?[0-9]?|\S"
)
_INITIAL = re.compile("[zcs]h|[bpmfdtnlgkhjqxrzcsyw]")
_SYLLABLE = re.compile(
    f"(?:{_INITIAL.pattern})?"
    r"(?:a[io]?|ei?|ou?|[ae]ng?|ong|i(?:a|ao|e|u|ang?|ng?|ong)?|u(?:a|o|ai|i|e|ang?|n)?)r?|e\u0302"
)
_NUMBER_INSIDE = re.compile("[0-9][aeiou]")


def syllables(form: str) -> list[str | None]:
    """The tone written on each syllable."""
    text = form.lower().translate(_PLAIN)
    if "r" in text:
        text = _ERHUA.sub("", text)
    pieces = _PIECE.findall(text)
    if _NUMBER_INSIDE.search(text):
        _refuse_split_syllable(pieces, text)
    return list(map(_tone, pieces))


def _spelt(form: str) -> tuple[Syllable, ...]:
    text = form.lower().translate(_PLAIN)
    if "r" in text:
        text = _ERHUA.sub(lambda suffix: " " * len(suffix[0]), text)
    starts = [piece.start() for piece in _PIECE.finditer(text)]
    if len(text) < len(form):
        kept = [at for at, char in enumerate(form) if char.translate(_PLAIN)]
        starts = [kept[at] for at in starts]
    return tuple([_with_initial(form[a:b]) for a, b in pairwise([*starts, len(form)])])


@lru_cache(maxsize=20_000)
def _with_initial(syllable: str) -> Syllable:
    initial = _INITIAL.match(syllable.lower().translate(_PLAIN))
    return spelt(syllable.translate(_NO_BREAKS), initial[0] if initial else "")


def _refuse_split_syllable(pieces: list[str], text: str) -> None:
    """ha3o may be hao3, or ha3 and a neutral o."""
    for first, second in pairwise(pieces):
        touching = first[-1].isdigit() and first + second in text and second != "er"
        if touching and not _TONE.search(second) and _SYLLABLE.fullmatch(first[:-1] + second):
            raise Refusal(f"tone number inside a syllable: {first}{second}")


@lru_cache(maxsize=20_000)
def _tone(piece: str) -> str | None:
    tones = _TONE.findall(piece)
    if len(tones) > 1 or not _SYLLABLE.fullmatch(_TONE.sub("", piece)):
        raise Refusal(f"not a pinyin syllable: {piece}")
    tone: str | None = _MARKS.get(tones[0], tones[0]) if tones else None
    if tone and tone > "5":
        raise Refusal(f"not a pinyin tone: {tone}")
    return tone


def parsed(forms: Sequence[str]) -> dict[str, list[str | None]]:
    """Those forms that are pinyin, with their readings."""
    readings = {}
    for form in timed(forms):
        try:
            readings[form] = syllables(form)
        except Refusal:
            continue
    return readings


def toneless(form: str) -> str:
    return _TONE.sub("", form.lower())


def pinyin(sample: Sequence[str], convention: Convention) -> Notation:
    default = convention.unmarked and symbols.tone_named(convention.unmarked, "unmarked")
    readings = parsed(sample).values()
    fives = sum("5" in reading for reading in readings)
    bare = sum(None in reading for reading in readings)
    # A list writes the neutral tone in one way. Where that is by no number, a 5 is a slip.
    five_is_neutral = default != symbols.TONELESS and 4 * fives >= bare
    hint = symbols.NO_MARKS
    if any(map(any, readings)):
        hint = "say what no mark means, as in --unmarked 0 for the neutral tone"

    def read(form: str) -> Word:
        written = syllables(form)
        if not written:
            raise Refusal(symbols.NO_SYLLABLE)
        if "5" in written and not five_is_neutral:
            raise Refusal("not a pinyin tone: 5, in a list that leaves the neutral tone unmarked")
        word = tuple(symbols.TONELESS if tone == "5" else tone or default or "" for tone in written)
        if "" in word:
            raise symbols.unmarked(any(written), hint)
        return word

    phrase = "pinyin (tones 1 to 4 are categories, 0 is neutral); one symbol per syllable"
    if default:
        phrase += f"; unmarked is {default}"
    return Notation(phrase, read, syllables=_spelt)
