"""Text that a workbook raises or lowers by formatting, which its plain values do not show.

Left so, a raised 21 and a lowered 35 would run together as the one tone 2135.
"""

import io
import re
import zipfile
from xml.dom import minidom
from xml.etree import ElementTree
from xml.parsers.expat import ExpatError

from mlverify.formats.wordlist.notations.characters import TABLE
from mlverify.formats.wordlist.pacing import timed
from mlverify.model.errors import InputError

_POSITIONS = {
    "superscript": str.maketrans(TABLE["digit"] + "HLM", TABLE["superscript digit"] + "ᴴᴸᴹ"),
    "subscript": str.maketrans(TABLE["digit"], TABLE["subscript digit"]),
}
# In .xls, a Font record of normal or bold weight whose `sss` field is 1 or 2 ([MS-XLS] 2.4.122).
_RAISED_FONT = re.compile(rb"\x31\0[\x10-\x7f]\0.{6}(?:\x90\x01|\xbc\x02)[\x01\x02]\0", re.S)
_ODS_CELLS = "content.xml"


def spelt_out(data: bytes) -> bytes:
    """A workbook with Unicode's superscripts and subscripts in such text."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        if _RAISED_FONT.search(data):
            raise InputError(
                "it has raised or lowered text, which cannot be read from .xls; save it as .xlsx"
            )
        return data
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        names = book.namelist()
        formatted = [name for name in timed(names) if _has_raised_text(book, name)]
        if not formatted:
            return data
        respelt = io.BytesIO()
        with zipfile.ZipFile(respelt, "w") as copy:
            for name in timed(names):
                part = book.read(name)
                if name in formatted:
                    part = _respelt_ods(part) if name == _ODS_CELLS else _respelt(part)
                copy.writestr(name, part)
    return respelt.getvalue()


def _has_raised_text(book: zipfile.ZipFile, name: str) -> bool:
    if name == _ODS_CELLS:
        return b"text-position" in book.read(name)
    has_cells = name.startswith(("xl/sharedStrings", "xl/worksheets/")) and name.endswith(".xml")
    return has_cells and b"vertAlign" in book.read(name)


def _respelt(part: bytes) -> bytes:
    root = ElementTree.fromstring(part)
    for run in timed(root.iterfind(".//{*}r")):
        text, position = run.find("{*}t"), run.find("{*}rPr/{*}vertAlign")
        if text is not None and text.text and position is not None:
            text.text = text.text.translate(_POSITIONS.get(position.get("val", ""), {}))
    spelt: bytes = ElementTree.tostring(root, encoding="utf-8")
    return spelt


def _respelt_ods(part: bytes) -> bytes:
    """minidom keeps the prefixes of names, by which calamine knows them."""
    try:
        document = minidom.parseString(part)
    except ExpatError as error:
        raise InputError(f"cannot read it as a workbook: {error}") from None
    positions = {}
    for style in document.getElementsByTagName("style:style"):
        for properties in style.getElementsByTagName("style:text-properties"):
            height = properties.getAttribute("style:text-position").partition(" ")[0]
            if height.startswith(("sub", "-")):
                positions[style.getAttribute("style:name")] = _POSITIONS["subscript"]
            elif height.strip("0.%"):  # "super", or a percentage above the line
                positions[style.getAttribute("style:name")] = _POSITIONS["superscript"]
    for span in timed(document.getElementsByTagName("text:span")):
        for node in span.childNodes:
            if isinstance(node, minidom.Text):
                node.data = node.data.translate(
                    positions.get(span.getAttribute("text:style-name"), {})
                )
    return document.toxml("utf-8")
