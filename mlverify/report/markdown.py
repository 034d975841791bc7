"""Markdown as GitHub reads it. Drawings are characters in fences, so that one file has all."""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby
from textwrap import dedent, indent
from typing import assert_never
from urllib.parse import quote

from mlverify.report.document import (
    Block,
    Document,
    Drawing,
    Facts,
    Figure,
    Fold,
    Heading,
    Hierarchy,
    Item,
    Listing,
    Paragraph,
    Plot,
    Span,
    Table,
    Text,
    is_line,
)
from mlverify.report.inline import anchor, runs, typed, visible
from mlverify.report.text import as_text

COLUMNS = 104  # what GitHub shows without scrolling
_SPECIAL = re.compile(r"[\\`*_\[\]<>|~$&#]")
_OPENER = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=])")  # of a list or a rule


def write(document: Document) -> str:
    index = f"[All reports]({quote(document.index)})\n\n" if document.index else ""
    return f"# {_text(document.title)}\n\n{index}{_blocks(document.pages, 3)}\n"


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text) if _SPECIAL.search(text) else text


def _text(text: Text, in_table: bool = False) -> str:
    if isinstance(text, str):
        return _escaped(visible(text))
    parts: list[str] = []
    for is_code, run in runs(text):
        if is_code:
            source = "".join(map(typed, run))
            ticks = _ticks(source, 1)
            pad = " " if source[0] in "` " or source[-1] in "` " else ""
            parts += ticks, pad, source.replace("|", "\\|") if in_table else source, pad, ticks
        else:
            parts += map(_span, run)
    return "".join(parts)


def _span(span: Span) -> str:
    text = f"**{_escaped(span.text)}**" if span.style == "strong" else _escaped(span.text)
    return f"[{text}](#{anchor(span.target)})" if span.target else text


def _line(text: Text) -> str:
    return _OPENER.sub(r"\1\\\2", _text(text).strip())


def _fenced(source: str) -> str:
    ticks = _ticks(source, 3)
    return f"{ticks}text\n{source.rstrip()}\n{ticks}"


def _blocks(blocks: Iterable[Block], level: int) -> str:
    """Items of one line each make one list."""
    groups = groupby(blocks, key=is_line)
    return "\n\n".join(
        ("\n" if brief else "\n\n").join(_block(block, level) for block in group).rstrip()
        for brief, group in groups
    )


def _block(block: Block, level: int) -> str:
    match block:
        case Heading():
            return f"## {_text(block.text)}"
        case Paragraph():
            return _line(block.text)
        case Facts():
            return "\n".join(
                f"- *{_text(name.rstrip(':'))}:* {_text(text)}" for name, text in block.rows
            )
        case Table():
            return _table(block)
        case Figure() | Hierarchy() | Plot():
            return _fenced(as_text([block], COLUMNS))
        case Listing():
            return _fenced("\n".join(map(visible, block.source.splitlines())))
        case Item():
            return _item(block, level)
        case Fold():
            if block.open:
                return _blocks([Heading(block.title), *block.body], level)
            return _details(block.title, _blocks(block.body, level))
        case _:
            assert_never(block)


def _details(title: str, body: str) -> str:
    return f"<details><summary>{escape(visible(title))}</summary>\n\n{body}\n\n</details>"


def _item(item: Item, level: int) -> str:
    sign = _escaped(item.sign)
    title, aside = _text(item.title), f" \\[{_text(item.aside)}\\]" if item.aside else ""
    if item.anchor:
        aside += f' <a id="{anchor(item.anchor)}"></a>'
    body = _blocks(item.body, level + 1)
    if body and not item.folded:
        badge = f"{item.badge.strip()}:" if item.status else item.badge.strip()
        return f"{'#' * level} {sign}{badge} {title}{aside}\n\n{body}"
    line = f"- {sign}**{item.badge.strip()}** {title}{aside}"
    return f"{line}\n{indent(_details('evidence', body), '  ')}\n" if body else line


def _table(table: Table) -> str:
    rows = [[_text(cell, True) for cell in cells] for cells in (table.header, *table.typed_rows)]
    rule = ["--:" if at in table.numeric else "---" for at in range(len(table.header))]
    if table.drawings:
        rule.insert(1, "---")
        for cells, drawn in zip(rows, ["", *map(_drawn_cell, table.drawings)], strict=True):
            cells.insert(1, drawn)
    header, *body = (f"| {' | '.join(cells)} |" for cells in rows)
    return "\n".join([header, f"|{'|'.join(rule)}|", *body])


def _drawn_cell(drawing: Drawing) -> str:
    """A cell is one line of Markdown, so it can hold no fence."""
    lines = dedent(as_text([Figure([drawing])])).splitlines()
    as_entities = (_SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", line) for line in lines)
    return f"<pre>{'<br>'.join(as_entities)}</pre>"
