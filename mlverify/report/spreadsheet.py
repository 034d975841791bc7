"""CSV: one table with a header, for a spreadsheet or R."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlverify.report.inline import visible

Value = str | int | float | bool | None

# What a spreadsheet would run as a formula, or change into a number or a date.
_FORMULA = re.compile(r"[\s']*[=+\-@＝＋－＠]")
_NUMERAL = re.compile(r"'*[0-9][0-9.,:/%eE+-]*|'*[0-9]{1,3}( [0-9]{3})+")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")  # it is shown just as it is written


class Sheet(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]


def write(sheet: Sheet) -> str:
    """The byte-order mark tells Excel that it is UTF-8. Text is quoted, and numbers are not."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerow(map(_cell, sheet.header))
    writer.writerows(map(_cell, row) for row in sheet.rows)
    return "\ufeff" + file.getvalue()


def _cell(value: Value) -> Value:
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if not isinstance(value, str):
        return value
    text = visible(value)
    if _FORMULA.match(text) or (_NUMERAL.fullmatch(text) and not _WHOLE_NUMBER.fullmatch(text)):
        return f"'{text}"
    return text
