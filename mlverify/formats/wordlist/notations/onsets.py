"""Cutting a spelt form into the material of each TBU, and finding the consonant before each."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache

from mlverify.formats.wordlist.notations.characters import Skeletons, characters
from mlverify.model.lexicon import Syllable

# The second letter of a consonant that is spelled with two.
DIGRAPH = re.compile(
    r"(?<=[ptkbdgɡcszfvxhʃʒƙɓɗ'’ʼ])[wyj](?![\u0300-\u036fb-df-hj-np-tv-z]|$)"
    r"|(?<=[ptkbdgcsz])h|(?<=t)[sʃɕʂ]|(?<=ʈ)ʂ|(?<=[dɖ])[zʒʑʐ]"
    r"|(?<=k)p|(?<=[gɡ])b|(?<=[ptksʃ])['’ʼ]"
)
# These match skeletons that have a character for each of the spelling: _ for a diacritic,
# and P for the raised nasal of a prenasalised stop.
_LAST_CONSONANT = re.compile(
    "(?P<onset>P?[CNLZQWY][_MP]*(?:T_*[CNLZQWY][_MP]*)*)(?::[_M]*)?(?: ?V_*G_*)?[ !]*$"
)
_LAST_DOWNSTEP = re.compile("![^!0-9]*$")
_MORA = re.compile("V|:")
_VOWEL = re.compile("V(?!_*G)")
_RAISED_NASALS = "ᵐⁿᵑᶬᶮᶯᶰ"
_UNSPOKEN = dict.fromkeys(map(ord, characters("boundary", "dash", "invisible")))


def spelt(text: str, onset: str) -> Syllable:
    bare = "".join(text.translate(_UNSPOKEN).split())
    return Syllable(unicodedata.normalize("NFC", bare), unicodedata.normalize("NFC", onset.lower()))


class Cutter:
    """Cuts the forms of one list. `edge` matches a skeleton as far as a syllable must reach."""

    def __init__(self, by_mora: bool, edge: str = "") -> None:
        self._next_tbu = _MORA if by_mora else _VOWEL
        self._edge = re.compile(f".*(?:[.]{edge and '|' + edge})")
        self._skeletons = Skeletons(dict.fromkeys(_RAISED_NASALS, "P"))
        self._parted = cache(self._part)
        self._syllable = cache(self._tbus)

    def cut(self, form: str, nuclei: Sequence[tuple[int, int, int]]) -> tuple[Syllable, ...]:
        """Each nucleus has its offset in the form, that of the next, and its number of TBUs."""
        found: tuple[Syllable, ...] = ()
        before, onset = form[: nuclei[0][0]], self._parted("a" + form[: nuclei[0][0]])[2]
        for start, end, tbus in nuclei[:-1]:
            rime, next_before, next_onset = self._parted(form[start:end])
            found += self._syllable(before, onset, rime, tbus)
            before, onset = next_before, next_onset
        start, _, tbus = nuclei[-1]
        return found + self._syllable(before, onset, form[start:], tbus)

    def _part(self, stretch: str) -> tuple[str, str, str]:
        """From a nucleus up to the next: its rime, the start of the next syllable, its onset."""
        skeleton = self._skeleton(stretch)
        consonant = _LAST_CONSONANT.search(skeleton)
        onset = stretch[consonant.start() : consonant.end("onset")] if consonant else ""
        cut = consonant.start() if consonant else len(stretch)
        if edge := self._edge.match(skeleton):
            cut = edge.end()
        if downstep := _LAST_DOWNSTEP.search(skeleton):
            cut = min(cut, downstep.start())
        return stretch[:cut], stretch[cut:], onset

    def _tbus(self, before: str, onset: str, rime: str, count: int) -> tuple[Syllable, ...]:
        later = [found.start() for found in self._next_tbu.finditer(self._skeleton(rime), 1)]
        cuts = later[: count - 1]
        first, *rest = (rime[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
        rest += ["ː"] * (count - 1 - len(rest))  # length that a diacritic writes
        return spelt(before + first, onset), *(spelt(text, "") for text in rest)

    def _skeleton(self, stretch: str) -> str:
        """Of text that starts with a nucleus, and is followed by another."""
        rest = DIGRAPH.sub("ʰ", stretch[1:].lower() + "a")[:-1]
        return "V" + "".join(self._kinds(re.sub("[иу]\u0306", "j\u0306", rest)))

    def _kinds(self, text: str) -> Iterable[str]:
        for char in text:
            kind = self._skeletons[ord(char)]
            yield "_" if not kind or unicodedata.combining(kind) else kind
