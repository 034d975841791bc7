"""From syllables to TBUs, for the notations that write tone on or beside segments."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist.notations import symbols
from mlverify.formats.wordlist.notations.characters import kind_of
from mlverify.formats.wordlist.notations.onsets import DIGRAPH, Cutter
from mlverify.formats.wordlist.notations.spelling import Spelling
from mlverify.formats.wordlist.notations.symbols import Refusal
from mlverify.model.alphabet import Word
from mlverify.model.lexicon import Syllable


@dataclass(slots=True)
class Nucleus:
    vowels: list[str | None]  # the tone written on each letter of the nucleus
    moras: int = 1
    downstep: bool = False
    after: str = ""  # the skeleton between this nucleus and the next
    letter: int = 0  # how many letters of the form stand before it


_CONSONANT = re.compile(r"[CNLZQWY](?:T[CNLZQWY])*")
_ONSET = re.compile("[CNLZ][CNLZW]*V")
_WHOLE_SYLLABLE = re.compile(r"[CNLZW][^ ]*V|V[^ ]*[CNLZW]")
_DOUBLE_DOWNSTEP = re.compile("![^VYWNL0-9]*!")
_CAPITAL = re.compile(r"(?P<before>[^\W_])[\u0300-\u036f:]*(?P<capital>[HLM]+)(?=(?P<after>.?))")
_AFTER_INITIAL = ("vowel", "w", "y", "tone mark", "syllabic")
_PREVIOUS = "previous"  # as the unmarked tone: a mark holds until the next


def by_skeleton(
    parse: Callable[[str], list[Nucleus]], spelling: Spelling, convention: Convention, hint: str
) -> Callable[[str], Word]:
    """A reader of forms, from a parser of skeletons. The hint is for forms that lack a tone."""
    default = _default(convention)
    clusters_count = convention.weight or convention.nasals == "syllabic"

    @cache
    def read_skeleton(skeleton: str) -> Word | str:
        if _DOUBLE_DOWNSTEP.search(skeleton):
            return "a double downstep, for which there is no symbol"
        try:
            return _word(parse(skeleton), default, convention, hint)
        except Refusal as refusal:
            return str(refusal)

    def read(form: str) -> Word:
        text = form.lower()
        if text != form and (letter := _tone_capital(form)):
            raise Refusal(f"a capital that may be tone: {letter}")
        if convention.weight:
            text = DIGRAPH.sub("", text)
        skeleton = spelling.skeleton(text)
        word = read_skeleton(skeleton if clusters_count else _ONSET.sub("CV", skeleton))
        if isinstance(word, str):
            raise Refusal(word)
        return word

    return read


def spelt_by_skeleton(
    parse: Callable[[str], list[Nucleus]],
    spelling: Spelling,
    convention: Convention,
    edge: str = "",
) -> Callable[[str], tuple[Syllable, ...]]:
    """What cuts into its TBUs a form that `by_skeleton` has read. `edge` is as for a Cutter."""
    cutter = Cutter(convention.tbu == "mora", edge)
    # Letters become x, and every other character of the list becomes _.
    outline = {ord(char): "x" if spelling.is_letter(char) else "_" for char in spelling.present}
    # No nucleus moves with a vowel's tone or an onset's kind, so more forms can share a skeleton.
    marks = sorted(spelling.present.intersection(spelling.marks.tones))
    alike = [(f"V{mark}", f"V{marks[0]}") for mark in marks[1:]]
    alike += [(f"{kind}V", "CV") for kind in "NLZ"]

    @cache
    def nuclei(skeleton: str, letters: str) -> list[tuple[int, int, int]]:
        offsets = [at for at, char in enumerate(letters) if char == "x"] + [len(letters)]
        found = parse(skeleton)
        starts = [offsets[nucleus.letter] for nucleus in found]
        tbus = [_tbu_count(nucleus, convention.tbu) for nucleus in found]
        return list(zip(starts, [*starts[1:], len(letters)], tbus, strict=True))

    def syllables(form: str) -> tuple[Syllable, ...]:
        text = letters = form.lower()
        if convention.weight:
            text, letters = DIGRAPH.sub("", text), DIGRAPH.sub("_", text)
        skeleton = spelling.skeleton(text)
        if " " in form and not is_segmented(skeleton):
            form = form.replace(" ", ".")
        for one, other in alike:
            skeleton = skeleton.replace(one, other)
        return cutter.cut(form, nuclei(skeleton, letters.translate(outline)))

    return syllables


def _tbu_count(nucleus: Nucleus, tbu: str | None) -> int:
    if tbu == "vowel":
        return len(nucleus.vowels)
    return nucleus.moras if tbu == "mora" else 1


def _tone_capital(form: str) -> str | None:
    """The H of maH or kaHta. In a name such as chiLomwe, the capital starts a syllable."""
    for found in _CAPITAL.finditer(form):
        before, after = found["before"], found["after"]
        if not before.isupper() and kind_of(after or " ") not in _AFTER_INITIAL:
            return found["capital"]
    return None


def _default(convention: Convention) -> str | None:
    if not convention.unmarked:
        return None
    if convention.unmarked.lower() == _PREVIOUS:
        return _PREVIOUS
    return symbols.tone_named(convention.unmarked, "unmarked")


def is_segmented(skeleton: str) -> bool:
    """Whether spaces stand between segments here, and not between words."""
    return " " in skeleton and not _WHOLE_SYLLABLE.search(skeleton)


def describe(convention: Convention, default_tbu: str) -> str:
    """The part of a notation's name that the convention decides."""
    parts = [f"one symbol per {convention.tbu}" if convention.tbu else default_tbu]
    if default := _default(convention):
        parts.append(f"unmarked is {'the tone before' if default == _PREVIOUS else default}")
    if convention.nasals == "syllabic":
        parts.append("a nasal before a consonant is a syllable")
    if convention.weight:
        coda = "" if convention.heavy == "vowel" else " or a coda"
        parts.append(f"ː marks a long vowel or diphthong{coda}")
    return "; ".join(parts)


