"""The DFA kernel against enumeration, and constructions that blow up."""

import pytest
from hypothesis import given
from strategies import (
    FINITE,
    cases,
    examples,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model import limits


@examples(0.5)
@given(cases(FINITE, depth=1))
def test_members_counts_and_minimality(drawn):
    dfa, members, reach = to_dfa(drawn.tree), drawn.members(), drawn.inventory.reach
    assert [word for word, _ in zip(dfa.words(), members, strict=False)] == members
    sizes = [len(word) for word in members]
    assert dfa.counts(reach) == [sizes.count(n) for n in range(reach + 1)]
    assert [dfa.run(dfa.access(state)) for state in range(len(dfa))] == list(range(len(dfa)))
    blocks = dfa._final  # Moore's refinement must end with every state on its own
    for _ in dfa._rows:
        keys = [(blocks[q], *(blocks[p] for p in row)) for q, row in enumerate(dfa._rows)]
        blocks = [keys.index(key) for key in keys]
    assert len(set(blocks)) == len(dfa)
    assert to_dfa((~~drawn.pattern | drawn.pattern).tree) == dfa


@pytest.mark.parametrize(
    "text",
    [
        "/.* H .{40}/",
        "/(H?){10000}/",
        "weighted(1000000) {HH: 1}",
        "forbid ar {<H | "
        + "σ " * 40
        + "| 1-1 1-40>} & forbid ar {<H | "
        + "σ " * 40
        + "# | 1-1>}",
    ],
    ids=["subsets", "arcs", "sums", "ARs"],
)
def test_a_construction_that_blows_up_stops_at_its_limit(monkeypatch, text):
    monkeypatch.setattr(limits, "STATES", 300)
    monkeypatch.setattr(limits, "CELLS", 30_000)
    result = mlverify.classify(text, "star-free")[0]
    assert result.holds is None and "limit" in result.reason
