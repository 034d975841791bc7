"""From the cells that hold forms to a lexicon."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import attrgetter

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import segments
from mlverify.formats.wordlist.notations import strings, symbols
from mlverify.formats.wordlist.notations.characters import any_of
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal, attempt
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.speller import Speller
from mlverify.formats.wordlist.tables import may_be_form, plural
from mlverify.formats.wordlist.variants import Additions, Variant, plain_forms, variants
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Entry, Lexicon

_Reading = tuple[Word | None, str | None, str | None, str | None]  # an Entry's tones to warning
# A form's line, the form, its gloss, why its row cannot be trusted, and the values of the columns
# asked for. There may be millions.
Cell = tuple[int, str, str, str | None, tuple[str, ...]]

_MISSING = ("NA", "N/A", "n/a", "NULL", "NaN", "None", "Ø")  # what programs write for no value
_INNER_DOWNSTEP = re.compile(r"! ?\w")
_ENDING = re.compile(rf"(?:\*|{any_of('downstep', 'exclamation')})$")


def lexicon_of(
    source: str,
    cells: Sequence[Cell],
    notes: list[str],
    convention: Convention,
    alphabet: Alphabet | None,
    cldf_segments: bool = False,
) -> Lexicon:
    forms = dict.fromkeys([form for _, form, _, distrusted, _ in timed(cells) if not distrusted])
    plain = plain_forms((form for form in forms if "." not in form) if cldf_segments else forms)
    split = _split(forms, plain, convention, cldf_segments) if len(plain) < len(forms) else {}
    texts = _texts(forms, plain, split) if split else plain.values()
    speller = Speller(list(dict.fromkeys(timed(texts))), convention, alphabet, _trimmed(split))
    notation = speller.notation
    readings = {form: _readings(each, notation) for form, each in timed(split.items())}
    for form, text in timed(plain.items()):
        readings[form] = [_reading(text, notation)]
    if notation.spelt:
        readings |= {form: [(None, "stands for a missing form", None, None)] for form in _MISSING}
    fields = (
        (line, form, gloss, tones, error, variant, warning, False, values)
        for line, form, gloss, problem, values in timed(cells)
        for tones, error, variant, warning in (
            [(None, problem, None, None)] if problem else readings[form]
        )
    )
    entries = tuple(map(Entry._make, fields))
    words = set(map(attrgetter("tones"), timed(entries)))
    names = set(chain.from_iterable(filter(None, timed(words))))
    notes = [*notes, *notation.doubts]
    if warned := [entry for entry in timed(entries) if entry.warning and entry.tones]:
        first = f"line {warned[0].line}: {warned[0].warning}"
        notes.append(f"read {plural(len(warned), 'form')} with a warning ({first})")
    return Lexicon(
        source,
        notation.phrase,
        symbols.alphabet_of(names, alphabet),
        entries,
        tuple(notes),
        convention.refusable,
        notation.spelt,
        speller if notation.spelt else None,
    )


def _trimmed(split: dict[str, list[Variant] | str]) -> dict[str, str]:
    return {form: each[0].text for form, each in timed(split.items()) if not isinstance(each, str)}


def _split(
    forms: Iterable[str], plain: dict[str, str], convention: Convention, cldf_segments: bool
) -> dict[str, list[Variant] | str]:
    """The variants of each cell that is not plain, or why it has none."""
    downsteps = any(_INNER_DOWNSTEP.search(form) for form in timed(forms) if "!" in form)
    additions = Additions(convention.additions == "drop", not downsteps, convention.sandhi)
    marks = meanings(convention)

    def split(cell: str) -> list[Variant] | str:
        try:
            if not cldf_segments:
                return variants(cell, additions)
            text, warning = segments.sounds(cell, convention.slash, marks)
            return [v._replace(warning=warning or v.warning) for v in variants(text, additions)]
        except Refusal as refusal:
            return str(refusal)

    return {form: split(form) for form in timed(forms) if form not in plain}


def _texts(
    forms: Iterable[str], plain: dict[str, str], split: dict[str, list[Variant] | str]
) -> Iterator[str]:
    for form in forms:
        if form in plain:
            yield plain[form]
        elif not isinstance(each := split[form], str):
            yield from (variant.text for variant in each if not variant.aside)


def _reading(
    text: str, notation: Notation, shown: str | None = None, warning: str | None = None
) -> _Reading:
    if text[0] == "*":
        return None, "starred as unattested: remove the star to count it", shown, warning
    try:
        return notation.read(text), None, shown, warning
    except Refusal as refusal:
        error = str(refusal)
    if _ENDING.search(text) and attempt(notation, text[:-1]):
        error = f"a last sign that may be tone: if {text[-1]} is not, say --additions drop"
    return None, error, shown, warning


def _readings(each: list[Variant] | str, notation: Notation) -> list[_Reading]:
    if isinstance(each, str):
        return [(None, each, None, None)]
    forms = [variant for variant in each if not variant.aside]
    several = len(forms) > 1
    readings = [
        _reading(text, notation, _composed(text) if several else None, warning)
        for text, warning, _ in forms
    ]
    bare = several and all(strings.is_letters(f.text) or strings.is_numbers(f.text) for f in forms)
    if bare and all(tones and len(tones) == 1 for tones, *_ in readings):
        return [(None, "one word or several: part the symbols of a word with dots", None, None)]
    # To read an aside as a variant or as an optional word could invent a word.
    unread = "an addition that may be a form: if it is none, say --additions drop"
    for text, _, aside in each:
        if aside and (may_be_form(text[1:-1]) or attempt(notation, text[1:-1])):
            readings.append((None, unread, _composed(text), None))
    return readings


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
