"""The papers' claims all hold, and the committed reports of them are current."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

import mlverify

ROOT = Path(__file__).parent.parent
reports = SimpleNamespace(**runpy.run_path(str(ROOT / "reports" / "build.py")))


def assert_current(folder):
    for path in folder.iterdir():
        committed = (ROOT / "reports" / path.name).read_text(encoding="utf-8")
        assert path.read_text(encoding="utf-8") == committed, "run python reports/build.py"


@pytest.mark.parametrize("name", reports.NAMES)
def test_report(name, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = reports.build(name, tmp_path)
    if name in reports.SPECS:
        assert all(claim.holds and (claim.exact or " up to " in claim.subject) for claim in result)
    assert_current(tmp_path)


def test_figure(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    reports.build_figure(tmp_path)
    assert "HLLH" in (tmp_path / "example.svg").read_text(encoding="utf-8")
    assert_current(tmp_path)


def test_index(tmp_path):
    reports.build_index(tmp_path)
    assert_current(tmp_path)
    assert {path.stem for path in (ROOT / "reports").glob("*.html")} == {"index", *reports.NAMES}


def test_check_with_no_path_runs_the_papers(monkeypatch, tmp_path):
    class Enough(Exception):
        pass

    def first(verdict, total):
        raise Enough(verdict.origin, total)

    monkeypatch.chdir(tmp_path)
    with pytest.raises(Enough) as stop:
        mlverify.check(progress=first)
    claims = sum(path.read_text("utf-8").count("\nclaim ") for path in (ROOT / "specs").iterdir())
    assert stop.value.args[0].startswith("specs/appendix.mlv:")
    assert stop.value.args[1] == claims
