"""The spelt syllables of entries, and the values of other columns."""

import pickle
import random

import pytest

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms, read_lexicon
from mlverify.formats.wordlist.notations import numbers
from mlverify.model.errors import InputError


def cut(lexicon, at=0):
    return " ".join(f"{s.text}/{s.onset}" for s in lexicon.syllables(lexicon.entries[at]))


@pytest.mark.parametrize(
    ("form", "options", "expected"),
    [
        ("dúuníyàa", {}, "dúu/d ní/n yàa/y"),
        ("Bàndá", {}, "Bàn/b dá/d"),
        ("há.ndà", {}, "há/h ndà/d"),
        ("kwáshìts'á", {}, "kwá/kw shì/sh ts'á/ts'"),
        ("kwáshìts'á", {"weight": True}, "kwá/kw shì/sh ts'á/ts'"),
        ("áᵐbàk͡pátʰʷò", {}, "á/ ᵐbà/ᵐb k͡pá/k͡p tʰʷò/tʰʷ"),
        ("ḿbážà", {}, "ḿ/ bá/b žà/ž"),
        ("mbá", {"nasals": "syllabic", "unmarked": "L"}, "m/ bá/b"),
        ("b áꜜ j í", {}, "bá/b ꜜjí/j"),
        ("bát àk", {"phrases": "whole"}, "bát/b àk/"),
        ("táàn", {}, "tá/t àn/"),
        ("táàn", {"tbu": "syllable"}, "táàn/t"),
        ("táan", {"tbu": "vowel", "unmarked": "L"}, "tá/t an/"),
        ("tâːbái̯", {"tbu": "mora"}, "tâ/t ː/ bá/b i̯/"),
        ("tā́", {"tbu": "mora", "mark": "macron=long"}, "tā́/t ː/"),
        ("/bàbá/", {}, "bà/b bá/b"),
        ("kái2", {}, "kái/k"),
        ("lu³¹bɯ³³", {}, "lu³¹/l bɯ³³/b"),
        ("man⁵⁵a³¹pla³³", {}, "man⁵⁵/m a³¹/ pla³³/l"),
        ("ta55ŋka31ŋ", {}, "ta55ŋ/t ka31ŋ/k"),
        ("⁵⁵man²¹ta", {}, "⁵⁵man/m ²¹ta/t"),
        ("m⁵⁵tɕʰi²¹⁴⁻³⁵", {}, "m⁵⁵/ tɕʰi³⁵/tɕʰ"),
        ("ki˦ˀ˥ma˩", {}, "ki˦ˀ˥/k ma˩/m"),
        ("Zhōngguó", {"notation": "pinyin"}, "Zhōng/zh guó/g"),
        ("nü3'er2 na3 r5", {"notation": "pinyin"}, "nü3/n er2/ na3r5/n"),
        ("tiếng Việt quá", {}, "tiếng/t Việt/v quá/qu"),
    ],
)
def test_syllables(form, options, expected):
    assert cut(read_forms([form], Convention(**options))) == expected


def test_variants_and_segments(tmp_path):
    assert cut(read_forms(["báhàa, sáhàr"], Convention()), 1) == "sá/s hàr/h"
    path = tmp_path / "forms.csv"
    path.write_text("ID,Segments\n1,tsʰ a.i ⁵⁵ + k/g a ŋ ³¹\n", encoding="utf-8")
    assert cut(read_lexicon(path, Convention())) == "tsʰai⁵⁵/tsʰ gaŋ³¹/g"


def test_tone_strings_and_refused_forms_have_none():
    strings = read_forms(["HL"], Convention())
    assert strings.syllables(strings.entries[0]) is None
    spelt = read_forms(["bàbá", "bà$"], Convention())
    assert spelt.syllables(spelt.refused[0]) is None


@pytest.mark.parametrize("tones", [["\u0301", "\u0300", "\u0302"], ["⁵⁵", "³¹", "²¹⁻³⁵"]])
@pytest.mark.parametrize(
    "options",
    [{}, {"tbu": "mora"}, {"tbu": "vowel"}, {"weight": True}, {"nasals": "syllabic"}],
)
def test_there_is_one_for_each_symbol(tones, options):
    chance = random.Random(1)
    pieces = [*"aaaiiukkshnmrywʋʔ'ʰⁿː -.ꜜ\u0329\u032f\u0361\u0303й", *tones * 3]
    forms = ["".join(chance.choices(pieces, k=chance.randint(2, 7))) for _ in range(2_000)]
    notation = "numbers" if "⁵⁵" in tones else "diacritics"
    lexicon = read_forms(forms, Convention(notation=notation, unmarked="M", **options))
    assert len(lexicon.read) > 300
    for entry in lexicon.read:
        assert len(lexicon.syllables(entry)) == len(entry.tones), entry


@pytest.mark.parametrize("options", [{}, {"tbu": "mora"}, {"unmarked": "previous"}])
def test_reading_number_by_number_changes_nothing(options, monkeypatch):
    chance = random.Random(2)
    pieces = [
        *"aaaiiukkshnmrywʔ'ʰⁿ.ꜜ!",
        "aː",
        "n\u0329",
        "i\u032f",
        "k\u0361p",
        *["⁵⁵", "³¹", "⁷⁷"] * 2,
    ]
    forms = ["".join(chance.choices(pieces, k=chance.randint(2, 7))) + "³" for _ in range(2_000)]

    def readings():
        lexicon = read_forms(forms, Convention(notation="numbers", numbers="after", **options))
        return [(e, [s.onset for s in lexicon.syllables(e) or ()]) for e in lexicon.entries]

    quick = readings()
    monkeypatch.setattr(numbers, "_number_by_number", lambda read: read)
    assert quick == readings()


def test_a_lexicon_is_still_a_value():
    lexicon = read_forms(["bàndá"], Convention())
    copy = pickle.loads(pickle.dumps(lexicon))
    assert copy == lexicon == read_forms(["bàndá"], Convention())
    assert cut(copy) == "bàn/b dá/d"


def test_values_of_columns(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("form,POS,Class\nbàbá, n ,1\nká,v\n", encoding="utf-8")
    lexicon = read_lexicon(path, Convention(), columns=["3", "pos"])
    assert [entry.values for entry in lexicon.entries] == [("1", "n"), ("", "v")]
    with pytest.raises(InputError, match="no column tense; the columns are form, POS, Class"):
        read_lexicon(path, Convention(), columns=["tense"])
