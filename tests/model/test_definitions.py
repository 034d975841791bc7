"""The papers' definitions, on the papers' own examples."""

import mlverify
from mlverify.model.alphabet import DEFAULT, END, START
from mlverify.model.ar import AR, Tier, surface
from mlverify.model.definitions import impostor, k_factors, mldy, mssc, ssc, subfactor


def test_mldy():
    assert mldy(DEFAULT, tuple("HHLLLH")) == tuple("HLH")
    symbols = "H L F(HL) !H(|H) 0() Ⓗ(H, floating) %(boundary)"
    alphabet = mlverify.pattern("{}", symbols).tree.alphabet
    melodies = {"HFL": "HL", "H!HH": "HH", "H0H": "HH", "HⒽH": "HHH", "H%H": "H", "%": ""}
    for word, melody in melodies.items():
        assert mldy(alphabet, alphabet.split(word)) == tuple(melody)


def test_k_factors():
    assert k_factors(tuple("LHLL"), 3) == [(START, *"LH"), tuple("LHL"), tuple("HLL"), (*"LL", END)]
    assert k_factors(("H",), 4) == [(START, "H", END)]


def test_subfactor():
    spread = AR(Tier.unbroken("H"), Tier.unbroken("σσ"), ((0, 0), (0, 1)))
    host = surface(DEFAULT, tuple("LHHH"))
    assert subfactor(spread, host, (1,), (1, 2))
    assert not subfactor(spread, host, (1,), (1, 3))  # successor
    assert not subfactor(spread, host, (1,), (0, 1))  # a line
    assert not subfactor(spread, host, (0,), (0, 1))  # a label


def test_closure_and_impostors():
    utp = mlverify.pattern("utp").__contains__
    strings = ("H",), ("L", "L"), (), (), ("H",)
    assert not ssc(utp, 3, *strings) and ssc(utp, 4, *strings)
    assert mssc(DEFAULT, utp, utp, 3, strings)  # HLH is no melody of plateauing
    assert not mssc(DEFAULT, utp, lambda _: True, 3, strings)
    word, members = tuple("HLLH"), [tuple("HLL"), tuple("LLH")]
    assert impostor(utp, lambda w: k_factors(w, 3), word, members)
    assert not impostor(utp, lambda w: k_factors(w, 4), word, members)
    assert not impostor(utp, lambda w: k_factors(w, 3), word, [word])
