"""What an answer may claim to be worth, and what happens when an engine is wrong."""

import pytest

import mlverify
from mlverify import InternalError, NoAnswer
from mlverify.automata import closure, impostors
from mlverify.automata.difference import Comparison
from mlverify.model.evidence import Splice
from mlverify.verify import compare, membership

LONG = "utp - /L{40}/"


def test_a_bounded_answer_never_passes_for_a_proof():
    result = mlverify.equiv("utp", LONG, bound=20)
    assert (result.holds, result.exact, result.bound) == (True, False, {"length": 20})
    with pytest.raises(NoAnswer, match="length 20"):
        bool(result)
    assert mlverify.equiv("utp", LONG).word == "L" * 40


def test_require_exact_withholds_only_bounded_answers():
    assert mlverify.equiv("utp", LONG, bound=20, require_exact=True).holds is None
    assert not mlverify.equiv("utp", "bemba", bound=20, require_exact=True)
    result = mlverify.closure("chuave", 2, 3, bound=6, require_exact=True)
    assert result.holds is None and [clause.holds for clause in result.clauses] == [None, None]


def test_a_bound_below_the_window_gives_no_answer():
    for result in (
        mlverify.closure("chuave", 9, bound=5),
        mlverify.closure("chuave", 9, 9, bound=5),
        mlverify.classify("chuave", "sl", k=9, bound=5)[0],
        mlverify.classify("chuave", "ml", k=2, j=9, bound=5)[0],
        mlverify.classify("chuave", "ml", bound=5)[0],
    ):
        assert result.holds is None and "too small" in result.reason


def test_the_engines_may_rightly_differ():
    pattern = "{H} | /L{40}/"
    assert mlverify.classify(pattern, "sl", k=3, bound=12).holds
    (result,) = mlverify.classify(pattern, "sl", k=3, bound=12, engine="both")
    assert not result and "z3 could not see" in result.notes[0]


def test_a_grammar_taught_by_short_members_gives_bounded_answers():
    result = mlverify.equiv("learn(/L^n H^n/, sl, k=2)", "/L+ H+/")
    assert (result.holds, result.exact) == (True, False)


def test_a_time_out_is_no_answer():
    result = mlverify.equiv("/.* H .{25}/", "/.* L .{25}/", engine="automata", timeout=1e-4)
    assert result.holds is None and "timed out" in result.reason


def test_witnesses_are_repeatable():
    def ask():
        return [
            mlverify.closure("no2h", 3, 3, bound=10).json(),
            mlverify.classify("karanga", "ml", k=3, j=3, bound=12).json(),
        ]

    assert ask() == ask()


@pytest.mark.parametrize(
    ("where", "name", "lie", "question"),
    [
        (compare, "words_only_in", [("H",)], lambda: mlverify.subset("utp", "chuave", bound=4)),
        (compare, "words_only_in", [None], lambda: mlverify.subset("utp", "chuave")),
        (
            Comparison,
            "only_in",
            ("H",),
            lambda: mlverify.subset("utp", "chuave", engine="automata"),
        ),
        (Comparison, "only_in", None, lambda: mlverify.subset("utp", "chuave", engine="both")),
        (membership, "leftmost_embedding", None, lambda: mlverify.contains("HL", "<H | σ | 1-1>")),
        (
            closure,
            "against_ssc",
            Splice(None, False, ("L",), ("H",), (), (), ("L",)),
            lambda: mlverify.closure("kagoshima", 2, engine="automata"),
        ),
        (
            closure,
            "against_ssc",
            None,
            lambda: mlverify.closure("utp", 2, engine="both", bound=6),
        ),
        (
            impostors.Factors,
            "impostor",
            ("H", "H"),
            lambda: mlverify.classify("arigibi", "sl", k=2),
        ),
        (impostors.Factors, "impostor", ("H",), lambda: mlverify.classify("arigibi", "sl", k=2)),
    ],
)
def test_an_engine_that_lies_is_caught(monkeypatch, where, name, lie, question):
    monkeypatch.setattr(where, name, lambda *_: lie)
    with pytest.raises(InternalError):
        question()
