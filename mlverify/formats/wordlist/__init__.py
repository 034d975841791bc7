"""Word lists as people keep them: file → table → column → variants → tones."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from mlverify.formats import files
from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import other_files, tables, toolbox
from mlverify.formats.wordlist.columns import Columns
from mlverify.formats.wordlist.headings import looks_like_form, part_header, usual_width
from mlverify.formats.wordlist.notations import shows_tone, spread
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import NotText, Row, Table, cell
from mlverify.formats.wordlist.toolbox import Records
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place
from mlverify.model.lexicon import PHRASE_OPTIONS, Lexicon
lazy from mlverify.formats.wordlist.cldf import data_set
lazy from mlverify.formats.wordlist.entries import Cell, lexicon_of
lazy from mlverify.formats.wordlist.lift import dictionary
lazy from mlverify.formats.wordlist.textgrids import aligned
lazy from mlverify.formats.wordlist.workbooks import workbook_table
lazy from mlverify.model.wording import counted

__all__ = ["read_forms", "read_lexicon", "require_representative", "require_some", "require_words"]

_TEXTGRID = re.compile(r'\s*(?:File type = )?"ooTextFile[^"]*"\s+(?:Object class = )?"TextGrid"')
_TOTAL = re.compile(r"(?i)(?:grand )?(?:total|sum):?")


def read_lexicon(
    path: Path,
    convention: Convention,
    alphabet: Alphabet | None = None,
    by_row: bool = False,
    columns: Sequence[str] = (),
) -> Lexicon:
    """Read a plain list, a table, a workbook, a dictionary, a CLDF data set or a TextGrid.

    With `by_row`, a Toolbox field has the line of its record, by which fields can be matched up.
    Each entry's `values` are its cells in `columns`.
    """
    encoding, doubt = "UTF-8", None
    try:
        if convention.sheet and path.suffix.lower() not in tables.WORKBOOKS:
            raise InputError("--sheet is for workbooks, and this file is text")
        found: Table | Records | Columns | None = _unless_text(path, convention)
        if found is None:
            text, encoding = files.decode(path, convention.encoding)
            if not encoding.upper().startswith("UTF"):
                doubt = f"the file was read as {encoding}, and --encoding names another"
            found = _text_table(text, path, convention, alphabet, by_row)
            del text
        if by_row and isinstance(found, Records):
            found.lines.clear()
        notes = found.notes
        cells, segments = _chosen_cells(found, convention, alphabet, columns)
        del found  # its rows take more memory than the lexicon will
        lexicon = lexicon_of(str(path), cells, notes, convention, alphabet, segments)
    except InputError as error:
        message = _with_doubt(error.message, error.message, doubt)
        raise InputError(message, error.place or Place(str(path))) from None
    if encoding == "UTF-8":
        return lexicon
    entries = (
        entry._replace(error=_with_doubt(entry.error, entry.form, doubt)) if entry.error else entry
        for entry in timed(lexicon.entries)
    )
    remarks = (*lexicon.notes, f"read the file as {encoding}")
    return replace(lexicon, entries=tuple(entries), notes=remarks)


def read_forms(
    forms: Iterable[str], convention: Convention, alphabet: Alphabet | None = None
) -> Lexicon:
    """Read forms given one by one. An entry's line is its position, from 1."""
    if convention.accent:
        raise InputError("accent names a column, so the forms must be in a table")
    given = [forms] if isinstance(forms, str) else list(forms)
    for form in timed(given):
        if not isinstance(form, str):
            raise InputError(f"a form is a string, not {form!r}")
    cells: list[Cell] = [
        (n, f, "", None, ()) for n, f in enumerate(map(str.strip, timed(given)), 1) if f
    ]
    empty = len(given) - len(cells)
    notes = [f"passed over {counted(empty, 'empty form')}"] if empty else []
    return lexicon_of("the forms given", cells, notes, convention, alphabet)


def require_some(lexicon: Lexicon) -> None:
    """Refuse a list of which nothing could be read."""
    if not lexicon.entries:
        raise InputError("there are no forms", Place(lexicon.source))
    if not lexicon.read and not lexicon.phrases:
        message = f"no form could be read, of {len(lexicon.entries):,}. {_commonest(lexicon)}"
        raise InputError(message, Place(lexicon.source))


def require_words(lexicon: Lexicon) -> None:
    if lexicon.phrases and len(lexicon.phrases) == len(lexicon.entries):
        raise InputError(f"every form is a phrase; {PHRASE_OPTIONS}", Place(lexicon.source))


def require_representative(lexicon: Lexicon) -> None:
    """Refuse to use what is left of a list: its gaps would be ours, not the language's."""
    require_some(lexicon)
    require_words(lexicon)
    refused = len(lexicon.refused)
    total = len(lexicon.read) + refused
    if lexicon.read and refused / total <= lexicon.max_refused:
        return
    percent = ceil(100 * refused / total)
    message = (
        f"{refused:,} of {counted(total, 'form')} could not be read, so the rest may not be "
        f"a fair sample. {_commonest(lexicon)}. "
        f"To use the rest anyway, say --max-refused {percent}, "
        f"or max_refused={percent} inside words(…) or pairs(…)"
    )
    raise InputError(message, Place(lexicon.source))


def _commonest(lexicon: Lexicon) -> str:
    cause, count = next(iter(lexicon.refusals.items()))
    example = next(entry for entry in lexicon.refused if entry.cause == cause)
    return f"{count:,} failed like {example.text[:40]} on line {example.line} ({example.error})"


