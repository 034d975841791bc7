"""AT&T files as the finite-state tools write them, and back again."""

import shutil
import subprocess
from html import unescape

import pytest
from class_oracles import machine, words

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.formats.att.reading import Dialect, read_machine
from mlverify.formats.att.writing import write_att
from mlverify.formats.dot import write_dot
from mlverify.model.alphabet import DEFAULT, Alphabet
from mlverify.model.errors import InputError
from mlverify.model.membership import accepts
from mlverify.model.pattern import named
from mlverify.model.rules import Transduction

PLATEAU = machine("HL", [[1, 0], [1, 2], [3, 2], [3, 3]], [True, True, True, False])


@pytest.fixture
def read(tmp_path):
    def read(text, alphabet=None, table=None, **given):
        (tmp_path / "a.att").write_bytes(text.encode())
        if table:
            (tmp_path / "a.syms").write_text(table)
        return read_machine(tmp_path / "a.att", alphabet, Dialect(**given))

    return read


def members(acceptor):
    return {"".join(w) for w in words(acceptor.alphabet.names, 3, 0) if accepts(acceptor, w)}


@pytest.mark.parametrize(
    "text",
    [
        "0 1 H\n1 2 L\n2",
        "0\t1\tH\tH\r\n\r\n1\t2\tL\tL\t\r\n2\r\n",
        "\ufeff 0\t1 H H\n01   2\tL L\n2\n",
        "7 0 H\n0 3 L\n3\n",
        "0 1 H 0.5\n1 2 L -1e-3\n2 1.5\n",
        "0 1 H 2\n1 2 L\n2 0\n",
        "0 1 H H 1\n1 2 L L\n1 2 H H Infinity\n2\n1 Infinity\n",
        "1\t2\tL\tL\t0.000000\n0\t1\tH\tH\t0.000000\n2\t0.000000\n",
        "0 1 <eps>\n1 0 <EPS>\n1 2 H\n2 3 <epsilon>\n3 4 L\n4 5 ε\n5\n",
        "0 1 @0@ @_EPSILON_SYMBOL_@\n1 2 H H\n2 3 L L\n3\n",
        "0 1 H\n0 2 H\n1 3 H\n2 4 L\n4\n",
        "1\t2\tL\tL\t0.0\n0\t1\tH\tH\t0.0\n2\t0.0\n",
        "1\t2\tL\tL\t1.5\n0\t1\tH\tH\t0.5\n2\t0.5\n",
        "1\t0\tH\tH\t1.5\n0\t2\tL\tL\t0.5\n2\t0.5\n",
        "3\t0\t@0@\t@0@\n0\t1\tH\tH\n1\t2\tL\tL\n2\n",
        "1\t2\t\t\t0.0\n0\t1\tH\tH\t0.0\n2\t3\tL\tL\t0.0\n3\t0.0\n",
        "0\t1\tH\tH\n1\t2\t\t\n2\t3\tL\tL\n3\n",
        "0\t1\tH\tH\t0.0\n1\t2\tL\tL\t0.0\n2\t0.0\t\t\t\n",
        "0 1 72 72\n1 2 0 0\n2 3 76 76\n3\n",
    ],
)
def test_spellings_of_one_language(read, text):
    assert members(read(text)) == {"HL"}


def test_a_symbol_table_names_and_orders_the_symbols(read):
    table = "nothing 0\nz 1\na 2\nunused 3\n"
    for text in ("0 1 2\n1 2 0\n2 3 1\n3\n", "0 1 a\n1 2 nothing\n2 3 z\n3\n"):
        acceptor = read(text, table=table)
        assert (members(acceptor), acceptor.alphabet.names) == ({"az"}, ("z", "a", "unused"))


def test_the_alphabet(read):
    assert read("0 1 L\n0 1 H\n1").alphabet == DEFAULT
    assert read("0 1 F\n0 1 H\n1").alphabet["F"].tones == ("H", "L")
    assert read("0 1 x\n0 1 H\n1", Alphabet.of("LH")).alphabet.names == ("L", "H", "x")
    assert members(read("0 1 0\n1 2 1\n2", Alphabet.of("01"))) == {"01"}
    assert members(read("0 1 55\n1 2 21\n2")) == {"5521"}
    assert members(read("0\t1\t \t \n1\t2\t@_SPACE_@\t@_SPACE_@\n2")) == {"␣␣"}


def test_identity_is_every_other_symbol(read):
    text = "0 1 {0} {0}\n1 2 @_IDENTITY_SYMBOL_@ @_IDENTITY_SYMBOL_@\n2"
    assert members(read(text.format("H"))) == {"HL"}
    assert members(read(text.format("H"), Alphabet.of("HML"))) == {"HM", "HL"}
    assert members(read(text.format("a"))) == {"a?"}


