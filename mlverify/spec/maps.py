"""Parsing the forms of maps, and of the patterns that are made with them."""

from collections.abc import Callable, Collection
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from mlverify.formats.convention import Convention
from mlverify.model.alphabet import IDENTITY, Alphabet, Symbol
from mlverify.model.errors import InputError
from mlverify.model.frozen import frozen
from mlverify.model.pattern import (
    Image,
    Lesson,
    Listed,
    Map,
    Named,
    Or,
    Pattern,
    Regular,
    Sources,
    Step,
    bare,
    cascade,
    finite_state,
    of_one_step,
    require_function,
    restriction,
    taught_up_to,
)
from mlverify.model.regex import Concat, Either, OneOf, Regex
from mlverify.model.rules import Pair, Pairs, Transduction
from mlverify.model.unread import doubt
from mlverify.spec.cursor import Cursor
from mlverify.spec.regex import Names
lazy from mlverify.automata.association import Association, associated
lazy from mlverify.automata.compile import step_transducer, to_dfa
lazy from mlverify.automata.elimination import to_regex
lazy from mlverify.automata.images import ImageSearch, require_symbols
lazy from mlverify.automata.kernel.rational import disagreement
lazy from mlverify.formats.wordlist.pairs import read_pairs
lazy from mlverify.spec import rules, words


@frozen
class MapParser:
    """It is lent the parts of the expression parser that maps need."""

    cursor: Cursor
    alphabet: Alphabet
    declared: Alphabet | None
    names: Names
    pattern: Callable[[], Pattern]
    map: Callable[[], Map]
    file: Callable[[Collection[str]], tuple[Path, dict[str, Any]]]

    def rule(self) -> Map:
        action = rules.rules(self.cursor, self.alphabet, self.names)
        return of_one_step(action.source, action)

    def listed_pairs(self) -> Pairs:
        """The cursor stands after the opening brace."""
        cursor = self.cursor

        def pair() -> Pair:
            word = rules.input_word(cursor, self.alphabet, self.names)
            cursor.expect("->")
            output = rules.replacement(cursor, self.alphabet, self.names)
            if cursor.text.startswith("/", cursor.at):
                raise cursor.error("a listed pair has no context; for a rule, write rule {…}")
            return Pair(word, output)

        return Pairs(self.alphabet, tuple(cursor.listed(pair, "}")))

    def table(self) -> Map:
        start = self.cursor.at
        self.cursor.expect("pairs")
        known = [field.name for field in fields(Convention) if field.name != "column"]
        path, settings = self.file(["from", "to", *known])
        if "from" not in settings or "to" not in settings:
            raise InputError('pairs needs its two columns, as in from="UR", to="SR"')
        columns = str(settings.pop("from")), str(settings.pop("to"))
        pairs = read_pairs(path, columns, Convention(**settings), self.declared)
        return of_one_step(self.cursor.since(start), pairs)

    def image(self, map: Map, start: int) -> Image:
        """The cursor stands after M(."""
        inputs = self.pattern()
        self.cursor.expect(")")
        restricted = cascade(map.name, [restriction(inputs), *map.steps])
        require_symbols(restricted)
        source = self.cursor.since(start)
        return Image(restricted.alphabet, restricted, source, ImageSearch(restricted))

    def sources(self) -> Sources:
        cursor, start = self.cursor, self.cursor.at
        cursor.expect("sources")
        cursor.expect("(")
        map = self.map()
        cursor.expect(",")
        restricted = cascade(map.name, [*map.steps, restriction(self.pattern())])
        cursor.expect(")")
        require_symbols(restricted)
        require_function(restricted)
        source = cursor.since(start)
        return Sources(restricted.alphabet, restricted, source, ImageSearch(restricted))

    def associate(self) -> Named:
        cursor, start = self.cursor, self.cursor.at
        cursor.expect("associate")
        cursor.expect("(")
        at, melodies = cursor.at, self.pattern()
        if not finite_state(melodies):
            raise cursor.error("melodies that count cannot be associated", at)
        if cursor.accept(")"):
            raise cursor.error("associate needs a direction: left-to-right or right-to-left", start)
        cursor.expect(",")
        how = cursor.at
        if (direction := rules.direction(cursor)) is None:
            raise cursor.unexpected()
        alphabet = self.alphabet | melodies.alphabet
        rest: Symbol | None = None
        excess = None
        while cursor.expect(",", ")") == "," and not cursor.accept(")"):
            at, setting = cursor.at, cursor.expect("rest", "excess")
            cursor.expect("=")
            if (rest if setting == "rest" else excess) is not None:
                raise cursor.error(f"{setting} is given twice", at)
            if setting == "excess":
                excess = cursor.expect("delete", "contour")
            elif len(word := words.word(cursor, alphabet)) == 1 and alphabet[word[0]].is_tbu:
                rest = alphabet[word[0]]
            else:
                raise cursor.error("rest is the symbol of one TBU", at)
        dfa = associated(
            to_dfa(melodies), alphabet, Association(direction, rest, excess == "delete")
        )
        name = cursor.since(start)
        settings = cursor.since(how).removesuffix(")")
        acceptor = replace(dfa.acceptor(name), association=(melodies, settings))
        return Named(alphabet, name, acceptor, Lesson(melodies, monotone=True))


def transduction(name: str, action: Transduction) -> Map:
    """Refused unless it is a function."""
    alphabet = action.alphabet | Alphabet.of([IDENTITY] if action.mentioned else [])
    machine = step_transducer(Step(name, action), alphabet)
    if word := disagreement(machine, machine, alphabet.names):
        first, second = (action.alphabet.spell(each) or "ε" for each in machine.outputs(word)[:2])
        raise InputError(
            f"{action.source} gives the input {action.alphabet.spell(word)} two outputs, "
            f"{first} and {second}".replace(IDENTITY, "?")
        )
    return of_one_step(name, action)


def as_regex(name: str, pattern: Pattern) -> Regex:
    """For a name inside a regular expression. An expression stands as it is written."""
    if doubt(pattern).either or taught_up_to(pattern):
        raise InputError(f"{name} rests on data that are not whole, so it cannot stand here")
    pattern = bare(pattern)
    if isinstance(pattern, Regular):
        return pattern.regex
    if isinstance(pattern, Or):
        return Either(tuple(as_regex(name, part) for part in pattern.parts))
    if isinstance(pattern, Listed) and pattern.words:
        spelt = ([OneOf(frozenset({s})) for s in w] for w in pattern.alphabet.sorted(pattern.words))
        return Either(tuple(each[0] if len(each) == 1 else Concat(tuple(each)) for each in spelt))
    if finite_state(pattern) and (regex := to_regex(to_dfa(pattern))):
        return regex
    raise InputError(f"{name} cannot be written as a short regular expression")
