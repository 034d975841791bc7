"""The lines of an AT&T file and of a symbol table, and what their columns mean."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from mlverify.formats.files import read_text
from mlverify.model.errors import InputError, Place

EPSILON = "@0@"
_EPSILONS = {EPSILON, "", "@_epsilon_symbol_@", "<eps>", "<epsilon>", "ε", "ϵ"}
UNKNOWN = "@_UNKNOWN_SYMBOL_@"
HFST_WEIGHT = "0.000000"
_WEIGHT = re.compile(r"[-+]?((\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?|inf(inity)?)", re.IGNORECASE)

Row = list[str]


class Arc(NamedTuple):
    source: str
    target: str
    label: str
    output: str
    possible: bool  # an arc of infinite weight leads nowhere, yet its symbol is in the alphabet


class Lines(NamedTuple):
    rows: list[Row]  # as they stand in the file, which shows what wrote it
    arcs: list[Arc]
    finals: set[str]
    refusals: list[InputError]  # what to say of a transducer where an acceptor is wanted

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for arc in self.arcs for label in (arc.label, arc.output)))


def is_epsilon(label: str) -> bool:
    return label.lower() in _EPSILONS


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 20


def _possible(weight: str) -> bool:
    """Weights are costs, and only an infinite one bars the way."""
    return not weight.lower().lstrip("+").startswith("inf")


def _rows(path: Path) -> Iterator[tuple[int, Row]]:
    text = unicodedata.normalize("NFC", read_text(path))  # as specs are, which name the symbols
    for number, line in enumerate(re.split("\r\n|\r|\n", text), 1):
        if line.strip():
            yield number, _columns(line)


def _columns(line: str) -> Row:
    """Tabs part the columns where a label is empty or holds a space. Otherwise any blanks do."""
    if "\t\t" in line or ("\t" in line and " " in line):
        cells = [cell.strip() or cell[:1] for cell in line.lstrip("\t").split("\t")]
        while len(cells) > 4 and not cells[-1]:
            cells.pop()
        if len(cells) in (4, 5) and is_number(cells[0]) and is_number(cells[1]):
            weighted = len(cells) == 5 and _WEIGHT.fullmatch(cells[4])
            if cells[2] == cells[3] or (weighted and "" in cells[2:4]):
                return cells
    return line.split()


def read_lines(path: Path) -> Lines:
    numbered = list(_rows(path))
    rows = [row for _, row in numbered]
    if not rows:
        raise InputError("the file is empty: it has no arcs and no states", Place(str(path)))

    widths = {len(row) for row in rows if len(row) > 2}
    fourth = {row[3] for row in rows if len(row) == 4 and row[2] != row[3]}
    could_be_weights = 5 not in widths and all(map(_WEIGHT.fullmatch, fourth))
    # Four columns are two labels, or a label and a weight. Whole numbers alone could be either.
    one_label = could_be_weights and (3 in widths or not all(map(is_number, fourth)))
    inputs = {row[2] for row in rows if len(row) > 2}
    unclear = could_be_weights and not (fourth <= inputs or all(map(is_number, inputs)))
    has_finals = any(len(row) <= 2 for row in rows)

    found = Lines(rows, [], set(), [])
    states: dict[str, str] = {}

    def place(row: Row, number: int) -> Place:
        return Place(str(path), number, text="\t".join(row)[:200])

    def state(text: str) -> str:
        if text not in states:
            if not is_number(text):
                raise InputError(_not_a_state(text))
            states[text] = str(int(text))
        return states[text]

    def add_final(row: Row, _: int) -> None:
        final = state(row[0])
        if len(row) == 1 or _possible(_weight(row[1])):
            found.finals.add(final)

    def add_arc(row: Row, number: int) -> None:
        source, target = state(row[0]), state(row[1])
        if len(row) > 5:
            raise InputError(f"an arc has three to five columns, and this has {len(row)}")
        output = row[3] if len(row) > 3 and not one_label else row[2]
        if len(row) > 3 and not found.refusals and not one_label and _rewrites(row[2], output):
            found.refusals.append(
                InputError(_transducer(row, could_be_weights), place(row, number))
            )
            if unclear:
                raise found.refusals[0]
        if row[2:] == ["", ""] and not has_finals:
            raise InputError(
                "this is an arc with an empty label, or a final state with a weight; "
                "write <eps> for the label, or remove the tabs at the end of the line"
            )
        weighted = len(row) == 5 or (len(row) == 4 and one_label and row[2] != row[3])
        possible = not weighted or _possible(_weight(row[-1]))
        found.arcs.append(Arc(source, target, row[2], output, possible))

    for number, row in numbered:
        try:
            (add_arc if len(row) > 2 else add_final)(row, number)
        except InputError as error:
            raise InputError(error.message, place(row, number)) from None
    return found


def _weight(text: str) -> str:
    if not _WEIGHT.fullmatch(text):
        raise InputError(f"expected a weight, not {text[:40]!r}")
    return text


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


def _transducer(row: Row, could_be_weight: bool) -> str:
    source, target = row[2][:40] or "ε", row[3][:40] or "ε"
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
