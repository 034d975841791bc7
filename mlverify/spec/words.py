"""Parsing alphabets, words, factors and ARs."""

import re
from collections.abc import Iterator
from sys import intern

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, UnknownSymbol, Word, with_edges
from mlverify.model.ar import AR, HEAVY, LIGHT, TBU, Line, Tier, surface, weights
from mlverify.model.errors import InputError
from mlverify.spec.cursor import LETTER, QUOTED, Cursor, unquoted

_PIECE = rf"(?:{LETTER}|#|{QUOTED})(?:{LETTER}|[#.]|{QUOTED})*"
WORD = re.compile(rf"{_PIECE}(?:[^\S\n]+(?:\.[^\S\n]+)?{_PIECE})*")  # it never spans lines
SYMBOL = re.compile(rf"{LETTER}+|{QUOTED}")
_RUN = re.compile(rf"(?:{LETTER}|{QUOTED})+")
_DOTTED = re.compile(r"(#?)([A-Za-z0-9.]{1,200})(#?),\s*")
_SYMBOLS = re.compile(rf'({QUOTED})|[^\s."“]+|["“]')
_DECLARED = re.compile(rf"({SYMBOL.pattern})(?:\(((?:{QUOTED}|[^()\n])*+)\))?")
_EXPANSION = re.compile(rf'{QUOTED}|[|,]|[^\s.|,"“]+|["“]')
_LI = re.compile(r"\(\s*([^()\[\],]*?)\s*,\s*\[")
_TBUS = {
    **dict.fromkeys(("σ", "s", "μ", "µ"), TBU),
    **dict.fromkeys(("σμ", "σµ", "light"), LIGHT),
    **dict.fromkeys(("σμμ", "σµµ", "heavy"), HEAVY),
}


def alphabet(cursor: Cursor) -> Alphabet:
    """The symbols up to the end of the line."""
    declared: dict[str, re.Match[str]] = {}
    if cursor.on_new_line:
        raise cursor.error("expected the symbols on this line", cursor.last)
    while not declared or not (cursor.done or cursor.on_new_line):
        found = cursor.need(_DECLARED, "a symbol")
        if unquoted(found[1]) in (START, END):
            raise cursor.error(f"{found[1]} is kept for the word edge", found.start())
        if declared.setdefault(unquoted(found[1]), found) is not found:
            raise cursor.error(f"the symbol {found[1]} is declared twice", found.start())
        if not cursor.on_new_line:
            cursor.accept(",")
    if len(declared) > limits.SYMBOLS:
        raise cursor.error(f"the alphabet is past the limit of {limits.SYMBOLS:,} symbols")
    levels = Alphabet.of(name for name, found in declared.items() if found[2] is None)
    symbols = []
    for name, found in declared.items():
        with cursor.blaming(found.start(2)):
            symbols.append(levels[name] if found[2] is None else _expanding(name, found[2], levels))
    return Alphabet(tuple(symbols))


def _expanding(name: str, text: str, levels: Alphabet) -> Symbol:
    parts, kind = _EXPANSION.findall(text), "light"
    if parts == ["boundary"] and "boundary" not in levels:
        return Symbol(name, (), role="boundary")
    if "," in parts:
        parts, kind = parts[: parts.index(",")], " ".join(parts[parts.index(",") + 1 :])
    if kind not in ("heavy", "light", "floating"):
        raise InputError(
            f"expected `heavy`, `light` or `floating` after the comma in {name}({text})"
        )
    if kind == "floating" and not parts:
        raise InputError(f"a floating symbol has a tone, as in {name}(L, floating)")
    if not all(part == "|" or SYMBOL.fullmatch(part) for part in parts) or parts[-1:] == ["|"]:
        raise InputError(f"expected tones in {name}({text}), each perhaps with | before it")
    tones = text.partition(",")[0].strip()
    if not re.search(r'[\s."“]', tones):  # written solid: declared tones, or else letters
        known = [re.escape(level) for level in sorted(levels.names, key=len, reverse=True)]
        parts = re.findall("|".join([r"\|", *known, r".[\u0300-\u036f]*"]), tones)
    limits.whole_number("the number of tones in a symbol", len(parts), 0, limits.NESTING)
    expansion = list(map(unquoted, parts))
    if '"|"' in parts or {START, END} & set(expansion):
        raise InputError(f"| and the edge marks cannot be tones of {name}")
    return Symbol.expanding(
        name, expansion, kind == "heavy", "floating" if kind == "floating" else "tbu"
    )


