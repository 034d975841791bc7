"""Words that are given one by one: as symbols, or spelt as in a dictionary."""

import re
from collections.abc import Sequence
from typing import TypeGuard

from mlverify.api.call import Forms, is_typed
from mlverify.api.patterns import Context, read_word, read_words
from mlverify.formats.convention import Convention
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError
from mlverify.model.lexicon import Lexicon
from mlverify.model.pattern import Map, Named
from mlverify.model.spelling import Spelling

_SPELT = re.compile(r"[^\x00-\x7f]|[a-z][0-9]")  # an accent, a tone letter or a tone number


class Typed:
    """What the symbols do not spell is read as a word list's forms are, and in one notation."""

    def __init__(
        self,
        words: Sequence[Word | Forms],
        tree: Named | Map,
        convention: Convention,
        call: Context,
    ) -> None:
        self.alphabet = call.alphabet_for(tree)
        self.notes: list[str] = []
        self._words: dict[str | Word, Word] = {}
        self._forms: dict[str | Word, list[Spelling]] = {}
        texts = [word for word in words if is_typed(word)]
        spelt = self._read_symbols(texts, convention)
        if spelt:
            self._take(spelt, call.lexicon(spelt, convention, tree))
        elif convention != Convention() and len(texts) == len(words):
            raise InputError("the word-list options apply only to a word list or to spelt forms")

    def readings(self, text: str | Word) -> list[tuple[Word, Spelling | None]]:
        """Several, if it is a form with variants."""
        if text in self._words:
            return [(self._words[text], None)]
        return [(each.entry.tones, each) for each in self._forms[text] if each.entry.tones]

    def _read_symbols(self, texts: list[str | Word], convention: Convention) -> list[str]:
        """Gives the rest."""
        try:
            self._words = dict(zip(texts, read_words(texts, self.alphabet), strict=True))
            return []
        except InputError:
            return [text for text in dict.fromkeys(texts) if self._is_spelt(text, convention)]

    def _is_spelt(self, text: str | Word, convention: Convention) -> TypeGuard[str]:
        try:
            self._words[text] = read_word(text, self.alphabet)
        except InputError:
            if isinstance(text, str) and (_SPELT.search(text) or convention != Convention()):
                return True
            raise
        return False

    def _take(self, spelt: list[str], lexicon: Lexicon) -> None:
        if not lexicon.spelt:  # they are strings of tones, so this says what is wrong
            read_word(spelt[0], self.alphabet)
        for entry in lexicon.entries:
            if entry.phrase:
                raise InputError(
                    f"{entry.text} is a phrase: say --phrases whole or --phrases split"
                )
            if entry.tones is None:
                raise InputError(f"cannot read the tones of {entry.text}: {entry.error}")
            spelling = Spelling.of(entry._replace(line=0), lexicon)  # it is on no file's line
            assert spelling, "a spelt form has syllables"
            self._forms.setdefault(spelt[entry.line - 1], []).append(spelling)
        self.alphabet |= lexicon.alphabet
        self.notes.append(f"The spelt forms were read as {lexicon.notation}.")
