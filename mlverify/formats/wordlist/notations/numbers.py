"""Tone written with numbers or Chao letters, beside the vowel or beside the syllable."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import chain

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations.characters import (
    CHANGED_NUMBERS,
    DIGITS,
    LETTERS,
    NUMBER,
    NUMBERS,
    TABLE,
    any_of,
    characters,
    mark_name,
    stray,
)
from mlverify.formats.wordlist.notations.marks import meanings
from mlverify.formats.wordlist.notations.sandhi import one_tone_each
from mlverify.formats.wordlist.notations.spelling import Spelling
from mlverify.formats.wordlist.notations.syllables import (
    Nucleus,
    by_skeleton,
    describe,
    is_segmented,
    spelt_by_skeleton,
)
from mlverify.formats.wordlist.notations.symbols import NO_MARKS, Notation, Refusal, too_few_marked
from mlverify.model.alphabet import Word

_NUMBER = re.compile("[0-9]|[1-5]{2,4}")  # one digit may name a category; several are pitches
_MIXED = re.compile("|".join(f"{any_of(k)}(?!{any_of(k)}){any_of(*NUMBERS)}" for k in NUMBERS))
_INTERRUPTION = re.compile("(?<=[0-9]) ?Q ?(?=[0-9])")  # ˦ˀ˥
_SPACED_OUT = re.compile("(?<=(?<![0-9])[0-9]) (?=[0-9](?![0-9]))")  # k u ɔ ³ ⁵
_SPELLING = re.compile("(?<=[ZCNL])\u030c|(?<=Z)\u0301")  # ž, ś
_STRAY = re.compile("[^VYWNLZCQMSGT:.! 0-9]")
_NUCLEUS = re.compile("(V[VGST:]*|[YWNLZC]S:?)")
_AFTER_CODA = re.compile("V[: ]*[WYNLZC] ?[0-9]")
_BEFORE_CODA = re.compile("V[: ]*[0-9]+ ?[WYNLZC]$")
_LEADING = re.compile("[. ]*[0-9]")
_MEDIAL = re.compile("V.*[0-9]")
_TRAILING = re.compile("[0-9][^V0-9]*$")
_NOT_LETTER = re.compile(f"[^{LETTERS}]")
_UP_TO_NUMBER = re.compile(f"[^{characters(*NUMBERS)}]*{any_of(*NUMBERS)}+")
_BEFORE_NUCLEUS = re.compile(f"([0-9]+)([^V0-9]*?{_NUCLEUS.pattern})?")


def numbers(forms: Sequence[str], sample: Sequence[str], convention: Convention) -> Notation:
    spelling = Spelling(forms, meanings(convention))
    skeletons = [spelling.skeleton(form.lower()) for form in sample]
    closing = _count(_AFTER_CODA, skeletons) > _count(_BEFORE_CODA, skeletons)
    place = convention.numbers or _place(skeletons)
    parse = partial(_syllables, tones="".join(spelling.marks.tones), place=place, closing=closing)
    hint = "if a syllable with no number is toneless, say --unmarked 0"
    if too_few_marked(sum(bool(NUMBER.search(form)) for form in sample), len(sample)):
        hint = NO_MARKS
    read_unchanged = by_skeleton(parse, spelling, convention, hint)
    kinds = [kind for kind in NUMBERS if not spelling.present.isdisjoint(TABLE[kind])]
    signs = characters(*CHANGED_NUMBERS, "change", "dash")
    unchanged = one_tone_each(spelling.present, convention)

    def read(form: str) -> Word:
        return read_unchanged(unchanged(unmixed(form)))

    plain = len(kinds) == 1 and spelling.present.isdisjoint(signs)
    name = "Chao tone letters, as numbers" if "tone letter" in kinds else "tone numbers"
    if place == "before":
        name += " before their syllables"
    phrase = f"{name} (each digit is a tone); {describe(convention, 'one symbol per number')}"
    if place == "before":
        edge = "(?<![0-9])(?=[0-9])"
    else:
        edge = "[0-9]" if closing or not _count(_BEFORE_CODA, skeletons) else ""
    cut = spelt_by_skeleton(parse, spelling, convention, edge)
    if place == "after" and not (convention.weight or spelling.depends_on_context):
        read_unchanged = _number_by_number(read_unchanged)
        if edge:
            cut = _number_by_number(cut)
    if plain:
        return Notation(phrase, read_unchanged, syllables=cut)
    return Notation(phrase, read, syllables=lambda form: cut(unchanged(form)))


def _number_by_number[T](read: Callable[[str], tuple[T, ...]]) -> Callable[[str], tuple[T, ...]]:
    """The same, but quicker: a language has few syllables, and each is read once."""
    read_piece = cache(read)

    def in_pieces(form: str) -> tuple[T, ...]:
        if form[-1:] in DIGITS and " " not in form and form.islower():
            try:
                return tuple(chain.from_iterable(map(read_piece, _UP_TO_NUMBER.findall(form))))
            except Refusal:  # the whole form may be readable, or have another fault
                pass
        return read(form)

    return in_pieces


def checked(number: str) -> str:
    if not _NUMBER.fullmatch(number):
        raise Refusal(f"not a tone number: {number[:20]}")
    return number


def unmixed(form: str) -> str:
    """In ma⁵⁵2 the last digit is no part of the tone, whatever else it is."""
    if found := _MIXED.search(form):
        raise Refusal(f"two kinds of digit in one number: {found[0]}")
    return form


def _count(pattern: re.Pattern[str], skeletons: list[str]) -> int:
    return sum(bool(pattern.search(skeleton)) for skeleton in skeletons)


def _place(skeletons: list[str]) -> str:
    """Whether this list writes a number before its syllable or after it."""
    leading = sum(bool(_LEADING.match(skeleton)) for skeleton in skeletons)
    trailing = _count(_TRAILING, skeletons)
    # Numbers that only ever come first may count lines or homonyms.
    if leading > trailing and _count(_MEDIAL, skeletons) > trailing:
        return "before"
    return "after"


def _moved_after(match: re.Match[str]) -> str:
    number, syllable = match[1], match[2]
    if not syllable:
        raise Refusal("tone number before no syllable")
    return f".{syllable}{number}"


def _tidied(skeleton: str, tones: str, place: str) -> str:
    """A skeleton with no spaces, and each number whole and after its nucleus."""
    skeleton = _INTERRUPTION.sub("", _SPELLING.sub("", skeleton))
    if found := _STRAY.search(skeleton):
        if found[0] in tones:
            hint = f"if it is not tone, say --mark '{mark_name(found[0])}=none'"
            raise Refusal(f"tone diacritics among numbers: {hint}")
        raise stray(found[0])
    if is_segmented(skeleton):
        skeleton = _SPACED_OUT.sub("", skeleton)
    if place == "after" and _LEADING.match(skeleton):
        raise Refusal("tone number after no syllable: if numbers come first, say --numbers before")
    if re.search(r"[0-9] +[0-9]" if place == "before" else r"[0-9.] +[0-9]", skeleton):
        raise Refusal("tone number after no syllable")
    skeleton = skeleton.replace(" ", "" if is_segmented(skeleton) else ".")
    return _BEFORE_NUCLEUS.sub(_moved_after, skeleton) if place == "before" else skeleton


@lru_cache(maxsize=1_000)
def _letters(skeleton: str) -> int:
    return len(_NOT_LETTER.sub("", skeleton))


def _syllables(skeleton: str, tones: str, place: str, closing: bool) -> list[Nucleus]:
    """If `closing`, this list writes a number after the coda, so it ends its syllable."""
    syllables: list[Nucleus] = []
    pieces = re.split("(!?[0-9]+)", _tidied(skeleton, tones, place))
    letters = 0
    for segments, number in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        onset, *rest = _NUCLEUS.split(segments)
        letters += _letters(onset)
        if syllables:
            syllables[-1].after += onset
        if number and not rest:  # a syllabic consonant
            if not onset.strip(".!QM"):
                raise Refusal("tone number after no syllable")
            if syllables:
                syllables[-1].after = syllables[-1].after.removesuffix(onset) + "."
            rest = ["V", ""]
            letters -= 1
        for nucleus, after in zip(rest[::2], rest[1::2], strict=True):
            vowels = max(1, nucleus.count("V") - nucleus.count("G"))
            moras = max(1, nucleus.removeprefix("VG").count("V")) + nucleus.count(":")
            syllables.append(Nucleus([None] * vowels, moras, "!" in onset, after, letters))
            letters += _letters(nucleus + after)
            onset = after
        if "!" in onset:
            raise Refusal("downstep before no syllable")
        if number:
            syllables[-1].vowels[-1] = checked(number.removeprefix("!"))
            syllables[-1].downstep |= number.startswith("!")
            if closing and place == "after":
                syllables[-1].after += "."
    return syllables
