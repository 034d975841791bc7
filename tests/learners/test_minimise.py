"""What is called smallest, against every choice of constraints."""

from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import END, START
from strategies import CONTOURS, HL, SMALL, TONELESS, braced, examples, subsets, word_lists

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.learners.hitting import Needs
from mlverify.learners.learn import learn
from mlverify.learners.learned import assembled, windows_of
from mlverify.learners.settings import Learning
from mlverify.model import limits
from mlverify.model.constraints import Constraint


def least(items, cost, suffices):
    """The fewest items that suffice, and then their least cost."""
    for count in range(len(items) + 1):
        if costs := [sum(map(cost, some)) for some in combinations(items, count) if suffices(some)]:
            return count, min(costs)
    raise AssertionError("not even all of them suffice")


@examples(2)
@given(
    st.lists(st.integers(1, 4), min_size=9, max_size=9).map(sorted),
    st.lists(st.lists(subsets(range(9), 2, 4).map(frozenset), min_size=3), min_size=1, max_size=2),
)
def test_the_best_choice_meets_every_need_at_the_least_price(costs, rounds):
    needs, every = Needs(costs), []

    def suffices(some):
        return not any(need.isdisjoint(some) for need in every)

    for more in rounds:
        needs.add(more)
        every += more
        best = needs.best()
        assert suffices(best)
        assert needs.price(best) == least(range(9), costs.__getitem__, suffices)


def check_smallest(learned, candidates, cost):
    """A candidate without which all the others do not suffice is in every grammar."""
    alphabet, target = learned.pattern.alphabet, to_dfa(learned.pattern)

    def language(some):
        return to_dfa(assembled(alphabet, some, learned.settings.exempt))

    sound = {c: language([c]) for c in candidates if (target - language([c])).is_empty}
    useful = []  # nor is one needed if a cheaper one bans all that it does
    for each in sorted(sound, key=cost):
        if not any((sound[other] - sound[each]).is_empty for other in useful):
            useful.append(each)
    forced = [c for c in useful if language([d for d in useful if d != c]) != target]
    rest = [c for c in useful if c not in forced and not (language(forced) - sound[c]).is_empty]
    count, total = least(rest, cost, lambda some: language([*forced, *some]) == target)
    assert learned.smallest
    assert len(learned.constraints) == len(forced) + count
    assert sum(map(cost, learned.constraints)) == sum(map(cost, forced)) + total


@examples(0.6)
@given(
    st.sampled_from([*SMALL, TONELESS]),
    st.sampled_from(["ml", "ml", "exempt", "sl", "sp", "tsl"]),
    st.integers(0, 1),
    st.data(),
)
def test_no_grammar_of_strings_is_smaller(inventory, kind, tolerate, data):
    words = {*data.draw(word_lists(inventory, 12)), ("H",), ("H", "H")}
    sizes = {
        "ml": {"learner": "ml", "k": 2, "j": 3},
        "exempt": {"learner": "ml", "k": 2, "j": 3, "exempt": 2},
        "tsl": {"learner": "tsl", "k": 3, "tier": ("H", inventory.symbols[-1])},
    }.get(kind, {"learner": kind, "k": 3})
    source = mlverify.pattern(braced(sorted(words)), str(inventory)).tree
    plain, learned = (
        learn(source, Learning(**sizes, tolerate=tolerate, minimise=m)) for m in (False, True)
    )
    assert to_dfa(learned.pattern) == to_dfa(plain.pattern)
    candidates = [
        Constraint(source.alphabet, (START,) * start + inner + (END,) * end, view)
        for view, k in windows_of(learned.settings)
        for start, end in product(range(1 + view.contiguous), repeat=2)
        for size in range(0 if start and end else 1, k - start - end + 1)
        for inner in product(view.alphabet(source.alphabet).names, repeat=size)
    ]
    check_smallest(learned, candidates, lambda each: len(each.factor))


@examples(0.25)
@given(st.sampled_from([HL, CONTOURS]), st.booleans(), st.data())
def test_no_choice_among_the_most_general_ars_is_smaller(inventory, edges, data):
    source = mlverify.pattern(braced(data.draw(word_lists(inventory, 6, 3))), str(inventory)).tree
    plain, learned = (
        learn(source, Learning("ar", tones=2, syllables=2, edges=edges, minimise=m))
        for m in (False, True)
    )
    assert to_dfa(learned.pattern) == to_dfa(plain.pattern)
    check_smallest(learned, plain.constraints, lambda each: len(str(each.factor).split()))


@pytest.mark.parametrize("limit", ["AR_CANDIDATES", "PAIRS"])
def test_a_search_that_is_cut_short_does_not_claim_the_smallest(limit, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    learner = "ar" if limit == "AR_CANDIDATES" else "ml"
    grammar = mlverify.learn(["HL", "LH", "LLH"], learner, minimise=True)
    assert grammar.smallest is False and grammar.holds is None
    assert "a smaller one may exist" in " ".join(repr(grammar).split())
