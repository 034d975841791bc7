"""What is written between TBUs: the edges of words and morphemes, and floating tones."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import (
    CHANGED_NUMBERS,
    NUMBERS,
    Skeletons,
    any_of,
    characters,
)
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.symbols import (
    BOUNDARY,
    FLOATING,
    NO_SYLLABLE,
    Notation,
    Refusal,
)
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Syllable
lazy from mlverify.formats.wordlist.notations.onsets import spelt
lazy from mlverify.formats.wordlist.notations.syllables import is_segmented

_DIGIT, _STEP = any_of(*NUMBERS, *CHANGED_NUMBERS), any_of("downstep", "exclamation")
_SIGN = f"[=+{re.escape(characters('dash'))}]"
SIGN = re.compile(_SIGN)
_RAISED = dict(zip("ᴴᴸᴹᵸᶫⒽⓁⓂ", "HLMHLHLM", strict=True))
_SPACING = dict(zip("`ˋ´ˊ¯ˉ", "\u0300\u0300\u0301\u0301\u0304\u0304", strict=True))
# An accent floats only at the end of a word or a morpheme: elsewhere it may be typed for a letter.
FLOATING_TONE = re.compile(
    f"[{''.join(_RAISED)}]"
    f"|(?:[{''.join(_SPACING)}]|(?:[ \u00a0◌]|(?<={_SIGN}))[\u0300\u0301\u0304])"
    rf"(?=$|[\s_#]|{_SIGN})"
)
_LETTER = re.compile(rf"(?!{_DIGIT}|{_STEP}|{any_of('unread tone', 'stress')})[^\W\d_]")
# The dash of ²¹⁴-³⁵ stands between a tone and what it changes to.
_MORPHEME_EDGE = f"[=+]|(?<!{_DIGIT}){_SIGN}|{_SIGN}(?!{_DIGIT})"
_JOINED = "_+"  # as in CLDF, and wherever a space would not do
_SPACED = rf"_+|(?<!\s)(?<!{_SIGN})\s+(?!\s|{_SIGN}|[\u0300-\u036f])"
_POLYSYLLABLE = re.compile("V[^ V]*[CNLZQWY.0-9][^ V]*V")
_LAST_STEP = re.compile(rf"{_STEP}\s*$")
_WAITING_STEP = re.compile(rf"{_STEP}(?=\W*$)")


class Kept(NamedTuple):
    """What becomes of boundaries and floating tones. An alphabet that has them keeps them."""

    boundaries: bool
    floating: str

    @staticmethod
    def by(convention: Convention, alphabet: Alphabet | None) -> Kept:
        roles = {symbol.role for symbol in alphabet or ()}
        boundaries = convention.boundaries or ("keep" if "boundary" in roles else "drop")
        floating = convention.floating or ("keep" if "floating" in roles else "refuse")
        return Kept(boundaries == "keep", floating)


def bare(form: str, kept: Kept, convention: Convention) -> str:
    """What a notation is given to read."""
    if kept.floating != "refuse":
        form = FLOATING_TONE.sub("", form).strip()
    if kept.boundaries or convention.domain == "morpheme":
        form = form.replace("+", ".").replace("=", ".")
    return form


def spaces_part(sample: Sequence[str], notation: str) -> str:
    """Whether a space in this list stands between words, syllables or segments."""
    if notation == "vietnamese":
        return "syllables"
    table = Skeletons({})
    skeletons = [form.lower().replace("_", " ").translate(table) for form in sample]
    spaced = [skeleton for form, skeleton in zip(sample, skeletons, strict=True) if " " in form]
    segmented = sum(map(is_segmented, spaced))
    solid = sum(bool(_POLYSYLLABLE.search(skeleton)) for skeleton in skeletons)
    if not spaced or notation == "accent":
        return "words"
    if 2 * segmented > len(spaced) and segmented >= solid:
        return "segments"
    # Accents are seldom written syllable by syllable, so a few spaces among them part words.
    seldom = notation == "diacritics" and 3 * len(spaced) <= len(sample)
    return "words" if 4 * solid >= len(spaced) or seldom else "syllables"


def word_edge(spaces: str, notation: str) -> str | None:
    """A regular expression for what parts two words."""
    if spaces == "words":
        return _SPACED
    return None if notation == "vietnamese" else _JOINED


def morpheme_edge(notation: Notation) -> re.Pattern[str]:
    if not notation.spelt:
        return SIGN
    return re.compile("|".join(filter(None, (_MORPHEME_EDGE, notation.word_edge))))


def parts(form: str, edge: re.Pattern[str], spelt: bool = True) -> list[str]:
    """The words or morphemes of a form. A number or a tone that stands alone is not one."""
    has_body = _LETTER.search if spelt else str.strip
    edges = list(edge.finditer(form))
    starts = [0, *(found.end() for found in edges)]
    ends = [*(found.start() for found in edges), len(form)]
    spans: list[tuple[int, int]] = []
    start_of_next = None
    for start, end in zip(starts, ends, strict=True):
        piece = form[start:end]
        if has_body(piece):
            spans.append((start if start_of_next is None else start_of_next, end))
            start_of_next = None
        elif piece.strip() and spans:
            spans[-1] = (spans[-1][0], end)
        elif piece.strip() and start_of_next is None:
            start_of_next = start
    found = [form[start:end].strip() for start, end in spans]
    for at in range(len(found) - 1):  # a downstep belongs to what follows it
        if step := _LAST_STEP.search(found[at]):
            found[at : at + 2] = found[at][: step.start()].strip(), step[0].strip() + found[at + 1]
    return list(filter(None, found)) or [form]


class Marked:
    """A notation that also reads boundaries and floating tones."""

    def __init__(
        self, plain: Notation, kept: Kept, convention: Convention, alphabet: Alphabet | None
    ) -> None:
        self._plain, self._kept, self._convention = plain, kept, convention
        self._accents = meanings(convention).tones
        self._declared = {symbol.name for symbol in alphabet or () if symbol.role == "boundary"}
        patterns = [f"(?P<tone>{FLOATING_TONE.pattern})"] if kept.floating == "keep" else []
        if kept.boundaries:
            edge = morpheme_edge(plain).pattern
            patterns.append(f"(?:{edge})(?: *(?:{edge}))*")
        self._mark = re.compile("|".join(patterns) or "(?!)")

    @property
    def notation(self) -> Notation:
        phrase = self._plain.phrase
        if self._kept.boundaries:
            phrase += "; boundaries are kept"
        if self._kept.floating != "refuse":
            phrase += (
                f"; floating tones are {'kept' if self._kept.floating == 'keep' else 'dropped'}"
            )
        syllables = self._syllables if self._plain.syllables else None
        return self._plain._replace(phrase=phrase, read=self._read, syllables=syllables)

    def _bare(self, form: str) -> str:
        return bare(form, self._kept, self._convention)

    def _read(self, form: str) -> Word:
        if not (word := list(self._tones(form))):
            raise Refusal(NO_SYLLABLE)
        for at, mark in reversed(self._marks(form)):
            word.insert(at, self._symbol(mark))
        return tuple(word)

    def _tones(self, form: str) -> Word:
        """Tone strings are read between their boundaries, which do not group letters as dots do."""
        parted = self._kept.boundaries and not self._plain.spelt
        texts = map(self._bare, SIGN.split(form) if parted else [form])
        return tuple(tone for text in texts if text for tone in self._plain.read(text))

    def _syllables(self, form: str) -> tuple[Syllable, ...]:
        found = list(self._plain.syllables(self._bare(form)) if self._plain.syllables else ())
        for at, mark in reversed(self._marks(form)):
            found.insert(at, Syllable(spelt(mark[0], "").text or mark[0].strip(), ""))
        return tuple(found)

    def _marks(self, form: str) -> list[tuple[int, re.Match[str]]]:
        """Each boundary or floating tone, after the number of TBUs that stand before it."""
        marks = list(self._mark.finditer(form))
        if marks and len(form) > limits.ANNOTATED_FORM:
            raise Refusal(f"too long: the limit is {limits.ANNOTATED_FORM:,} characters")
        return [(self._tbus(form[: mark.start()]), mark) for mark in marks]

    def _tbus(self, beginning: str) -> int:
        text = _WAITING_STEP.sub("", self._bare(beginning) if self._plain.spelt else beginning)
        if not text.strip(" .#"):
            return 0
        try:  # with the dot, a nasal alone is not read as a whole word would be
            return len(self._tones(f"{text}." if self._plain.spelt else text))
        except Refusal as refusal:
            if str(refusal) == NO_SYLLABLE:
                return 0
            raise Refusal(f"a boundary or floating tone inside a syllable: {refusal}") from None

    def _symbol(self, mark: re.Match[str]) -> str:
        if not mark.lastgroup:
            written = mark[0].strip()[:1] or "_"
            return written if written in self._declared else BOUNDARY
        sign = mark[0][-1]
        tone = _RAISED.get(sign) or self._accents.get(_SPACING.get(sign, sign))
        if tone not in FLOATING:
            raise Refusal("a floating tone that is not H, L or M")
        return FLOATING[tone]
