"""From the cells that hold forms to a lexicon."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter, itemgetter

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import notations
from mlverify.formats.wordlist.notations import strings, symbols
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal
from mlverify.formats.wordlist.tables import plural
from mlverify.formats.wordlist.variants import Variant, plain_forms, variants
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Entry, Lexicon

_Reading = tuple[Word | None, str | None, str | None, str | None]  # the last fields of an Entry
# A form's line, the form, its gloss, and why its row cannot be trusted. There may be millions.
Cell = tuple[int, str, str, str | None]


def lexicon_of(
    source: str,
    cells: Sequence[Cell],
    notes: list[str],
    convention: Convention,
    alphabet: Alphabet | None,
    cldf_segments: bool = False,
) -> Lexicon:
    forms = dict.fromkeys(map(itemgetter(1), cells))
    plain = plain_forms(forms)
    split = {form: _variants(form, cldf_segments) for form in forms if form not in plain}
    texts = _texts(forms, plain, split) if split else plain.values()
    notation = notations.choose(list(dict.fromkeys(texts)), convention, alphabet)
    readings = {form: _readings(each, notation) for form, each in split.items()}
    for number, (form, text) in enumerate(plain.items()):
        if not number % 64:
            limits.tick()
        readings[form] = [_reading(text, notation)]
    fields = (
        cell[:3] + reading
        for cell in cells
        for reading in ([(None, cell[3], None, None)] if cell[3] else readings[cell[1]])
    )
    entries = tuple(map(Entry._make, fields))
    names = set(chain.from_iterable(filter(None, set(map(attrgetter("tones"), entries)))))
    notes = [*notes, *notation.doubts]
    if warned := [entry for entry in entries if entry.warning and entry.tones]:
        first = f"line {warned[0].line}: {warned[0].warning}"
        notes.append(f"read {plural(len(warned), 'form')} with a warning ({first})")
    symbols_read = symbols.alphabet_of(names, alphabet)
    return Lexicon(
        source,
        notation.phrase,
        symbols_read,
        entries,
        tuple(notes),
        convention.refusable,
        notation.spelt,
    )


def _texts(
    forms: Iterable[str], plain: dict[str, str], split: dict[str, list[Variant] | str]
) -> Iterator[str]:
    for form in forms:
        if form in plain:
            yield plain[form]
        elif not isinstance(each := split[form], str):
            yield from (variant.text for variant in each)


def _variants(form: str, cldf_segments: bool) -> list[Variant] | str:
    try:
        # In CLDF segments, a/b is one sound: what the source wrote, then what that means.
        return variants(re.sub(r"(?<!\S)[^\s/]+/(?=\S)", "", form) if cldf_segments else form)
    except Refusal as refusal:
        return str(refusal)


def _reading(
    text: str, notation: Notation, shown: str | None = None, warning: str | None = None
) -> _Reading:
    try:
        if text[0] == "*":
            raise Refusal("starred as unattested: remove the star to count it")
        return notation.read(text), None, shown, warning
    except Refusal as refusal:
        return None, str(refusal), shown, warning


def _readings(forms: list[Variant] | str, notation: Notation) -> list[_Reading]:
    limits.tick()
    if isinstance(forms, str):
        return [(None, forms, None, None)]
    several = len(forms) > 1
    readings = [
        _reading(text, notation, unicodedata.normalize("NFC", text) if several else None, warning)
        for text, warning in forms
    ]
    bare = several and all(strings.is_letters(f.text) or strings.is_numbers(f.text) for f in forms)
    if bare and all(tones and len(tones) == 1 for tones, *_ in readings):
        return [(None, "one word or several: part the symbols of a word with dots", None, None)]
    return readings
