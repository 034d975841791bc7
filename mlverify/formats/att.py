"""Acceptors in the AT&T text format of foma, HFST, OpenFst and pynini."""

import re
from collections.abc import Collection
from pathlib import Path

from mlverify.formats.att_lines import (
    EPSILON,
    IDENTITY,
    UNKNOWN,
    Lines,
    is_epsilon,
    is_number,
    read_lines,
    read_symbols,
)
from mlverify.model import limits
from mlverify.model.alphabet import DEFAULT, END, START, Alphabet, Symbol
from mlverify.model.errors import InputError, Place
from mlverify.model.pattern import Acceptor

SPACE, OTHER = "␣", "?"
_TABLES = (".syms", ".sym", ".isyms", ".symbols")
_FLAG = re.compile(r"@[PNRDCUE]\..+@")
_TONES = {
    name: Symbol.expanding(name, tones)
    for name, tones in {"H": "H", "M": "M", "L": "L", "F": "HL", "R": "LH", "!H": "|H"}.items()
}

Arcs = list[dict[str, tuple[int, ...]]]


def read_att(path: Path, alphabet: Alphabet | None = None, symbols: Path | None = None) -> Acceptor:
    """`alphabet` is the declared one, which the file may add to; `symbols` is a symbol table."""
    lines = read_lines(path)
    beside = (path.with_name(stem + end) for stem in (path.stem, path.name) for end in _TABLES)
    symbols = symbols or next((file for file in beside if file.is_file()), None)
    table = read_symbols(symbols) if symbols else {}
    place = Place(str(path))
    meaning = {
        label: _symbol(name, place) for label, name in _names(lines, table, alphabet, place).items()
    }
    listed = [_symbol(name, place) for number, name in table.items() if number != "0"]
    used = dict.fromkeys(listed + sorted(meaning.values(), key=lambda name: (len(name), name)))
    alphabet = _alphabet(used, alphabet)
    others = [name for name in alphabet.names if name not in meaning.values()]
    spelt = {label: others if name == IDENTITY else [name] for label, name in meaning.items()}

    number = {lines.start: 0}
    for row in lines.arcs:
        number.setdefault(row[0], len(number))
        number.setdefault(row[1], len(number))
    targets: list[dict[str, list[int]]] = [{} for _ in number]
    for row in lines.arcs:
        for name in spelt[row[2]]:
            targets[number[row[0]]].setdefault(name, []).append(number[row[1]])
    arcs = [{name: tuple(to) for name, to in out.items()} for out in targets]
    finals = {number[state] for state in lines.finals if state in number}
    if EPSILON in used:
        arcs, finals = _without_epsilon(arcs, finals)
    return Acceptor(alphabet, tuple(arcs), 0, frozenset(finals), str(path))


def _names(
    lines: Lines, table: dict[str, str], declared: Alphabet | None, place: Place
) -> dict[str, str]:
    """The name behind each label. Labels may be names, numbers from a table, or bytes."""
    labels = {row[2]: row[2] for row in lines.arcs}
    numeric = all(map(is_number, labels))
    if table:
        named = table | {"0": EPSILON}
        by_name = {name: named[number] for number, name in table.items()}
        strays = [label for label in labels if label not in by_name and not _is_special(label)]
        as_names = {label: by_name.get(label, label) for label in labels}
        if labels.keys() <= named.keys():
            as_numbers = {label: named[label] for label in labels}
            if not strays and as_names != as_numbers:
                raise InputError(
                    "the labels could be the symbols of the symbol table or their numbers; "
                    "print the automaton with its symbols, and set the table aside",
                    place,
                )
            return as_numbers
        if strays:
            stray = next((label for label in strays if label not in named), strays[0])
            raise InputError(f"the label {stray[:40]} is not in the symbol table", place)
        return as_names
    if not numeric or lines.xerox or (declared and all(label in declared for label in labels)):
        return labels
    # pynini prints the characters of a string as their codes.
    characters = {chr(int(label)): label for label in labels if 0 < int(label) < 0x110000}
    known = declared.names if declared else _TONES
    if (
        characters
        and len(characters) == len(labels.keys() - {"0"})
        and characters.keys() <= {*known}
    ):
        return {"0": EPSILON} | {label: name for name, label in characters.items()}
    if "0" in labels and not (declared and "0" in declared):
        if not declared:
            raise InputError(
                "the label 0 is the empty string to OpenFst and a symbol to foma; write it as "
                "<eps>, put a symbol table (.syms) beside the file, or declare the alphabet",
                place,
            )
        labels["0"] = EPSILON
    return labels


