"""A spec's own words: its comments and its definitions."""

import re
from collections.abc import Iterable, Iterator

from mlverify.model.passages import Passage
from mlverify.report.compose.phrases import code, faint, say
from mlverify.report.document import Block, Fold, Heading, Listing, Text

LINES = 30  # of a listing; a longer one, such as a saved grammar's data, is cut short
WIDTH = 400  # characters of one line


def passage_blocks(found: Iterable[Passage]) -> Iterator[Block]:
    for passage in found:
        match passage.kind:
            case "heading":
                yield Heading(with_code(passage.text))
            case "prose":
                yield say(with_code(passage.text))
            case "listing":
                yield from listing(passage.text)


def with_code(text: str) -> Text:
    """What stands between backticks is code. Nothing else in a comment is markup."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return text
    return tuple(code(part) if at % 2 else part for at, part in enumerate(parts))


def listing(source: str) -> list[Block]:
    source = re.sub(r"(?<=\S) {3,}(?=// )", "  ", source)  # a report is narrower than an editor
    lines = source.split("\n")
    if len(lines) <= LINES and max(map(len, lines)) <= WIDTH:
        return [Listing(source, wraps=True)]
    start = "\n".join(line if len(line) <= WIDTH else line[:WIDTH] + "…" for line in lines[:LINES])
    rest = say(faint("These definitions go on."))
    return [Listing(start, wraps=True), rest, Fold("The definitions in full", [Listing(source)])]