def split(cursor: Cursor, text: str, at: int, symbols: Alphabet) -> Word:
    word: list[str] = []
    for found in _SYMBOLS.finditer(text):
        if found[1]:
            word.append(known_symbol(cursor, found[1], at + found.start(), symbols))
            continue
        try:
            word += symbols.split(found[0])
        except UnknownSymbol as error:
            offset = found.start() + error.at
            message = UnknownSymbol(text[offset], text, symbols).message
            raise cursor.error(message, at + offset) from None
    if len(word) > limits.WORD:
        raise cursor.error(f"the word is past the limit of {limits.WORD:,} symbols", at)
    return tuple(word)


def known_symbol(cursor: Cursor, quoted: str, at: int, symbols: Alphabet) -> str:
    if (symbol := unquoted(quoted)) not in symbols:
        raise cursor.error(UnknownSymbol(symbol, symbol, symbols).message, at)
    return symbol


def word_in(cursor: Cursor, found: re.Match[str], symbols: Alphabet) -> Word:
    """A word that has been taken already; the papers' #HL# is the word HL."""
    text, at = found[0].rstrip(), found.start()
    if len(text) > 2 and text[0] == text[-1] == "#":
        text, at = text[1:-1], at + 1
    word = split(cursor, text, at, symbols)
    if not word:
        raise cursor.error("a word has at least one symbol", found.start())
    return word


def word(cursor: Cursor, symbols: Alphabet) -> Word:
    return word_in(cursor, cursor.need(WORD, "a word"), symbols)


def factor(cursor: Cursor, symbols: Alphabet) -> Word:
    cursor.accept("*")  # as the literature marks what is forbidden
    found = cursor.need(WORD, "a factor")
    start, inner = found[0].startswith("#"), found[0].removeprefix("#")
    end, inner = inner.endswith("#"), inner.removesuffix("#")
    at = found.start() + 1 if start else found.start()
    if mark := next((m for m in re.finditer(f"{QUOTED}|#", inner) if m[0] == "#"), None):
        message = "# stands only at an end of a factor"
        raise cursor.error(message, at + mark.start())
    word = split(cursor, inner, at, symbols)
    if not word and not (start and end):
        raise cursor.error("# alone is in every word; put a symbol beside it", found.start())
    if start:
        word = (START, *word)
    return (*word, END) if end else word


def set_of_factors(cursor: Cursor, symbols: Alphabet) -> tuple[Word, ...]:
    cursor.expect("{")
    factors = list(_dotted_factors(cursor, symbols))
    factors += cursor.listed(lambda: factor(cursor, symbols), "}")
    return tuple(dict.fromkeys(factors))


def _dotted_factors(cursor: Cursor, symbols: Alphabet) -> Iterator[Word]:
    """As many as are written like `#11.35,`: a saved grammar may have a million of them."""
    names, at = frozenset(symbols.names), cursor.at
    if not "".join(names).isalnum():  # a symbol might reach across a dot
        return
    while (found := _DOTTED.match(cursor.text, at, cursor.end)) and names.issuperset(
        inner := found[2].split(".")
    ):
        limits.tick()
        yield with_edges(tuple(map(intern, inner)), bool(found[1]), bool(found[3]))
        at = found.end()
    cursor.move(at)


