"""Rankings through the commands, the JSON and the reports."""

from pathlib import Path

import pytest

import mlverify

MAPS = """
constraint keep = count {H -> L}
constraint add = count {L -> H}
constraint trough = count melody {HLH}
map plateau = rule {L -> H / H L* _ L* H}
map longest = optimal(trough >> add >> keep)
"""
MELODIES = """
pattern melodies = {HL, LH}
constraint clash = count {HH}
constraint lapse = count {LL}
pattern short_highs = optimal(melodies, clash ≫ lapse)
"""


@pytest.fixture(autouse=True)
def specs(cli):
    Path("m.mlv").write_text(MAPS, encoding="utf-8")
    Path("p.mlv").write_text(MELODIES, encoding="utf-8")


def rows(tableau):
    return [(row["word"], row["violations"], row["wins"]) for row in tableau["candidates"]]


def test_derive_gives_every_winner_and_the_best_rivals(cli):
    found = cli("derive", "m.mlv:longest", "HLH", "--json").first
    assert found["outputs"] == ["HLL", "LLH"]
    assert rows(found["derivations"][0]["steps"][0]["tableau"]) == [
        ("HLL", [0, 0, 1], True),
        ("LLH", [0, 0, 1], True),
        ("LLL", [0, 0, 2], False),
        ("HHH", [0, 1, 0], False),
        ("HLH", [1, 0, 0], False),
    ]


def test_a_tableau_in_every_format(cli):
    reports = [f"--report=t.{extension}" for extension in ("md", "html", "svg", "tex", "txt")]
    out = cli("derive", "m.mlv:longest", "HHLH", *reports).out
    assert [line.split() for line in out.splitlines()[2:6]] == [
        ["☞", "HHLL", "*"],
        ["HLLL", "**!"],
        ["HHHH", "*!", "░"],
        ["HHLH", "*!", "░", "░"],
    ]
    shading = {"md": "░", "svg": "░", "txt": "░", "html": '"shaded"', "tex": r"\cellcolor"}
    for extension, shade in shading.items():
        text = Path(f"t.{extension}").read_text("utf-8")
        assert text.count(shade) == 3 and "☞" in text and "comparative" in text


def test_judge_shows_the_word_beside_the_one_that_beats_it(cli):
    done = cli("judge", "p.mlv", "HHL", "--json")
    witness = done.first["witness"]
    assert (done.status, witness["violations"][0]["why"]) == (1, "HLL beats it on clash")
    assert rows(witness["tableau"]) == [("HLL", [0, 1], True), ("HHL", [1, 0], False)]
    assert cli("judge", "p.mlv", "HLL").status == 0
    assert "not one of the ranking's" in " ".join(cli("judge", "p.mlv", "HLH").out.split())


def test_a_counterexample_has_the_intended_winner(cli):
    witness = cli("equiv", "m.mlv:longest", "m.mlv:plateau", "--json").first["witness"]
    assert witness["word"] == "HLH"
    assert witness["derivations"][0]["steps"][0]["tableau"]["intended"] == ["HHH"]
    witness = cli("subset", "p.mlv", "/H+ L | L H+/", "--json").first["witness"]
    assert (witness["word"], witness["tableau"]["intended"]) == ("HLL", ["HHL"])


def test_rank_gives_the_dominations_that_are_needed(cli):
    found = cli("rank", "m.mlv", "plateau", "--json").first
    assert (found["holds"], found["exact"]) == (True, True)
    assert found["ranking"] == ["keep", "trough", "add"]
    needed = [(each["above"], each["below"]) for each in found["witness"]["dominations"]]
    assert needed == [("keep", "add"), ("trough", "add")]
    assert mlverify.rank("m.mlv", "plateau").ranking == found["ranking"]
    assert "keep ≫ add" in cli("rank", "m.mlv", "plateau").out


def test_rank_says_where_one_of_two_constraints_will_do(cli):
    Path("m.mlv").write_text(MAPS + "constraint ident = count {H -> L, L -> H}", encoding="utf-8")
    found = cli("rank", "m.mlv", "rule {}", "--json").first["witness"]
    choices = {(frozenset(each["above"]), each["below"]) for each in found["alternatives"]}
    assert found["dominations"] == []
    assert choices == {(frozenset([name, "ident"]), "trough") for name in ("keep", "add")}


def test_rank_shows_the_tableaux_that_contradict(cli):
    done = cli("rank", "p.mlv", "/H L+ | L H+/", "--melodies", "melodies", "--json")
    assert (done.status, done.first["ranking"]) == (1, None)
    found = [(t["winner"], t["loser"], t["preferences"]) for t in done.first["witness"]["tableaux"]]
    assert found == [("HLL", "HHL", ["W", "L"]), ("LHH", "LLH", ["L", "W"])]


def test_rank_from_lists(cli):
    Path("words.txt").write_text("bábábà\nbàbábá\n", encoding="utf-8")
    assert mlverify.rank("p.mlv", 'words("words.txt")').ranking == ["lapse", "clash"]
    Path("pairs.csv").write_text("UR,SR\nHLH,HLH\n", encoding="utf-8")
    assert mlverify.rank("m.mlv", 'pairs("pairs.csv", from="UR", to="SR")').ranking[-1] == "trough"
    assert not mlverify.rank("m.mlv", "plateau", constraints="keep, add")


def test_unread_forms_keep_a_ranking_from_being_a_proof():
    Path("words.txt").write_text("bábábà\n" * 30 + "baꜞbá\n", encoding="utf-8")
    found = mlverify.rank("p.mlv", 'words("words.txt")')
    assert (found.holds, found.exact, found.bound["unread"]) == (True, False, 1)


