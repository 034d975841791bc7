"""Any text in LaTeX, under pdfLaTeX as well as LuaLaTeX and XeLaTeX.

The body keeps its Unicode. The preamble gives each character a stand-in, for where the engine or
its fonts lack it: a LaTeX accent, a symbol, or at worst its code point. So nothing vanishes.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

_ASCII = {c: f"\\{c}" for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "`": r"\textasciigrave{}",
    '"': r"\textquotedbl{}", "[": "{[}", "]": "{]}", "*": "{*}",
}  # fmt: skip
# Our own signs are commands, so that a figure needs nothing but TikZ and amssymb.
_SIGNS = {"σ": "sigma", "μ": "mu", "ε": "varepsilon", "≥": "geq", "≤": "leq", "×": "times"}
_SIGNS |= {"✓": "checkmark", "✗": "times", "★": "bigstar"}
_ESCAPES = str.maketrans(_ASCII | {c: rf"\ensuremath{{\{name}}}" for c, name in _SIGNS.items()})
_LIGATURE = re.compile(r"([-,'])(?=\1)")
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u",
    "\u0307": ".", "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d",
    "\u0327": "c", "\u0328": "k", "\u0331": "b",
}  # fmt: skip
_ACCENTED = re.compile(f"([^\\W\\d_σμε])([{''.join(_ACCENTS)}]+)")
_TONE_LETTERS = "˩˨˧˦˥"
_RAISED = dict(zip("⁰¹²³⁴⁵⁶⁷⁸⁹ʰʷʲⁿᵐˡ", "0123456789hwjnml", strict=True))
_GREEK = "αβγδθλπρτφχω"
# What follows \text in the names of the tipa package.
_TIPA = {
    "ɓ": "htb", "ɗ": "htd", "ƙ": "htk", "ɠ": "htg", "ɦ": "hth", "ɖ": "rtaild", "ʈ": "rtailt",
    "ɽ": "rtailr", "ɳ": "rtailn", "ɭ": "rtaill", "ʂ": "rtails", "ʐ": "rtailz", "ɛ": "epsilon",
    "ɔ": "openo", "ə": "schwa", "ɨ": "bari", "ʉ": "baru", "ɪ": "sci", "ʊ": "upsilon", "ʌ": "turnv",
    "ɑ": "scripta", "ɐ": "turna", "ɒ": "turnscripta", "ɯ": "turnm", "ɤ": "ramshorns", "ɵ": "baro",
    "ɜ": "revepsilon", "ʏ": "scy", "ɩ": "iota", "ʃ": "esh", "ʒ": "yogh", "ɕ": "ctc", "ʑ": "ctz",
    "ɲ": "ltailn", "ɱ": "ltailm", "ɣ": "gamma", "ɸ": "phi", "ʋ": "scriptv", "ɹ": "turnr",
    "ɾ": "fishhookr", "ʁ": "invscr", "ʀ": "scr", "ɬ": "beltl", "ɮ": "lyoghlig", "ʎ": "turny",
    "ɥ": "turnh", "ɡ": "scriptg", "ɟ": "bardotlessj", "ħ": "crh", "ʔ": "glotstop", "ǀ": "pipe",
    "ʕ": "revglotstop", "ˀ": "raiseglotstop", "ː": "lengthmark", "ˈ": "primstress",
    "ˌ": "secstress", "ǁ": "doublepipe", "ʘ": "bullseye",
}  # fmt: skip
_OTHERS = {
    "∼": r"$\sim$",
    "☞": r"\ding{43}",
    "▲": r"$\blacktriangle$",
    "▼": r"$\blacktriangledown$",
    "≫": r"$\gg$",
    "→": r"$\rightarrow$",
    "ʼ": "'",
    "ʻ": "`",
    "ꜜ": r"$^\downarrow$",
    "ꜛ": r"$^\uparrow$",
}


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    text = _LIGATURE.sub(r"\1\\/", unicodedata.normalize("NFC", text).translate(_ESCAPES))
    return text if text.isascii() else _ACCENTED.sub(lambda m: _accented(m[1], m[2]), text)


def _accented(letter: str, marks: str) -> str:
    """pdfLaTeX cannot put a mark on a letter that it has already set, nor one accent on another."""
    commands = sorted((_ACCENTS[mark] for mark in marks), key=lambda command: command in "dckb")
    for at, command in enumerate(commands):
        stacked = r"\stacked" if at > 0 and command not in "dckb" else ""
        letter = f"{stacked}\\{command}{{{letter}}}"
    return letter


def _stand_in(character: str) -> str:
    letter, *marks = list(unicodedata.normalize("NFD", character))
    number = rf"\codepoint{{{ord(character):04X}}}"
    if marks and letter.isascii() and letter.isalpha() and set(marks) <= _ACCENTS.keys():
        return _accented(letter, "".join(marks))
    if character in _TONE_LETTERS:
        return rf"\toneletter{{{_TONE_LETTERS.index(character) * 0.39:.2f}}}"
    if character in _RAISED:
        return rf"\textsuperscript{{{_RAISED[character]}}}"
    if "Ⓐ" <= character <= "ⓩ":
        return rf"\textcircled{{\scriptsize {unicodedata.normalize('NFKC', character)}}}"
    if character in _GREEK:
        name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
        return rf"\ensuremath{{\{name}}}"
    if character in _TIPA:
        return rf"\phonetic{{\text{_TIPA[character]}}}{{{number}}}"
    return _OTHERS.get(character, number)


def declarations(body: str) -> Iterator[str]:
    for character in sorted(c for c in set(body) if not c.isascii()):
        yield rf"\standin{{{character}}}{{{ord(character):04X}}}{{{_stand_in(character)}}}"
