"""What happens at a bound itself, and where two bounds meet."""

import pytest

import mlverify
from mlverify.model.errors import InternalError
from mlverify.verify import compare


def test_z3_may_miss_a_witness_past_its_bound_but_not_one_at_it(monkeypatch):
    monkeypatch.setattr(compare, "words_only_in", lambda *_: [None])
    assert not mlverify.subset("{HHHH}", "{L}", engine="both", bound=3)
    with pytest.raises(InternalError):
        mlverify.subset("{HHHH}", "{L}", engine="both", bound=4)


def test_a_grammar_from_a_cut_off_sample_gives_the_lesser_of_two_bounds():
    grammar = mlverify.pattern("learn(midpoint, sl, k=2)")  # from the members up to length 32
    for asked, given in ((4, 4), (36, 32)):
        result = mlverify.subset("midpoint", grammar, bound=asked)
        assert (result.holds, result.exact, result.bound) == (True, False, {"length": given})
