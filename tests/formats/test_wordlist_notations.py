import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms, require_representative
from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.definitions import mldy
from mlverify.model.errors import InputError


def read(*forms, alphabet=None, **settings):
    entries = read_forms(forms, Convention(**settings), alphabet).entries
    return " | ".join(".".join(e.tones) if e.tones else e.cause for e in entries)


READINGS = [
    # diacritics
    ("bàbá", "L.H"), ("bābâ", "M.F"), ("bǎ", "R"), ("ba̋bȁ", "XH.XL"), ("ba᷈ba᷄", "LHL.MH"),
    ("báꜜbá", "H.!H"), ("bá!bá", "H.!H"), ("b áꜜ j í", "H.!H"), ("bá!", "H"),
    ("sâu", "F"), ("kuán", "H"), ("táà", "H.L"), ("tá.á", "H.H"), ("tá'á", "H.H"),
    ("k áː t à", "H.L"), ("d à u r áː", "L.H"), ("k á i̯", "H"), ("ǹdá", "L.H"), ("ndá", "H"),
    ("žár̃à", "H.L"), ("śáňà", "H.L"), ("ɔ̃̀mɛ́", "L.H"), ("ọ̀mọ́", "L.H"), ("lýtà", "H.L"),
    ("kány", "H"), ("мáмà", "H.L"), ("/bàbá/", "L.H"), ("[bà], [bá]", "L | H"),
    ("bá (2)", "H"), ("bá2", "H"), ("bá₂", "H"), ("bá²", "H"), ("bá (f.), bà (m.)", "H | L"),
    ("bá(tà)", "H | H.L"), ("bá ~ bà", "H | L"), ("bá\nbà", "H | L"),
    ("bàba", "partly marked"), ("baba", "no tone marked"), ("bàm̩", "partly marked"),
    ("bàtȏ", "unknown diacritic"), ("bá$", "unexpected character"), ("báᴸ", "a floating tone"),
    ("báꜛbá", "unexpected character"), ("bá̀", "two tone marks on one letter"),
    ("t̀abá", "tone mark on a consonant"), ("bà … bá", "discontinuous form"),
    ("*bàbá", "starred as unattested"),
    # numbers
    ("ma⁵⁵ta²¹", "55.21"), ("ma55ta21", "55.21"), ("ta55ŋka21n", "55.21"), ("maː˩˩˦", "114"),
    ("k i ˦ˀ˥ l a ŋ ˧˨ ʔ", "45.32"), ("ki˧ʔ˥", "35"), ("k u ɔ ³ ⁵", "35"), ("ŋ³⁵ma²¹", "35.21"),
    ("ma²¹⁴⁻³⁵ma²¹⁴", "35.214"), ("ma⁵⁵ꜜma⁵⁵", "55.!55"), ("nei5hou2 aa6", "5.2.6"),
    ("ma⁵⁵/³⁵", "55 | 35"), ("ma⁵⁵ta", "partly marked"), ("mata⁵⁵", "partly marked"),
    ("⁵⁵ma", "tone number after no syllable"), ("ma78", "not a tone number"),
    ("má⁵⁵", "tone diacritics among numbers"),
    # spellings whose marks are not the IPA's
    ("zhong1guo2", "1.2"), ("xie4xie5", "4.0"), ("Zhōngguó", "1.2"), ("Xī'ān", "1.1"),
    ("xiǎoháir", "3.2"), ("lv4 xiang4", "4.4"), ("zhuan4/1", "4 | 1"), ("xie4xie", "partly marked"),
    ("tiếng Việt", "sac.nang"), ("người ta", "huyen.ngang"),
    # tones alone
    ("HLL", "H.L.L"), ("H L L", "H.L.L"), ("H-L", "H.L"), ("LHF", "L.H.F"), ("H!H", "H.!H"),
    ("#HL#", "H.L"), ("H.HL.LHL", "H.F.LHL"), ("55.21", "55.21"), ("˥˥ ˨˩", "55.21"),
    ("H0L", "H.0.L"), ("HL, LH", "H.L | L.H"), ("H,L,L", "one word or several"),
    ("abba", "no tone marked"),
]  # fmt: skip


@pytest.mark.parametrize(("form", "expected"), READINGS)
def test_a_form_reads_alike_however_it_is_typed(form, expected):
    for spelling in (form, form.upper(), form.lower()):
        for composition in ("NFC", "NFD"):
            assert read(unicodedata.normalize(composition, spelling)) == expected


