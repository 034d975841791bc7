"""Maps and rankings as people type them, and older specs whose text only looks like them."""

import re
from pathlib import Path

import pytest

import mlverify
from mlverify.spec.files import Spec
from mlverify.spec.printer import as_spec, map_as_spec

PREAMBLE = "pattern mel = {HL}\nconstraint a = count {HH}\nconstraint b = count {LL}\n"
COMMENT = ' // H -> L / {a} can derive "\n '


def meaning(statement):
    spec = Spec(PREAMBLE + statement, "x.mlv", Path())
    texts = [claim.text for claim in spec.claims()]
    texts += [as_spec({n: spec.definition(n)}, spec.scope.alphabet) for n in spec.names]
    texts += [map_as_spec(n, spec.definition(n)) for n in spec.maps]
    return "".join("".join(texts).split())


@pytest.mark.parametrize(
    "statement",
    [
        "pattern p = { HL , LH }",
        "constraint c = count melody { HLH }",
        "map m = rule { H -> L / H _ , L -> ε } on { HH }",
        "map m = rule tier ( H ) left-to-right { H -> L / H _ } then { H -> L }",
        "map m = optimal ( a >> count { LL } >> count { H -> L } )",
        "pattern p = optimal ( mel , a >> b ) | associate ( mel , left-to-right )",
        "pattern p = sources ( rule { H -> L } , mel )",
        "claim { a , count { LL } } can not derive mel from mel",
        "claim { H } <= mel ",
    ],
)
@pytest.mark.parametrize("gap", ["\n", COMMENT])
def test_a_line_break_or_a_comment_can_stand_for_any_space(statement, gap):
    plain = meaning(statement)
    for space in re.finditer(" ", statement):
        assert meaning(statement[: space.start()] + gap + statement[space.end() :]) == plain


def test_on_binds_tighter_than_then_even_if_its_pattern_could_be_a_map(tmp_path):
    path = tmp_path / "high.att"
    path.write_text("0\t0\tH\tH\n0\n")
    high = f'att("{path.as_posix()}")'
    analysis = mlverify.mapping(f"rule {{H -> L / H _}} on {high} then rule {{L -> ε}}")
    assert analysis.outputs(["HHH", "HL"]) == [["H"], []]
    twice = mlverify.mapping(f"rule {{H -> L}} on {high} on {{HH}}")
    assert twice.outputs(["HH", "H"]) == [["LL"], []]
    image = mlverify.mapping(f"rule {{}} on ({high} then rule {{H -> L}})(/.+/)")
    assert image.outputs(["LL", "H"]) == [["LL"], []]


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("constraint *CLASH = count {HH}", "a name cannot have * in it; write CLASH,"),
        ("constraint Max-IO = count {H -> L}", "a name cannot have - in it; write Max_IO,"),
        ("constraint Ident(H) = count {H -> L}", "a name cannot have ( in it; write Ident_H,"),
        ("constraint clash: count {HH}", "a definition is written constraint NAME = …"),
        ("map high spread = rule {}", "a definition is written map NAME = …"),
        ("map m = H -> L / H _", "a rule is written as in rule {"),
        ("map m = rule H -> L / H _", "a rule is written as in rule {"),
        ("map m = {H -> L / H _}", "for a rule, write rule {"),
        ("pattern p = rule {H -> L}(HH)", "the pattern of just this word is {HH}"),
        ("pattern p = count {HH}", "a count stands in a ranking"),
        ("pattern p = associate(mel)", "associate needs a direction"),
    ],
)
def test_a_slip_is_named_on_its_own_line(statement, message):
    with pytest.raises(mlverify.InputError, match=re.escape(message)) as caught:
        meaning(statement)
    assert caught.value.place.line == 4


def test_a_mistyped_column_is_shown_beside_the_real_ones(tmp_path):
    path = tmp_path / "verbs.csv"
    path.write_text("UR,SR\nHH,HL\n")
    with pytest.raises(mlverify.InputError, match=r"no column SF.*UR, SR"):
        mlverify.mapping(f'pairs("{path.as_posix()}", from="UR", to="SF")')


@pytest.mark.parametrize("verb", ["==", "<=", "!=", "!<="])
def test_a_pattern_called_map_may_begin_a_line(verb):
    spec = Spec(f"pattern map = utp\nclaim\nmap {verb} utp", "x.mlv", Path())
    assert (len(spec.claims()), spec.maps) == (1, [])
