"""Telling a table's header, and any title above it, from its data."""

import re
from collections.abc import Sequence
from itertools import pairwise

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import shows_tone, spread, strings
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import Row, cell
from mlverify.model.lexicon import caseless
lazy from mlverify.model.wording import counted

FORM = re.compile(
    r"(word[ _]?)?forms?|(head)?words?|lx|lexeme|lemma|entry|citation|value|ipa|segments|tokens"
    r"|(tones?|tonal)([ _]?(pattern|string|shape|melody)s?)?|melody|pattern|transcription"
    r"|pronunciation|phon([eéo][a-zé]+)?|orthography|spelling|pinyin|mot|forme|palabra|forma|wort"
)
GLOSSES = (
    *("gloss", "ge", "meaning", "english", "translation", "definition", "de", "concept"),
    *("glosses", "sense", "french", "spanish", "glose", "glosa", "gn", "parameter_id"),
)
LANGUAGE = re.compile("language([ _]?(id|name))?|doculect|variety|dialect")
_OTHER = re.compile(r"(.*[ _])?(id|no\.?)|notes?|comments?|source|pos|count|freq(uency)?|.*cogna.*")
_TOP = 30  # a header is looked for in this many rows


def key_of(text: str) -> str:
    return " ".join(caseless(text).split())


def is_metadata(name: str) -> bool:
    """Whether a heading says that its column holds something other than the forms."""
    return name in GLOSSES or bool(LANGUAGE.fullmatch(name) or _OTHER.fullmatch(name))


def part_header(
    rows: list[Row], convention: Convention, notes: list[str], columns: Sequence[str]
) -> tuple[list[Row], list[str], list[Row]]:
    """The title lines, the header and the data. There may be no title and no header."""
    at = _header_row(rows, convention, columns)
    header = [] if at is None else rows[at][1]
    start = _title_rows(rows) if at is None else at
    if start:
        text = " ".join(filter(None, rows[0][1]))[:40]
        notes.append(f"passed over {counted(start, 'title line')}, from line {rows[0][0]}: {text}")
    if at is None:
        return rows[:start], [], rows[start:]
    notes.append(f"line {rows[at][0]} is the header")
    data = [row for row in timed(rows[at + 1 :]) if row[1] != header]
    if repeats := len(rows) - at - 1 - len(data):
        notes.append(f"passed over {counted(repeats, 'repeat')} of the header")
    return rows[:start], header, data


def looks_like_form(text: str) -> bool:
    """Whether a line above the data is more like a form than like a title."""
    if strings.is_letters(text):
        return True
    one_word = text[:1].isalpha() and not re.search(r"[\s=:_]", text)
    return (one_word and text.islower()) or (text[:1].islower() and shows_tone(text))


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _header_row(rows: list[Row], convention: Convention, columns: Sequence[str]) -> int | None:
    filtered = (pair.partition("=")[0] for pair in convention.where)
    asked = (convention.column, convention.gloss, convention.accent, *filtered, *columns)
    names = {key_of(name) for name in asked if name and not name.strip().isdecimal()}
    usual = usual_width(rows)
    top = [(at, cells) for at, (_, cells) in enumerate(rows[:_TOP])]
    wide = [(at, cells) for at, cells in top if 2 * _filled(cells) > usual]
    for at, cells in wide + top:
        if names & set(map(key_of, cells)):
            return at
    for at, cells in top[:3] if usual == 1 else ():
        if FORM.fullmatch(key_of("".join(cells))):
            return at
        if looks_like_form("".join(cells)):
            break
    for at, cells in wide:
        keys = [key_of(text) for text in cells if text]
        known = sum(bool(FORM.fullmatch(key)) or is_metadata(key) for key in keys)
        # One familiar word may be a form or a gloss, unless it is at the very top.
        first_and_plain = at == wide[0][0] and len(keys) > 1 and not any(map(shows_tone, cells))
        if known > 1 or (known and first_and_plain):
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


def usual_width(rows: list[Row]) -> int:
    widths = sorted(_filled(cells) for _, cells in spread(rows, 100))
    return widths[len(widths) // 2] if widths else 0


def _title_rows(rows: list[Row]) -> int:
    """Lines that show no tone, and are too narrow for the table or are set off above a list."""
    if usual_width(rows) > 1:
        data = (
            _filled(cells) > 1 or any(shows_tone(text) or looks_like_form(text) for text in cells)
            for _, cells in rows[:_TOP]
        )
        return next((at for at, is_data in enumerate(data) if is_data), 0)
    for at, ((line, cells), (next_line, _)) in enumerate(pairwise(rows[:4])):
        if any(map(shows_tone, cells)) or not re.search(r"\w{3} .*\w{3}", " ".join(cells)):
            break
        if next_line > line + 1:
            return at + 1
    return 0
