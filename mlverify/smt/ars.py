"""The signature of ARs: two tiers and an association relation, with their axioms."""

from itertools import pairwise

from mlverify.model.alphabet import Alphabet
from mlverify.model.ar import weight, weights
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit
from mlverify.smt.strings import Tape, free_tape

Lines = list[list[Lit]]  # α: lines[tone][TBU]


def lines_join_nodes(c: Circuit, tones: Tape, tbus: Tape, lines: Lines) -> Lit:
    return c.all(
        c.implies(line, c.both(tones.has(t), tbus.has(x)))
        for t, row in enumerate(lines)
        for x, line in enumerate(row)
    )


def obligatory_contour_principle(c: Circuit, tones: Tape) -> Lit:
    """No tone is followed by the same tone."""
    return -c.any(
        c.both(this[t], following[t]) for this, following in pairwise(tones.cells) for t in this
    )


def no_crossing_constraint(c: Circuit, lines: Lines) -> Lit:
    """No lines (t, x) and (u, y) have t < u and x > y."""
    crossings = []
    earlier = [FALSE] * len(lines)  # for each y, whether an earlier tone has a line beyond y
    for row in lines:
        crossings += [c.both(line, beyond) for line, beyond in zip(row, earlier, strict=True)]
        later = FALSE
        for y in reversed(range(len(row))):
            earlier[y], later = c.either(earlier[y], later), c.either(later, row[y])
    return -c.any(crossings)


class FreeAR:
    """Any well-formed AR with at most `size` nodes on each tier. Tones and TBUs may float."""

    def __init__(self, c: Circuit, alphabet: Alphabet, size: int) -> None:
        self.circuit = c
        self.alphabet = alphabet
        self.tones = free_tape(c, "tone", alphabet.tones.names, size)
        self.tbus = free_tape(c, "tbu", weights(alphabet), size)
        self.lines = [[c.variable(f"assoc{t}_{x}") for x in range(size)] for t in range(size)]
        c.require("the AR is not empty", c.either(self.tones.has(0), self.tbus.has(0)))
        c.require("lines join nodes", lines_join_nodes(c, self.tones, self.tbus, self.lines))
        c.require("OCP", obligatory_contour_principle(c, self.tones))
        c.require("no crossing lines", no_crossing_constraint(c, self.lines))

    def assoc(self, tone: int, tbu: int) -> Lit:
        return self.lines[tone][tbu]

    def symbol(self, tbu: int, name: str) -> Lit:
        """A TBU counts as a symbol if it has just that symbol's tones and weight."""
        if name not in self.alphabet:
            return self.tbus.label(tbu, name)
        c, symbol = self.circuit, self.alphabet[name]
        spelt = [TRUE] + [FALSE] * len(symbol.tones)  # its lines so far spell this many tones
        for tone, row in enumerate(self.lines):
            more = [
                c.both(s, self.tones.label(tone, t))
                for s, t in zip(spelt, symbol.tones, strict=False)
            ]
            spelt = [c.choose(row[tbu], a, b) for a, b in zip([FALSE, *more], spelt, strict=True)]
        return c.both(spelt[-1], self.tbus.label(tbu, weight(symbol, weights(self.alphabet))))
