"""A LIFT dictionary, as FLEx and WeSay export it, as a table with a row for each entry."""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from mlverify.formats.wordlist.columns import Columns
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.tables import REPEAT, Row, cell, require_room
from mlverify.model import limits
from mlverify.model.errors import InputError, Place
from mlverify.model.wording import counted

_PIECE = 1 << 15  # characters that are parsed at a time
_PROLOG = 100_000  # characters, within which the root must start
# An entry's tag, or text in which the same characters would be none.
_ENTRY = re.compile(r"<(?:(entry)[\s/>]|!--.*?-->|!\[CDATA\[.*?\]\]>|\?.*?\?>)", re.DOTALL)
# The elements that hold a text in each writing system, with the names of their columns.
_TEXTS = {
    "lexical-unit": "lexeme",
    "citation": "citation",
    "pronunciation": "pronunciation",
    "variant": "variant",
    "definition": "definition",
    "note": "note",
}
_ALIASES = {"lexeme": ("lexical-unit", "lx"), "pos": ("grammatical-info", "part of speech")}

Field = tuple[str, str]  # what a column holds, and its writing system if it has one


def dictionary(text: str, source: str) -> Columns:
    fields: dict[Field, int] = {}
    rows: list[Row] = []
    deleted = 0
    for line, entry in _entries(text, source):
        if entry.get("dateDeleted"):
            deleted += 1
            continue
        cells = [""] * len(fields)
        for field, value in _values(entry):
            if (column := fields.get(field)) is None:
                column = fields[field] = len(cells)
                cells.append("")
                if len(fields) > limits.MARKERS:
                    raise InputError(
                        f"the file is past the limit of {limits.MARKERS} different fields"
                    )
            if not cells[column]:
                cells[column] = value
            elif len(cells[column]) > limits.WORD:
                message = f"a field is past the limit of {limits.WORD:,} characters"
                raise InputError(message, Place(source, line))
            elif value and value not in cells[column].split(REPEAT):
                cells[column] += REPEAT + value
        rows.append((line, cells))
        require_room(len(rows), len(fields))
    _add_headwords(fields, rows)
    table = _table(fields, rows)
    if deleted:
        table.notes.append(f"passed over {counted(deleted, 'record')} marked as deleted")
    return table


def _entries(text: str, source: str) -> Iterator[tuple[int, Element]]:
    """Each entry with its line. Only a few are held at a time."""
    try:
        _check_root(text)
        builder = TreeBuilder()
        document = builder.start("document", {})
        parser = XMLParser(target=builder)
        lines = _entry_lines(text)
        at, size, finished = 0, _PIECE, False
        while not finished:
            limits.tick()
            parser.feed(text[at : at + size])
            at += size
            if finished := at >= len(text):
                parser.close()
            size *= 2  # or a huge tag would be scanned again for each piece
            for root in document:
                if whole := root[:] if finished else root[:-1]:
                    size = _PIECE
                    del root[: len(whole)]
                yield from ((next(lines), each) for each in whole if each.tag == "entry")
        if next(lines, None):
            raise InputError("it has an <entry> that is not directly inside <lift>")
    except ParseError as error:
        raise InputError(
            f"cannot read it as XML: {error}", Place(source, error.position[0])
        ) from None


def _check_root(text: str) -> None:
    """Entities can be declared only in a document type, which stands before the root."""
    beginning = io.StringIO(text[:_PROLOG])
    try:
        _, root = next(iterparse(beginning, ("start",), forbid_dtd=True))
    except DefusedXmlException:
        raise InputError("it has a DOCTYPE, which LIFT has not; entities are never read") from None
    if root.tag != "lift":
        raise InputError(f"it is not LIFT, as its root is <{root.tag[:60]}> and not <lift>")


def _entry_lines(text: str) -> Iterator[int]:
    line, counted = 1, 0
    for found in _ENTRY.finditer(text):
        if found[1]:
            line += text.count("\n", counted, found.start())
            counted = found.start()
            yield line


def _values(entry: Element) -> list[tuple[Field, str]]:
    """Of the entry and its senses. Examples, etymologies and reversals are about other forms."""
    values: list[tuple[Field, str]] = []
    holders = [entry]
    for holder in holders:  # which grows
        for element in holder:
            tag = element.tag
            if tag in _TEXTS or tag == "field":
                name = _TEXTS.get(tag) or element.get("type") or element.get("name") or tag
                for form in element.findall("form"):
                    values.append(((name, form.get("lang", "")), _text(form)))
                if tag == "pronunciation":  # FLEx keeps its tone and its CV pattern here
                    holders.append(element)
            elif tag == "gloss":
                values.append((("gloss", element.get("lang", "")), _text(element)))
            elif tag == "grammatical-info":
                values.append((("pos", ""), element.get("value", "").strip()))
                holders.append(element)
            elif tag == "trait":
                values.append(((element.get("name", tag), ""), element.get("value", "").strip()))
            elif tag in ("sense", "subsense"):
                holders.append(element)
    return values


def _text(form: Element) -> str:
    """Its text may be broken by spans. An annotation beside the text is no part of it."""
    text = form.find("text")
    if text is None:
        return (form.text or "").strip()
    return ("".join(text.itertext()) if len(text) else text.text or "").strip()


def _add_headwords(fields: dict[Field, int], rows: list[Row]) -> None:
    """As in FLEx, a headword is the citation form, or the lexeme form if there is none."""
    systems = dict.fromkeys(system for name, system in fields if name in ("lexeme", "citation"))
    sources = [(fields.get(("citation", each)), fields.get(("lexeme", each))) for each in systems]
    width = len(fields)
    for _, cells in timed(rows):
        cells += [""] * (width - len(cells))
        for citation, lexeme in sources:
            cells.append(cell(cells, citation) or cell(cells, lexeme))
    for column, system in enumerate(systems, width):
        fields["headword", system] = column


def _table(fields: dict[Field, int], rows: list[Row]) -> Columns:
    table = Columns([], rows, [])
    spoken = {system for name, system in fields if name == "headword"}
    for (name, system), column in sorted(fields.items(), key=lambda item: item[1]):
        aliases = [name, *_ALIASES.get(name, ())]
        if name == "headword" or (name in ("pronunciation", "gloss") and system not in spoken):
            aliases.append(system)
        table.add(f"{name}:{system}" if system else name, aliases)
        table.repeats.add(column)
    for wanted in ("headword", "pronunciation"):
        table.candidates += [
            column
            for (name, system), column in fields.items()
            if name == wanted and not system.endswith("-audio")
        ]
    if rows and not table.candidates:
        raise InputError("no entry has a form")
    meanings = [field for name in ("gloss", "definition") for field in fields if field[0] == name]
    if meanings:
        table.glosses = fields[("gloss", "en") if ("gloss", "en") in fields else meanings[0]]
    return table
