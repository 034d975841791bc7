"""From the cells that hold forms to a lexicon."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.symbols import Refusal
from mlverify.formats.wordlist.pacing import timed
from mlverify.formats.wordlist.speller import Speller
from mlverify.formats.wordlist.variants import Additions, Variant, plain_forms, variants
from mlverify.model.alphabet import Alphabet
from mlverify.model.lexicon import Entry, Lexicon
lazy from mlverify.formats.wordlist import segments
lazy from mlverify.formats.wordlist.reader import Outcome, Reader

# A form's line, the form, its gloss, why its row cannot be trusted, and the values of the columns
# asked for, of which an accent number is the last. There may be millions.
Cell = tuple[int, str, str, str | None, tuple[str, ...]]

_MISSING = ("NA", "N/A", "n/a", "NULL", "NaN", "None", "Ø")  # what programs write for no value
_INNER_DOWNSTEP = re.compile(r"! ?\w")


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
    reader = Reader(notation, convention, alphabet)
    outcomes = dict(zip(plain, map(reader.form, timed(plain.values())), strict=True))
    outcomes |= {form: reader.cell(form, each) for form, each in timed(split.items())}
    if notation.spelt:
        outcomes |= {form: (Outcome(None, "stands for a missing form"),) for form in _MISSING}
    entries = tuple(
        map(Entry._make, _fields(cells, outcomes, reader if convention.accent else None))
    )
    words = {entry.tones for entry in timed(entries) if not entry.phrase}
    names = set(chain.from_iterable(filter(None, timed(words))))
    return Lexicon(
        source,
        reader.phrase,
        symbols.alphabet_of(names, alphabet),
        entries,
        (*notes, *notation.doubts),
        convention.refusable,
        notation.spelt,
        speller if notation.spelt else None,
    )


def _fields(
    cells: Sequence[Cell], outcomes: dict[str, tuple[Outcome, ...]], accents: Reader | None
) -> Iterator[tuple[object, ...]]:
    for line, form, gloss, problem, values in timed(cells):
        found = (Outcome(None, problem),) if problem else outcomes[form]
        if accents:
            found, values = accents.accented(found, values[-1]), values[:-1]
        for tones, error, variant, warning, phrase in found:
            yield line, form, gloss, tones, error, variant, warning, phrase, values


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
