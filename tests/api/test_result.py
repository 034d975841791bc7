"""What programs may rely on in a result."""

import pickle

import mlverify

ATTRIBUTES = """holds exact bound engine engines parameters witness subject question asked label
origin reason notes clauses needs entry confirmed_up_to word family""".split()  # noqa: SIM905


def test_every_result_has_the_attributes_of_the_manual(tmp_path):
    spec = tmp_path / "a.mlv"
    spec.write_text('claim "short": arigibi is not sl(k=2) up to 12\n', encoding="utf-8")
    seen = []
    (claim,) = mlverify.check(spec, progress=lambda result, total: seen.append(result))
    assert seen == [claim] == [pickle.loads(pickle.dumps(claim))]
    assert (claim.label, claim.origin) == ("short", f"{spec.as_posix()}:1")
    assert (claim.question, claim.asked, claim.word) == ("strictly-local", {"k": 2}, "HLH")
    closure = mlverify.closure("utp", 2, 3)
    assert [r.question for r in (closure, *closure.clauses)] == [
        "mssc(k=2, j=3)",
        "clause 1",
        "clause 2",
    ]
    checks = (
        *mlverify.grammar("utp").checks,
        *mlverify.learn(["HL", "LH"], "sl").checks,
        *mlverify.sample("utp").checks,
    )
    assert [check.question for check in checks] == ["equivalence", "inclusion", "equivalence"]
    for result in (*seen, *closure.clauses, *checks):
        assert [name for name in ATTRIBUTES if not hasattr(result, name)] == []


def test_bounds_and_sizes_are_plain_data():
    tier, free, melody = mlverify.classify("arigibi", ["tsl", "star-free", "ml"])
    assert (tier.parameters, free.parameters) == ({"k": 2, "tier": ["H"]}, {})
    assert melody.parameters == {"front": [[2, 3]]}
    assert mlverify.classify("no2h", "ml", bound=20)[0].bound == {"k": 3, "j": 3}


def test_a_witness_is_credited_to_the_engine_that_found_it():
    far = mlverify.equiv("{H}", "/L{40}/")
    assert (far.engine, far.engines) == ("automata", ("automata", "smt"))
    assert far.json()["results"][0]["engines"] == ["automata", "smt"]
    assert "This was settled by automata and z3." in repr(far)
    assert mlverify.equiv("{H}", "{H, L}").engines == ("smt", "automata")
    assert mlverify.equiv("{H}", "{L}").engines == ("smt",)
    assert mlverify.equiv("{H}", "{H}", engine="automata").engines == ("automata",)
    assert mlverify.equiv("{H}", "{H}").engines == ("automata", "smt")
