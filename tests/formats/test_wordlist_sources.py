"""Files as they come from other programs: nothing in them is misread or silently left out."""

import datetime
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms, read_lexicon
from mlverify.model import limits
from mlverify.model.errors import InputError, NoAnswer


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return saved


def shown(path, **settings):
    entries = read_lexicon(path, Convention(**settings)).entries
    return " ".join(".".join(entry.tones or "✗") for entry in entries)


@pytest.mark.parametrize(
    ("segments", "settings", "expected"),
    [
        ("k á/aː l à/a", {"weight": True}, "Hː.L"),
        ("k a/á _ l à", {}, "H.L"),
        ("k á/à", {}, "L"),
        ("k á/à", {"slash": "left"}, "H"),
        ("m a ⁵⁵/Ø h/∅ + t a ²¹", {}, "55.21"),
        ("t á.i k.w a", {"unmarked": "L"}, "H.L"),
        ("t a.i ⁵⁵ _ t a.ŋ ²¹", {"unmarked": "0"}, "55.21"),
        ("t a + ³", {}, "✗"),
        ("t á ꜜt/t á", {}, "H.!H"),
        ("t á ꜜ/ t á", {}, "H.!H"),
        ("t á t ꜜá/á", {"slash": "left"}, "H.!H"),
        ("t á ꜛt/t á", {}, "✗"),
        ("t á t a̱/a", {"unmarked": "M"}, "✗"),
        ("t á t ȃ/a", {"unmarked": "L"}, "✗"),
        ("t á t aᴴ/a", {"unmarked": "L"}, "✗"),
        ("t á t ã/a", {"unmarked": "M", "mark": "tilde=L"}, "H.L"),
        ("t á t a̱/a", {"unmarked": "M", "mark": "underline=none"}, "H.M"),
        ("t a/b/c ⁵", {}, "✗"),
    ],
)
def test_cldf_segments(saved, segments, settings, expected):
    assert shown(saved(f"ID,Segments\n1,{segments}\n"), **settings) == expected


def test_a_choice_between_two_tones_is_told_with_the_other(saved):
    lexicon = read_lexicon(saved("ID,Segments\n1,m a ³⁵/⁵⁵\n"), Convention())
    assert "read the right of ³⁵/⁵⁵; --slash left" in lexicon.remarks[-1]


@pytest.mark.parametrize(
    ("text", "name", "what"),
    [
        ('File type = "ooTextFile"\nObject class = "Pitch 1"\n\nxmax = 0.5\n', "a.txt", "Praat"),
        ('"ooTextFile"\n"PitchTier"\n0\n2.5\n"bá"\n', "a.txt", "Praat"),
        ("0\n2.5\n", "a.PitchTier", "Praat"),
        ('<?xml version="1.0"?>\n<lift>\nbá\n</lift>\n', "a.txt", "XML"),
        ("<html>\n<p>\nbá\n", "a.txt", "HTML"),
        ('[\n  "bá",\n  "bà"\n]\n', "a.txt", "JSON"),
        ('{\n "H": 1\n}\n', "a", "JSON"),
        ("// mine\nalphabet H L\npattern a = /HL/\n", "a.txt", "spec"),
        ("0\t1\tH\tH\n1\t1\tL\tL\n1\n", "a.txt", "automaton"),
        ("1\n00:00:01,000 --> 00:00:02,000\nbá\n", "a.txt", "subtitles"),
        ("\\documentclass{article}\nbá\n", "a.txt", "LaTeX"),
    ],
)
def test_a_file_that_is_no_word_list(saved, text, name, what):
    with pytest.raises(InputError, match=f"{what}.*not a word list"):
        shown(saved(text, name), unmarked="L")


def test_lists_that_only_begin_like_other_files(saved):
    assert shown(saved("[bá]\n[bà]\n")) == "H L"
    assert shown(saved("1\t1\tbá\n2\t1\tbà\n")) == "H L"
    assert shown(saved("//bá//\n// see http://a.b and http://c.d\n//bà//\n")) == "H L"


def test_an_encoding_is_named_in_the_reading_and_in_refusals(saved):
    assert "UTF" not in str(read_lexicon(saved("bá\n"), Convention()).notes)
    assert "UTF-16" in read_lexicon(saved("bá\n", encoding="utf-16"), Convention()).notes[-1]
    lexicon = read_lexicon(saved("bá\nb‡\nb?b\nbaba\n", encoding="cp1252"), Convention())
    assert lexicon.notes[-1] == "read the file as Windows-1252"
    assert ["Windows-1252" in entry.error for entry in lexicon.refused] == [True, True, False]
    with pytest.raises(InputError, match=r"no row has.*Windows-1252"):
        shown(saved("Language,Form\nEwé,bá\n", encoding="cp1252"), where="Language=Èʋe")


