"""Patterns whose places are known."""

import csv

import pytest

from mlverify.classes.registry import CLASSES, class_name
from mlverify.formats.att.reading import read_machine
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.family import spell_family
from mlverify.model.limits import time_limit
from mlverify.spec.files import declared_alphabet, find
from mlverify.verify.hierarchy import Hierarchy


def hierarchy(text, alphabet=None):
    return Hierarchy(find(text, declared_alphabet(alphabet)))


@pytest.mark.parametrize(
    ("text", "name", "parameters"),
    [
        ("{H, HLL}", "finite", {"length": 3}),
        ("~{H, HL}", "cofinite", {"length": 2}),
        ("/.* H L/", "definite", {"k": 2}),
        ("/H L L .*/", "reverse-definite", {"k": 3}),
        ("/H .* H | L .* L | ./", "generalised-definite", {"k": 1}),
        ("forbid {HHH, #HL}", "strictly-local", {"k": 3}),
        ("/H+/", "strictly-local", {"k": 1}),
        ("/.* H H .*/", "co-strictly-local", {"k": 2}),
        ("/L* H* L*/", "strictly-piecewise", {"k": 3}),
        ("/L* H? L*/", "tier-strictly-local", {"k": 2, "tier": ["H"]}),
        ("/.* H .*/", "tier-strictly-local", {"k": 2, "tier": ["H"]}),
        ("/.+/", "tier-strictly-local", {"k": 1, "tier": []}),
        ("/L* H L*/", "multitier-finite", {"k": 1}),
        ("/L* H L*/", "locally-threshold-testable", {"k": 1, "threshold": 2}),
        ("/(.* H L){3} .*/", "locally-threshold-testable", {"k": 2, "threshold": 3}),
        ("/.* H H .*/ & /.* L L L .*/", "locally-testable", {"k": 3}),
        ("/.* H .* L .*/", "piecewise-testable", {"k": 2}),
        ("/(.* H .* L){4} .*/", "piecewise-testable", {"k": 8}),
        ("/L* H* L*/", "melody-local", {"front": [[0, 3]]}),
    ],
)
def test_least_parameters(text, name, parameters):
    verdict = hierarchy(text).place(name)
    assert (verdict.holds, verdict.sizes.plain()) == (True, parameters)


@pytest.mark.parametrize(
    ("text", "name", "inside", "outside"),
    [
        ("/(L* H L* H)* L*/", "star-free", "(HH)^n", "(HH)^nH"),
        ("/.* H .*/", "definite", "H(L)^n", "(L)^n"),
        ("/.* H/", "piecewise-testable", "(HL)^nH", "(HL)^n"),
        ("/L* H L*/", "locally-testable", "(L)^nH(L)^n", "(L)^nH(L)^nH(L)^n"),
    ],
)
def test_witnesses_are_the_textbook_ones(text, name, inside, outside):
    witness = hierarchy(text).place(name).witness
    families = witness.inside, witness.outside
    assert [spell_family(witness.alphabet, family) for family in families] == [inside, outside]


def test_a_word_of_off_tier_symbols_is_not_the_empty_word():
    verdict = hierarchy("/.* H .*/").place("tsl", k=1)
    assert verdict.witness.rejection.word == ("L",)
    assert "No tier can leave out H" in verdict.notes[0]


def test_an_infinite_pattern_needs_no_word_outside():
    witness = hierarchy("/.+/").place("finite").witness
    assert (spell_family(witness.alphabet, witness.inside), witness.outside) == ("(H)^n", None)


def test_stretches_between_two_contexts_must_change_places():
    """Loops commute here, which is not enough for counting substrings."""
    ordered = hierarchy("/a+ x b+ y a+ z b+/", "a b x y z")
    assert ordered.place("ltt").holds is False
    either = hierarchy("/a+ x b+ y a+ z b+ | a+ z b+ y a+ x b+/", "a b x y z")
    assert either.place("ltt").holds


def test_a_cycle_that_only_a_long_word_goes_round():
    witness = hierarchy("/(HHLHL HHLHL)+/").place("star-free").witness
    assert "modulo 2" in witness.why


def test_the_empty_word_of_an_att_file_is_outside_the_question(tmp_path):
    file = tmp_path / "plus.att"
    file.write_text("0 1 H\n1 1 H\n1\n")
    plus = Hierarchy(read_machine(file))
    assert plus.place("strictly-local").sizes.plain() == {"k": 1}
    assert plus.place("strictly-piecewise").holds


def test_a_size_past_a_modest_effort_is_a_marked_bound():
    pattern = hierarchy("forbid {abcdabcdab}", "a b c d")
    assert pattern.place("lt").sizes.plain() == {"k": 10, "least": False}


def test_time_runs_out_without_spoiling_later_answers():
    pattern = hierarchy("/.* H .{5}/ & /.* L L .*/")
    with pytest.raises(NoAnswer), time_limit(0):
        pattern.place("lt")
    assert pattern.place("lt").holds


@pytest.mark.parametrize(("name", "k"), [("star-free", 2), ("finite", 2), ("definite", 0)])
def test_a_senseless_size_is_refused(name, k):
    with pytest.raises(InputError, match="k"):
        hierarchy("/H+/").place(name, k)


def test_names():
    assert class_name("TSL") == class_name("Tier-based strictly local") == "tier-strictly-local"
    assert class_name("generalized_definite") == "generalised-definite"
    assert class_name("complement-strictly-local") == class_name("co-sl") == "co-strictly-local"
    for order, kind in enumerate(CLASSES.values()):
        assert class_name(kind.name) == class_name(kind.short) == kind.name
        assert all(list(CLASSES).index(above) > order for above in kind.above)
    with pytest.raises(InputError, match="did you mean star-free"):
        class_name("star-fre")


def test_mlregtest_labels(shared):
    with (shared / "mlregtest" / "labels.tsv").open() as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert rows
    for row in rows:
        file = row.pop("file")
        pattern = Hierarchy(read_machine(shared / "mlregtest" / file))
        for name, label in row.items():
            assert not label or pattern.place(name).holds == (label == "1"), (file, name)
