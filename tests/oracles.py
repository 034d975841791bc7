"""The definitions, by brute force. Nothing here imports mlverify."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import NamedTuple

START, END = "⋊", "⋉"


class Graph(NamedTuple):
    """An AR. A factor also says which junctions of each tier, edges included, must be tight."""

    tones: tuple
    tbus: tuple
    lines: frozenset
    tight: tuple = ()

    @staticmethod
    def of(ar):
        tight = ar.tones.tight, ar.tbus.tight
        return Graph(ar.tones.labels, ar.tbus.labels, frozenset(ar.lines), tight)


@dataclass(repr=False)
class Inventory:
    """An alphabet: each symbol's expansion, with spaces between its tones."""

    expansions: dict
    heavy: tuple = ()
    floating: tuple = ()
    boundaries: tuple = ()

    def __repr__(self):
        return " ".join(map(self._declaration, self.expansions))

    def _repr_pretty_(self, printer, _cycle):
        printer.text(repr(self))

    def _declaration(self, symbol):
        tones = self.expansions[symbol]
        if symbol in self.boundaries:
            return f"{symbol}(boundary)"
        if symbol in self.floating:
            return f"{symbol}({tones}, floating)"
        if symbol in self.heavy:
            return f"{symbol}({tones}, heavy)"
        return symbol if symbol == tones else f"{symbol}({tones})"

    def __or__(self, other):
        return Inventory(
            self.expansions | other.expansions,
            self.heavy + other.heavy,
            self.floating + other.floating,
            self.boundaries + other.boundaries,
        )

    @property
    def tbus(self):
        return [s for s in self.expansions if s not in self.floating + self.boundaries]

    @property
    def symbols(self):
        return list(self.expansions)

    @property
    def tones(self):
        return list(dict.fromkeys(" ".join(self.expansions.values()).replace("|", "").split()))

    @property
    def weights(self):
        return ["σμ", "σμμ"] if self.heavy else ["σ"]

    @property
    def reach(self):
        """A length up to which there are a few hundred words."""
        return {1: 8, 2: 7, 3: 5}.get(len(self.expansions), 4)

    def words(self, longest=None, shortest=1):
        """Simplest first."""
        sizes = range(shortest, (longest or self.reach) + 1)
        return [word for size in sizes for word in product(self.symbols, repeat=size)]

    def knows(self, item):
        if isinstance(item, Graph):
            return set(item.tones) <= set(self.tones)
        return set(item) <= self.expansions.keys()

    def order(self, word):
        return len(word), [self.symbols.index(symbol) for symbol in word]

    def surface(self, word):
        """Write out the tones, with | wherever two may not merge, and merge all the others."""
        tones, tbus, lines, may_merge = [], [], set(), False
        for symbol in word:
            if symbol in self.boundaries:
                continue
            written, floats = self.expansions[symbol].split() or ["|"], symbol in self.floating
            for tone in ["|", *written, "|"] if floats else written:
                if tone != "|" and not (may_merge and tones[-1] == tone):
                    tones.append(tone)
                if tone != "|" and not floats:
                    lines.add((len(tones) - 1, len(tbus)))
                may_merge = tone != "|"
            if not floats:
                tbus.append("σμμ" if symbol in self.heavy else "σμ" if self.heavy else "σ")
        return Graph(tuple(tones), tuple(tbus), frozenset(lines))

    def melody(self, word):
        return self.surface(word).tones

    def ars(self, size):
        """Every AR that obeys the OCP and has no crossing lines."""
        for m, n in product(range(size + 1), repeat=2):
            melodies = [t for t in product(self.tones, repeat=m) if all(map(str.__ne__, t, t[1:]))]
            drawings = [()]
            for line in product(range(m), range(n)):
                drawings += [(*d, line) for d in drawings if not d or d[-1][1] <= line[1]]
            for tones, tbus, lines in product(melodies, product(self.weights, repeat=n), drawings):
                if tones or tbus:
                    yield Graph(tones, tbus, frozenset(lines))

    def seen(self, view, word):
        """A view is substring, melody, subsequence, or a tuple: the symbols of a tier."""
        if view == "melody":
            word = self.melody(word)
        elif isinstance(view, tuple):
            word = [symbol for symbol in word if symbol in view]
        return (START, *word, END)

    def count(self, view, factor, word):
        seen = self.seen(view, word)
        if view == "subsequence":
            rest = iter(seen)
            return all(symbol in rest for symbol in factor)
        return sum(seen[at : at + len(factor)] == factor for at in range(len(seen)))

    def factors(self, windows, word):
        """All of them, up to the size that goes with each view."""
        found = set()
        for view, k in windows:
            seen = self.seen(view, word)
            for size in range(1, k + 1):
                if view == "subsequence":
                    found |= {(view, f) for f in [(), *combinations(word, size)]}
                else:
                    found |= {(view, seen[i : i + size]) for i in range(len(seen) - size + 1)}
        return found

    def tightest(self, windows, members):
        """The test for a word all of whose factors some member has."""
        attested = set().union(*(self.factors(windows, member) for member in members))
        return lambda word: self.factors(windows, word) <= attested


def _images(labels, tight, host):
    for image in combinations(range(len(host)), len(labels)):
        steps = pairwise((-1, *image, len(host)))
        if all(b == a + 1 for (a, b), must in zip(steps, tight, strict=True) if must) and all(
            label in (host[at], "σ") for label, at in zip(labels, image, strict=True)
        ):
            yield image


def embeddings(factor, host):
    """Leftmost first."""
    tiers = map(_images, factor[:2], factor.tight, host[:2])
    return (
        (tones, tbus)
        for tones, tbus in product(*tiers)
        if all((tones[t], tbus[x]) in host.lines for t, x in factor.lines)
    )


def contains(host, factor):
    return any(embeddings(factor, host))


def splices(members, k, longest):
    """Every u1·x·w2 of at most this length, other than the empty word."""
    starts, ends = defaultdict(set), defaultdict(set)
    for word in members:
        for at in range(len(word) - k + 2):
            starts[word[at : at + k - 1]].add(word[:at])
            ends[word[at : at + k - 1]].add(word[at:])
    joined = {u + w for x in starts for u in starts[x] for w in ends[x]}
    return {word for word in joined if 0 < len(word) <= longest}
