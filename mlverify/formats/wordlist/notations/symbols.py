"""The names of the symbols that notations yield. A name alone determines its expansion."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import InputError
from mlverify.model.lexicon import Syllable

TONELESS, DOWNSTEP, HEAVY = "0", "!", "ː"
BOUNDARY = "%"
FLOATING = {"H": "Ⓗ", "L": "Ⓛ", "M": "Ⓜ"}
VIETNAMESE = ("ngang", "huyen", "sac", "hoi", "nga", "nang")
# No hint of --unmarked, which would give such a list one tone throughout.
NO_MARKS = "few forms or none show tone in a notation that is read"
NO_SYLLABLE = "no syllable"

_BETWEEN = {name: Symbol(name, (tone,), role="floating") for tone, name in FLOATING.items()}
_BETWEEN[BOUNDARY] = Symbol(BOUNDARY, (), role="boundary")
_ORDER = {name: i for i, name in enumerate(("H", "L", "M", "F", "R", "XH", "XL", *VIETNAMESE))}
_CONTOURS = {"F": ("H", "L"), "R": ("L", "H")}
_SPELLED_OUT = {"HIGH": "H", "LOW": "L", "MID": "M", "FALLING": "F", "RISING": "R"}
_SPELLED_OUT |= dict.fromkeys(("TONELESS", "NEUTRAL", "NONE", "Ø", "∅"), TONELESS)


class Refusal(Exception):
    """Why a form has no reading, as "cause" or "cause: particulars"."""


class Notation(NamedTuple):
    phrase: str  # what the user is told was read
    read: Callable[[str], Word]  # takes one variant in NFD; raises Refusal
    doubts: tuple[str, ...] = ()  # what another language would mean otherwise
    spelt: bool = True  # False if the forms are tones and nothing else
    syllables: Callable[[str], tuple[Syllable, ...]] | None = None  # of a form that it has read
    word_edge: str | None = None  # a regular expression for what parts the words of a phrase


def attempt(notation: Notation, form: str) -> Word | None:
    try:
        return notation.read(form)
    except Refusal:
        return None


def too_few_marked(marked: int, forms: int) -> bool:
    """Whether the marks of a list may be strays, as in a loan word, and not its way with tone."""
    return 10 * marked < forms or (marked == 1 and forms > 3)


def unmarked(partly: bool, hint: str) -> Refusal:
    return Refusal(f"{'partly marked' if partly else 'no tone marked'}: {hint}")


def tones_of(name: str) -> Word:
    """The expansion of a name that has no sign of downstep or weight."""
    if name == TONELESS:
        return ()
    if name in VIETNAMESE:
        return (name,)
    return _CONTOURS.get(name) or tuple(re.findall("X[HL]|.", name))


def contour(names: Iterable[str]) -> str:
    """The one symbol that carries the tones of these in turn."""
    tones = tuple(tone for tone, _ in groupby(t for name in names for t in tones_of(name)))
    short = (name for name, expansion in _CONTOURS.items() if expansion == tones)
    return next(short, "".join(tones) or TONELESS)


def tone_named(text: str, option: str) -> str:
    """The symbol that a user means in the value of an option."""
    name = text.strip().upper()
    name = _SPELLED_OUT.get(name, name)
    if re.fullmatch("[A-Z0-9]|[1-5]{2,3}", name):
        return name
    if re.fullmatch("(X?[HL]|M)+", name):
        return contour([name])
    raise InputError(f"{option} takes a tone such as H, L, M, HL, 33 or 0, not {text!r}")


def alphabet_of(names: Iterable[str], declared: Alphabet | None) -> Alphabet:
    """These symbols: first those that were declared, as declared, then the rest in fixed order."""
    present = set(names)
    known = declared or Alphabet(())
    new = sorted(present.difference(known.names), key=_rank)
    return Alphabet((*(s for s in known if s.name in present), *(_symbol(n, known) for n in new)))


def as_declared(name: str, declared: Alphabet) -> str:
    """The alphabet's own name for a symbol, if it has one with the same expansion."""
    if name in declared:
        return name
    ours = _symbol(name, declared)
    same = [symbol.name for symbol in declared if replace(symbol, name=name) == ours]
    if name.strip(DOWNSTEP + HEAVY).isdigit():  # 55 and 5 are different tones on one pitch
        same = [other for other in same if not other.strip(DOWNSTEP + HEAVY).isdigit()]
    if len(same) > 1:
        raise Refusal(f"several symbols of the alphabet fit: {name} is {' or '.join(same)}")
    return same[0] if same else name


def _symbol(name: str, declared: Alphabet) -> Symbol:
    if name in _BETWEEN:
        return _BETWEEN[name]
    bare = name.strip(DOWNSTEP + HEAVY)
    tones = declared[bare].tones if bare in declared else tones_of(bare)
    if name.startswith(DOWNSTEP):
        tones = ("|", *tones)
    return Symbol.expanding(name, tones, name.endswith(HEAVY))


def _rank(name: str) -> tuple[bool, bool, bool, int, int, str]:
    bare = name.strip(DOWNSTEP + HEAVY)
    order = _ORDER.get(bare, len(_ORDER))
    return name in _BETWEEN, bare == TONELESS, name[0] == DOWNSTEP, order, len(bare), name
