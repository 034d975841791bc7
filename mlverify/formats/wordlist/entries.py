"""From the cells that hold forms to a lexicon."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import notations
from mlverify.formats.wordlist.notations import strings, symbols
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.formats.wordlist.tables import plural
from mlverify.formats.wordlist.variants import Variant, variants
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Entry, Lexicon

_Reading = tuple[Word | None, str | None, str | None, str | None]  # the last fields of an Entry


class Cell(NamedTuple):
    line: int
    form: str
    gloss: str = ""
    fault: str | None = None  # why its row cannot be trusted


def lexicon_of(
    source: str,
    cells: Sequence[Cell],
    notes: list[str],
    convention: Convention,
    alphabet: Alphabet | None,
    cldf_segments: bool = False,
) -> Lexicon:
    split = {form: _variants(form, cldf_segments) for form in dict.fromkeys(c.form for c in cells)}
    found = (v.text for each in split.values() if not isinstance(each, str) for v in each)
    texts = list(dict.fromkeys(found))
    notation = notations.choose(texts, convention, alphabet)
    readings = {form: _readings(each, notation) for form, each in split.items()}
    entries = tuple(
        Entry(line, form, gloss, *reading)
        for line, form, gloss, fault in cells
        for reading in ([(None, fault, None, None)] if fault else readings[form])
    )
    names = {name for word in {entry.tones for entry in entries} if word for name in word}
    notes = [*notes, *notation.doubts]
    if warned := [entry for entry in entries if entry.warning and entry.tones]:
        first = f"line {warned[0].line}: {warned[0].warning}"
        notes.append(f"read {plural(len(warned), 'form')} with a warning ({first})")
    symbols_read = symbols.alphabet_of(names, alphabet)
    return Lexicon(
        source, notation.phrase, symbols_read, entries, tuple(notes), convention.refusable
    )


def _variants(form: str, cldf_segments: bool) -> list[Variant] | str:
    try:
        # In CLDF segments, a/b is one sound: what the source wrote, then what that means.
        return variants(re.sub(r"(?<!\S)[^\s/]+/(?=\S)", "", form) if cldf_segments else form)
    except Refusal as refusal:
        return str(refusal)


def _readings(forms: list[Variant] | str, notation: Notation) -> list[_Reading]:
    limits.tick()
    if isinstance(forms, str):
        return [(None, forms, None, None)]
    several = len(forms) > 1
    readings: list[_Reading] = []
    for text, warning in forms:
        shown = unicodedata.normalize("NFC", text) if several else None
        try:
            if text[0] == "*":
                raise Refusal("starred as unattested: remove the star to count it")
            readings.append((notation.read(text), None, shown, warning))
        except Refusal as refusal:
            readings.append((None, str(refusal), shown, warning))
    bare = several and all(strings.is_letters(f.text) or strings.is_numbers(f.text) for f in forms)
    if bare and all(tones and len(tones) == 1 for tones, *_ in readings):
        return [(None, "one word or several: part the symbols of a word with dots", None, None)]
    return readings
