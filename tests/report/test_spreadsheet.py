import csv
import io
from pathlib import Path

import pytest
from report import samples

import mlverify
from mlverify.report.compose.sheets import NAMES, _sheets
from mlverify.report.spreadsheet import Sheet, write

SPECS = Path(__file__).parents[2] / "specs"


def read(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize("text", ["=1+1", "-ná", "+x", "@a", " =a", "55.20", "1/2", "04", "'=a"])
def test_what_a_spreadsheet_would_change_is_guarded(text):
    assert read(write(Sheet(["a"], [[text]])))[1] == ["'" + text]


@pytest.mark.parametrize("text", ["'yáa", 'a "b", c', "55", "55 21", "HL", "ma55"])
def test_other_text_is_untouched(text):
    assert read(write(Sheet(["a"], [[text]])))[1] == [text]


def test_the_name_of_the_file_picks_the_table(cli):
    Path("list.txt").write_text("ma55\nma55ta55\nki21\n", encoding="utf-8")
    reports = "--report", "my.list.csv", "--report", "my.shapes.csv"
    assert cli("melodies", "list.txt", *reports).status == 0
    assert read(Path("my.list.csv").read_text(encoding="utf-8"))[1][:2] == ["5", "2"]
    assert read(Path("my.shapes.csv").read_text(encoding="utf-8"))[2][:3] == ["5", "2", "55 55"]
    assert "no table of trials" in cli("tones", "list.txt", "--report", "a.trials.csv").err


def test_a_bounded_answer_says_so(cli):
    cli("equiv", "utp", "forbid melody {HLH}", "--bound", "5", "--report", "a.csv")
    row = dict(zip(*read(Path("a.csv").read_text(encoding="utf-8")), strict=True))
    assert (row["holds"], row["exact"]) == ("TRUE", "FALSE")
    assert "up to length 5" in row["worth"]


def test_every_table_is_rectangular(cli):
    Path("pairs.csv").write_text("UR,SR\nHL,HL\n")
    rule = "rule {L -> H / H _}"
    results = [
        mlverify.check(SPECS / "pathologies.mlv"),
        mlverify.subset('pairs("pairs.csv", from="UR", to="SR")', rule),
        mlverify.derive(rule, "HL", ["HLL", "x"]),
        mlverify.show(rule),
        mlverify.learn(["HL", "LH", "HLH"], "auto", tolerate=0),
        mlverify.melodies(["HL", "LH"], by="length"),
        mlverify.compare(["HL"], ["LH"]),
    ]
    filled = set()
    for run in [*samples.all_runs(), *(result.run for result in results)]:
        for name, sheet in _sheets(run).items() if run.findings else ():
            header, *rows = read(write(sheet))
            assert all(len(row) == len(header) for row in rows), name
            filled |= {name} if rows else set()
    assert set(NAMES) - {"exceptions", "correspondences", "languages"} <= filled <= set(NAMES)
