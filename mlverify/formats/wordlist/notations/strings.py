"""Forms that are tones and nothing else: HLL, H L L, H!H, #HL#, 55.21."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.characters import DIGITS, characters
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.alphabet import Alphabet, UnknownSymbol, Word
from mlverify.model.errors import InputError
lazy from mlverify.formats.wordlist.notations.numbers import checked, unmixed

_PLAIN = str.maketrans(
    DIGITS
    | dict.fromkeys(characters("downstep"), "!")
    | dict.fromkeys("Ø∅", "0")
    | dict.fromkeys(characters("dash") + ".\t\u00a0", " ")
    | dict.fromkeys(characters("invisible"), "")
)
_LETTER = re.compile("!?(?:X?[HL]|[MFR0])ː?")
_LETTERS = re.compile(f"(?:{_LETTER.pattern}| )+")
_CONTOUR = re.compile("(!?)((?:X?[HL]|M)+)(ː?)")
_NUMBERS = re.compile("[0-9 !ː]*[0-9]ː?")
_DECIMAL = re.compile(r"[0-9]+\.[0-9]+")
_UNLIKE_TONES = re.compile("0|[0-9][6-9]|[6-9][0-9]|[0-9]{5}")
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


def declared(alphabet: Alphabet, forms: Sequence[str] = ()) -> Notation:
    """A contour that the alphabet declares may also be written F or R, or as in H.LHL."""
    has_contour = any(len(symbol.tones) > 1 for symbol in alphabet)
    grouped = has_contour and _has_contours(forms)

    def read(form: str) -> Word:
        text = _bare(form)
        if grouped and is_letters(text) and not _DOUBLED.search(_plain(text)):
            groups = _plain(text).split()
            return tuple(group if group in alphabet else _contour(group) for group in groups)
        problems = []
        for spelling in (normalize("NFC", text), text, _plain(text), text.lower()):
            try:
                if word := alphabet.split(spelling):
                    return word
            except UnknownSymbol as error:
                problems.append(error.message.removeprefix("unknown symbol "))
        if has_contour and is_letters(text):
            word = tuple(
                symbols.as_declared(name, alphabet) for name in _LETTER.findall(_plain(text))
            )
            if all(name in alphabet for name in word):
                return word
        raise Refusal(f"unknown symbol: {problems[0]}" if problems else "no symbol")

    return Notation(f"strings over the alphabet {' '.join(alphabet.names)}", read, spelt=False)


def letters(forms: Sequence[str]) -> Notation:
    """H.HL has a contour, unless the list also has words like HLL, with a letter for each TBU."""
    contours = _has_contours(forms)

    def read(form: str) -> Word:
        if not contours and not form.strip("HLMFR"):  # the commonest case, kept quick
            return tuple(form)
        text = _plain(form)
        if not _LETTERS.fullmatch(text):
            raise Refusal("not a tone string: for symbols other than H L M F R, give --alphabet")
        if contours and not _DOUBLED.search(text):
            return tuple(map(_contour, text.split()))
        word = tuple(_LETTER.findall(text))
        if (contours or " " in text) and len(word) > len(text.split()):
            raise Refusal("unclear whether a group is one TBU: write a contour as F or R")
        return word

    unit = "group of letters" if contours else "letter"
    return Notation(f"tone strings; one symbol per {unit}", read, spelt=False)


def _has_contours(forms: Sequence[str]) -> bool:
    """Whether a group of letters is one TBU in this list. One odd form does not decide it."""
    if " " not in "".join(timed(forms)).translate(_PLAIN):
        return False
    parted = grouped = unparted = doubled = 0
    for text in map(_plain, filter(is_letters, timed(forms))):
        has_group = len(_LETTER.findall(text)) > len(text.split())
        if _DOUBLED.search(text):
            doubled += 1
        elif " " in text:
            parted += 1
            grouped += has_group
        else:
            unparted += has_group
    if grouped == 1:
        return not doubled and parted >= unparted
    return grouped > 1 and doubled <= 1


def _contour(group: str) -> str:
    match = _CONTOUR.fullmatch(group)
    return match[1] + symbols.contour([match[2]]) + match[3] if match else group


def _read_numbers(form: str) -> Word:
    word = tuple(_plain(unmixed(form)).split())
    if not is_numbers(form):
        raise Refusal("not a string of tone numbers")
    try:
        for number in word:
            checked(number.removeprefix(symbols.DOWNSTEP).removesuffix(symbols.HEAVY))
    except Refusal as refusal:
        raise Refusal(f"{refusal}; if each digit is a TBU, give --alphabet") from None
    return word


def _decimals(forms: Sequence[str]) -> set[str]:
    """Those with one dot, if most look like measurements (0.53) or saved whole numbers (55.0)."""
    dotted = [form for form in timed(forms) if "." in form]
    decimals = set(filter(_DECIMAL.fullmatch, timed(dotted)))
    telling = list(filter(_UNLIKE_TONES.search, timed(decimals)))
    return decimals if 2 * len(telling) > len(dotted) else set()


def numbers(forms: Sequence[str], convention: Convention) -> Notation:
    numeric = list(filter(is_numbers, timed(forms)))
    if max(map(len, numeric), default=0) > 3 and all(map(str.isdigit, numeric)):
        raise InputError(
            "the forms are runs of digits, which could be contours or words: part the TBUs with "
            "dots, as in 55.21, or name the symbols, as in --alphabet '1 2'"
        )
    decimals = set() if convention.notation else _decimals(forms)

    def read(form: str) -> Word:
        if form in decimals:
            raise Refusal(
                "a decimal number or two TBUs: save it as a whole number, "
                "or if the dot parts TBUs say --notation tones"
            )
        return _read_numbers(form)

    phrase = "strings of tone numbers (each digit is a tone); one symbol per number"
    return Notation(phrase, read, spelt=False)
