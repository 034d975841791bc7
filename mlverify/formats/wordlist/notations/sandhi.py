"""A tone and what it changes to, written side by side: ²¹⁴⁻³⁵, ²¹⁴₃₅, 6*2, ˨˩˦꜔꜒."""

import re
from collections.abc import Callable

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import (
    CHANGED_DIGITS,
    CHANGED_NUMBERS,
    DIGITS,
    NUMBERS,
    any_of,
    characters,
)
from mlverify.formats.wordlist.notations.symbols import Refusal

_DIGIT, _CHANGED = any_of(*NUMBERS), any_of(*CHANGED_NUMBERS)
PAIR = re.compile(
    f"(?<!{_DIGIT})(?P<citation>{_DIGIT}{{1,3}})"
    f"(?:(?P<sign> ?{any_of('change', 'dash')} ?)(?={_DIGIT})|(?={_CHANGED}))"
    f"(?P<changed>{_DIGIT}+|{_CHANGED}+)(?!{_DIGIT}|{_CHANGED})"
)
_LAST_SUBSCRIPT = re.compile(f"(?<!{_CHANGED}){any_of('subscript digit')}$")
_TOUCHING = re.compile(f"{_DIGIT}{_CHANGED}|{_CHANGED}{_DIGIT}")
_DASHES = characters("dash") + "⁻"
_AS_DIGITS = str.maketrans(CHANGED_DIGITS)


def one_tone_each(present: set[str], convention: Convention) -> Callable[[str], str]:
    """What leaves one number of each pair, in a list that has these characters."""
    digits = {DIGITS[char] for char in present if char in DIGITS}
    categories = not digits.isdisjoint("6789")

    def chosen(pair: re.Match[str]) -> str:
        dash = pair["sign"] and pair["sign"].strip() in _DASHES
        single = len(pair["citation"]) == len(pair["changed"]) == 1
        if dash and single and not (categories or convention.sandhi):
            raise Refusal(
                f"a contour or a changed tone: write {pair[0]} with no dash, or give --sandhi"
            )
        return pair[convention.sandhi or "changed"]

    def unchanged(form: str) -> str:
        if digits and not convention.sandhi and _LAST_SUBSCRIPT.search(form):
            raise Refusal(
                "a tone or the number of a homonym: "
                f"to read {form[-1]} say --sandhi changed, or else --additions drop"
            )
        form = PAIR.sub(chosen, form)
        if found := _TOUCHING.search(form):
            raise Refusal(f"two kinds of digit in one number: {found[0]}")
        return form.translate(_AS_DIGITS)

    return unchanged
