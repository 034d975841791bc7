"""Symbols, words, ARs, expressions and rules as a spec must spell them."""

from collections.abc import Iterable
from dataclasses import replace

from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.ar import AR
from mlverify.model.errors import InputError
from mlverify.model.regex import Concat, Either, OneOf, Power, Regex, Repeat
from mlverify.model.rules import Rule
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


def words_text(alphabet: Alphabet, words: Iterable[Word]) -> Iterable[str]:
    """The same for many."""
    if any(symbol_text(name) != name for name in alphabet.names):
        return (word_text(alphabet, word) for word in words)
    dot, lines = alphabet.separator, "\n".join(map(alphabet.separator.join, words))
    lines = lines.replace(START + dot + END, "##").replace(START + dot, "#").replace(dot + END, "#")
    return lines.split("\n") if lines else ()


def ar_text(ar: AR) -> str:
    labels = tuple(map(symbol_text, ar.tones.labels))
    return str(
        ar if labels == ar.tones.labels else replace(ar, tones=replace(ar.tones, labels=labels))
    )


def regex_text(alphabet: Alphabet, regex: Regex, tight: bool = False) -> str:
    match regex:
        case OneOf(symbols) if not symbols.isdisjoint((START, END)):
            others = symbols - {START, END}
            return f"(# | {regex_text(alphabet, OneOf(others))})" if others else "#"
        case OneOf(symbols):
            names = [symbol_text(name) for name in alphabet.names if name in symbols]
            if len(names) == 1:
                return names[0]
            if len(names) == len(alphabet.names):
                return "."
            every = " ".join(map(symbol_text, alphabet.names))
            return f"[{' '.join(names)}]" if names else f"[^{every}]"
        case Either(parts):
            text = " | ".join(regex_text(alphabet, part) for part in parts)
        case Concat(parts):
            text = " ".join(regex_text(alphabet, p, isinstance(p, Either)) for p in parts)
        case Power(body, counter):
            text = f"{regex_text(alphabet, body, True)}^{counter}"
        case Repeat(body, least, most):
            span = f"{{{least}}}" if least == most else f"{{{least},{most or ''}}}"
            sign = {(0, None): "*", (1, None): "+", (0, 1): "?"}.get((least, most), span)
            text = regex_text(alphabet, body, True) + sign
    return f"({text})" if tight else text


def output_text(alphabet: Alphabet, word: Word) -> str:
    """What stands after an arrow."""
    nothing = "nothing" if "ε" in alphabet else "ε"
    return " ".join(map(symbol_text, word)) or nothing


def rule_text(alphabet: Alphabet, rule: Rule) -> str:
    target = regex_text(alphabet, rule.target) if rule.target else output_text(alphabet, ())
    before, after = regex_text(alphabet, rule.before), regex_text(alphabet, rule.after)
    context = f" / {before} _ {after}" if before or after else ""
    return " ".join(f"{target} -> {output_text(alphabet, rule.result)}{context}".split())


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
