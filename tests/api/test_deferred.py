"""A learned grammar's evidence waits until it is asked for, and is then what it would have been."""

import pickle
from random import Random

import pytest

import mlverify
from mlverify.api import call, learning
from mlverify.model import limits
from mlverify.spec import saving

WORDS = ["LHHL", "HLL", "", "LLHLF", "H", "HH", "HH", "LLLH"]


@pytest.mark.parametrize("learner", ["sl", "ml", "sp", "tsl", "ar"])
@pytest.mark.parametrize("alphabet", [None, "a b H", "1 2 5", "h l F(hl) 0()"])
def test_plain_strings_give_what_reading_them_gives(learner, alphabet):
    random = Random(f"{learner} {alphabet}")
    symbols = [name[0] for name in alphabet.split()] if alphabet else random.sample("HLMFR", 3)
    words = ["".join(random.choices(symbols, k=random.randint(0, 4))) for _ in range(40)]
    sizes = {"tones": 2, "syllables": 2} if learner == "ar" else {"k": 2}
    options = sizes | {"alphabet": alphabet, "tolerate": random.randint(0, 2)}
    plain, read = (mlverify.learn(source, learner, **options) for source in (words, iter(words)))
    assert plain.json() == read.json()


def test_the_constraints_need_neither_reading_nor_evidence(monkeypatch):
    monkeypatch.delattr(call, "read_forms")
    monkeypatch.delattr(saving, "supports")
    grammar = mlverify.learn(["HL", "LH", "LL"], "sl", k=2)
    assert [str(each.constraint) for each in grammar.constraints] == ["HH"]
    bare = mlverify.learn(["HL", "LH", "LL"], "sl", k=2, evidence=False)
    assert "forbid {HH}" in bare.spec
    assert (bare.checks, bare.lexicon, bare.constraints[0].verdict) == ((), None, None)


def test_evidence_is_the_same_whenever_it_is_asked_for():
    words = list(WORDS)
    at_once, later = mlverify.learn(words, "ml").json(), mlverify.learn(words, "ml", timeout=60)
    words.clear()
    with limits.time_limit(1e-9):
        assert later.constraints[0].verdict == "gap"
    assert later.json() == at_once


def test_evidence_is_gathered_under_the_time_out_of_the_call(monkeypatch):
    allowed, supports = [], saving.supports
    grammar = mlverify.learn(WORDS, "sl", timeout=50)
    monkeypatch.setattr(
        saving, "supports", lambda *given: allowed.append(limits.tick()) or supports(*given)
    )
    assert grammar.checks and grammar.spec
    assert allowed == [pytest.approx(50, abs=10)]


def test_the_evidence_gets_only_the_time_that_learning_left(monkeypatch):
    monkeypatch.setattr(learning, "monotonic", iter([0, 45]).__next__)
    allowed, supports = [], saving.supports
    monkeypatch.setattr(
        saving, "supports", lambda *given: allowed.append(limits.tick()) or supports(*given)
    )
    mlverify.learn(WORDS, "sl", timeout=50).finished()
    assert 0 < allowed[0] <= 5


def test_a_grammar_can_be_pickled():
    grammar = mlverify.learn(WORDS, "ml")
    copy, first = pickle.loads(pickle.dumps((grammar, grammar.constraints[0])))
    assert (copy.json(), first) == (grammar.json(), grammar.constraints[0])
