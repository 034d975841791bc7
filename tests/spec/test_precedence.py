"""What an expression means where it leaves out brackets, and the other ways to write a thing."""

import pytest

import mlverify

A, B, C = "/H .*/", "/.* H/", "/. H .*/"
P, Q, R = "H(x)", "first(x)", "last(x)"


def only_one(formula):
    """Of the word's TBUs, so that every value of the formula matters."""
    return f"logic(exists y: forall x: x = y <-> ({formula}))"


def same(left, right):
    return mlverify.equiv(left, right, bound=6).holds


@pytest.mark.parametrize(
    ("bare", "meant", "other"),
    [
        (f"~{A} & {B}", f"(~{A}) & {B}", f"~({A} & {B})"),
        (f"{A} - {B} & {C}", f"{A} - ({B} & {C})", f"({A} - {B}) & {C}"),
        (f"{A} - {B} - {C}", f"({A} - {B}) - {C}", f"{A} - ({B} - {C})"),
        (f"{A} | {B} - {C}", f"{A} | ({B} - {C})", f"({A} | {B}) - {C}"),
        ("/H L | L H+/", "/(H L) | (L (H+))/", "/H (L | L) H+/"),
        ("/HL^n/", "/H (L^n)/", "/(HL)^n/"),
        *(
            tuple(only_one(text.format(P, Q, R)) for text in texts)
            for texts in [
                ("not {} and {}", "(not {}) and {}", "not ({} and {})"),
                ("{} or {} and {}", "{} or ({} and {})", "({} or {}) and {}"),
                ("{} or {} -> {}", "({} or {}) -> {}", "{} or ({} -> {})"),
                ("{} -> {} -> {}", "{} -> ({} -> {})", "({} -> {}) -> {}"),
                ("{} -> {} <-> {}", "({} -> {}) <-> {}", "{} -> ({} <-> {})"),
                ("exists x: {} and {}", "exists x: ({} and {})", "(exists x: {}) and {}"),
            ]
        ),
        tuple(
            f"/H^n L^m/ where ({condition})"
            for condition in (
                "n = 1 or n = 2 and m = 1",
                "n = 1 or (n = 2 and m = 1)",
                "(n = 1 or n = 2) and m = 1",
            )
        ),
    ],
)
def test_brackets_that_may_be_left_out(bare, meant, other):
    assert same(bare, meant) and not same(bare, other)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("{H.L, L H, #HH#,}", "/HL | LH | HH/"),
        ("forbid {*HH}", "forbid {HH}"),
        ("forbid ar {(HL,[(1,1),(1,2),(2,3)])}", "forbid {HHL}"),
        ("forbid ar {<HL | sss | 1-1, 1-2, 2-3>}", "forbid {HHL}"),
        ("/H^n L^m/ where (1 ≤ n < m ≠ 3)", "/H^n L^m/ where (n >= 1, m > n, not m = 3)"),
        ("/H^n L^m/ where (2n - 1 = m*1)", "/H^n L^m/ where (m + 1 = n + n)"),
    ],
)
def test_two_spellings(left, right):
    assert same(left, right)
