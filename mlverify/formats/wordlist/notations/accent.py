"""Japanese in kana or romaji, with the number of the mora after which the pitch falls."""

import re
import unicodedata
from functools import lru_cache

from mlverify.formats.wordlist.notations.characters import characters
from mlverify.formats.wordlist.notations.onsets import spelt
from mlverify.formats.wordlist.notations.symbols import NO_SYLLABLE, Notation, Refusal
from mlverify.model.alphabet import Word
from mlverify.model.lexicon import Syllable

MORA = "μ"  # stands for each tone until the accent is known

_SMALL = "ゃゅょゎぁぃぅぇぉャュョヮァィゥェォ"
_BREAKS = re.escape(characters("boundary", "dash", "invisible") + "・'’ʼ")
_KANA = f"[ーゝヽんンっッ]\u3099?|(?![{_SMALL}])[ぁ-ゖァ-ヺ][\u3099\u309a]?[{_SMALL}]?"
_ONSET = "sh|ch|ts|[kg]w|[kgsztdnhbpmrfvj]y?|[wy]"
_ROMAJI = (
    f"(?:{_ONSET})?[aiueo]|(?<=[aiueo])[\u0304\u0302ː:]"
    "|n(?!n(?![aiueoy]))|m(?=-?[bpm])"  # nn with no vowel after it may be one mora or two
    "|k(?=k)|s(?=s)|t(?=t|ch)|c(?=ch)|p(?=p)|g(?=g)|z(?=z)|d(?=[dj])|b(?=b)|h(?=h)|f(?=f)|j(?=j)|q"
)
_PIECES = re.compile(rf"({_KANA}|{_ROMAJI})|([^\s{_BREAKS}])")
_CAPITAL_N = re.compile("(?<=[aiueo\u0304\u0302])N")  # as phonologists write the moraic nasal
_REPEATS = "ーゝヽ"
_CIRCLED = {ord(char): f" {n} " for n, char in enumerate("⓪①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳")}
_BETWEEN_NUMBERS = re.compile(r"[\s,;/、・|()\[\]]+")
_NUMBER = re.compile("0|[1-9][0-9]{0,3}")


def _syllables(form: str) -> tuple[Syllable, ...]:
    text = unicodedata.normalize("NFKD", form)  # half-width kana, and full-width letters
    if "N" in text:
        text = _CAPITAL_N.sub("n'", text)
    morae: list[Syllable] = []
    for piece, stray in _PIECES.findall(text.lower()):
        if stray and unicodedata.name(stray, "").startswith(("CJK", "IDEOGRAPHIC")):
            raise Refusal("kanji do not show their morae: choose a column of kana or romaji")
        if stray or (not morae and piece[0] in _REPEATS):
            raise Refusal(f"not a mora in kana or romaji: {stray or piece!r}")
        morae += _morae(piece)
    if not morae:
        raise Refusal(NO_SYLLABLE)
    return tuple(morae)


@lru_cache(maxsize=5_000)
def _morae(piece: str) -> tuple[Syllable, ...]:
    """One mora, or two if a small kana only lengthens the vowel, as in かぁ."""
    if piece in "\u0304\u0302:":
        return (Syllable("ː", ""),)
    if piece.isascii() or piece == "ː":
        return (Syllable(piece, piece[:-1]),)
    if piece[-1] not in _SMALL:
        return (spelt(piece, _sound(piece)[:-1]),)
    large, small = _sound(piece[:-1]), _sound(piece[-1])
    if small == large[-1]:
        return spelt(piece[:-1], large[:-1]), Syllable(piece[-1], "")
    glide = {"u": "w", "i": "y"}.get(large, "")
    return (spelt(piece, (large[:-1] or glide) + small[:-1]),)


def _sound(kana: str) -> str:
    """As Unicode names it, which is the Kunrei spelling. A mora with no onset is one letter."""
    if kana[0] in f"{_REPEATS}んンっッ":
        return "n"
    return unicodedata.name(unicodedata.normalize("NFC", kana)[0]).split()[-1].lower()


MORAE = Notation(
    "Tokyo accent numbers (the pitch falls after that mora, or never if it is 0); "
    "one symbol per mora",
    lambda form: (MORA,) * len(_syllables(form)),
    ("with no particle, an accent on the last mora reads like no accent, in words of two or more",),
    syllables=_syllables,
)


def accents(cell: str) -> list[int]:
    """The accent numbers in a cell such as 2, [2], ② or 0,2."""
    text = unicodedata.normalize("NFKC", cell.translate(_CIRCLED))
    text = re.sub(r"^([0-9]+)\.0+$", r"\1", text)  # as a data frame saves a column with gaps
    numbers = [number for number in _BETWEEN_NUMBERS.split(text) if number]
    if not numbers:
        raise Refusal("no accent number")
    if not all(map(_NUMBER.fullmatch, numbers)):
        raise Refusal(f"not an accent number: {cell[:20]}; write a whole number, or several as 0,2")
    return list(dict.fromkeys(map(int, numbers)))


def pitched(word: Word, accent: int) -> Word:
    """The first mora is low unless it is accented, and the rest are high up to the accent."""
    morae = word.count(MORA)
    if accent > morae:
        raise Refusal(f"accent past the last mora: {accent}, of {morae}")
    high = range(1, 2) if accent == 1 else range(2, (accent or morae) + 1)
    tones = iter("H" if mora in high else "L" for mora in range(1, morae + 1))
    return tuple(next(tones) if symbol == MORA else symbol for symbol in word)
