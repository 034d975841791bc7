"""Suffix substitution up to a bound.

The shared part stands at a fixed pivot and the words grow outward from it, so no cut point varies.
"""

from collections.abc import Callable, Sequence
from itertools import count, pairwise

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Symbol, Word
from mlverify.model.definitions import mldy
from mlverify.model.evidence import Splice
from mlverify.model.melody import may_repeat
from mlverify.model.pattern import Pattern
from mlverify.model.views import MELODY
from mlverify.smt.ars import obligatory_contour_principle
from mlverify.smt.circuit import FALSE, TRUE, Lit
from mlverify.smt.encode import Encoder
from mlverify.smt.impostors import BoundedFactors
from mlverify.smt.session import Budget, Session
from mlverify.smt.strings import String, Tape, free_tape
from mlverify.smt.witness import Check, read, simplest, watch


def _member(session: Session, name: str, pattern: Pattern, tape: Tape, bound: int) -> String:
    word = String(pattern.alphabet, tape, bound)
    inside = session.both(Encoder(word).member(pattern), tape.no_longer_than(bound))
    session.require(f"{name} is a member", session.both(inside, tape.before[-1]))
    watch(session, tape)
    return word


def _joined(left: Tape, right: Tape, cut: int) -> Tape:
    cells, present = left.cells[:cut] + right.cells[cut:], left.present[:cut] + right.present[cut:]
    return Tape(left.circuit, cells, left.solid, present)


def against_ssc(pattern: Pattern, k: int, bound: int, budget: Budget) -> Splice | None:
    """The simplest splice of two members that is not a member."""
    return _splice(pattern, k, bound, budget, None)


def against_mssc_clause_2(pattern: Pattern, k: int, bound: int, budget: Budget) -> Splice | None:
    """The simplest such splice that has a member's melody."""
    return _splice(pattern, k, bound, budget, lambda: BoundedFactors(pattern, bound, budget))


def _splice(
    pattern: Pattern,
    k: int,
    bound: int,
    budget: Budget,
    melodies: Callable[[], BoundedFactors] | None,
) -> Splice | None:
    """`melodies` gives the members, one of which must have the splice's melody."""
    if bound < k - 1:
        return None
    session, alphabet = Session(budget), pattern.alphabet
    pivot = bound - (k - 1)
    end = pivot + k - 1
    tapes = [free_tape(session, name, alphabet.names, end + pivot, pivot, k - 1) for name in "uw"]
    tapes[1].cells[pivot:end] = tapes[0].cells[pivot:end]
    for name, tape in zip("uw", tapes, strict=True):
        _member(session, name, pattern, tape, bound)
    first, second = tapes
    splice = String(alphabet, _joined(first, second, pivot), bound)
    fixed = [-Encoder(splice).member(pattern), splice.symbols.no_longer_than(bound)]
    fixed.append(splice.symbols.before[-1])
    if not session.check(fixed):
        return None
    members = melodies() if melodies else None
    aligned = splice.symbols.left_aligned(bound)

    def melody() -> Word:
        return MELODY.marked(alphabet, read(session, aligned))

    def refuted() -> Lit | None:
        factor = members.unattested_part(MELODY, melody()) if members else None
        return None if factor is None else splice.has(MELODY, factor)

    word = simplest(session, aligned, alphabet.names, fixed, _refining(session, refuted))
    if word is None:
        return None

    def part(tape: Tape, cells: Sequence[int]) -> Word:
        stretch = Tape(session, [tape.cells[at] for at in cells], True)
        return simplest(session, stretch, alphabet.names, fixed) or ()

    # Parts before the pivot are read outward, which is backward.
    before, after = range(pivot - 1, -1, -1), range(end, end + pivot)
    u1, x = part(first, before)[::-1], part(first, range(pivot, end))
    w2, u2, w1 = part(second, after), part(first, after), part(second, before)[::-1]
    source = members.member_with(MELODY, MELODY.marked(alphabet, word)) if members else None
    return Splice(alphabet, False, u1, x, u2, w1, w2, sources=() if source is None else (source,))


def _refining(session: Session, refuted: Callable[[], Lit | None]) -> Check:
    """A check that goes on until a model stands. `refuted` names what to rule out instead."""
    rounds = count()

    def check(assumptions: Sequence[Lit]) -> bool:
        while session.check(assumptions):
            if (spurious := refuted()) is None:
                return True
            limits.within(next(rounds), limits.MELODIES, "melodies tried one by one")
            session.require("not a failure after all", -spurious)
        return False

    return check


