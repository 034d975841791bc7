"""Where in a table the forms and the glosses are, and which rows are wanted."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import notations
from mlverify.formats.wordlist.headings import FORM, GLOSSES, LANGUAGE, is_metadata, key_of
from mlverify.formats.wordlist.notations.detection import Ambiguous, detect
from mlverify.formats.wordlist.notations.symbols import Refusal, attempt
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import REPEAT, NotText, Row, cell
from mlverify.formats.wordlist.variants import Additions, variants
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError, did_you_mean
lazy from mlverify.formats.wordlist.notations import accent, shows_tone, spread
lazy from mlverify.model.wording import counted

_ANY = "*"
_FIGURE = re.compile(r"[-0-9.,/:? ]*([0-9][Ee][-+]?[0-9]+)?|#[A-Z/0]+[!?]?|NA|N/A|n/a|NaN|NULL")


@dataclass
class Columns:
    """A table under its header, which is empty if it has none. `notes` grows with each choice."""

    header: list[str]
    rows: list[Row]
    notes: list[str]
    # What a format may know of its own columns:
    candidates: list[int] = field(default_factory=list)  # those that may hold the forms
    ranked: bool = False  # the first candidate that shows tone is taken, whatever the others show
    glosses: int | None = None
    segments: int | None = None  # the one that is in CLDF's segments
    repeats: set[int] = field(default_factory=set)  # those whose cells may have several values
    aliases: dict[str, list[int]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.keys = list(map(key_of, self.header))
        self.width = max(
            len(self.header), max((len(cells) for _, cells in timed(self.rows)), default=0)
        )

    def add(self, heading: str, aliases: Iterable[str]) -> int:
        """Give the next column its heading, and other names by which it may be asked for."""
        column = len(self.header)
        self.header.append(heading)
        self.keys.append(key_of(heading))
        self.width = max(self.width, column + 1)
        for alias in set(map(key_of, aliases)):
            self.aliases.setdefault(alias, []).append(column)
        return column

    def title(self, column: int) -> str:
        return cell(self.header, column) or str(column + 1)

    def find(self, name: str, fits: Callable[[int], bool] | None = None) -> int:
        """Of several columns that have this name as an alias, the one that fits is meant."""
        key = key_of(name).removeprefix("\\")
        found = [at for at, heading in enumerate(self.header) if heading == name]
        found = found or [at for at, heading in enumerate(self.keys) if heading == key]
        if len(found) > 1:
            numbers = " and ".join(str(at + 1) for at in found)
            raise InputError(f"columns {numbers} are all called {name}; choose by number")
        found = found or self.aliases.get(key, [])
        if len(found) > 1 and len(fitting := list(filter(fits, found)) if fits else []) == 1:
            return fitting[0]
        if len(found) > 1:
            raise InputError(f"{name} may be {' or '.join(map(self.title, found))}; say which")
        if found:
            return found[0]
        if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= self.width:
            return int(name) - 1
        known = ", ".join(map(self.title, range(min(self.width, 40))))
        hint = did_you_mean(name, self.header)
        if not self.header and self.rows:  # it may be a header, with none of the usual headings
            _, first = self.rows[0]
            hint = f"; the first row has {', '.join(text[:30] for text in first[:40])}"
        raise InputError(f"there is no column {name}; the columns are {known}{hint}")

    def keep(self, where: tuple[str, ...]) -> None:
        wanted: dict[int, list[str]] = defaultdict(list)
        for name, _, value in (pair.partition("=") for pair in where):
            wanted[self.find(name.strip(), partial(self._has, value))].append(value)
        everything = self.rows
        for column, values in wanted.items():
            keys = {
                text: self._keys(text, column) for text in timed(self._values(column, everything))
            }
            present = set(chain.from_iterable(timed(keys.values())))
            allowed = set(map(key_of, values))
            if _ANY in allowed - present:
                continue
            for value in values:
                if key_of(value) not in present:
                    known = list(keys)[:5_000]
                    hint = did_you_mean(value, known) or f"; it has {', '.join(known[:8])}"
                    raise InputError(f"no row has {self.title(column)}={value}{hint}")
            self.rows = [row for row in timed(self.rows) if keys[cell(row[1], column)] & allowed]
        if where:
            if not self.rows:
                raise InputError(f"no row has all of {', '.join(where)}")
            self.notes.append(f"kept {len(self.rows):,} of {counted(len(everything), 'row')}")

    def _keys(self, text: str, column: int) -> set[str]:
        """What a cell matches: a field that is repeated has each of its values."""
        return set(map(key_of, [text, *text.split(REPEAT)] if column in self.repeats else [text]))

    def _has(self, value: str, column: int) -> bool:
        texts = timed(self._values(column, self.rows))
        return any(key_of(value) in self._keys(text, column) for text in texts)

    def note_languages(self, parted_by: list[int]) -> None:
        """Warn of rows from several languages, unless the caller is to tell them apart."""
        columns = [column for column, key in enumerate(self.keys) if LANGUAGE.fullmatch(key)]
        if set(columns) & set(parted_by):
            return
        if {"language_id", "language_name"} <= set(self.keys):  # they tell the same
            columns.remove(self.keys.index("language_name"))
        for column in columns:
            names = {key_of(text): text for text in self._values(column, self.rows) if text}
            if len(names) > 1:
                example = f"--where '{self.title(column)}={next(iter(names.values()))}'"
                self.notes.append(f"the rows mix {len(names)} languages; choose one with {example}")

    @staticmethod
    def _values(column: int, rows: list[Row]) -> list[str]:
        return list(dict.fromkeys(cell(cells, column) for _, cells in timed(rows)))

    def gloss(self, convention: Convention, forms: int) -> int | None:
        if convention.gloss:
            return self.find(convention.gloss, lambda column: column == self.glosses)
        if self.glosses is not None:
            return self.glosses
        named = (self.keys.index(name) for name in GLOSSES if name in self.keys)
        taken = [forms, self.find(convention.accent)] if convention.accent else [forms]
        others = [column for column in range(self.width) if column not in taken]
        only_other = others[0] if len(others) == 1 else None
        return next((column for column in named if column != forms), only_other)

    def forms(self, convention: Convention, alphabet: Alphabet | None) -> int:
        """The column of forms, if only one can be meant."""
        if convention.column:
            return self.find(convention.column)
        if len(self.candidates) == 1:
            return self.candidates[0]
        sample = [cells for _, cells in spread(self.rows, 150)]
        headed = range(len(self.header) or self.width)
        columns = [at for at in headed if not is_metadata(cell(self.keys, at))]
        if {"form", "value", "language_id"} <= set(self.keys):  # CLDF: Form is Value, cleaned
            columns.remove(self.keys.index("value"))
        if self.candidates:
            columns = self.candidates
        else:
            taken = [self.find(name) for name in (convention.gloss, convention.accent) if name]
            columns = [column for column in columns if column not in taken]
        if self.width == 1:
            return 0
        texts = {at: [cell(row, at) for row in sample] for at in columns}
        named = [at for at in columns if FORM.fullmatch(cell(self.keys, at))]
        # Numbers and single letters may be anything, so only a heading makes them tones.
        likely = [at for at in columns if at in named or not all(map(_is_code, texts[at]))]
        figures = [at for at in columns if at not in named and all(map(_is_figure, texts[at]))]
        if len(columns) == 1 and not figures:
            return columns[0]
        readings = {at: _trial(texts[at], convention, alphabet) for at in likely}
        scores = {at: sum(map(bool, words)) for at, words in readings.items()}
        enough = max(max(scores.values(), default=0) / 3, len(sample) / 10)
        toned = [at for at in likely if scores[at] >= enough]
        if self.ranked:
            return (toned or columns)[0]
        if toned and all(readings[at] == readings[toned[0]] for at in toned):
            return toned[0]
        candidates = toned or self.candidates or named or columns or list(range(self.width))
        if len(candidates) == 1 and candidates[0] not in figures:
            return candidates[0]
        shown = (f"{self.title(at)} ({self._example(at)})" for at in candidates[:12])
        raise InputError(f"choose the column of forms with --column: {', '.join(shown)}")

    def _example(self, column: int) -> str:
        texts = [cell(cells, column) for _, cells in self.rows[:200]]
        return next(filter(shows_tone, texts), max(texts, key=bool))[:30]


def _is_figure(text: str) -> bool:
    """A number or a date, or what a program writes where it has none."""
    return isinstance(text, NotText) or bool(_FIGURE.fullmatch(text))


def _is_code(text: str) -> bool:
    return _is_figure(text) or (len(text) == 1 and text.isascii())


def _trial(
    cells: list[str], convention: Convention, alphabet: Alphabet | None
) -> list[Word | None]:
    """The reading of each cell that marks some tone, with unmarked TBUs let pass."""
    forms = list(map(_first_variant, timed(cells)))
    written = [form for form in forms if form]
    if convention.accent:
        return [attempt(accent.MORAE, form) for form in forms]
    lenient = Convention(mark=convention.mark, unmarked="U", floating="drop")
    try:
        name = detect(written, lenient, alphabet)
    except Ambiguous as doubt:
        name = doubt.plainer
    if name is None:
        return [None] * len(cells)
    lenient = replace(lenient, notation=name, mark=() if name == "tones" else lenient.mark)
    try:
        notation = notations.choose(written, lenient, alphabet)
    except InputError:
        return [None] * len(cells)
    words = [attempt(notation, form) if form else None for form in forms]
    if name != "diacritics" and 4 * sum(map(bool, words)) < 3 * sum(map(shows_tone, written)):
        return [None] * len(cells)  # labels such as w12, a few of which pass for tones
    return [word if word and set(word) != {"U"} else None for word in words]


def _first_variant(text: str) -> str:
    if isinstance(text, NotText):
        return ""
    try:
        return variants(text, Additions(drop=True))[0].text
    except Refusal:
        return ""
