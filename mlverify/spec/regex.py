"""Parsing regular expressions, by themselves or as the parts of a rule."""

import re
from collections.abc import Callable, Collection

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, UnknownSymbol
from mlverify.model.counting import ALWAYS, ceilings, comparisons, counters
from mlverify.model.frozen import frozen
from mlverify.model.pattern import Counted, Regular
from mlverify.model.regex import (
    Concat,
    Either,
    OneOf,
    Power,
    Regex,
    Repeat,
    nodes,
    shortest,
    single_symbols,
)
from mlverify.spec.cursor import NAME, QUOTED, REGEX, Cursor, unquoted
lazy from mlverify.spec import conditions
lazy from mlverify.spec.words import known_symbol

_REGEX = re.compile(REGEX)
_QUOTED = re.compile(QUOTED)
_SIGN = re.compile(r"[*+?{^]")
_COUNTER = re.compile(r"[a-z]")


@frozen
class Names:
    """The patterns that an expression may use by name, and each one as an expression."""

    known: Collection[str]
    regex: Callable[[str], Regex]


def regular(cursor: Cursor, alphabet: Alphabet, names: Names) -> Regular | Counted:
    start = cursor.at
    if not (found := cursor.take(_REGEX, "a regular expression")):
        raise cursor.error("this regular expression has no closing /")
    inside = Cursor(cursor.text, cursor.file, found.start() + 1, found.end() - 1)
    regex = RegexParser(inside, alphabet, names).whole(start)
    inside.finish()
    if not (counting := counters(regex, ALWAYS)):
        return Regular(alphabet, regex, cursor.since(start))
    condition = conditions.condition(cursor, counting) if cursor.accept("where") else ALWAYS
    # A counter of the condition alone is of use only as a multiple; otherwise it is a slip.
    terms = [term for comparison in comparisons(condition) for term in comparison.terms]
    known = {*counting, *(name for name, factor in terms if abs(factor) > 1)}
    if stray := [name for name, _ in terms if name not in known]:
        raise cursor.error(
            f"{stray[0]} is in the condition, but counts nothing in the expression", start
        )
    with cursor.blaming(start):
        limits.whole_number(
            "the number of counters", len(ceilings(regex, condition, 1)), 1, limits.COUNTERS
        )
    return Counted(alphabet, regex, condition, cursor.since(start))


def _measured(regex: Regex, known: dict[Regex, tuple[int, int]]) -> tuple[int, int]:
    """Its symbols, with repetitions and names written out; and its depth."""
    if regex not in known:
        if isinstance(regex, OneOf):
            known[regex] = 1, 0
        elif isinstance(regex, Concat | Either):
            parts = [_measured(part, known) for part in regex.parts]
            known[regex] = sum(size for size, _ in parts), 1 + max(depth for _, depth in parts)
        else:
            size, depth = _measured(regex.body, known)
            copies = max(1, regex.most or regex.least) if isinstance(regex, Repeat) else 1
            known[regex] = size * copies, depth + 1
    return known[regex]


