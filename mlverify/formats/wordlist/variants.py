"""One cell of a dictionary may hold several forms, and things that are no part of any."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from mlverify.formats.wordlist.notations.characters import (
    ACCENT,
    CHANGED_NUMBERS,
    NUMBER,
    NUMBERS,
    any_of,
    characters,
)
from mlverify.formats.wordlist.notations.symbols import Refusal
from mlverify.formats.wordlist.pacing import timed
from mlverify.model import limits
lazy from mlverify.formats.wordlist.notations import sandhi, strings

DISCONTINUOUS = "discontinuous form"

_DIGIT, _SUBSCRIPT = any_of(*NUMBERS), any_of("subscript digit")
_COMMA = any_of("separator")
_END = rf"(?=\s*(?:$|\n|{_COMMA}|~))"  # of a variant
_SIGNS = characters("separator", "change", *CHANGED_NUMBERS) + "~()[]‹›…\n\t"
_SPECIAL = re.compile(
    rf"[{re.escape(_SIGNS)}]|\.\.|{any_of('dash')} ?{_DIGIT}|{any_of('downstep', 'exclamation')}$"
    "| or "
)
_ENCLOSED = re.compile(
    r"(?:^|(?<=[\s,;]))(?://?([^/\s][^/]*)//?|\[([^\[\]]+)\])(?=$|\s*[,;~]|\s+[/\[])"
)
_HOMONYM = re.compile(r"\s+\((?![1-5]{2})[0-9]{1,2}\)(?!\w)")
# Where accents write the tone, a last number or star does not.
_HOMONYM_BY_ACCENTS = re.compile(
    rf"\s*\((?![2-5][1-5])[0-9]{{1,2}}\)(?!\w)|(?<!{_SUBSCRIPT}){_SUBSCRIPT}(?![\w\u0300-\u036f])"
)
_FOOTNOTE = re.compile(rf"(?<=[^\s,;/])\*+{_END}")
_EXCLAMATION = re.compile(rf"(?<=[^\s,;/])!+{_END}")
_ANY_ENDING = re.compile(
    rf"(?<=[^\s,;/])(?:\*|{any_of('downstep', 'exclamation')}|(?<!{_SUBSCRIPT}){_SUBSCRIPT})+{_END}"
)
_SLOT = re.compile("[‹›]+")
_ASIDE = re.compile(r"(?:^|\s)\([^()]*\)(?=$|[\s,;/])")
_LABEL = re.compile(r"\((?:[A-Za-z. /]*\.|[123]?[b-df-hj-np-tv-z]+)\)")  # (f.), (pl), (3sg)
_OPTIONAL = re.compile(r"\(([^()]*)\)")
_BRACKETED_NUMBER = re.compile(rf"\({NUMBER.pattern}")
_SEPARATOR = re.compile(rf"{_COMMA}|\n|\s~\s")
_OTHER_TONE = re.compile(f"((?<!{_DIGIT}){_DIGIT}+(?:/{_DIGIT}+)+)")


class Variant(NamedTuple):
    text: str
    warning: str | None = None
    aside: bool = False  # a parenthesis that stands apart, and may be a label, a variant or a word


class Additions(NamedTuple):
    """What to make of the things that follow a form."""

    drop: bool = False  # the user says that none of them bears on tone
    exclaims: bool = True  # a last ! is punctuation, as the list has it nowhere else
    sandhi: str | None = None


def plain_forms(cells: Iterable[str]) -> dict[str, str]:
    """The cells that hold one form and nothing else, as most do, each with that form in NFD."""
    return {
        cell: text
        for cell in timed(cells)
        if len(cell) <= limits.WORD
        and not _SPECIAL.search(text := unicodedata.normalize("NFD", cell))
    }


def variants(cell: str, additions: Additions) -> list[Variant]:
    """The forms in a cell, in NFD, and then any asides."""
    if len(cell) > limits.WORD:
        raise Refusal(f"too long: the limit is {limits.WORD:,} characters")
    text = unicodedata.normalize("NFD", cell)
    if not _SPECIAL.search(text):
        return [Variant(text)]
    if len(text) > limits.ANNOTATED_FORM:
        raise Refusal(f"too long: the limit is {limits.ANNOTATED_FORM:,} characters")
    text = _HOMONYM.sub("", _ENCLOSED.sub(lambda match: match[1] or match[2], text))
    accented = bool(ACCENT.search(text))
    numbered = bool(NUMBER.search(text))
    if accented and numbered and not NUMBER.search(bare := _HOMONYM_BY_ACCENTS.sub("", text)):
        text, numbered = bare, False
    passed_over = asides = [aside.strip() for aside in _ASIDE.findall(text)]
    text = _ASIDE.sub("", text)
    for silent in _silent(accented and not numbered, additions):
        if found := silent.findall(text):
            passed_over, text = passed_over + found, silent.sub("", text)
    _refuse_unclear(text)
    warnings = [f"passed over {' '.join(passed_over)}"] if passed_over else []
    pair = sandhi.PAIR.search(text) if numbered and not additions.sandhi else None
    if pair and not strings.is_numbers(text):
        warnings.append(f"read the changed tone of {pair[0]}; --sandhi citation reads the other")
    warning = unicodedata.normalize("NFC", "; ".join(warnings)) or None
    options = _expand(_OPTIONAL.split(text), optional=True) if "(" in text else [text]
    if numbered:
        options = [
            part for one in options for part in _expand(_OTHER_TONE.split(one), optional=False)
        ]
    forms = [form.strip() for option in options for form in _SEPARATOR.split(option)]
    if not any(forms):
        raise Refusal("no form")
    doubtful = [] if additions.drop else [text for text in asides if not _LABEL.fullmatch(text)]
    return [
        *(Variant(form, warning) for form in dict.fromkeys(forms) if form),
        *(Variant(text, aside=True) for text in doubtful),
    ]


def _silent(by_accents: bool, additions: Additions) -> list[re.Pattern[str]]:
    """What is passed over. A star or a downstep that may be tone is left to refuse the form."""
    if additions.drop:
        return [_SLOT, _ANY_ENDING]
    if not by_accents:
        return [_SLOT]
    return [_SLOT, _FOOTNOTE, _EXCLAMATION] if additions.exclaims else [_SLOT, _FOOTNOTE]


def _refuse_unclear(text: str) -> None:
    if ".." in text or "…" in text:
        raise Refusal(DISCONTINUOUS)
    if " or " in text:
        raise Refusal("one form or two: part variants with a comma, or a phrase's words with _")
    if "(" not in text and "\t" not in text:
        return
    bare = re.sub("[()]", "", text)
    tones_alone = strings.is_letters(bare) or strings.is_numbers(bare)
    if _BRACKETED_NUMBER.search(text) or (tones_alone and bare != text):
        raise Refusal("a tone in brackets: it may be optional, floating or a variant")
    if "\t" in text and not tones_alone:
        raise Refusal("a tab inside the form: is the rest another column?")


def _expand(pieces: list[str], optional: bool) -> list[str]:
    """Every second piece is a choice, as in su⁵⁵(pʰi³¹) or zuan4/1."""
    choices = [[piece] for piece in pieces]
    count = 1
    for at in range(1, len(pieces), 2):
        choices[at] = _SEPARATOR.split(pieces[at])
        if optional:
            choices[at].insert(0, "")
        count *= len(choices[at])
        if count > limits.VARIANTS:
            raise Refusal(f"too many variants: the limit is {limits.VARIANTS}")
    return list(map("".join, product(*choices)))
