"""Two columns of a table, as the input and the output of each row."""

from dataclasses import replace
from itertools import product
from pathlib import Path

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_lexicon, require_representative
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.reading import Reading
from mlverify.model.rules import Pair, Pairs


def read_pairs(
    path: Path, columns: tuple[str, str], convention: Convention, declared: Alphabet | None
) -> Pairs:
    """A row that does not give a clear pair counts as unread."""
    if convention.divides:
        raise InputError("the words or morphemes of two columns cannot be paired")
    if convention.phrases is None:  # maps apply across words
        convention = replace(convention, phrases="whole")
    sides = [
        read_lexicon(path, replace(convention, column=column), declared, by_row=True)
        for column in columns
    ]
    for side in sides:
        require_representative(side)
    inputs, outputs = map(_by_row, sides)
    pairs: list[Pair] = []
    unread = []
    phrases = {entry.line for side in sides for entry in side.phrases}
    lines = sorted((inputs.keys() | outputs.keys()) - phrases)
    for line in lines:
        left, right = inputs.get(line, []), outputs.get(line, [])
        # With variants on both sides, nothing says which goes with which.
        clear = left and right and 1 in (len(left), len(right))
        if clear and all(entry.tones for entry in left + right):
            pairs += [_pair(first, second) for first, second in product(left, right)]
        else:
            forms = (side[0].form if side else "?" for side in (left, right))
            unread.append(f"{' → '.join(forms)} on line {line}")
    if not pairs:
        raise InputError(
            "no row has both an input and an output that can be read", Place(str(path))
        )

    remarks = dict.fromkeys(remark for side in sides for remark in Reading.of(side).remarks)
    read = len(lines) - len(unread)
    alphabet = (declared or Alphabet(())) | sides[0].alphabet | sides[1].alphabet
    return Pairs(alphabet, tuple(pairs), Reading(str(path), read, tuple(unread), tuple(remarks)))


def _by_row(lexicon: Lexicon) -> dict[int, list[Entry]]:
    rows: dict[int, list[Entry]] = {}
    for entry in lexicon.entries:
        rows.setdefault(entry.line, []).append(entry)
    return rows


def _pair(first: Entry, second: Entry) -> Pair:
    if first.gloss == second.form:  # in a table of two columns, each is taken for the other's gloss
        first, second = first._replace(gloss=""), second._replace(gloss="")
    return Pair(first.tones or (), second.tones or (), (first, second))
