"""The formats that a report can be saved in."""

from collections.abc import Callable
from pathlib import Path

from mlverify.model.errors import InputError
from mlverify.model.findings import Run
from mlverify.report import html, latex, markdown, spreadsheet, svg, text
from mlverify.report.compose import document
from mlverify.report.compose.sheets import sheet
from mlverify.report.document import Document

_WRITERS: dict[str, Callable[[Document], str]] = {
    ".txt": text.write,
    ".html": html.write,
    ".md": markdown.write,
    ".tex": latex.write,
    ".svg": svg.write,
}
FORMATS = tuple(_WRITERS)  # of a whole document
CSV = ".csv"


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (*FORMATS, CSV):
        raise InputError(
            f"a report's name ends in {', '.join(FORMATS)} or {CSV}, and {path} does not"
        )


def render(written: Document, extension: str) -> str:
    """The whole file. The same document always gives the same characters."""
    return _WRITERS[extension.lower()](written)


def report(run: Run, path: Path) -> str:
    """What belongs in a file of this name. In `hausa.shapes.csv`, the name also picks a table."""
    check_name(path)
    if path.suffix.lower() == CSV:
        return spreadsheet.write(sheet(run, Path(path.stem).suffix[1:].lower()))
    return render(document(run), path.suffix)
