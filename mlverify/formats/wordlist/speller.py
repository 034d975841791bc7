"""The spelt syllables of entries, which are worked out only when they are asked for."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import notations
from mlverify.formats.wordlist.notations.symbols import Notation
from mlverify.model.alphabet import Alphabet
from mlverify.model.lexicon import Entry, Syllable


@dataclass
class Speller:
    texts: list[str]  # those by which the notation was chosen
    convention: Convention
    alphabet: Alphabet | None
    trimmed: dict[str, str]  # for a cell that has more than its one form, that form

    @cached_property
    def notation(self) -> Notation:
        return notations.choose(self.texts, self.convention, self.alphabet)

    def __call__(self, entry: Entry) -> tuple[Syllable, ...] | None:
        if self.notation.syllables is None:
            return None
        text = entry.variant or self.trimmed.get(entry.form, entry.form)
        return self.notation.syllables(unicodedata.normalize("NFD", text))

    def __getstate__(self) -> dict[str, object]:
        """A notation cannot be pickled, but it can be chosen again."""
        return {name: value for name, value in vars(self).items() if name != "notation"}
