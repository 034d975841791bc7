"""A real word, as a figure shows it under its tones."""

from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Entry, Lexicon

SPELT = 12  # so many words of a long list are drawn


@frozen
class Spelling:
    entry: Entry
    syllables: tuple[str, ...]  # one for each symbol; none if the form is only a tone string

    @staticmethod
    def of(entry: Entry, lexicon: Lexicon) -> Spelling | None:
        """None if there is nothing to add to the tones."""
        syllables = tuple(syllable.text for syllable in lexicon.syllables(entry) or ())
        return Spelling(entry, syllables) if syllables or entry.gloss else None
