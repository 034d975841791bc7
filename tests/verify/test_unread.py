"""What was not read is part of the verdict."""

from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlverify

CASES = Path(__file__).parent.parent / "cases"
LIST = f'words("{(CASES / "one-refused.txt").as_posix()}")'
CAVEAT = "for the 4 forms read; 1 was not"


@pytest.mark.parametrize(
    ("claim", "holds", "exact"),
    [
        ("LIST <= utp", True, False),
        ("LIST <= utp up to 5", True, False),
        ("LIST !<= utp", False, False),
        ("LIST <= bemba", False, True),
        ("{HL} <= LIST", True, True),
        ("{HLH} <= LIST", False, False),
        ("LIST == {HL, LH, HH, LL}", True, False),
        ("LIST == {HL, LH, HH}", False, True),
        ("LIST == {HL, LH, HH, LL, HLH}", False, False),
        ("HL in LIST", True, True),
        ("HLH in LIST", False, False),
        ("LLL in utp - LIST", True, False),
        ("HL in utp - LIST", False, True),
        ("LIST is strictly-local(k=4)", True, False),
        ("LIST has ssc(k=4)", True, False),
        ("LIST has mssc(k=4, j=4)", True, False),
        ("HL in learn(LIST, sl, k=3)", True, True),
        ("HLH in learn(LIST, sl, k=3)", False, False),
        ("HL in learn(LIST, tsl, k=2)", True, False),
    ],
)
def test_an_answer_that_unread_forms_could_change_is_not_exact(cli, claim, holds, exact):
    Path("a.mlv").write_text(f"claim {claim.replace('LIST', LIST)}")
    result = cli("check", "a.mlv", "--json").first
    assert (result["holds"], result["exact"]) == (holds, exact)
    assert any("bábabá" in note for note in result["notes"])
    printed = " ".join(cli("check", "a.mlv").out.split())
    assert (CAVEAT in printed, "[proof" in printed) == (not exact, exact)


WORDS = ["".join(word) for size in (1, 2, 3) for word in product("HL", repeat=size)]
SIDES = st.recursive(
    st.sampled_from(["LIST", "LIST", "utp", "{HL, LLL}", "learn(LIST, sl, k=2)"]),
    lambda side: (
        st.builds("~({})".format, side)
        | st.builds("({}) {} ({})".format, side, st.sampled_from("&|-"), side)
    ),
    max_leaves=3,
)


@given(
    read=st.lists(st.sampled_from(WORDS), min_size=4, max_size=6),
    meant=st.sampled_from(WORDS),
    claim=st.builds("{} {} {}".format, SIDES, st.sampled_from(["<=", "=="]), SIDES)
    | st.builds("{} in {}".format, st.sampled_from(WORDS), SIDES),
)
def test_an_exact_answer_stands_whatever_the_unread_form_was(tmp_path_factory, read, meant, claim):
    folder = tmp_path_factory.getbasetemp()
    (folder / "a.mlv").write_text("alphabet H L\nclaim " + claim.replace("LIST", 'words("a.txt")'))

    def verdict(last):
        (folder / "a.txt").write_text("\n".join([*read, last]))
        return mlverify.check(folder / "a.mlv", engine="automata")[0]

    partial, whole = verdict("H$L"), verdict(meant)
    assert whole.exact
    assert not partial.exact or partial.holds == whole.holds


def test_it_cannot_be_used_as_a_boolean_or_pass_for_exact():
    with pytest.raises(mlverify.NoAnswer, match=CAVEAT):
        bool(mlverify.subset(LIST, "utp"))
    assert mlverify.subset(LIST, "utp", require_exact=True).holds is None


@pytest.mark.parametrize(
    "command",
    [
        ["learn", CASES / "one-refused.txt", "--class", "sl"],
        ["learn", LIST, "--class", "ar"],
        ["grammar", LIST],
        ["export", LIST, "--to", "mlv"],
    ],
)
def test_a_saved_spec_records_them(cli, command):
    done = cli(*command, "-o", "saved.mlv")
    assert "bábabá" in done.out + done.err
    assert "bábabá" in Path("saved.mlv").read_text("utf-8")
    name = {"learn": "data", "grammar": "source", "export": "grammar"}[command[0]]
    result = cli("subset", f"saved.mlv:{name}", "utp", "--json").first
    assert (result["holds"], result["exact"]) == (True, False)


@pytest.mark.parametrize(
    "command",
    [
        ["show", LIST],
        ["classify", LIST],
        ["classify", LIST, "utp"],
        ["sample", LIST],
        ["sample", LIST, "utp"],
        ["sample", "utp", "--words", CASES / "one-refused.txt"],
        ["judge", LIST, "HL"],
        ["closure", LIST, "--ssc", "-k", "2"],
        ["learn", f"{LIST} | {{H}}", "--class", "sl"],
        ["export", LIST, "--to", "att"],
    ],
)
def test_a_lists_notes_reach_every_result(cli, command):
    done = cli(*command)
    assert "bábabá" in done.out + done.err
    assert "IPA" in str(cli(*command, "--json").data)


def test_the_note_that_a_table_mixes_languages_reaches_the_verdict(cli):
    Path("two.csv").write_text("Language,Form\nA,bá\nB,bà\n", "utf-8")
    assert "mix 2 languages" in cli("subset", 'words("two.csv")', "utp").out


def test_tones_fails_if_it_read_nothing(cli):
    Path("none.txt").write_text("baba\ntata\n")
    done = cli("tones", "none.txt")
    assert (done.status, "no form could be read" in done.err) == (2, True)


def test_a_sample_that_builds_on_a_list_says_what_was_not_read():
    within, _ = mlverify.sample("utp", words=CASES / "one-refused.txt").checks
    assert (within.holds, within.exact) == (True, False)


def test_a_whole_list_is_judged_as_its_words_are_one_by_one():
    words = ["HL", "HLH"]
    for pattern in (LIST, f"~{LIST}"):
        together, apart = mlverify.judge(pattern, words), mlverify.judge(pattern, *words)
        assert [(r.holds, r.bound, r.notes) for r in together] == [
            (r.holds, r.bound, r.notes) for r in apart
        ]
