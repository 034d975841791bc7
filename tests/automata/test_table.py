"""Minimisation, both where short words part the states and where only long ones do."""

from random import Random

import pytest

from mlverify.automata.kernel.table import explore, minimise


@pytest.mark.parametrize("period", [1, 2, 7, 40, 300])
def test_a_cycle_shrinks_to_its_period(period):
    def cycle(length):
        return explore(0, lambda s: [(s + 1) % length, s], lambda s: s % period == 0)

    assert minimise(cycle(3 * period)) == cycle(period)


@pytest.mark.parametrize("seed", range(60))
def test_copies_of_states_are_merged_and_no_others(seed):
    rng = Random(seed)
    size = rng.randint(1, 60)
    # A chain keeps every state apart. A second letter that only falls back keeps it deep.
    back = [rng.randint(0, state if seed % 2 else size - 1) for state in range(size)]

    def machine(copies):
        return explore(
            (0, 0),
            lambda at: [
                (s, rng.randrange(copies)) for s in (min(at[0] + 1, size - 1), back[at[0]])
            ],
            lambda at: at[0] == size - 1,
        )

    smallest = minimise(machine(3))
    assert smallest == minimise(machine(1))
    assert len(smallest.rows) == size or not seed % 2
