"""Each command's exit status and JSON, as the manual gives them."""

import shutil
import subprocess
from pathlib import Path

import pytest
import z3

KEYS = {"subject", "question", "holds", "exact", "bound", "engine", "parameters", "witness"}
HARD = "~/.* H .{24}/"  # its automaton has 2²⁵ states


@pytest.mark.parametrize(
    ("arguments", "status", "expected"),
    [
        (["equiv", "utp", "forbid melody {HLH}"], 0, {"exact": True, "engine": "automata"}),
        (["equiv", "utp", "forbid melody {HLH}", "--bound", 9], 0, {"bound": {"length": 9}}),
        (["equiv", "utp", "utp", "--engine", "smt"], 0, {"exact": False, "bound": {"length": 32}}),
        (["equiv", "utp", "utp", "--bound", 9, "--require-exact"], 3, {"holds": None}),
        (["equiv", "bemba", "utp"], 1, {"left_only": "HLH", "right_only": "HL", "engine": "smt"}),
        (["equiv", "utp - {H}", "utp - /L{40}/"], 1, {"left_only": "L" * 40, "right_only": "H"}),
        (["subset", "arigibi", "utp"], 0, {"holds": True, "exact": True}),
        (["subset", "forbid {HH, LL} & forbid melody {HLH}", "utp"], 0, {"needs": ["melody HLH"]}),
        (["classify", "bemba", "--class", "ml"], 0, {"parameters": {"front": [[4, 3]]}}),
        (["classify", "no2h", "--class", "ml", "--bound", 24], 1, {"bound": {"k": 4, "j": 4}}),
        (["classify", "arigibi", "--class", "tsl"], 0, {"parameters": {"k": 2, "tier": ["H"]}}),
        (["classify", "utp", "--class", "sl", "-k", 9, "--bound", 5], 3, {"holds": None}),
        (["classify", "utp"], 0, {"question": "finite", "holds": False}),
        (["closure", "kagoshima", "--ssc", "-k", 3], 0, {"exact": True}),
        (["closure", "no2h", "--mssc", "-k", 3, "-j", 3], 1, {"exact": True}),
        (["judge", "utp", "LHHL", "HLH"], 1, {"holds": True, "engine": "direct"}),
        (["judge", "/55 21*/", "55.21", "--alphabet", "55 21"], 0, {"holds": True}),
        (["contains", "FH", "<H L | s | 1-1 2-1>"], 0, {"engine": "smt"}),
        (["contains", "HLH", "<H L | s | 1-1 2-1>"], 1, {"witness": None}),
        (["equiv", "midpoint", "utp", "--engine", "automata"], 3, {"holds": None}),
        (
            ["closure", HARD, "--ssc", "-k", 9, "--engine", "automata", "--timeout", 0.05],
            3,
            {"holds": None},
        ),
    ],
)
def test_questions(cli, arguments, status, expected):
    done = cli(*arguments, "--json")
    assert done.status == status
    assert done.data["format"] == 1
    assert done.first.keys() >= KEYS
    assert {key: done.first[key] for key in expected} == expected
    plain = cli(*arguments)
    assert (plain.status, plain.err) == (status, "")
    assert max(map(len, plain.out.splitlines())) <= 80


