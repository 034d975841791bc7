"""HTML: one file that needs no network and no script, or a fragment for a notebook."""

import re
from collections.abc import Iterable
from html import escape
from itertools import starmap
from pathlib import Path
from typing import assert_never
from urllib.parse import quote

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
)
from mlverify.report.draw import plots
from mlverify.report.draw.hierarchy import hasse
from mlverify.report.draw.shapes import Picture, picture
from mlverify.report.inline import anchor, plain, runs, visible
from mlverify.report.svg import element
from mlverify.report.text import as_text

SHORT = 44  # characters of code that stay on one line
PHONE = 42  # columns
BRIEF = 12  # characters of a count or a sign
SAMPLED = 200  # rows that decide a table's layout
SHRINK = 0.55  # a picture scrolls rather than get smaller than this
SMALL = 0.8  # of a picture in a table
_PAGE = """\
:root { color-scheme: light dark; }
body { margin: 0; padding: 2em 1em; background: #fff; color: #1c1c1c; }
main.mlverify { margin: auto; }
main.mlverify { --holds: #1a7f4b; --bounded: #8a6005; --fails: #c0362c; --open: #8a6005; }
@media screen and (prefers-color-scheme: dark) {
  body { background: #17191c; color: #e6e4df; }
  main.mlverify { --holds: #5fd08f; --bounded: #e8bb54; --fails: #ff8578; --open: #e8bb54; }
}
"""
_BREAKABLE = re.compile(r"[\s(]")
_UNBROKEN = re.compile(r"\S{15}")
_UNIT = re.compile(r"(?<![\w-])(?:--[a-z][a-z-]{1,14}|[a-z]{1,9} = [\w.]{1,8})(?![\w-])")
_PROSE = ("", "faint", "strong")
_TAGS = {"mark": "mark", "power": "sup", "strong": "strong"}


def write(document: Document) -> str:
    title, index = escape(plain(document.title), False), ""
    if document.index:
        index = f'<nav><a href="{quote(document.index)}">All reports</a></nav>\n'
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>\n{_styles()}{_PAGE}</style>\n</head>\n<body>\n"
        f'<main class="mlverify">\n{index}<h1>{title}</h1>\n{_content(document)}\n</main>\n'
        "</body>\n</html>\n"
    )


def fragment(document: Document) -> str:
    """For a notebook: the styles reach nothing outside it."""
    # The last two classes keep MathJax from reading a gloss between dollar signs as a formula.
    classes = "mlverify tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}">\n<style>\n{_styles()}</style>\n{_content(document)}\n</div>'


def _styles() -> str:
    return Path(__file__).with_name("report.css").read_text(encoding="utf-8")


def _content(document: Document) -> str:
    parts = [
        f"<header>\n{_blocks(document.summary)}\n</header>" if document.summary else "",
        _blocks(document.body),
        f"<footer>\n{_blocks(document.closing)}\n</footer>" if document.closing else "",
    ]
    return "\n".join(filter(None, parts))


def _prose(text: str) -> str:
    """An option, or a size such as k = 3, is not broken across lines."""
    text = escape(text, False)
    return _UNIT.sub(r'<span class="short">\g<0></span>', text)


def _span(span: Span) -> str:
    text = _prose(span.text) if span.style in _PROSE else escape(span.text, False)
    if span.target:
        return f'<a href="#{anchor(span.target)}">{_span(Span(span.text, span.style))}</a>'
    if span.style == "mark":
        text = text.replace(")^n", ")<sup>n</sup>")
    if tag := _TAGS.get(span.style):
        return f"<{tag}>{text}</{tag}>"
    return text if span.style in ("", "code") else f'<span class="{span.style}">{text}</span>'


