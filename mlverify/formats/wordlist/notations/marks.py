"""What each diacritic means: what the IPA says, unless the convention says otherwise."""

import re
import unicodedata
from typing import NamedTuple

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import IPA_TONES, UNDERLINES, mark_name
from mlverify.formats.wordlist.notations.symbols import tone_named
from mlverify.model.errors import InputError, did_you_mean

_NICKNAMES = {"underline": UNDERLINES, "hacek": "\u030c", "umlaut": "\u0308"}
_NOT_TONES = {"none": "", "long": ":", "syllabic": "S"}


class Marks(NamedTuple):
    tones: dict[str, str]
    others: dict[str, str]  # those said to be no tone, each as a skeleton has it

    def explains(self, mark: str) -> bool:
        return mark in self.tones or mark in self.others

    @property
    def any_tone(self) -> str:
        """A regular expression for one tone mark."""
        return f"[{''.join(self.tones)}]" if self.tones else "(?!)"


def meanings(convention: Convention) -> Marks:
    marks = Marks(dict(IPA_TONES), {})
    for pair in convention.mark:
        name, _, meaning = pair.rpartition("=")
        for mark in _marks_called(name.strip()):
            if (other := _NOT_TONES.get(meaning.strip().lower())) is not None:
                marks.others[mark] = other
                marks.tones.pop(mark, None)
            else:
                marks.tones[mark] = tone_named(meaning, "mark")
                marks.others.pop(mark, None)
    return marks


def _marks_called(name: str) -> str:
    """A mark may be given by name, as U+0304, or on a letter."""
    every = map(chr, (*range(0x300, 0x370), *range(0x1DC0, 0x1DD0)))
    known = {mark_name(mark).replace("-", " "): mark for mark in every} | _NICKNAMES
    if found := known.get(re.sub("[-_]", " ", name.lower()).removesuffix(" accent")):
        return found
    code = re.fullmatch(r"(?i)U\+([0-9A-F]{4})", name)
    written = unicodedata.normalize("NFD", chr(int(code[1], 16)) if code else name)
    if len(written) <= 2 and unicodedata.combining(written[-1:] or " "):
        return written[-1]
    raise InputError(f"no diacritic is called {name!r}{did_you_mean(name, known)}")
