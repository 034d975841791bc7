"""A gap is called a rule only if it is one. benchmarks/chance.py measures this at length."""

from itertools import product
from math import prod
from operator import ne
from random import Random

import pytest

import mlverify
from benchmarks import chance
from mlverify.learners.learn import learn
from mlverify.learners.settings import Learning
from mlverify.learners.shapes import Shape, Space
from mlverify.learners.significance import ar_factors, candidates, p_value
from mlverify.model.findings import Placement, Unborne

LEARNERS = ["sl", "ml", "sp", "tsl", "ar"]


def evidence(words, learner, **settings):
    return mlverify.learn(words, learner, **settings).json()["results"][0]["evidence"]


def prose(grammar):
    return " ".join(repr(grammar).split())


def test_few_lists_without_a_rule_are_given_one():
    random, false = Random(1), 0
    for learner, settings in list(product(LEARNERS, [{}, {"tolerate": 1}])) * 8:
        odds = random.choice(chance.KINDS)(random)
        words = chance.drawn(random, odds, random.choice([30, 100]), (1, 5))
        false += bool(chance.rules(words, learner, **settings))
    assert false < 0.05 * 80


@pytest.mark.parametrize(("learner", "in_melody"), chance.HLH)
def test_a_planted_rule_is_found(learner, in_melody):
    words = chance.without_hlh(Random(2), in_melody)
    assert chance.HLH[learner, in_melody] in chance.rules(words, learner)


@pytest.mark.parametrize("learner", LEARNERS)
def test_falls_that_are_only_final_are_one_fact_and_no_rule(learner):
    random = Random(3)
    words = chance.drawn(random, chance.final_falls(random), 500, (1, 5))
    grammar, falls = mlverify.learn(words, learner), "".join(words).count("F")
    about_falls = [each for each in grammar.constraints if not each.expected and not each.unborne]
    assert {(each.verdict, each.placement) for each in about_falls} == {
        ("positional", Placement("F", True, "final", 0, falls))
    }
    assert prose(grammar).count(f"F occurs only at the end of a word ({falls} of its") == 1
    assert "like a rule" not in prose(grammar)


def test_a_rule_is_found_beside_a_positional_fact():
    words = chance.without_hlh(Random(4), False)
    words += [word + "F" for word in words[:200]]
    verdicts = {each["factor"]: each["verdict"] for each in evidence(words, "sl")}
    assert (verdicts["HLH"], verdicts["HFL"]) == ("rule", "positional")


def test_a_gap_owed_to_the_second_position_is_positional():
    words = ["".join(word) for word in product("HL", "HLM", "HL", "HL", "HL")] * 10
    found = {each["factor"]: each for each in evidence(words, "sl")}
    assert (found["HHM"]["verdict"], found["HHM"]["placement"]) == ("positional", None)


def test_a_symbol_seen_once_has_no_place_of_its_own():
    words = ["".join(word) for word in product("HL", repeat=3)] + ["HLF"]
    assert {each["verdict"] for each in evidence(words, "sl", k=2)} == {"gap"}


def test_a_missing_contour_is_a_finding():
    grammar = mlverify.learn(["HL", "LH", "HF", "LF", "LF", "FH"], "ar", syllables=2)
    rise = {str(each.constraint): each for each in grammar.constraints}["<L H | σ | 1-1 2-1>"]
    assert (rise.unborne, rise.implied_by) == (Unborne(("L", "H"), "σ", (("F", 4),)), None)
    assert "no TBU bears the contour L H, though the list has F 4 times" in prose(grammar)


def test_a_contour_that_only_heavy_syllables_bear_is_a_finding():
    grammar = mlverify.learn(["H.Fː", "H.L", "Hː.Lː"], "ar", tones=2, syllables=1)
    assert "no light TBU bears the contour H L, though the list has Fː 1 time" in prose(grammar)


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_row_of_tone_strings_counts(learner, tmp_path):
    words = ["HL"] * 30 + ["LH"] * 30 + ["LL"] * 30 + ["HH"] * 2
    path = tmp_path / "tones.csv"
    path.write_text("word,tone\n" + "".join(f"ba,{word}\n" for word in words))
    for source in (words, path):
        grammar = mlverify.learn(source, learner, tolerate=2)
        assert mlverify.pattern(grammar).accepts(["HL", "LH", "LL", "HH"]) == [True] * 3 + [False]
        broken = [each for each in grammar.constraints if each.found]
        assert {(each.found, len(each.exceptions)) for each in broken} == {(2, 2)}
        assert broken[0].expected == pytest.approx(32 * 32 / 92, abs=0.01)
        assert "HH" in mlverify.pattern(mlverify.learn(source, learner, tolerate=1))