@pytest.mark.parametrize(
    ("text", "table", "cause"),
    [
        ("0 1 @_UNKNOWN_SYMBOL_@ @_UNKNOWN_SYMBOL_@\n1", None, "no function"),
        ("0 1 H 1\n1", None, "either this is a transducer.*or 1 is a weight"),
        ("0 1 0\n1 2 1\n2", None, "label 0 is the empty string to OpenFst"),
        ("0 1 1\n1", "<eps> 0\n2 1\n1 2\n", "symbols of the symbol table or their numbers"),
        ("0 1 7\n1", "<eps> 0\nH 1\n", "7 is not in the symbol table"),
        ("0 1 1\n1", "H\n", "a.syms:1: a line of a symbol table"),
        ("My automaton\n0 1 H\n1", None, "a.att:1: expected the number of a state"),
        ("0 1 H\n1 H", None, "expected a weight"),
        ("0 1 H\n1\n--\n0\n", None, "several automata"),
        ("0 1 @P.X.Y@\n1", None, "flag diacritic"),
        ("0 1 H H 0 0\n1", None, "three to five columns"),
        ("\n", None, "empty"),
        ("0\t1\tH\tH\n1\t2\t\t\n", None, "empty label, or a final state"),
        ("1 1 L\n0 1 H\n1", None, r"start=1\) or att\(…, start=0"),
        ("1 0 L L 0.5\n0 1 H H 0.5\n1 0.5", None, "start=1"),
        ("1 0 H H 1.0\n0 2 L L 1.0\n2 1.0", None, "start=1"),
        ("0 0 . .\n0 1 H H\n1", None, "dot=wildcard"),
    ],
)
def test_refusals_name_their_cause(read, text, table, cause):
    with pytest.raises(InputError, match=cause):
        read(text, table=table)


@pytest.mark.parametrize(
    "text",
    ["0 1 H H\n1 2 H L\n2", "0 1 H @0@\n1", "0\t1\tH\t\t0.0\n1\t0.0", "0\t1\t\tH\t0.0\n1\t0.0"],
)
def test_an_arc_that_rewrites_makes_a_transducer(read, text):
    assert isinstance(read(text), Transduction)


def test_settings_decide_what_is_unclear(read):
    assert members(read("1 1 L\n0 1 H\n1", start="0")) == {"H", "HL", "HLL"}
    assert members(read("1 1 L\n0 1 H\n1", start="1")) == {"", "L", "LL", "LLL"}
    assert members(read("0 1 . .\n1 2 H H\n2", dot="wildcard")) == {"LH"}
    assert members(read("0 1 . .\n1 2 H H\n2", dot="symbol")) == {".H"}
    assert members(read("0\t1\t.\t.\t0.0\n1\t2\t\\.\t\\.\t0.0\n2\t0.0")) == {"?."}
    with pytest.raises(InputError, match="no state 5"):
        read("0 1 H\n1", start="5")


@pytest.mark.parametrize("expression", ["H L* H", "(H L)+ H?", "L* H . L", "(H | L L)* L"])
def test_from_pyfoma(read, expression):
    pyfoma = pytest.importorskip("pyfoma")
    acceptor = read(str(pyfoma.FST.re(expression)))
    assert mlverify.equiv(mlverify.Pattern(named("it", acceptor)), f"/{expression}/")


def run(folder, *command, given=None):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, input=given, cwd=folder, capture_output=True, check=True).stdout


@pytest.fixture
def written(tmp_path):
    (tmp_path / "out.att").write_text(write_att(PLATEAU.acceptor("")))
    return tmp_path


@pytest.mark.parametrize("source", ["read att out.att", "regex ~[?* H L+ H ?*];"])
def test_through_foma(written, source):
    run(written, "foma", "-q", "-e", source, "-e", "write att back.att", "-s")
    assert to_dfa(read_machine(written / "back.att")) == PLATEAU.with_empty_word(False)


def test_through_hfst(written, read):
    binary = run(written, "hfst-txt2fst", "out.att")
    assert to_dfa(
        read(run(written, "hfst-fst2txt", given=binary).decode())
    ) == PLATEAU.with_empty_word(False)


@pytest.mark.parametrize("options", [[], ["--acceptor"], ["--show_weight_one"]])
def test_through_openfst(written, read, options):
    table = "<eps> 0\nH 1\nL 2\n"
    (written / "t").write_text(table)
    binary = run(written, "fstcompile", "--isymbols=t", "--osymbols=t", "out.att")
    # Plateauing reads the same backwards, and this brings an epsilon and a new start state.
    binary = run(written, "fstreverse", given=binary)
    text = run(written, "fstprint", *options, given=binary).decode()
    assert to_dfa(read(text, table=table)) == PLATEAU.with_empty_word(False)


@pytest.mark.parametrize("symbols", ["55 21", "0 1", "72 76", "214(214) 0()", "Hː(H,heavy) X(|H)"])
def test_any_symbols_through_the_tools(tmp_path, symbols):
    first, second = (symbol.partition("(")[0] for symbol in symbols.split())
    pattern = mlverify.pattern(f"/{first}+ {second}/", symbols)
    (tmp_path / "out.att").write_text(mlverify.export(pattern, "att"), "utf-8")
    (tmp_path / "t").write_text(mlverify.export(pattern, "syms"), "utf-8")
    compiled = run(tmp_path, "fstcompile", "--isymbols=t", "--osymbols=t", "out.att")
    printed = run(tmp_path, "fstprint", "--isymbols=t", "--osymbols=t", given=compiled)
    (tmp_path / "openfst.att").write_bytes(printed)
    run(tmp_path, "foma", "-q", "-e", "read att out.att", "-e", "write att foma.att", "-s")
    binary = run(tmp_path, "hfst-txt2fst", "out.att")
    (tmp_path / "hfst.att").write_bytes(run(tmp_path, "hfst-fst2txt", given=binary))
    for tool in ("openfst", "foma", "hfst"):
        assert mlverify.equiv(pattern, tmp_path / f"{tool}.att", alphabet=symbols), tool


def test_graphviz_shows_symbols_as_text(tmp_path):
    names = ['"', "\\N", "&lt;", "<b>"]
    drawing = write_dot(machine(names, [[0] * 4], [True]).acceptor(""))
    svg = run(tmp_path, "dot", "-Tsvg", given=drawing.encode()).decode()
    assert f">{', '.join(names)}<" in unescape(svg)
