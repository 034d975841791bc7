"""Files as rows of cells: plain lists and delimited text."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
lazy import csv

from mlverify.formats.wordlist.notations import shows_tone, spread, strings
from mlverify.formats.wordlist.pacing import timed
from mlverify.model import limits
from mlverify.model.errors import InputError, Place
lazy from mlverify.model.wording import counted

Row = tuple[int, list[str]]  # the line on which it starts, and its cells


class Table(NamedTuple):
    rows: list[Row]  # none is blank
    notes: list[str]


class NotText(str):
    """What a workbook shows for a fraction, a date, a truth value or an error."""


REPEAT = "; "  # between the values of a field that a record has several times
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_COMMENT = re.compile(r"(?:^|\s)//(?![^/\s][^/]*(?<![\s:])//).*")  # but //bàbá// is a form
_QUOTED = re.compile(r'(?<![^\n\t;,|]) ?"[^"\t]*(?:""[^"\t]*)*"(?![^\n\t;,|])')


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def require_room(rows: int, columns: int) -> None:
    """For a table that is put together from parts, and may be far larger than its file."""
    if rows * columns > limits.SHEET_CELLS:
        raise InputError(f"its table is past the limit of {limits.SHEET_CELLS:,} cells")


def text_table(lines: list[str], path: Path) -> Table:
    comments = {
        n for n, line in enumerate(timed(lines), 1) if line[:1] in "#/ \t" and _is_comment(line)
    }
    kept = (
        ["" if n in comments else line for n, line in enumerate(timed(lines), 1)]
        if comments
        else lines
    )
    delimiter = _delimiter(kept, named_as_table=path.suffix.lower() in (".csv", ".tsv"))
    if delimiter is None:
        rows = [(n, [form]) for n, line in enumerate(timed(kept), 1) if (form := _plain(line))]
    elif delimiter == "  ":
        rows = _split(kept, r"\s{2,}")
    else:
        rows = _delimited(lines, comments, delimiter, path) or _split(kept, f"[{delimiter}]")
    return Table(
        rows, [f"passed over {counted(len(comments), 'comment line')}"] if comments else []
    )


def _is_comment(line: str) -> bool:
    if line.startswith("# "):  # unless it is the edge of a word
        return not (strings.is_letters(line) or line.rstrip().endswith(" #"))
    return bool(_COMMENT.match(line.lstrip()))


def _plain(line: str) -> str:
    form = (_COMMENT.sub("", line) if "//" in line else line).strip().strip(",;").strip()
    quoted = len(form) > 1 and form[0] == form[-1] == '"'
    return form[1:-1].replace('""', '"').strip() if quoted else form


def _delimiter(lines: list[str], named_as_table: bool) -> str | None:
    """The separator that gives most lines one number of cells; None for a plain list."""
    written = [line for line in timed(lines) if line.strip()]
    top = "\n".join(written[:1_000])[:1_000_000]
    if any("\n" in quoted for quoted in _QUOTED.findall(top)):  # rows of several lines
        written = _QUOTED.sub("H", top).split("\n")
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
        if listing and all(map(may_be_form, pieces)):
            continue
        width, count = widths.most_common(1)[0]
        score = (len(rows) + 1 if delimiter == "\t" else count, width)
        if score > best_score and not (best and delimiter == "  "):
            best, best_score = delimiter, score
    return best


def _split(lines: list[str], separator: str) -> list[Row]:
    rows = ((n, re.split(separator, line.strip(" "))) for n, line in enumerate(timed(lines), 1))
    return [(n, [text.strip() for text in cells]) for n, cells in rows if "".join(cells).strip()]


def _delimited(lines: list[str], comments: set[int], delimiter: str, path: Path) -> list[Row]:
    """The rows; none if tabs part them and quotation marks prove to be mere text.

    A line inside a quoted cell is no comment, whatever it looks like, and is taken out of those.
    """
    start = 1

    def uncommented() -> Iterator[str]:
        for number, line in enumerate(timed(lines), 1):
            if number > start:
                comments.discard(number)
            yield "\n" if number in comments else line + "\n"

    reader = csv.reader(uncommented(), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    try:
        for cells in reader:
            if reader.line_num > start and delimiter == "\t" and _swallows_rows(cells):
                return []
            if any(cells := list(map(str.strip, cells))):
                rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        if delimiter == "\t":  # such files are often written with no quoting at all
            return []
        message = f"cannot read this row; is a quotation mark left open? ({error})"
        raise InputError(message, Place(str(path), start)) from None
    return rows


def _swallows_rows(cells: list[str]) -> bool:
    return any("\t" in text and "\n" in text for text in cells)


def may_be_form(text: str) -> bool:
    return shows_tone(text) or strings.is_numbers(text)
