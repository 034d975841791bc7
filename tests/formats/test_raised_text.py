"""Digits that .ods and .xls raise or lower by formatting."""

import struct
import zipfile

import pytest

import mlverify
from mlverify.formats.wordlist.raised import spelt_out

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "text", "table")
)


def ods(path, up, down):
    styles = "".join(
        f'<style:style style:name="{name}" style:family="text">'
        f'<style:text-properties style:text-position="{position}"/></style:style>'
        for name, position in (("T1", up), ("T2", down), ("T3", "0% 100%"))
    )
    cell = (
        '<text:span text:style-name="T3">ma</text:span>'
        '<text:span text:style-name="T1">21</text:span>'
        '<text:span text:style-name="T2">35</text:span>'
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {SPACES}>"
            f"<office:automatic-styles>{styles}</office:automatic-styles>"
            '<office:body><office:spreadsheet><table:table table:name="S"><table:table-row>'
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p>'
            "</table:table-cell></table:table-row></table:table></office:spreadsheet>"
            "</office:body></office:document-content>",
        )
    return path


@pytest.mark.parametrize(("up", "down"), [("super 58%", "sub 58%"), ("33% 58%", "-33% 58%")])
def test_ods_reads_as_the_same_form_typed(tmp_path, up, down):
    [found] = mlverify.tones(ods(tmp_path / "a.ods", up, down), sandhi="changed").entries
    [typed] = mlverify.tones(["ma²¹₃₅"], sandhi="changed").entries
    assert (found.form, found.tones) == ("ma²¹₃₅", typed.tones)


def font(escapement):
    return struct.pack("<7H", 0x31, 21, 200, 0, 0x7FFF, 400, escapement) + bytes(11)


def test_xls_with_a_raised_font_is_refused():
    assert spelt_out(font(0)) == font(0)
    for escapement in (1, 2):
        with pytest.raises(mlverify.InputError, match=r"save it as \.xlsx"):
            spelt_out(font(escapement))