def _unless_text(path: Path, convention: Convention) -> Table | Columns | None:
    """A workbook or a CLDF data set; None for what is to be read as one text."""
    may_be_cldf = os.path.isdir(path) or path.suffix.lower() == ".json"
    if may_be_cldf and (table := data_set(path, convention.encoding)):
        return table
    other_files.refuse_by_name(path)
    if path.suffix.lower() in tables.WORKBOOKS:
        return workbook_table(path, convention.sheet)
    return None


def _text_table(
    text: str, path: Path, convention: Convention, alphabet: Alphabet | None, by_row: bool
) -> Table | Records | Columns:
    limits.tick()
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if path.suffix.lower() == ".lift":
        return dictionary(text, str(path))
    if path.suffix.lower() == ".textgrid" or _TEXTGRID.match(text):
        if by_row:
            raise InputError("the tiers of a TextGrid cannot be paired; export them as a table")
        return aligned(text, str(path), convention, alphabet)
    other_files.refuse_by_content(text)
    lines = text.split("\n")
    return toolbox.records(lines) if toolbox.is_toolbox(lines) else tables.text_table(lines, path)


def _with_doubt(error: str, text: str, doubt: str | None) -> str:
    """A wrong encoding garbles the letters beyond ASCII, and saving in it turned some into ?."""
    if not doubt or (text.isascii() and "?" not in text.removesuffix("?")):
        return error
    return f"{error}{';' if ': ' in error else ':'} {doubt}"


def _chosen_cells(
    found: Table | Records | Columns,
    convention: Convention,
    alphabet: Alphabet | None,
    columns: Sequence[str],
) -> tuple[list[Cell], bool]:
    """The cells that hold forms, and whether these are CLDF's segments."""
    titles: list[Row] = []
    lines: dict[tuple[int, int], int] = {}
    if isinstance(found, Columns):
        table = found
    elif isinstance(found, Records):
        table, lines = Columns(found.markers, found.rows, found.notes), found.lines
        table.repeats.update(range(table.width))
    else:
        titles, header, rows = part_header(found.rows, convention, found.notes, columns)
        table = Columns(header, rows, found.notes)
    if not table.rows:
        raise InputError("there are no forms in it")
    table.keep(convention.where)
    wanted = [table.find(name.strip()) for name in columns]
    table.note_languages(wanted)
    column = _column(table, convention, alphabet, isinstance(found, Records))
    if convention.accent:
        wanted.append(table.find(convention.accent))
    cells = _above_header(titles, column, wanted) + _cells(table, column, wanted, lines, convention)
    return cells, column == table.segments or cell(table.keys, column) in ("segments", "tokens")


def _column(
    table: Columns, convention: Convention, alphabet: Alphabet | None, is_toolbox: bool
) -> int:
    headwords = is_toolbox and any(shows_tone(row[0]) for _, row in spread(table.rows, 100))
    column = 0 if headwords and not convention.column else table.forms(convention, alphabet)
    if is_toolbox:
        table.notes.append(f"read the field \\{table.title(column)} of each Toolbox record")
        if column == 0 and toolbox.SUBENTRY in table.header:
            table.notes.append(f"subentries are read with --column {toolbox.SUBENTRY}")
    elif table.width > 1:
        table.notes.append(f"read column {table.title(column)}")
    if table.ranked and not convention.column:
        others = (table.title(other) for other in table.candidates if other != column)
        table.notes += [f"--column {other} reads those instead" for other in others]
    return column


def _above_header(titles: list[Row], column: int, wanted: list[int]) -> list[Cell]:
    problem = "above the header: is it a title or a form?"
    return [
        (line, cell(row, column), "", problem, _values(row, wanted))
        for line, row in titles
        if looks_like_form(cell(row, column))
    ]


def _values(row: list[str], wanted: list[int]) -> tuple[str, ...]:
    return tuple([cell(row, column) for column in wanted])


def _misshapen(row: list[str], width: int) -> str | None:
    """What is wrong with a row that is too long, or that ends before the column of forms."""
    if len(row) > width:  # another cell may stand in the form's place
        shifted = "more cells than the header has: is a separator left unquoted?"
        return shifted if any(row[width:]) else None
    words = re.split(r"[\s,;|]", " ".join(row))
    if any(looks_like_form(word) and shows_tone(word) for word in words):
        return "fewer cells than the other rows have: is a separator missing?"
    return None


def _cells(
    table: Columns,
    column: int,
    wanted: list[int],
    lines: dict[tuple[int, int], int],
    convention: Convention,
) -> list[Cell]:
    gloss = table.gloss(convention, column)
    width = len(table.header) or table.width
    if convention.accent and not table.header:  # so that a second accent is no further column
        width = max(usual_width(table.rows), max(column, *wanted) + 1)
    last_line = table.rows[-1][0]
    cells: list[Cell] = []
    for line, row in timed(table.rows):
        form, problem = row[column] if column < len(row) else "", None
        if not column < len(row) <= width:
            problem = _misshapen(row, width)
        elif isinstance(form, NotText):
            problem = "not text: the workbook holds a fraction, a date or an error here"
        elif line == last_line and form.isdecimal() and _TOTAL.fullmatch(row[0]):
            problem = "a total, not a form: if it is a form, move it from the last row"
        if form or problem:
            own_line = lines.get((line, column), line) if lines else line
            values = _values(row, wanted) if wanted else ()
            text = form or " ".join(row).strip()
            cells.append((own_line, text, cell(row, gloss), problem, values))
    if not cells:
        raise InputError(f"column {table.title(column)} is empty")
    if empty := len(table.rows) - len(cells):
        table.notes.append(f"passed over {counted(empty, 'row')} with no form")
    return cells
