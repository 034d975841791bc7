"""Minimisation, both where short words part the states and where only long ones do."""

from itertools import cycle as forever

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlverify.automata.kernel.table import explore, minimise


@pytest.mark.parametrize("period", [1, 2, 7, 40, 300])
def test_a_cycle_shrinks_to_its_period(period):
    def cycle(length):
        return explore(0, lambda s: [(s + 1) % length, s], lambda s: s % period == 0)

    assert minimise(cycle(3 * period)) == cycle(period)


@given(st.integers(1, 60), st.booleans(), st.lists(st.integers(0, 2), min_size=1), st.data())
def test_copies_of_states_are_merged_and_no_others(size, deep, picks, data):
    # A chain keeps every state apart. A second letter that only falls back keeps it deep.
    back = [data.draw(st.integers(0, state if deep else size - 1)) for state in range(size)]
    pick = forever(picks)

    def machine(copies):
        return explore(
            (0, 0),
            lambda at: [(s, next(pick) % copies) for s in (min(at[0] + 1, size - 1), back[at[0]])],
            lambda at: at[0] == size - 1,
        )

    smallest = minimise(machine(3))
    assert smallest == minimise(machine(1))
    assert len(smallest.rows) == size or not deep
