"""Forms that are tones and nothing else: HLL, H L L, H!H, #HL#, 55.21."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.letters import DIGITS, DOWNSTEPS
from mlverify.formats.wordlist.notations.numbers import checked
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.model.alphabet import Alphabet, UnknownSymbol, Word
from mlverify.model.errors import InputError

_PLAIN = str.maketrans(
    DIGITS | dict.fromkeys(DOWNSTEPS, "!") | dict.fromkeys("Ø∅", "0") | dict.fromkeys("-.\t", " ")
)
_LETTER = re.compile("!?(?:X?[HL]|[MFR0])ː?")
_LETTERS = re.compile(f"(?:{_LETTER.pattern}| )+")
_CONTOUR = re.compile("(!?)((?:X?[HL]|M)+)(ː?)")
_NUMBERS = re.compile("[0-9 !ː]*[0-9]ː?")
_DOUBLED = re.compile(r"([HLMFR0])\1|[FR0ː][^ ]|[^ !][FR0!]")


def _bare(form: str) -> str:
    return form.removeprefix("#").removesuffix("#").strip()


def _plain(form: str) -> str:
    text = _bare(form).upper().translate(_PLAIN).strip()
    return re.sub("! +", "!", text) if "! " in text else text


def is_letters(form: str) -> bool:
    text = _plain(form)
    return bool(_LETTERS.fullmatch(text) and text.strip("0 "))


def is_numbers(form: str) -> bool:
    return bool(_NUMBERS.fullmatch(_plain(form)))


def declared(alphabet: Alphabet) -> Notation:
    def read(form: str) -> Word:
        text = _bare(form)
        problems = []
        for spelling in (normalize("NFC", text), text, _plain(text), text.lower()):
            try:
                if word := alphabet.split(spelling):
                    return word
            except UnknownSymbol as error:
                problems.append(error.message.removeprefix("unknown symbol "))
        raise Refusal(f"unknown symbol: {problems[0]}" if problems else "no symbol")

    return Notation(f"strings over the alphabet {' '.join(alphabet.names)}", read, spelt=False)


def letters(forms: Sequence[str]) -> Notation:
    """H.HL has a contour, unless the list also has words like HLL, with a letter for each TBU."""
    parted = re.search(r"[-.\s]", "".join(forms))
    texts = [_plain(form) for form in forms if is_letters(form)] if parted else []
    grouped = any(" " in text and len(_LETTER.findall(text)) > len(text.split()) for text in texts)
    contours = grouped and not any(map(_DOUBLED.search, texts))

    def read(form: str) -> Word:
        if not contours and not form.strip("HLMFR"):  # the commonest case, kept quick
            return tuple(form)
        text = _plain(form)
        if not _LETTERS.fullmatch(text):
            raise Refusal("not a tone string: for symbols other than H L M F R, give --alphabet")
        if contours:
            return tuple(map(_contour, text.split()))
        word = tuple(_LETTER.findall(text))
        if " " in text and len(word) > len(text.split()):
            raise Refusal("unclear whether a group is one TBU: write a contour as F or R")
        return word

    unit = "group of letters" if contours else "letter"
    return Notation(f"tone strings; one symbol per {unit}", read, spelt=False)


def _contour(group: str) -> str:
    match = _CONTOUR.fullmatch(group)
    return match[1] + symbols.contour([match[2]]) + match[3] if match else group


def _read_numbers(form: str) -> Word:
    word = tuple(_plain(form).split())
    if not is_numbers(form):
        raise Refusal("not a string of tone numbers")
    try:
        for number in word:
            checked(number.removeprefix(symbols.DOWNSTEP).removesuffix(symbols.HEAVY))
    except Refusal as refusal:
        raise Refusal(f"{refusal}; if each digit is a TBU, give --alphabet") from None
    return word


def numbers(forms: Sequence[str]) -> Notation:
    if max(map(len, forms)) > 3 and all(form.isdigit() for form in forms):
        raise InputError(
            "the forms are runs of digits, which could be contours or words: part the TBUs with "
            "dots, as in 55.21, or name the symbols, as in --alphabet '1 2'"
        )
    phrase = "strings of tone numbers (each digit is a tone); one symbol per number"
    return Notation(phrase, _read_numbers, spelt=False)
