"""Corners of direct membership that random patterns do not reach."""

import pytest

import mlverify


@pytest.mark.parametrize(
    ("text", "inside", "outside"),
    [
        ("logic(exists x′: exists x: exists x: H(x) and L(x′))", "HL", "HH"),
        ("logic(exists x: exists x: exists x′: H(x) and L(x′))", "HL", "HH"),
        ("/H^n/ where (n = 2k)", "HHHH", "HHH"),
        ("/H^n (L^m)?/ where (m = n + 50)", "HH", "HHL"),
        ("/(H^n L)^m/", "HHLHHL", "HHLHL"),
        ("/H^a L^b H^c L^d H^e L^f H^g L^h/ where (a = h)", "HHHHHLLLLL" * 4, "HHHHHLLLL" * 4),
    ],
)
def test_a_member_and_a_non_member(text, inside, outside):
    results = mlverify.judge(text, inside, outside, timeout=30)
    assert [result.holds for result in results] == [True, False]


def test_a_counter_with_too_many_values_gives_no_answer():
    (result,) = mlverify.judge("/H^n/ where (2k = n + 999999999)", "HH")
    assert result.holds is None and "limit" in result.reason
