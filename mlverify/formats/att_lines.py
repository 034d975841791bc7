"""The lines of an AT&T file and of a symbol table, and what their columns mean."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mlverify.formats.files import read_text
from mlverify.model.errors import InputError, Place

EPSILON = "@0@"
_EPSILONS = {EPSILON, "@_epsilon_symbol_@", "<eps>", "<epsilon>", "ε", "ϵ"}
IDENTITY, UNKNOWN = "@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"
_WEIGHT = re.compile(r"[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)", re.IGNORECASE)


class Lines(NamedTuple):
    start: str  # the state that the first line is about
    arcs: list[list[str]]  # source, target, label, and then columns that no longer matter
    finals: set[str]
    xerox: bool  # in the style of foma and HFST, where 0 is the start state and a plain symbol


def is_epsilon(label: str) -> bool:
    return label.lower() in _EPSILONS


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 20


def _possible(weight: str) -> bool:
    """Weights are costs, and only an infinite one bars the way."""
    return not weight.lower().lstrip("+").startswith("inf")


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Tabs separate the columns where there are any, as a symbol can be or hold a space."""
    for number, line in enumerate(re.split("\r\n|\r|\n", read_text(path)), 1):
        row = line.split()
        if " " in line and "\t" in line and row:
            cells = [cell.strip() or cell[:1] for cell in line.strip("\t").split("\t")]
            if len(cells) in (4, 5) and cells[2] == cells[3]:
                row = cells
        if row:
            yield number, row


def read_lines(path: Path) -> Lines:
    rows = list(_rows(path))
    if not rows:
        raise InputError("the file is empty: it has no arcs and no states", Place(str(path)))

    def fault(number: int, row: list[str], message: str) -> InputError:
        return InputError(message, Place(str(path), number, text="\t".join(row)[:200]))

    arcs = [row for _, row in rows if len(row) > 2]
    widths = set(map(len, arcs))
    fourth = {row[3] for row in arcs if len(row) == 4 and row[2] != row[3]}
    numeric = all(map(_WEIGHT.fullmatch, fourth))
    # Four columns are two labels, or a label and a weight. Whole numbers alone could be either.
    one_label = 5 not in widths and numeric and (3 in widths or not all(map(is_number, fourth)))
    states: dict[str, str] = {}
    finals = set()
    arcs = []
    for number, row in rows:
        width = len(row)
        for at in range(1 + (width > 2)):
            if (state := states.get(row[at])) is None:
                if not is_number(row[at]):
                    raise fault(number, row, _not_a_state(row[at]))
                state = states[row[at]] = str(int(row[at]))
            row[at] = state
        if width > 5:
            raise fault(number, row, f"an arc has three to five columns, and this has {width}")
        if width > 3 and not one_label and _rewrites(row[2], row[3]):
            raise fault(number, row, _transducer(row, numeric and 5 not in widths))
        weighted = width in (2, 5) or (width == 4 and one_label and row[2] != row[3])
        if weighted and not _WEIGHT.fullmatch(row[-1]):
            raise fault(number, row, f"expected a weight, not {row[-1][:40]!r}")
        possible = not weighted or _possible(row[-1])
        if width > 2:
            # A barred arc still names a symbol of the alphabet.
            arcs.append(row if possible else ["barred", "barred", row[2]])
        elif possible:
            finals.add(row[0])
    xerox = any(row[2][0] == row[2][-1] == "@" != row[2] or row[-1] == "0.000000" for row in arcs)
    return Lines("0" if xerox and "0" in states else rows[0][1][0], arcs, finals, xerox)


def _rewrites(source: str, target: str) -> bool:
    if source == target:
        return source == UNKNOWN  # any symbol as any other
    return not (is_epsilon(source) and is_epsilon(target))


def _not_a_state(text: str) -> str:
    if text == "--":
        return "the file holds several automata; keep one to a file"
    return (
        f"expected the number of a state, not {text[:40]!r}; an AT&T file has only arcs and "
        "final states, with tabs or spaces between the columns"
    )


def _transducer(row: list[str], could_be_weight: bool) -> str:
    source, target = row[2][:40], row[3][:40]
    if could_be_weight and source != target:
        return (
            f"either this is a transducer that rewrites {source} as {target}, or {target} is a "
            f"weight; project a transducer onto one side, and write a weight as {target}.0"
        )
    return (
        f"this is a transducer, not an acceptor: it rewrites {source} as {target}; "
        "project it onto one side first"
    )


def read_symbols(path: Path) -> dict[str, str]:
    """An OpenFst symbol table, as the name of each number."""
    names: dict[str, str] = {}
    for number, row in _rows(path):
        place = Place(str(path), number)
        if len(row) != 2 or not is_number(row[1]):
            raise InputError("a line of a symbol table is a symbol and its number", place)
        if names.setdefault(str(int(row[1])), row[0]) != row[0]:
            raise InputError(f"the number {row[1]} has two symbols", place)
    return names
