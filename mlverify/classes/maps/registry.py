"""The classes of maps, by name."""

import re

from mlverify.model import limits
from mlverify.model.errors import InputError, did_you_mean
from mlverify.model.frozen import frozen
from mlverify.model.questions import InClass
from mlverify.model.sizes import Sizes

_SHORT = {
    "input-strictly-local": "isl",
    "left-output-strictly-local": "losl",
    "right-output-strictly-local": "rosl",
    "left-subsequential": "lsub",
    "right-subsequential": "rsub",
    "circumambient": "unboundedlycircumambient",
}
MAP_CLASSES = tuple(_SHORT)


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def is_map_class(text: str) -> bool:
    return any(_plain(text) in (_plain(name), short) for name, short in _SHORT.items())


def map_class_name(text: str) -> str:
    for name, short in _SHORT.items():
        if _plain(text) in (_plain(name), short):
            return name
    hint = did_you_mean(text, _SHORT) or f"; the classes of maps are {', '.join(_SHORT)}"
    raise InputError(f"{text[:60]!r} is no class of maps{hint}")


@frozen
class MapClass:
    """A class by its long name, with the size that is asked about."""

    name: str
    k: int | None = None

    def __post_init__(self) -> None:
        if self.k is not None:
            limits.whole_number("k", self.k, 1, limits.WINDOW)
            if not self.name.endswith("strictly-local"):
                raise InputError(f"{self.name} takes no k")

    def question_about(self, map: str) -> InClass:
        return InClass(map, self.name, None if self.k is None else Sizes(k=self.k), of_maps=True)


def usual_map_classes(k: int | None) -> list[MapClass]:
    """All that the size fits."""
    return [MapClass(name, k) for name in MAP_CLASSES if k is None or name.endswith("local")]
