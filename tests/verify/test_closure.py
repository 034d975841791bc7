"""SSC and the two clauses of MSSC, against every splice."""

from hypothesis import given
from hypothesis import strategies as st
from oracles import splices
from strategies import (
    BOUNDARIES,
    CONTOURS,
    DOWNSTEP,
    FINITE,
    FLOATING,
    HL,
    KINDS,
    TONELESS,
    cases,
    examples,
)

import mlverify

OVER = [HL, HL, CONTOURS, DOWNSTEP, TONELESS, FLOATING, BOUNDARIES]
sizes = st.integers(1, 3)


def bound_for(drawn):
    """Clause 1 looks at all the words of twice this length."""
    return 4 if drawn.inventory is HL else 3


def failures(drawn, k, j, bound):
    """The simplest failing splice of SSC, of clause 1 and of clause 2, within the bound."""
    inventory, members = drawn.inventory, drawn.members(bound)
    melodies = set(map(inventory.melody, members))
    outside = sorted(splices(members, k, bound) - set(members), key=inventory.order)
    tuneless = splices(melodies, j, bound) - set(map(inventory.melody, drawn.members(2 * bound)))
    return (
        next(iter(outside), None),
        min(tuneless, key=lambda m: (len(m), [*map(inventory.tones.index, m)]), default=None),
        next((word for word in outside if inventory.melody(word) in melodies), None),
    )


def verdicts(drawn, k, j, **options):
    ssc = mlverify.closure(drawn.pattern, k, **options)
    mssc = mlverify.closure(drawn.pattern, k, j, **options)
    assert mssc.holds == all(clause.holds for clause in mssc.clauses)
    return ssc, *mssc.clauses


@examples(0.5)
@given(cases(KINDS, OVER, 1), sizes, sizes)
def test_bounded_closure_is_exactly_its_definition(drawn, k, j):
    bound = bound_for(drawn)
    found = verdicts(drawn, k, j, bound=bound)
    words = tuple(verdict.witness and verdict.witness.word for verdict in found)
    assert words == failures(drawn, k, j, bound)
    assert [v.holds for v in found] == [word is None for word in words]
    assert [v.exact for v in found] == [bool(words[0]), False, bool(words[2])]


@examples(0.4)
@given(cases(FINITE, OVER, 1), sizes, sizes)
def test_exact_closure_misses_nothing_and_invents_nothing(drawn, k, j):
    inventory, bound = drawn.inventory, bound_for(drawn)
    found = verdicts(drawn, k, j, engine="both", bound=bound)  # a conflict would raise
    short = failures(drawn, k, j, bound)
    for verdict, word, size in zip(found, short, (k, j, k), strict=True):
        assert verdict.exact
        if verdict.holds:
            assert word is None or verdict is found[1]
            continue
        splice = verdict.witness
        assert len(splice.x) == size - 1 and all(map(drawn.accepts, splice.sources))
        melodies = [inventory.melody(source) for source in splice.sources]
        if splice.of_melodies:
            assert melodies == [splice.first, splice.second]
            assert splice.word not in map(inventory.melody, drawn.members(2 * bound))
        else:
            assert drawn.accepts(splice.first) and drawn.accepts(splice.second)
            assert not drawn.accepts(splice.word)
            assert melodies == [inventory.melody(splice.word)] * (verdict is found[2])
            assert word is None or inventory.order(splice.word) <= inventory.order(word)
    # Theorem 3, for the words and for their melodies
    assert found[0].holds == mlverify.classify(drawn.pattern, "sl", k=k).holds


def test_a_melody_that_needs_a_long_word_fails_clause_1_only_within_the_bound():
    pattern = "{HL, LH} | /H{9} | L{9} | H L H{9} | L H L{9} | H{9} (LH)* L? | L{9} (HL)* H?/"
    bounded = mlverify.closure(pattern, 1, 2, bound=4).clauses[0]
    exact = mlverify.closure(pattern, 1, 2, bound=4, engine="both").clauses[0]
    assert (bounded.holds, bounded.exact, exact.holds, exact.exact) == (False, False, True, True)


def test_mssc_does_not_characterise_melody_locality():
    periodic, ordered = "/(HLHHL)+/", "/H L+ HH L+ HHH L+ H/"
    first, second = mlverify.closure(periodic, 5, 6, engine="automata").clauses
    assert not first and second and mlverify.classify(periodic, "ml")
    assert mlverify.closure(ordered, 4, 8, engine="automata")
    assert not mlverify.classify(ordered, "ml")
