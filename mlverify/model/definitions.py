"""The papers' definitions, under their names. Every witness is replayed against these.

Jardine is "Melody learning and long-distance phonotactics in tone" (2020), and Li is "Learning
tonotactic patterns over autosegmental representations" (2025). A language is given by its test.
"""

from collections.abc import Callable, Collection, Iterable
from itertools import groupby, pairwise

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.ar import AR, Placement, Tier

Language = Callable[[Word], bool]


def mldy(alphabet: Alphabet, word: Word) -> Word:
    """Jardine §A.2: each run of one tone is replaced by that tone.

    Here a symbol stands for its expansion. No run reaches across a downstep or a toneless TBU, or
    into a floating tone.
    """
    tones: list[str] = []
    for symbol in map(alphabet.__getitem__, word):
        if symbol.role == "floating":
            tones += ("|", *symbol.expansion, "|")
        elif symbol.role == "tbu":
            tones += symbol.expansion or ("|",)
    return tuple([tone for tone, _run in groupby(tones) if tone != "|"])


def k_factors(word: Word, k: int) -> list[Word]:
    """Jardine §A.1: the substrings of length k of ⋊w⋉, or all of ⋊w⋉ if that is shorter."""
    marked = (START, *word, END)
    if len(marked) <= k:
        return [marked]
    return list(dict.fromkeys(marked[at : at + k] for at in range(len(marked) - k + 1)))


def subfactor(a: AR, b: AR, tones: Placement, tbus: Placement) -> bool:
    """Li, Definition 2: under this map of its tones and TBUs, each relation of A holds in B."""
    lines = set(b.lines)
    return (
        _keeps_tier(a.tones, b.tones, tones)
        and _keeps_tier(a.tbus, b.tbus, tbus)
        and all((tones[tone], tbus[tbu]) in lines for tone, tbu in a.lines)
    )


def _keeps_tier(a: Tier, b: Tier, image: Placement) -> bool:
    """Labels, precedence and successor, with the edges as two more nodes."""
    if len(image) != len(a):
        return False
    for (before, after), adjacent in zip(pairwise((-1, *image, len(b))), a.tight, strict=True):
        if after <= before or (adjacent and not (after == before + 1 and b.tight[after])):
            return False
    return all(a.fits(node, b.labels[there]) for node, there in enumerate(image))


def ssc(language: Language, k: int, u1: Word, x: Word, u2: Word, w1: Word, w2: Word) -> bool:
    """Jardine, Theorem 3, for one choice of strings: suffix substitution closure at k."""
    if len(x) == k - 1 and language(u1 + x + u2) and language(w1 + x + w2):
        return language(u1 + x + w2)
    return True


def mssc(
    alphabet: Alphabet,
    language: Language,
    melodies: Language,
    k: int,
    strings: tuple[Word, Word, Word, Word, Word],
) -> bool:
    """Jardine, Theorem 4, clause 2, for one choice of strings. Clause 1 is `ssc` of melodies."""
    u1, x, _u2, _w1, w2 = strings
    if melodies(mldy(alphabet, u1 + x + w2)):
        return ssc(language, k, *strings)
    return True


def impostor(
    language: Language,
    factors: Callable[[Word], Collection[object]],
    word: Word,
    members: Iterable[Word],
) -> bool:
    """A word outside L, each of whose factors some member has.

    Jardine's learner (Theorems 1 and 2) forbids all other factors. As it accepts this word, so
    does any grammar of that size which accepts L.
    """
    unattested = set(factors(word))
    for member in members:
        if not language(member):
            return False
        unattested.difference_update(factors(member))
    return not language(word) and not unattested