def test_witness_forms(cli):
    family = cli("classify", "no2h", "--class", "ml", "--json").first["witness"]["family"]
    assert family == "HH(L)^nHH"
    assert cli("subset", f"/{family}/ where (n >= 1)", "~no2h").status == 0
    closure = cli("closure", "no2h", "--mssc", "-k", 3, "-j", 3, "--json").first
    assert closure["witness"]["word"] == "HHLHH"
    assert [clause["holds"] for clause in closure["clauses"]] == [True, False]
    dotted = cli("subset", "/55+ 21/", "{55.21}", "--alphabet", "55 21", "--json")
    assert dotted.first["witness"]["word"] == "55.55.21"
    floats = ["forbid ar {<L H | s | 1-1 2-1>}", "forbid ar {<H L H | s | 1-1 3-1>}"]
    over = cli("subset", *floats, "--over-ars", "--bound", 4, "--json").first["witness"]
    assert over["ar"] == "<H L H | σ | 1-1 3-1>"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "start with a command"),
        (["eqiv", "a", "b"], "did you mean equiv?"),
        (["equiv", "bemba"], "required"),
        (["equiv", "bembo", "utp"], "did you mean bemba?"),
        (["equiv", "utp", "utp", "--bound", 0], "from 1 up"),
        (["equiv", "utp", "utp", "--bound", 10**9], "limit of 5,000"),
        (["equiv", "utp", "utp", "--timeout", "nan"], "time-out"),
        (["equiv", "missing.mlv", "utp"], "cannot read"),
        (["equiv", "list.csv", "utp"], 'words("list.csv")'),
        (["equiv", "utp", "utp", "--report", "r.pdf"], ".html"),
        (["equiv", "utp", "utp", "--report", "no/such/r.md"], "no such folder"),
        (["classify", "utp", "--class", "lt", "--bound", 9], "no bounded test"),
        (["classify", "utp", "--class", "star-fre"], "did you mean star-free?"),
        (["closure", "utp", "--mssc", "-k", 3], "needs -j"),
        (["judge", "utp", "HXL"], "unknown symbol 'X'"),
        (["check", "."], "no claims"),
        (["learn", "utp", "--class", "sl", "-j", 3], "takes no j"),
        (["export", "midpoint", "--to", "att"], "no automaton"),
    ],
)
def test_bad_input(cli, arguments, message):
    done = cli(*arguments)
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert message in cli(*arguments, "--json").data["error"]


def test_an_error_points_at_its_place(cli):
    Path("a.mlv").write_text("pattern a = /H/\n\tclaim a == forbid {HH, HX}\n")
    first, line, caret = cli("check", "a.mlv").err.splitlines()
    assert first.startswith("error: a.mlv:2:26: unknown symbol")
    assert line[caret.index("^")] == "X"


def test_a_failure_outranks_no_answer_and_a_time_out_stops_one_claim_only(cli):
    Path("a.mlv").write_text(f"claim {HARD} is star-free\nclaim H in utp\nclaim HLH in utp\n")
    done = cli("check", "a.mlv", "--timeout", 0.3, "--json")
    assert [result["holds"] for result in done.data["results"]] == [None, True, False]
    assert done.status == 1


def test_a_lying_engine_is_an_internal_error(cli, monkeypatch):
    monkeypatch.delenv("MLVERIFY_TRACEBACK", raising=False)
    monkeypatch.setattr("mlverify.verify.compare.words_only_in", lambda *_: [("H",), None])
    done = cli("equiv", "utp", "utp", "--json")
    assert done.status == 4
    assert "results" not in done.data


def test_from_a_list_to_a_verified_grammar(cli):
    Path("sample.txt").write_text("LHHL\nHLL\nLLHLL\nH\nHH\nLLLH\n")
    learned = cli("learn", "sample.txt", "--class", "ml", "-o", "g.mlv", "--json").first
    assert set(learned["constraints"]) == {"#L#", "HHH", "HLH", "melody #L#", "melody HLH"}
    assert cli("equiv", "g.mlv", "prinmi").status == 0
    assert cli("check", "g.mlv").status == 0
    smaller = cli("learn", "sample.txt", "--class", "ml", "--minimise", "--json").first
    assert len(smaller["constraints"]) == 3
    assert cli("sample", "prinmi", "--words", "sample.txt", "--json").first["words"] == []


def test_judging_a_word_list_names_its_entries(cli):
    Path("w.csv").write_text("form,gloss\nbábà,one\nbábàbá,two\nbâ,three\n", encoding="utf-8")
    results = cli("judge", "utp", "w.csv", "--json").data["results"]
    assert [(r["line"], r["holds"]) for r in results] == [(2, True), (3, False), (4, False)]
    assert "two" in cli("judge", "utp", "w.csv").out
    tones = cli("tones", "w.csv", "--json").data["results"]
    assert [r["tones"] for r in tones] == [["H", "L"], ["H", "L", "H"], ["F"]]


def test_a_pattern_outside_the_class_gets_the_tightest_grammar(cli):
    done = cli("grammar", "no2h", "-o", "g.mlv", "--json")
    assert done.status == 1
    assert [check["holds"] for check in done.first["checks"]] == [False, True, False]
    assert cli("subset", "no2h", "g.mlv").status == 0


