"""Parsing counts, rankings, and sets of constraints."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from mlverify.automata.compile import to_dfa
from mlverify.automata.rankings.winners import Winners
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.definitions import mldy
from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.melody import may_repeat
from mlverify.model.pattern import (
    Listed,
    Map,
    Optimal,
    Pattern,
    bare,
    finite_state,
    name_of,
    of_one_step,
    taught_up_to,
)
from mlverify.model.ranking import (
    Count,
    Embeddings,
    Occurrences,
    Ranking,
    Tuples,
    Unfaithful,
    Violable,
)
from mlverify.model.unread import doubt
from mlverify.model.views import View
from mlverify.spec import rules, words
from mlverify.spec.cursor import GAP, LETTER, NAME, Cursor
from mlverify.spec.logic import SentenceParser
from mlverify.spec.regex import Names
from mlverify.verify.claims import CanDerive

_COUNT = re.compile(rf"count(?={GAP}*\{{|{GAP}+(?:melody|tier|subsequence|ar|logic)\b)", re.I)
_RANKED_NAME = re.compile(rf"{LETTER}+{GAP}*(?:>|≫|»|\))")
_DOMINATES = (">>", "≫", "»")


@dataclass(frozen=True)
class RankingParser:
    """It is lent the parts of the expression parser that rankings need."""

    cursor: Cursor
    alphabet: Alphabet
    names: Names
    defined: Collection[str]  # the file's constraints
    lookup: Callable[[str], Violable]
    pattern: Callable[[], Pattern]
    view: Callable[[], View]
    at_pairs: Callable[[], bool]

    def constraint(self) -> Violable:
        cursor, start = self.cursor, self.cursor.at
        if cursor.take(_COUNT, "`count`"):
            count = self._count()
            return Violable(cursor.since(start), count, cursor.since(start))
        name = cursor.need(NAME, "the name of a constraint")[0]
        with cursor.blaming(start):
            return constraint_called(name, self.defined, self.lookup)

    def _count(self) -> Count:
        cursor, alphabet = self.cursor, self.alphabet
        if cursor.accept("logic"):
            cursor.expect("(")
            parser = SentenceParser(cursor, alphabet)
            tuples = Tuples(parser.counted_variables(), parser.formula())
            cursor.expect(")")
            return tuples
        if cursor.accept("ar"):
            return Embeddings(words.set_of_ars(cursor, alphabet))
        if self.at_pairs():
            cursor.expect("{")
            return Unfaithful(tuple(dict.fromkeys(cursor.listed(self._change, "}"))))
        at, view = cursor.at, self.view()
        if not view.contiguous:
            raise cursor.error("to count subsequences, write count logic(x, y: x < y and …)", at)
        return Occurrences(view, words.set_of_factors(cursor, view.alphabet(alphabet)))

    def _change(self) -> tuple[str, str]:
        cursor, at = self.cursor, self.cursor.at
        old = rules.input_word(cursor, self.alphabet, self.names)
        cursor.expect("->")
        new = rules.replacement(cursor, self.alphabet, self.names)
        if len(old) != 1 or len(new) != 1 or not all(self.alphabet[s].is_tbu for s in old + new):
            raise cursor.error("a candidate replaces the symbol of one TBU by that of another", at)
        return old[0], new[0]

    def optimal(self) -> Optimal | Map:
        cursor, start = self.cursor, self.cursor.at
        cursor.expect("optimal")
        cursor.expect("(")
        given = melodies = None
        if not cursor.peek(_COUNT) and not cursor.peek(_RANKED_NAME):
            at, given = cursor.at, self.pattern()
            with cursor.blaming(at):
                melodies = melodies_of(given, self.alphabet)
            cursor.expect(",")
        constraints = [self.constraint()]
        while cursor.expect(*_DOMINATES, ")") != ")":
            constraints.append(self.constraint())
        found, source = ranking(self.alphabet, constraints, melodies), cursor.since(start)
        optimal = Optimal(self.alphabet, found, source, Winners(found), given)
        return optimal if given else of_one_step(source, optimal)


def constraint_called(
    name: str, defined: Collection[str], lookup: Callable[[str], Violable]
) -> Violable:
    if name in defined:
        return lookup(name)
    known = f"; the constraints are {', '.join(islice(defined, 20))}" if defined else ""
    hint = did_you_mean(name, defined) or known or "; write a count, as in count {HH}"
    raise InputError(f"unknown constraint {name}{hint}")


def ranking(
    alphabet: Alphabet, constraints: Sequence[Violable], melodies: tuple[Word, ...] | None
) -> Ranking:
    limits.whole_number("the number of constraints", len(constraints), 1, limits.CONSTRAINTS)
    names = [constraint.name for constraint in constraints]
    for constraint in constraints:
        if names.count(constraint.name) > 1:
            raise InputError(f"{constraint.name} is given twice")
        if melodies is not None and isinstance(constraint.count, Unfaithful):
            raise InputError(
                f"{constraint.name} counts changes to an input word, and a melody is no such "
                "input; leave out the constraint, or the melodies"
            )
    return Ranking(alphabet, tuple(constraints), melodies)


def melodies_of(pattern: Pattern, alphabet: Alphabet) -> tuple[Word, ...]:
    """A word stands for the tones of its symbols in turn, as it does in `associate`."""
    name = name_of(pattern)
    if doubt(pattern).either or taught_up_to(pattern):
        raise InputError(f"{name} rests on data that are not whole, so it cannot give the melodies")
    if not finite_state(pattern) or (dfa := to_dfa(pattern)).longest() is None:
        raise InputError(f"a ranking takes finitely many melodies, and {name} has no end to them")
    listed = list(islice(dfa.words(), limits.RANKED_MELODIES + 1))
    limits.whole_number("the number of melodies", len(listed), 1, limits.RANKED_MELODIES)
    melodies = [
        tuple(t for symbol in word for t in pattern.alphabet[symbol].tones) for word in listed
    ]
    for melody in melodies:
        if unknown := [tone for tone in melody if tone not in alphabet.tones]:
            raise InputError(f"no symbol of the alphabet has the tone {unknown[0]}")
        if twice := [a for a, b in pairwise(melody) if a == b and not may_repeat(alphabet, a)]:
            spelt = alphabet.tones.spell(melody)
            raise InputError(f"no word has the melody {spelt}, as two {twice[0]}s in a row are one")
    return tuple(dict.fromkeys(melodies))


def can_derive(
    alphabet: Alphabet,
    constraints: Sequence[Violable],
    target: Pattern | Map,
    melodies: Pattern | None,
) -> CanDerive:
    """A word list is a sample of the winners. So are listed words, if no melodies are given."""
    if isinstance(target, Map):
        if melodies is not None:
            raise InputError(f"{target.name} is a map, which takes no melodies")
        return CanDerive(ranking(alphabet, constraints, None), target, False)
    listed = bare(target)
    if melodies is not None:
        is_sample = isinstance(listed, Listed) and listed.reading is not None
        found = ranking(alphabet, constraints, melodies_of(melodies, alphabet))
        return CanDerive(found, target, is_sample)
    if not isinstance(listed, Listed) or not listed.words:
        raise InputError(
            f"{name_of(target)} is a pattern, so its melodies are needed: "
            "`from {H, HL}` in a claim, or --melodies"
        )
    own = dict.fromkeys(mldy(listed.alphabet, w) for w in listed.alphabet.sorted(listed.words))
    return CanDerive(ranking(alphabet | listed.alphabet, constraints, tuple(own)), target, True)
