import io
import os
import re
import shutil
import subprocess
import sys
import unicodedata
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from report import samples
from report.samples import AWKWARD
from rich.cells import cell_len
from rich.console import Console

from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place
from mlverify.model.findings import Run
from mlverify.model.pattern import Listed, named
from mlverify.model.questions import Membership
from mlverify.report.compose import document
from mlverify.report.document import Document, Item, Paragraph, Span, Table
from mlverify.report.html import fragment
from mlverify.report.inline import visible
from mlverify.report.outputs import FORMATS, render, report
from mlverify.report.terminal import renderable
from mlverify.verify.membership import member

RUNS = samples.all_runs()


def squeezed(text):
    return "".join(text.split())


def on_terminal(report, columns=80, encoding="utf-8", colour=False):
    file = io.TextIOWrapper(io.BytesIO(), encoding, errors="backslashreplace", newline="")
    Console(
        file=file, width=columns, force_terminal=colour, color_system="standard" if colour else None
    ).print(renderable(report), crop=False)
    file.seek(0)
    return file.read()


def html_text(source):
    found = []
    parser = HTMLParser()
    parser.handle_data = found.append
    parser.feed(re.sub("(?s)<style>.*?</style>", "", source))
    return "".join(found)


def markdown_text(source):
    return html_text(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))


READERS = {
    "terminal": lambda d: on_terminal(d, 300),
    "colour": lambda d: re.sub("\x1b\\[[0-9;]*m", "", on_terminal(d, 300, colour=True)),
    "notebook": lambda d: html_text(fragment(d)),
    ".txt": lambda d: render(d, ".txt"),
    ".html": lambda d: html_text(render(d, ".html")),
    ".md": lambda d: markdown_text(render(d, ".md")),
    ".svg": lambda d: "".join(ElementTree.fromstring(render(d, ".svg").encode()).itertext()),
}


def places(text):
    """The text as a label, a claim, a pattern's name, a symbol, a gloss, a note and a command."""
    alphabet = Alphabet.of([text])
    judged = member((text,), alphabet, named(text, Listed(alphabet, frozenset())), samples.EXACT)
    holds = samples.verdicts()[0]
    grammar = samples.learn_run().findings[0]
    return [
        Run("check", (replace(holds, label=text),)),
        Run("check", (replace(holds, subject=text),)),
        Run("check", (replace(holds, place=Place(text, 1)),)),
        Run("judge", (judged.answering(Membership()),)),
        Run("tones", (replace(samples.lexicon(), entries=samples.lexicon([text]).entries[:1]),)),
        samples.learn_run(samples.lexicon([text])),
        Run("learn", (replace(grammar, checks=(replace(holds, subject=text),)),)),
        Run("check", (), notes=(text,)),
    ]


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("text", [*AWKWARD, "1. x", "- y", "# z", "a\\|b", "```"])
def test_users_text_stays_text(reader, text):
    for run in places(text):
        shown = READERS[reader](document(run))
        if run.command != "tones" or len(text) < 30:  # a narrow column wraps among the others
            assert squeezed(visible(text)) in squeezed(shown)
        assert "\x1b" not in shown
        assert "\x07" not in shown


@given(st.text("ab1 \\`*_[]<>|~$&#!()-+=.:;\"'/\n\x1b", min_size=1, max_size=12))
def test_any_text_survives_markdown(text):
    word = Span(text, "code")
    body = [
        Paragraph(text),
        Paragraph(("x ", word)),
        Table(("h", "h"), [(text, word)]),
        Item("fails", "no", text, body=[Paragraph("x")]),
    ]
    found = markdown_text(render(Document("t", [], body, []), ".md"))
    assert squeezed(found) == squeezed("t {0} x {0} h h {0} {0} ✗ no: {0} x".format(visible(text)))


@pytest.mark.parametrize("columns", [80, 50])
def test_the_terminal_keeps_to_its_width(columns):
    long = replace(samples.verdicts()[2], label="x" * 200 + " 中文" * 30)
    for run in [*RUNS, Run("check", (long,))]:
        assert max(map(cell_len, on_terminal(document(run), columns).splitlines())) <= columns


