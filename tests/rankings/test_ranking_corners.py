"""Rankings whose answers lie past a bound, or among very many candidates."""

import pytest

import mlverify

CONSTRAINTS = """
constraint keep = count {H -> L}
constraint add = count {L -> H}
constraint clash = count {HH}
constraint late = count logic(x, y: H(x) and x < y)
"""


@pytest.fixture
def spec(tmp_path):
    def saved(*lines):
        path = tmp_path / "spec.mlv"
        path.write_text("\n".join([CONSTRAINTS, *lines]), "utf-8")
        return path

    return saved


def test_a_counterexample_with_many_ties_is_not_taken_for_a_bounded_yes(spec):
    path = spec("claim optimal(clash) on /H{20}/ == optimal(clash >> keep) on /H{20}/")
    assert mlverify.check(path)[0].holds is not True


def test_ties_before_a_deletion_are_compared_up_to_a_bound(spec):
    path = spec(
        "map drop = rule {L -> ε}",
        "claim optimal(keep) then drop == optimal(keep) then drop then drop",
        "claim optimal(keep) then drop == optimal(add) then drop",
    )
    same, different = mlverify.check(path, timeout=30)
    assert (same.holds, same.exact) == (True, False)
    assert (different.holds, different.word) == (False, "H")


def test_a_target_with_no_automaton_is_not_judged_word_by_word(spec):
    target = "optimal({HLH}, late >> clash) & ~forbid {H}"
    path = spec("alphabet H L F(HL) R(LH) %(boundary)")
    found = mlverify.rank(path, target, melodies="{HLH}", constraints="clash,late", timeout=30)
    assert (found.holds, found.exact) == (
        False,
        True,
    )  # FR and its like have no H, and are left out


def test_a_gradient_constraint_that_decides_nothing_leaves_the_ranking_exact(spec):
    found = mlverify.rank(spec(), "rule {H -> H}", constraints="keep,add,late")
    assert (found.holds, found.exact, found.ranking) == (True, True, ["keep", "add", "late"])


def test_an_order_that_fails_only_beyond_the_bound_is_not_given(spec):
    found = mlverify.rank(spec(), "rule {H -> L / H{14} _}", constraints="keep,add,late")
    assert (found.holds, found.exact) == (False, True)
