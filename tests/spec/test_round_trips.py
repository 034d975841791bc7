"""What is printed reads back, and a spec means the same however an editor saved it."""

import unicodedata

import pytest
from hypothesis import assume, given
from strategies import (
    acceptors,
    cases,
    mixed,
)

import mlverify
from mlverify.model.membership import accepts


def read_back(pattern, folder):
    (folder / "printed.mlv").write_text(mlverify.export(pattern, "mlv"), "utf-8")
    return mlverify.pattern(folder / "printed.mlv")


@given(drawn=cases() | cases(depth=1) | mixed() | acceptors())
def test_a_printed_pattern_has_the_same_words(tmp_path_factory, drawn):
    # An acceptor with no short expression is printed as its file, and these have none.
    assume("att(" not in mlverify.export(drawn.pattern, "mlv"))
    tree = read_back(drawn.pattern, tmp_path_factory.getbasetemp()).tree
    assert tree.alphabet == drawn.tree.alphabet
    assert [word for word in drawn.inventory.words() if accepts(tree, word)] == drawn.members()


@pytest.mark.parametrize(
    ("text", "alphabet"),
    [
        ("~hausa", None),
        ("~hausa & utp", "H L"),
        ("~utp - bemba", "H M"),
        ("hausa | ~utp", "L H 0()"),
        ("learn(karanga, ml, k=5, j=4, exempt=2)", None),
        ("forbid melody {hi}", "A(hi.) B(lo.) C(|hi.lo)"),
        ("/a^n n/ where (n = n)", "a n"),
        ("forbid {s} & forbid ar {<s | s | 1-1>}", "s melody ar"),
        ("weighted(2) {melody melody: 1, H melody: 1}", "H melody"),
    ],
)
def test_awkward_patterns_read_back(tmp_path, text, alphabet):
    pattern = mlverify.pattern(text, alphabet)
    assert mlverify.equiv(pattern, read_back(pattern, tmp_path), bound=7).holds


@pytest.mark.parametrize(("source", "stands_alone"), [("bemba", True), ("/.* H .{6}/", False)])
def test_an_acceptor_reads_back(tmp_path, source, stands_alone):
    (tmp_path / "a b.att").write_text(mlverify.export(source, "att"))
    assert mlverify.equiv(source, read_back(tmp_path / "a b.att", tmp_path))
    assert ("att(" not in mlverify.export(tmp_path / "a b.att", "mlv")) == stands_alone


SPEC = """// Café tones
alphabet H L é
pattern spreading = forbid ar {<H L H | s s ... s s | 1-1 1-2 3-3 3-4>} - /.* é .*/
claim "it's (62)": spreading == no2h
claim spreading is not melody-local(k=2, j=2)
claim "so": HLH not in logic(forall x: H(x) -> last(x))
claim /H^n L^m/ where (n = m - 1) <= utp up to 6
claim éH not in spreading
"""


def curly(text):
    parts = text.replace("'", "’").split('"')
    return "".join(part + "“”"[i % 2] for i, part in enumerate(parts[:-1])) + parts[-1]


SAVED = {
    "BOM and CRLF": SPEC.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": SPEC.replace("\n", "\r").encode(),
    "UTF-16": SPEC.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": curly(SPEC).replace("...", "…").encode("cp1252"),
    "decomposed": unicodedata.normalize("NFD", SPEC).encode(),
    "curly quotes": curly(SPEC).encode(),
    "no-break spaces": SPEC.replace(" ", "\xa0").encode(),
    "tabs": SPEC.replace(" ", "\t").encode(),
    "en dashes": SPEC.replace("-", "–").encode(),
    "arrows": SPEC.replace("->", "→").replace("<=", "≤").encode(),
    "capitals": SPEC.replace("\nclaim", "\nClaim").replace("\npattern", "\nPattern").encode(),
    "indented": SPEC.replace("\n", " \n\n  ").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_spec_as_editors_save_it(tmp_path, name):
    (tmp_path / "a.mlv").write_bytes(SAVED[name])
    assert [result.holds for result in mlverify.check(tmp_path / "a.mlv")] == [True] * 5
