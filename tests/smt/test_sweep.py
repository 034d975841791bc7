"""The sweep refutes what is false, refutes nothing else, and spares z3 the whole unrolling."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import examples, inhabited, tuples_of

import mlverify
from mlverify.model.pattern import Listed
from mlverify.smt import compare, sweep
from mlverify.smt.circuit import Circuit
from mlverify.smt.encode import Encoder
from mlverify.smt.strings import String

SHORT_PLATEAU = "forbid {HHH} & forbid melody {HLH}", "/L* H{,2} L*/"


def is_refuted(inside, outside, bound):
    circuit = Circuit()
    member = Encoder(String.free(circuit, "w", inside.alphabet, bound)).member
    axioms = [lit for _, lit in circuit.assertions]
    return sweep.refuted(circuit, [*axioms, member(inside), -member(outside)])


@st.composite
def circuits(draw):
    """Gates over a few variables at a few positions, some facts, and whether they can all hold."""
    circuit, size = Circuit(), draw(st.integers(1, 6))
    rows = list(product([False, True], repeat=size))
    true_in = {}
    for at in range(size):
        variable = circuit.variable()
        circuit.places[variable] = draw(st.integers(0, 3))
        true_in[variable] = {row for row in rows if row[at]}
        true_in[-variable] = set(rows) - true_in[variable]
    for _ in range(draw(st.integers(0, 8))):
        parts = draw(tuples_of(list(true_in), 2, 4))
        gate = circuit.all(parts)
        true_in[gate] = set.intersection(*(true_in[part] for part in parts))
        true_in[-gate] = set(rows) - true_in[gate]
    facts = draw(tuples_of(list(true_in)[::-1], 1, 4))
    return circuit, facts, bool(set.intersection(*(true_in[fact] for fact in facts)))


@given(circuits())
def test_a_small_circuit_is_refuted_just_if_its_truth_table_is_empty(drawn):
    circuit, facts, satisfiable = drawn
    assert sweep.refuted(circuit, facts) != satisfiable


@examples(0.4)
@given(inhabited(), st.data())
def test_a_sweep_refutes_only_what_no_word_satisfies(drawn, data):
    # One word alone satisfies it, so that any state lost on the way would show.
    members = drawn.members()
    others = frozenset(members) - {data.draw(st.sampled_from(members))}
    assert not is_refuted(drawn.tree, Listed(drawn.tree.alphabet, others), drawn.inventory.reach)


@pytest.mark.parametrize("length", [1, 30, 59, 60, 61])
def test_one_counterexample_is_seen_at_any_length(length):
    grammar = mlverify.pattern(SHORT_PLATEAU[0]).tree
    all_but_one = mlverify.pattern(f"{SHORT_PLATEAU[1]} - /L{{{length - 1}}} H/").tree
    assert is_refuted(grammar, all_but_one, 60) == (length > 60)


@pytest.mark.parametrize("limit", ["MOST_CARRIED", "MOST_VALUES", "MOST_QUESTIONS"])
def test_a_sweep_that_gives_up_refutes_nothing(monkeypatch, limit):
    trees = [mlverify.pattern(text).tree for text in SHORT_PLATEAU]
    assert is_refuted(*trees, 20)
    monkeypatch.setattr(sweep, limit, 1)
    assert not is_refuted(*trees, 20)


def test_a_long_proof_takes_no_long_query_and_no_more_lemmas_than_a_short_one(monkeypatch):
    bounds, lemmas = [], []
    at_once, image = compare._asked_at_once, sweep._image
    monkeypatch.setattr(compare, "_asked_at_once", lambda *a: bounds.append(a[2]) or at_once(*a))
    monkeypatch.setattr(sweep, "_image", lambda *a: lemmas.append(a) or image(*a))

    def lemmas_for(bound):
        lemmas.clear()
        assert mlverify.equiv(*SHORT_PLATEAU, bound=bound).holds
        return len(lemmas)

    assert 0 < lemmas_for(100) == lemmas_for(200)
    assert max(bounds) <= compare.SHORT


def test_a_witness_past_the_first_short_query_is_found():
    result = mlverify.subset(SHORT_PLATEAU[0], f"{SHORT_PLATEAU[1]} - /L{{54}} H/", bound=60)
    assert "".join(result.witness.simplest.word) == "L" * 54 + "H"
