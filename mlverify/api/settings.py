"""The options of word lists and of learners, picked out of a call's keywords."""

from dataclasses import fields
from typing import Any

from mlverify.api.patterns import read_word
from mlverify.formats.convention import Convention
from mlverify.learners.settings import Learning
from mlverify.model.alphabet import Alphabet


def _take(settings: type[Any], options: dict[str, Any]) -> dict[str, Any]:
    """Remove from a call's options those that are fields of this class of settings."""
    given = {field.name: options.pop(field.name, None) for field in fields(settings)}
    return {name: value for name, value in given.items() if value is not None}


def take_convention(options: dict[str, Any]) -> Convention:

    return Convention(**_take(Convention, options))


def take_learning(learner: str, options: dict[str, Any]) -> dict[str, Any]:

    return _take(Learning, options) | {"learner": learner}


def learning_settings(given: dict[str, Any], alphabet: Alphabet) -> Learning:

    if (tier := given.get("tier")) is not None:
        text = tier.replace(",", " ") if isinstance(tier, str) else " ".join(tier)
        given = given | {"tier": read_word(text, alphabet) if text else ()}
    return Learning(**given)