def _is_special(label: str) -> bool:
    return is_epsilon(label) or label in (IDENTITY, UNKNOWN)


def _symbol(name: str, place: Place) -> str:
    if _is_special(name):
        return EPSILON if is_epsilon(name) else IDENTITY
    if _FLAG.fullmatch(name):
        raise InputError(f"{name[:40]} is a flag diacritic; eliminate the flags first", place)
    if name in (START, END):
        raise InputError(f"{name} is kept for the word edge; leave edge marks out", place)
    return SPACE if name.lower() == "<space>" else re.sub(" |@_SPACE_@", SPACE, name)


def _alphabet(used: Collection[str], declared: Alphabet | None) -> Alphabet:
    names = [name for name in used if name not in (EPSILON, IDENTITY)]
    if declared:
        return declared | Alphabet.of(names).assuming(True)
    if _TONES.keys() >= {*names} and (not names or "H" in names or "L" in names):
        if IDENTITY in used or not names:
            names += DEFAULT.names
        return Alphabet(tuple(s for name, s in _TONES.items() if name in names)).assuming(True)
    return Alphabet.of(dict.fromkeys(names + [OTHER] * (IDENTITY in used))).assuming(True)


def _without_epsilon(arcs: Arcs, finals: set[int]) -> tuple[Arcs, set[int]]:
    """Each state that a symbol leads to takes over the arcs of those that ε leads on to."""
    entered = {0} | {t for out in arcs for name, to in out.items() if name != EPSILON for t in to}
    merged: Arcs = [{} for _ in arcs]
    accepting = set()
    work = 0
    for state in entered:
        closure, seen = [state], {state}
        out: dict[str, set[int]] = {}
        for at in closure:
            for name, to in arcs[at].items():
                work += len(to)
                if name == EPSILON:
                    closure += set(to) - seen
                    seen.update(to)
                else:
                    out.setdefault(name, set()).update(to)
        limits.within(work, limits.CELLS, "automaton transitions")
        merged[state] = {name: tuple(sorted(to)) for name, to in out.items()}
        if not finals.isdisjoint(seen):
            accepting.add(state)
    return merged, accepting


def write_att(acceptor: Acceptor) -> str:
    """Four columns and tabs, starting in state 0, which every one of the tools reads."""
    names = acceptor.alphabet.names
    if reserved := [name for name in names if _is_special(name) or _FLAG.fullmatch(name)]:
        raise InputError(f"the symbol {reserved[0]} has another meaning in an AT&T file")
    order = sorted(range(len(acceptor.arcs)), key=lambda state: state != acceptor.start)
    number = {state: i for i, state in enumerate(order)}
    arcs = [
        (number[state], number[target], name)
        for state in order
        for name in names
        for target in acceptor.arcs[state].get(name, ())
    ]
    # The file has no other way to list a symbol, or to name the start, than by an arc.
    used = {name for _, _, name in arcs}
    unused = [name for name in names if name not in used]
    if not unused and not (arcs and arcs[0][0] == 0):
        unused = list(names[:1])
    arcs += [(0, len(order), name) for name in unused]
    if all(map(is_number, names)):  # shows that the labels are not numbers from a table
        arcs.append((0, len(order), EPSILON))
    lines = []
    for source, target, name in sorted(arcs, key=lambda arc: arc[0]):
        label = name.replace(SPACE, "@_SPACE_@").replace(" ", "@_SPACE_@")
        lines.append(f"{source}\t{target}\t{label}\t{label}\n")
    return "".join(
        lines + [f"{state}\n" for state in sorted(map(number.__getitem__, acceptor.finals))]
    )
