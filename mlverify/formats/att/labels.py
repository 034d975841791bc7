"""From the labels of an AT&T file to symbols with their expansions, and back."""

import re
from collections.abc import Collection
lazy from urllib.parse import unquote

from mlverify.formats.att.dialects import from_pyfoma, from_xerox_tools
from mlverify.formats.att.lines import EPSILON, UNKNOWN, Lines, is_epsilon, is_number
from mlverify.model.alphabet import DEFAULT, END, IDENTITY, START, Alphabet, Role, Symbol
from mlverify.model.errors import InputError

SPACE = "␣"
ANY_OTHER = "?"  # shows, in a witness, that any symbol which the file does not mention would do
_FLAG = re.compile(r"@[PNRDCUE]\..+@")
_DECLARATION = re.compile(r"@symbol:([^:]+):([^:]*):(heavy|floating|boundary|)@")
_ROLES: dict[str, Role] = {"floating": "floating", "boundary": "boundary"}
_TONES = {"H": "H", "M": "M", "L": "L", "F": "HL", "R": "LH", "0": ""}
_TONE_NAME = re.compile("(!?)([HMLFR0])(ː?)")


def meanings(
    lines: Lines, table: dict[str, str], declared: Alphabet | None, dot: str | None
) -> dict[str, str]:
    """For each label, its symbol, EPSILON or IDENTITY."""
    names = _from_table(lines, table) if table else _without_table(lines, declared)
    if "." in names.values():
        own = any(symbol.name == "." for symbol in declarations(names.values()))
        if dot is None and not own and not from_pyfoma(lines):
            raise InputError(
                "the label . is any other symbol to pyfoma, and a symbol such as a syllable break "
                "to other tools; write att(…, dot=wildcard) or att(…, dot=symbol)"
            )
        if dot == "wildcard" or (dot is None and not own):
            names = {label: IDENTITY if name == "." else name for label, name in names.items()}
    return {label: symbol_name(name) for label, name in names.items()}


def _from_table(lines: Lines, table: dict[str, str]) -> dict[str, str]:
    """The labels are the table's symbols or its numbers."""
    labels = dict.fromkeys(lines.labels)
    by_number = table | {"0": EPSILON}
    by_name = {name: by_number[number] for number, name in table.items()}
    strays = [label for label in labels if label not in by_name and not is_special(label)]
    as_names = {label: by_name.get(label, label) for label in labels}
    if labels.keys() <= by_number.keys() and not from_xerox_tools(lines):
        as_numbers = {label: by_number[label] for label in labels}
        if not strays and as_names != as_numbers:
            raise InputError(
                "the labels could be the symbols of the symbol table or their numbers; "
                "print the automaton with its symbols, and set the table aside"
            )
        return as_numbers
    if strays:
        stray = next((label for label in strays if label not in by_number), strays[0])
        raise InputError(f"the label {stray[:40]} is not in the symbol table")
    return as_names


def _without_table(lines: Lines, declared: Alphabet | None) -> dict[str, str]:
    """The labels are symbols, or else the codes of characters, as pynini prints a string."""
    labels = {label: label for label in lines.labels}
    if not all(map(is_number, labels)) or from_xerox_tools(lines) or from_pyfoma(lines):
        return labels
    if declared and all(label in declared for label in labels):
        return labels
    codes = labels.keys() - {"0"}
    characters = {
        str(ord(name)): name for name in (declared or usual("HMLFR")).names if len(name) == 1
    }
    if codes and codes <= characters.keys():
        return {"0": EPSILON} | {code: characters[code] for code in codes}
    if "0" in labels and not declared:
        raise InputError(
            "the label 0 is the empty string to OpenFst and a symbol to foma; write it as "
            "<eps>, put a symbol table (.syms) beside the file, or declare the alphabet"
        )
    if "0" in labels and declared and "0" not in declared:
        labels["0"] = EPSILON
    return labels


def is_special(label: str) -> bool:
    return is_epsilon(label) or label in (IDENTITY, UNKNOWN) or bool(_DECLARATION.fullmatch(label))


def symbol_name(label: str) -> str:
    if is_epsilon(label):
        return EPSILON
    if label == UNKNOWN:
        return IDENTITY
    if _FLAG.fullmatch(label):
        raise InputError(f"{label[:40]} is a flag diacritic; eliminate the flags first")
    if label in (START, END):
        raise InputError(f"{label} is kept for the word edge; leave edge marks out")
    if label == "\\.":  # pyfoma's full stop
        return "."
    return SPACE if label.lower() == "<space>" else re.sub(" |@_SPACE_@", SPACE, label)


def label_of(name: str) -> str:
    label = name.replace(SPACE, "@_SPACE_@")
    if (
        is_special(name)
        or _FLAG.fullmatch(name)
        or symbol_name(label) != name
        or name.split() != [name]
    ):
        raise InputError(f"the symbol {name} has another meaning in an AT&T file")
    return label


def alphabet_of(used: Collection[str], declared: Alphabet | None) -> Alphabet:
    """`used` are the meanings of the labels, in order."""
    names = [name for name in used if not is_special(name)]
    if declared:
        alphabet = declared | Alphabet.of(names).assuming(True)
    elif IDENTITY not in used and names:
        alphabet = usual(names)
    elif not names or _are_tones(names):
        alphabet = usual([*names, *DEFAULT.names])
    else:
        other = ANY_OTHER
        while other in names:
            other += ANY_OTHER
        alphabet = usual([*names, other])
    return alphabet | Alphabet(tuple(declarations(used)))


def _are_tones(names: Collection[str]) -> bool:
    parts = [_TONE_NAME.fullmatch(name) for name in names]
    return all(parts) and any(part and part[2] in ("H", "L") for part in parts)


def usual(names: Collection[str]) -> Alphabet:
    """What these symbols are taken to be when nothing declares them."""
    if not _are_tones(names):
        return Alphabet.of(dict.fromkeys(names)).assuming(True)
    symbols = (
        Symbol.expanding(downstep + name + length, "|" * len(downstep) + tones, heavy=bool(length))
        for length in ("", "ː")
        for downstep in ("", "!")
        for name, tones in _TONES.items()
    )
    return Alphabet(tuple(symbol for symbol in symbols if symbol.name in names)).assuming(True)


def declaration(symbol: Symbol) -> str:
    """The format has no place for an expansion, so it travels as the label of a dead end."""

    def escaped(text: str) -> str:
        return re.sub("[%:.|@]", lambda found: f"%{ord(found[0]):02X}", text)

    tones = ".".join(part if part == "|" else escaped(part) for part in symbol.expansion)
    kind = "heavy" if symbol.heavy else "" if symbol.is_tbu else symbol.role
    return f"@symbol:{escaped(symbol.name)}:{tones}:{kind}@"


def declarations(labels: Collection[str]) -> list[Symbol]:
    return [
        Symbol.expanding(
            unquote(found[1]),
            [unquote(part) for part in found[2].split(".") if part],
            heavy=found[3] == "heavy",
            role=_ROLES.get(found[3], "tbu"),
        )
        for found in map(_DECLARATION.fullmatch, labels)
        if found
    ]
