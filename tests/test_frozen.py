"""Our quick dataclasses behave as the standard ones do."""

from dataclasses import FrozenInstanceError, dataclass, field, replace

import pytest

from mlverify.model.frozen import frozen, frozen_by_identity


@pytest.mark.parametrize("decorator", [frozen, dataclass(frozen=True)])
def test_values_are_compared_by_their_class_and_fields(decorator):
    @decorator
    class Tone:
        name: str
        line: int = field(default=0, compare=False)

    @decorator
    class Other:
        name: str

    assert len({Tone("H"), Tone("H", 2), Tone("L"), Other("H")}) == 3
    assert repr(replace(Tone("H"), line=3)).endswith("Tone(name='H', line=3)")
    with pytest.raises(FrozenInstanceError):
        Tone("H").name = "L"


def test_nodes_are_compared_by_identity():
    @frozen_by_identity
    class Node:
        name: str

    node = Node("a")
    assert len({node, node, Node("a")}) == 2
