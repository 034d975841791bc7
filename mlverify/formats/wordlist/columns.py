"""Where in a table the header, the forms and the glosses are, and which rows are wanted."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import pairwise

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import notations
from mlverify.formats.wordlist.notations import shows_tone, spread
from mlverify.formats.wordlist.notations.symbols import Refusal
from mlverify.formats.wordlist.tables import Row, plural
from mlverify.formats.wordlist.variants import variants
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InputError, did_you_mean

_FORM = re.compile(
    r"(word[ _]?)?forms?|(head)?words?|lx|lexeme|lemma|entry|citation|value|ipa|segments|tokens"
    r"|(tones?|tonal)([ _]?(pattern|string|shape|melody)s?)?|melody|pattern|transcription"
    r"|pronunciation|phon[a-z]*|orthography|spelling|pinyin|mot|forme|palabra|forma|wort"
)
_GLOSSES = (
    *("gloss", "ge", "meaning", "english", "translation", "definition", "de", "concept"),
    *("glosses", "sense", "french", "spanish", "glose", "glosa", "gn", "parameter_id"),
)
_LANGUAGE = re.compile("language([ _]?(id|name))?|doculect|variety|dialect")
_OTHER = re.compile(r"(.*[ _])?(id|no\.?)|notes?|comments?|source|pos|count|freq(uency)?|cognacy")
_TOP = 30  # a header is looked for in this many rows


def _key(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _is_metadata(name: str) -> bool:
    """Whether a heading says that its column holds something other than the forms."""
    return name in _GLOSSES or bool(_LANGUAGE.fullmatch(name) or _OTHER.fullmatch(name))


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


@dataclass
class Columns:
    """A table under its header, which is empty if it has none. `notes` grows with each choice."""

    header: list[str]
    rows: list[Row]
    notes: list[str]

    def __post_init__(self) -> None:
        self.keys = list(map(_key, self.header))
        self.width = max(len(self.header), max((len(cells) for _, cells in self.rows), default=0))

    def title(self, column: int) -> str:
        return cell(self.header, column) or str(column + 1)

    def find(self, name: str) -> int:
        key = _key(name).removeprefix("\\")
        found = [at for at, heading in enumerate(self.header) if heading == name]
        found = found or [at for at, heading in enumerate(self.keys) if heading == key]
        if len(found) > 1:
            numbers = " and ".join(str(at + 1) for at in found)
            raise InputError(f"columns {numbers} are all called {name}; choose by number")
        if found:
            return found[0]
        if re.fullmatch("[0-9]{1,6}", name) and 1 <= int(name) <= self.width:
            return int(name) - 1
        known = ", ".join(map(self.title, range(min(self.width, 40))))
        hint = did_you_mean(name, self.header)
        raise InputError(f"there is no column {name}; the columns are {known}{hint}")

    def keep(self, where: tuple[str, ...]) -> None:
        wanted: dict[int, list[str]] = defaultdict(list)
        for name, _, value in (pair.partition("=") for pair in where):
            wanted[self.find(name.strip())].append(value)
        everything = self.rows
        for column, values in wanted.items():
            keys = {text: _key(text) for text in self._values(column, everything)}
            for value in values:
                if _key(value) not in keys.values():
                    hint = did_you_mean(value, keys) or f"; it has {', '.join(list(keys)[:8])}"
                    raise InputError(f"no row has {self.title(column)}={value}{hint}")
            allowed = set(map(_key, values))
            self.rows = [row for row in self.rows if keys[cell(row[1], column)] in allowed]
        if where:
            if not self.rows:
                raise InputError(f"no row has all of {', '.join(where)}")
            self.notes.append(f"kept {len(self.rows):,} of {plural(len(everything), 'row')}")
        for column, key in enumerate(self.keys):
            if _LANGUAGE.fullmatch(key) and len(names := self._values(column, self.rows)) > 1:
                example = f"--where '{self.title(column)}={names[0]}'"
                self.notes.append(f"the rows mix {len(names)} languages; choose one with {example}")

    @staticmethod
    def _values(column: int, rows: list[Row]) -> list[str]:
        return list(dict.fromkeys(cell(cells, column) for _, cells in rows))

    def gloss(self, convention: Convention, forms: int) -> int | None:
        if convention.gloss:
            return self.find(convention.gloss)
        named = (self.keys.index(name) for name in _GLOSSES if name in self.keys)
        other = 1 - forms if self.width == 2 else None
        return next((column for column in named if column != forms), other)

    def forms(self, convention: Convention, alphabet: Alphabet | None) -> int:
        """The column of forms, if only one can be meant."""
        if convention.column:
            return self.find(convention.column)
        sample = [cells for _, cells in spread(self.rows, 150)]
        columns = [at for at in range(self.width) if not _is_metadata(cell(self.keys, at))]
        if {"form", "value", "language_id"} <= set(self.keys):  # CLDF: Form is Value, cleaned
            columns.remove(self.keys.index("value"))
        if convention.gloss and (gloss := self.find(convention.gloss)) in columns:
            columns.remove(gloss)
        if self.width == 1 or len(columns) == 1:
            return columns[0] if columns else 0
        readings = {
            at: _trial([cell(r, at) for r in sample], convention, alphabet) for at in columns
        }
        scores = {at: sum(map(bool, words)) for at, words in readings.items()}
        named = [at for at in columns if _FORM.fullmatch(cell(self.keys, at))]
        # Bare numbers may be anything, so they are tones only if nothing else is.
        counts = [
            at for at in columns if all(cell(r, at).isdecimal() for r in sample if cell(r, at))
        ]
        if any(scores[at] for at in columns if at not in counts):
            scores |= {at: 0 for at in counts if at not in named}
        best = max(scores.values(), default=0)
        toned = [at for at in columns if scores[at] and 3 * scores[at] >= best]
        candidates = toned or named or columns or list(range(self.width))
        if len(candidates) == 1 or (
            toned and all(readings[at] == readings[toned[0]] for at in toned)
        ):
            return candidates[0]
        shown = (f"{self.title(at)} ({self._example(at)})" for at in candidates[:12])
        raise InputError(f"choose the column of forms with --column: {', '.join(shown)}")

    def _example(self, column: int) -> str:
        texts = [cell(cells, column) for _, cells in self.rows[:200]]
        return next(filter(shows_tone, texts), max(texts, key=bool))[:30]


def _trial(
    cells: list[str], convention: Convention, alphabet: Alphabet | None
) -> list[Word | None]:
    """The reading of each cell that marks some tone, with unmarked TBUs let pass."""
    forms = list(map(_first_variant, cells))
    written = [form for form in forms if form]
    lenient = Convention(mark=convention.mark, unmarked="U")
    try:
        name = notations.detect(written, lenient, alphabet)
    except notations.Ambiguous:
        name = "diacritics"
    if name is None:
        return [None] * len(cells)
    lenient = replace(lenient, notation=name, mark=() if name == "tones" else lenient.mark)
    notation = notations.choose(written, lenient, alphabet)
    words = [notations.attempt(notation, form) if form else None for form in forms]
    return [word if word and set(word) != {"U"} else None for word in words]


def _first_variant(text: str) -> str:
    try:
        return variants(text)[0].text
    except Refusal:
        return ""


def under_header(rows: list[Row], convention: Convention, notes: list[str]) -> Columns:
    """Part the data from a header and from any title above it."""
    at = _header_row(rows, convention)
    header = [] if at is None else rows[at][1]
    start = _title_rows(rows) if at is None else at
    if start:
        text = " ".join(filter(None, rows[0][1]))[:40]
        notes.append(f"passed over {plural(start, 'title line')}, from line {rows[0][0]}: {text}")
    if at is None:
        return Columns([], rows[start:], notes)
    notes.append(f"line {rows[at][0]} is the header")
    data = [row for row in rows[at + 1 :] if row[1] != header]
    if repeats := len(rows) - at - 1 - len(data):
        notes.append(f"passed over {plural(repeats, 'repeat')} of the header")
    return Columns(header, data, notes)


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _header_row(rows: list[Row], convention: Convention) -> int | None:
    asked = (convention.column, convention.gloss, *(p.partition("=")[0] for p in convention.where))
    names = {_key(name) for name in asked if name and not name.strip().isdecimal()}
    usual = _usual_width(rows)
    top = [(at, cells) for at, (_, cells) in enumerate(rows[:_TOP])]
    wide = [(at, cells) for at, cells in top if 2 * _filled(cells) > usual]
    for at, cells in wide + top:
        if names & set(map(_key, cells)):
            return at
    for at, cells in wide:
        keys = [_key(text) for text in cells if text]
        known = sum(bool(_FORM.fullmatch(key)) or _is_metadata(key) for key in keys)
        if any(map(shows_tone, cells)) and known < 2:
            break
        if known:
            return at
    # Headings that we do not know: capitalised, or words, above cells that are neither.
    if usual > 1 and len(wide) > 1 and not any(map(shows_tone, (first := wide[0][1]))):
        below = [cells for _, cells in wide[1:]]
        for column, heading in enumerate(first):
            texts = [text for cells in below if (text := cell(cells, column))]
            if heading[:1].isalpha() and texts and all(text.isdecimal() for text in texts):
                return wide[0][0]
        capitals = [all(text[0].isupper() for text in cells if text) for _, cells in wide]
        if capitals[0] and not any(capitals[1:]):
            return wide[0][0]
    return None


def _usual_width(rows: list[Row]) -> int:
    widths = sorted(_filled(cells) for _, cells in spread(rows, 100))
    return widths[len(widths) // 2] if widths else 0


def _title_rows(rows: list[Row]) -> int:
    """Lines that show no tone, and are too narrow for the table or are set off above a list."""
    if _usual_width(rows) > 1:
        data = (_filled(cells) > 1 or any(map(shows_tone, cells)) for _, cells in rows[:_TOP])
        return next((at for at, is_data in enumerate(data) if is_data), 0)
    for at, ((line, cells), (next_line, _)) in enumerate(pairwise(rows[:4])):
        if any(map(shows_tone, cells)) or not re.search(r"\w{3} .*\w{3}", " ".join(cells)):
            break
        if next_line > line + 1:
            return at + 1
    return 0
