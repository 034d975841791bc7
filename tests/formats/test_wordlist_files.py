import re

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlverify.formats.convention import Convention
from mlverify.formats.files import read_text
from mlverify.formats.wordlist import read_forms, read_lexicon, require_some
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(text, name="list.csv", saved_as="utf-8", **settings):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return read_lexicon(tmp_path / name, Convention(**settings))

    return read


def summary(lexicon):
    return [(e.line, "".join(e.tones or "?"), e.gloss) for e in lexicon.entries]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_table_reads_alike_however_it_is_saved(read, encoding, newline, separator):
    text = 'My words\n\nID,Gloss,Form\n1,café,bàbá\n,,\n2,"head\nend",kâi\n3,none,\n4,she,ítá\n'
    lexicon = read(text.replace(",", separator).replace("\n", newline), saved_as=encoding)
    assert summary(lexicon) == [(4, "LH", "café"), (6, "F", "head\nend"), (9, "HH", "she")]
    assert "passed over 1 row with no form" in lexicon.notes
    assert "My words" in lexicon.notes[0]


def test_plain_tone_strings(read):
    lexicon = read("// words\nHLL\n\nh l  // two\n# more\n#HL#\nH!H\n", "list.txt")
    assert summary(lexicon) == [(2, "HLL", ""), (4, "HL", ""), (6, "HL", ""), (7, "H!H", "")]


def test_commas_in_a_plain_list_part_variants(read):
    assert summary(read("bá, bà\n", "list.txt")) == [(1, "H", ""), (1, "L", "")]


def test_an_unmarked_first_row_is_data(read):
    assert summary(read("ita,she\nbá,give\n")) == [(1, "?", "she"), (2, "H", "give")]
    assert len(read("ita\nde\nbá\n", "list.txt").entries) == 3


def test_labels_and_codes_are_not_taken_for_tones(read):
    rows = "".join(f"w{n},{n % 5 + 1}-1,{'MF'[n % 2]},bá\n" for n in range(1, 40))
    assert read("Key,Field,Sex,Hausa\n" + rows).words == (("H",),)
    with pytest.raises(InputError, match="--column"):
        read("baba,3\nkai,1\n")


def test_two_columns_with_tone_are_listed(read):
    text = "Singular,Plural,Gloss\nbá,bàbá,x\n"
    with pytest.raises(InputError, match=r"--column: Singular \(bá\), Plural"):
        read(text)
    assert read(text, column="plural").words == read(text, column="2").words == (("L", "H"),)
    with pytest.raises(InputError, match="did you mean Plural"):
        read(text, column="Plurl")


def test_where(read):
    text = "Language,Form\nA,bá\nB,bà\nC,bâ\n"
    assert read(text, where=("language=a", "Language=C")).words == (("H",), ("F",))
    assert any("mix 3 languages" in note for note in read(text).notes)
    with pytest.raises(InputError, match="no row has Language=D"):
        read(text, where="Language=D")


def test_broken_rows(read):
    assert read("Gloss,Form\nté, café,bá\nx,bà\n").entries[0].cause.startswith("more cells")
    with pytest.raises(InputError, match=r"list\.csv:2: .*quotation"):
        read('Form,Gloss\nbá,"give\nbà,not\n')
    assert len(read('bá\t"give\nbà\tnot\nbâ\tinch"\n', "list.tsv").read) == 3


def test_cldf_segments(read):
    assert read("ID,Segments\n1,m a ³⁵/⁵⁵ + t a ²¹\n").words == (("55", "21"),)


def test_toolbox(read):
    text = "\\_sh v3.0\n\n\\lx bàbá\n\\ph bâ\n\\ge old\nman\n\\ge father\n\n\\lx ká\n\\ps v\n"
    assert summary(read(text, "db.sfm")) == [(3, "LH", "old man; father"), (9, "H", "")]
    assert summary(read(text, "db.txt", column="\\ph")) == [(4, "F", "old man; father")]
    assert read(text, "db.sfm", where="ps=v").words == (("H",),)


