"""Empty patterns, cut-short commands and other corners, where wording can mislead."""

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
