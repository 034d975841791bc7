"""A CLDF data set, as its table of forms or entries with the tables that it refers to joined on.

csvw reads the descriptions of the tables. It would fetch whatever they give by address, so it is
handed only what has been read from the data set's own folder, and the rows are read here.
"""

import csv
import io
import json
import operator
import re
import warnings
import zipfile
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from csvw import Table

from mlverify.formats import files
from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.columns import Columns
from mlverify.formats.wordlist.headings import key_of, part_header
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import REPEAT, Row, cell, require_room, text_table
from mlverify.model import limits
from mlverify.model.errors import InputError, Place
from mlverify.model.wording import counted

# The files of a data set that has no metadata.
_USUAL_FILES = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
}
_USUAL_HEADINGS = {
    "languageReference": "Language_ID",
    "parameterReference": "Parameter_ID",
    "entryReference": "Entry_ID",
}
_MALFORMED = (ValueError, TypeError, AttributeError, LookupError, AssertionError, re.error)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)


class _Join(NamedTuple):
    component: str
    key: str  # the term for the column of the main table
    own_key: str  # and for the column of this one that it matches
    label: str  # and for the one that names a row
    prefixes: tuple[str, ...]  # of its headings; the first is shown


_JOINS = (
    _Join("LanguageTable", "languageReference", "id", "name", ("Language",)),
    _Join("ParameterTable", "parameterReference", "id", "name", ("Parameter", "Concept")),
    _Join("SenseTable", "id", "entryReference", "description", ("Sense",)),
)


class _Component(NamedTuple):
    file: Path
    header: list[str]
    rows: list[Row]
    terms: dict[str, int]  # the column that the metadata gives each of CLDF's terms
    separators: dict[int, str]  # of the columns that hold lists

    def column(self, term: str) -> int | None:
        keys, usual = list(map(_key, self.header)), _key(_USUAL_HEADINGS.get(term, term))
        return self.terms.get(term, keys.index(usual) if usual in keys else None)


def data_set(path: Path, encoding: str | None) -> Columns | None:
    """From a folder or a metadata file. None if the file is some other JSON."""
    folder, metadata = _in_folder(path) if path.is_dir() else (path.parent, _json(path))
    if not _is_cldf(metadata):
        return None
    described = _components(metadata)
    if (main := "FormTable" if "FormTable" in described else "EntryTable") not in described:
        raise InputError("this CLDF data set has no FormTable and no EntryTable")
    notes: list[str] = []

    def read(component: str) -> _Component:
        return _component(folder, described[component], metadata, encoding, notes)

    forms = read(main)
    spelling = forms.column("form" if main == "FormTable" else "headword")
    if spelling is None:
        message = f"no column holds the forms; its header is {','.join(forms.header)[:200]!r}"
        raise InputError(message, Place(str(forms.file)))
    notes.append(f"read the CLDF table {forms.file.name}, whose lines are those given")
    table = Columns(list(forms.header), forms.rows, notes, candidates=[spelling], ranked=True)
    if (segments := forms.column("segments")) is not None:
        table.candidates.append(segments)
        table.segments = segments
        if (separator := forms.separators.get(segments, " ")) != " ":
            for _, cells in timed(forms.rows):
                cells[segments : segments + 1] = [cell(cells, segments).replace(separator, " ")]
    for join in _JOINS:
        if join.component in described and (join.key != "id" or main == "EntryTable"):
            _join(table, forms, read(join.component), join, spelling)
    return table


def _key(heading: str) -> str:
    return key_of(heading.replace("_", " "))


def _is_cldf(metadata: Any) -> bool:
    return isinstance(metadata, dict) and "cldf.clld.org" in str(metadata.get("dc:conformsTo"))


def _term(address: object) -> str:
    return str(address).partition("cldf.clld.org/")[2].partition("#")[2]


def _components(metadata: dict[str, Any]) -> dict[str, dict[str, Any]]:
    tables = metadata.get("tables")
    listed = tables if isinstance(tables, list) else []
    return {_term(each.get("dc:conformsTo")): each for each in listed if isinstance(each, dict)}


def _in_folder(given: Path) -> tuple[Path, Any]:
    """The folder that has the data set, which may be this one's cldf, and its metadata."""
    for folder in (given, given / "cldf"):
        found = {
            path.name: metadata
            for path in sorted(folder.glob("*metadata.json"))
            if not path.name.startswith(".")
            and _is_cldf(metadata := _json(_inside(given, str(path.relative_to(given)))))
        }
        lists = [
            name for name in found if {"FormTable", "EntryTable"} & {*_components(found[name])}
        ]
        if len(lists) > 1:
            raise InputError(f"it has several data sets; name one of {', '.join(lists)}")
        if found:
            return folder, found[(lists or list(found))[0]]
        if (folder / _USUAL_FILES["FormTable"]).exists():
            _inside(given, str((folder / _USUAL_FILES["FormTable"]).relative_to(given)))
            return folder, _usual_metadata(folder)
    raise InputError("it is a folder, and has no CLDF metadata and no forms.csv")


