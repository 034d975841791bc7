"""Parsing rules."""

import re
from dataclasses import replace

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.positions import Automaton
from mlverify.model.regex import (
    Concat,
    OneOf,
    Regex,
    Repeat,
    reverse,
    shortest,
    single_symbols,
    substituted,
)
from mlverify.model.rules import (
    ANYWHERE,
    Case,
    Direction,
    MelodyRewriting,
    Relabelling,
    Rewriting,
    Rule,
)
from mlverify.spec.cursor import Cursor
from mlverify.spec.regex import Names, RegexParser
lazy from mlverify.spec import words
lazy from mlverify.spec.logic import SentenceParser

_ARROW = "-–—−→=>/,}"  # how one can begin, and what shows that it is mistyped or missing
_NOTHING = re.compile(r"(?:ε|ϵ|nothing)(?=\s*(?:[-–—−]>|[→=>/,}]))", re.I)
_PLACE = re.compile("_+")
_VARIABLE = re.compile(r"[^\s\-–—−→,{}]+")


def direction(cursor: Cursor) -> Direction | None:
    if cursor.accept("left-to-right"):
        return "left-to-right"
    return "right-to-left" if cursor.accept("right-to-left") else None


def rules(
    cursor: Cursor, alphabet: Alphabet, names: Names
) -> Rewriting | MelodyRewriting | Relabelling:
    """From the keyword `rule` to the closing brace."""
    start = cursor.at
    cursor.expect("rule")
    kind, tier = cursor.accept("logic", "melody", "tier"), alphabet
    if kind == "logic":
        cursor.expect("{")
        cases = cursor.listed(lambda: _case(cursor, alphabet, names), "}")
        return Relabelling(alphabet, tuple(cases), cursor.since(start))
    if kind == "tier":
        cursor.expect("(")
        tier = Alphabet(tuple(alphabet[s] for s in words.set_of_symbols(cursor, alphabet, ")")))
    way = direction(cursor)
    cursor.expect("{")

    def rule() -> Rule:
        at = cursor.at
        if kind == "melody":
            found = _rule(cursor, alphabet.tones, alphabet.tones, names)
            if not single_symbols(found.target) or len(found.result) > 1:
                raise cursor.error("a melody rule takes one tone to one tone, or to ε", at)
            return found
        found = _rule(cursor, alphabet, tier, names)
        if kind == "tier" and not single_symbols(found.target):
            raise cursor.error("the target of a rule on a tier is one symbol", at)
        return _seeing_only(found, tier, alphabet)

    listed_rules = tuple(cursor.listed(rule, "}"))
    source = cursor.since(start)
    if kind == "melody":
        return MelodyRewriting(
            alphabet, Rewriting(alphabet.tones, listed_rules, way, source), source
        )
    return Rewriting(alphabet, listed_rules, way, source)


def _rule(cursor: Cursor, symbols: Alphabet, tier: Alphabet, names: Names) -> Rule:
    start, target = cursor.at, None
    if not nothing(cursor, symbols):
        target = RegexParser(cursor, symbols, names, _ARROW).whole(start)
        if not shortest(target, {}):
            raise cursor.error("a target cannot be empty; to insert, write ε as the target", start)
    if not cursor.accept("->"):
        raise cursor.error("expected `->` between the target and what it becomes")
    result = replacement(cursor, symbols, names)
    if target is None and not result:
        raise cursor.error("this rule puts nothing in the place of nothing", start)
    before: Regex = ANYWHERE
    after: Regex = ANYWHERE
    if cursor.accept("/"):
        before = _context(cursor, symbols, tier, names, START)
        if not cursor.peek(_PLACE):
            raise cursor.error("a context needs `_` where the target stands", cursor.at)
        cursor.need(_PLACE, "`_`")
        after = _context(cursor, symbols, tier, names, END)
    return Rule(target, result, before, after, cursor.since(start))


def nothing(cursor: Cursor, symbols: Alphabet) -> bool:
    found = cursor.peek(_NOTHING)
    if found is None or found[0] in symbols:
        return False
    cursor.move(found.end())
    return True


def replacement(cursor: Cursor, symbols: Alphabet, names: Names, stops: str = "/,}") -> Word:
    if nothing(cursor, symbols):
        return ()
    parser = RegexParser(cursor, symbols, names, stops)
    word = [parser.symbol()]
    while not parser.at_a_stop:
        cursor.accept(".")
        word.append(parser.symbol())
    return tuple(word)


def input_word(cursor: Cursor, symbols: Alphabet, names: Names) -> Word:
    at = cursor.at
    if word := replacement(cursor, symbols, names, _ARROW):
        return word
    raise cursor.error("an input has at least one symbol", at)


def _context(cursor: Cursor, symbols: Alphabet, tier: Alphabet, names: Names, edge: str) -> Regex:
    off_tier = Alphabet(tuple(symbol for symbol in symbols if symbol.name not in tier))
    start, parser = cursor.at, RegexParser(cursor, tier, names, "_,}", edge, off_tier)
    if parser.at_a_stop:
        return ANYWHERE
    context = parser.whole(start)
    automaton = Automaton()
    outermost = automaton.first(context if edge == START else reverse(context, {}), frozenset())
    edges = {at for at, read in enumerate(automaton.reads) if edge in read}
    if edges and edges.isdisjoint(outermost):
        raise cursor.error(
            "nothing lies beyond the edge #, so this context never holds; "
            "for a boundary inside the string, declare a symbol as in %(boundary)",
            start,
        )
    return context


def _seeing_only(rule: Rule, tier: Alphabet, alphabet: Alphabet) -> Rule:
    """A context on a tier is a plain one that passes over the other symbols."""
    others = frozenset(alphabet.names).difference(tier.names)
    if not others:
        return rule
    passed = Repeat(OneOf(others), 0, None)
    return replace(
        rule,
        before=substituted(rule.before, lambda seen: Concat((seen, passed))),
        after=substituted(rule.after, lambda seen: Concat((passed, seen))),
    )


def _case(cursor: Cursor, alphabet: Alphabet, names: Names) -> Case:
    start, parser = cursor.at, SentenceParser(cursor, alphabet)
    variable = parser.about(cursor.need(_VARIABLE, "a variable")[0])
    cursor.expect("->")
    at, symbol = cursor.at, RegexParser(cursor, alphabet, names, ",}").symbol()
    if not alphabet[symbol].is_tbu:
        raise cursor.error(f"{symbol} is no TBU", at)
    cursor.expect("if")
    return Case(variable, symbol, parser.formula(), cursor.since(start))
