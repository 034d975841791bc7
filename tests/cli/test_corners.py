"""Empty patterns, cut-short commands and other corners, where wording can mislead."""

from pathlib import Path

import pytest

HARD = "/.* H .{24}/"


@pytest.mark.parametrize(("kind", "size"), [("ml", 2), ("sl", 2), ("sp", 2), ("tsl", 2), ("ar", 1)])
def test_the_empty_pattern_has_a_grammar(cli, kind, size):
    done = cli("grammar", "{}", "--class", kind, "-o", "g.mlv", "--json")
    assert (done.status, len(done.first["constraints"])) == (0, size)
    assert cli("equiv", "g.mlv", "{}").status == 0
    assert cli("sample", "{}", "--class", kind, "--json").first["words"] == []
    assert "nothing to learn" in cli("learn", "{}", "--class", kind).err


@pytest.mark.parametrize("command", ["grammar", "sample", "learn"])
def test_members_beyond_the_bound_do_not_make_a_pattern_empty(cli, command):
    done = cli(command, "/H^n/ where (n >= 50)", "--class", "sl", "-k", 2, "--json")
    assert (done.status, "larger bound" in done.first["reason"]) == (3, True)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["grammar", "bemba", "-k", 2], "FAILS  bemba is melody-local (k = 2)"),
        (["sample", "bemba", "-k", 2, "-j", 2], "FAILS  bemba is melody-local (k = 2, j = 2)"),
        (["export", HARD, "--to", "att", "--timeout", 0.05], f"open  export {HARD}  [no answer"),
        (["classify", HARD, "--timeout", 0.001], "No class was decided"),
        (["show", "learn(midpoint, sl, k=2)", "--bound", 9], "members up to length 9 only"),
        (["show", "{H}", "--alphabet", "H Hː(H, heavy)"], "Hː(H, heavy)"),
        (["learn", "hausa", "--class", "ar", "--tones", 0, "--edges"], "tones = 0"),
    ],
)
def test_a_report_claims_no_more_than_was_found(cli, arguments, said):
    assert said in cli(*arguments).out


@pytest.mark.parametrize(
    ("arguments", "claimed"),
    [
        (["grammar", "bemba"], "source == grammar"),
        (["grammar", "no2h"], "source <= grammar"),
        (["grammar", "~hausa & utp", "--class", "sl", "-k", 2], "source <= grammar"),
        (["learn", "utp", "--class", "ar"], "data <= grammar"),
        (["learn", "midpoint", "--class", "sl", "--bound", 5], "data <= grammar up to 5"),
    ],
)
def test_a_saved_grammar_has_claims_to_check(cli, arguments, claimed):
    cli(*arguments, "-o", "g.mlv")
    done = cli("check", "g.mlv", "--json")
    assert (done.status, done.first["subject"]) == (0, claimed)


def test_learning_from_a_counted_pattern_is_bounded(cli):
    arguments = ["learn", "midpoint", "--class", "sl", "--bound", 9]
    assert cli(*arguments, "--json").first["checks"][0]["bound"] == {"length": 9}
    assert cli(*arguments, "--require-exact").status == 3


def test_a_grammar_with_weight_never_sees_a_list_without_it(cli):
    Path("w.txt").write_text("bâː\nbá\nbàː\n", "utf-8")
    cli("learn", "w.txt", "--class", "ar", "--weight", "-o", "g.mlv")
    for arguments in (["judge", "g.mlv", "w.txt"], ["sample", "g.mlv", "--words", "w.txt"]):
        done = cli(*arguments)
        assert (done.status, "--weight" in done.err) == (2, True)
    assert cli("judge", "g.mlv", "w.txt", "--weight").status == 0


def test_a_list_may_use_the_symbols_of_the_pattern_that_it_is_to_teach(cli):
    Path("p.mlv").write_text("alphabet a b\npattern p = /(ab)+/\n")
    Path("w.txt").write_text("ab\n")
    done = cli("sample", "p.mlv", "--class", "sl", "--words", "w.txt", "--json")
    assert done.first["words"] == ["abab"]
