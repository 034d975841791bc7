"""SSC and the two clauses of MSSC, against every splice."""

from oracles import splices
from strategies import CONTOURS, DOWNSTEP, FINITE, HL, KINDS, TONELESS, case, seeded

import mlverify


def drawn_with_bound(rng, kinds):
    inventory = rng.choice([HL, HL, CONTOURS, DOWNSTEP, TONELESS])
    return case(rng, kinds, inventory, 1), rng.randint(3, 4) if inventory is HL else 3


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


@seeded(0.5)
def test_bounded_closure_is_exactly_its_definition(rng):
    (drawn, bound), k, j = drawn_with_bound(rng, KINDS), rng.randint(1, 3), rng.randint(1, 3)
    found = verdicts(drawn, k, j, bound=bound)
    words = tuple(verdict.witness and verdict.witness.word for verdict in found)
    assert words == failures(drawn, k, j, bound), (drawn, k, j, bound)
    assert [v.holds for v in found] == [word is None for word in words]
    assert [v.exact for v in found] == [bool(words[0]), False, bool(words[2])]


@seeded(0.4)
def test_exact_closure_misses_nothing_and_invents_nothing(rng):
    (drawn, bound), k, j = drawn_with_bound(rng, FINITE), rng.randint(1, 3), rng.randint(1, 3)
    inventory = drawn.inventory
    found = verdicts(drawn, k, j, engine="both", bound=bound)  # a conflict would raise
    short = failures(drawn, k, j, bound)
    for verdict, word, size in zip(found, short, (k, j, k), strict=True):
        assert verdict.exact
        if verdict.holds:
            assert word is None or verdict is found[1], (drawn, k, j)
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
    assert found[0].holds == mlverify.classify(drawn.pattern, "sl", k=k).holds, (drawn, k)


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
