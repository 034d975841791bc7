"""Impostors at one size against enumeration, and the decision for all sizes against impostors."""

from itertools import product

import pytest
from class_oracles import languages
from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    FINITE,
    HL,
    Case,
    acceptors,
    cases,
    examples,
    subsets,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.impostors import Factors
from mlverify.automata.limitedness import impostor_families
from mlverify.model.family import length_at, word_at
from mlverify.model.pattern import finite_state
from mlverify.model.views import MELODY, SUBSTRING
from mlverify.verify.classify import Class, Classifier
from mlverify.verify.engines import Options


def place(drawn, wanted, **options):
    return Classifier(drawn.tree, Options(**options)).place(wanted)


@st.composite
def sized_classes(draw, inventory):
    k, j, tier = draw(st.integers(1, 4)), draw(st.integers(0, 4)), draw(subsets(inventory.symbols))
    return draw(
        st.sampled_from(
            [
                (Class("strictly-local", k), [("substring", k)]),
                (Class("strictly-piecewise", k), [("subsequence", k)]),
                (Class("tier-strictly-local", k, tier=tier), [(tier, k)]),
                (Class("melody-local", k - 1, j), [("substring", k - 1), ("melody", j)]),
            ]
        )
    )


@given(cases(depth=1) | cases(depth=0) | acceptors(), st.data())
def test_impostors_at_a_given_size(drawn, data):
    inventory = drawn.inventory
    wanted, windows = data.draw(sized_classes(inventory))
    words = inventory.words()
    passes = inventory.tightest(windows, filter(drawn.test, words))
    first = next((word for word in words if not drawn.test(word) and passes(word)), None)
    bounded = place(drawn, wanted, bound=inventory.reach)
    assert (bounded.witness and bounded.witness.rejection.word) == first
    assert (bounded.holds, bounded.exact) == (first is None, first is not None)
    if finite_state(drawn.tree):
        exact = place(drawn, wanted, bound=inventory.reach, engine="both")
        assert exact.exact and (first is None or not exact.holds)
        if not exact.holds:
            word, members = exact.witness.rejection.word, exact.witness.attestations
            assert not drawn.test(word) and all(drawn.test(a.member) for a in members)
            assert inventory.tightest(windows, [a.member for a in members])(word)
            assert first is None or inventory.order(word) <= inventory.order(first)


finite_state_cases = cases(FINITE, depth=1) | languages()


def check_family(drawn, witness, accepts):
    for n in range(witness.least, witness.least + 5):
        if length_at(witness.family, n) > 200:
            break
        word = word_at(witness.family, n)
        members = [word_at(attestation.member, n) for attestation in witness.attestations]
        assert not accepts(word) and all(map(accepts, members))
        windows = [(view.kind, n) for view in witness.views]
        assert drawn.inventory.tightest(windows, members)(word)


def impostor_search(drawn):
    factors, outside = Factors(to_dfa(drawn.tree)), to_dfa(drawn.tree).outside()
    return lambda k, j: factors.impostor(outside, ((SUBSTRING, k), (MELODY, j)))


@given(finite_state_cases)
def test_the_decision_for_all_sizes(drawn):
    verdict, impostor = place(drawn, Class("melody-local"), timeout=20), impostor_search(drawn)
    if not verdict:
        check_family(drawn, verdict.witness, to_dfa(drawn.tree).accepts)
        assert impostor(7, 7) is not None
        return
    front = verdict.sizes.plain()["front"]
    near = {0, *(size + step for pair in front for size in pair for step in (-1, 0, 3))} - {-1}
    for k, j in product(near, repeat=2):
        above = [pair for pair in front if pair[0] <= k and pair[1] <= j]
        assert (impostor(k, j) is None) == bool(above), (drawn, k, j)
        assert [k, j] not in front or len(above) == 1


