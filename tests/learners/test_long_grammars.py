"""The ways that are taken only with many symbols or constraints, against the definitions."""

import pickle
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import END, START, Inventory
from strategies import braced, cases, examples, forbid, forbid_ar, inventories, word_lists

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.kernel.blame import sole_violators
from mlverify.learners import corpus
from mlverify.learners.learn import learn
from mlverify.learners.settings import Learning
from mlverify.model import lazy
from mlverify.model.constraints import grammar_of
from mlverify.model.membership import accepts
from mlverify.verify import membership

NUMBERS = [*"12345", *map("".join, product("12345", repeat=2))][:14]
CHAO = Inventory({name: " ".join(name) for name in NUMBERS})


def random_words(random, symbols, count, longest=5):
    return [tuple(random.choices(symbols, k=random.randint(1, longest))) for _ in range(count)]


def tree(inventory, words):
    return mlverify.pattern(braced(sorted(set(words))), str(inventory)).tree


@pytest.mark.parametrize("tolerate", [0, 1])
@pytest.mark.parametrize(("learner", "k"), [("sl", 3), ("sl", 4), ("sp", 3), ("tsl", 4)])
def test_the_grammar_is_the_shortest_absent_factors(learner, k, tolerate):
    words = set(random_words(Random(f"{learner} {k}"), NUMBERS, 400))
    tier = tuple(NUMBERS[2:11]) if learner == "tsl" else None
    view = tier or {"sl": "substring", "sp": "subsequence"}[learner]
    had = [{factor for _, factor in CHAO.factors([(view, k)], word)} for word in words]
    seen = {()} | {f for f in set().union(*had) if sum(f in own for own in had) > tolerate}
    last = NUMBERS if learner == "sp" else [*(tier or NUMBERS), END]

    def parts(f):
        return combinations(f, len(f) - 1) if learner == "sp" else [f[1:], f[:-1]]

    longer = {(*f, s) for f in seen if len(f) < k and END not in f for s in last}
    expected = {f for f in longer - seen if seen.issuperset(parts(f))}
    learned = learn(tree(CHAO, words), Learning(learner, k, tier=tier, tolerate=tolerate))
    found = [constraint.factor for constraint in learned.constraints]
    assert sorted(found) == sorted(expected - {(START, END)} if learner == "sl" else expected)


@examples(0.4)
@given(inventories(), st.integers(0, 1), st.booleans(), st.data())
def test_trying_all_melodies_at_once_changes_no_constraint(inventory, tolerate, edges, data):
    source = tree(inventory, [*data.draw(word_lists(inventory, 15)), *inventory.words(2)])
    settings = Learning("ar", tones=2, syllables=2, edges=edges, tolerate=tolerate)
    found = []
    for few in (1, 10**6):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(corpus, "FEW_MELODIES", few)
            found.append(list(learn(source, settings).constraints))
    assert found[0] == found[1]


@pytest.mark.parametrize(
    "text", ["forbid {a b}", "forbid melody {a b a, # b}", "/[c d e]* a [b c d e]*/", "/. . ./"]
)
@pytest.mark.parametrize("edges", [False, True])
def test_tones_that_a_pattern_treats_alike_teach_what_its_members_do(text, edges):
    inventory = Inventory({name: name for name in "abcde"})
    pattern = mlverify.pattern(text, str(inventory)).tree
    listed = tree(inventory, filter(to_dfa(pattern).accepts, inventory.words(5)))
    settings = Learning("ar", tones=2, syllables=2, edges=edges)
    assert learn(pattern, settings).constraints == learn(listed, settings).constraints


@examples(0.7)
@given(cases([forbid, forbid_ar]), st.sampled_from([0, 10**9]))
def test_many_words_get_the_verdicts_of_the_definitions(drawn, cost):
    words = drawn.inventory.words(4)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(membership, "_cost_of_dfa", lambda _: cost)
        found = membership.accepted(drawn.tree, words)
        assert found == list(map(drawn.accepts, words)), drawn


@pytest.mark.parametrize("learner", ["sl", "sp", "ml", "ar"])
def test_a_long_grammar_judges_as_its_constraints_do_one_by_one(learner):
    random = Random(learner)
    inventory = Inventory({name: " ".join(name) for name in NUMBERS[:8]})
    learned = learn(tree(inventory, random_words(random, NUMBERS[:8], 150)), Learning(learner))
    alphabet, words = learned.pattern.alphabet, random_words(random, NUMBERS[:8], 30, 4)
    alone = [to_dfa(grammar_of(alphabet, [each])) for each in learned.constraints]
    expected = [all(dfa.accepts(word) for dfa in alone) for word in words]
    assert len(set(expected)) == 2
    assert [accepts(learned.pattern, word) for word in words] == expected
    assert membership.accepted(learned.pattern, words) == expected


@examples(0.5)
@given(inventories(), st.data())
def test_the_simplest_word_that_breaks_just_one_machine(inventory, data):
    parts = data.draw(st.lists(cases([forbid, forbid_ar], [inventory], 0), min_size=2, max_size=6))
    base, *machines = (to_dfa(part.tree) for part in parts)
    found, complete = sole_violators(machines, base, 1, 10**6)
    for at, words in enumerate(found):
        only = base - machines[at]
        for other in machines[:at] + machines[at + 1 :]:
            only &= other
        assert complete and words == ([] if only.is_empty else [only.completion()])


def test_a_lazy_sequence_is_the_tuple_of_its_items():
    numbers = range(lazy.SHORT + 5)
    found, expected = lazy.mapped(str, numbers), tuple(map(str, numbers))
    assert found == expected == pickle.loads(pickle.dumps(found))
    assert (found[-1], found[3:9], found[::-1]) == (expected[-1], expected[3:9], expected[::-1])
    assert hash(found) == hash(expected)
