"""Slips in maps, names that only look like keywords, and cascades that blow up."""

from pathlib import Path

import pytest

import mlverify
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.spec.files import Spec
from mlverify.verify.ordering import Ordering

ALPHABET = "alphabet H L 0()\n"


@pytest.fixture
def verdicts(tmp_path):
    def check(text):
        (tmp_path / "a.mlv").write_text(text, "utf-8")
        return [result.holds for result in mlverify.check(tmp_path / "a.mlv")]

    return check


@pytest.mark.parametrize(
    ("line", "column", "message"),
    [
        ("map m = rule {∅ -> H}", 15, "write ε for the one"),
        ("map m = rule {H -> ∅}", 20, "declared as in 0()"),
        ("map m = rule {H -> L / ∅ _}", 24, "∅ may mean nothing or a toneless TBU"),
        ("map m = {H -> ∅}", 15, "∅ may mean"),
        ("map m = rule {H* -> L}", 15, "a target cannot be empty"),
        ("map m = rule {ε -> ε}", 15, "nothing in the place of nothing"),
        ("map m = rule {H -> L / H}", 25, "a context needs `_`"),
        ("map m = rule {H # -> L}", 17, "# stands only in a rule's context"),
        ("map m = rule {H -> L / H # _}", 24, "this context never holds"),
        ("map m = rule {H -> L / _ # H}", 26, "this context never holds"),
        ("map m = rule {H^n -> L}", 16, "a rule cannot count"),
        ("map m = rule tier(H) {HH -> L}", 23, "on a tier is one symbol"),
        ("map m = rule {H L}", 18, "expected `->`"),
        ("map m = rule {H => L}", 17, "expected `->`"),
        ("map m = rule {H > L}", 17, "expected `->`"),
        ("map m = rule {ε => L}", 17, "expected `->`"),
        ("map m = rule {H L / H _}", 19, "expected `->`"),
        ("map m = rule {H L, L -> H}", 18, "expected `->`"),
        ("map m = {H -> L, L => H}", 20, "`->`, but found '='"),
        ("map m = rule tier(H) {0 -> H / L _}", 32, "L is not on the tier"),
        ("map m = rule tier(H) {0 -> H / _ [HL]}", 36, "L is not on the tier"),
        ('map m = rule tier(H) {0 -> H / _ "L"}', 34, "L is not on the tier"),
        ("map m = rule tier(H) {0 -> H / M _}", 32, "unknown symbol 'M'"),
        ("claim rule {H -> L} == /H/", 7, "one side is a map and the other a pattern"),
        ("claim /H/ <= rule {H -> L}", 7, "one side is a map and the other a pattern"),
        ("map m = rule melody {HL -> H}", 22, "one tone to one tone"),
        ("map m = rule logic {x -> H if H(y)}", 33, "no quantifier binds y"),
        ("map m rule {H -> L}", 7, "expected `=`"),
        ("map m = /H+/", 9, "/H+/ is a pattern, and a map is wanted"),
        ("map m = rule {H -> L} then /H/", 28, "a map is wanted"),
        ("pattern p = rule {H -> L}", 13, "is a map, and a pattern is wanted"),
        ("claim H in rule {H -> L}", 12, "a pattern is wanted"),
        ("claim {H -> L, H -> H} == rule {H -> L}", 7, "the input H two outputs, L and H"),
    ],
)
def test_a_slip_is_named_with_its_place(verdicts, line, column, message):
    with pytest.raises(InputError) as caught:
        verdicts(f"{ALPHABET}{line}\nclaim H in /H/")
    assert f"a.mlv:2:{column}: " in str(caught.value)
    assert message in caught.value.message


def test_a_missing_symbol_shows_the_simplest_input(verdicts):
    with pytest.raises(InputError, match=r"2:7: m fails on the input LH: .* H with no tone"):
        verdicts("map m = rule melody {H -> ε / L _}\nclaim m == m")


@pytest.mark.parametrize(
    "name", ["map", "rule", "then", "on", "pairs", "sources", "associate", "ε", "_", "nothing"]
)
def test_the_words_of_maps_can_name_patterns(verdicts, name):
    claims = f"claim {name} & {name} == /H H*/\nclaim HH in {name}\nclaim /H+/ ==\n{name}"
    assert verdicts(f"pattern {name} = /H+/\n{claims}") == [True] * 3


@pytest.mark.parametrize("name", ["map", "rule", "then", "on", "ε", "∅", "_", "→", "nothing"])
def test_the_words_of_maps_can_be_symbols(verdicts, name):
    claims = f"claim {{H {name} L}} == /H {name} L/\nclaim /H {name}+/ <= forbid {{{name} H}}"
    assert verdicts(f"alphabet H {name} L\n{claims}") == [True] * 2


def test_a_symbol_comes_before_a_pattern_of_its_name(verdicts):
    assert verdicts("pattern H = /L/\nclaim /H/ == {H}") == [True]


def test_tails_that_part_and_meet_again(verdicts):
    rules = "rule left-to-right {H -> H H / . _ . L H L} then rule {L -> L / # _ #}"
    assert verdicts(f"claim {rules} is input-strictly-local(k=2)") == [False]


def test_a_copy_that_is_written_late_is_no_change(tmp_path):
    (tmp_path / "late.att").write_text("0\t1\tH\t@0@\n1\t2\t@0@\tH\n2\t0\tL\tL\n0\n2\n")
    map = Spec('map m = att("late.att")', "a.mlv", Path(tmp_path)).definition("m")
    assert [use.example for use in Ordering(map).uses()] == [None]


@pytest.mark.parametrize(
    ("map", "limit"),
    [
        ("rule {0 -> H / H .{24} _}", "positions in a rule"),
        ("rule {0 -> H / _ .{24} H}", "positions in a rule"),
        ("rule {0 -> H / _ (H? L?){2000} 0}", "arcs of a regular expression"),
        (" then ".join(["rule {H -> H L, L -> L H}"] * 40), "symbols written for one symbol"),
        (
            " then ".join(["rule {H -> L / 0 _, L -> 0 / H _, 0 -> H / L _}"] * 40),
            "of a transducer",
        ),
    ],
    ids=["behind", "ahead", "context", "doubling", "memory"],
)
def test_a_cascade_that_blows_up_stops_at_a_limit(cli, map, limit):
    Path("a.mlv").write_text(f"{ALPHABET}claim {map} is left-subsequential")
    with limits.modest():
        done = cli("check", "a.mlv", "--json")
    assert done.status == 3
    assert "reached the limit of" in done.out
    assert limit in done.out