def set_of_symbols(cursor: Cursor, symbols: Alphabet, close: str) -> Word:
    """Up to the closing bracket, in the alphabet's order."""
    chosen = {name for each in cursor.listed(lambda: word(cursor, symbols), close) for name in each}
    return tuple(name for name in symbols.names if name in chosen)


def starts_ar(cursor: Cursor) -> bool:
    return cursor.text.startswith("<", cursor.at, cursor.end) or bool(cursor.peek(_LI))


def ar(cursor: Cursor, symbols: Alphabet) -> AR:
    """`<tones | TBUs | lines>`, or Li's shorthand."""
    if li := cursor.take(_LI, "Li's shorthand"):
        tones = Tier.unbroken(split(cursor, li[1], li.start(1), symbols.tones))
        lines = cursor.listed(lambda: _pair(cursor, len(tones)), "]")
        cursor.expect(")")
        tbus = Tier.unbroken([TBU] * max((tbu + 1 for _, tbu in lines), default=0))
        return AR(tones, tbus, tuple(sorted(set(lines))))
    cursor.expect("<")
    tones = _tier(cursor, symbols, True)
    tbus = _tier(cursor, symbols, False)
    lines = []
    while not cursor.accept(">"):
        lines.append(_line(cursor, len(tones), len(tbus), "-"))
        cursor.accept(",")
    return AR(tones, tbus, tuple(sorted(set(lines))))


def set_of_ars(cursor: Cursor, symbols: Alphabet) -> tuple[AR, ...]:
    cursor.expect("{")
    return tuple(dict.fromkeys(cursor.listed(lambda: ar(cursor, symbols), "}")))


def ar_or_word(cursor: Cursor, symbols: Alphabet) -> AR:
    return ar(cursor, symbols) if starts_ar(cursor) else surface(symbols, word(cursor, symbols))


def _pair(cursor: Cursor, tones: int) -> Line:
    cursor.expect("(")
    line = _line(cursor, tones, limits.WORD, ",")
    cursor.expect(")")
    return line


def _line(cursor: Cursor, tones: int, tbus: int, between: str) -> Line:
    def node(what: str, size: int) -> int:
        at, number = cursor.at, cursor.number(f"a {what}'s number", 1, limits.WORD)
        if number > size:
            raise cursor.error(f"there is no {what} {number}: the tier has {size}", at)
        return number - 1

    tone = node("tone", tones)
    cursor.expect(between)
    return tone, node("TBU", tbus)


def _tier(cursor: Cursor, symbols: Alphabet, tonal: bool) -> Tier:
    labels: list[str] = []
    start, end, gaps = bool(cursor.accept("#")), False, set()
    while not end and not cursor.text.startswith("|", cursor.at):
        if cursor.accept("...", "…"):
            gaps.add(len(labels))
        elif cursor.accept("#"):
            end = True
        else:
            found = cursor.need(_RUN, "a tone" if tonal else "σ")
            read = split(cursor, found[0], found.start(), symbols.tones) if tonal else None
            labels += read or _tbus(cursor, found, symbols)
    if len(labels) > limits.WORD:
        raise cursor.error(f"the tier is past the limit of {limits.WORD:,} nodes")
    cursor.expect("|")
    tier = Tier.unbroken(labels, start, end)
    return Tier(tier.labels, tuple(tight and i not in gaps for i, tight in enumerate(tier.tight)))


def _tbus(cursor: Cursor, found: re.Match[str], symbols: Alphabet) -> list[str]:
    names = [found[0]] if found[0] in _TBUS else list(found[0])
    if not all(name in _TBUS for name in names):
        message = f"expected σ (or s), σμ (light) or σμμ (heavy), but found {found[0]!r}"
        raise cursor.error(message, found.start())
    if _TBUS[names[0]] not in (TBU, *weights(symbols)):
        message = "the alphabet has no weights; declare a heavy symbol as in Hː(H, heavy)"
        raise cursor.error(message, found.start())
    return [_TBUS[name] for name in names]