class RegexParser:
    """In a rule, an expression ends at one of the `stops`, and # stands for the `edge`.

    The symbols that are `off_tier` are declared, but a context on a tier cannot see them.
    """

    def __init__(
        self,
        cursor: Cursor,
        alphabet: Alphabet,
        names: Names,
        stops: str = "",
        edge: str | None = None,
        off_tier: Alphabet | None = None,
    ) -> None:
        self._cursor, self._alphabet, self._names = cursor, alphabet, names
        self._stops, self._edge, self._off_tier = stops, edge, off_tier

    def whole(self, start: int) -> Regex:
        regex = self._either()
        size, depth = _measured(regex, {})
        if size > limits.REGEX:
            message = f"written out, the expression is past the limit of {limits.REGEX:,} symbols"
            raise self._cursor.error(message, start)
        if depth > 3 * limits.NESTING + 3:
            message = f"written out, its nesting is past the limit of {limits.NESTING} levels"
            raise self._cursor.error(message, start)
        return regex

    @property
    def at_a_stop(self) -> bool:
        return self._cursor.done or self._cursor.text[self._cursor.at] in self._stops

    def _either(self) -> Regex:
        parts = [self._sequence()]
        while self._cursor.accept("|"):
            parts.append(self._sequence())
        return parts[0] if len(parts) == 1 else Either(tuple(parts))

    def _sequence(self) -> Regex:
        parts = [self._repeated()]
        while not self.at_a_stop and self._cursor.text[self._cursor.at] not in "|)":
            parts.append(self._repeated())
        return parts[0] if len(parts) == 1 else Concat(tuple(parts))

    def _repeated(self) -> Regex:
        cursor = self._cursor
        body, at = self._atom(), cursor.at
        sign = cursor.accept("*", "+", "?", "{", "^")
        if sign is None:
            return body
        regex: Regex
        if sign == "{":
            least = 0 if cursor.text.startswith(",", cursor.at) else self._count(0)
            most: int | None = least
            if cursor.accept(","):
                most = None if cursor.text.startswith("}", cursor.at) else self._count(least)
            cursor.expect("}")
            regex = Repeat(body, least, most)
        elif sign == "^":
            if self._stops:
                raise cursor.error("a rule cannot count", at)
            regex = Power(body, cursor.need(_COUNTER, "a counter (one lower-case letter)")[0])
            if not shortest(body, {}):
                raise cursor.error("what a counter repeats must not be able to be empty", at)
        else:
            regex = Repeat(body, 1 if sign == "+" else 0, 1 if sign == "?" else None)
        if cursor.peek(_SIGN):  # elsewhere L+? is a lazy L+, and L^n+1 a sum
            raise cursor.error("two repetition signs in a row; put brackets around the first")
        return regex

    def _count(self, least: int) -> int:
        return self._cursor.number("the repetition count", least, limits.REPETITION)

    def _atom(self) -> Regex:
        cursor, alphabet, at = self._cursor, self._alphabet, self._cursor.at
        match cursor.accept("(", "[", "."):
            case "(":
                with cursor.nested():
                    regex = self._either()
                cursor.expect(")")
                return regex
            case "[":
                negated, symbols = cursor.accept("^"), self._members()
                while not cursor.accept("]"):
                    cursor.accept(",")
                    symbols |= self._members()
                return OneOf(frozenset(alphabet.rank.keys() - symbols) if negated else symbols)
            case ".":
                neighbours = cursor.text[at - 1] + cursor.text[at + 1 : at + 2]
                between = NAME.fullmatch(neighbours) and not {*neighbours} & {*self._stops}
                if alphabet.separator and between:
                    message = (
                        "here . means any symbol: put a space in its place, or on each side of it"
                    )
                    raise cursor.error(message, at)
                return OneOf(frozenset(alphabet.names))
        return self._named() or OneOf(frozenset({self.symbol()}))

    def _members(self) -> frozenset[str]:
        at = self._cursor.at
        if (regex := self._named()) is None:
            return frozenset({self.symbol()})
        if (symbols := single_symbols(regex)) is None:
            raise self._cursor.error("between [ and ], a name must stand for single symbols", at)
        return symbols

    def _named(self) -> Regex | None:
        """What can be read as symbols is read so, even if it is also a name."""
        cursor, at = self._cursor, self._cursor.at
        run = cursor.peek(NAME) if self._names.known else None
        if run is None:
            return None
        ends = [end for end, sign in enumerate(run[0]) if sign in self._stops]
        spellings = [run[0], *(run[0][:end] for end in reversed(ends))]
        name = next((each for each in spellings if each in self._names.known), None)
        if name is None or self._alphabet.spells(name):
            return None
        with cursor.blaming(at):
            regex = self._names.regex(name)
        used = {
            symbol for node in nodes(regex) if isinstance(node, OneOf) for symbol in node.symbols
        }
        if foreign := sorted(used.difference(self._alphabet.names)):
            raise cursor.error(f"{name} has the symbol {foreign[0]}, which cannot stand here", at)
        cursor.move(at + len(name))
        return regex

    def symbol(self) -> str:
        cursor, alphabet, at = self._cursor, self._alphabet, self._cursor.at
        if quoted := cursor.peek(_QUOTED):
            self._require_on_tier(unquoted(quoted[0]), at)
            cursor.move(quoted.end())
            return known_symbol(cursor, quoted[0], at, alphabet)
        letters = NAME.match(cursor.text, at, min(cursor.end, at + alphabet.longest))
        if letters and not self.at_a_stop and (symbol := alphabet.symbol_at(letters[0], 0)):
            cursor.move(at + len(symbol))
            return symbol
        if self._edge and cursor.accept("#"):
            return self._edge
        sign = cursor.text[at : at + 1]
        if self._stops and sign == "#":
            raise cursor.error("# stands only in a rule's context")
        if sign and sign in "#^$" and not self._stops:
            raise cursor.error(
                "a regular expression matches the whole word, and takes no edge marks"
            )
        if self._stops and sign in ("∅", "Ø"):
            raise cursor.error(
                f"{sign} may mean nothing or a toneless TBU: write ε for the one, "
                "and for the other a symbol that is declared as in 0()"
            )
        if self.at_a_stop and not cursor.done:
            raise cursor.error(f"expected a symbol, but found {sign!r}")
        found = cursor.need(NAME, "a symbol")
        if self._off_tier and (symbol := self._off_tier.symbol_at(found[0], 0)):
            self._require_on_tier(symbol, at)
        raise cursor.error(UnknownSymbol(found[0][0], found[0], alphabet).message, at)

    def _require_on_tier(self, symbol: str, at: int) -> None:
        if self._off_tier and symbol in self._off_tier:
            raise self._cursor.error(
                f"{symbol} is not on the tier, so a context cannot see it; add it to tier(…)", at
            )
