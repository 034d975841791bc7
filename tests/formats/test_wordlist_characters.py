"""Every character of a form is accounted for: what may be tone is read, or refuses the form."""

import csv
import shlex
import unicodedata
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms, read_lexicon
from mlverify.formats.wordlist.notations.characters import TABLE, kind_of
from mlverify.model.errors import InputError

with Path(__file__).with_name("wordlist_readings.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def convention(options):
    words = shlex.split(options.replace("--weight", ""))
    settings = {name[2:]: value for name, value in zip(words[::2], words[1::2], strict=True)}
    return Convention(**settings, weight="--weight" in options)


def readings(lexicon):
    return [".".join(entry.tones or ["refused"]) for entry in lexicon.entries]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_the_readings_that_a_field_linguist_expects(tmp_path, case):
    (path := tmp_path / "list.txt").write_text(case["forms"].replace(" ⏎ ", "\n"), encoding="utf-8")
    found = readings(read_lexicon(path, convention(case["options"])))
    for reading, right in zip(found, case["right"].split(" ⏎ "), strict=True):
        assert reading in right.split(" or ")


# The forms, the options, and the reading of each entry; ✗ is a refusal.
MORE = [
    # changed tones, and numbers that are not tones
    ("ma˨˩˦꜔꜒ma˥ | ma꜔꜒", "", "35.5 35"), ("ma55>35ta21 | ma⁵⁵→³⁵", "", "35.21 35"),
    ("lau²¹⁴₃₅xu²¹⁴ | ma²¹⁴⁻³⁵", "--sandhi citation", "214.214 214"),
    ("haa6-2 | si1", "", "2 1"), ("ti⁴⁻³ | ta¹", "", "✗ 1"), ("ti⁴⁻³", "--sandhi changed", "3"),
    ("ma⁵⁵.³⁵ | ma⁵⁵+³ | ma55 21 | ma⁵⁵2 | ma˥2 | ta²¹", "", "✗ ✗ ✗ ✗ ✗ 21"),
    ("ma⁵⁵₂ | haa6* | ma(55) | ma55(35) | ta21", "", "✗ ✗ ✗ ✗ 21"),
    ("ma⁵⁵₂ | ma⁵⁵*", "--additions drop", "55 55"), ("ma⁵⁵₂", "--sandhi changed", "2"),
    ("ma５５ta２１", "", "55.21"), ("ma₁ba₃ | ba₂", "--notation numbers", "1.3 2"),
    ("ma˥ma꜋ | ma˥", "--unmarked 0", "✗ 5"), ("xmax = 0.5 | xmin = 0 | ma55", "", "✗ ✗ 55"),
    ("bá | bà | bábà | bá₅₅ | mata⁵ | ba₂bá", "--unmarked L", "H L H.L ✗ ✗ ✗"),
    ("a ² m a n d a | ² a n a", "--unmarked 0", "0.2.0 2.0"), ("⁵⁵ma²¹ta", "", "55.21"),
    ("⁵⁵ma | ²¹ta", "", "✗ ✗"), ("⁵⁵ma | ta²¹", "--numbers before", "55 ✗"),
    ("ńda⁵⁵ | ža⁵⁵ | ta²¹", "", "✗ 55 21"),
    ("55.0 | 21.0 | 35", "", "✗ ✗ 35"), ("55.0 | 55.21", "", "55.0 55.21"),
    ("55.0", "--notation tones", "55.0"), ("55² | 21", "", "✗ 21"),
    ("bá˥ | bá² | bà | bâ", "", "✗ H L F"), ("55₃₅ | 21", "", "✗ 21"), ("báŋ̌ | báň", "", "H.R H"),
    # steps
    ("bá↑bá | báꜟbá | bá¡bá | báꜝbá", "", "✗ ✗ ✗ H.!H"),
    ("HꜞH | HꜛH | HꜜH | HL", "", "✗ ✗ H.!H H.L"),
    ("ma55ma!55 | m a ⁵ m a ꜜ⁵", "", "55.!55 5.!5"), ("báꜜ | bá* | bá!", "", "✗ H H"),
    ("báꜜ", "--additions drop", "H"), ("bá!bá | bá!", "", "H.!H ✗"),
    ("HL! | HL* | H(L) | H₁H₂ | HL | LH", "", "✗ ✗ ✗ ✗ H.L L.H"),
    # syllabic consonants, and letters that are vowels in some lists
    ("b ř z a | d r ž á t i | t r á v a", "--unmarked 0", "R.0 0.H.0 H.0"),
    ("kv́bà | kvbá | vá", "--unmarked L", "H.L L.H H"),
    ("kẃm | bwbá | kwá", "--unmarked L", "H L.H H"),
    ("áʋà | áʋ", "--tbu vowel", "H.L H"), ("kʋ́ʋ | áʋà", "--tbu vowel --unmarked L", "H.L H.L"),
    ("nýtà | nytá", "--unmarked L", "H.L L.H"), ("kytá", "--unmarked L --weight", "L.H"),
    ("sźbá | źá | štá", "", "✗ H H"), ("ма́йа̀ | ма́йа", "--unmarked L", "H.L H.L"),
    ("ŋ̍bá | n̍gá", "--unmarked L", "L.H ✗"), ("n̍gá", "--unmarked L --mark U+030D=syllabic", "L.H"),
    # marks that are tone in some orthographies
    ("ta̱á | tá̱ | tá", "--unmarked M", "✗ ✗ H"), ("tá̱ | ṯá", "--unmarked M", "H H"),
    ("băbá | ba̭bá | bá", "--unmarked L", "✗ ✗ H"), ("ọmọ́ | bãbá", "--unmarked M", "M.H M.H"),
    ("ta̱bá", "--unmarked M --mark underline=none", "M.H"),
    ("bá˺ | báᶫ | báₗ | báˊ | báƨ | bá", "", "✗ ✗ ✗ ✗ ✗ H"), ("tak˺⁵", "", "5"),
    ("bâara | bara | bára", "--unmarked previous --tbu vowel", "F.L.L ✗ H.H"),
    # punctuation, stress and invisible characters
    ("“Việt” | nhé! | được? | ngư\u00adời", "", "nang sac nang huyen"),
    ("Nǐ hǎo! | xièxiè。 | Zhōngguó？", "", "3.3 4.4 1.2"), ("ˈbáˌbà | bá，bà", "", "H.L H L"),
    ("H\u200bL | H–L", "", "H.L H.L"), ("//bàbá//", "", "L.H"),
    ("bá | NA | n/a", "--unmarked L", "H ✗ ✗"),
    # pinyin
    ("hao3a | ti1an | yi1 dian3 r5 | er2", "--notation pinyin --unmarked 0", "3.0 ✗ 1.3 2"),
    ("xie4 xie5 | zhong1 guo2 | na3 r5", "", "4.0 1.2 3"),
    # one odd form
    ("zhōngguó | xuéshēng | bâ", "", "1.2 2.1 ✗"), ("xie4xie5 | zhong1 | ma55", "", "4.0 1 ✗"),
    ("bàbá | kúkù | ế", "", "L.H H.L ✗"), ("HL | LH | HLH | H.HL", "", "H.L L.H H.L.H ✗"),
    ("H.HL | L.HL | HL | HLL", "", "H.F L.F F ✗"),
    ("ta55nka21 | ta55n | ka21m | tan55", "--weight", "55ː.21 55ː 21ː 55ː"),
    # homonym numbers, capitals, double steps, measurements, and "or"
    ("bába⁵ | bába2 | bába 2 | bábà2 | kái² | bàbán2 | bá | bà", "--unmarked L",
     "✗ ✗ ✗ H.L H L.H H L"),
    ("bába2 | baba2 | bá | bà", "--unmarked L --additions drop", "H.L L.L H L"),
    ("maH | kaHtaL | báL | chiLómwè | àM̀bá | BÁLÀ", "--unmarked L", "✗ ✗ ✗ L.H.L L.L.H H.L"),
    ("ta21L | Ma55La21", "", "✗ 55.21"),
    ("báꜜꜜbá | bá!!bá | !bá!bá", "", "✗ ✗ !H.!H"), ("ma5↓↓ma5 | ma↓5ma↓5", "", "✗ !5.!5"),
    ("0.53 | 0.41 | 1.25", "", "✗ ✗ ✗"), ("1.25 | 2.78 | 1.96", "", "✗ ✗ ✗"),
    ("0.53 | 0.41", "--notation tones", "0.53 0.41"), ("6.1 | 2.6", "", "6.1 2.6"),
    ("shui2 or shei2 | zhong1guo2", "--unmarked 0", "✗ 1.2"),
    ("bá or bà | bá_or_bà", "--unmarked L", "✗ H.L.L"),
    ("cá | cà | bá | kú", "", "H L H H"),
    # additions
    ("múu (ná) | cîr (f.) | bá (father)", "", "H ✗ F H"), ("múu (ná)", "--additions drop", "H"),
    ("bá (baba) | bà (pl)", "--unmarked L", "H ✗ L"), ("ma55 (35)", "", "55 ✗"),
    ("bá\tfather | bà", "--unmarked L", "✗ L"),
]  # fmt: skip


@pytest.mark.parametrize(("forms", "options", "expected"), MORE)
def test_more_of_each_kind(forms, options, expected):
    for composition in ("NFC", "NFD"):
        lexicon = read_forms(
            unicodedata.normalize(composition, forms).split(" | "), convention(options)
        )
        assert " ".join(readings(lexicon)).replace("refused", "✗") == expected


@pytest.mark.parametrize(
    "forms",
    [
        "bá bà tá ế",
        "bá bà tá má zhōng",
        "mā má mǎ mà bá$",
        "hóng míng",
        "tôi là con cá bà má",
        "bàn cá nhà mẹ chó gà mèo",
        "ni3hao3 ma1ma5",
        "ma1 ma5 ta2 ta3 zhong1",
    ],
)
def test_where_one_form_would_decide_the_notation_the_user_is_asked(forms):
    with pytest.raises(InputError, match="say --notation"):
        read_forms(forms.split(), Convention())


@pytest.mark.parametrize(
    ("forms", "options"),
    [("baba kuku", ""), ("ta̱a taa", ""), ("žaba baba", ""), ("baba", "--notation diacritics"),
     ("mama", "--notation pinyin"), ("ba`ba baba", ""),
     ("café ba bi bo bu be ta ti to tu te", ""), ("café ba bi bo", ""), ("mp3 ba bi bo", "")],
)  # fmt: skip
def test_no_hint_would_give_a_whole_list_one_tone(forms, options):
    refused = read_forms(forms.split(), convention(options)).refused
    assert refused
    assert not any("--unmarked" in entry.error for entry in refused)


@pytest.mark.parametrize(("marked", "tone"), [("bá", "L"), ("bà", "H"), ("bábà", "TONE")])
def test_the_hint_names_the_tone_that_has_no_mark(marked, tone):
    assert read_forms([marked, "ba"], Convention()).refused[0].error.endswith(f"--unmarked {tone}")


def test_a_list_that_is_unmarked_throughout_says_so():
    assert "no form has a tone mark" in read_forms(["tsev"], Convention(unmarked="L")).notes[0]
    assert not read_forms(["tsev", "bá"], Convention(unmarked="L")).notes


def test_no_character_is_of_two_kinds():
    everything = "".join(TABLE.values())
    assert len(set(everything)) == len(everything)
    assert unicodedata.normalize("NFD", "|".join(everything)) == "|".join(everything)


GOOD = {
    "diacritics": "bàbá",
    "numbers": "ma55ta21",
    "pinyin": "zhong1guo2",
    "vietnamese": "tiếng Việt",
    "tones": "HLL",
}
NEAR_TONE = [(0x21, 0x36F), (0x1AB0, 0x1DFF), (0x2000, 0x21FF), (0xA700, 0xA7FF), (0, 0x10FFFF)]
CHARACTERS = st.one_of([st.integers(*span).map(chr) for span in NEAR_TONE])
MAY_BE_TONE = ("upstep", "unread tone")
BRACKETS = "()[]‹›~"  # of variants


@given(st.sampled_from(sorted(GOOD)), CHARACTERS, st.integers(1, 10), st.sampled_from([None, "0"]))
@example("diacritics", "ꜞ", 3, None)
def test_a_character_that_the_table_does_not_know_refuses_the_form(notation, char, at, unmarked):
    form = GOOD[notation][:at] + char + GOOD[notation][at:]
    lexicon = read_forms([form], Convention(notation=notation, unmarked=unmarked))
    own = {"vietnamese": "\u0309\u031b", "tones": "∅"}.get(notation, "") + BRACKETS
    kinds = [kind_of(c) for c in unicodedata.normalize("NFD", char).lower() if c not in own]
    if any(kind is None or kind in MAY_BE_TONE for kind in kinds):
        assert not lexicon.read