@examples(0.6)
@given(finite_state_cases, st.integers(0, 4), st.sampled_from("kj"))
def test_the_decision_with_one_size_given(drawn, other_size, free):
    fixed = {"j" if free == "k" else "k": other_size}
    verdict = place(drawn, Class("melody-local", **fixed), timeout=20)
    impostor = impostor_search(drawn)
    if verdict:
        size = verdict.sizes.plain()[free]
        assert impostor(**fixed, **{free: size}) is None
        assert not size or impostor(**fixed, **{free: size - 1}) is not None
    else:
        check_family(drawn, verdict.witness, to_dfa(drawn.tree).accepts)
        assert impostor(**fixed, **{free: 9}) is not None
        dfa, view = to_dfa(drawn.tree), MELODY if free == "k" else SUBSTRING
        for n in (1, 2, 3):
            factors = view.factors(dfa.alphabet, word_at(verdict.witness.family, n), other_size)
            assert all(map(Factors(dfa).seen_by(view).attested, factors))


@examples(0.6)
@given(
    finite_state_cases,
    st.sampled_from([([SUBSTRING, MELODY], {}), ([SUBSTRING], {"j": 0}), ([MELODY], {"k": 0})]),
)
def test_the_stabilisation_monoid_alone(drawn, unbounded):
    views, sizes = unbounded
    local = bool(place(drawn, Class("melody-local", **sizes), timeout=20))
    dfa = to_dfa(drawn.tree)
    factors = Factors(dfa)
    for tried, family in enumerate(impostor_families(factors, to_dfa(drawn.tree).outside(), views)):
        if family:
            assert not local, (drawn, views, family)
            word = word_at(family, 12)
            assert not dfa.accepts(word), (drawn, views, family)
            for view in views:
                seen = view.factors(dfa.alphabet, word, 6)
                assert all(map(factors.seen_by(view).attested, seen)), (drawn, views, family)
        if family or tried > 400:
            return
    assert local, (drawn, views)


@examples(0.3)
@given(
    cases(FINITE, depth=1),
    st.sampled_from(["sl", "sp", "tsl", "ml"]),
    st.sampled_from([None, None, 2]),
    st.sampled_from([4, 12, 16]),
)
def test_the_engines_do_not_conflict_when_sizes_are_sought(drawn, name, k, bound):
    both = mlverify.classify(drawn.pattern, name, k=k, engine="both", bound=bound)
    exact = mlverify.classify(drawn.pattern, name, k=k)
    assert bool(both) == bool(exact) and both[0].parameters == exact[0].parameters


@pytest.mark.parametrize(
    ("pattern", "front"),
    [
        ("kagoshima", [[3, 0]]),
        ("utp", [[0, 3]]),
        ("chuave", [[0, 3]]),
        ("arigibi", [[2, 3]]),
        ("prinmi", [[3, 3]]),
        ("bemba", [[4, 3]]),
        ("karanga - {HL}", [[5, 4]]),
        # One end of each front lies beyond the first power of two that will do for both sizes.
        ("forbid melody {HLH} & forbid {LLLL}", [[4, 3], [5, 0]]),
        (mlverify.pattern("{F, FF, FFF}", "F(HL)"), [[0, 6], [4, 0]]),
    ],
)
def test_least_sizes(pattern, front):
    assert mlverify.classify(pattern, "ml")[0].parameters == {"front": front}


@pytest.mark.parametrize(
    ("pattern", "family"),
    [("karanga", "HHH(L)^n"), ("first_last", "(HL)^n"), ("no2h", "HH(L)^nHH")],
)
def test_families_are_simple_and_can_be_pasted_back(pattern, family):
    (result,) = mlverify.classify(pattern, "ml")
    assert not result and result.family == family
    assert mlverify.subset(f"/{family}/ where (n >= 1)", f"~{pattern}", bound=12).holds


@pytest.mark.parametrize(
    "text",
    [
        "midpoint",
        "/L^n H^n/",
        "/(HL)^n L^n/",
        "/L^n H L^n/",
        "/L^n H L^m/ where (n = 2m)",
        "~/H^n L^n/",
    ],
)
def test_counted_patterns_are_refuted_for_all_sizes(text):
    (result,) = mlverify.classify(text, "ml")
    assert (result.holds, result.exact) == (False, True)
    pattern = mlverify.pattern(text)
    check_family(Case(HL, text, None), result.witness, lambda word: "".join(word) in pattern)


@pytest.mark.parametrize("text", ["/L^n H L^m/", "/L^n H/ where (n <= 8)"])
def test_a_local_counted_pattern_is_never_proved_not_to_be(text):
    assert not mlverify.classify(text, "ml")[0].exact