def _usual_metadata(folder: Path) -> dict[str, Any]:
    terms = "http://cldf.clld.org/v1.0/terms.rdf#"
    tables = [
        {"url": name, "dc:conformsTo": terms + component}
        for component, name in _USUAL_FILES.items()
        if (folder / name).exists()
    ]
    return {"dc:conformsTo": f"{terms}Wordlist", "tables": tables}


def _json(path: Path) -> Any:
    """None if it is not JSON, unless it was meant for CLDF's."""
    text = files.read_text(path)
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        if "cldf.clld.org" not in text:
            return None
        place = Place(str(path), getattr(error, "lineno", None))
        raise InputError(f"cannot read it as JSON: {error}", place) from None


def _inside(folder: Path, name: str) -> Path:
    """A file that the metadata names. It may not be elsewhere, even by way of a link."""
    path = folder / name
    try:
        rooted = re.match(r"[A-Za-z][\w+.-]*:|[/\\]", name)
        if not rooted and path.resolve().is_relative_to(folder.resolve()):
            if path.exists() and not path.is_file():
                raise InputError("it is not an ordinary file", Place(str(path)))
            return path
    except InputError:
        raise
    except OSError, ValueError, RuntimeError:
        raise InputError(f"{name[:80]!r} is not the name of a file") from None
    raise InputError(f"{name[:80]} is outside the data set's folder, and nothing there is read")


def _description(folder: Path, table: dict[str, Any], metadata: dict[str, Any]) -> Any:
    parts = {}
    for key in ("dialect", "tableSchema"):
        part = table.get(key) or metadata.get(key) or {}
        parts[key] = _json(_inside(folder, part)) if isinstance(part, str) else part
        if not isinstance(parts[key], dict):
            raise InputError(f"the {key} of {table['url']} is not a JSON object")
    try:
        with warnings.catch_warnings(action="ignore"):
            described = Table.fromvalue({"url": table["url"], **parts})
        dialect = described.dialect
        for count in (dialect.headerRowCount, dialect.skipRows, dialect.skipColumns):
            operator.index(count)  # csvw lets a list pass for a number
        return described
    except (*_MALFORMED, RecursionError) as error:
        raise InputError(f"cannot read the description of {table['url']}: {error}") from None


def _component(
    folder: Path,
    table: dict[str, Any],
    metadata: dict[str, Any],
    encoding: str | None,
    notes: list[str],
) -> _Component:
    if not isinstance(table.get("url"), str):
        raise InputError(f"the {_term(table['dc:conformsTo'])} has no url")
    file = _inside(folder, table["url"])
    described = _description(folder, table, metadata)
    dialect = described.dialect
    data = files.read_bytes(file) if file.exists() else _unzipped(folder, table["url"])
    text = _decoded(data, encoding or dialect.python_encoding, file)
    declared = [column for column in described.tableSchema.columns if not column.virtual]
    headings = [column.header for column in declared]
    rows = _rows(text, dialect, file, notes)
    if not (dialect.header and dialect.headerRowCount):
        header = headings
    elif rows and {"id", *map(_key, headings)} & set(map(_key, rows[0][1])):
        header = rows[0][1]
        del rows[: dialect.headerRowCount]
    else:
        header, rows = _as_any_table(text, file, headings or ["ID"], notes)
    if len(header) > limits.MARKERS:
        raise InputError(f"it is past the limit of {limits.MARKERS} columns", Place(str(file)))
    found = _Component(file, header, rows, {}, {})
    named = {_key(str(column.titles)): column for column in declared if column.titles}
    named |= {_key(column.header): column for column in declared}
    for at, heading in enumerate(header):
        if column := named.get(_key(heading)):
            found.terms.setdefault(_term(getattr(column.propertyUrl, "uri", "")), at)
            if column.separator and isinstance(column.separator, str):
                found.separators[at] = column.separator
    return found


def _unzipped(folder: Path, name: str) -> bytes:
    """A large table may be published as forms.csv.zip."""
    archive = _inside(folder, f"{name}.zip")
    if not archive.exists():
        raise InputError(
            "the metadata names this table, but it is missing", Place(str(folder / name))
        )
    data = files.read_bytes(archive)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zipped:
            members = [each for each in zipped.namelist() if Path(each).name == Path(name).name]
            with zipped.open(members[0]) as member:
                data = member.read(limits.FILE_BYTES + 1)
    except (*_DAMAGE, IndexError):
        raise InputError(f"cannot unzip {name} from it", Place(str(archive))) from None
    if len(data) > limits.FILE_BYTES:
        limit = f"{limits.FILE_BYTES // 10**6} MB"
        raise InputError(f"unzipped, it is past the limit of {limit}", Place(str(archive)))
    return data