@pytest.mark.parametrize("to", ["att", "mlv"])
@pytest.mark.parametrize("name", ["bemba", "chuave", "hausa", "no2h"])
def test_an_export_reads_back(cli, name, to):
    assert cli("export", name, "--to", to, "-o", f"p.{to}").status == 0
    assert cli("equiv", name, f"p.{to}").status == 0


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (["utp - forbid melody {HLH}"], "unsat"),
        (["bemba - utp"], "sat"),
        (["~forbid ar {<H H | | >}", "--over-ars", "--bound", 4], "unsat"),
        (["/50% é\\/", "--alphabet", "50% é\\"], "sat"),
    ],
)
def test_an_smt2_export_runs_in_z3(cli, arguments, answer):
    cli("export", *arguments, "--to", "smt2", "-o", "q.smt2")
    solver = z3.Solver()
    solver.from_file("q.smt2")
    assert str(solver.check()) == answer
    if binary := shutil.which("z3"):
        assert (
            subprocess.run([binary, "q.smt2"], capture_output=True, text=True).stdout
            == answer + "\n"
        )


@pytest.mark.parametrize(
    "arguments",
    [
        ["learn", "w.txt", "--class", "sl", "-o", "w.txt"],
        ["learn", "w.txt", "--class", "sl", "--report", "./w.txt"],
        ["equiv", 'words("w.txt")', "utp", "--report", "w.txt"],
        ["check", "a.mlv", "--report", "w.txt"],
        ["classify", "a.mlv", "utp", "--jobs", 2, "--report", "w.txt"],
        ["grammar", "a.mlv", "-o", "a.mlv"],
        ["learn", "missing.txt", "--class", "sl", "-o", "a.mlv"],
        ["grammar", HARD, "--timeout", 0.05, "-o", "a.mlv", "--report", "w.txt"],
    ],
)
def test_no_file_is_harmed(cli, arguments):
    files = {"w.txt": "HL\nLH\n", "a.mlv": 'pattern a = words("w.txt")\nclaim a <= utp\n'}
    for name, text in files.items():
        Path(name).write_text(text)
    assert cli(*arguments).status in (2, 3)
    assert {path.name: path.read_text() for path in Path().iterdir()} == files


@pytest.mark.parametrize(
    "arguments",
    [
        ["equiv", "bemba", "utp"],
        ["classify", "utp", "bemba"],
        ["closure", "no2h", "--mssc", "-k", 2, "-j", 2],
        ["judge", "utp", "HLH"],
        ["contains", "FH", "<L H | | >"],
        ["tones", "w.txt"],
        ["learn", "w.txt", "--class", "maxent"],
        ["learn", "w.txt", "--class", "ar", "--edges"],
        ["grammar", "prinmi"],
        ["sample", "utp", "bemba"],
        ["show", "forbid {H, L}"],
        ["show", "midpoint", "--bound", 12],
    ],
)
def test_every_command_writes_every_report_the_same_each_time(cli, arguments):
    Path("w.txt").write_text("HL\nLH\nHHL\n")
    names = [f"r.{extension}" for extension in ("txt", "html", "md", "tex", "svg")]
    options = [word for name in names for word in ("--report", name)]
    runs = []
    for _ in range(2):
        assert cli(*arguments, *options).status in (0, 1)
        runs.append([Path(name).read_bytes() for name in names])
    assert runs[0] == runs[1]
    assert f"mlverify {arguments[0]}".encode() in runs[0][0]


def test_a_grammar_learned_from_a_file_keeps_the_expansions_that_it_assumed(cli):
    Path("h.att").write_text("0 0 F\n0 0 x\n0\n")  # beside x, F is taken for a level tone
    done = cli("equiv", 'learn(att("h.att"), ml)', "hausa")
    assert (done.status, "two different expansions" in done.err) == (2, True)


def test_a_stray_counter_is_a_slip(cli):
    assert "k is in the condition" in cli("show", "/L^n H^m/ where (n = k)").err
    assert cli("equiv", "/H^n/ where (n = 2k)", "/(HH)+/", "--bound", 12).status == 0
