"""Lists in which each character is a symbol, whose words are known without reading them."""

from collections.abc import Sequence
from typing import Any

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol

_TONE_LETTERS = (*map(Symbol.level, "HLM"), Symbol("F", ("H", "L")), Symbol("R", ("L", "H")))


def plain_strings(
    forms: Sequence[Any], declared: Alphabet | None
) -> tuple[Alphabet, list[str]] | None:
    """The alphabet that reading would give, and the distinct words; None if they need reading."""
    try:
        distinct = dict.fromkeys(forms)
        distinct.pop("", None)
        words = list(distinct)
        text = "".join(words)
    except TypeError:  # not all are strings
        return None
    if not words or max(map(len, words)) > limits.WORD:
        return None
    alphabet = declared or Alphabet(tuple(s for s in _TONE_LETTERS if s.name in text))
    # To the readers, punctuation may mean variants or edges, and other letters may be normalised.
    names = "".join(alphabet.names)
    if names.isascii() and names.isalnum() and alphabet.is_plain(text):
        return alphabet, words
    return None