def _word(syllables: list[Nucleus], default: str | None, convention: Convention, hint: str) -> Word:
    if not syllables:
        raise Refusal(symbols.NO_SYLLABLE)
    if default == _PREVIOUS:
        _hold_tones(syllables, each_vowel=convention.tbu == "vowel")
    word: list[str] = []
    for syllable in syllables:
        for name in _tbus(syllable, default, convention.tbu):
            if name is None:
                raise symbols.unmarked(any(any(s.vowels) for s in syllables), hint)
            word.append(symbols.DOWNSTEP + name if syllable.downstep else name)
            syllable.downstep = False
        if convention.weight and _is_heavy(syllable, syllable is syllables[-1], convention):
            word[-1] += symbols.HEAVY
    return tuple(word)


def _hold_tones(syllables: list[Nucleus], each_vowel: bool) -> None:
    """Give each unmarked TBU the tone on which the one before it ended."""
    held = None
    for syllable in syllables:
        shared = not each_vowel and any(syllable.vowels)
        for at, tone in enumerate(syllable.vowels):
            if tone:
                held = (symbols.tones_of(tone) or (tone,))[-1]
            elif not shared:
                if held is None:
                    raise Refusal("no tone to hold: the first TBU has no mark")
                syllable.vowels[at] = held


def _tbus(syllable: Nucleus, default: str | None, tbu: str | None) -> Iterator[str | None]:
    if tbu == "vowel":
        yield from (tone or default for tone in syllable.vowels)
        return
    marked = [tone for tone in syllable.vowels if tone]
    name = symbols.contour(marked) if len(marked) > 1 else marked[0] if marked else default
    if tbu != "mora" or name is None or syllable.moras == 1:
        yield name
    elif len(set(tones := symbols.tones_of(name))) <= 1:
        yield from [name] * syllable.moras
    elif len(tones) == syllable.moras:
        yield from tones
    else:
        raise Refusal(f"contour does not divide among moras: {name} on {syllable.moras}")


def _is_heavy(syllable: Nucleus, last: bool, convention: Convention) -> bool:
    if syllable.moras > 1 or convention.heavy == "vowel":
        return syllable.moras > 1
    # Of the consonants between two vowels, the last begins the next syllable.
    coda, boundary, _ = syllable.after.partition(".")
    consonants = len(_CONSONANT.findall(coda)) + coda.count(":")
    return consonants > (0 if boundary or last else 1)
