"""The acceptance specs as they stand, and with every claim turned into its opposite."""

import re

import pytest

import mlverify
from mlverify.spec.files import Spec

OPPOSITES = [
    *((" == ", " != "), (" <= ", " !<= "), (" not in ", " in ")),
    *((" is not ", " is "), (" has ", " lacks "), (" contains ", " avoids ")),
    (" cannot derive ", " can derive "),
]


def opposite(text):
    old, new = next(p for pair in OPPOSITES for p in (pair, pair[::-1]) if p[0] in text)
    return text.replace(old, new, 1)


@pytest.mark.parametrize(
    "name",
    [
        *("ars", "bounded", "classes", "exact", "floating", "hausa", "weighted"),
        *("maps", "maps-floating", "association", "rankings", "rankings-maps"),
    ],
)
def test_each_claim_holds_and_its_opposite_fails(shared, tmp_path, name):
    path = shared / "acceptance" / f"{name}.mlv"
    claims = Spec.load(path).claims()
    denials = re.sub(
        r"^claim .*", lambda line: opposite(line[0]), path.read_text("utf-8"), flags=re.M
    )
    (tmp_path / path.name).write_text(denials, "utf-8")
    stated, denied = mlverify.check(path), mlverify.check(tmp_path / path.name)
    for claim, result, denial in zip(claims, stated, denied, strict=True):
        assert (result.holds, denial.holds) == (True, False), claim.text
        conclusive = result.witness and not getattr(result.witness, "of_melodies", False)
        assert result.exact == denial.exact == bool(conclusive or not claim.bound), claim.text
        assert (denial.witness, denial.bound) == (result.witness, result.bound), claim.text
