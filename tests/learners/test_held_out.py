import random

import pytest

import mlverify
from mlverify.learners.held_out import Folds
from mlverify.learners.settings import Learning
from mlverify.model.alphabet import DEFAULT


def plateaus(count, seed=0):
    draw = random.Random(seed)
    words = ("".join(draw.choices("HL", k=draw.randint(1, 7))) for _ in range(count))
    return [word for word in words if "L" not in word.strip("L")]


@pytest.mark.parametrize(
    ("learner", "sizes"),
    [
        ("sl", {"k": 4}),
        ("sp", {}),
        ("tsl", {"k": 2}),
        ("ml", {"exempt": 3, "tolerate": 1}),
        ("ar", {}),
        ("maxent", {"k": 2}),
    ],
)
def test_each_fold_is_judged_by_the_grammar_of_the_others(learner, sizes):
    forms = plateaus(60)
    dealt = Folds(DEFAULT, DEFAULT.sorted(map(tuple, forms)), 3)
    accepted = shuffled = 0
    for fold in dealt._folds:
        assert (fold.training + fold.held_out).total() == len(forms)
        grammar = mlverify.pattern(mlverify.learn(list(fold.training.elements()), learner, **sizes))
        accepted += sum(grammar.accepts(map("".join, fold.held_out.elements())))
        shuffled += sum(grammar.accepts(map("".join, fold.shuffled.elements())))
    found = mlverify.learn(forms, learner, folds=3, **sizes).held_out
    assert found == dealt.trial(Learning(learner, **sizes)).held_out
    assert (found.accepted, found.shuffled) == (accepted / len(forms), shuffled / 10_000)


def test_the_order_of_the_rows_changes_nothing():
    forms = plateaus(80)
    results = [mlverify.learn(each, "sl", folds=4).held_out for each in (forms, forms[::-1])]
    assert results[0] == results[1]


def test_auto_finds_a_ban_at_a_distance():
    found = mlverify.learn(plateaus(3000), "auto")
    assert mlverify.equiv(found, "utp")
    assert found.held_out.accepted == 1 > 0.85 > found.held_out.shuffled
    [chosen] = [trial for trial in found.json()["results"][0]["trials"] if trial["chosen"]]
    assert (chosen["class"], chosen["parameters"]) == (found.kind, found.parameters)
    assert "held out" in repr(found)


def test_auto_takes_the_simplest_where_there_is_nothing_to_find():
    draw = random.Random(3)
    forms = ["".join(draw.choices("HL", k=draw.randint(1, 4))) for _ in range(3000)]
    assert mlverify.learn(forms, "auto").constraints == ()


@pytest.mark.parametrize(
    ("source", "learner", "options", "message"),
    [
        ("utp", "sl", {"folds": 2}, "only from a list"),
        (["HL", "LH"], "sl", {"folds": 1}, "from 2 up"),
        (["HL", "LH"], "sl", {"folds": 3}, "the list has 2"),
        (["HL", "LH"], "auto", {"k": 2}, "takes no k"),
    ],
)
def test_refusals(source, learner, options, message):
    with pytest.raises(mlverify.InputError, match=message):
        mlverify.learn(source, learner, **options)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("learner", ["ml", "ar"])
def test_the_constraints_that_lead_are_enough_and_all_needed(learner, seed):
    found = mlverify.learn([*plateaus(25, seed), "H", "L"], learner)
    needed = [each.constraint for each in found.constraints if not each.spare]

    def grammar(constraints):
        bans = (f"forbid {'ar' if learner == 'ar' else c.view} {{{c.text}}}" for c in constraints)
        return " & ".join(["/.+/", *bans])

    assert mlverify.equiv(grammar(needed), found)
    # A missing contour is a finding, so it leads though the list's alphabet implies it.
    for constraint in set(needed) - {s.constraint for s in found.constraints if s.unborne}:
        assert not mlverify.equiv(grammar(set(needed) - {constraint}), found, engine="automata")