def test_an_ascii_console_gets_ascii_drawings():
    for run in RUNS[:4]:
        shown = on_terminal(document(run, verbose=True), encoding="ascii")
        assert "\\u" not in shown
        assert "\\x" not in shown
    assert "[s] [s]" in on_terminal(document(RUNS[0]), encoding="ascii")


def test_the_same_input_gives_the_same_bytes():
    program = (
        "from hashlib import sha1; from report.samples import all_runs\n"
        "from mlverify.report.compose import document\n"
        "from mlverify.report.outputs import FORMATS, render\n"
        "files = [render(document(run), e) for run in all_runs() for e in FORMATS]\n"
        "import sys; assert 'rich' not in sys.modules\n"
        "print(sha1(''.join(files).encode()).hexdigest())"
    )
    digests = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=Path(__file__).parent.parent,
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in "12"
    }
    assert len(digests) == 1


def test_every_file_says_how_to_repeat_it():
    for extension in FORMATS:
        assert "mlverify check specs" in render(document(RUNS[0]), extension.upper())
    with pytest.raises(InputError, match=r"\.txt, \.html"):
        report(RUNS[0], Path("a.pdf"))


def test_html_stands_alone_with_failures_open():
    page = render(document(RUNS[0]), ".html")
    assert not re.search(r"https?:|src=|url\(|<script|<link", page)
    assert page.index("14 claims") < page.index('class="item')
    assert re.search('class="item holds"[^>]*><details>', page)
    assert not re.search('class="item fails"[^>]*><details>', page)
    # Evidence follows its switch and is not inside it, or some browsers would not print it.
    assert page.count("<details") == page.count("</summary></details>")
    assert set(re.findall('href="#([^"]*)"', page)) < set(re.findall(' id="([^"]*)"', page))


def test_a_fragment_styles_nothing_outside_itself():
    styles = re.search("(?s)<style>(.*)</style>", fragment(document(RUNS[0])))[1]
    rules = re.findall(r"([^{};]+)\{", re.sub(r":is\(.*?\)", "", styles))
    selectors = [part.strip() for rule in rules if "@" not in rule for part in rule.split(",")]
    assert len(selectors) > 20
    assert all(selector.startswith(".mlverify") for selector in selectors)


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex", "xelatex"])
def test_latex_compiles_and_loses_no_character(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"{engine} or pdftotext is absent")
    odd = (*AWKWARD, "ɓɛ̃́ː ụ̀ a᷄ ꜜa ²¹ λ 中 [x] * 100%", "H" * 300, "\u0301\u00a0\u200d\u00ad")
    runs = [*RUNS[1:3], samples.learn_run(), Run("tones", (samples.lexicon(odd * 5),))]
    runs += [run for text in AWKWARD for run in places(text)[:4]]
    body = [block for run in runs for block in document(run).body[:9]]
    (tmp_path / "r.tex").write_text(render(Document("All", [], body, []), ".tex"), "utf-8")
    command = [engine, "-interaction=nonstopmode", "-halt-on-error", "r.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "r.log").read_text("utf-8", "replace")
    assert not re.findall("(?m)^!.*|Missing character.*", log)
    shown = subprocess.check_output(["pdftotext", "r.pdf", "-"], cwd=tmp_path).decode()
    shown = squeezed(unicodedata.normalize("NFC", shown))
    for text in ("<b>x</b> [red]y 50% a_b", "*c* $d$ {e} \\f #g &amp;", "--j", "\\x1b[31mred"):
        assert squeezed(text) in shown
    assert "中" in shown or "U+4E2D" in shown


def test_a_figure_compiles_by_itself(tmp_path):
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is absent")
    pattern = r"(?s)\\begin\{tikzpicture}.*?\\end\{tikzpicture}"
    claims, classes = (re.findall(pattern, render(document(RUNS[i]), ".tex")) for i in (0, 2))
    figures = [*claims, classes[0]]
    paper = r"\documentclass{article}\usepackage{tikz,amssymb}\begin{document}%s\end{document}"
    (tmp_path / "r.tex").write_text(paper % "\n\n".join(figures), "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "r.tex"]
    subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
