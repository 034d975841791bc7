"""What a learner is asked to do. The fields are the options of `learn`, and of learn()."""

import re
from collections.abc import Mapping
from dataclasses import field, fields
from fractions import Fraction
from typing import Any, cast

from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.frozen import frozen
from mlverify.model.sizes import LearnerSettings
lazy from mlverify.classes.registry import class_name

STRICT = ("strictly-local", "melody-local", "strictly-piecewise", "tier-strictly-local")
CATEGORICAL = (*STRICT, "ar")
LEARNERS = (*CATEGORICAL, "maxent")
AUTO = "auto"  # in place of a learner: whichever does best on held-out words
SIZES = ("k", "j", "tier", "tones", "syllables", "anchor", "edges")  # of a class of grammars


def learner_name(text: str) -> str:
    if text.casefold() in ("ar", "bufia", "maxent"):
        return text.casefold().replace("bufia", "ar")
    if text.casefold() == AUTO:
        raise InputError(f"only the learn command and mlverify.learn take {AUTO}")
    try:
        name = class_name(text)
    except InputError:
        name = text
    if name not in LEARNERS:
        hint = did_you_mean(text, LEARNERS) or f"; the learners are {', '.join(LEARNERS)}"
        raise InputError(f"there is no learner {text!r}{hint}")
    return name


def _setting(metavar: str | None, learners: tuple[str, ...], usual: object, help: str) -> Any:
    about = {"metavar": metavar, "learners": learners, "usual": usual, "help": help}
    return field(default=None, metadata=about)


@frozen
class Learning:
    """A setting that is not given takes its usual value; one that does not apply is refused."""

    learner: str
    k: int = _setting("K", (*STRICT, "maxent"), 3, "the longest factor, edge marks included")
    j: int = _setting("J", ("melody-local", "maxent"), 3, "the longest factor of the melody")
    exempt: int = _setting(
        "N", ("melody-local",), 0, "free words of at most N TBUs from the melody grammar"
    )
    tier: Word | None = _setting(
        "SYMBOLS", ("tier-strictly-local",), None, "the tier (default: induced from the data)"
    )
    tones: int = _setting("T", ("ar",), 3, "the most tones in a factor")
    syllables: int = _setting("S", ("ar",), 3, "the most TBUs in a factor")
    anchor: str = _setting("left|any", ("ar",), "any", "where a factor's lines may start")
    edges: bool = _setting(None, ("ar",), False, "let factors mention the edges of the word")
    tolerate: int = _setting("N", CATEGORICAL, 0, "let a constraint stand against N forms")
    minimise: bool = _setting(None, CATEGORICAL, False, "give the smallest equivalent grammar")
    threshold: Fraction | None = _setting(
        "SCORE", ("maxent",), None, "reject from this score on (default: just above the data's)"
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "learner", learner_name(self.learner))
        for setting in fields(self)[1:]:
            name, value, usual = (
                setting.name,
                getattr(self, setting.name),
                setting.metadata["usual"],
            )
            if self.learner not in setting.metadata["learners"]:
                if value is not None and value is not False:
                    raise InputError(f"the {self.learner} learner takes no {name}")
            elif value is None:
                object.__setattr__(self, name, usual)
            elif isinstance(usual, bool):
                if not isinstance(value, bool):
                    raise InputError(f"{name} is true or false, not {value!r}")
            elif isinstance(usual, int):
                most = {"tones": limits.AR_BOUND, "syllables": limits.AR_BOUND}.get(name)
                limits.whole_number(name, value, 0, most or limits.WINDOW)
        if self.anchor not in (None, "left", "any"):
            raise InputError(f"anchor is left or any, not {self.anchor!r}")
        if self.threshold is not None:
            try:
                valid = re.fullmatch(r"[0-9./]{1,30}", str(self.threshold))
                object.__setattr__(self, "threshold", Fraction(valid[0] if valid else ""))
            except ValueError, ZeroDivisionError:
                raise InputError(f"the threshold is a score, not {self.threshold!r}") from None

    @property
    def induces_tier(self) -> bool:
        return self.learner == "tier-strictly-local" and self.tier is None

    @property
    def parameters(self) -> LearnerSettings:
        """The sizes, and whatever else is switched on."""
        chosen: dict[str, object] = {}
        for setting in fields(self)[1:]:
            value = getattr(self, setting.name)
            is_switch = setting.name in ("exempt", "tolerate", "edges", "minimise")
            if value is not None and (value or not is_switch):
                chosen[setting.name] = value
        if self.tier is not None:
            chosen["tier"] = list(self.tier)
        if self.threshold is not None:
            chosen["threshold"] = float(self.threshold)
        return cast(LearnerSettings, chosen)


def spelt(parameters: Mapping[str, object]) -> str:
    """As in `k = 2, tier = {H}, minimise`."""

    def one(name: str, value: object) -> str:
        if isinstance(value, list | tuple):
            return f"{name} = {{{', '.join(value)}}}"
        return name if value is True else f"{name} = {value}"

    return ", ".join(map(one, parameters, parameters.values()))
