"""Text that a workbook raises or lowers by formatting, which its plain values do not show.

Left so, a raised 21 and a lowered 35 would run together as the one tone 2135.
"""

import io
import zipfile
from xml.etree import ElementTree

from mlverify.formats.wordlist.notations.characters import TABLE
from mlverify.formats.wordlist.pacing import timed

_POSITIONS = {
    "superscript": str.maketrans(TABLE["digit"] + "HLM", TABLE["superscript digit"] + "ᴴᴸᴹ"),
    "subscript": str.maketrans(TABLE["digit"], TABLE["subscript digit"]),
}


def spelt_out(data: bytes) -> bytes:
    """An .xlsx file with Unicode's superscripts and subscripts in such text; any other as it is."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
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
                copy.writestr(name, _respelt(part) if name in formatted else part)
    return respelt.getvalue()


def _has_raised_text(book: zipfile.ZipFile, name: str) -> bool:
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
