"""One cell of a dictionary may hold several forms, and things that are no part of any."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from mlverify.formats.wordlist.notations.symbols import Refusal
from mlverify.model import limits

_DIGITS = "0-9⁰¹²³⁴⁵⁶⁷⁸⁹˩˨˧˦˥"
_SPECIAL = re.compile(r"[,;/|~()\[\]‹›*…₀-₉⁻\n]|\.\.|[0-9]-[0-9]|[!ꜜ↓]$")
_ENCLOSED = re.compile(
    r"(?:^|(?<=[\s,;]))(?:/([^/\s][^/]*)/|\[([^\[\]]+)\])(?=$|\s*[,;~]|\s+[/\[])"
)
_HOMONYM = re.compile(r"\s*\([0-9]{1,2}\)|[₀-₉]+")
_ASIDE = re.compile(r"(?:^|\s)\([^()]*\)(?=$|[\s,;/])")
_OPTIONAL = re.compile(r"\(([^()]*)\)")
# A slot marker, the star of a footnote, or a downstep that could show only on a following word.
_SILENT = re.compile(r"[‹›]+|(?<=[^\s,;/])[*!ꜜ↓]+(?=$|[,;/])")
_SEPARATOR = re.compile(r"[,;/|\n]|\s~\s")
_OTHER_TONE = re.compile(f"((?<![{_DIGITS}])[{_DIGITS}]+(?:/[{_DIGITS}]+)+)")
_CHANGED_TONE = re.compile(rf"[^\W{_DIGITS}].*[{_DIGITS}] ?[⁻-] ?[{_DIGITS}]")


class Variant(NamedTuple):
    text: str
    warning: str | None = None


def plain_forms(cells: Iterable[str]) -> dict[str, str]:
    """The cells that hold one form and nothing else, as most do, each with that form in NFD."""
    return {
        cell: text
        for cell in cells
        if len(cell) <= limits.WORD
        and not _SPECIAL.search(text := unicodedata.normalize("NFD", cell))
    }


def variants(cell: str) -> list[Variant]:
    """The forms in a cell, in NFD."""
    if plain := plain_forms([cell]):
        return [Variant(plain[cell])]
    if len(cell) > limits.WORD:
        raise Refusal(f"too long: the limit is {limits.WORD:,} characters")
    text = unicodedata.normalize("NFD", cell)
    if len(text) > limits.ANNOTATED_FORM:
        raise Refusal(f"too long: the limit is {limits.ANNOTATED_FORM:,} characters")
    text = _HOMONYM.sub("", _ENCLOSED.sub(lambda match: match[1] or match[2], text))
    # A parenthesis that stands apart may be a label, a variant or an optional word. To read it
    # as any of these could invent a word; the form without it is attested in each case.
    passed_over = [aside.strip() for aside in _ASIDE.findall(text)] + _SILENT.findall(text)
    text = _SILENT.sub("", _ASIDE.sub("", text))
    if ".." in text or "…" in text:
        raise Refusal("discontinuous form")
    warnings = [f"passed over {' '.join(passed_over)}"] if passed_over else []
    if _CHANGED_TONE.search(text):
        warnings.append("read the tone after the dash")
    warning = unicodedata.normalize("NFC", "; ".join(warnings)) or None
    forms = [
        form.strip()
        for option in _expand(_OPTIONAL.split(text), optional=True)
        for part in _expand(_OTHER_TONE.split(option), optional=False)
        for form in _SEPARATOR.split(part)
    ]
    if not any(forms):
        raise Refusal("no form")
    return [Variant(form, warning) for form in dict.fromkeys(forms) if form]


def _expand(pieces: list[str], optional: bool) -> list[str]:
    """Every second piece is a choice, as in su⁵⁵(pʰi³¹) or zuan4/1."""
    choices = [[piece] for piece in pieces]
    count = 1
    for at in range(1, len(pieces), 2):
        choices[at] = [""] * optional + _SEPARATOR.split(pieces[at])
        count *= len(choices[at])
        if count > limits.VARIANTS:
            raise Refusal(f"too many variants: the limit is {limits.VARIANTS}")
    return list(map("".join, product(*choices)))