def _decoded(data: bytes, encoding: str, file: Path) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except (LookupError, ValueError, TypeError) as error:
        message = f"cannot read it as {encoding}, and --encoding names another: {error}"
        raise InputError(message, Place(str(file))) from None


def _as_any_table(
    text: str, file: Path, headings: list[str], notes: list[str]
) -> tuple[list[str], list[Row]]:
    """For a table that has since been saved with another separator, or under a title."""
    table = text_table(re.split("\r\n?|\n", text), file)
    _, header, rows = part_header(table.rows, Convention(), table.notes, headings)
    notes += [f"{file.name} is not laid out as CLDF says; {note}" for note in table.notes]
    return header, rows


def _rows(text: str, dialect: Any, file: Path, notes: list[str]) -> list[Row]:
    rows: list[Row] = []
    start, comments = 1, 0
    prefix = dialect.commentPrefix or ()
    try:
        reader = csv.reader(
            io.StringIO(text, newline=""), **dialect.as_python_formatting_parameters()
        )
        for number, cells in enumerate(reader):
            if not number % 256:
                limits.tick()
            if cells and cells[0].startswith(prefix):
                comments += 1
            elif number >= dialect.skipRows and any(cells := [text.strip() for text in cells]):
                rows.append((start, cells[dialect.skipColumns :]))
            start = reader.line_num + 1
    except (csv.Error, TypeError, ValueError, IndexError) as error:
        message = f"cannot read this row as the metadata describes it ({error})"
        raise InputError(message, Place(str(file), start)) from None
    if comments:
        notes.append(f"passed over {counted(comments, 'comment line')} of {file.name}")
    return rows


def _join(table: Columns, forms: _Component, other: _Component, join: _Join, spelling: int) -> None:
    """Add to each row the cells of the rows that it refers to, or that refer to it."""
    key, own_key = forms.column(join.key), other.column(join.own_key)
    if key is None:
        table.notes.append(f"no column of {forms.file.name} refers to {other.file.name}")
        return
    if own_key is None:
        raise InputError(f"no column is the {join.own_key} of its rows", Place(str(other.file)))
    added = [at for at in range(len(other.header)) if at != own_key]
    require_room(len(table.rows), len(table.header) + len(added))
    require_room(len(other.rows), len(added))
    by_key: dict[str, list[list[str]]] = defaultdict(list)
    for line, cells in timed(other.rows):
        if any(cells[len(other.header) :]):
            message = "more cells than the header has: is a separator left unquoted?"
            raise InputError(message, Place(str(other.file), line))
        by_key[cell(cells, own_key)].append([cell(cells, at) for at in added])

    folded = Counter(map(key_of, by_key))
    in_any_case = {key_of(each): rows for each, rows in by_key.items() if folded[key_of(each)] == 1}
    separator = forms.separators.get(key)
    joined, dangling = {}, []
    for written in timed(dict.fromkeys(cell(cells, key) for _, cells in timed(table.rows))):
        keys = [each.strip() for each in written.split(separator)] if separator else [written]
        matches = [row for k in keys for row in by_key.get(k) or in_any_case.get(key_of(k), [])]
        if written and not matches and join.key != "id":
            dangling.append(written)
        values = (dict.fromkeys(row[at] for row in matches) for at in range(len(added)))
        joined[written] = [REPEAT.join(filter(None, each)) for each in values]
    width = len(table.header)
    for _, cells in timed(table.rows):
        if len(cells) > spelling:  # a shorter row stays as it is, and is refused
            cells += [""] * (width - len(cells))
            cells[width:width] = joined[cells[key]]
    if dangling:
        lacking = counted(len(dangling), f"{forms.header[key]} value")
        table.notes.append(f"{other.file.name} lacks {lacking} of the forms, such as {dangling[0]}")

    for at in added:
        heading = other.header[at]
        owners = (*join.prefixes, join.component, other.file.stem, other.file.name)
        aliases = [heading, *(f"{owner}{sign}{heading}" for owner in owners for sign in "_.")]
        if is_label := at == other.column(join.label):
            aliases += join.prefixes
        column = table.add(f"{join.prefixes[0]}_{heading}", aliases)
        if separator or join.key == "id":
            table.repeats.add(column)
        if is_label and join.component != "LanguageTable":
            table.glosses = column
