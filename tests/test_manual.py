"""The manual's examples run, and print what it shows.

In a `console` block, the lines after a command must appear in its output in that order; `...`
stands for lines left out. A block marked `file=NAME` is saved first, the claims of an `mlv` block
must hold, and a `pycon` block is a doctest. A page that names the outside word lists is
given a copy of them.
"""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^```(\w+)(?: file=(\S+))?\n(.*?)^```", re.S | re.M)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [b for b in blocks if b[1] or b[0] in ("console", "mlv", "pycon")]


@pytest.mark.parametrize("page", [p for p in PAGES if examples(p)], ids=lambda page: page.name)
def test_examples(page, cli, request):
    if "../shared/wordlists" in page.read_text(encoding="utf-8"):
        shutil.copytree(request.getfixturevalue("shared") / "wordlists", ".", dirs_exist_ok=True)
    names = {}
    for language, file, text in examples(page):
        if file:
            Path(file).write_text(text, encoding="utf-8")
        elif language == "mlv":
            Path("example.mlv").write_text(text, encoding="utf-8")
            assert cli("check", "example.mlv").status == 0
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        else:
            for command, shown in re.findall(r"^\$ mlverify (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                done = cli(*shlex.split(command))
                printed = iter((done.out + done.err).splitlines())
                assert done.status in (0, 1) or shown, done.err
                for line in filter(None, shown.splitlines()):
                    assert line.strip() == "..." or line in printed, done.out + done.err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
