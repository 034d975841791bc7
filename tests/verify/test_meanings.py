"""Complements, identity arcs, multiples and the empty word mean one thing everywhere."""

from pathlib import Path

import pytest
from hypothesis import given
from strategies import (
    examples,
    strangers,
)

import mlverify
from mlverify.model.family import Pump
from mlverify.smt.arithmetic import for_every_n

CASES = Path(__file__).parent.parent / "cases"
ENGINES = ["smt", "automata"]


@pytest.mark.parametrize("engine", [None, "both"])
def test_the_cases(engine):
    results = mlverify.check(CASES / "verdicts.mlv", engine=engine)
    assert [(result.holds, result.exact) for result in results] == [(True, True)] * 8


@examples(0.3)
@given(strangers())
def test_boolean_laws_hold_across_alphabets(pair):
    a, b = (drawn.pattern for drawn in pair)
    for left, right in ((a & ~b, a - b), (~~a, a), (~(a | b), ~a & ~b)):
        assert mlverify.equiv(left, right, bound=4).holds
    disjoint = mlverify.subset(a & b, "{}", bound=4).holds
    assert mlverify.subset(a, ~b, bound=4).holds == disjoint


def test_a_built_in_pattern_rejects_what_it_does_not_know():
    assert not mlverify.judge("no2h", "HF", alphabet="H L F(HL)")


def test_a_complement_of_other_symbols_brings_in_no_tones(tmp_path):
    (tmp_path / "a.att").write_text("0 0 a\n0 1 b\n0\n")
    (tmp_path / "b.att").write_text("0 0 a\n0 1 b\n1 1 a\n1 1 b\n1\n")
    assert mlverify.equiv(f'~att("{tmp_path}/a.att")', tmp_path / "b.att")


@pytest.mark.parametrize("engine", ENGINES)
def test_an_identity_arc_covers_what_it_meets(tmp_path, engine):
    any_a = CASES / "any-a.att"
    assert mlverify.subset("hausa", any_a, engine=engine).holds
    (tmp_path / "out.att").write_text(mlverify.export(any_a, "att"))
    (tmp_path / "out.mlv").write_text(mlverify.export(any_a, "mlv"))
    (tmp_path / "g.mlv").write_text(mlverify.grammar(any_a).spec)
    for written in ("out.att", "out.mlv"):
        assert mlverify.equiv(tmp_path / written, CASES / "any-b.att", engine=engine).holds
    assert mlverify.check(tmp_path / "g.mlv")
    assert mlverify.judge(any_a, ["bâ", "bàbá"])


@pytest.mark.parametrize(
    ("condition", "lengths"),
    [
        ("n != 2k", [1, 3, 5, 7]),
        ("not n = 2k", [1, 3, 5, 7]),
        ("not (n != 3k + 1)", [1, 4, 7]),
        ("n != 2k and n != 3k", [1, 5, 7]),
        ("n = 2k and n != 3k", [2, 4, 8]),
        ("n = 2k and k != 1", [4, 6, 8]),
        ("not (n = 2k and k >= 2)", [1, 2, 3, 5, 7]),
        ("not (n = 2k or n = 3k)", [1, 5, 7]),
        ("2k != n + 1000001", [2, 4, 6, 8]),
    ],
)
def test_a_negation_binds_its_multiples(tmp_path, condition, lengths):
    pattern = mlverify.pattern(f"/H^n/ where ({condition})")
    listed = "{" + ", ".join("H" * n for n in lengths) + "}"
    (tmp_path / "a.mlv").write_text(mlverify.export(pattern, "mlv"))
    assert [n for n in range(1, 9) if "H" * n in pattern] == lengths
    assert mlverify.equiv(tmp_path / "a.mlv", listed, bound=8).holds


def test_arithmetic_knows_what_is_odd():
    odd = mlverify.pattern("/H^n/ where (n != 2k)").tree
    assert for_every_n(odd, (Pump(("H", "H")),), False, None)
    assert for_every_n(odd, ("H", Pump(("H", "H"))), True, None)


def answers(command, *arguments, **options):
    results = command(*arguments, **options).json()["results"]
    keys = "holds", "parameters", "witness", "constraints", "words", "members", "counts"
    return [[result.get(key) for key in keys if key != "witness"] for result in results]


def test_the_empty_word_changes_no_answer():
    having, lacking = CASES / "with-empty-word.att", CASES / "without-empty-word.att"
    for command in (mlverify.classify, mlverify.grammar, mlverify.sample, mlverify.show):
        assert answers(command, having) == answers(command, lacking)


def test_a_note_says_where_it_alone_would():
    having, lacking = CASES / "with-empty-word.att", CASES / "without-empty-word.att"

    def noted(result):
        return result.holds and any("empty word" in note for note in result.notes)

    assert noted(mlverify.equiv(having, lacking)) and noted(mlverify.subset(having, lacking))
    assert noted(mlverify.equiv("/H*/", "/H+/"))
    assert not noted(mlverify.subset(lacking, having)) and not noted(mlverify.equiv(having, having))


def test_a_note_says_where_it_alone_would_change_a_class(tmp_path):
    (tmp_path / "plus.att").write_text("0 1 H\n1 1 H\n1\n")
    results = mlverify.classify(tmp_path / "plus.att", ["sp", "sl", "tgd"])
    assert [(result.holds, bool(result.notes)) for result in results] == [
        (True, True),
        (True, False),
        (True, False),
    ]
