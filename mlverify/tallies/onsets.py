"""The tone of each TBU against the consonant before it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from mlverify.model import limits
from mlverify.model.errors import InputError, Place
from mlverify.model.lexicon import Entry, Lexicon, caseless
from mlverify.model.tallies import ONSET, Crosstab
from mlverify.tallies.crosstab import Observation, Tally

NONE, OTHER = "none", "other"  # the TBUs with no onset, and the consonants in no class
_USUAL = str.maketrans("ɡ’ʼ", "g''", "\u0361\u035c")


def onset_classes(given: Sequence[str]) -> dict[str, str]:
    """The class of each consonant, from texts such as `depressor=b,d,g`."""
    classes: dict[str, str] = {}
    for text in given:
        name, _, members = (part.strip() for part in text.partition("="))
        consonants = re.findall(r"[^\s,]+", caseless(members))
        if not name or not consonants:
            raise InputError(f"onsets takes CLASS=CONSONANTS, as in voiced=b,d,g, not {text!r}")
        if name.casefold() == NONE:
            raise InputError(f"{NONE} is kept for the TBUs that have no onset")
        for consonant in consonants:
            if classes.setdefault(_usual(consonant), name) != name:
                both = f"{classes[_usual(consonant)]} and {name}"
                raise InputError(f"the onset {consonant} is in two classes, {both}")
    return classes


def _usual(consonant: str) -> str:
    """The IPA's own g is seldom typed, a tie bar is optional, and apostrophes vary."""
    return consonant.translate(_USUAL)


def by_onset(lexicon: Lexicon, classes: dict[str, str]) -> tuple[Crosstab, list[str]]:
    """With notes. The control keeps each TBU's position, and the length of its word."""
    tally, present = Tally(), Counter[str]()
    for (tone, onset, at, length), entries in _onsets(lexicon).items():
        if not lexicon.alphabet[tone].is_tbu:
            continue
        onset = _usual(onset)
        present[onset] += len(entries)
        group = onset or NONE
        if onset and classes:
            group = classes.get(onset, OTHER)
        tally.add(Observation(tone, group, (at, length)), entries[0], len(entries))
    if not classes:
        return tally.crosstab(ONSET), []
    filled = {observation.group for observation in tally.counts}
    groups = [name for name in dict.fromkeys([*classes.values(), OTHER, NONE]) if name in filled]
    notes = []
    if absent := [consonant for consonant in classes if consonant not in present]:
        notes.append(f"No TBU has these onsets: {' '.join(absent)}.")
    if rest := [onset for onset, _ in present.most_common() if onset and onset not in classes]:
        notes.append(f"The onsets in no class count as {OTHER}: {' '.join(rest)}.")
    return tally.crosstab(ONSET, groups), notes


Key = tuple[str, str, int, int]  # a symbol, its onset, its position and the length of its word


def _onsets(lexicon: Lexicon) -> dict[Key, list[Entry]]:
    having: defaultdict[Key, list[Entry]] = defaultdict(list)
    for entry in lexicon.counted:
        limits.tick()
        syllables, tones = lexicon.syllables(entry), entry.tones or ()
        if syllables is None:
            why = f"--by onset needs spelt forms, and {entry.text[:40]} shows only its tones"
            raise InputError(why, Place(lexicon.source))
        for at, (tone, syllable) in enumerate(zip(tones, syllables, strict=True)):
            having[tone, syllable.onset, at, len(tones)].append(entry)
    return having
