"""Floating tones and boundaries have a column each, and no TBU."""

import mlverify

SYMBOLS = "H L Ⓛ(L, floating) %(boundary)"


def test_a_floating_tone_stands_over_its_symbol(cli):
    done = cli("judge", "forbid {ⓁH}", "H%HⓁH", "--alphabet", SYMBOLS)
    assert "it contains ⓁH at symbol 4" in done.out
    assert [line.strip() for line in done.out.splitlines()[-4:]] == [
        "melody     __H__    (L)  H",
        "/     \\        |",
        "TBUs   σ       σ       σ",
        "word   H   %   H  [Ⓛ] [H]",
    ]


def test_positions_count_tbus_and_symbols_apart():
    [result] = mlverify.judge("forbid {HL}", "Ⓛ%HL", alphabet=SYMBOLS).json()["results"]
    [violation] = result["witness"]["violations"]
    assert (violation["tbus"], violation["symbols"]) == ([1, 2], [3, 4])
    assert violation["why"] == "it contains HL at TBU 1"
