"""Judging many words at once reads them as `in` does."""

import pytest

import mlverify


def test_separators_long_symbols_and_strays():
    assert mlverify.pattern("utp").accepts(["LHL", "HLH", "LHL"]) == [True, False, True]
    assert mlverify.pattern("utp").accepts(["L.H L", "HLH"]) == [True, False]
    assert mlverify.pattern("forbid {HL}", "H L HL").accepts(["HL", "H.L"]) == [False, True]
    with pytest.raises(mlverify.InputError, match="unknown symbol 'X'"):
        mlverify.pattern("utp").accepts(["LH", "LX"])
