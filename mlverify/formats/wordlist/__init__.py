"""Word lists as people keep them: file → table → column → variants → tones."""

import re
from collections.abc import Iterable, Sequence
from math import ceil
from pathlib import Path

from mlverify.formats import files
from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import tables, toolbox
from mlverify.formats.wordlist.columns import Columns
from mlverify.formats.wordlist.entries import Cell, lexicon_of
from mlverify.formats.wordlist.headings import part_header
from mlverify.formats.wordlist.notations import shows_tone, spread
from mlverify.formats.wordlist.notations.symbols import alphabet_of
from mlverify.formats.wordlist.tables import cell, plural
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place
from mlverify.model.lexicon import Lexicon

__all__ = ["plain_alphabet", "read_forms", "read_lexicon", "require_representative", "require_some"]


def read_lexicon(path: Path, convention: Convention, alphabet: Alphabet | None = None) -> Lexicon:
    """Read a plain list, a delimited table, a workbook or a Toolbox dictionary."""
    try:
        table, column, lines = _open(path, convention, alphabet)
        cells = _cells(table, column, lines, convention)
        segments = cell(table.keys, column) in ("segments", "tokens")
        return lexicon_of(str(path), cells, table.notes, convention, alphabet, segments)
    except InputError as error:
        raise InputError(error.message, error.place or Place(str(path))) from None


def read_forms(
    forms: Iterable[str], convention: Convention, alphabet: Alphabet | None = None
) -> Lexicon:
    """Read forms given one by one. An entry's line is its position, from 1."""
    given = [forms] if isinstance(forms, str) else list(forms)
    for form in given:
        if not isinstance(form, str):
            raise InputError(f"a form is a string, not {form!r}")
    cells: list[Cell] = [(n, f, "", None) for n, f in enumerate(map(str.strip, given), 1) if f]
    empty = len(given) - len(cells)
    notes = [f"passed over {plural(empty, 'empty form')}"] if empty else []
    return lexicon_of("the forms given", cells, notes, convention, alphabet)


def plain_alphabet(forms: Sequence[str], declared: Alphabet | None) -> Alphabet | None:
    """The alphabet of forms in which each character is one symbol; None if they need reading."""
    if not forms or max(map(len, forms)) > limits.WORD:
        return None
    text = "".join(forms)
    alphabet = declared or alphabet_of([name for name in "HLMFR" if name in text], None)
    return alphabet if alphabet.is_plain(text) else None


def require_some(lexicon: Lexicon) -> None:
    """Refuse a list of which nothing could be read."""
    if not lexicon.entries:
        raise InputError("there are no forms", Place(lexicon.source))
    if not lexicon.read:
        message = f"no form could be read, of {len(lexicon.entries):,}. {_commonest(lexicon)}"
        raise InputError(message, Place(lexicon.source))


def require_representative(lexicon: Lexicon) -> None:
    """Refuse to learn from what is left of a list: its gaps would be ours, not the language's."""
    place = Place(lexicon.source)
    total, refused = len(lexicon.entries), len(lexicon.refused)
    if not total:
        raise InputError("there are no forms", place)
    if lexicon.read and refused / total <= lexicon.max_refused:
        return
    message = (
        f"{refused:,} of {plural(total, 'form')} could not be read, so a grammar would mislead. "
        f"{_commonest(lexicon)}"
    )
    if lexicon.read:
        message += f". To learn from the rest, say --max-refused {ceil(100 * refused / total)}"
    raise InputError(message, place)


def _commonest(lexicon: Lexicon) -> str:
    cause, count = next(iter(lexicon.refusals.items()))
    example = next(entry for entry in lexicon.refused if entry.cause == cause)
    return f"{count:,} failed like {example.text[:40]} on line {example.line} ({example.error})"


def _open(
    path: Path, convention: Convention, alphabet: Alphabet | None
) -> tuple[Columns, int, dict[tuple[int, int], int]]:
    """The wanted rows, the column of forms, and the lines of any fields that have their own."""
    records = None
    if path.suffix.lower() in tables.WORKBOOKS:
        rows, notes = tables.workbook_table(path, convention)
    elif convention.sheet:
        raise InputError("--sheet is for workbooks, and this file is text")
    else:
        lines = re.split(r"\r\n?|\n", files.read_text(path, convention.encoding))
        records = toolbox.records(lines) if toolbox.is_toolbox(lines) else None
        rows, notes = (records.rows, []) if records else tables.text_table(lines, path)
    header, rows = (records.markers, rows) if records else part_header(rows, convention, notes)
    table = Columns(header, rows, notes)
    if not table.rows:
        raise InputError("there are no forms in it")
    table.keep(convention.where)
    headwords = records and any(shows_tone(cells[0]) for _, cells in spread(table.rows, 100))
    column = 0 if headwords and not convention.column else table.forms(convention, alphabet)
    if records:
        notes.append(f"read the field \\{table.title(column)} of each Toolbox record")
    elif table.width > 1:
        notes.append(f"read column {table.title(column)}")
    return table, column, records.lines if records else {}


def _cells(
    table: Columns, column: int, lines: dict[tuple[int, int], int], convention: Convention
) -> list[Cell]:
    gloss = table.gloss(convention, column)
    # A separator left unquoted shifts the cells after it, so another may stand in the form's place.
    width = len(table.header) or table.width
    shifted = "more cells than the header has: is a separator left unquoted?"
    cells: list[Cell] = [
        (
            lines.get((line, column), line) if lines else line,
            form,
            cell(row, gloss),
            shifted if len(row) > width and any(row[width:]) else None,
        )
        for line, row in table.rows
        if (form := cell(row, column))
    ]
    if not cells:
        raise InputError(f"column {table.title(column)} is empty")
    if empty := len(table.rows) - len(cells):
        table.notes.append(f"passed over {plural(empty, 'row')} with no form")
    return cells
