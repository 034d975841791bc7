"""Several results together are true or false only where that is proved."""

import pytest

import mlverify

BOUNDED_NO = "claim utp != utp up to 4\n"


def test_a_bounded_failure_does_not_make_results_false(tmp_path):
    (tmp_path / "a.mlv").write_text(BOUNDED_NO)
    results = mlverify.check(tmp_path / "a.mlv")
    assert results.holds is False
    with pytest.raises(mlverify.NoAnswer):
        bool(results)


def test_an_exact_failure_does_whatever_comes_before_it(tmp_path):
    (tmp_path / "a.mlv").write_text(BOUNDED_NO + "claim HLH in utp\n")
    assert not mlverify.check(tmp_path / "a.mlv")
