"""The formats that a report can be saved in."""

from collections.abc import Callable

from mlverify.model.errors import InputError
from mlverify.report import html, latex, markdown, svg, text
from mlverify.report.document import Document

_WRITERS: dict[str, Callable[[Document], str]] = {
    ".txt": text.write,
    ".html": html.write,
    ".md": markdown.write,
    ".tex": latex.write,
    ".svg": svg.write,
}
FORMATS = tuple(_WRITERS)


def render(document: Document, extension: str) -> str:
    """The whole file. The same document always gives the same characters."""
    if (writer := _WRITERS.get(extension.lower())) is None:
        raise InputError(f"a report's name ends in {', '.join(FORMATS)}, not {extension!r}")
    return writer(document)


def html_fragment(document: Document) -> str:
    """For a notebook: the styles reach nothing outside it."""
    return html.fragment(document)
