"""Symbols, words and ARs as a spec must spell them, in quotes where they need those."""

from dataclasses import replace

from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError
from mlverify.spec.cursor import NAME, STATEMENTS

# Where a word or a factor may stand, these would be taken for keywords.
_KEYWORDS = {*STATEMENTS, "in", "not", "contains", "avoids", "melody", "subsequence", "tier"}


def in_quotes(text: str) -> str:
    return '"' + " ".join(text.splitlines()).replace("\\", "\\\\").replace('"', '\\"') + '"'


def symbol_text(name: str) -> str:
    return name if NAME.fullmatch(name) and name.casefold() not in _KEYWORDS else in_quotes(name)


def word_text(alphabet: Alphabet, word: Word) -> str:
    """A word or a factor."""
    return alphabet.spell(tuple(s if s in (START, END) else symbol_text(s) for s in word))


def ar_text(ar: AR) -> str:
    tones = replace(ar.tones, labels=tuple(map(symbol_text, ar.tones.labels)))
    return str(replace(ar, tones=tones))


def alphabet_text(alphabet: Alphabet) -> str:
    return " ".join(_declaration(symbol, alphabet) for symbol in alphabet)


def _declaration(symbol: Symbol, alphabet: Alphabet) -> str:
    if symbol == Symbol.level(symbol.name):
        return symbol_text(symbol.name)
    if symbol.role == "boundary":
        return f"{symbol_text(symbol.name)}(boundary)"
    if "|" in symbol.tones:
        raise InputError(f"the tone | of {symbol.name} cannot be written in a spec")
    parts = [part if part == "|" else symbol_text(part) for part in symbol.expansion]
    if alphabet.tones.separator or any(part.startswith('"') for part in parts):
        text = ".".join(parts).replace("|.", "|")
        if len(symbol.tones) == 1 and len(symbol.tones[0]) > 1:
            text += "."  # a dot marks that the tones are given one by one
    else:
        text = "".join(parts)
    if text == "boundary":
        text = ".".join(parts)
    kind = ", heavy" if symbol.heavy else ", floating" if symbol.role == "floating" else ""
    return f"{symbol_text(symbol.name)}({text}{kind})"