def test_the_forms_that_violate_a_weighted_constraint_are_counted():
    pytest.importorskip("scipy")
    words = ["LHL"] * 90 + ["HLH"] * 90 + ["HHL"] * 3 + ["LLH"] * 5
    found = {each["factor"]: each for each in evidence(words, "maxent", k=2, j=0)}
    assert (found["HH"]["found"], found["HH"]["verdict"]) == (3, "rule")


def test_p_is_a_corrected_binomial_tail():
    assert p_value(0, 5, 10, 1) == pytest.approx(1 / 1024)
    assert p_value(2, 5, 10, 3) == pytest.approx(3 * 56 / 1024)
    assert p_value(2, 5, 10, 100) == p_value(5, 5, 10, 1) == p_value(0, 0, 10, 1) == 1
    assert p_value(0, 50_000, 100_000, 10**400) == 0


def test_p_is_never_too_small_for_unequal_odds():
    random = Random(5)
    for _ in range(20):
        odds = [random.random() ** 2 for _ in range(8)]
        exactly = [0.0] * 9
        for hits in product([0, 1], repeat=8):
            exactly[sum(hits)] += prod(p if h else 1 - p for p, h in zip(odds, hits, strict=True))
        for found in range(9):
            assert p_value(found, sum(odds), 8, 1) >= sum(exactly[: found + 1]) - 1e-12


@pytest.mark.parametrize("alphabet", ["H L", "H L M", "H 0()", "H L Hː(H, heavy)"])
@pytest.mark.parametrize(("left", "edges"), [(False, False), (True, True)])
def test_the_correction_counts_every_ar_factor(alphabet, left, edges):
    space = Space(mlverify.pattern("{}", alphabet).tree.alphabet, 3, 2, left, edges)
    seen, pending = set(), [Shape()]
    while pending:
        larger = set(space.larger(pending.pop())) - seen
        seen |= larger
        pending += larger
    tones = space.alphabet.tones.names
    melodies = (melody for each in seen for melody in product(tones, repeat=len(each.tones)))
    repeats = "0()" in alphabet
    assert ar_factors(space) == sum(repeats or all(map(ne, m, m[1:])) for m in melodies)


@pytest.mark.parametrize(
    ("settings", "factors"),
    [
        ({"learner": "sp", "k": 2}, 6),
        ({"learner": "sl", "k": 2}, 6 + 4 + 1),  # with #H, #L, H# and L#, and ##
        ({"learner": "ml", "k": 2, "j": 2}, 2 * 11),
        ({"learner": "tsl", "k": 2, "tier": ("H",)}, 2 + 2 + 1),
        ({"learner": "tsl", "k": 2}, 4 * 11),
    ],
)
def test_the_correction_counts_every_string_factor(settings, factors):
    assert candidates(learn(mlverify.pattern("{HL}").tree, Learning(**settings))) == factors


@pytest.mark.parametrize(
    ("frames", "fact"),
    [
        (["F", "xx", "xxx"], "occurs only as a word by itself"),
        (["F", "x", "Fx", "xx", "Fxx", "xxx"], "occurs only at the start of a word"),
        (["x", "xFx", "xxx", "xFxx", "xxFx", "xFFx"], "occurs only inside a word"),
        (["x", "xF", "xx", "xFx", "xxF", "xFF", "xxx"], "never occurs at the start of a word"),
    ],
)
def test_each_kind_of_place_is_named(frames, fact):
    random = Random(6)
    words = ["".join(random.choice("HL") if s == "x" else s for s in f) for f in frames * 60]
    assert prose(mlverify.learn(words, "sl", k=2)).count(f"F {fact}") == 1
