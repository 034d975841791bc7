"""Lists in which each character is a symbol, whose words are known without reading them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.lexicon import Lexicon, ToneStrings

_TONE_LETTERS = Alphabet(tuple(map(Symbol.level, "HLMFR")))  # only their names matter


def read_plain(forms: Sequence[Any], declared: Alphabet | None) -> Lexicon | None:
    """What `read_forms` would give by the usual convention; None if the forms need reading."""
    try:
        text = "".join(forms)
    except TypeError:  # not all are strings
        return None
    alphabet = declared or _TONE_LETTERS
    symbols = [name for name in alphabet.names if name in text]
    # To the readers, punctuation may mean variants or edges, and other letters may be normalised.
    if not (text.isascii() and "".join(symbols).isalnum() and alphabet.is_plain(text)):
        return None
    if max(map(len, forms)) > limits.WORD:
        return None
    entries = ToneStrings(forms)
    # The notation, the alphabet and the notes depend only on the symbols and the empty forms.
    brief = read_forms(symbols + [""] * (len(forms) - len(entries)), Convention(), declared)
    if brief.spelt or brief.entries != ToneStrings(symbols):
        return None
    return replace(brief, entries=entries)
