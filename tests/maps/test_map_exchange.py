"""Transducers as AT&T files, out to the finite-state tools and back."""

import shutil
import subprocess

import pytest

import mlverify

MAPS = [
    ("H L 0()", "rule {0 -> H / H 0* _ 0* H} then rule {0 -> L}"),
    ("H L", "rule {ε -> L L / H _ H, L -> ε / _ #, ε -> H / # _ L} on /.* H .*/"),
    ("55 21 214(214)", "rule right-to-left {214 -> 55 21 / _ 214}"),
    ("0 1", "rule {0 -> 1 / 1 _}"),
]


def run(folder, *command, given=None):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    return subprocess.run(command, input=given, cwd=folder, capture_output=True, check=True).stdout


def through_foma(folder):
    script = ["read att out.att", "minimize net", "write att foma.att"]
    run(folder, "foma", "-q", *(part for line in script for part in ("-e", line)), "-s")
    return (folder / "foma.att").read_bytes()


def through_hfst(folder):
    binary = run(folder, "hfst-minimize", given=run(folder, "hfst-txt2fst", "out.att"))
    return run(folder, "hfst-fst2txt", given=binary)


def through_openfst(folder):
    tables = "--isymbols=table", "--osymbols=table"
    binary = run(folder, "fstcompile", *tables, "out.att")
    for _ in range(2):  # which brings ε-arcs and a new start state
        binary = run(folder, "fstreverse", given=binary)
    return run(folder, "fstprint", *tables, given=binary)


def through_pyfoma(folder):
    """It reads no AT&T files, so foma hands the machine on."""
    pyfoma = pytest.importorskip("pyfoma")
    run(folder, "foma", "-q", "-e", "read att out.att", "-e", "save stack out.foma", "-s")
    [machine] = pyfoma.FST.load_foma(str(folder / "out.foma")).values()
    machine.save_att(folder / "pyfoma.att")
    return (folder / "pyfoma.att").read_bytes()


@pytest.mark.parametrize("tool", [through_foma, through_hfst, through_openfst, through_pyfoma])
@pytest.mark.parametrize(("alphabet", "map"), MAPS)
def test_out_and_back(tmp_path, tool, alphabet, map):
    (tmp_path / "out.att").write_text(mlverify.export(map, "att", alphabet=alphabet), "utf-8")
    (tmp_path / "table").write_text(mlverify.export(map, "syms", alphabet=alphabet), "utf-8")
    (tmp_path / "back.att").write_bytes(tool(tmp_path))
    assert mlverify.equiv(map, tmp_path / "back.att", alphabet=alphabet).holds


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("L -> H || H _", "rule {L -> H / H _}"),
        ("L -> H // H _", "rule left-to-right {L -> H / H _}"),
        ("[..] -> L || H _ H", "rule {ε -> L / H _ H}"),
        ("H+ @-> H", "rule {H+ -> H}"),
        (
            "[H -> 0 || _ .#.] .o. [L -> H L || _ .#.]",
            "rule {H -> ε / _ #} then rule {L -> HL / _ #}",
        ),
    ],
)
def test_in_from_foma_and_out_again(tmp_path, theirs, ours):
    """M is a symbol that foma's rule does not mention."""
    run(tmp_path, "foma", "-q", "-e", f"regex {theirs};", "-e", "write att in.att", "-s")
    assert mlverify.equiv(ours, tmp_path / "in.att", alphabet="H L M").holds
    (tmp_path / "out.att").write_text(mlverify.export(tmp_path / "in.att", "att"), "utf-8")
    (tmp_path / "back.att").write_bytes(through_foma(tmp_path))
    assert mlverify.equiv(ours, tmp_path / "back.att", alphabet="H L M").holds


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [("L:H / H _", "rule {L -> H / H _}"), ("H:'' / L _ #", "rule {H -> ε / L _ #}")],
)
def test_in_from_pyfoma(tmp_path, theirs, ours):
    pyfoma = pytest.importorskip("pyfoma")
    (tmp_path / "in.att").write_text(str(pyfoma.FST.re(f"$^rewrite({theirs})")), "utf-8")
    assert mlverify.equiv(ours, tmp_path / "in.att", alphabet="H L M").holds
