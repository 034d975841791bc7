"""Toolbox (standard format) dictionaries, as a table with a column for each marker."""

import re
from typing import NamedTuple

from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import REPEAT, Row, require_room
from mlverify.model import limits
from mlverify.model.errors import InputError

SUBENTRY = "se"
_USUAL = {"LX": "lx", "Lx": "lx", "SE": SUBENTRY, "Se": SUBENTRY}
_FIELD = re.compile(r"\s*\\(\S+)\s*(.*)", re.DOTALL)


class Records(NamedTuple):
    markers: list[str]  # the first is the one that starts a record
    rows: list[Row]
    lines: dict[tuple[int, int], int]  # from a record's line and a column to the field's line
    notes: list[str]


def is_toolbox(lines: list[str]) -> bool:
    fields = [_FIELD.match(line) for line in lines[:200] if line.strip()]
    markers = [field[1].lower() for field in fields if field]
    starts_with_field = bool(markers and fields[0] and re.fullmatch(r"\w+", markers[0]))
    return starts_with_field or "lx" in markers or 3 * len(markers) > len(fields)


def records(lines: list[str]) -> Records:
    fields: list[tuple[int, str, list[str]]] = []
    for number, line in enumerate(timed(lines), 1):
        if match := _FIELD.match(line):
            fields.append((number, _USUAL.get(match[1], match[1]), [match[2].strip()]))
        elif fields and line.strip():  # a wrapped field
            fields[-1][2].append(line.strip())
    markers = list(dict.fromkeys(marker for _, marker, _ in timed(fields) if marker[0] != "_"))
    if len(markers) > limits.MARKERS:
        raise InputError(f"the file is past the limit of {limits.MARKERS} different markers")
    markers.sort(key=lambda marker: marker != "lx")
    columns = {marker: at for at, marker in enumerate(markers)}
    found = Records(markers, [], {}, [])
    for number, marker, parts in timed(fields):
        column = columns.get(marker)
        # A subentry is a row of its own, as the fields after it are not the headword's.
        if column == 0 or marker == SUBENTRY:
            found.rows.append((number, [""] * len(markers)))
            require_room(len(found.rows), len(markers))
        if column is not None and found.rows:
            start, cells = found.rows[-1]
            found.lines.setdefault((start, column), number)
            cells[column] = REPEAT.join(filter(None, (cells[column], " ".join(parts).strip())))
    return found
