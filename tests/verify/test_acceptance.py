"""The acceptance specs, unchanged."""

from dataclasses import replace

import pytest

from mlverify.spec.files import Spec
from mlverify.verify import claims
from mlverify.verify.engines import Options

OPPOSITES = [
    *((" == ", " != "), (" <= ", " !<= "), (" not in ", " in ")),
    *((" is not ", " is "), (" has ", " lacks "), (" contains ", " avoids ")),
]


def opposite(text):
    old, new = next(p for pair in OPPOSITES for p in (pair, pair[::-1]) if p[0] in text)
    return text.replace(old, new, 1)


@pytest.mark.parametrize("name", ["ars", "bounded", "classes", "exact", "hausa", "weighted"])
def test_each_claim_holds_and_its_opposite_fails(shared, monkeypatch, name):
    path = shared / "acceptance" / f"{name}.mlv"
    stated = Spec.load(path).claims()
    text = "\nclaim ".join([path.read_text("utf-8"), *(opposite(c.text) for c in stated)])
    both = Spec(text, path.name, path.parent).claims()
    for claim, denial in zip(both[: len(stated)], both[len(stated) :], strict=True):
        verdict = claims.check(claim, Options())
        assert verdict.holds, claim.text
        conclusive = verdict.witness and not getattr(verdict.witness, "of_melodies", False)
        assert verdict.exact == bool(conclusive or not claim.bound), claim.text
        # The two ask one question, so it is answered once.
        assert type(denial.statement) is type(claim.statement) and denial.bound == claim.bound
        with monkeypatch.context() as patch:
            answer = verdict.negated() if claim.negated else verdict
            patch.setattr(claims, "ask", lambda *_, answer=answer: answer)
            denied = claims.check(denial, Options())
        assert denied == replace(verdict, holds=False, subject=denial.text, label=None)
