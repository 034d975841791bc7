"""Files as rows of cells: plain lists, delimited text and workbooks."""

import csv
import io
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from mlverify.formats import files
from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import shows_tone, spread, strings
from mlverify.model import limits
from mlverify.model.errors import InputError, Place

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


class Table(NamedTuple):
    rows: list[Row]  # none is blank
    notes: list[str]


WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_COMMENT = re.compile(r"(?:^|\s)//.*")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def text_table(lines: list[str], path: Path) -> Table:
    comments = [at for at, line in enumerate(lines) if _is_comment(line)]
    for at in comments:
        lines[at] = ""
    notes = [f"passed over {plural(len(comments), 'comment line')}"] if comments else []
    delimiter = _delimiter(lines, named_as_table=path.suffix.lower() in (".csv", ".tsv"))
    if delimiter is None:
        rows = [(n, [form]) for n, line in enumerate(lines, 1) if (form := _plain(line))]
    elif delimiter == "  ":
        rows = _split(lines, r"\s{2,}")
    else:
        rows = _delimited(lines, delimiter, path)
    return Table(rows, notes)


def _is_comment(line: str) -> bool:
    if line.startswith("# "):  # unless it is the edge of a word
        return not (strings.is_letters(line) or line.rstrip().endswith(" #"))
    return line.lstrip().startswith("//")


def _plain(line: str) -> str:
    form = (_COMMENT.sub("", line) if "//" in line else line).strip().strip(",;").strip()
    quoted = len(form) > 1 and form[0] == form[-1] == '"'
    return form[1:-1].replace('""', '"').strip() if quoted else form


def _delimiter(lines: list[str], named_as_table: bool) -> str | None:
    """The separator that gives most lines one number of cells; None for a plain list."""
    written = [line for line in lines if line.strip()]
    sample = [re.sub('"[^"]*"', "H", _COMMENT.sub("", line)) for line in spread(written, 200)]
    best, best_score = None, (0, 0)
    for delimiter in ("\t", ";", ",", "|", "  "):
        rows = [line.strip(" ").split(delimiter) for line in sample]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if 2 * widths.total() < len(rows) or not widths:
            continue
        # Where every piece is a form, commas part variants, and spaces part symbols or words.
        pieces = [text for row in rows for text in row if text.strip()]
        listing = delimiter == "  " or (delimiter != "\t" and not named_as_table)
        if listing and all(map(_may_be_form, pieces)):
            continue
        width, count = widths.most_common(1)[0]
        score = (len(rows) + 1 if delimiter == "\t" else count, width)
        if score > best_score and not (best and delimiter == "  "):
            best, best_score = delimiter, score
    return best


def _split(lines: list[str], separator: str) -> list[Row]:
    rows = ((n, re.split(separator, line.strip(" "))) for n, line in enumerate(lines, 1))
    return [(n, [text.strip() for text in cells]) for n, cells in rows if "".join(cells).strip()]


def _delimited(lines: list[str], delimiter: str, path: Path) -> list[Row]:
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and delimiter == "\t" and _swallows_rows(cells):
                return _split(lines, "\t")
            if any(cells := [text.strip() for text in cells]):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        if delimiter == "\t":  # such files are often written with no quoting at all
            return _split(lines, "\t")
        message = f"cannot read this row; is a quotation mark left open? ({error})"
        raise InputError(message, Place(str(path), start)) from None
    return rows


def _swallows_rows(cells: list[str]) -> bool:
    return any("\t" in text and "\n" in text for text in cells)


def workbook_table(path: Path, convention: Convention) -> Table:
    from python_calamine import CalamineError, CalamineWorkbook

    place = Place(str(path))
    has_merges = path.suffix.lower() != ".ods"  # calamine cannot tell us of those
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(files.read_bytes(path)))
        names = book.sheet_names
        wanted = [_sheet_named(convention.sheet, names, place)] if convention.sheet else names
        sheets = {}
        for name in wanted:
            sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
            if (sheet.total_height + 1) * (sheet.total_width + 1) > limits.SHEET_CELLS:
                raise InputError(f"{name} is past the limit of {limits.SHEET_CELLS:,} cells", place)
            cells = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            # A cell merged down several rows, such as a language's name, holds for each of them.
            for (top, column), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
                for row in cells[top + 1 : bottom + 1]:
                    row[column : column + 1] = cells[top][column : column + 1]
            if rows := [(n, row) for n, row in enumerate(cells, 1) if any(row)]:
                sheets[name] = rows
    except CalamineError as error:
        raise InputError(f"cannot read it as a workbook: {error}", place) from None
    toned = [name for name, rows in sheets.items() if _has_tones(rows)] or list(sheets)
    if len(toned) > 1:
        raise InputError(f"choose a sheet with --sheet: {', '.join(toned)}", place)
    if not toned:
        return Table([], [])
    return Table(sheets[toned[0]], [f"read the sheet {toned[0]}"] * (len(names) > 1))


def _sheet_named(wanted: str, names: list[str], place: Place) -> str:
    known = {str(n): name for n, name in enumerate(names, 1)} | {n.casefold(): n for n in names}
    if wanted.casefold() not in known:
        raise InputError(f"no sheet is called {wanted}; there are {', '.join(names)}", place)
    return known[wanted.casefold()]


def _has_tones(rows: list[Row]) -> bool:
    return any(_may_be_form(text) for _, cells in spread(rows, 100) for text in cells)


def _may_be_form(text: str) -> bool:
    return shows_tone(text) or strings.is_numbers(text)


def _text(value: object) -> str:
    """A workbook holds the tone 35 as 35.0."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
