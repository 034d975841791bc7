"""The counted tables, against counting by hand."""

import random
from collections import Counter
from fractions import Fraction
from itertools import groupby, product
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlverify
from mlverify.model.alphabet import Alphabet, Symbol
from mlverify.model.definitions import mldy
from mlverify.tallies.crosstab import by_the_margins, p_of
from mlverify.tallies.melodies import _probability

MARKS = {"H": "á", "L": "à", "F": "â"}
words = st.lists(st.text("HLF", min_size=1, max_size=4), min_size=1, max_size=25)


def melody(word):
    return "".join(tone for tone, _ in groupby(word.replace("F", "HL")))


def spelt(word, draw):
    return "".join(draw.choice("ptkbdgmnsl") + MARKS[tone] for tone in word)


def table(path, header, rows):
    path.write_text("\n".join(map(",".join, [header.split(), *rows])), encoding="utf-8")
    return path


@given(words)
def test_melodies_are_counted(forms):
    found = mlverify.melodies(forms)
    assert {m.melody: m.count for m in found} == Counter(map(melody, forms))
    assert {s.word: s.count for m in found for s in m.shapes} == Counter(forms)
    assert [m.count for m in found] == sorted((m.count for m in found), reverse=True)
    assert sum(m.share for m in found) == pytest.approx(1)
    assert all(melody(e.text) == m.melody for m in found for e in m.examples)


@given(words)
def test_every_cell_by_length(forms):
    cells = list(mlverify.melodies(forms, by="length"))
    rows, columns = Counter(map(melody, forms)), Counter(map(len, forms))
    assert len(cells) == len(rows) * len(columns)
    for cell in cells:
        length = int(cell.group)
        assert cell.count == sum(melody(w) == cell.melody and len(w) == length for w in forms)
        assert cell.expected == pytest.approx(rows[cell.melody] * columns[length] / len(forms))


@given(st.integers(1, 30), st.integers(1, 30), st.integers(0, 40))
def test_p_is_never_below_the_exact_tail(row, column, others):
    total = max(row, column) + others
    possible = range(max(0, row + column - total), min(row, column) + 1)
    odds = {
        n: Fraction(comb(row, n) * comb(total - row, column - n), comb(total, column))
        for n in possible
    }
    expected = by_the_margins(row, column, total)
    for found in possible:
        side = [n for n in possible if (n >= found if found > expected.mean else n <= found)]
        assert p_of(found, expected, 1) >= 0.99 * sum(odds[n] for n in side)


def test_the_probability_of_a_melody():
    symbols = Symbol.level("H"), Symbol.expanding("F", "HL"), Symbol.expanding("!H", "|H")
    alphabet = Alphabet((*symbols, Symbol("0", ())))
    positions = [{"H": 0.5, "F": 0.3, "0": 0.2}, {"H": 0.6, "!H": 0.4}, {"F": 0.9, "0": 0.1}]
    odds = Counter()
    for word in product(*positions):
        first, second, third = (at[symbol] for at, symbol in zip(positions, word, strict=True))
        odds[mldy(alphabet, word)] += first * second * third
    for tones, probability in odds.items():
        assert _probability(alphabet, tones, positions) == pytest.approx(probability)


def test_a_column_that_matters_and_one_that_only_follows_length(tmp_path):
    draw, rows = random.Random(1), []
    for _ in range(3000):
        kind, is_long = draw.choice(["noun", "verb"]), draw.random() < 0.5
        word = "".join(draw.choices("HL", k=5 if is_long else 3))
        if kind == "verb":
            word = "L" + word[1:]
        origin = "loan" if is_long and draw.random() < 0.9 else "native"
        rows.append((spelt(word, draw), draw.choice([kind, kind.upper()]), origin))
    path = table(tmp_path / "list.csv", "form kind origin", rows)
    by_kind = mlverify.melodies(path, by="kind")
    assert len(by_kind.crosstab.groups) == 2
    [cell] = [c for c in by_kind if (c.melody, c.group.lower()) == ("HL", "verb")]
    assert (cell.count, cell.verdict) == (0, "rule")
    verdicts = {cell.verdict for cell in mlverify.melodies(path, by="origin")}
    assert verdicts - {"chance"} == {"positional"}


def test_a_spelt_form_counts_once_in_each_group(tmp_path):
    rows = [("bá", "n"), ("bá", "n"), ("bá", "v"), ("bà", "")]
    found = mlverify.melodies(table(tmp_path / "list.csv", "form pos", rows), by="POS")
    counts = {(cell.melody, cell.group): cell.count for cell in found if cell.count}
    assert counts == {("H", "n"): 1, ("H", "v"): 1, ("L", ""): 1}


