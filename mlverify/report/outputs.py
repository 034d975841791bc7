"""The formats that a report can be saved in. Each writer is imported when it is first used."""

from importlib import import_module

from mlverify.model.errors import InputError
from mlverify.report.document import Document

_WRITERS = {".txt": "text", ".html": "html", ".md": "markdown", ".tex": "latex", ".svg": "svg"}
FORMATS = tuple(_WRITERS)


def render(document: Document, extension: str) -> str:
    """The whole file. The same document always gives the same characters."""
    if (writer := _WRITERS.get(extension.lower())) is None:
        raise InputError(f"a report's name ends in {', '.join(FORMATS)}, not {extension!r}")
    text: str = import_module(f"mlverify.report.{writer}").write(document)
    return text


def html_fragment(document: Document) -> str:
    """For a notebook: the styles reach nothing outside it."""
    from mlverify.report.html import fragment

    return fragment(document)