def test_a_row_that_may_hold_a_form_is_never_just_passed_over(saved):
    assert shown(saved("bàbá,father\nForm,Gloss\nbá,x\nbà,y\n")) == "✗ H L"
    assert shown(saved("Yorùbá words\nForm,Gloss\nbá,x\nbà,y\n")) == "H L"
    assert shown(saved("baba\nbá,give\nbà,not\n"), unmarked="L") == "L.L H L"
    assert shown(saved("bá\nmot\nphona\n"), unmarked="L") == "H L L.L"
    assert shown(saved("Gloss,Form\nx,bá\ny;bà\nz\nw,bâ\n")) == "H ✗ F"


def test_comments_end_at_a_quoted_cell(saved):
    path = saved('Form,Note\n// a "comment\nbá,"one\n# two\n// three"\nbà,"\n// x\n"\n')
    lexicon = read_lexicon(path, Convention())
    assert [(entry.line, entry.gloss) for entry in lexicon.read] == [
        (3, "one\n# two\n// three"),
        (6, "// x"),
    ]
    assert "passed over 1 comment line" in lexicon.notes


def test_toolbox_fields_belong_to_their_own_entry(saved):
    path = saved(
        "\\lx bá\n\\ps n\n\\ps adj\n\\se bábà\n\\ps v\n\\se bâ\n\\ps n\n\n\\lx bà\n\\ps v\n"
    )
    assert shown(path, where="ps=adj") == "H"
    assert shown(path, where="ps=v") == "L"
    assert shown(path, column="se") == "H.L F"
    assert shown(path, column="se", where="ps=v") == "H.L"
    assert shown(saved("\\w bá\n\\d a\n" + "more\n" * 300 + "\\w bà\n")) == "H L"


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_hidden_sheets_do_not_count(tmp_path, state):
    book = openpyxl.Workbook()
    book.active.title, book.active["A1"] = "Old", "bà"
    book.create_sheet("Words")["A1"] = "bá"
    book.active = 1
    book["Old"].sheet_state = state
    book.save(path := tmp_path / "list.xlsx")
    assert (shown(path), shown(path, sheet="1"), shown(path, sheet="old")) == ("H", "H", "L")


def test_cells_that_are_not_text(tmp_path):
    book = openpyxl.Workbook()
    book.active["B2"], book.active["C2"] = "Tone", "Duration"
    for row, tone in enumerate([35, 55.21, datetime.date(2020, 3, 5), True, "#N/A", "55.21"], 3):
        book.active.cell(row, 2, tone)
        book.active.cell(row, 3, 1e10 if row % 2 else 0.5).number_format = "[h]:mm:ss"
    book.save(path := tmp_path / "list.xlsx")
    assert shown(path) == shown(path, column="2") == "35 ✗ ✗ ✗ ✗ 55.21"
    assert read_lexicon(path, Convention()).entries[0].line == 3


def test_a_merged_cell_in_an_open_document(tmp_path):
    def cell(text, more=""):
        start = f'<table:table-cell office:value-type="string" {more}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = [
        cell("Language") + cell("Form"),
        cell("A", 'table:number-rows-spanned="2"') + cell("bá"),
        "<table:covered-table-cell/>" + cell("bà"),
        cell("B") + cell("bâ"),
    ]
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path := tmp_path / "list.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{table}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    assert shown(path, where="Language=A") == "H L"


@pytest.mark.parametrize("text", ["bá\n", "Form,Gloss\nbá,x\n", "\\lx bá\n"])
def test_reading_stops_when_time_is_up(saved, text):
    with limits.time_limit(0):
        with pytest.raises(NoAnswer):
            shown(saved(text))
        with pytest.raises(NoAnswer):
            read_forms(["bá"], Convention())


def test_a_column_of_figures_is_not_taken_for_tones(saved):
    assert shown(saved("Form,Length\nbá,#DIV/0!\nbà,3\nbâ,1e10\nbá,NA\n")) == "H L F H"
    with pytest.raises(InputError, match="--column: Length"):
        shown(saved("Gloss,Length\nsky,3\nsun,2.5\n"))


def test_a_total_under_a_column_of_tones_is_no_form(saved):
    assert shown(saved("Word,Tone\nma,55\ntotal,21\nlu,35\nTotal,111", "a.csv")) == "55 21 35 ✗"


def test_digits_raised_or_lowered_by_formatting_do_not_run_together(tmp_path):
    def run(position, text):
        return TextBlock(InlineFont(vertAlign=position), text)

    book = openpyxl.Workbook()
    for form in [
        "Form",
        CellRichText("ta", run("superscript", "21"), run("subscript", "35")),
        "ta2135",
        CellRichText("ma", run("superscript", "55"), "2"),
        CellRichText("ma", run("superscript", "55"), run("baseline", "ta21")),
    ]:
        book.active.append([form])
    book.save(path := tmp_path / "a.xlsx")
    assert shown(path) == "35 2135 ✗ 55.21"
    assert shown(path, sandhi="citation").startswith("21 2135")


def test_a_workbook_damaged_inside_is_refused(tmp_path):
    openpyxl.Workbook().save(path := tmp_path / "a.xlsx")
    data = path.read_bytes()
    start = data.index(b"sheet1.xml") + len("sheet1.xml")
    path.write_bytes(data[:start] + b"\xff" * 20 + data[start + 20 :])
    with pytest.raises(InputError, match="cannot read it as a workbook"):
        shown(path)
