"""The signature of strings: positions, their labels, and what each view sees of them.

Positions are numbered, so successor and precedence are i + 1 and <. A position without a label is
not part of the string; that is how one formula speaks of all lengths up to a bound.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import zip_longest

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.melody import grow
from mlverify.model.views import MELODY, SUBSTRING, TierView, View
from mlverify.smt.circuit import FALSE, TRUE, Circuit, Lit

Cell = dict[str, Lit]  # when a position has each label


class Tape:
    """Labelled positions. In a `solid` tape, unused positions lie only at the two ends."""

    def __init__(
        self, circuit: Circuit, cells: Sequence[Cell], solid: bool, present: Sequence[Lit] = ()
    ) -> None:
        self.circuit = circuit
        self.cells = list(cells)
        self.solid = solid
        self.present = list(present) or [circuit.any(cell.values()) for cell in cells]

    def __len__(self) -> int:
        return len(self.cells)

    def has(self, at: int) -> Lit:
        return self.present[at] if 0 <= at < len(self) else FALSE

    def label(self, at: int, name: str) -> Lit:
        return self.cells[at].get(name, FALSE) if 0 <= at < len(self) else FALSE

    @cached_property
    def before(self) -> list[Lit]:
        """For each junction, whether any of the string lies before it."""
        found = [FALSE]
        for present in self.present:
            found.append(self.circuit.either(found[-1], present))
        return found

    def no_longer_than(self, size: int) -> Lit:
        """Of a solid tape."""
        c = self.circuit
        return -c.any(c.both(self.has(at), self.has(at + size)) for at in range(len(self)))

    def same_as(self, other: Tape) -> Lit:
        """Of two left-aligned tapes."""
        c, nothing = self.circuit, Cell()
        cells = zip_longest(self.cells, other.cells, fillvalue=nothing)
        return c.all(c.iff(a.get(s, FALSE), b.get(s, FALSE)) for a, b in cells for s in a | b)

    def left_aligned(self, size: int) -> Tape:
        """The first `size` symbols, with the gaps closed."""
        c = self.circuit
        ways: list[dict[str, list[Lit]]] = [{} for _ in range(size)]
        counted = [TRUE] + [FALSE] * (size - 1)  # whether just that many symbols came before
        for cell, present in zip(self.cells, self.present, strict=True):
            for rank, so_far in enumerate(counted):
                for name, lit in cell.items() if so_far != FALSE else ():
                    ways[rank].setdefault(name, []).append(c.both(so_far, lit))
            counted = [
                c.choose(present, fewer, same)
                for fewer, same in zip([FALSE, *counted], counted, strict=False)
            ]
        return Tape(c, [{name: c.any(lits) for name, lits in w.items()} for w in ways], True)


def free_tape(
    circuit: Circuit, name: str, labels: Word, size: int, pivot: int = 0, filled: int = 0
) -> Tape:
    """Any string that grows outward from junction `pivot`, and uses `filled` places after it."""
    cells = [
        {label: circuit.variable(f"{name}{at}_{i}") for i, label in enumerate(labels)}
        for at in range(size)
    ]
    circuit.places |= {lit: at for at, cell in enumerate(cells) for lit in cell.values()}
    tape = Tape(circuit, cells, True)
    one_label = [circuit.at_most_one(cell.values()) for cell in cells]
    circuit.require(f"{name}: a position has at most one label", circuit.all(one_label))
    inward = [(at, at + 1) for at in range(pivot - 1)] + [
        (at, at - 1) for at in range(pivot + 1, size)
    ]
    steps = [circuit.implies(tape.has(outer), tape.has(inner)) for outer, inner in inward]
    used = range(pivot, pivot + filled)
    circuit.require(f"{name}: the string is unbroken", circuit.all([*steps, *map(tape.has, used)]))
    tape.present[pivot : pivot + filled] = [TRUE] * filled
    return tape


class String:
    """A word whose symbols are unknown, with its melody and the lines of its surface AR."""

    def __init__(self, alphabet: Alphabet, symbols: Tape, longest: int | None = None) -> None:
        self.alphabet = alphabet
        self.longest = longest or len(symbols)  # if less than the tape, the caller must see to that
        self.symbols = symbols
        self.circuit = symbols.circuit
        self.slots = max([1, *(len(symbol.tones) for symbol in alphabet)])  # tones per TBU
        self._marked: dict[View, Tape] = {}
        self._prefixes: dict[View, dict[Word, tuple[list[Lit], list[Lit]]]] = {}
        self._spreads: dict[int, list[Lit]] = {}

    @staticmethod
    def free(circuit: Circuit, name: str, alphabet: Alphabet, size: int) -> String:
        """Any word of 1 to `size` symbols."""
        return String(alphabet, free_tape(circuit, name, alphabet.names, size, filled=1))

    def starts_at(self, junction: int) -> Lit:
        return self.circuit.both(-self.symbols.has(junction - 1), self.symbols.has(junction))

    def ends_at(self, junction: int) -> Lit:
        return self.circuit.both(self.symbols.has(junction - 1), -self.symbols.has(junction))

    def any_of(self, at: int, names: Iterable[str]) -> Lit:
        return self.circuit.any(self.symbols.label(at, name) for name in names)

    @cached_property
    def tbus(self) -> Tape:
        """The timing tier, which has gaps where there are floating tones and boundaries."""
        if all(symbol.is_tbu for symbol in self.alphabet):
            return self.symbols
        cells = [
            {name: lit for name, lit in cell.items() if self.alphabet[name].is_tbu}
            for cell in self.symbols.cells
        ]
        return Tape(self.circuit, cells, False)

    @cached_property
    def _boundaries(self) -> list[str]:
        return [symbol.name for symbol in self.alphabet if symbol.role == "boundary"]

    @cached_property
    def shares(self) -> list[Lit]:
        """The OCP: whether each TBU shares the tone that is open before it."""
        c = self.circuit
        tones = self.alphabet.tones.names
        opening = {t: [s.name for s in self.alphabet if grow(None, s)[1] == t] for t in tones}
        sharing = {t: [s.name for s in self.alphabet if grow(t, s)[0].shares] for t in tones}
        found, is_open = [], dict.fromkeys(tones, FALSE)
        for at in range(len(self.symbols)):
            found.append(c.any(c.both(is_open[t], self.any_of(at, sharing[t])) for t in tones))
            passes = self.any_of(at, self._boundaries)
            is_open = {
                t: c.either(self.any_of(at, opening[t]), c.both(is_open[t], passes)) for t in tones
            }
        return found

    @cached_property
    def tones(self) -> Tape:
        """The melody: each symbol has `slots` positions for the tones that it adds."""
        carriers: list[dict[str, list[str]]] = [{} for _ in range(self.slots)]
        for symbol in self.alphabet:
            for slot, tone in enumerate(symbol.tones):
                carriers[slot].setdefault(tone, []).append(symbol.name)
        c = self.circuit
        cells = [
            {
                tone: c.both(self.any_of(at, names), TRUE if slot else -self.shares[at])
                for tone, names in carriers[slot].items()
            }
            for at in range(len(self.symbols))
            for slot in range(self.slots)
        ]
        return Tape(c, cells, False)

    def symbol(self, tbu: int, name: str) -> Lit:
        return self.symbols.label(tbu, name)

    def assoc(self, tone: int, tbu: int) -> Lit:
        """A tone links to the TBU that adds it, and spreads until the next tone is added."""
        home = tone // self.slots
        if tbu <= home:
            return TRUE if tbu == home else FALSE
        spreads = self._spreads.setdefault(tone, [TRUE])
        for at in range(home + len(spreads), tbu + 1):
            newer = self.tones.present[max(tone + 1, (at - 1) * self.slots) : at * self.slots]
            passes = self.circuit.either(self.shares[at], self.any_of(at, self._boundaries))
            spreads.append(self.circuit.both(spreads[-1], passes, -self.circuit.any(newer)))
        return spreads[tbu - home]

    def _with_edges(self, view: View) -> Tape:
        if view == SUBSTRING:  # the marks stand next to the word, which keeps it solid
            cells = [{}, *self.symbols.cells, {}]
            edges = [
                {START: self.starts_at(at), END: self.ends_at(at - 1)} for at in range(len(cells))
            ]
            return Tape(self.circuit, [a | b for a, b in zip(cells, edges, strict=True)], True)
        cells = self.tones.cells if view == MELODY else self.symbols.cells
        if isinstance(view, TierView):
            cells = [{s: lit for s, lit in cell.items() if s in view.tier} for cell in cells]
        return Tape(self.circuit, [{START: TRUE}, *cells, {END: TRUE}], False)

    def occurrences(self, view: View, factor: Word) -> list[Lit]:
        """For each position of the edge-marked projection, whether the factor ends there."""
        if view not in self._marked:
            self._marked[view] = self._with_edges(view)
        c, tape = self.circuit, self._marked[view]
        # For each prefix: where it ends, and the junctions at which it can be continued.
        known = self._prefixes.setdefault(view, {(): ([TRUE], [TRUE] * len(tape))})
        have = next(size for size in range(len(factor), -1, -1) if factor[:size] in known)
        for size in range(have, len(factor)):
            ready, symbol = known[factor[:size]][1], factor[size]
            ends = [c.both(ready[at], tape.label(at, symbol)) for at in range(len(tape))]
            carried = [FALSE]
            for end, present in zip(ends, tape.present, strict=True):
                waits = FALSE if tape.solid else -present if view.contiguous else TRUE
                carried.append(end if waits == FALSE else c.either(end, c.both(carried[-1], waits)))
            known[factor[: size + 1]] = ends, carried
        return known[factor][0]

    def has(self, view: View, factor: Word) -> Lit:
        return self.circuit.any(self.occurrences(view, factor))