def test_an_unread_pair_could_allow_a_tie():
    Path("m.mlv").write_text(MAPS + "constraint clash = count {HH}", encoding="utf-8")
    Path("u.csv").write_text("UR,SR\nHH,HL\nHH,L?H\n", encoding="utf-8")
    found = mlverify.rank("m.mlv", 'pairs("u.csv", from="UR", to="SR", max_refused=50)')
    assert (found.holds, found.exact) == (False, False)


def test_a_ranking_on_a_counted_pattern_has_no_answer(cli):
    assert cli("subset", "optimal(count {HH} >> count {H -> L})(/H^n L^n/)", "utp").status == 3


def test_ties_past_the_limit_still_have_a_tableau(cli):
    ranking = "optimal(count {HH} >> count {H -> L} >> count {L -> H})"
    done = cli("derive", ranking, "HHL" * 33, "--json")
    assert (done.status, done.first["more_outputs"]) == (3, True)
    assert done.first["outputs"][0] == "HLL" * 33
    assert mlverify.subset(f"{{{'HHL' * 33} -> {'LHL' * 33}}}", ranking)
    assert not mlverify.subset(f"{{{'HHL' * 33} -> {'LLL' * 33}}}", ranking)
    with pytest.raises(mlverify.NoAnswer):
        mlverify.mapping(ranking).outputs(["HHL" * 33])


def test_typology(cli):
    found = cli("typology", "p.mlv", "--melodies", "melodies", "--json").data["results"]
    assert [(each["rankings"], each["exact"], each["melody_local"]) for each in found] == [
        (1, True, True)
    ] * 2
    assert [each["forms"][0]["candidates"][0]["word"] for each in found] == ["HLL", "HHL"]


def test_a_typology_flags_a_pathology(cli):
    found = cli("typology", "m.mlv", "--json").data["results"]
    assert sorted(each["rankings"] for each in found) == [2, 2, 2]
    [longest] = [each for each in found if each["ranking"][-1] == "keep"]
    assert (longest["finite_state"], longest["exact"]) == (None, False)
    assert "May not be finite-state" in cli("typology", "m.mlv").out
    assert cli("typology", "m.mlv", "--require-exact").status == 3


def test_a_gradient_count_that_can_be_satisfied_leaves_an_automaton():
    leftmost = "optimal(count logic(x, y: x < y and H(y)) >> count {H -> L, L -> H})"
    assert mlverify.equiv(leftmost, "rule {H -> L / . _}")
    assert mlverify.classify(leftmost, "isl")[0].parameters == {"k": 2}


@pytest.mark.parametrize("subject", ["m.mlv:longest", "p.mlv:short_highs"])
def test_an_exported_ranking_reads_back(cli, subject):
    assert cli("export", subject, "--to", "mlv", "-o", "out.mlv").status == 0
    assert mlverify.equiv(subject, "out.mlv", bound=6).holds
    assert cli("show", subject).status == 0


def test_the_new_keywords_are_still_names(cli):
    names = ["constraint", "count", "optimal", "can", "derive", "from"]
    lines = [f"pattern {name} = {{H}}" for name in names]
    claim = "claim count ==\n  constraint & optimal & can & derive & from"
    Path("old.mlv").write_text("\n".join([*lines, claim]), encoding="utf-8")
    assert cli("check", "old.mlv").status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("map m = optimal(kep >> add)", "did you mean keep?"),
        ("map m = optimal(keep >> keep)", "keep is given twice"),
        ("map m = optimal(keep > add)", "expected `>>`"),
        ("pattern p = optimal({HL}, keep)", "a melody is no such input"),
        ("pattern p = optimal(/H+/, trough)", "finitely many melodies"),
        ("pattern p = optimal({HHL}, trough)", "no word has the melody HHL"),
        ("pattern p = keep", "keep is a constraint"),
        ("constraint c = count {H -> L L}", "the symbol of one TBU"),
        ("constraint c = count subsequence {HH}", "count logic"),
        ("constraint c = count logic(x, x: H(x))", "x is given twice"),
        ("constraint c = forbid {HH}", "unknown constraint forbid"),
        ("claim {trough} can derive utp", "its melodies are needed"),
        ("claim {trough} can derive plateau from {H}", "takes no melodies"),
    ],
)
def test_a_slip_is_named_and_placed(cli, text, message):
    Path("slip.mlv").write_text(f"{MAPS}{text}\nclaim utp == utp", encoding="utf-8")
    done = cli("check", "slip.mlv")
    assert done.status == 2 and message in done.err and "slip.mlv:7:" in done.err


def test_a_target_with_other_symbols_is_blamed_on_the_alphabet():
    Path("mid.mlv").write_text("alphabet H L M\nmap m = rule {H -> M}", encoding="utf-8")
    assert "alphabet lacks" in " ".join(str(mlverify.rank("m.mlv", "mid.mlv:m")).split())
    assert "only replaces" in " ".join(str(mlverify.rank("m.mlv", "{HH -> H}")).split())


def test_a_language_with_ties_says_why_it_has_no_class():
    Path("t.mlv").write_text(MAPS + "constraint clash = count {HH}", encoding="utf-8")
    text = " ".join(str(mlverify.typology("t.mlv", constraints="keep,add,clash")).split())
    assert text.count("this has ties") == 1


@pytest.mark.parametrize("names", [5, [5]])
def test_constraints_are_chosen_by_name(names):
    with pytest.raises(mlverify.InputError, match="constraint"):
        mlverify.typology("m.mlv", constraints=names)


def test_a_rule_with_no_name_is_shown_in_the_column_of_rules():
    lines = str(mlverify.show("rule {H -> L / H _} then rule {L -> H / _ #}")).splitlines()
    header = next(line for line in lines if "first applies in" in line)
    assert lines[lines.index(header) + 2].index("H -> L") == header.index("rule")
