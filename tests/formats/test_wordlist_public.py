"""Public word lists, against model-labelled readings and against Li's shapes for Hausa."""

import csv
import unicodedata

import pytest

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_lexicon, require_representative
from mlverify.model.errors import InputError


def mixtec(variety, **settings):
    return Convention(column="Form", where=f"Language_ID={variety}", tbu="vowel", **settings)


CONVENTIONS = {
    "wold_hausa_kanuri.csv": Convention(),
    "wold_mandarin_pinyin.csv": Convention(unmarked="0"),
    "wikipron_yor_latn_broad.tsv": Convention(),
    "wikipron_nya_latn_broad.tsv": Convention(unmarked="L", nasals="syllabic"),
    "hdi_db.sfm": Convention(),
    "allenbai_survey.tsv": Convention(),
}
MIXTEC = {
    (346, 347): mixtec("MagdalenaPenascoMixtec", unmarked="M"),
    (26, 27): mixtec("AlacatlatzalaMixtec", unmarked="M", mark="underline=L"),
    (1550,): mixtec("SanJuanCoatzospamMixtec", mark="macron=L"),
    (372,): mixtec("SanJeronimoProgresoMixtec"),
    (1249,): mixtec("YoloxochitlMixtec"),
    (237,): mixtec("SanMartinItunyosoTriqui"),
    (61,): mixtec("ChalcatongoHidalgoMixtec"),
    (563,): mixtec("SantaCatarinaMechoacanMixtec"),
}
CASES = [(name, (), convention) for name, convention in CONVENTIONS.items()]
CASES += [("mixtecan_forms.csv", lines, convention) for lines, convention in MIXTEC.items()]


@pytest.mark.parametrize(("name", "lines", "convention"), CASES)
def test_labelled_rows(shared, name, lines, convention):
    with (shared / "wordlists/EXPECTED.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["file"] == name]
    rows = [row for row in rows if not lines or int(row["line"]) in lines]
    lexicon = read_lexicon(shared / "wordlists" / name, convention)
    assert rows
    for row in rows:
        entries = [entry for entry in lexicon.entries if entry.line == int(row["line"])]
        assert len({unicodedata.normalize("NFD", f) for f in (entries[0].form, row["form"])}) == 1
        readings = [".".join(entry.tones) if entry.tones else "REJECT" for entry in entries]
        assert " | ".join(readings) == row["expected"], row["form"]


def test_hausa_has_lis_26_shapes(shared):
    where = (
        "Language_ID=Hausa",
        "Borrowed=5. no evidence for borrowing",
        "Analyzability=unanalyzable",
    )
    path = shared / "wordlists/wold_hausa_kanuri.csv"
    lexicon = read_lexicon(path, Convention(column="Form", where=where))
    require_representative(lexicon)
    assert " ".join(map("".join, lexicon.words)) == (
        "H L F HH HL LH LL LF FH HHH HHL HLH HLL LHH LHL LLH FHL "
        "HHHH HHHL HHLH LHHH LHHL LHLH LLLH HHHHL LLLHL"
    )
    assert lexicon.read[0].gloss == "the land"


def test_chichewa_needs_its_unmarked_tone(shared):
    lexicon = read_lexicon(shared / "wordlists/wikipron_nya_latn_broad.tsv", Convention())
    with pytest.raises(InputError, match="--unmarked"):
        require_representative(lexicon)


def test_mixtecan_has_two_columns_with_tone(shared):
    with pytest.raises(InputError, match=r"--column: Form .*Segments"):
        read_lexicon(shared / "wordlists/mixtecan_forms.csv", Convention())
