"""Maps through the commands, the JSON and the reports."""

import itertools
from pathlib import Path
from xml.etree import ElementTree

import pytest
import z3

import mlverify

SPEC = """
alphabet H L 0() F(HL) R(LH) Ⓛ(L, floating)
pattern high = {H, R}
pattern underlying = /[H 0]+/
map spread = rule {0 -> H / high _}  // a comment after a context
map shift = rule {H 0 -> 0 H}
map dock = rule {Ⓛ H -> R}
map default = rule {0 -> L}
map idle = rule {0 -> H}
map analysis = spread on underlying then default then idle
"""
MEEUSSEN, ALTERNATING = "rule {H -> L / H _}", "rule left-to-right {H -> L / H _}"


@pytest.fixture(autouse=True)
def spec(cli):
    Path("a.mlv").write_text(SPEC, encoding="utf-8")


def test_derive_gives_each_step(cli):
    done = cli("derive", "a.mlv", "H00", "L0", "--json")
    derived, stopped = done.data["results"]
    assert (done.status, derived["outputs"], stopped["outputs"]) == (0, ["HHL"], [])
    steps = derived["derivations"][0]["steps"]
    assert [(s["rule"], s["form"]) for s in steps] == [
        ("spread", "HH0"),
        ("default", "HHL"),
        ("idle", "HHL"),
    ]
    assert steps[0]["changes"] == [{"start": 2, "length": 1, "becomes": "H"}]
    assert stopped["derivations"][0]["steps"][0]["why"] == "it is not in underlying"


@pytest.mark.parametrize(
    ("map", "word", "marked", "lost", "added"),
    [
        ("a.mlv:spread", "H00", "H[H]0", 0, 1),
        ("a.mlv:shift", "H00", "[0H]0", 1, 1),
        ("a.mlv:dock", "ⓁH", "[R]", 0, 1),
        ("rule {ε -> L / H _ H, L -> ε / _ #}", "HHL", "H[L]H[ε]", 1, 1),
        ("rule {H L H -> H H H}", "HLH", "H[H]H", 1, 1),
    ],
)
def test_changes_are_marked_in_every_format(cli, map, word, marked, lost, added):
    reports = [f"--report=d.{extension}" for extension in ("md", "html", "svg", "tex")]
    out = cli("derive", map, word, *reports).out
    assert marked in out
    assert (out.count("‡"), sum(out.count(stroke) for stroke in "⋮⋰⋱")) == (lost, added)
    assert Path("d.md").read_text("utf-8").count("‡") == lost
    assert Path("d.html").read_text("utf-8").count('stroke-dasharray="3 4"') == added
    assert Path("d.tex").read_text("utf-8").count("[densely dashed]") == added
    paths = list(ElementTree.parse("d.svg").iter("{http://www.w3.org/2000/svg}path"))
    assert sum("stroke-dasharray" in path.attrib for path in paths) == added


def test_a_long_list_gives_what_the_rules_give():
    words = ["".join(each) for each in itertools.product("HL0", repeat=6)]
    analysis = mlverify.mapping("a.mlv:analysis")
    alone = [mlverify.derive(analysis, word)[0].outputs for word in words[::7]]
    assert [each.outputs for each in mlverify.derive(analysis, *words)][::7] == alone
    assert analysis.outputs(words)[::7] == alone
    assert [] in alone and ["HHHHHH"] in alone


def test_a_form_that_was_not_read_has_no_answer(cli):
    Path("list.txt").write_text("bábá\nbàbá\nbaꜞbá\n", encoding="utf-8")
    done = cli("derive", MEEUSSEN, "list.txt", "--json")
    assert [each["outputs"] for each in done.data["results"]] == [["HL"], ["LH"], None]
    assert done.status == 3
    assert "1 not read" in " ".join(cli("derive", MEEUSSEN, "list.txt").out.split())


def test_two_maps_differ_on_the_simplest_input(cli):
    done = cli("equiv", MEEUSSEN, ALTERNATING, "--json")
    witness = done.first["witness"]
    assert (done.status, witness["word"]) == (1, "HHH")
    assert (witness["left_outputs"], witness["right_outputs"]) == (["HLL"], ["HLH"])
    assert "H[LL]" in (out := cli("equiv", MEEUSSEN, ALTERNATING).out) and "H[L]H" in out


def test_a_bad_output_shows_its_derivation_and_the_constraint(cli):
    Path("b.mlv").write_text(SPEC + "claim analysis(underlying) <= forbid {HHL}", "utf-8")
    witness = cli("check", "b.mlv", "--json").first["witness"]
    assert (witness["word"], witness["input"]) == ("HHL", "H00")
    assert witness["violations"][0]["constraint"] == "HHL"
    assert "H[H]0" in cli("check", "b.mlv").out


