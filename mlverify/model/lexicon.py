"""A word list as it was read: every form, with its tones or the reason that it has none."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import field
from functools import cached_property
from itertools import compress, repeat
from operator import attrgetter
from typing import NamedTuple

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.frozen import frozen
from mlverify.model.lazy import Lazy
lazy from mlverify.model.wording import counted

PHRASE_OPTIONS = "--phrases whole reads a phrase as one word, and --phrases split as several"


class Entry(NamedTuple):
    """One variant of one form. It has either `tones` or an `error`."""

    line: int  # the file's own line or row
    form: str  # as written, with all its variants
    gloss: str = ""
    tones: Word | None = None
    error: str | None = None  # "cause" or "cause: particulars"
    variant: str | None = None  # the part of `form` that was read, if it has several
    warning: str | None = None  # what was passed over in reading it
    phrase: bool = False  # it has several words, and is left out for that
    values: tuple[str, ...] = ()  # its row's cell in each of the columns that were asked for

    @property
    def text(self) -> str:
        return self.variant or self.form

    @property
    def cause(self) -> str | None:
        return self.error and self.error.partition(": ")[0]


class Syllable(NamedTuple):
    """The spelling of one symbol of an entry's tones."""

    text: str  # with its tone marks
    onset: str  # the one consonant just before the TBU, in lower case, if there is one


class ToneStrings(Lazy[Entry]):
    """The entries of forms that are their own tones, with one character for each symbol.

    Making them takes longer than learning or judging, which therefore use the `strings`.
    """

    def __init__(self, forms: Sequence[str]) -> None:
        """An empty form has a line, but no entry."""
        self.strings = forms
        self._lines: Sequence[int] = range(1, len(forms) + 1)
        if not all(forms):
            self.strings = list(filter(None, forms))
            self._lines = list(compress(self._lines, forms))
        super().__init__(_own_tones, self._lines, self.strings)

    @cached_property
    def first_lines(self) -> dict[str, int]:
        return dict(zip(reversed(self.strings), reversed(self._lines), strict=True))


def _own_tones(line: int, form: str) -> Entry:
    return Entry(line, form, "", tuple(form))


@frozen
class Lexicon:
    source: str
    notation: str  # a phrase that names what was read; always shown to the user
    alphabet: Alphabet
    entries: Sequence[Entry]
    notes: tuple[str, ...] = ()  # the column chosen, the rows passed over, and the like
    max_refused: float = 0.2  # the share of refusals past which the rest is no fair sample
    spelt: bool = True  # False if the forms are tone strings, which many words share
    speller: Callable[[Entry], tuple[Syllable, ...] | None] | None = field(
        default=None, compare=False, repr=False
    )

    def syllables(self, entry: Entry) -> tuple[Syllable, ...] | None:
        """One for each symbol of its tones; None for a tone string, or a form that was refused."""
        return self.speller(entry) if self.speller and entry.tones else None

    @property
    def plain(self) -> ToneStrings | None:
        return self.entries if isinstance(self.entries, ToneStrings) else None

    def _those(self, wanted: Callable[[Entry], object]) -> tuple[Entry, ...]:
        """The entries with something amiss, which a plain one never has."""
        return () if self.plain else tuple(filter(wanted, self.entries))

    @cached_property
    def phrases(self) -> tuple[Entry, ...]:
        """The entries that are left out as phrases, whether or not they could be read."""
        return self._those(attrgetter("phrase"))

    @cached_property
    def read(self) -> Sequence[Entry]:
        return self.plain or tuple(e for e in self.entries if e.tones is not None and not e.phrase)

    @cached_property
    def refused(self) -> tuple[Entry, ...]:
        return self._those(lambda e: e.tones is None and not e.phrase)

    @cached_property
    def warned(self) -> tuple[Entry, ...]:
        return self._those(lambda e: e.warning and e.tones is not None and not e.phrase)

    @property
    def remarks(self) -> tuple[str, ...]:
        """The notes, and the warnings and phrases too, for a result that has no table of them."""
        found = list(self.notes)
        if warned := self.warned:
            first = f"line {warned[0].line}: {warned[0].warning}"
            found.append(f"read {counted(len(warned), 'form')} with a warning ({first})")
        if phrases := self.phrases:
            first = f"line {phrases[0].line}: {phrases[0].text[:40]}"
            found.append(f"left out {counted(len(phrases), 'phrase')} ({first}); {PHRASE_OPTIONS}")
        return tuple(found)

    @cached_property
    def refusals(self) -> dict[str, int]:
        """How many entries each cause accounts for, commonest first."""
        return dict(Counter(entry.cause or "" for entry in self.refused).most_common())

    @cached_property
    def counted(self) -> Sequence[Entry]:
        """The entries that are different words: each tone string, but a spelt form only once."""
        if not self.spelt:
            return self.read
        first: dict[tuple[str, Word | None], Entry] = {}
        for entry in self.read:
            first.setdefault((entry.variant or entry.form, entry.tones), entry)
        return tuple(first.values())

    @cached_property
    def forms(self) -> list[Word]:
        """The tone string of each word that is counted, simplest first."""
        counts = Counter(entry.tones for entry in self.counted)
        return [*repeat(word, counts[word]) for word in self.words]

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """The distinct tone strings, simplest first."""
        return tuple(self.alphabet.sorted({entry.tones for entry in self.read if entry.tones}))

    def first_entry(self, word: Word) -> Entry:
        """Of those that were read with these tones."""
        if self.plain:
            form = "".join(word)
            return _own_tones(self.plain.first_lines[form], form)
        return self._first_entries[word]

    @cached_property
    def _first_entries(self) -> dict[Word | None, Entry]:
        return {entry.tones: entry for entry in reversed(self.read)}


def caseless(value: str) -> str:
    """A cell, such that letter case and Unicode's two spellings of an accent make no difference."""
    return unicodedata.normalize("NFC", value).casefold()