def against_mssc_clause_1(pattern: Pattern, j: int, bound: int, budget: Budget) -> Splice | None:
    """The simplest splice of two members' melodies that no member up to twice the bound has."""
    session, alphabet = Session(budget), pattern.alphabet
    tones = alphabet.tones.names
    pivot = bound - 1  # the TBU in which the melodies are cut, before one of its slots
    words = [
        _member(
            session,
            name,
            pattern,
            free_tape(session, name, alphabet.names, 2 * bound - 1, pivot, 1),
            bound,
        )
        for name in "uw"
    ]
    (u_left, u_right, u_cut), (_, w_right, w_cut) = (_cut(session, w, pivot, j) for w in words)
    if j > 1:
        shared = [side.left_aligned(j - 1) for side in (u_right, w_right)]
        session.require(
            "x is shared", session.both(shared[0].has(j - 2), shared[0].same_as(shared[1]))
        )
    splice = Tape(session, u_left.cells + w_right.cells, False).left_aligned(bound + 1)
    fixed = [-splice.has(bound), splice.has(0)]

    # Two words that would have the splice as their melody. Ruling them out here spares us most of
    # the melodies, which would otherwise be tried one by one.
    if j > 1:
        if not any(may_repeat(alphabet, tone) for tone in tones):  # implied, but hard to see
            session.require("OCP", obligatory_contour_principle(session, splice))
        joined = String(alphabet, _joined(words[0].symbols, words[1].symbols, pivot))
        at_pivot = [Tape(session, [word.symbols.cells[pivot]], True) for word in words]
        alike = [session.iff(a, b) for a, b in zip(u_cut, w_cut, strict=True)]
        alike += [
            at_pivot[0].same_as(at_pivot[1]),
            session.iff(words[0].shares[pivot], words[1].shares[pivot]),
        ]
        fixed.append(-session.all([*alike, Encoder(joined).member(pattern)]))
    fixed.append(-_is_own_melody(session, pattern, splice))

    members = BoundedFactors(pattern, 2 * bound, budget)

    def refuted() -> Lit | None:
        melody = read(session, splice)
        if not members.attested(MELODY, (START, *melody, END)):
            return None
        return session.all([*map(splice.label, count(), melody), -splice.has(len(melody))])

    melody = simplest(session, splice, tones, fixed, _refining(session, refuted))
    if melody is None:
        return None
    return _explained(session, alphabet, words, fixed, melody, j)


def _cut(session: Session, word: String, pivot: int, j: int) -> tuple[Tape, Tape, list[Lit]]:
    """The melody before and after a cut within the pivot, and which of its slots come before."""
    base = pivot * word.slots
    early = [session.variable() for _ in range(word.slots)]
    ordered = [session.implies(b, a) for a, b in pairwise(early)]
    if j > 1:  # x begins in the pivot, at the cut
        at_cut = [session.both(a, -b) for a, b in zip([TRUE, *early], early, strict=False)]
        ordered.append(
            session.any(session.both(c, word.tones.has(base + i)) for i, c in enumerate(at_cut))
        )
    session.require("the cut", session.all(ordered))
    cells = word.tones.cells
    left, right = (
        [
            {t: session.both(lit, sign * e) for t, lit in cells[base + i].items()}
            for i, e in enumerate(early)
        ]
        for sign in (1, -1)
    )
    after = right + cells[base + word.slots :]
    return Tape(session, cells[:base] + left, False), Tape(session, after, False), early


def _is_own_melody(session: Session, pattern: Pattern, melody: Tape) -> Lit:
    """Whether the melody, read as a word of level tones, is a member that has it."""
    level = [s for s in pattern.alphabet if s == Symbol.level(s.name)]
    cells = [{s.name: cell.get(s.name, FALSE) for s in level} for cell in melody.cells]
    word = String(pattern.alphabet, Tape(session, cells, True, melody.present))
    spelt = [
        session.implies(p, session.any(c.values()))
        for p, c in zip(melody.present, cells, strict=True)
    ]
    return session.all(
        [*spelt, melody.has(0), -session.any(word.shares), Encoder(word).member(pattern)]
    )


def _explained(
    session: Session,
    alphabet: Alphabet,
    words: list[String],
    fixed: list[Lit],
    melody: Word,
    j: int,
) -> Splice:
    sources = tuple(
        simplest(session, word.symbols.left_aligned(word.longest), alphabet.names, fixed) or ()
        for word in words
    )
    first, second = (mldy(alphabet, source) for source in sources)
    u, w = next(
        (u, w)
        for u in range(len(first) - j + 2)
        for w in range(len(second) - j + 2)
        if first[u : u + j - 1] == second[w : w + j - 1] and first[:u] + second[w:] == melody
    )
    x = first[u : u + j - 1]
    parts = first[:u], x, first[u + j - 1 :], second[:w], second[w + j - 1 :]
    return Splice(alphabet, True, *parts, sources=sources)
