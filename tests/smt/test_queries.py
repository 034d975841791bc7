"""z3 at lengths that enumeration cannot reach, its proofs for every n, and its exported queries."""

import shutil
import subprocess
from contextlib import suppress

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    FINITE,
    HL,
    SMALL,
    cases,
    counted,
    examples,
    rivals,
)

import mlverify
from mlverify.model import limits
from mlverify.model.errors import NoAnswer
from mlverify.model.family import Pump, word_at
from mlverify.model.membership import accepts
from mlverify.smt.arithmetic import for_every_n
from mlverify.smt.session import Z3


@examples(0.15)
@given(rivals(FINITE), st.sampled_from([20, 40, 70]), st.integers(-8, 2))
def test_long_witnesses_are_those_of_the_automata(pair, bound, offset):
    drawn, other = pair[0], pair[1].pattern
    length, symbols = bound + offset, str(drawn.inventory)
    changed = drawn.pattern - (other & mlverify.pattern(f"/.{{{length},}}/", symbols))
    exact = mlverify.equiv(drawn.pattern, changed, engine="automata")
    word = exact.witness and exact.witness.simplest.word
    found = mlverify.equiv(drawn.pattern, changed, bound=bound).witness
    assert (found and found.simplest.word) == (word if word and len(word) <= bound else None)


@examples(0.5)
@given(cases([counted], [HL, *SMALL], 0), st.data())
def test_what_arithmetic_proves_for_every_n_holds_for_the_first_few(drawn, data):
    word = data.draw(st.sampled_from(drawn.members() or drawn.inventory.words()))[:5]
    family = tuple(data.draw(st.sampled_from([s, s, Pump((s,)), Pump((s, s))])) for s in word)
    verdicts = {accepts(drawn.tree, word_at(family, n)) for n in range(1, 6)}
    for inside in (True, False):
        if for_every_n(drawn.tree, family, inside, None):
            assert verdicts == {inside}, (drawn, family)


@examples(0.2)
@given(cases(), st.integers(1, 2))
def test_an_exported_query_is_satisfiable_just_if_there_is_a_member(drawn, bound):
    solver = z3.Solver(ctx=z3.Context())
    solver.from_string(mlverify.export(drawn.pattern, "smt2", bound=bound))
    assert solver.check() == (z3.sat if drawn.members(bound) else z3.unsat)


@pytest.mark.skipif(not shutil.which("cvc5"), reason="cvc5 is not installed")
@pytest.mark.parametrize(
    ("pattern", "over_ars", "answer"),
    [
        ("bemba - utp", False, "sat"),
        ("utp - /L* H* L*/", False, "unsat"),
        ("forbid ar {}", True, "sat"),
    ],
)
def test_cvc5_accepts_an_exported_query(pattern, over_ars, answer):
    script = mlverify.export(pattern, "smt2", bound=5, over_ars=over_ars)
    script += "(get-model)" if answer == "sat" else ""
    command = ["cvc5", "--strict-parsing", "--lang=smt2"]
    done = subprocess.run(command, input=script, text=True, capture_output=True, check=True)
    assert done.stdout.split()[0] == answer


def pigeons(holes):
    names = [[f"p{i}_{j}" for j in range(holes)] for i in range(holes + 1)]
    text = [f"(declare-const {name} Bool)" for row in names for name in row]
    text += [f"(assert (or {' '.join(row)}))" for row in names]
    text += [
        f"(assert (not (and {a[j]} {b[j]})))"
        for i, a in enumerate(names)
        for b in names[:i]
        for j in range(holes)
    ]
    return "\n".join(text)


def test_a_time_out_does_not_stay_set_on_a_solver():
    solver = Z3("QF_FD")
    with limits.time_limit(0.01), suppress(NoAnswer):
        solver.satisfiable()
    solver.load(pigeons(8))
    assert not solver.satisfiable()


def test_ctrl_c_is_not_taken_for_a_spent_budget(monkeypatch):
    solver = Z3("QF_FD", steps=2_000)
    solver.load("(declare-const a Bool) (declare-const b Bool) (assert (or a b))")
    while solver._spent() < 4_000:
        assert solver.satisfiable(["a"])
    with monkeypatch.context() as interrupted, pytest.raises(KeyboardInterrupt):
        interrupted.setattr(z3, "Z3_solver_check_assumptions", lambda *_: z3.Z3_L_UNDEF)
        interrupted.setattr(z3.Solver, "reason_unknown", lambda _: "canceled")
        solver.satisfiable()
    solver.load(pigeons(8))
    with pytest.raises(NoAnswer, match="budget"):
        solver.satisfiable()
