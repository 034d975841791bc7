"""How to read a word list. The fields are the command's options and the settings of words()."""

import re
from dataclasses import field, fields
from typing import Any

from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.frozen import frozen


def _setting(metavar: str | None, help: str, default: object = None) -> Any:
    return field(default=default, metadata={"metavar": metavar, "help": help})


def _choice(choices: str, help: str) -> Any:
    metadata = {"metavar": choices, "help": help, "choices": tuple(choices.split("|"))}
    return field(default=None, metadata=metadata)


@frozen
class Convention:
    """Each field is a string or None, a tuple of strings (it may be repeated), or a flag."""

    column: str | None = _setting("NAME|NUMBER", "the column, marker or tier with the forms")
    gloss: str | None = _setting("NAME|NUMBER", "the column, marker or tier with the glosses")
    where: tuple[str, ...] = _setting(
        "COLUMN=VALUE",
        "keep only these rows; several values for one column are alternatives, and * is any",
        (),
    )
    sheet: str | None = _setting("NAME|NUMBER", "the sheet of a workbook")
    encoding: str | None = _setting("NAME", "if not UTF-8, UTF-16 or Windows-1252")
    notation: str | None = _choice(
        "tones|diacritics|numbers|pinyin|vietnamese",
        "how tone is written (default: what the forms show)",
    )
    unmarked: str | None = _setting(
        "TONE",
        "the tone of a TBU with no mark; 0 is toneless, and previous is the tone before it "
        "(default: refuse the form)",
    )
    mark: tuple[str, ...] = _setting(
        "MARK=TONE",
        "what a diacritic means, as in macron=L, underline=L, macron=long or caron=none",
        (),
    )
    numbers: str | None = _choice(
        "before|after", "where a tone number stands to its syllable (default: what the forms show)"
    )
    sandhi: str | None = _choice(
        "changed|citation", "which tone of a pair such as 214-35 is read (default: the changed one)"
    )
    slash: str | None = _choice(
        "left|right", "which side of a CLDF segment a/b is read if both have tones (default: right)"
    )
    additions: str | None = _choice(
        "refuse|drop",
        "what to do with a bracket or a last sign that may be a form or a tone (default: refuse)",
    )
    tbu: str | None = _choice(
        "syllable|vowel|mora",
        "the tone-bearing unit (default: the syllable, but two marked vowels are two TBUs)",
    )
    nasals: str | None = _choice(
        "marked|syllabic",
        "which nasals are syllables: those marked for tone or syllabicity (default), "
        "or also any before a consonant",
    )
    weight: bool = _setting(None, "add ː to the symbol of each heavy syllable", False)
    heavy: str | None = _choice(
        "rime|vowel", "what makes a syllable heavy: a long vowel or a coda (default), or the vowel"
    )
    accent: str | None = _setting(
        "NAME|NUMBER", "the column with Tokyo accent numbers, for forms in kana or romaji"
    )
    phrases: str | None = _choice(
        "omit|whole|split",
        "leave out a form of several words (default), or read it as one word, or as several",
    )
    spaces: str | None = _choice(
        "words|syllables", "what a space in a form parts (default: what the forms show)"
    )
    domain: str | None = _choice(
        "word|morpheme", "read each word (default), or each part between -, = and +"
    )
    boundaries: str | None = _choice(
        "keep|drop", "whether -, = and + are a symbol (default: if the alphabet has a boundary)"
    )
    floating: str | None = _choice(
        "keep|drop|refuse",
        "what to do with a floating tone (default: keep it if the alphabet has one, or refuse)",
    )
    max_refused: str | None = _setting(
        "PERCENT", "use a list even if this many of its forms are refused (default: 20)"
    )

    def __post_init__(self) -> None:
        if vars(self) == _DEFAULTS:  # as in each call that judges a single word
            return
        for setting in fields(self):
            value = _typed(setting.name, getattr(self, setting.name), setting.default)
            if value is not None and (choices := setting.metadata.get("choices")):
                value = value.casefold()
                if value not in choices:
                    hint = did_you_mean(value, choices)
                    raise InputError(f"{setting.name} is one of {', '.join(choices)}{hint}")
            if isinstance(value, tuple):
                for pair in value:
                    if "=" not in pair[1:]:
                        shape = setting.metadata["metavar"]
                        raise InputError(f"{setting.name} takes {shape}, not {pair!r}")
            object.__setattr__(self, setting.name, value)
        if self.weight and self.tbu in ("vowel", "mora"):
            raise InputError(f"weight belongs to syllables, but tbu is {self.tbu}")
        if self.heavy and not self.weight:
            raise InputError("heavy has no effect without weight")
        if self.domain == "morpheme" and self.boundaries == "keep":
            raise InputError("a morpheme has no boundaries to keep")
        if self.accent and (self.notation or self.unmarked or self.divides):
            raise InputError(
                "an accent number gives the tones of a whole form, so accent does not go with "
                "notation, unmarked, phrases=split or domain=morpheme"
            )
        percent = re.fullmatch(r"(100|[0-9]{1,2}(\.[0-9]+)?)%?", self.max_refused or "0")
        if not percent:
            raise InputError(f"max_refused is a percentage, not {self.max_refused!r}")

    @property
    def divides(self) -> bool:
        """Whether a form may be read as several words or morphemes."""
        return self.phrases == "split" or self.domain == "morpheme"

    @property
    def refusable(self) -> float:
        """The share of forms that may be refused."""
        return float((self.max_refused or "20").rstrip("%")) / 100


_DEFAULTS = {setting.name: setting.default for setting in fields(Convention)}


def _typed(name: str, value: Any, default: object) -> Any:
    """A value in its field's type. A number may stand for a string, and a string for a tuple."""
    if isinstance(default, bool):
        if isinstance(value, bool):
            return value
        raise InputError(f"{name} is true or false, not {value!r}")
    if isinstance(default, tuple):
        if value is None:
            return ()
        values = tuple(value) if isinstance(value, tuple | list) else (value,)
        if all(isinstance(one, str) for one in values):
            return values
    elif value is None:
        return None
    elif isinstance(value, str | int | float) and not isinstance(value, bool):
        if not str(value).strip():
            raise InputError(f"{name} is empty")
        return str(value).strip()
    raise InputError(f"{name} takes text, not {value!r}")
