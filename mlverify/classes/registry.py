"""The classes of the subregular hierarchy: their names, and which lies inside which."""

import re
from dataclasses import dataclass, replace

from mlverify.model.errors import InputError, did_you_mean


@dataclass(frozen=True)
class LanguageClass:
    name: str
    short: str
    parameters: tuple[str, ...]  # what a yes reports
    above: tuple[str, ...]  # the immediate superclasses
    procedure: str  # "module.NAME" in this package; none for melody-local, with its two sizes
    complemented: bool = False  # the procedure is asked about the complement
    on_tier: bool = False  # the procedure is asked about the tier projection


_BY_SHORT: dict[str, LanguageClass] = {}


def _add(name: str, short: str, parameters: str, above: str, procedure: str) -> None:
    _BY_SHORT[short] = LanguageClass(
        name, short, tuple(parameters.split()), tuple(above.split()), procedure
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
_add("finite", "fin", "length", "def rdef mtfin", "finite.FINITE")
_complement("fin", "def rdef mtfin", "cofinite")
_add("definite", "def", "k", "gd tdef sl cosl", "definite.DEFINITE")
_add("reverse-definite", "rdef", "k", "gd trdef sl cosl", "definite.REVERSE")
_add("generalised-definite", "gd", "k", "tgd lt", "definite.GENERALISED")
_add("strictly-local", "sl", "k", "tsl ml lt", "strictly_local.STRICTLY_LOCAL")
_complement("sl", "cotsl lt")
_add("strictly-piecewise", "sp", "k", "pt", "strictly_piecewise.STRICTLY_PIECEWISE")
_complement("sp", "pt")
_tier("def", "tgd mtdef tsl cotsl")
_tier("rdef", "tgd mtrdef tsl cotsl")
_tier("gd", "mtgd tlt")
_tier("sl", "tlt")
_complement("tsl", "tlt")
_add("melody-local", "ml", "front", "sf", "")
_add("multitier-finite", "mtfin", "k", "mtdef mtrdef pt", "multitier.FINITE")
_add("multitier-definite", "mtdef", "k", "mtgd", "multitier.DEFINITE")
_add("multitier-reverse-definite", "mtrdef", "k", "mtgd", "multitier.REVERSE")
_add("multitier-generalised-definite", "mtgd", "k", "fo2", "multitier.GENERALISED")
_add("locally-testable", "lt", "k", "tlt ltt", "locally_testable.LOCALLY_TESTABLE")
_tier("lt", "tltt")
_add("locally-threshold-testable", "ltt", "k threshold", "tltt", "threshold.THRESHOLD_TESTABLE")
_tier("ltt", "sf")
_add("piecewise-testable", "pt", "k", "fo2", "piecewise_testable.PIECEWISE_TESTABLE")
_add("two-variable", "fo2", "", "sf", "two_variable.TWO_VARIABLE")
_add("star-free", "sf", "", "", "star_free.STAR_FREE")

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
