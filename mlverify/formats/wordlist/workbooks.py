"""Workbooks as rows of cells."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree import ElementTree

lazy from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from mlverify.formats import files
from mlverify.formats.wordlist.notations import spread
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.raised import spelt_out
from mlverify.formats.wordlist.tables import NotText, Row, Table, may_be_form
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.model.wording import counted

Merge = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first and last cells
# What zipfile and ElementTree raise on a damaged or encrypted archive.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ElementTree.ParseError, KeyError)
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def workbook_table(path: Path, wanted: str | None) -> Table:
    data = files.read_bytes(path)
    is_ods = path.suffix.lower() == ".ods"  # calamine cannot tell us of its merged cells
    try:
        data = spelt_out(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        hidden = [name for name in book.sheet_names if name not in shown]
        merges = _ods_merges(data) if is_ods else {}
        sheets = {}
        for name in [_sheet_named(wanted, shown, hidden)] if wanted else shown:
            limits.tick()
            sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
            merged = merges.get(name, []) if is_ods else sheet.merged_cell_ranges
            if rows := _rows(sheet, merged, data):
                sheets[name] = rows
    except (CalamineError, *_DAMAGE) as error:
        raise InputError(f"cannot read it as a workbook: {error}") from None
    toned = [name for name, rows in sheets.items() if _has_tones(rows)] or list(sheets)
    if len(toned) > 1:
        raise InputError(f"choose a sheet with --sheet: {', '.join(toned)}")
    if not toned:
        return Table([], [])
    notes = [f"read the sheet {toned[0]}"] if len(book.sheet_names) > 1 else []
    if hidden and not wanted:
        notes.append(f"passed over {counted(len(hidden), 'hidden sheet')}: {', '.join(hidden)}")
    return Table(sheets[toned[0]], notes)


def _sheet_named(wanted: str, shown: list[str], hidden: list[str]) -> str:
    """Sheets are numbered as the user sees them, so a hidden one has only its name."""
    known = {str(number): name for number, name in enumerate(shown, 1)}
    known |= {name.casefold(): name for name in hidden + shown}
    if wanted.casefold() not in known:
        raise InputError(f"no sheet is called {wanted}; there are {', '.join(shown)}")
    return known[wanted.casefold()]


def _has_tones(rows: list[Row]) -> bool:
    texts = (text for _, cells in spread(rows, 100) for text in cells)
    return any(may_be_form(text) for text in texts if not isinstance(text, NotText))


def _rows(sheet: CalamineSheet, merged: list[Merge], data: bytes) -> list[Row]:
    if (sheet.total_height + 1) * (sheet.total_width + 1) > limits.SHEET_CELLS:
        raise InputError(f"{sheet.name} is past the limit of {limits.SHEET_CELLS:,} cells")
    values = list(timed(_values(sheet)))
    if None in values:
        unformatted = _unformatted(sheet.name, data)
        values = [unformatted[at] if row is None else row for at, row in enumerate(values)]
    cells = [list(map(_text, row or ())) for row in timed(values)]
    # A cell merged down several rows, such as a language's name, holds for each of them.
    for (top, column), (bottom, _) in timed(merged):
        for row in cells[top + 1 : bottom + 1]:
            row[column : column + 1] = cells[top][column : column + 1]
    return [(number, row) for number, row in enumerate(timed(cells), 1) if any(row)]


def _values(sheet: CalamineSheet) -> Iterator[list[object] | None]:
    """Each row from column A on; None for one with a duration too long for Python to hold."""
    if sheet.start is None:
        return
    margin: list[object] = [""] * sheet.start[1]
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    while True:
        try:
            yield [*margin, *next(rows)]
        except OverflowError:
            yield None
        except StopIteration:
            return


def _unformatted(name: str, data: bytes) -> list[list[object] | None]:
    """The rows of a sheet once the workbook has lost its styles, so that durations are numbers."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        raise InputError(f"{name} has a duration too long to read; save the workbook as .xlsx")
    bare = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as styled, zipfile.ZipFile(bare, "w") as copy:
        for part in timed(styled.namelist()):
            if not part.startswith("xl/styles."):
                copy.writestr(part, styled.read(part))
    book = CalamineWorkbook.from_filelike(io.BytesIO(bare.getvalue()))
    return list(timed(_values(book.get_sheet_by_name(name, load_merged_cells=False))))


def _ods_merges(data: bytes) -> dict[str, list[Merge]]:
    merges: dict[str, list[Merge]] = defaultdict(list)
    name, row, column = "", 0, 0
    with zipfile.ZipFile(io.BytesIO(data)) as book, book.open("content.xml") as content:
        for event, element in ElementTree.iterparse(content, ("start", "end")):
            tag = element.tag.removeprefix(_ODS)
            if (event, tag) == ("start", "table"):
                name, row = element.get(f"{_ODS}name", ""), 0
            elif (event, tag) == ("end", "table-row"):
                row, column = row + _count(element, "rows-repeated"), 0
                element.clear()
                limits.tick()
            elif event == "end" and tag in ("table-cell", "covered-table-cell"):
                if (height := _count(element, "rows-spanned")) > 1:
                    merges[name].append(((row, column), (row + height - 1, column)))
                column += _count(element, "columns-repeated")
    return merges


def _count(element: ElementTree.Element, what: str) -> int:
    count = element.get(f"{_ODS}number-{what}", "")
    return int(count) if count.isdecimal() else 1


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return str(int(value))  # a workbook holds the tone 35 as 35.0
    return NotText(getattr(value, "value", value))  # an error's value is what the cell shows
