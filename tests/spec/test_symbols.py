"""Whatever its symbols, what is written means the same when it is read back."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mlverify
from mlverify.model.alphabet import END, START, Alphabet, Symbol
from mlverify.model.ar import AR, Tier
from mlverify.model.constraints import Constraint
from mlverify.model.explanation import occurrences
from mlverify.model.pattern import Forbid, ForbidAR, Listed, Penalty, Weighted, both, either, named
from mlverify.model.views import MELODY, SUBSTRING, TierView

AWKWARD = [
    *("#", "+Pl", "in", "not", "?", ".", "a.b", "/", "//", '"', "\\", '\\"', "a,b", "(", "*", "-"),
    *("melody", "claim", "Pattern", "...", "%", ":", "@", "␣", "“", "<", "~", "^", "!", "'"),
    *("H", "L", "F", "0", "Hː", "!H", "1", "55", "72", "a", "b"),
]
NAMES = st.sampled_from(AWKWARD) | st.text(
    st.characters(categories=("L", "N", "P", "S"), exclude_characters="⋊⋉|εϵ"),
    min_size=1,
    max_size=3,
).filter(lambda name: unicodedata.is_normalized("NFC", name) and name != "\\.")


@st.composite
def patterns(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=4, unique=True))
    expansions = st.lists(st.sampled_from([*names, "|"]), max_size=3).filter(
        lambda e: e[-1:] != ["|"]
    )
    symbols = (
        draw(
            st.just(Symbol.level(n))
            | st.builds(Symbol.expanding, st.just(n), expansions, st.booleans())
        )
        for n in names
    )
    alphabet = Alphabet(tuple(symbols))
    words = st.lists(st.sampled_from(names), min_size=1, max_size=3).map(tuple)
    some = st.lists(words, max_size=3)
    tier = TierView(tuple(names))
    parts = [
        Forbid(alphabet, SUBSTRING, tuple(draw(some))),
        Forbid(alphabet, tier, tuple(draw(some))),
        Weighted(alphabet, 2, tuple(Penalty(SUBSTRING, word, 1) for word in draw(some))),
    ]
    if tones := alphabet.tones.names:
        melody = tuple(draw(st.lists(st.sampled_from(tones), min_size=2, max_size=3)))
        parts.append(Forbid(alphabet, MELODY, (melody,)))
        parts.append(
            ForbidAR(alphabet, (AR(Tier.unbroken(melody), Tier.unbroken("σ"), ((0, 0),)),))
        )
    tree = either(both(*parts), Listed(alphabet, frozenset(draw(some))))
    return mlverify.Pattern(named("drawn", tree))


@given(pattern=patterns(), route=st.lists(st.sampled_from(["att", "mlv"]), min_size=1, max_size=2))
def test_round_trips(tmp_path_factory, pattern, route):
    back = pattern
    for step, to in enumerate(route):
        path = tmp_path_factory.getbasetemp() / f"step{step}.{to}"
        path.write_text(mlverify.export(back, to), "utf-8")
        back = mlverify.pattern(path)
    assert set(back.tree.alphabet) == set(pattern.tree.alphabet)
    assert mlverify.equiv(pattern, back, engine="automata")


def test_a_quoted_symbol_stands_wherever_a_symbol_can(tmp_path):
    (tmp_path / "a.mlv").write_text("""
        alphabet a "#" "+Pl" in "/" X("#"."+Pl")
        claim "#" a in /"#" [a "+Pl"]/
        claim "a label": a "in" in {a.in}
        claim "#""#" not in forbid {#"#"}
        claim a"#" in forbid {#"#", "#"a#}
        claim X contains <"#" "+Pl" | s | 1-1 2-1>
        claim logic(exists x: "/"(x)) == /.* "/" .*/  // and a comment
        claim forbid tier("#") {"#""#"} <= ~/"#" a "#"/
    """)
    assert [result.holds for result in mlverify.check(tmp_path / "a.mlv")] == [True] * 7


@pytest.mark.parametrize(
    ("factor", "shown"),
    [((START, "#"), '#"#"'), (("#", "L"), '"#"L'), ((START, "L"), "#L"), (("#", END), '"#"#')],
)
def test_the_symbol_hash_is_not_shown_as_an_edge(factor, shown):
    alphabet = Alphabet.of(["H", "L", "#"])
    assert Constraint(alphabet, factor).text == shown
    word = tuple(symbol for symbol in factor if symbol in alphabet)
    [violation] = occurrences(alphabet, SUBSTRING, factor, word)
    assert violation.constraint == shown


def test_the_tone_hash_is_not_shown_as_an_edge():
    assert str(Tier(("#", "L"), (True, True, False))) == '# "#" L'


@pytest.mark.parametrize("symbols", ["H L Hː(H, heavy)", "H L 0()", "H L 0", "1 2 12(12) 0()"])
def test_melody_locality_survives_an_att_file(tmp_path, symbols):
    first, second = symbols.split()[:2]
    pattern = mlverify.pattern(f"forbid melody {{{first} {second} {first}}}", symbols)
    (tmp_path / "a.att").write_text(mlverify.export(pattern, "att"), "utf-8")
    before, after = (mlverify.classify(p, "ml")[0] for p in (pattern, tmp_path / "a.att"))
    assert (after.holds, after.json()["results"][0]["parameters"]) == (
        True,
        before.json()["results"][0]["parameters"],
    )


def test_a_saved_att_keeps_its_settings(tmp_path):
    (tmp_path / "a.att").write_text("1 1 2 2\n0 1 1 1\n1 1 3 3\n1\n")
    (tmp_path / "t.txt").write_text("<eps> 0\na 1\nb 2\n. 3\n")
    text = f'att("{tmp_path}/a.att", symbols="{tmp_path}/t.txt", start=0, dot=wildcard)'
    (tmp_path / "b.mlv").write_text(mlverify.export(text, "mlv"))
    assert mlverify.equiv(tmp_path / "b.mlv", '/a [b c]*/ | /a [b c "?"]*/', alphabet='a b c "?"')


def test_words_with_odd_symbols_need_no_quotes_on_the_command_line(cli, tmp_path):
    (tmp_path / "a.att").write_text("0 1 cat\n1 2 +Pl\n2\n")
    assert cli("judge", "a.att", "cat+Pl").status == 0
    assert cli("grammar", "a.att", "-o", "g.mlv").status == 0
    assert cli("check", "g.mlv").status == 0


@given(st.lists(st.from_regex(r"#?(1|12|2|21|3|\.){1,4}#?", fullmatch=True), max_size=6))
def test_a_run_of_dotted_factors_is_read_as_each_alone_is(factors):
    def read(comma):
        try:
            return mlverify.pattern(f"forbid {{{comma.join(factors)}}}", "1 12 2").tree.body.factors
        except mlverify.InputError:
            return None

    assert read(", ") == read(" , ")
