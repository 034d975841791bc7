"""Autosegmental representations, and the factors that they contain."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word, unlike_an_edge
from mlverify.model.frozen import frozen
lazy from mlverify.model.melody import grow

# The labels of the timing tier. In a factor, a plain σ matches a syllable of either weight.
TBU, LIGHT, HEAVY = "σ", "σμ", "σμμ"

Line = tuple[int, int]  # (tone, TBU), counted from 0


@frozen
class Tier:
    """Nodes in order. Junction i lies before node i, so the first and the last are the edges.

    At a tight junction nothing may intervene. A tight edge is written #, a loose inner junction …
    """

    labels: Word
    tight: tuple[bool, ...]

    @staticmethod
    def unbroken(labels: Iterable[str], start: bool = False, end: bool = False) -> Tier:
        labels = tuple(labels)
        inside = (True,) * (len(labels) - 1)
        return Tier(labels, (start, *inside, end) if labels else (start and end,))

    def __len__(self) -> int:
        return len(self.labels)

    def __str__(self) -> str:
        if not self.labels:
            return "# #" if self.tight[0] else ""
        first, *others = map(unlike_an_edge, self.labels)
        parts = ["#", first] if self.tight[0] else [first]
        for label, tight in zip(others, self.tight[1:], strict=False):
            parts += [label] if tight else ["...", label]
        if self.tight[-1]:
            parts.append("#")
        return " ".join(parts)

    def fits(self, node: int, label: str) -> bool:
        mine = self.labels[node]
        return mine == label or (mine == TBU and label in (LIGHT, HEAVY))


@frozen
class AR:
    """A whole AR, or a factor of one."""

    tones: Tier
    tbus: Tier
    lines: tuple[Line, ...]  # sorted

    def __str__(self) -> str:
        lines = " ".join(f"{tone + 1}-{tbu + 1}" for tone, tbu in self.lines)
        return " ".join(f"<{self.tones} | {self.tbus} | {lines}>".split())

    def whole(self) -> AR:
        """The same structure as a complete word: both tiers end where they are drawn to."""
        tones, tbus = (
            Tier(tier.labels, tuple(t or i in (0, len(tier)) for i, t in enumerate(tier.tight)))
            for tier in (self.tones, self.tbus)
        )
        return replace(self, tones=tones, tbus=tbus)

    def obeys_ocp(self) -> bool:
        return all(a != b for a, b in zip(self.tones.labels, self.tones.labels[1:], strict=False))

    def has_crossing_lines(self) -> bool:
        return any(x > y for (_, x), (_, y) in zip(self.lines, self.lines[1:], strict=False))


def weights(alphabet: Alphabet) -> Word:
    """The labels that TBUs have in this alphabet's ARs."""
    return (LIGHT, HEAVY) if any(symbol.heavy for symbol in alphabet) else (TBU,)


def weight(symbol: Symbol, labels: Word) -> str:
    return HEAVY if symbol.heavy else labels[0]


def surface(alphabet: Alphabet, word: Word) -> AR:
    """The melody over the TBUs, with a line from each TBU to the tones of its expansion."""
    melody: list[str] = []
    tbus: list[str] = []
    lines: list[Line] = []
    labels, open_tone = weights(alphabet), None
    for symbol in map(alphabet.__getitem__, word):
        growth, open_tone = grow(open_tone, symbol)
        melody += growth.added
        if symbol.is_tbu:
            own_tones = range(len(melody) - len(symbol.tones), len(melody))
            lines += [(tone, len(tbus)) for tone in own_tones]
            tbus.append(weight(symbol, labels))
    return AR(Tier.unbroken(melody, True, True), Tier.unbroken(tbus, True, True), tuple(lines))


Placement = tuple[int, ...]  # where each node of a factor's tier lands


def embed(factor: AR, host: AR) -> tuple[Placement, Placement] | None:
    """The leftmost map of the factor into a whole AR that keeps labels, successor and lines.

    The host may have more lines among those nodes (Li's Definition 2).
    """
    return next(embeddings(factor, host), None)


def embeddings(factor: AR, host: AR) -> Iterator[tuple[Placement, Placement]]:
    """All such maps, leftmost first."""
    host = host.whole()
    linked: dict[int, set[int]] = {}
    for tone, tbu in host.lines:
        linked.setdefault(tone, set()).add(tbu)
    anywhere = set(range(len(host.tbus)))
    # Narrowing tones to what the TBUs allow keeps a hopeless search from trying every placement.
    if next(_placements(factor.tbus, host.tbus, [anywhere] * len(factor.tbus)), None) is None:
        return
    degree = [sum(t == tone for t, _ in factor.lines) for tone in range(len(factor.tones))]
    room = [{t for t in range(len(host.tones)) if len(linked.get(t, ())) >= d} for d in degree]
    for tones in _placements(factor.tones, host.tones, room):
        allowed = [anywhere] * len(factor.tbus)
        for tone, tbu in factor.lines:
            allowed[tbu] = allowed[tbu] & linked[tones[tone]]
        for tbus in _placements(factor.tbus, host.tbus, allowed):
            yield tones, tbus


def _placements(tier: Tier, host: Tier, allowed: list[set[int]]) -> Iterator[Placement]:
    """Every way to lay one tier into another, leftmost first."""
    limits.tick()
    # From the right: the places of each node from which the rest of the tier can be laid too.
    options = [[len(host)]]
    for node in reversed(range(len(tier))):
        later = options[0]
        if tier.tight[node + 1]:
            places = [at - 1 for at in later if host.tight[at]]
        else:
            places = sorted(at for at in allowed[node] if later and at < later[-1])
        options.insert(
            0, [p for p in places if p in allowed[node] and tier.fits(node, host.labels[p])]
        )
    pending: list[Placement] = [()]
    while pending:
        image = pending.pop()
        if len(image) > len(tier):
            yield image[:-1]
            continue
        first = image[-1] + 1 if image else 0
        if not tier.tight[len(image)]:
            pending += [(*image, at) for at in reversed(options[len(image)]) if at >= first]
        elif host.tight[first] and first in options[len(image)]:
            pending.append((*image, first))
