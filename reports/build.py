"""Rebuild the papers' reports: `python reports/build.py`."""

import os
import sys
from dataclasses import replace
from html import escape
from pathlib import Path

import mlverify
from mlverify.formats.files import write_text
from mlverify.report.compose import document
from mlverify.report.document import Document
from mlverify.report.outputs import render
from mlverify.spec.files import Spec

ROOT = Path(__file__).resolve().parent.parent
PATTERNS = "kagoshima utp chuave arigibi prinmi bemba karanga first_last no2h hausa".split()  # noqa: SIM905
SPECS = sorted(path.stem for path in (ROOT / "specs").glob("*.mlv"))

# For each report: what it is about, the command that repeats it, and the call that makes it.
OTHERS = {
    "hierarchy-table": (
        "Every finite-state built-in pattern against every class",
        f"classify {' '.join(PATTERNS)}",
        lambda: mlverify.classify(PATTERNS),
    ),
    "hausa-grammar": (
        "Li's learner on the Hausa shapes, with the evidence for each constraint",
        "learn hausa --class ar --anchor left",
        lambda: mlverify.learn("hausa", "ar", anchor="left"),
    ),
}
NAMES = [*SPECS, *OTHERS]


def about(name):
    if name in OTHERS:
        return OTHERS[name][0]
    return Spec.load(ROOT / "specs" / f"{name}.mlv").claims()[0].surroundings.title


def build(name, folder):
    """From the top of the checkout, so that the reports name specs by relative paths."""
    if name in OTHERS:
        command, result = OTHERS[name][1], OTHERS[name][2]()
    else:
        command, result = f"check specs/{name}.mlv", mlverify.check(f"specs/{name}.mlv")
    page = document(replace(result.run, repeat=f"mlverify {command}"))
    for extension, index in (".md", "README.md"), (".html", "index.html"):
        write_text(folder / f"{name}{extension}", render(replace(page, index=index), extension))
    return result


def build_figure(folder):
    """The README's. It is the report of docs/example.mlv, less the tally and the command."""
    page = document(mlverify.check("docs/example.mlv").run)
    write_text(folder / "example.svg", render(Document(page.title, [], page.body, []), ".svg"))


def build_index(folder):
    intro = (
        "The claims of Jardine, “Melody learning and long-distance phonotactics in tone”, "
        "and of Li, “Learning tonotactic patterns over autosegmental representations”, "
        "as mlverify finds them; and analyses of some well-known tone systems."
    )
    names = sorted(NAMES, key=lambda name: name != "corrections")
    rows = [f"| [{name}]({name}.md) | {about(name)} | [HTML]({name}.html) |" for name in names]
    table = ["| report | about | |", "|---|---|---|", *rows]
    rebuild = "`python reports/build.py` rebuilds them all."
    items = [f'<li><a href="{name}.html">{name}</a>: {escape(about(name))}</li>' for name in names]
    pages = {
        "README.md": ["# Reports", "", intro, "", *table, "", rebuild],
        "index.html": [
            '<!doctype html><html lang="en"><meta charset="utf-8"><title>Reports</title>',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            "<style>html { color-scheme: light dark; font: 1.05rem/1.6 Georgia, serif }",
            "body { max-width: 44rem; margin: 2rem auto; padding: 0 1rem }</style>",
            f"<h1>Reports</h1><p>{intro}</p><ul>",
            *items,
            "</ul></html>",
        ],
    }
    for file, lines in pages.items():
        (folder / file).write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    os.chdir(ROOT)
    for each in sys.argv[1:] or NAMES:
        build(each, ROOT / "reports")
    build_figure(ROOT / "reports")
    build_index(ROOT / "reports")
