"""Characters whose value depends on their neighbours, or on how the whole list uses them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from mlverify.formats.wordlist.notations.characters import LETTERS, Skeletons, kind_of
from mlverify.formats.wordlist.notations.marks import Marks
from mlverify.formats.wordlist.pacing import timed
from mlverify.model import limits

_CONSONANTS = ("consonant", "nasal", "liquid", "sibilant", "glottal", "w")
_LINE_ABOVE, _SYLLABIC = "\u030d", "\u0329"
_DESCENDERS = "ŋɱɲɳɻɽɭʐʑʒɣ"  # no room for the syllabic mark below, so it goes above
# The letter y is a vowel where no other is near. A tone mark makes it one, too.
_VOWEL_Y = re.compile(r"(?<=[CLZM])Y(?![VY])|(?<=[CNLZM] )Y(?! ?[VY])|Y(?=:)")


class Spelling:
    """How one list uses its letters."""

    def __init__(self, forms: Sequence[str], marks: Marks) -> None:
        self.marks = marks
        self.text = "\n".join(timed(forms)).lower()
        self.present: set[str] = set()
        for at in range(0, len(self.text), 1_000_000):
            limits.tick()
            self.present.update(self.text[at : at + 1_000_000])
        self.vowel = self._any("vowel")
        diacritics = "".join(filter(unicodedata.combining, self.present))
        self.diacritic = f"[{_SYLLABIC}{diacritics}]"
        self._rules = [(re.compile(old, re.MULTILINE), new) for old, new in self._respellings()]
        as_written = {mark: mark for mark in marks.tones}
        self._table = Skeletons(as_written | marks.others)

    def skeleton(self, form: str) -> str:
        """From a form in lower case."""
        for pattern, replacement in self._rules:
            form = pattern.sub(replacement, form)
        skeleton = form.translate(self._table)
        return _VOWEL_Y.sub("V", skeleton) if "Y" in skeleton else skeleton

    @property
    def depends_on_context(self) -> bool:
        return bool(self._rules)

    def is_letter(self, char: str) -> bool:
        """Whether it is a vowel, or a consonant that could be a syllable."""
        return self._table[ord(char)] in tuple(LETTERS)

    def has(self, pattern: str) -> bool:
        limits.tick()
        return bool(re.search(pattern, self.text, re.MULTILINE))

    def perhaps_tones(self) -> str:
        """The marks that may be tone, and stand on some vowel in place of a tone mark."""
        unexplained = (char for char in sorted(self.present) if not self.marks.explains(char))
        other = f"(?:(?!{self.marks.any_tone}){self.diacritic})*"
        return "".join(
            mark
            for mark in unexplained
            if kind_of(mark) == "quality or tone"
            and self.has(f"(?![иу]){self.vowel}{other}{mark}{other}(?!{self.diacritic})")
        )

    def _any(self, *kinds: str) -> str:
        chars = "".join(char for char in self.present if kind_of(char) in kinds)
        return f"[{re.escape(chars)}]" if chars else "(?!)"

    def _respellings(self) -> Iterator[tuple[str, str]]:
        consonant, diacritic = self._any(*_CONSONANTS), self.diacritic
        if "˺" in self.present:
            yield f"({consonant}{diacritic}*)˺", r"\1"
        if _LINE_ABOVE in self.present and not self.marks.explains(_LINE_ABOVE):
            yield f"([{_DESCENDERS}]{diacritic}*?){_LINE_ABOVE}", rf"\1{_SYLLABIC}"
        if "\u030c" in self.present and self.has("[mŋɲ]\u030c"):  # unlike ň, no one's spelling
            yield "([mŋɲ])(?=\u030c)", rf"\1{_SYLLABIC}"
        if {"и", "у"} & self.present:  # й and ў decompose as vowels
            yield "[иу]\u0306", "j"
        tone = f"{diacritic}*{self.marks.any_tone}"
        after_consonant = f"((?:^|{consonant}){self._any('modifier')}? ?)"
        no_vowel_next = f"(?!{diacritic}*ː? ?(?:{self.vowel}|[jwy]))"
        # ʋ is a consonant in the IPA, and a vowel in many West African orthographies.
        if "ʋ" in self.present and self.has(f"ʋ{tone}|{after_consonant}ʋ{no_vowel_next}"):
            yield f"(?<={consonant})ʋ|ʋ(?={tone}|(?! ?{self.vowel}))", "ʊ"
        # A letter that bears a tone with no vowel beside it is a syllable wherever it so stands.
        for letter in sorted(self.present.intersection("lrvwy")):
            stranded = f"{after_consonant}{letter}{no_vowel_next}"
            if self.has(letter + tone) and self.has(stranded + tone):
                yield stranded, rf"\1{letter}{_SYLLABIC}"