@pytest.mark.parametrize(
    ("form", "settings", "expected"),
    [
        ("babá", {"unmarked": "low"}, "L.H"),
        ("babá", {"unmarked": "0"}, "0.H"),
        ("b á i", {"unmarked": "L"}, "H.L"),
        ("bàtȏ", {"unmarked": "L"}, "unknown diacritic"),
        ("bàtȏ", {"mark": "U+0311=HL"}, "L.F"),
        ("bābá", {"mark": "ā=L"}, "L.H"),
        ("bêté", {"mark": "circumflex=none", "unmarked": "L"}, "L.H"),
        ("ta̱a", {"mark": "underline=L", "unmarked": "M", "tbu": "vowel"}, "L.M"),
        ("táà", {"tbu": "syllable"}, "F"),
        ("t á á", {"tbu": "syllable"}, "H"),
        ("táa", {"tbu": "vowel"}, "partly marked"),
        ("táakâa", {"tbu": "mora"}, "H.H.H.L"),
        ("tǎːkâ", {"tbu": "mora"}, "L.H.F"),
        ("taː³⁵", {"tbu": "mora"}, "3.5"),
        ("ta᷈ː", {"tbu": "mora"}, "contour does not divide among moras"),
        ("m t ú ⁿd u", {"nasals": "syllabic", "unmarked": "L"}, "L.H.L"),
        ("mtú", {"nasals": "syllabic"}, "partly marked"),
        ("mùtûm", {"weight": True}, "L.Fː"),
        ("mùtûm", {"weight": True, "heavy": "vowel"}, "L.F"),
        ("kàshíkwàtsái", {"weight": True}, "L.H.L.Hː"),
        ("hánnúkà", {"weight": True}, "Hː.H.L"),
        ("há.ndà", {"weight": True}, "H.L"),
        ("á t͡ʃ à n t áː", {"weight": True}, "H.Lː.Hː"),
        ("tan⁵⁵kra²¹ka³³", {"weight": True}, "55ː.21.33"),
        ("ta55nka21", {"weight": True}, "55ː.21"),
        ("xièxie", {"notation": "pinyin", "unmarked": "0"}, "4.0"),
        ("mǎ", {"notation": "pinyin"}, "3"),
        ("cá", {"notation": "Vietnamese"}, "sac"),
    ],
)
def test_conventions(form, settings, expected):
    assert read(form, **settings) == expected


def test_ambiguous_lists_stop():
    with pytest.raises(InputError, match="--notation pinyin"):
        read("mā", "má", "mǎ", "mà")
    with pytest.raises(InputError, match="--alphabet"):
        read("1", "12", "1212")
    assert read("HLL", "H.HL") == "H.L.L | unclear whether a group is one TBU"


def test_a_list_has_one_notation():
    assert read("bá", "bà", "ma⁵⁵") == "H | L | tone numbers among diacritics"


def test_symbols_come_in_a_fixed_order_with_their_expansions():
    alphabet = read_forms(["bǎꜜbá", "bâbā", "bàbá"], Convention()).alphabet
    assert alphabet.names == ("H", "L", "M", "F", "R", "!H")
    assert mldy(alphabet, ("R", "!H", "F")) == ("L", "H", "H", "L")
    assert read_forms(["ma˩˩˦"], Convention()).alphabet["114"].tones == ("1", "4")
    assert read_forms(["xie4xie5"], Convention()).alphabet["0"].tones == ()
    heavy = read_forms(["bâa"], Convention(weight=True)).alphabet["Fː"]
    assert heavy == Symbol("Fː", ("H", "L"), heavy=True)


def test_a_declared_alphabet_splits_strings_and_its_expansions_win():
    assert read("abba", "#c a#", "abd", alphabet=Alphabet.of("abc")) == (
        "a.b.b.a | c.a | unknown symbol"
    )
    declared = Alphabet((Symbol("F", ("H", "M")), Symbol.level("L")))
    assert read_forms(["bàbâ"], Convention(), declared).alphabet == declared


def test_too_many_refusals_stop_learning():
    forms = ["bá", "bàbá", "babá", "bà"]
    with pytest.raises(InputError, match=r"1 of 4 .*line 3.*--unmarked.*--max-refused 25"):
        require_representative(read_forms(forms, Convention()))
    require_representative(read_forms(forms, Convention(max_refused="25")))
    with pytest.raises(InputError, match="--alphabet"):
        require_representative(read_forms(["abba"], Convention(max_refused="100")))


@pytest.mark.parametrize(
    "settings",
    [
        {"tbu": "sylable"},
        {"where": "Hausa"},
        {"weight": "yes"},
        {"weight": True, "tbu": "mora"},
        {"max_refused": "lots"},
        {"unmarked": "H L"},
        {"mark": "macaron=L"},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        read("bá", **settings)


ACCENTS = {"H": "\u0301", "L": "\u0300", "F": "\u0302"}
SYLLABLES = st.tuples(
    st.sampled_from(["b", "ts", "ɓ", "ž", "ny", "kʷ", "t͡ʃ", "ʔ", "r̃"]),
    st.sampled_from(["a", "ɛ", "ɨ", "ə", "ɔ̃", "ọ", "ɯ"]),
    st.sampled_from(sorted(ACCENTS)),
    st.sampled_from(["", "ː", "i", "n", "r"]),
)


@given(st.lists(SYLLABLES, min_size=1, max_size=6), st.sampled_from(["", ".", "-"]))
def test_a_word_built_from_syllables_gives_their_tones(syllables, boundary):
    form = boundary.join(c + v + ACCENTS[tone] + end for c, v, tone, end in syllables)
    assert read(form, notation="diacritics") == ".".join(s[2] for s in syllables)
    numbers = {"H": "55", "L": "11", "F": "51"}
    form = boundary.join(c + v + end + numbers[tone] for c, v, tone, end in syllables)
    assert read(form) == ".".join(numbers[s[2]] for s in syllables)
