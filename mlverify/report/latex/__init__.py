"""LaTeX: an article whose booktabs tables and TikZ figures can be lifted out one by one."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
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
)
from mlverify.report.draw import plots
from mlverify.report.draw.hierarchy import hasse
from mlverify.report.draw.shapes import picture
from mlverify.report.inline import runs, visible, width
from mlverify.report.latex.characters import declarations, escaped
from mlverify.report.latex.figures import tikz
from mlverify.report.text import column_widths

LETTERS = 76  # that fit a line of a table
DRAWN = 15  # of them, for a column of drawings
SHORT = 36  # characters of code that stay on one line
ROWS = 30  # more than these may run over a page
_LONG = re.compile(r"\S{20}(?=\w\S{4})")  # a word may break after so many characters
_STYLES = {
    "": "%s",
    "code": "%s",
    "mark": r"\underline{\textbf{%s}}",
    "power": r"\textsuperscript{\rmfamily\itshape %s}",
    "strong": r"\textbf{%s}",
    "faint": r"\textcolor{black!65}{%s}",
}


def write(document: Document) -> str:
    title = rf"{{\Large\bfseries {_text(document.title)}\par}}\medskip"
    body = f"{title}\n\n{_blocks(document.pages)}"
    preamble = Path(__file__).with_name("preamble.tex").read_text(encoding="utf-8").rstrip()
    parts = preamble, *declarations(body), r"\begin{document}", body, "\n\\end{document}\n"
    return "\n".join(parts)


def _breakable(text: str) -> str:
    if len(text) < 25:
        return escaped(text)
    cuts = [0, *(found.end() for found in _LONG.finditer(text)), len(text)]
    # The comment sign keeps a long word from making a line too long for TeX to read.
    return "\\allowbreak%\n{}".join(escaped(text[a:b]) for a, b in pairwise(cuts))


def _span(span: Span) -> str:
    form = _STYLES.get(span.style, rf"\textcolor{{{span.style}}}{{%s}}")
    text = span.text.lstrip(" ") if form != "%s" else span.text  # a colour would swallow the space
    if span.style == "mark":
        return form % (")" + _STYLES["power"] % "n").join(map(escaped, text.split(")^n")))
    space = " " if text != span.text else ""
    return space + form % _breakable(text)


def _text(text: Text) -> str:
    if isinstance(text, str):
        return _breakable(visible(text))
    parts = []
    for is_code, run in runs(text):
        inner = "".join(map(_span, run))
        if is_code and len(run) > 12:
            inner = "\\allowbreak%\n{}".join(map(_span, run))
        if is_code:
            whole = " " in inner and sum(len(span.text) for span in run) <= SHORT
            inner = rf"\mbox{{\texttt{{{inner}}}}}" if whole else rf"\texttt{{{inner}}}"
        parts.append(inner)
    return "".join(parts)


def _blocks(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading():
            return rf"\subsection*{{{_text(block.text)}}}"
        case Paragraph():
            return _text(block.text)
        case Facts():
            rows = [(Span(name, "faint"), text) for name, text in block.rows]
            return _tabular(_columns(rows, ()), list(map(_row, rows)))
        case Table():
            return _table(block)
        case Figure():
            drawn = (tikz(picture(drawing), _text, 415) for drawing in block.drawings)
            return _displayed("\\hspace{3em}\n".join(drawn))
        case Hierarchy():
            return _displayed(tikz(hasse(block), _text, 450))
        case Plot():
            return "\n".join(_displayed(tikz(each, _text, 415)) for each in plots.pictures(block))
        case Listing():
            lines = (_text(line) + r"\strut\par" for line in block.source.splitlines())
            return "\n".join([r"{\ttfamily\small\raggedright\parskip=0pt", *lines, "}"])
        case Item():
            return _item(block)
        case Fold():
            return _blocks([Heading(block.title), *block.body])
        case _:
            assert_never(block)


def _displayed(source: str) -> str:
    return f"\\begin{{display}}\n{source}\n\\end{{display}}"


def _item(item: Item) -> str:
    badge = _text(Span(item.sign + item.badge.strip(), item.status or ""))
    aside = rf"\enspace{{\small[{_text(item.aside)}]}}" if item.aside else ""
    head = rf"\answer{{\textbf{{{badge}}}\enspace {_text(item.title)}{aside}}}"
    if not item.body:
        return head
    return f"\\medskip{head}\n\\begin{{evidence}}\n{_blocks(item.body)}\n\\end{{evidence}}"


def _columns(rows: Sequence[Sequence[Text]], numeric: tuple[int, ...]) -> str:
    """A column wraps only if the table would be wider than the page."""
    columns = [list(map(width, column)) for column in zip(*rows, strict=True)]
    sizes, wanted = column_widths(columns, LETTERS), map(max, columns)
    kinds = [
        ("r" if at in numeric else "l")
        if size == want
        else rf">{{\raggedright\arraybackslash}}p{{{size / LETTERS:.2f}\linewidth}}"
        for at, (size, want) in enumerate(zip(sizes, wanted, strict=True))
    ]
    return f"@{{}}{''.join(kinds)}@{{}}"


def _row(cells: Iterable[Text], shaded: Collection[int] = (), drawn: str = "") -> str:
    texts = list(map(_text, cells))
    for at in shaded:
        texts[at] = r"\cellcolor{black!15}" + texts[at]
    if drawn:
        texts[1] = drawn
    return " & ".join(texts) + (r" \\\addlinespace" if drawn else r" \\")


def _tabular(columns: str, lines: list[str]) -> str:
    return _displayed("\n".join([rf"\begin{{tabular}}{{{columns}}}", *lines, r"\end{tabular}"]))


def _table(table: Table) -> str:
    measured = table.rows
    if table.drawings:  # a page has no room for both a drawing and its notation
        measured = [(first, " " * DRAWN, *rest) for first, _, *rest in table.rows]
    columns = _columns([table.header, *measured], table.numeric)
    head = [r"\toprule", _row(table.header), r"\midrule"]
    drawn = {at: tikz(picture(each), _text, 5 * DRAWN) for at, each in enumerate(table.drawings)}
    rows = [
        _row(cells, [x for y, x in table.shaded if y == number], drawn.get(number, ""))
        for number, cells in enumerate(table.rows)
    ]
    if len(rows) <= ROWS and not drawn:
        return _tabular(columns, [*head, *rows, r"\bottomrule"])
    begin = rf"\begin{{longtable}}{{{columns}}}"
    return "\n".join([begin, *head, r"\endhead", *rows, r"\bottomrule", r"\end{longtable}"])
