import pytest
from rich.console import Console

import mlverify


def test_only_an_exact_answer_is_a_boolean():
    assert mlverify.equiv("utp", "forbid melody {HLH}")
    assert not mlverify.equiv("utp", "bemba", bound=8)
    bounded = mlverify.equiv("utp", "forbid melody {HLH}", bound=8)
    unanswered = mlverify.equiv("utp", "midpoint", engine="automata")
    assert (bounded.holds, unanswered.holds) == (True, None)
    for result in (bounded, unanswered, mlverify.classify("utp", "ml", bound=24)):
        with pytest.raises(mlverify.NoAnswer):
            bool(result)


def test_a_grammar_or_a_sample_is_as_true_as_its_checks():
    for make in (mlverify.grammar, mlverify.sample):
        assert make("utp")
        assert (make("no2h").holds, bool(make("no2h"))) == (False, False)
        with pytest.raises(mlverify.NoAnswer):
            bool(make("utp", bound=24))


def test_several_answers():
    results = mlverify.judge("utp", "HL", "HLH")
    assert [result.holds for result in results] == [True, False]
    assert (results.holds, bool(results), results[-1].word) == (False, False, "HLH")
    assert mlverify.classify("no2h", "ml")[0].family == "HH(L)^nHH"


def test_the_words_of_a_result_can_be_handed_back():
    words = mlverify.sample("prinmi").words
    assert mlverify.equiv(mlverify.learn(words, "ml"), "prinmi")
    assert mlverify.judge("prinmi", *words)
    assert words[-1] in mlverify.pattern("prinmi")
    assert [each.holds for each in mlverify.judge("utp", ["bábà", "bábàbá"])] == [True, False]


def test_a_written_grammar_keeps_its_exemption():
    assert mlverify.equiv(mlverify.grammar("karanga", k=5, j=4, exempt=2), "karanga")


def test_patterns_combine():
    utp = mlverify.pattern("utp")
    assert "LHHL" in utp
    assert "HLH" in ~utp
    assert mlverify.equiv(utp & "forbid {HH}", "arigibi")
    assert mlverify.equiv((utp - "chuave") | "prinmi", "/L* H{0,2} L*/")
    assert utp.accepts(["HL", "HLH", "HL"]) == [True, False, True]


def test_a_learned_grammar_is_a_pattern(tmp_path):
    grammar = mlverify.learn(["LHHL", "HLL", "LLHLL", "H", "HH", "LLLH"], "ml")
    assert mlverify.equiv(grammar, "prinmi")
    grammar.save(tmp_path / "g.mlv")
    assert mlverify.equiv(tmp_path / "g.mlv", "prinmi")


@pytest.mark.parametrize(
    "make",
    [
        lambda: mlverify.equiv("bemba", "utp"),
        lambda: mlverify.classify("utp"),
        lambda: mlverify.grammar("utp"),
        lambda: mlverify.sample("utp"),
        lambda: mlverify.pattern("utp"),
        lambda: mlverify.tones(["útp"]),
    ],
)
def test_results_show_themselves(make, tmp_path):
    result, console = make(), Console(width=80)
    with console.capture() as printed:
        console.print(result)
    result.report(tmp_path / "r.md")
    for shown in (
        printed.get(),
        result._repr_html_(),
        repr(result),
        (tmp_path / "r.md").read_text("utf-8"),
    ):
        assert "tp" in shown
    assert result.json()["results"]


@pytest.mark.parametrize(
    "call",
    [
        lambda: mlverify.equiv("utp", 3),
        lambda: mlverify.equiv("utp", "utp", bond=3),
        lambda: mlverify.equiv("utp", "utp", engine="z4"),
        lambda: mlverify.closure("utp", k=True),
        lambda: mlverify.judge("utp"),
        lambda: mlverify.contains("HL", 3),
        lambda: mlverify.judge("utp", 5),
        lambda: mlverify.judge("utp", ("HL", "LH")),
        lambda: mlverify.classify([], "ml"),
        lambda: mlverify.check(["a.mlv"]),
        lambda: mlverify.learn([], "sl"),
        lambda: mlverify.export("utp", "pdf"),
    ],
)
def test_bad_calls(call):
    with pytest.raises(mlverify.InputError):
        call()


@pytest.mark.parametrize("learner", ["sl", "ml", "sp", "tsl", "ar"])
@pytest.mark.parametrize(
    ("words", "alphabet"),
    [
        (["LHHL", "HLF", "", "LLHLL", "M", "HH", "HH"], None),
        (["abba", "σa", "b"], "σ a b c"),
        (["H!H", "l h"], None),
    ],
)
def test_learning_without_evidence_finds_the_same_grammar(learner, words, alphabet):
    full, bare = (
        mlverify.learn(words, learner, evidence=e, alphabet=alphabet) for e in (True, False)
    )
    assert [s.constraint for s in bare.constraints] == [s.constraint for s in full.constraints]
    assert mlverify.equiv(bare, full, engine="automata")
