"""The actions that maps are made of: rewrite rules, relabellings, listed pairs and transducers.

Each has no output for a word with a symbol that it does not know, and leaves the empty word empty.
"""

from dataclasses import replace
from functools import cached_property
from itertools import groupby, product
from typing import Literal, NamedTuple

from mlverify.model.alphabet import END, IDENTITY, START, Alphabet, Symbol, Word
from mlverify.model.frozen import frozen, frozen_by_identity
from mlverify.model.lexicon import Entry
from mlverify.model.logic import Formula, Variable
from mlverify.model.reading import Reading
from mlverify.model.regex import Concat, Regex, reverse, single_symbols

Direction = Literal["left-to-right", "right-to-left"]
ANYWHERE = Concat(())  # the context that always holds


@frozen_by_identity
class Rule:
    """target → result / before _ after. Contexts may hold edge marks."""

    target: Regex | None  # None inserts
    result: Word
    before: Regex
    after: Regex
    source: str

    def mirrored(self) -> Rule:
        edges = {START: END, END: START}
        return Rule(
            self.target and reverse(self.target, edges),
            self.result[::-1],
            reverse(self.after, edges),
            reverse(self.before, edges),
            self.source,
        )

    @cached_property
    def after_backwards(self) -> Regex:
        return reverse(self.after, {})


@frozen_by_identity
class Rewriting:
    """Rules that apply in one scan. With a direction, the context behind is read on the output."""

    alphabet: Alphabet
    rules: tuple[Rule, ...]
    direction: Direction | None
    source: str

    @cached_property
    def mirrored(self) -> Rewriting:
        """For a right-to-left scan: the left-to-right one that does the same to mirror images."""
        rules = tuple(rule.mirrored() for rule in self.rules)
        return replace(self, rules=rules, direction="left-to-right")


NewTones = tuple[str | None, ...]  # for each tone of a symbol, what it becomes; None if deleted


@frozen_by_identity
class MelodyRewriting:
    """Rules that take a tone to a tone or delete it, and keep the lines."""

    alphabet: Alphabet
    tones: Rewriting  # over the tones
    source: str

    def respelt(self, symbol: Symbol, new: NewTones) -> Word | None:
        """What a symbol becomes with these tones; None if the alphabet has no such symbol."""
        if new == symbol.tones:
            return (symbol.name,)
        tones = tuple(tone for tone, _ in groupby(filter(None, new)))
        if not tones and not symbol.is_tbu:
            return ()
        wanted = tones, symbol.heavy, symbol.role
        fitting = [s for s in self.alphabet if (s.tones, s.heavy, s.role) == wanted]
        plain_first = sorted(fitting, key=lambda each: each.apart)
        return (plain_first[0].name,) if fitting else None

    def possibilities(self, symbol: Symbol) -> list[NewTones]:
        """What the rules might do to a symbol's tones, whatever their contexts."""
        return list(product(*(self._fates[tone] for tone in symbol.tones)))

    @cached_property
    def _fates(self) -> dict[str, dict[str | None, None]]:
        fates: dict[str, dict[str | None, None]] = {t: {t: None} for t in self.alphabet.tones.names}
        for rule in self.tones.rules:
            for tone in single_symbols(rule.target) or ():
                fates[tone][rule.result[0] if rule.result else None] = None
        return fates

    @cached_property
    def may_lack_a_symbol(self) -> bool:
        return any(
            self.respelt(symbol, new) is None
            for symbol in self.alphabet
            for new in self.possibilities(symbol)
        )


@frozen
class Case:
    """x → symbol if condition."""

    variable: Variable
    symbol: str
    condition: Formula
    source: str


@frozen_by_identity
class Relabelling:
    """Each TBU takes the symbol of the first case that holds of it in the input, or stays."""

    alphabet: Alphabet
    cases: tuple[Case, ...]
    source: str


class Pair(NamedTuple):
    input: Word
    output: Word
    entries: tuple[Entry, Entry] | None = None  # the two forms in a table's row


@frozen_by_identity
class Pairs:
    alphabet: Alphabet
    rows: tuple[Pair, ...]
    reading: Reading | None = None

    @cached_property
    def outputs(self) -> dict[Word, list[Word]]:
        found: dict[Word, list[Word]] = {}
        for word, output in dict.fromkeys(row[:2] for row in self.rows):
            found.setdefault(word, []).append(output)
        return found


Arc = tuple[Word, int]  # what is written, and the next state


@frozen_by_identity
class Transduction:
    """A transducer from an AT&T file, in which each arc reads one symbol. State 0 starts."""

    alphabet: Alphabet
    arcs: tuple[dict[str, tuple[Arc, ...]], ...]
    endings: tuple[tuple[Word, ...], ...]  # for each state, what may be written last
    source: str
    mentioned: frozenset[str] | None = None  # with identity arcs, the symbols that they leave out
    settings: tuple[tuple[str, str], ...] = ()  # how the file was read, as att() takes them

    def step(self, state: int, symbol: str) -> tuple[Arc, ...]:
        if self.mentioned is None or symbol in self.mentioned:
            return self.arcs[state].get(symbol, ())
        return tuple(
            (tuple(symbol if each == IDENTITY else each for each in written), target)
            for written, target in self.arcs[state].get(IDENTITY, ())
        )


Action = Rewriting | MelodyRewriting | Relabelling | Pairs | Transduction
