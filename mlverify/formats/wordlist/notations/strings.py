"""Forms that are tones and nothing else: HLL, H L L, H!H, #HL#, 55.21."""

import re
from collections.abc import Sequence

from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.letters import DIGITS, DOWNSTEPS
from mlverify.formats.wordlist.notations.numbers import checked
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.model.alphabet import Alphabet, UnknownSymbol, Word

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
    return re.sub("! +", "!", _bare(form).upper().translate(_PLAIN)).strip()


def is_letters(form: str) -> bool:
    text = _plain(form)
    return bool(_LETTERS.fullmatch(text) and text.strip("0 "))


def is_numbers(form: str) -> bool:
    return bool(_NUMBERS.fullmatch(_plain(form)))


def declared(alphabet: Alphabet) -> Notation:
    def read(form: str) -> Word:
        text = _bare(form)
        problems = []
        for spelling in (text, _plain(text), text.lower()):
            try:
                if word := alphabet.split(spelling):
                    return word
            except UnknownSymbol as error:
                problems.append(error.message.removeprefix("unknown symbol "))
        raise Refusal(f"unknown symbol: {problems[0]}" if problems else "no symbol")

    return Notation(f"strings over the alphabet {' '.join(alphabet.names)}", read)


def letters(forms: Sequence[str]) -> Notation:
    """H.HL has a contour, unless the list also has words like HLL, with a letter for each TBU."""
    texts = [_plain(form) for form in set(forms) if is_letters(form)]
    grouped = any(" " in text and len(_LETTER.findall(text)) > len(text.split()) for text in texts)
    contours = grouped and not any(map(_DOUBLED.search, texts))

    def read(form: str) -> Word:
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
    return Notation(f"tone strings; one symbol per {unit}", read)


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


NUMBERS = Notation(
    "strings of tone numbers (each digit is a tone); one symbol per number", _read_numbers
)
