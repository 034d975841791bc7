"""Phrases, morphemes, boundaries, floating tones, declared contours and accent numbers."""

import random

import pytest

import mlverify
from mlverify.formats.convention import Convention
from mlverify.formats.wordlist import read_forms, read_lexicon, require_representative
from mlverify.formats.wordlist.pairs import read_pairs
from mlverify.model.errors import InputError
from mlverify.model.reading import Reading
from mlverify.spec.files import declared_alphabet

WORDS = ["bàbá", "kúkà", "sáná"]


def read(forms, alphabet=None, **options):
    return read_forms(forms, Convention(**options), alphabet and declared_alphabet(alphabet))


def shown(entries):
    return " | ".join(".".join(e.tones) if e.tones else e.cause for e in entries)


def write(folder, text, name="list.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_phrases_are_left_out_and_counted():
    lexicon = read([*WORDS, "bâ kàrá", "bá k$a", "bà … bá", "bá_kà", "ká, ká sà"])
    assert [entry.text for entry in lexicon.phrases] == [
        "bâ kàrá", "bá k$a", "bà … bá", "bá_kà", "ká sà"
    ]  # fmt: skip
    assert (shown(lexicon.read), lexicon.refused) == ("L.H | H.L | H.H | H", ())
    assert lexicon.phrases[0].tones == ("F", "L", "H")
    assert lexicon.alphabet.names == ("H", "L")
    require_representative(lexicon)
    assert "left out 5 phrases (line 4: bâ kàrá); --phrases whole" in Reading.of(lexicon).notes[-1]


def test_phrases_do_not_dilute_the_refusals():
    with pytest.raises(InputError, match="1 of 4 forms"):
        require_representative(read([*WORDS, "b$", *["bá kàrá"] * 6]))
    with pytest.raises(InputError, match="every form is a phrase"):
        require_representative(read(["bá kàrá"]))


@pytest.mark.parametrize(
    "forms",
    [
        ["b à b á", "k ú k à", "à á"],
        ["tiếng Việt", "học_sinh", "người"],
        ["zhong1 guo2", "xue2 sheng1", "ren2"],
        ["lu³¹ bɯ³³", "ma⁵⁵", "ta⁵⁵", "ka²¹"],
        ["ma 55 ta 31", "ka 55"],
        ["sà wàt dī", "khɔ̀ːp khūn", "mǎː"],
        ["H L L", "HL", "LH"],
        [*WORDS, "kái (2)", "kái 2", "bá - kà", "bá + kà", "_bá"],
    ],
)
def test_spaces_that_part_no_words(forms):
    lexicon = read(forms)
    assert len(lexicon.read) == len(forms)


@pytest.mark.parametrize(
    ("forms", "options"),
    [
        (["zhong1guo2", "xue2sheng1", "gong1gong4 qi4che1"], {}),
        (["lu³¹bɯ³³", "ma⁵⁵ ta³¹"], {}),
        (["bá", "kà", "bá kà"], {}),
        (["lu³¹ bɯ³³", "ma⁵⁵"], {"spaces": "words"}),
    ],
)
def test_spaces_that_do(forms, options):
    assert [e.form for e in read(forms, **options).phrases] == [f for f in forms if " " in f]


def test_an_underscore_parts_the_words_of_segments(tmp_path):
    path = write(tmp_path, "ID,Segments\n1,m a ⁵ + t a ¹\n2,m a ⁵ _ k a ³\n")
    assert [entry.phrase for entry in read_lexicon(path, Convention()).entries] == [False, True]
    assert shown(read_lexicon(path, Convention(phrases="split")).read) == "5.1 | 5 | 3"
    assert shown(read_lexicon(path, Convention(boundaries="keep")).read) == "5.%.1"


@pytest.mark.parametrize(
    ("form", "options", "expected"),
    [
        ("bá kàrá", {"phrases": "whole"}, "H.L.H"),
        ("bá kàrá", {"phrases": "split"}, "H | L.H"),
        ("báꜜ kárá", {"phrases": "split"}, "H | !H.H"),
        ("bá k$", {"phrases": "split"}, "H | unexpected character"),
        ("bá-kà=rá+mì", {"domain": "morpheme"}, "H | L | H | L"),
        ("gídá-n", {"domain": "morpheme"}, "H.H"),
        ("bá-kà rá", {"domain": "morpheme", "phrases": "split"}, "H | L | H"),
        ("bá-kà=rá", {}, "H.L.H"),
        ("bá-kà=rá.mì", {"boundaries": "keep"}, "H.%.L.%.H.L"),
        ("k-á-n", {"boundaries": "keep"}, "%.H.%"),
        ("báa-ꜜká", {"boundaries": "keep", "tbu": "mora"}, "H.H.%.!H"),
        ("báꜜ-ká", {"boundaries": "keep"}, "H.%.!H"),
        ("bá-ka", {"boundaries": "keep", "unmarked": "previous"}, "H.%.H"),
        ("bá kà", {"boundaries": "keep", "phrases": "whole"}, "H.%.L"),
        ("báᴸ", {}, "a floating tone"),
        ("bá`", {}, "a floating tone"),
        ("bá \u0300", {}, "a floating tone"),
        ("báᴸ", {"floating": "drop"}, "H"),
        ("ᴴbàᴸᴴká", {"floating": "keep"}, "Ⓗ.L.Ⓛ.Ⓗ.H"),
        ("bá`", {"floating": "keep"}, "H.Ⓛ"),
        ("bá \u0300", {"floating": "keep"}, "H.Ⓛ"),
        ("bà´-ká", {"floating": "keep", "boundaries": "keep"}, "L.Ⓗ.%.H"),
        ("bá-\u0300", {"floating": "keep", "boundaries": "keep"}, "H.%.Ⓛ"),
        ("bá` kà", {"floating": "keep", "phrases": "split"}, "H.Ⓛ | L"),
        ("bá-ᴸ", {"floating": "keep", "domain": "morpheme"}, "H.Ⓛ"),
        ("m`dárá", {"floating": "keep"}, "unexpected character"),
        ("báᴸ-kà", {"alphabet": "H L l(L, floating) B(boundary)"}, "H.l.B.L"),
        ("bá-kà=rá", {"alphabet": 'H L "-"(boundary) "="(boundary)'}, "H.-.L.=.H"),
        ("bá-kà", {"alphabet": "H L %(boundary)", "boundaries": "drop"}, "H.L"),
        (
            "bá-kà",
            {"alphabet": "H L A(boundary) B(boundary)"},
            "several symbols of the alphabet fit",
        ),
        ("ba᷈kâ", {"alphabet": "H L C(LHL) Fall(HL)"}, "C.Fall"),
        ("kâkǎ", {"alphabet": "H L HL(HL)"}, "HL.R"),
    ],
)
def test_readings(form, options, expected):
    lexicon = read([*WORDS, form], **options)
    assert shown(lexicon.entries[len(WORDS) :]) == expected
    assert all(len(lexicon.syllables(entry)) == len(entry.tones) for entry in lexicon.read)


@pytest.mark.parametrize(
    ("forms", "options", "expected"),
    [
        (["ma²¹⁴-³⁵-ta⁵⁵"], {"boundaries": "keep"}, "35.%.55"),
        (["ma²¹⁴-³⁵-ta⁵⁵"], {"domain": "morpheme"}, "35 | 55"),
        (["ma⁵⁵ta⁵ka²¹⁴"], {"alphabet": "5 C(214)"}, "55.5.C"),
        (["HL-H", "H+L"], {"boundaries": "keep"}, "H.L.%.H | H.%.L"),
        (["HL-H", "LH-HL"], {"domain": "morpheme"}, "H.L | H | L.H | H.L"),
        (["55.21-35"], {"boundaries": "keep"}, "55.21.%.35"),
        (["H.L-H", "H+L"], {"domain": "morpheme"}, "H.L | H | H | L"),
        (["HᴸH", "HL"], {"floating": "keep"}, "H.Ⓛ.H | H.L"),
        (["HⓁH", "H%L"], {"alphabet": "H L Ⓛ(L, floating) %(boundary)"}, "H.Ⓛ.H | H.%.L"),
        (["H.LHL", "L.HL", "H.H"], {"alphabet": "H L C(LHL) F(HL)"}, "H.C | L.F | H.H"),
        (["HF", "HLL"], {"alphabet": "H L Fall(HL)"}, "H.Fall | H.L.L"),
    ],
)
def test_other_notations(forms, options, expected):
    assert shown(read(forms, **options).entries) == expected


def test_a_morpheme_with_no_tbu_is_not_lost_silently():
    lexicon = read(["gídá-n"], domain="morpheme")
    assert "passed over n, with no TBU" in lexicon.remarks[-1]


@pytest.mark.parametrize("tones", [["\u0301", "\u0300"], ["⁵⁵", "³¹"]])
def test_keeping_adds_symbols_and_changes_no_tone(tones):
    chance = random.Random(3)
    pieces = [*"aaaiikksnmyːꜜ --=+._ᴸ`", *tones * 3]
    forms = ["".join(chance.choices(pieces, k=chance.randint(2, 8))) for _ in range(2_000)]
    notation = "numbers" if "⁵⁵" in tones else "diacritics"
    usual = {"notation": notation, "unmarked": "M", "phrases": "whole"}
    dropped = {e.line: e.tones for e in read(forms, floating="drop", **usual).read}
    kept = read(forms, floating="keep", boundaries="keep", **usual)
    assert len(kept.read) > 300
    for entry in kept.read:
        tbus = tuple(name for name in entry.tones if kept.alphabet[name].is_tbu)
        assert tbus == dropped[entry.line], entry
        assert len(kept.syllables(entry)) == len(entry.tones), entry
    divided = read(forms, floating="keep", domain="morpheme", **usual)
    assert all(len(divided.syllables(entry)) == len(entry.tones) for entry in divided.read)


def test_the_pairs_of_a_map_may_be_phrases(tmp_path):
    path = write(tmp_path, "in,out\nbábà,bábá\nbá kàrá,bá kárá\n")
    assert len(read_pairs(path, ("in", "out"), Convention(), None).rows) == 2
    assert len(read_pairs(path, ("in", "out"), Convention(phrases="omit"), None).rows) == 1


def test_a_word_grammar_is_learned_from_words(tmp_path):
    forms = ["bá", "bà", "bábà", "bàbá", "bàbábà", "bábà ká"]
    write(tmp_path, "\n".join(forms), "list.txt")
    spec = """
        claim HLH not in learn(words("list.txt"), sl, k=3)
        claim HLH in learn(words("list.txt", phrases=whole), sl, k=3)
        claim words("list.txt", phrases=split) == words("list.txt")
    """
    assert all(result.holds for result in mlverify.check(write(tmp_path, spec, "a.mlv")))


@pytest.mark.parametrize(
    ("form", "accent", "expected"),
    [
        ("さくら", "0", "L.H.H"),
        ("こころ", "2", "L.H.L"),
        ("いのち", "１", "H.L.L"),
        ("おとこ", "③", "L.H.H"),
        ("き", "0", "L"),
        ("き", "[1]", "H"),
        ("きょうと", "1", "H.L.L"),
        ("がっこう", "0", "L.H.H.H"),
        ("コーヒー", "3", "L.H.H.L"),
        ("ｺｰﾋｰ", "3", "L.H.H.L"),
        ("ファン", "1", "H.L"),
        ("かぁ", "1", "H.L"),
        ("Tōkyō", "0", "L.H.H.H"),
        ("kin'en", "0", "L.H.H.H"),
        ("kinen", "0", "L.H.H"),
        ("hoNya", "1", "H.L.L"),
        ("matcha", "0", "L.H.H"),
        ("shimbun", "0", "L.H.H.H"),
        ("onna", "3", "L.H.H"),
        ("こころ", "3,2", "L.H.H | L.H.L"),
        ("こころ", "①②", "H.L.L | L.H.L"),
        ("こころ", "2.0", "L.H.L"),
        ("こころ", "0.2", "not an accent number"),
        ("こころ", "4", "accent past the last mora"),
        ("こころ", "", "no accent number"),
        ("こころ", "1-2", "not an accent number"),
        ("心", "2", "kanji do not show their morae"),
        ("ょう", "1", "not a mora in kana or romaji"),
        ("honn", "1", "not a mora in kana or romaji"),
        ("はし/はじ", "1,2", " | ".join(["several forms and several accents"] * 2)),
    ],
)
def test_accent_numbers(tmp_path, form, accent, expected):
    path = write(tmp_path, f'word,accent\n{form},"{accent}"\n')
    lexicon = read_lexicon(path, Convention(accent="accent"))
    assert shown(lexicon.entries) == expected
    assert all(len(lexicon.syllables(entry)) == len(entry.tones) for entry in lexicon.read)


def test_a_table_of_accents(tmp_path):
    path = write(tmp_path, "箸,はし,1\n橋,はし,2\n客,きゃく,0\n心,こころ,2,3\n")
    lexicon = read_lexicon(path, Convention(accent="3"), columns=["1"])
    assert shown(lexicon.counted) == "H.L | L.H | L.H"
    assert lexicon.refused[0].cause == "more cells than the header has"
    assert (lexicon.read[0].form, lexicon.read[0].values) == ("はし", ("箸",))
    assert lexicon.syllables(lexicon.read[2]) == (("きゃ", "ky"), ("く", "k"))


@pytest.mark.parametrize("command", [("judge", "utp"), ("derive", "rule {H -> L}"), ("melodies",)])
def test_a_list_of_phrases_alone_says_so(tmp_path, cli, command):
    done = cli(*command, write(tmp_path, "bádá kàlì\nkálí màná\n"))
    assert done.status == 2 and "every form is a phrase; --phrases whole" in done.err
