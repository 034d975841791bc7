"""Asking twice, or in another order, gives the same bytes, and the caller's Python is as it was."""

import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

import mlverify
from mlverify.model import limits

# Its automaton is too large for a modest effort, and small enough for a full one.
LARGE = "/[HL]* H [HL]{13}/"


def test_a_reason_does_not_depend_on_what_was_asked_before():
    large = mlverify.pattern(LARGE, "H L M")
    before = mlverify.judge(large, "HHMH").json()
    assert mlverify.equiv(large, large, engine="automata")
    assert mlverify.judge(large, "HHMH").json() == before
    other = mlverify.pattern(LARGE, "H L M")
    assert mlverify.equiv(other, other, engine="automata")
    assert mlverify.judge(other, "HHMH").json() == before


def test_a_time_out_is_not_remembered():
    pattern = mlverify.pattern("/[HL]* H [HL]{4}/", "H L M")
    mlverify.judge(pattern, "HHMH", timeout=1e-9)
    assert mlverify.equiv(pattern, pattern, engine="automata", timeout=1e-9).holds is None
    assert "no member does" in repr(mlverify.judge(pattern, "HHMH"))


def test_a_reason_does_not_depend_on_the_words_before_it(monkeypatch):
    monkeypatch.setattr(limits, "STATES", 1_500)  # a modest effort then has 30 states
    pattern = "/(HHLM | LMML | MHLL | HMH)+/"
    words = ["HHLMLMMLH", "MHLLHMHHH", "LMMLMHLLHHLL", "HMHHMHLMMM", "MHLLMHLLLMMH", "HHLMHHLMM"]
    together = mlverify.judge(pattern, *words, alphabet="H L M")
    alone = [mlverify.judge(pattern, word, alphabet="H L M")[0] for word in words]
    assert list(together) == alone
    assert all("no member" in result.witness.violations[0].why for result in alone)


def test_claims_are_answered_alike_in_any_order_and_in_any_process(tmp_path):
    claims = ["claim HHMH not in large", "claim large == large", "claim HHMH in large | {H}"]

    def answers(claims, jobs=1):
        spec = tmp_path / "a.mlv"
        spec.write_text("\n".join(["alphabet H L M", f"pattern large = {LARGE}", *claims]), "utf-8")
        return {result.subject: result for result in mlverify.check(spec, jobs=jobs)}

    claims.append("claim HLMH not in large")
    assert answers(claims) == answers(claims[::-1]) == answers(claims, jobs=2)


@pytest.fixture
def usual_limit():
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(1_000)
    yield 1_000
    sys.setrecursionlimit(before)


LEVELS = limits.NESTING - 5
DEEP = [
    "({H} | ~" * (LEVELS // 2) + "/H+/" + ")" * (LEVELS // 2),
    "({H} | " * LEVELS + "/H+/" + ")" * LEVELS,
    "/" + "(" * LEVELS + "H" + ")+" * LEVELS + "/",
    "logic(forall x: " + "H(x) <-> " * (LEVELS - 1) + "H(x))",
]


@pytest.mark.parametrize("text", DEEP, ids=["complements", "brackets", "groups", "logic"])
def test_deep_patterns_work_and_the_recursion_limit_is_given_back(text, usual_limit, tmp_path):
    deep = mlverify.pattern(text)
    assert "H" in deep and (deep | deep).accepts(["H"]) == [True]
    results = [
        mlverify.judge(deep, "HL", ["LH"]),
        mlverify.subset(deep, "utp"),
        mlverify.classify(deep, "sl"),
        mlverify.closure(deep, 2, engine="automata"),
        mlverify.learn(deep, "sl", k=2),
        mlverify.grammar(deep, "sl"),
        mlverify.sample(deep),
        mlverify.show(deep),
    ]
    for result in results:
        assert repr(result) and result.json()
        result.report(tmp_path / "a.html")
    assert mlverify.export(deep, "mlv")
    assert sys.getrecursionlimit() == usual_limit


def test_the_recursion_limit_is_given_back_after_an_error(usual_limit):
    with pytest.raises(mlverify.InputError):
        mlverify.equiv("utp", "nonesuch")
    assert sys.getrecursionlimit() == usual_limit


def test_one_thread_does_not_take_the_room_that_another_needs(usual_limit):
    started, other_is_done = Event(), Event()

    def slow():
        def wait(*_):
            started.set()
            assert other_is_done.wait(30)
            limits_seen.append(sys.getrecursionlimit())

        return mlverify.classify("utp", "sl", progress=wait)

    limits_seen = []
    with ThreadPoolExecutor(1) as pool:
        with limits.room_for_nesting():  # the first to come is the first to go
            future = pool.submit(slow)
            assert started.wait(30)
        other_is_done.set()
        future.result()
    assert limits_seen[0] > usual_limit == sys.getrecursionlimit()