def test_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "About this list"
    sheet = book.create_sheet("Words")
    for at, value in {"B3": "Tones", "C3": "Gloss", "B4": 35, "C4": "sky", "B6": "55.21"}.items():
        sheet[at] = value
    book.save(path := tmp_path / "list.xlsx")
    expected = [(4, "35", "sky"), (6, "5521", "")]
    assert summary(read_lexicon(path, Convention(sheet="words"))) == expected
    book.create_sheet("More")["A1"] = "bá"
    book.save(path)
    assert read_lexicon(path, Convention(sheet="3")).words == (("H",),)
    with pytest.raises(InputError, match=r"--sheet: Words, More"):
        read_lexicon(path, Convention())
    path.write_text("not a workbook")
    with pytest.raises(InputError, match="workbook"):
        read_lexicon(path, Convention())


@pytest.mark.parametrize("text", ["", "H", "á", "HL\n", "bàbá\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_texts(tmp_path, text, encoding):
    (path := tmp_path / "short").write_bytes(text.encode(encoding))
    assert read_text(path) == text


def test_utf16_with_no_mark_needs_its_name(read):
    with pytest.raises(InputError, match="--encoding"):
        read("bàbá\n", saved_as="utf-16-le")
    assert read("bàbá\n", saved_as="utf-16-le", encoding="utf-16-le").words == (("L", "H"),)


PIECES = [*"abnyHLF0156 .,;/()[]!ꜜː˥ˀ⁵⁻*#\"'\t\n\n\n\u0301\u0300\u030c\u0329\u032f\u0361"]
TEXTS = st.text() | st.lists(st.sampled_from([*PIECES, "\\lx ", "Form", "zh"])).map("".join)
SETTINGS = st.fixed_dictionaries(
    {},
    optional={
        "notation": st.sampled_from(["tones", "diacritics", "numbers", "pinyin", "vietnamese"]),
        "unmarked": st.sampled_from(["L", "0", "HL"]),
        "tbu": st.sampled_from(["syllable", "vowel", "mora"]),
        "nasals": st.just("syllabic"),
        "weight": st.booleans(),
        "mark": st.sampled_from(["acute=none", "tilde=L"]),
    },
)


@given(TEXTS, SETTINGS, st.sampled_from([None, Alphabet.of("ab")]), st.booleans())
def test_any_text_is_read_or_refused(tmp_path, text, settings, alphabet, as_file):
    (path := tmp_path / "any.csv").write_text(text, encoding="utf-8")
    try:
        convention = Convention(**settings)
        if as_file:
            lexicon = read_lexicon(path, convention, alphabet)
        else:
            lexicon = read_forms(text.split("\n"), convention, alphabet)
    except InputError:
        return
    assert all(bool(entry.tones) != bool(entry.error) for entry in lexicon.entries)
    assert {name for word in lexicon.words for name in word} == set(lexicon.alphabet.names)
    assert not re.search(r"[][\s{}()<>,|&~=:/\"#.*+?^-]", "".join(lexicon.alphabet.names))


def test_a_merged_cell_holds_for_all_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Language", "Form"], ["A", "bá"], [None, "bà"], ["B", "bâ"]):
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(path := tmp_path / "list.xlsx")
    assert read_lexicon(path, Convention(where="Language=A")).words == (("H",), ("L",))


def test_each_tone_string_is_a_word_but_a_spelt_form_counts_once(read):
    assert len(read("word,tone\nbaka,HL\ndami,HL\nkimu,LH\n").forms) == 3
    assert len(read("55.21\n55.21\n", "list.txt").forms) == 2
    assert len(read_forms(["ab", "ab"], Convention(), Alphabet.of("ab")).forms) == 2
    spelt = read("bábà\nbábà\nkúkù\n", "list.txt")
    assert [entry.line for entry in spelt.counted] == [1, 3]
    assert spelt.forms == [("H", "L"), ("H", "L")]


def test_a_list_of_which_nothing_was_read(read):
    require_some(read("bá\nba$\nbu$\n"))
    with pytest.raises(InputError, match=r"no form .* 2 failed like bá\$ on line 1 .unexpected"):
        require_some(read("bá$\nbú$\n"))
