"""Evidence waits until it is asked for, and is then what it would have been."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlverify
from mlverify.api import call, learning
from mlverify.model import lazy, lexicon, limits
from mlverify.spec import saving
from mlverify.verify.reasons import Reasons

WORDS = ["LHHL", "HLL", "", "LLHLF", "H", "HH", "HH", "LLLH"]


ALPHABETS = [None, "a b H", "1 2 5", "a 1 0()", "h l F(hl) 0()", "N A", "H L M"]
PATTERNS = ["bemba", "/H* L/", "forbid {HH} | ~utp", "/H^n L^n/", "forbid melody {LHL}"]


@st.composite
def lists(draw):
    """An alphabet, and forms in it."""
    alphabet = draw(st.sampled_from(ALPHABETS))
    symbols = [name[0] for name in alphabet.split()] if alphabet else "HLMFR"
    return alphabet, draw(st.lists(st.text(symbols, max_size=5), max_size=30))


def both_ways(work):
    """Its result or its refusal: with every short cut, even for a short list, and with none."""
    for module, name, value in ((lazy, "SHORT", 0), (call, "read_plain", lambda *_: None)):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(module, name, value)
            try:
                yield work()
            except mlverify.InputError as refusal:
                yield str(refusal)


@given(lists())
def test_plain_strings_are_what_reading_them_gives(given):
    alphabet, words = given
    plain, read = both_ways(lambda: mlverify.tones(words, alphabet=alphabet).run.findings)
    assert plain == read


@given(lists(), st.sampled_from(["sl", "ml", "sp", "tsl", "ar"]), st.integers(0, 2))
def test_plain_strings_teach_what_reading_them_does(given, learner, tolerate):
    alphabet, words = given
    sizes = {"tones": 2, "syllables": 2} if learner == "ar" else {"k": 2}

    def learned():
        grammar = mlverify.learn(words, learner, alphabet=alphabet, tolerate=tolerate, **sizes)
        return grammar.json(), grammar.spec

    plain, read = both_ways(learned)
    assert plain == read


@given(
    st.sampled_from(PATTERNS).map(mlverify.pattern),
    st.lists(st.text("HL", max_size=6) | st.text("HLF", max_size=2), max_size=20),
    st.sampled_from([1, 10]),
)
def test_plain_strings_are_judged_as_read_ones_are(pattern, words, times):
    def judged():
        results = mlverify.judge(pattern, words * times)
        early = [(each.holds, each.exact) for each in results], results.holds
        return early, results.json(), list(results), results[-1].json()

    plain, read = both_ways(judged)
    assert plain == read


def test_a_bounded_verdict_is_marked_before_its_reasons_are_known():
    results = mlverify.judge("learn(/H^n L^n/, sl, k=2)", ["HL", "LH"] * 600, bound=6)
    assert [(each.holds, each.exact) for each in results[:2]] == [(True, False), (False, False)]
    with pytest.raises(mlverify.NoAnswer):
        bool(results[0])


def test_the_verdicts_on_a_long_list_need_no_reasons(monkeypatch):
    words = ["HL", "", "HH"] * 600
    with monkeypatch.context() as patch:
        patch.delattr(Reasons, "explained")
        results = mlverify.judge("forbid {HH}", words)
        assert (len(results), results.holds, bool(results)) == (1_200, False, False)
        assert list(map(bool, results)) == [True, False] * 600
    words.clear()
    assert (results[1].entry.line, results[1].word) == (3, "HH")
    copy, second = pickle.loads(pickle.dumps((results, results[1])))
    assert (copy.json(), second, hash(second)) == (results.json(), results[1], hash(results[1]))


def test_the_constraints_need_neither_entries_nor_evidence(monkeypatch):
    monkeypatch.setattr(lexicon.ToneStrings, "__getitem__", None)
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
