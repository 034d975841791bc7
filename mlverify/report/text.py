"""Blocks as lines of a given width: the terminal's layout, and the .txt format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import add
from typing import assert_never

from mlverify.report.document import (
    Block,
    Document,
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
    unfolded,
)
from mlverify.report.inline import cells, plain, spans, typed, visible
lazy from mlverify.report.characters import Row, figure_rows, hierarchy_rows
lazy from mlverify.report.draw import plots

COLUMNS = 80
PROSE = 100  # longer lines of it are hard to read
SHORT = 12  # characters of a cell
COLOURED = 1_000  # rows of a table; in a longer one, colour would cost more than all else
INDENT = "    "
_WORDS = re.compile(r" +|\(?[a-z]+ [=≤≥] \d[^ ]*|[^ ]+")


def write(document: Document) -> str:
    title = plain(document.title)
    rule = "=" * min(cells(title), COLUMNS)
    return as_text([Paragraph(title)]) + f"{rule}\n\n" + as_text(unfolded(document.pages))


def as_text(blocks: Iterable[Block], columns: int = COLUMNS) -> str:
    """What a pipe gets. It needs no rich."""
    rows = ("".join([span.text for span in row]) for row in layout(blocks, columns))
    return "\n".join([row.rstrip() for row in rows]).strip("\n") + "\n"


def layout(blocks: Iterable[Block], room: int) -> Iterator[Row]:
    """A blank line parts any two blocks, except items that have no body."""
    tight = started = False
    for block in blocks:
        if isinstance(block, Fold):
            continue
        brief = is_line(block)
        if started and not (tight and brief):
            yield []
        yield from _block(block, max(room, 20))
        tight, started = brief, True


def _block(block: Block, room: int) -> Iterable[Row]:
    match block:
        case Heading():
            rows = wrapped(Span(plain(block.text), "strong"), room)
            return [*rows, [Span("─" * max(map(_width, rows)), "faint")]]
        case Paragraph():
            return wrapped(block.text, min(room, PROSE), 40)
        case Facts():
            size = max((cells(name) for name, _ in block.rows), default=0) + 2
            return (
                row
                for name, text in block.rows
                for row in _hanging(Span(name.ljust(size), "faint"), text, room)
            )
        case Table():
            return _table(block, room)
        case Figure():
            return _indented(figure_rows(block.drawings, room - 2), "  ")
        case Hierarchy():
            return (
                row
                for branch, rails, text in hierarchy_rows(block)
                for row in _hanging(Span(branch, "faint"), text, room, rails)
            )
        case Plot():
            return plots.typed_rows(block, room)
        case Listing():
            return _listing(block, room)
        case Item():
            return _item(block, room)
        case Fold():
            return ()
        case _:
            assert_never(block)


def _listing(listing: Listing, room: int) -> Iterator[Row]:
    for line in map(visible, listing.source.splitlines()):
        indent = "  " + line[: len(line) - len(line.lstrip())]
        if listing.wraps and len(indent) < room // 2 and cells(line) + 2 > room:
            yield from _hanging(Span(indent), line.lstrip(), room, indent + INDENT)
        else:
            yield [Span("  " + line)]


def _item(item: Item, room: int) -> Iterator[Row]:
    gap = "  " if item.status else " "
    badge = Span(f"{item.sign}{item.badge}{gap}".ljust(len(INDENT)), item.status or "strong")
    aside = Span(f"  [{plain(item.aside)}]", "bounded" if item.status == "bounded" else "faint")
    yield from _hanging(badge, (item.title, aside if item.aside else ""), room)
    if item.body and not item.folded:
        yield []
        yield from _indented(layout(item.body, room - len(INDENT)), INDENT)


def _indented(rows: Iterable[Row], margin: str) -> Iterator[Row]:
    return (row and [Span(margin), *row] for row in rows)


def _hanging(lead: Span, text: Text, room: int, under: str = "") -> list[Row]:
    under = under or " " * cells(lead.text)
    first, *rest = wrapped(text, max(room - len(under), 10))
    return [[lead, *first], *([Span(under, "faint"), *row] for row in rest)]


def _width(row: Row) -> int:
    return sum([cells(span.text) for span in row])


def wrapped(text: Text, room: int, unbroken: int = PROSE) -> list[Row]:
    """Break at spaces, and inside a word only if it is longer than a line.

    Code or an aside stays in one piece, up to the length `unbroken`.
    """
    whole = [Span(typed(span), span.style) for span in spans(text)]
    if _width(whole) <= room:
        return [whole]
    words: list[tuple[Row, Row]] = [([], [])]  # each with the space before it
    for span in whole:
        keep = span.style not in ("", "strong") and cells(span.text) <= min(room, unbroken)
        start = len(span.text) - len(span.text.lstrip(" "))
        for piece in (span.text[:start], span.text[start:]) if keep else _WORDS.findall(span.text):
            if not piece:
                continue
            if piece.isspace() and words[-1][1]:
                words.append(([], []))
            space, word = words[-1]
            if piece.isspace():
                space.append(Span(piece, span.style))
            else:
                word.append(Span(piece, span.style))
    rows: list[Row] = [[]]
    used = 0
    for space, word in words:
        size = _width(word)
        if used and used + _width(space) + size > room:
            rows.append([])
            used = 0
        elif used:
            word, size = space + word, size + _width(space)
        if used + size <= room:
            rows[-1] += word
            used += size
            continue
        for span in word:
            for character in span.text:
                if used + cells(character) > room:
                    rows.append([])
                    used = 0
                rows[-1].append(Span(character, span.style))
                used += cells(character)
    return rows


def _table(table: Table, room: int) -> Iterator[Row]:
    rows = [[Span(plain(name), "strong") for name in table.header], *table.typed_rows]
    columns = [list(map(plain, column)) for column in zip(*rows, strict=True)]
    widths = [list(map(cells, column)) for column in columns]
    sizes = column_widths(widths, room)
    right = [at in table.numeric for at in range(len(sizes))]
    lines = _plain_lines(columns, widths, sizes, right) if len(rows) > COLOURED else {}
    for number, row in enumerate(rows):
        if number in lines:
            yield [Span(lines[number])]
        else:
            yield from _wrapped_cells(row, sizes, right)
        if number == 0:
            yield [Span("  ".join("─" * size for size in sizes), "faint")]
        elif table.drawings:
            margin = " " * (sizes[0] + 2)
            drawn = figure_rows([table.drawings[number - 1]], room - len(margin))
            yield from [[], *_indented(drawn, margin), []]


def _plain_lines(
    columns: list[list[str]], widths: list[list[int]], sizes: list[int], right: list[bool]
) -> dict[int, str]:
    """Each row that needs no wrapping, by its number."""
    padded: list[list[str]] = []
    too_wide: set[int] = set()
    for texts, taken, size, flush in zip(columns, widths, sizes, right, strict=True):
        gaps = [" " * (size - width) for width in taken]
        padded.append(list(map(add, gaps, texts) if flush else map(add, texts, gaps)))
        too_wide.update(number for number, width in enumerate(taken) if width > size)
    lines = map(str.rstrip, map("  ".join, zip(*padded, strict=True)))
    return {number: line for number, line in enumerate(lines) if number not in too_wide}


def _wrapped_cells(row: Sequence[Text], sizes: list[int], right: list[bool]) -> Iterator[Row]:
    columns = [wrapped(text, size) for text, size in zip(row, sizes, strict=True)]
    for at in range(max(map(len, columns))):
        line: Row = []
        for column, size, flush in zip(columns, sizes, right, strict=True):
            part = column[at] if at < len(column) else []
            gap = " " * (size - _width(part))
            line += [Span(gap), *part, Span("  ")] if flush else [*part, Span(gap + "  ")]
        while line and not line[-1].text.strip():
            line.pop()
        yield line


def column_widths(columns: Sequence[Sequence[int]], room: int) -> list[int]:
    """From the widths of their cells, header first. A few long cells do not squeeze the others."""
    room -= 2 * (len(columns) - 1)
    usual = [max(column[0], sorted(column)[len(column) * 9 // 10]) for column in columns]
    # A short cell is mostly one word or number, which a break would spoil.
    usual = [max(c) if max(c) <= SHORT else size for c, size in zip(columns, usual, strict=True)]
    sizes = _shared_out(usual, room)
    more = [max(column) - size for column, size in zip(columns, sizes, strict=True)]
    extra = _shared_out(more, max(room - sum(sizes), 0), 0)
    return [size + added for size, added in zip(sizes, extra, strict=True)]


def _shared_out(wanted: list[int], room: int, least: int = 2) -> list[int]:
    """Narrow columns get all that they want, and the wide ones share what is left."""
    sizes = list(wanted)
    for done, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        sizes[at] = min(wanted[at], max(room // (len(wanted) - done), least))
        room -= sizes[at]
    return sizes
