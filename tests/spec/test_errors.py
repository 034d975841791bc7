"""A slip is an error with its place, and input past a limit is refused."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    cases,
    tuples_of,
)

import mlverify
from mlverify import InputError
from mlverify.model import limits
from mlverify.spec.files import Spec


def error_in(text):
    with pytest.raises(InputError) as caught:
        Spec(text, "a.mlv", Path()).claims()
    return caught.value


# ‸ stands where the caret must point.
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pattern a = utp\n\nclaim a == ‸bembba", "did you mean bemba?"),
        ("pattern mine = utp\nclaim ‸mien == utp", "did you mean mine?"),
        ("‸patern a = utp", "did you mean pattern?"),
        ("pattern a = utp\n‸cliam a == a", "did you mean claim?"),
        ("pattern a = ‸forbd {HH}", "did you mean forbid?"),
        ("pattern a = forbid ‸melodi {HH}", "did you mean melody?"),
        ("claim utp is ‸melody-locl", "did you mean melody-local?"),
        ("pattern a = learn({H}, ‸melodic-local)", "did you mean melody-local?"),
        ("pattern a = learn({H}, ml, ‸exemt=2)", "did you mean exempt?"),
        ("pattern a = {HL,\n  H‸XL}", "unknown symbol 'X'"),
        ("pattern a = {HL\n  ‸LH}", "expected `,` or `}`"),
        ("pattern a = {HL, LH‸\nclaim a == a", "the statement ends here"),
        ("pattern a = forbid {H‸#L}", "# stands only at an end"),
        ("pattern a = forbid {‸#}", "# alone"),
        ("pattern a = forbid tier(H) {H‸L}", "unknown symbol 'L'"),
        ("pattern a = ‸/H L", "no closing /"),
        ("pattern a = /H+‸?/", "two repetition signs"),
        ("pattern a = /‸#H/", "no edge marks"),
        ("pattern a = /H{3,‸2}/", "from 3 up"),
        ("pattern a = /(H*)‸^n/", "must not be able to be empty"),
        ("pattern a = ‸/H^n | L^m/ where (n = m)", "n and m are compared"),
        ("pattern a = /H^n/ where (n = ‸nn)", "a counter or a number"),
        ("alphabet 55 21\npattern a = /55‸.21/", "here . means any symbol"),
        (
            "alphabet H L\n  ‸M\npattern a = {H}",
            "expected `alphabet`, `pattern`, `claim`, `map` or `constraint`",
        ),
        ("alphabet H L ‸H", "declared twice"),
        ("alphabet H\n‸alphabet L", "at most one alphabet"),
        ("alphabet H L F(LH)\nclaim ‸hausa == {F}", "two different expansions"),
        ("pattern a = utp\npattern ‸a = utp", "defined twice"),
        ("pattern a = b\npattern b = ‸a", "in terms of itself"),
        ("‸# a comment", "a comment starts with //"),
        ("pattern a = logic(exists x: H(‸y))", "no quantifier binds y"),
        ("pattern a = logic(exists x: ‸suc(x))", "did you mean succ?"),
        ("pattern a = logic(exists x, tone t: ‸x < t)", "only by assoc"),
        ("pattern a = logic(exists x, tone t: ‸assoc(x, t))", "a tone and then a TBU"),
        ("pattern a = forbid ar {<H | σ | 1-‸2>}", "there is no TBU 2"),
        ("pattern a = forbid ar {<H | ‸σμμ | >}", "no weights"),
        ("pattern a = weighted(1) {HH: ‸-1}", "not negative"),
        ("claim utp has ‸mssc(k=3)", "mssc needs j"),
        ("claim utp is ‸sl(j=3)", "takes no j"),
        ("claim utp == utp up to ‸0", "from 1 up"),
        ('pattern a = ‸att("no such.att")', "no such.att"),
    ],
)
def test_a_slip_is_named_and_placed(text, message):
    before = text[: text.index("‸")].split("\n")
    error = error_in(text.replace("‸", ""))
    assert message in error.message
    assert str(error.place) == f"a.mlv:{len(before)}:{len(before[-1]) + 1}"
    assert error.place.text.startswith(before[-1])


DEEP = limits.NESTING + 1
PAST = {
    "brackets": "pattern a = " + "(" * DEEP + "utp" + ")" * DEEP,
    "complements": "pattern a = " + "~" * 50_000 + "utp",
    "groups": "pattern a = /" + "(" * 50_000 + "H/",
    "negations": "pattern a = logic(" + "not " * 50_000 + "exists x: H(x))",
    "quantifiers": "pattern a = logic(" + "exists x: " * DEEP + "H(x))",
    "variables": "pattern a = logic(exists " + "x, " * DEEP + "y: H(x))",
    "conditions": "pattern a = /H^n/ where " + "(" * 50_000,
    "names": "\n".join(f"pattern a{i} = ~a{i + 1}" for i in range(5000)),
    "earlier names": "pattern a0 = utp\n"
    + "\n".join(f"pattern a{i + 1} = ~a{i}" for i in range(5000)),
    "repetition": f"pattern a = /H{{{limits.REPETITION + 1}}}/",
    "digits": "pattern a = /H{" + "9" * 5000 + "}/",
    "nested repetition": "pattern a = /((H{1000}){1000}){1000}/",
    "nested plus": "pattern a = /" + "((" * 20 + "H" + "){2})+" * 20 + "/",
    "counters": "pattern a = /" + " ".join(f"H^{c}" for c in "abcdefghi") + "/",
    "bound": f"claim utp == utp up to {limits.BOUND + 1}",
    "bound over ARs": f"claim chuave == chuave up to {limits.AR_BOUND + 1} over ars",
    "window": f"claim utp is sl(k={limits.WINDOW + 1})",
    "closure": f"claim utp has ssc(k={limits.WINDOW + 1})",
    "learner": f"pattern a = learn(utp, ar, tones={limits.AR_BOUND + 1})",
    "word": "claim " + "H" * (limits.WORD + 1) + " in utp",
    "tier": "claim H contains < | " + "σ " * (limits.WORD + 1) + "| >",
    "symbols": "alphabet " + " ".join(f"t{i}" for i in range(limits.SYMBOLS + 1)),
    "bytes": " " * (limits.SPEC_BYTES + 1),
}


@pytest.mark.parametrize("name", PAST)
def test_input_past_a_limit_is_refused(tmp_path, name):
    (tmp_path / "a.mlv").write_text(PAST[name], "utf-8")
    with pytest.raises(InputError, match="limit"):
        mlverify.check(tmp_path / "a.mlv", timeout=10)


LEVELS = limits.NESTING - 5


@pytest.mark.parametrize(
    "text",
    [
        "~" * (LEVELS - 1) + "/H+/",
        "({H} | " * LEVELS + "/H+/" + ")" * LEVELS,
        "/" + "(" * LEVELS + "H" + ")+" * LEVELS + "/",
        "logic(" + "forall x: " * (LEVELS // 2) + "H(x))",
        "logic(forall x: " + "H(x) <-> " * (LEVELS - 1) + "H(x))",
    ],
    ids=["complements", "brackets", "groups", "quantifiers", "biconditionals"],
)
def test_nesting_within_the_limit_is_answered(text):
    assert mlverify.equiv(text, "/H+/", engine="both", bound=4, timeout=10)
    assert not mlverify.judge(text, "HL", timeout=10)


CLAIMS = [
    *(
        "a == utp",
        "a !<= ~a up to 3",
        "a is not melody-local(k=2, j=2)",
        "a has mssc(k=2, j=2) up to 3",
    ),
    *("HL not in a", "a is tsl(k=2, tier={H})", "a == a up to 2 over ars"),
    *('"so": learn(a, ar, tones=2, syllables=1) <= a', "learn({H, HL}, ml, k=2, exempt=1) == a"),
    *("(HL,[(1,1),(2,1)]) contains <H | σ | 1-1>", 'words("no.csv", column=2) == att("no.att")'),
]
STRAYS = [
    *'{}()[]<>,|&~=:/"#.*+?^!-\n\\0⋊é\0',
    "99",
    "not",
    "tone",
    "where",
    "claim",
    "…",
    "{}",
    '""',
]


@st.composite
def mangled_specs(draw):
    drawn, claim = draw(cases(depth=1)), draw(st.sampled_from(CLAIMS))
    text = f"alphabet {drawn.inventory}\npattern a = {drawn.text}\nclaim {claim}"
    tokens = re.findall(r"\w+|.", text, re.S)
    for _ in range(draw(st.integers(1, 2))):
        at = draw(st.sampled_from(range(len(tokens))))
        tokens[at : at + draw(st.integers(0, 2))] = draw(tuples_of(tokens + STRAYS, 0, 1))
    return "".join(tokens)


@given(text=mangled_specs())
def test_a_mangled_spec_gives_an_answer_or_an_input_error(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "mangled.mlv"
    path.write_text(text, "utf-8")
    try:
        results = mlverify.check(path, timeout=0.5)
    except InputError as error:
        assert error.place or "no claims" in error.message
    else:
        assert all(result.holds is not None or result.reason for result in results)
        assert results.json()["results"] and repr(results)
