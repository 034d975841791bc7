"""From the variants of a cell to their tones, as whole forms, words or morphemes."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import accent, between, strings, symbols
from mlverify.formats.wordlist.notations.characters import any_of
from mlverify.formats.wordlist.notations.symbols import Notation, Refusal, attempt
from mlverify.formats.wordlist.tables import may_be_form
from mlverify.formats.wordlist.variants import DISCONTINUOUS, Variant
from mlverify.model.alphabet import Alphabet, Word

_ENDING = re.compile(rf"(?:\*|{any_of('downstep', 'exclamation')})$")
_SEPARATOR = re.compile(any_of("separator"))
_MAY_PART_WORDS = re.compile(r"[\s_]")


class Outcome(NamedTuple):
    """The fields of an Entry that depend on its form alone."""

    tones: Word | None
    error: str | None = None
    variant: str | None = None
    warning: str | None = None
    phrase: bool = False


class Reader:
    """Reads the forms of one list."""

    def __init__(
        self, notation: Notation, convention: Convention, alphabet: Alphabet | None
    ) -> None:
        self._notation, self._convention, self._alphabet = notation, convention, alphabet
        self._word_edge = re.compile(notation.word_edge or "(?!)")
        self._omits = convention.phrases in (None, "omit")
        self._edge: re.Pattern[str] | None = None  # at which forms are divided
        self.phrase = notation.phrase
        if convention.domain == "morpheme":
            self._edge = between.morpheme_edge(notation)
            self.phrase += "; each morpheme is read apart"
        elif convention.phrases == "split":
            self._edge = self._word_edge
            self.phrase += "; each word of a phrase is read apart"
        self._with_tones = cache(self._named)  # thousands of forms share one outcome
        self._as_declared = cache(symbols.as_declared)
        self.accented = cache(self._accented)

    def form(self, text: str) -> tuple[Outcome, ...]:
        """Of one variant, in NFD."""
        if self._omits and _MAY_PART_WORDS.search(text) and self._is_phrase(text):
            return (self._whole(text)[0]._replace(phrase=True),)
        return self._divided(text, self._edge) if self._edge else self._whole(text)

    def cell(self, written: str, each: list[Variant] | str) -> tuple[Outcome, ...]:
        """Of a cell that has variants or additions, or else a reason for having no form."""
        if isinstance(each, str):
            one_form = each == DISCONTINUOUS and not _SEPARATOR.search(written)
            return (
                Outcome(None, each, phrase=self._omits and one_form and self._is_phrase(written)),
            )
        forms = [variant for variant in each if not variant.aside]
        several = len(forms) > 1
        outcomes = [
            outcome._replace(
                variant=outcome.variant or (_composed(text) if several else None),
                warning="; ".join(filter(None, (warning, outcome.warning))) or None,
            )
            for text, warning, _ in forms
            for outcome in self.form(text)
        ]
        bare = several and all(
            strings.is_letters(f.text) or strings.is_numbers(f.text) for f in forms
        )
        if bare and all(tones and len(tones) == 1 for tones, *_ in outcomes):
            return (Outcome(None, "one word or several: part the symbols of a word with dots"),)
        # To read an aside as a variant or as an optional word could invent a word.
        unread = "an addition that may be a form: if it is none, say --additions drop"
        for text, _, aside in each:
            if aside and (may_be_form(text[1:-1]) or attempt(self._notation, text[1:-1])):
                phrase = all(outcome.phrase for outcome in outcomes)
                outcomes.append(Outcome(None, unread, _composed(text), phrase=phrase))
        return tuple(outcomes)

    def _is_phrase(self, text: str) -> bool:
        return bool(self._word_edge.search(text)) and len(between.parts(text, self._word_edge)) > 1

    def _whole(self, text: str) -> tuple[Outcome]:
        if text[0] == "*":
            return (Outcome(None, "starred as unattested: remove the star to count it"),)
        try:
            return self._with_tones(self._notation.read(text))
        except Refusal as refusal:
            error = str(refusal)
        if _ENDING.search(text) and attempt(self._notation, text[:-1]):
            error = f"a last sign that may be tone: if {text[-1]} is not, say --additions drop"
        elif self._floats(text):
            error = "a floating tone: say --floating keep, or --floating drop"
        return (Outcome(None, error),)

    def _floats(self, text: str) -> bool:
        """Whether floating tones are all that keeps a form from being read."""
        rest = between.FLOATING_TONE.sub("", text).strip()
        refused = between.Kept.by(self._convention, self._alphabet).floating == "refuse"
        return refused and rest not in ("", text) and bool(attempt(self._notation, rest))

    def _named(self, word: Word) -> tuple[Outcome]:
        if self._alphabet and accent.MORA not in word:
            word = tuple(self._as_declared(name, self._alphabet) for name in word)
        return (Outcome(word),)

    def _divided(self, text: str, edge: re.Pattern[str]) -> tuple[Outcome, ...]:
        parts = between.parts(text, edge, self._notation.spelt)
        if parts == [text] or text[0] == "*":
            return self._whole(text)
        outcomes = [self._whole(part)[0]._replace(variant=_composed(part)) for part in parts]
        with_tbus = [outcome for outcome in outcomes if outcome.error != symbols.NO_SYLLABLE]
        if not with_tbus:
            return self._whole(text)
        if empty := [o.variant or "" for o in outcomes if o.error == symbols.NO_SYLLABLE]:
            warning = f"passed over {' and '.join(empty)}, with no TBU"
            with_tbus[0] = with_tbus[0]._replace(warning=warning)
        return tuple(with_tbus)

    def _accented(self, outcomes: tuple[Outcome, ...], written: str) -> tuple[Outcome, ...]:
        """Forms that have been read as morae, with each of the accent numbers in a cell."""
        found = []
        for outcome in outcomes:
            if outcome.tones is None:
                found.append(outcome)
                continue
            try:
                numbers = accent.accents(written)
                if len(numbers) > 1 and len(outcomes) > 1:
                    raise Refusal("several forms and several accents: give each form a row")
                words = [self._named(accent.pitched(outcome.tones, n))[0].tones for n in numbers]
                found += [outcome._replace(tones=word) for word in dict.fromkeys(words)]
            except Refusal as refusal:
                found.append(outcome._replace(tones=None, error=str(refusal)))
        return tuple(found)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
