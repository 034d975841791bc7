"""The options of learners, picked out of a call's keywords."""

from typing import Any

from mlverify.api.call import take
from mlverify.api.patterns import read_word
from mlverify.learners.settings import Learning
from mlverify.model.alphabet import Alphabet


def take_learning(learner: str, options: dict[str, Any]) -> dict[str, Any]:
    return take(Learning, options) | {"learner": learner}


def learning_settings(given: dict[str, Any], alphabet: Alphabet) -> Learning:
    if (tier := given.get("tier")) is not None:
        text = tier.replace(",", " ") if isinstance(tier, str) else " ".join(tier)
        given = given | {"tier": read_word(text, alphabet) if text else ()}
    return Learning(**given)
