"""The lines of an AT&T file and of a symbol table, and what their columns mean."""

import re
import unicodedata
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


class Label(NamedTuple):
    """All that an arc says beside its states."""

    read: str
    written: str
    possible: bool  # an arc of infinite weight leads nowhere, yet its symbol is in the alphabet
    rewrites: bool


Arc = tuple[str, str, Label]  # from a state, to a state


class Lines(NamedTuple):
    rows: list[Row]  # as they stand in the file, which shows what wrote it
    arcs: list[Arc]
    kinds: dict[tuple[str, ...], Label]  # by their columns; a large file has few
    finals: set[str]

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(label for kind in self.kinds.values() for label in kind[:2]))


class _States(dict[str, str]):
    """Each number as it is spelt, and without leading zeros."""

    def __missing__(self, text: str) -> str:
        if not is_number(text):
            raise InputError(_not_a_state(text))
        state = self[text] = text.lstrip("0") or "0"
        return state


def is_epsilon(label: str) -> bool:
    return label.lower() in _EPSILONS


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 20


def _possible(weight: str) -> bool:
    """Weights are costs, and only an infinite one bars the way."""
    return not weight.lower().lstrip("+").startswith("inf")


def _rows(path: Path) -> list[Row]:
    """One for each line, and an empty one for a blank line."""
    text = unicodedata.normalize("NFC", read_text(path))  # as specs are, which name the symbols
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return list(map(_columns if _has_odd_tabs(text) else str.split, lines))


def _has_odd_tabs(text: str) -> bool:
    return "\t\t" in text or ("\t" in text and " " in text)


def _columns(line: str) -> Row:
    """Tabs part the columns where a label is empty or holds a space. Otherwise any blanks do."""
    if _has_odd_tabs(line):
        cells = [cell.strip() or cell[:1] for cell in line.lstrip("\t").split("\t")]
        while len(cells) > 4 and not cells[-1]:
            cells.pop()
        if len(cells) in (4, 5) and is_number(cells[0]) and is_number(cells[1]):
            weighted = len(cells) == 5 and _WEIGHT.fullmatch(cells[4])
            if cells[2] == cells[3] or (weighted and "" in cells[2:4]):
                return cells
    return line.split()


def read_lines(path: Path) -> Lines:
    all_rows = _rows(path)
    rows = list(filter(None, all_rows))
    if not rows:
        raise InputError("the file is empty: it has no arcs and no states", Place(str(path)))

    tails = [tuple(row[2:]) for row in all_rows]
    distinct = set(filter(None, tails))
    widths = {2 + len(tail) for tail in distinct}
    fourth = {tail[1] for tail in distinct if len(tail) == 2 and tail[0] != tail[1]}
    could_be_weights = 5 not in widths and all(map(_WEIGHT.fullmatch, fourth))
    # Four columns are two labels, or a label and a weight. Whole numbers alone could be either.
    one_label = could_be_weights and (3 in widths or not all(map(is_number, fourth)))
    inputs = {tail[0] for tail in distinct}
    unclear = could_be_weights and not (fourth <= inputs or all(map(is_number, inputs)))
    has_finals = min(map(len, rows)) <= 2

    found = Lines(rows, [], {}, set())
    states, kinds = _States(), found.kinds

    def label(row: Row) -> Label:
        if len(row) > 5:
            raise InputError(f"an arc has three to five columns, and this has {len(row)}")
        output = row[3] if len(row) > 3 and not one_label else row[2]
        rewrites = len(row) > 3 and not one_label and _rewrites(row[2], output)
        if rewrites and unclear and row[2] != output:
            source, target = row[2][:40] or "ε", output[:40]
            raise InputError(
                f"either this is a transducer that rewrites {source} as {target}, or {target} is a "
                f"weight; project a transducer onto one side, and write a weight as {target}.0"
            )
        if row[2:] == ["", ""] and not has_finals:
            raise InputError(
                "this is an arc with an empty label, or a final state with a weight; "
                "write <eps> for the label, or remove the tabs at the end of the line"
            )
        weighted = len(row) == 5 or (len(row) == 4 and one_label and row[2] != row[3])
        possible = not weighted or _possible(_weight(row[-1]))
        return Label(row[2], output, possible, rewrites)

    for number, (row, tail) in enumerate(zip(all_rows, tails, strict=True), 1):
        try:
            if tail:
                source, target = states[row[0]], states[row[1]]
                kind = kinds.get(tail) or kinds.setdefault(tail, label(row))
                found.arcs.append((source, target, kind))
            elif row:
                final = states[row[0]]
                if len(row) == 1 or _possible(_weight(row[1])):
                    found.finals.add(final)
        except InputError as error:
            place = Place(str(path), number, text="\t".join(row)[:200])
            raise InputError(error.message, place) from None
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


def read_symbols(path: Path) -> dict[str, str]:
    """An OpenFst symbol table, as the name of each number."""
    names: dict[str, str] = {}
    for number, row in enumerate(_rows(path), 1):
        if not row:
            continue
        place = Place(str(path), number)
        if len(row) != 2 or not is_number(row[1]):
            raise InputError("a line of a symbol table is a symbol and its number", place)
        if names.setdefault(str(int(row[1])), row[0]) != row[0]:
            raise InputError(f"the number {row[1]} has two symbols", place)
    return names
