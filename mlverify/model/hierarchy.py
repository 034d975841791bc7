"""Reading a pattern's place in the hierarchy from the answers about it."""

from mlverify.model.verdict import Answer

Above = dict[str, tuple[str, ...]]  # for each class, those immediately above it


def higher(name: str, above: Above) -> set[str]:
    return {up for near in above.get(name, ()) for up in (near, *higher(near, above))}


def least_classes(found: dict[str, Answer], above: Above) -> list[str]:
    """A bounded yes does not hide a proved one above it."""
    inside = [name for name, verdict in found.items() if verdict.holds]
    return [
        name
        for name in inside
        if not any(
            name in higher(lower, above) and (found[lower].exact or not found[name].exact)
            for lower in inside
        )
    ]