def _text(text: Text) -> str:
    if isinstance(text, str):
        return _prose(visible(text))
    parts = []
    for is_code, run in runs(text):
        inner = "".join(map(_span, run))
        is_short = sum(len(s.text) for s in run) <= SHORT and _BREAKABLE.search(inner)
        short = ' class="short"' if is_short else ""
        parts.append(f"<code{short}>{inner}</code>" if is_code else inner)
    return "".join(parts)


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"<h2>{_text(block.text)}</h2>"
        case Paragraph():
            return f"<p>{_text(block.text)}</p>"
        case Facts():
            rows = (f"<dt>{_text(name)}</dt><dd>{_text(text)}</dd>" for name, text in block.rows)
            return "<dl>\n" + "\n".join(rows) + "\n</dl>"
        case Table():
            return _table(block)
        case Figure():
            return _figure(map(picture, block.drawings))
        case Hierarchy():
            tree = f'<pre class="narrow">{escape(as_text([block], PHONE), False)}</pre>'
            return f'<div class="wide">{_figure([hasse(block)])}</div>{tree}'
        case Plot():
            return _figure(plots.pictures(block))
        case Listing():
            return (
                "<pre>"
                + escape("\n".join(map(visible, block.source.splitlines())), False)
                + "</pre>"
            )
        case Item():
            return _item(block)
        case Fold():
            switch = _switch("<summary>" + _text(block.title) + "</summary>", block.open)
            return f'<section class="fold">{switch}\n<div>\n{_blocks(block.body)}\n</div></section>'
        case _:
            assert_never(block)


def _figure(pictures: Iterable[Picture]) -> str:
    drawn = (element(p, f' style="min-width:{p.size[0] * SHRINK:.0f}px"') for p in pictures)
    return f"<figure>{''.join(drawn)}</figure>"


def _item(item: Item) -> str:
    aside = f' <span class="aside">[{_text(item.aside)}]</span>' if item.aside else ""
    head = f'<span class="badge">{item.sign}{item.badge.strip()}</span> '
    head += f"<span>{_text(item.title)}{aside}</span>"
    attributes = f'class="{" ".join(filter(None, ("item", item.status)))}"'
    attributes += f' id="{anchor(item.anchor)}"' if item.anchor else ""
    if not item.body:
        return f'<div {attributes}><div class="head">{head}</div></div>'
    body = f'<div class="body">\n{_blocks(item.body)}\n</div>'
    if item.folded:
        head = _switch(f'<summary class="head">{head}</summary>')
    else:
        head = f'<div class="head">{head}</div>'
    return f"<section {attributes}>{head}\n{body}</section>"


def _switch(summary: str, is_open: bool = False) -> str:
    """It shows or hides what follows it. Inside a closed <details>, that might not print."""
    return f"<details{' open' if is_open else ''}>{summary}</details>"


def _table(table: Table) -> str:
    layout = _narrow_layout(table)
    labels = [f' data-label="{escape(plain(title))}"' for title in table.header]

    def cell(text: Text, y: int, x: int) -> str:
        if x == 1 and table.drawings:
            drawn = element(picture(table.drawings[y]), scale=SMALL)
            return f'<td class="drawn">{drawn}{_text(text)}</td>'
        attributes = labels[x] if layout == "stacked" else ""
        if (y, x) in table.shaded:
            attributes += ' class="shaded"'
        elif x in table.numeric:
            attributes += ' class="n"'
        elif _UNBROKEN.search(plain(text)):
            attributes += ' class="long"'
        return f"<td{attributes}>{_text(text)}</td>"

    def row(y: int, cells: Iterable[Text]) -> str:
        return f"<tr>{''.join([cell(text, y, x) for x, text in enumerate(cells)])}</tr>"

    kinds = (' class="n"' if x in table.numeric else "" for x in range(len(table.header)))
    titles = [f"<th{kind}>{_text(t)}</th>" for kind, t in zip(kinds, table.header, strict=True)]
    head = f"<thead><tr>{''.join(titles)}</tr></thead>"
    body = "\n".join(starmap(row, enumerate(table.rows)))
    return f'<div class="scroll {layout}"><table>\n{head}\n<tbody>\n{body}\n</tbody></table></div>'


def _narrow_layout(table: Table) -> str:
    """How a table fits a phone: with its titles upright, as it is, or with each row as a record."""
    columns = zip(*table.rows[:SAMPLED], strict=True)
    cells = [max(map(_least_width, column)) for column in columns]
    titles = list(map(_least_width, table.header))
    room = PHONE - 1.5 * len(titles)
    if table.drawings:
        return "stacked"
    if sum(map(max, cells, titles)) <= room:
        return "fitting"
    is_grid = all(size <= BRIEF for size in cells[1:])
    return "upright" if is_grid and sum(max(size, 2) for size in cells) <= room else "stacked"


def _least_width(text: Text) -> int:
    """In characters, where it wraps at spaces and hyphens. Prose needs room for a word or two."""
    whole = plain(text)
    longest = max(map(len, re.split(r"[ -]", whole)))
    code = [sum(len(span.text) for span in run) for is_code, run in runs(text) if is_code]
    return max(longest, min(len(whole), 12), *code)