def test_every_wrong_row_is_named(cli):
    rows = "UR,SR,gloss\nbábá,bábà,one\nbábábá,bábàbá,<two> & [b]\nbàbà,bábà,three\n"
    Path("v.csv").write_text(rows, encoding="utf-8")
    arguments = "subset", 'pairs("v.csv", from="UR", to="SR")', MEEUSSEN
    wrong = cli(*arguments, "--json").first["witness"]["wrong"]
    assert [(w["line"], w["gloss"], w["expected"], w["derived"]) for w in wrong] == [
        (4, "three", "HL", ["LL"]),
        (3, "<two> & [b]", "HLH", ["HLL"]),
    ]
    assert "<two> & [b]" in cli(*arguments, "--report", "r.html").out
    assert "&lt;two&gt; &amp; [b]" in Path("r.html").read_text("utf-8")


def test_show(cli):
    found = cli("show", "a.mlv:analysis", "--json").first
    assert found["never_apply"] == ["0 -> H"]
    relations = {(i["first"], i["relation"], i["second"], i["word"]) for i in found["interactions"]}
    assert ("spread", "counterbleeding", "default", "H0") in relations
    assert ("default", "bleeding", "idle", "0") in relations
    assert found["idempotent"] is False  # an output with L is not underlying
    assert [check["holds"] for check in found["checks"]] == [False, True]
    assert cli("show", ALTERNATING, "--json").first["idempotent"] is True
    assert "never applies" in cli("show", "a.mlv:analysis").out


def test_classify(cli):
    found = {r["question"]: r for r in cli("classify", ALTERNATING, "--json").data["results"]}
    assert found["left-output-strictly-local"]["parameters"] == {"k": 2}
    assert len(found["input-strictly-local"]["witness"]["families"]) == 2
    assert cli("classify", MEEUSSEN, "--class", "isl", "-k", 1).status == 1
    assert cli("classify", MEEUSSEN, "utp").status == 0
    assert "no class of maps" in cli("classify", MEEUSSEN, "--class", "sl").err
    assert "a map is wanted" in cli("classify", "utp", "--class", "isl").err


@pytest.mark.parametrize(
    "map",
    [
        "analysis",
        "shift then (default on forbid {HH}) then dock",
        "rule tier(H, L) right-to-left {H -> L / _ (H | #)}",
        "rule melody {L -> ε / _ #}",
        "rule {ε -> L L / (# | H) _ H, 0+ -> ε}",
        "rule logic {x -> H if exists y: y < x and H(y)}",
        "{H0 -> HH, L -> ε} then spread",
    ],
)
@pytest.mark.parametrize("to", ["mlv", "att"])
def test_an_exported_map_reads_back(cli, map, to):
    Path("b.mlv").write_text(f"{SPEC}map it = {map}", encoding="utf-8")
    assert cli("export", "b.mlv:it", "--to", to, "-o", f"out.{to}").status == 0
    assert mlverify.equiv("b.mlv:it", f"out.{to}", engine="automata")


@pytest.mark.parametrize(
    "pattern",
    [
        "analysis(/H 0*/)",
        "sources(analysis, /H+/)",
        "associate({HL, LH}, right-to-left, rest=0)",
        "/high+ 0/",
    ],
)
def test_a_pattern_from_a_map_is_exported_like_any_other(cli, pattern):
    Path("b.mlv").write_text(f"{SPEC}pattern it = {pattern}", encoding="utf-8")
    assert cli("export", "b.mlv", "--to", "mlv", "-o", "out.mlv").status == 0
    assert mlverify.equiv("b.mlv", "out.mlv")
    assert cli("show", "b.mlv").status == 0
    solver = z3.Solver()
    solver.from_string(mlverify.export("b.mlv", "fol", bound=2))
    assert solver.check() == z3.sat


def test_dot_labels_each_arc_with_its_output():
    assert '"H:L"' in mlverify.export(MEEUSSEN, "dot")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("derive", "utp", "H"), "a map is wanted"),
        (("judge", MEEUSSEN, "H"), "a pattern is wanted"),
        (("equiv", MEEUSSEN, "utp"), "one side is a map and the other a pattern"),
        (("export", MEEUSSEN, "--to", "smt2"), "smt2 is for patterns"),
        (("equiv", MEEUSSEN, MEEUSSEN, "--over-ars", "--bound", 3), "not over ARs"),
        (("derive", MEEUSSEN, "HX"), "unknown symbol"),
    ],
)
def test_bad_input(cli, arguments, message):
    done = cli(*arguments)
    assert done.status == 2 and message in done.err


def test_a_comment_after_a_rule_is_no_part_of_the_claim(cli):
    Path("b.mlv").write_text(f"claim {MEEUSSEN} != {ALTERNATING} // why", encoding="utf-8")
    assert cli("check", "b.mlv", "--json").first["subject"] == f"{MEEUSSEN} != {ALTERNATING}"
