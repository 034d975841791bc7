"""What a spec says around its claims, so that a report can read as a document."""

from typing import Literal

from mlverify.model.frozen import frozen


@frozen
class Passage:
    kind: Literal["heading", "prose", "listing"]
    text: str


@frozen
class Surroundings:
    """Of one claim."""

    title: str  # of its spec; empty if that has none
    before: tuple[Passage, ...]  # since the last claim
    after: tuple[Passage, ...]  # its own comments and, after the last claim, the rest
