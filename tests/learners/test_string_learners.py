"""The string learners against their definition: allow just the factors that were seen."""

from itertools import product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import Inventory
from strategies import (
    BOUNDARIES,
    FINITE,
    FLOATING,
    HL,
    braced,
    examples,
    inhabited,
    inventories,
    one_in,
    subsets,
    tuples_of,
    word_lists,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.projection import member_with
from mlverify.learners.learn import learn
from mlverify.learners.learned import windows_of
from mlverify.learners.settings import Learning
from mlverify.model.constraints import grammar_of
from mlverify.model.membership import accepts


@st.composite
def learners(draw, inventory):
    k, j, tier = draw(st.integers(0, 4)), draw(st.integers(0, 4)), draw(subsets(inventory.symbols))
    return draw(
        st.sampled_from(
            [
                ({"learner": "sl", "k": k}, [("substring", k)]),
                ({"learner": "sp", "k": k}, [("subsequence", k)]),
                ({"learner": "tsl", "k": k, "tier": tier}, [(tier, k)]),
                ({"learner": "ml", "k": k, "j": j}, [("substring", k), ("melody", j)]),
            ]
        )
    )


def listed(inventory, words):
    return mlverify.pattern(braced(words), str(inventory))


def members(pattern, inventory):
    return list(filter(to_dfa(pattern).accepts, inventory.words()))


@examples(2)
@given(inventories(), st.data())
def test_learning_from_a_list(inventory, data):
    words, (settings, windows) = data.draw(word_lists(inventory)), data.draw(learners(inventory))
    learned = learn(listed(inventory, words).tree, Learning(**settings))
    expected = list(filter(inventory.tightest(windows, words), inventory.words()))
    assert members(learned.pattern, inventory) == expected, (inventory, words, settings)


@given(inhabited(), st.data())
def test_a_pattern_teaches_with_all_its_members(drawn, data):
    inventory, (settings, windows) = drawn.inventory, data.draw(learners(drawn.inventory))
    learned = learn(drawn.tree, Learning(**settings), inventory.reach)
    found = members(learned.pattern, inventory)
    least = list(filter(inventory.tightest(windows, drawn.members()), inventory.words()))
    if learned.taught_up_to:
        assert found == least, (drawn, settings)
        return
    assert set(least) <= set(found) and (to_dfa(drawn.tree) - to_dfa(learned.pattern)).is_empty
    # What only a longer member attests, one such member must show.
    for word in sorted(set(found) - set(least))[:5]:
        shown = [
            member_with(to_dfa(drawn.tree), view, factor)
            for view, k in windows_of(learned.settings)
            for factor in view.factors(drawn.tree.alphabet, word, k)
        ]
        assert all(accepts(drawn.tree, member) for member in shown)
        assert inventory.tightest(windows, shown)(word), (drawn, settings, word)


@given(inventories(), tuples_of([1, 2, 3], 3, 3), st.data())
def test_short_words_can_be_exempt_from_the_melody_grammar(inventory, sizes, data):
    words, (k, j, exempt) = data.draw(word_lists(inventory)), sizes

    def is_short(word):
        return len(inventory.surface(word).tbus) <= exempt

    local = inventory.tightest([("substring", k)], words)
    melodic = inventory.tightest([("melody", j)], [word for word in words if not is_short(word)])
    expected = [w for w in inventory.words() if local(w) and (is_short(w) or melodic(w))]
    learned = learn(listed(inventory, words).tree, Learning("ml", k, j, exempt))
    assert members(learned.pattern, inventory) == expected, (inventory, words, k, j, exempt)


@given(inventories(), st.integers(1, 2), st.data())
def test_a_factor_stands_only_on_more_forms_than_are_tolerated(inventory, tolerate, data):
    words = data.draw(word_lists(inventory, 25, least=4))
    settings, windows = data.draw(learners(inventory))
    had = [inventory.factors(windows, word) for word in words]
    kept = {f for f in set().union(*had) if sum(f in own for own in had) > tolerate}
    if not any(sum(s in word for word in words) > tolerate for s in inventory.symbols):
        return
    grammar = mlverify.learn(listed(inventory, words), tolerate=tolerate, **settings)
    expected = [word for word in inventory.words() if inventory.factors(windows, word) <= kept]
    found = members(mlverify.pattern(grammar).tree, inventory)
    assert found == expected, (inventory, words, settings, tolerate)
    exceptions = {entry.tones for support in grammar.constraints for entry in support.exceptions}
    assert exceptions == {word for word, own in zip(words, had, strict=True) if not own <= kept}


@examples(0.4)
@given(inventory=inventories(), data=st.data())
def test_the_saved_grammar_and_its_evidence(tmp_path_factory, inventory, data):
    words = data.draw(word_lists(inventory, longest=4))
    if data.draw(one_in(3)):
        settings = {"learner": "ar", "tones": 2, "syllables": 2, "edges": data.draw(st.booleans())}
    else:
        settings, _ = data.draw(learners(inventory))
    source = listed(inventory, words)
    grammar, path = mlverify.learn(source, **settings), tmp_path_factory.mktemp("saved") / "g.mlv"
    grammar.save(path)
    assert mlverify.check(path, engine="automata"), grammar.spec
    assert to_dfa(mlverify.pattern(path).tree) == to_dfa(
        learn(source.tree, Learning(**settings)).pattern
    )
    alone = [to_dfa(grammar_of(grammar.alphabet, [s.constraint])) for s in grammar.constraints]
    broken = {w: [dfa for dfa in alone if not dfa.accepts(w)] for w in inventory.words(4)}

    def frequency(symbol, at, length):
        column = [word[at] for word in set(words) if len(word) == length]
        return column.count(symbol) / len(column)

    for support, dfa in zip(grammar.constraints, alone, strict=True):
        chance = sum(
            prod(frequency(s, at, len(word)) for at, s in enumerate(other))
            for word in set(words)
            for other in product(inventory.symbols, repeat=len(word))
            if not dfa.accepts(other)
        )
        assert support.expected == pytest.approx(chance, abs=0.0051)
        first = next((w for w, by in broken.items() if len(by) == 1 and by[0] is dfa), None)
        shown = [judgement.word for judgement in support.alone_excludes]
        assert [w for w in shown[:1] if len(w) <= 4] == [first] * bool(first), grammar.spec
        assert all(entry.tones in words for entry in support.nearest)


@pytest.mark.parametrize(
    ("words", "settings", "constraints"),
    [
        (
            "H LLHL LHL LLLH LLLLH HL",
            {"learner": "sl", "k": 3},
            "#L#, #HH, HHH, HHL, HLH, HLL, LHH, HH#, LL#",
        ),
        (
            "LHHL HLL LLHLL H HH LLLH",
            {"learner": "ml", "k": 3, "j": 3},
            "#L#, HHH, HLH, melody #L#, melody HLH",
        ),
    ],
)
def test_jardines_tables(words, settings, constraints):
    grammar = mlverify.learn(words.split(), **settings)
    assert {str(s.constraint) for s in grammar.constraints} == set(constraints.split(", "))


@examples(0.4)
@given(st.sampled_from([HL, HL | Inventory({"M": "M"}), FLOATING, BOUNDARIES]), st.data())
def test_the_tier_is_induced_from_enough_data(inventory, data):
    tier = data.draw(subsets(inventory.symbols, 1, 2))
    factors = data.draw(st.lists(tuples_of(tier, 2, 2), min_size=1, max_size=2))
    target = mlverify.pattern(f"forbid tier({', '.join(tier)}) {braced(factors)}", str(inventory))
    for source in (target, listed(inventory, members(target.tree, inventory))):
        assert mlverify.equiv(mlverify.learn(source, "tsl", k=2), target), target


@examples(0.3)
@given(inhabited(FINITE), st.integers(1, 3))
def test_a_grammar_with_an_induced_tier_accepts_its_source(drawn, k):
    grammar = mlverify.learn(drawn.pattern, "tsl", k=k)
    assert mlverify.subset(drawn.pattern, grammar, engine="automata")


def test_with_every_word_exempt_no_melody_is_allowed():
    learned = mlverify.learn(["00", "H0"], "ml", k=2, j=1, exempt=2, alphabet="H 0()")
    assert mlverify.pattern(learned).accepts(["00", "000"]) == [True, False]
