"""The hierarchy as a Hasse diagram: each class under its superclasses, with few crossings."""

import re
from functools import cache
from itertools import combinations, pairwise

from mlverify.report.document import LEAST, SIGNS, Hierarchy, Place, Span, Style
from mlverify.report.draw.shapes import Box, Picture, Point, Shape, Stroke, Words

WIDTH, GAP, LINE, STEP = 96.0, 7.0, 12.5, 94.0  # of a box, between two, of its text, of a layer
LETTERS = 15  # on one line of a box
Order = tuple[tuple[str, tuple[str, ...]], ...]
Node = tuple[str, str, int]  # a class, or a bend on the way from a class up to another; its layer


def hasse(hierarchy: Hierarchy) -> Picture:
    places = {place.name: place for place in hierarchy.places}
    order = tuple((p.name, tuple(up for up in p.above if up in places)) for p in places.values())
    centres, routes = _arranged(order)
    lines = {name: _lines(place) for name, place in places.items()}
    half = {name: len(text) * LINE / 2 + 4 for name, text in lines.items()}
    shapes: list[Shape] = []
    for (low, high), bends in routes.items():
        (x, y), (u, v) = centres[low], centres[high]
        through = [(bx, by + side * STEP / 4) for bx, by in bends for side in (1, -1)]
        points = [(x, y - half[low]), *through, (u, v + half[high])]
        shapes.append(
            Stroke(points[0], [(p,) for p in points[1:]], "plain" if _in(places[low]) else "faint")
        )
    for name, (x, y) in centres.items():
        place = places[name]
        box = Box((x - WIDTH / 2, y - half[name]), (WIDTH, 2 * half[name]), 5)
        box.kind = "marked" if place.least else "inside" if _in(place) else "outside"
        first = y - (len(lines[name]) - 1) * LINE / 2
        shapes.append(box)
        shapes += [Words((x, first + i * LINE), t, small=True) for i, t in enumerate(lines[name])]
    across = [x + side * WIDTH / 2 for x, _ in centres.values() for side in (1, -1)]
    across += [x for bends in routes.values() for x, _ in bends]
    left, right = min(across) - 2, max(across) + 2
    top = min(y - half[name] for name, (_, y) in centres.items()) - 2
    bottom = max(y + half[name] for name, (_, y) in centres.items()) + 2
    least = ", ".join(name for name, place in places.items() if place.least) or "none"
    description = f"The hierarchy of classes. The pattern's least classes: {least}."
    return Picture(description, shapes, (left, top), (right - left, bottom - top))


def _in(place: Place) -> bool:
    return place.status in ("holds", "bounded")


def _lines(place: Place) -> list[Span]:
    """The sign and the name, broken at hyphens; under a least class, its size if that fits."""
    sign = LEAST if place.least else SIGNS[place.status] if place.status else ""
    if place.status != "bounded" and "bounded" in place.size:
        sign += SIGNS["bounded"]
    if place.least and place.status == "bounded":
        sign += SIGNS["bounded"]
    lines = [f"{sign} " if sign else ""]
    for part in re.findall("[^-]+-?", place.name):
        if len(lines[-1] + part) > LETTERS and len(lines[-1]) > 3:
            lines.append("")
        lines[-1] += part
    style: Style = "strong" if place.least else "" if _in(place) else "faint"
    brief = place.least and len(place.size) <= LETTERS and len(lines) < 4
    size = [Span(place.size)] if brief and place.size else []
    return [Span(line, style) for line in lines] + size


@cache
def _arranged(order: Order) -> tuple[dict[str, Point], dict[tuple[str, str], list[Point]]]:
    """Sugiyama's method: layers, then the order within each, then the positions."""
    depth: dict[str, int] = {}
    for name, above in reversed(order):
        depth[name] = max((depth[up] + 1 for up in above), default=0)
    chains = {
        (low, high): [
            (low, "", depth[low]),
            *((low, high, layer) for layer in range(depth[low] - 1, depth[high], -1)),
            (high, "", depth[high]),
        ]
        for low, above in order
        for high in above
    }
    near: dict[Node, list[Node]] = {(name, "", layer): [] for name, layer in depth.items()}
    for chain in chains.values():
        for low_node, high_node in pairwise(chain):
            near.setdefault(low_node, []).append(high_node)
            near.setdefault(high_node, []).append(low_node)
    layers = [[n for n in near if n[2] == layer] for layer in range(max(depth.values()) + 1)]
    x = _positions(_untangled(layers, near), near)
    centres = {name: (x[name, "", layer], layer * STEP) for name, layer in depth.items()}
    return centres, {
        edge: [(x[bend], bend[2] * STEP) for bend in chain[1:-1]] for edge, chain in chains.items()
    }


def _untangled(layers: list[list[Node]], near: dict[Node, list[Node]]) -> list[list[Node]]:
    """Sort each layer under the one above; then move single nodes while that uncrosses lines."""
    rank: dict[Node, int] = {}
    for layer in layers:
        ups = {node: [rank[n] for n in near[node] if n in rank] or [0] for node in layer}
        layer.sort(key=lambda node: sum(ups[node]) / len(ups[node]))
        rank |= {node: at for at, node in enumerate(layer)}

    def crossings(layer: list[Node]) -> int:
        pairs = combinations(layer, 2)
        return sum(
            a[2] == b[2] and rank[a] > rank[b] for p, q in pairs for a in near[p] for b in near[q]
        )

    for layer in (layers + layers[::-1]) * 3:
        for node in list(layer):
            rest = [other for other in layer if other != node]
            layer[:] = min(([*rest[:i], node, *rest[i:]] for i in range(len(layer))), key=crossings)
        rank |= {node: at for at, node in enumerate(layer)}
    return layers


def _positions(layers: list[list[Node]], near: dict[Node, list[Node]]) -> dict[Node, float]:
    """Each node drifts towards its neighbours, within the width of the fullest layer."""
    room = {node: GAP + (4 if node[1] else WIDTH) for node in near}
    full = max(sum(room[node] for node in layer) for layer in layers)
    x: dict[Node, float] = {}
    for layer in layers:
        x |= {node: (at + 0.5) * full / len(layer) for at, node in enumerate(layer)}
    for layer in (layers + layers[::-1]) * 8:
        wish = {
            n: sum(map(x.__getitem__, near[n])) / len(near[n]) if near[n] else x[n] for n in layer
        }
        pushed = []
        for nodes, sign, edge in (layer, 1, 0.0), (layer[::-1], -1, -full):
            left, placed = sum(room[node] for node in layer), {}
            end = edge + full
            for node in nodes:
                start = min(max(edge, sign * wish[node] - room[node] / 2), end - left)
                placed[node] = sign * (start + room[node] / 2)
                edge, left = start + room[node], left - room[node]
            pushed.append(placed)
        x |= {node: (pushed[0][node] + pushed[1][node]) / 2 for node in layer}
    return x
