"""The classes of the subregular hierarchy: their names, and which lies inside which."""

import re
from dataclasses import replace

from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.frozen import frozen
from mlverify.model.questions import InClass
from mlverify.model.sizes import Sizes


@frozen
class LanguageClass:
    name: str
    short: str
    parameters: tuple[str, ...]  # what a yes reports
    above: tuple[str, ...]  # the immediate superclasses
    base: str  # the class whose procedure decides it, which is most often itself
    complemented: bool = False  # the procedure is asked about the complement
    on_tier: bool = False  # the procedure is asked about the tier projection


_BY_SHORT: dict[str, LanguageClass] = {}


def _add(name: str, short: str, parameters: str, above: str) -> None:
    _BY_SHORT[short] = LanguageClass(
        name, short, tuple(parameters.split()), tuple(above.split()), name
    )


def _tier(short: str, above: str) -> None:
    base = _BY_SHORT[short]
    _BY_SHORT[f"t{short}"] = replace(
        base,
        name=f"tier-{base.name}",
        short=f"t{short}",
        parameters=(*base.parameters, "tier"),
        above=tuple(above.split()),
        on_tier=True,
    )


def _complement(short: str, above: str, name: str = "") -> None:
    base = _BY_SHORT[short]
    _BY_SHORT[f"co{short}"] = replace(
        base,
        name=name or f"co-{base.name}",
        short=f"co{short}",
        above=tuple(above.split()),
        complemented=True,
    )


# From the bottom up: each class comes before its superclasses.
_add("finite", "fin", "length", "def rdef mtfin")
_complement("fin", "def rdef mtfin", "cofinite")
_add("definite", "def", "k", "gd tdef sl cosl")
_add("reverse-definite", "rdef", "k", "gd trdef sl cosl")
_add("generalised-definite", "gd", "k", "tgd lt")
_add("strictly-local", "sl", "k", "tsl ml lt")
_complement("sl", "cotsl lt")
_add("strictly-piecewise", "sp", "k", "pt")
_complement("sp", "pt")
_tier("def", "tgd mtdef tsl cotsl")
_tier("rdef", "tgd mtrdef tsl cotsl")
_tier("gd", "mtgd tlt")
_tier("sl", "tlt")
_complement("tsl", "tlt")
_add("melody-local", "ml", "front", "sf")
_add("multitier-finite", "mtfin", "k", "mtdef mtrdef pt")
_add("multitier-definite", "mtdef", "k", "mtgd")
_add("multitier-reverse-definite", "mtrdef", "k", "mtgd")
_add("multitier-generalised-definite", "mtgd", "k", "fo2")
_add("locally-testable", "lt", "k", "tlt ltt")
_tier("lt", "tltt")
_add("locally-threshold-testable", "ltt", "k threshold", "tltt")
_tier("ltt", "sf")
_add("piecewise-testable", "pt", "k", "fo2")
_add("two-variable", "fo2", "", "sf")
_add("star-free", "sf", "", "")

CLASSES: dict[str, LanguageClass] = {
    c.name: replace(c, above=tuple(_BY_SHORT[short].name for short in c.above))
    for c in _BY_SHORT.values()
}
HIERARCHY = tuple((kind.name, kind.above) for kind in CLASSES.values())


def _plain(text: str) -> str:
    """A name without the differences that do not matter."""
    text = re.sub(r"[\W_]+", "", text.casefold()).replace("ized", "ised").replace("based", "")
    return re.sub("^complement(of)?", "co", text)


_NAMES = {_plain(text): c.name for c in CLASSES.values() for text in (c.name, c.short)} | {
    "multitiercofinite": "multitier-finite",  # one class, as it is closed under complement
    "twovariablefirstorder": "two-variable",
    "aperiodic": "star-free",
}


def class_name(text: str) -> str:
    """The long name of a class, however it is written."""
    if (name := _NAMES.get(_plain(text))) is None:
        hint = did_you_mean(text, CLASSES) or f"; the classes are {', '.join(CLASSES)}"
        raise InputError(f"unknown class {text[:60]!r}{hint}")
    return name


@frozen
class Class:
    """A class by its long name, with the sizes that are asked about."""

    name: str
    k: int | None = None
    j: int | None = None
    tier: Word | None = None

    def __post_init__(self) -> None:
        takes = {"k": {"k", "front"}, "j": {"front"}}
        for size, value in (("k", self.k), ("j", self.j)):
            if value is not None:
                limits.whole_number(size, value, 0, limits.WINDOW)
                if takes[size].isdisjoint(CLASSES[self.name].parameters):
                    raise InputError(f"{self.name} takes no {size}")
        if self.tier is not None and self.name != "tier-strictly-local":
            raise InputError(f"{self.name} cannot be asked about one tier")

    def question_about(self, pattern: str) -> InClass:
        chosen = Sizes(k=self.k, j=self.j, tier=self.tier)
        return InClass(pattern, self.name, None if chosen == Sizes() else chosen)
