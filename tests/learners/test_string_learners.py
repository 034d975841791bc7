"""The string learners against their definition: allow just the factors that were seen."""

from itertools import product
from math import prod

import pytest
from oracles import Inventory
from strategies import FINITE, HL, INVENTORIES, braced, case, seeded, some_words

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.automata.projection import member_with
from mlverify.learners.learn import learn, windows_of
from mlverify.learners.settings import Learning
from mlverify.model.constraints import grammar_of
from mlverify.model.membership import accepts


def learner(rng, inventory):
    k, j = rng.randint(0, 4), rng.randint(0, 4)
    tier = tuple(symbol for symbol in inventory.symbols if rng.random() < 0.6)
    return rng.choice(
        [
            ({"learner": "sl", "k": k}, [("substring", k)]),
            ({"learner": "sp", "k": k}, [("subsequence", k)]),
            ({"learner": "tsl", "k": k, "tier": tier}, [(tier, k)]),
            ({"learner": "ml", "k": k, "j": j}, [("substring", k), ("melody", j)]),
        ]
    )


def listed(inventory, words):
    return mlverify.pattern(braced(words), str(inventory))


def members(pattern, inventory):
    return list(filter(to_dfa(pattern).accepts, inventory.words()))


@seeded(2)
def test_learning_from_a_list(rng):
    inventory = rng.choice(INVENTORIES)
    words, (settings, windows) = some_words(rng, inventory), learner(rng, inventory)
    learned = learn(listed(inventory, words).tree, Learning(**settings))
    expected = list(filter(inventory.tightest(windows, words), inventory.words()))
    assert members(learned.pattern, inventory) == expected, (inventory, words, settings)


@seeded()
def test_a_pattern_teaches_with_all_its_members(rng):
    drawn = case(rng, depth=1)
    inventory, (settings, windows) = drawn.inventory, learner(rng, drawn.inventory)
    if not drawn.members():
        return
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


@seeded()
def test_short_words_can_be_exempt_from_the_melody_grammar(rng):
    inventory = rng.choice(INVENTORIES)
    words, k, j, exempt = some_words(rng, inventory), *(rng.randint(1, 3) for _ in range(3))
    local = inventory.tightest([("substring", k)], words)
    melodic = inventory.tightest([("melody", j)], [word for word in words if len(word) > exempt])
    expected = [w for w in inventory.words() if local(w) and (len(w) <= exempt or melodic(w))]
    learned = learn(listed(inventory, words).tree, Learning("ml", k, j, exempt))
    assert members(learned.pattern, inventory) == expected, (inventory, words, k, j, exempt)


@seeded()
def test_a_factor_stands_only_on_more_forms_than_are_tolerated(rng):
    inventory, tolerate = rng.choice(INVENTORIES), rng.randint(1, 2)
    words, (settings, windows) = some_words(rng, inventory, 25), learner(rng, inventory)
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


@seeded(0.4)
def test_the_saved_grammar_and_its_evidence(tmp_path_factory, rng):
    inventory = rng.choice(INVENTORIES)
    words, settings = some_words(rng, inventory, longest=4), learner(rng, inventory)[0]
    if rng.random() < 0.3:
        settings = {"learner": "ar", "tones": 2, "syllables": 2, "edges": rng.random() < 0.5}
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


@seeded(0.4)
def test_the_tier_is_induced_from_enough_data(rng):
    inventory = rng.choice([HL, HL | Inventory({"M": "M"})])
    tier = rng.sample(inventory.symbols, rng.randint(1, 2))
    factors = [tuple(rng.choices(tier, k=2)) for _ in range(rng.randint(1, 2))]
    target = mlverify.pattern(f"forbid tier({', '.join(tier)}) {braced(factors)}", str(inventory))
    for source in (target, listed(inventory, members(target.tree, inventory))):
        assert mlverify.equiv(mlverify.learn(source, "tsl", k=2), target), target


@seeded(0.3)
def test_a_grammar_with_an_induced_tier_accepts_its_source(rng):
    drawn = case(rng, FINITE, depth=1)
    if drawn.members():
        grammar = mlverify.learn(drawn.pattern, "tsl", k=rng.randint(1, 3))
        assert mlverify.subset(drawn.pattern, grammar, engine="automata")


def test_with_every_word_exempt_no_melody_is_allowed():
    learned = mlverify.learn(["00", "H0"], "ml", k=2, j=1, exempt=2, alphabet="H 0()")
    assert mlverify.pattern(learned).accepts(["00", "000"]) == [True, False]