def test_depressors_are_found():
    draw = random.Random(2)

    def syllable():
        onset = draw.choice(["b", "d", "p", "t", "m", "kw"])
        return onset + draw.choice("àèì" if onset in "bd" else "àèìáéí")

    forms = sorted({syllable() + syllable() for _ in range(400)})
    found = mlverify.melodies(
        forms, by="onset", onsets={"voiced": "b d z", "voiceless": ["p", "t"]}
    )
    cells = found.crosstab.cells
    assert list(found.crosstab.groups) == ["voiced", "voiceless", "other"]
    assert (cells["H", "voiced"].count, cells["H", "voiced"].verdict) == (0, "rule")
    assert cells["L", "voiced"].count == sum(f.count("b") + f.count("d") for f in forms)
    assert "No TBU has these onsets: z." in found.notes
    each = mlverify.melodies(forms, by="onset").crosstab.groups
    assert each["kw"] == sum(form.count("kw") for form in forms)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "onset"}, "needs spelt forms"),
        ({"by": "gloss"}, "only a file has columns"),
        ({"by": " "}, "by is empty"),
        ({"onsets": "a=b"}, "no effect without"),
        ({"by": "onset", "onsets": "b,d"}, "CLASS=CONSONANTS"),
        ({"by": "onset", "onsets": ["a=b", "c=b"]}, "two classes"),
    ],
)
def test_melodies_refuses(options, message):
    with pytest.raises(mlverify.InputError, match=message):
        mlverify.melodies(["HL", "LH"], **options)


def test_melodies_wants_a_fair_sample():
    with pytest.raises(mlverify.InputError, match="fair sample"):
        mlverify.melodies(["bábá", "bába", "baba"])


@given(words, words, st.sampled_from(["sl", "ml", "sp", "ar"]))
def test_violations_in_the_other_variety(first, second, learner):
    sizes = {"tones": 2, "syllables": 2} if learner == "ar" else {"k": 2}
    found = mlverify.compare(first, second, learner=learner, **sizes)
    for variety, own, other in zip(found, (first, second), (second, first), strict=True):
        for gap in variety.gaps[:3] + variety.gaps[-2:]:
            view = "ar" if learner == "ar" else gap.constraint.view
            ban = mlverify.pattern(f"forbid {view} {{{gap.constraint.text}}}", "H L F(HL)")
            assert all(word in ban for word in own)
            assert gap.count == sum(word not in ban for word in other)


def test_correspondences(tmp_path):
    rows = [
        ("A", "sky", "ba55"), ("B", "Sky", "pa33"), ("B", "sky", "pi33"),
        ("A", "rain", "ku55ma21"), ("B", "rain", "ku33ma21"),
        ("A", "dog", "ki21"), ("B", "dog", "ki21ta33"),
        ("A", "", "mu21"), ("B", "", "mu33"), ("A", "cat", "mi55"),
    ]  # fmt: skip
    path = table(tmp_path / "list.csv", "lect concept form", rows)
    [pairing] = mlverify.compare(path, by="lect", pair="concept").pairings
    assert (pairing.left, pairing.right, pairing.concepts) == ("A", "B", 3)
    assert {(c.left, c.right): c.count for c in pairing.tones} == {("55", "33"): 2, ("21", "21"): 1}
    assert {(c.left, c.right) for c in pairing.melodies} == {
        ("5", "3"), ("521", "321"), ("21", "213")
    }  # fmt: skip


def test_each_variety_must_be_a_fair_sample(tmp_path):
    rows = [("A", "bá")] * 20 + [("B", "bà"), ("B", "baba"), ("C", "kiki")]
    path = table(tmp_path / "list.csv", "lect form", rows)
    with pytest.raises(mlverify.InputError, match="no form of C could be read"):
        mlverify.compare(path, by="lect")
    with pytest.raises(mlverify.InputError, match="B: 1 of 2 forms"):
        mlverify.compare(path, by="lect", where=["lect=A", "lect=B"])
    found = mlverify.compare(path, by="lect", max_refused=100)
    assert [v.name for v in found] == ["A", "B"]
    assert found.notes == ("No form of these could be read: C.",)
    with pytest.raises(mlverify.InputError, match="only one variety"):
        mlverify.compare(path, by="lect", where="lect=A")


@pytest.mark.parametrize("extension", ["txt", "html", "md", "tex", "svg", "csv"])
def test_every_format(cli, tmp_path, extension):
    rows = [("<b>_&", "one", "bá"), ("<b>_&", "two", "bàbá"), ("B", "one", "bà")]
    table(tmp_path / "list.csv", "lect concept form", rows)
    for command in ("melodies", "--by", "lect"), ("compare", "--by", "lect", "--pair", "concept"):
        done = cli(command[0], "list.csv", *command[1:], "--report", f"out.{extension}", "--json")
        text = (tmp_path / f"out.{extension}").read_text(encoding="utf-8")
        assert done.status == 0
        assert "LH" in text
        assert ("<b>_&" in text) == (extension in ("txt", "csv", "md"))
    assert [each["variety"] for each in done.data["results"]] == ["<b>_&", "B"]
