"""Smallest grammars, samples, and the constraints that others imply."""

from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import END, START
from strategies import (
    FINITE,
    HL,
    SMALL,
    braced,
    cases,
    examples,
    forbid,
    forbid_ar,
    inhabited,
    rivals,
    word_lists,
)

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING


@examples(0.2)
@given(word_lists(HL, 6), st.sampled_from(["sl", "sp", "ml"]))
def test_no_grammar_is_smaller_than_the_smallest(data, learner):
    views = {"sl": [SUBSTRING], "sp": [SUBSEQUENCE], "ml": [SUBSTRING, MELODY]}[learner]
    sizes = {"k": 2, "j": 3} if learner == "ml" else {"k": 3}
    target = mlverify.pattern(mlverify.learn(braced(data), learner, **sizes))
    grammar = mlverify.grammar(target, learner, **sizes)
    assert grammar.smallest and mlverify.equiv(grammar, target, engine="automata")

    def exact(some):
        alphabet = target.tree.alphabet
        constraints = (Constraint(alphabet, factor, view) for view, factor in some)
        return to_dfa(grammar_of(alphabet, constraints)) == to_dfa(target.tree)

    words = HL.words(8)  # a quick sieve: two grammars may first differ on a longer word
    outside = {word for word in words if not to_dfa(target.tree).accepts(word)}
    sound = {}
    for view, k in zip(views, sizes.values(), strict=True):
        for inner, start, end in product(HL.words(k), range(2), range(2)):
            factor = (START,) * start + inner + (END,) * end
            banned = {word for word in words if HL.count(view.kind, factor, word)}
            whole = (to_dfa(target.tree) - alone(target, factor, view)).is_empty
            if len(factor) <= k and banned and whole:
                sound[view, factor] = banned
    best = next(
        min(costs)
        for n in range(len(sound) + 1)
        if (
            costs := [
                (n, sum(len(factor) for _, factor in some))
                for some in combinations(sound, n)
                if set().union(*map(sound.get, some)) == outside and exact(some)
            ]
        )
    )
    factors = [support.constraint.factor for support in grammar.constraints]
    assert (len(factors), sum(map(len, factors))) == best, (target, learner)


def alone(pattern, factor, view):
    alphabet = pattern.tree.alphabet
    return to_dfa(grammar_of(alphabet, [Constraint(alphabet, factor, view)]))


@pytest.mark.parametrize(
    ("pattern", "size"),
    [
        *(("kagoshima", 4), ("utp", 1), ("chuave", 1), ("arigibi", 2)),
        *(("prinmi", 3), ("bemba", 4), ("karanga - {HL}", 10)),
    ],
)
def test_the_smallest_melody_local_grammars(pattern, size):
    grammar = mlverify.grammar(pattern)
    assert len(grammar.constraints) == size and grammar.smallest
    assert mlverify.equiv(grammar, pattern, engine="automata")


@examples(0.25)
@given(inhabited(FINITE), st.sampled_from(["sl", "sp", "tsl", "ml", "ar"]))
def test_a_grammar_covers_its_pattern_and_says_whether_it_is_equivalent(drawn, kind):
    sizes = {"ar": {"tones": 2, "syllables": 2}, "ml": {"k": 2, "j": 3}}.get(kind, {"k": 2})
    grammar = mlverify.grammar(drawn.pattern, kind, engine="automata", **sizes)
    assert mlverify.subset(drawn.pattern, grammar, engine="automata")
    same = bool(mlverify.equiv(drawn.pattern, grammar, engine="automata"))
    assert bool(grammar.checks[-1]) == same
    if kind != "ar":
        assert same == bool(mlverify.classify(drawn.pattern, kind, **sizes))


@examples(0.25)
@given(
    st.sampled_from(SMALL), st.sampled_from(["sl", "sp", "ml", "ar"]), st.integers(2, 3), st.data()
)
def test_a_sample_teaches_its_pattern_and_has_no_word_to_spare(inventory, learner, k, data):
    source = mlverify.pattern(braced(data.draw(word_lists(inventory))), str(inventory))
    sizes = {"k": 2, "j": 3} if learner == "ml" else {"k": k}
    if learner == "ar":
        sizes = {"tones": 2, "syllables": k - 1, "edges": data.draw(st.booleans())}
        sizes["anchor"] = data.draw(st.sampled_from(["left", "any"]))
    target = mlverify.pattern(mlverify.learn(source, learner, **sizes))
    words = mlverify.sample(target, learner=learner, **sizes).words

    def teaches(some):
        settings = ", ".join(f"{name}={size}".lower() for name, size in sizes.items())
        text = f"learn({braced(some)}, {learner}, {settings})"
        if set().union(*some) != set().union(*words):  # from a file, a symbol would be unknown
            return False
        return mlverify.equiv(text, target, alphabet=str(inventory), engine="automata")

    assert teaches(words)
    assert not any(teaches([word for word in words if word != spare]) for spare in words)


def test_a_sample_that_would_be_found_by_too_many_trials_is_refused():
    alphabet = " ".join(f"T{number}" for number in range(30))
    with pytest.raises(mlverify.NoAnswer, match="600 factors"):
        mlverify.sample("forbid tier(T1, T2) {T1.T2}", learner="tsl", alphabet=alphabet)


def test_a_list_is_held_against_a_long_grammar_word_by_word():
    names = [f"T{number}" for number in range(30)]
    random, alphabet = Random(0), " ".join(names)
    words = [".".join(random.choices(names, k=4)) for _ in range(300)]
    grammar = mlverify.learn(words, "sp", alphabet=alphabet)
    within = mlverify.subset(f"{{{', '.join(words)}}}", grammar, alphabet=alphabet)
    assert (within.holds, within.exact, within.engine) == (True, True, "direct")
    lacked = [each.constraint.text for each in grammar.constraints[:2]]
    beyond = f"{{{', '.join([*words, *reversed(lacked)])}}}"
    assert mlverify.subset(beyond, grammar, alphabet=alphabet).word == lacked[0]


def test_a_sample_completes_a_list():
    known = ["H", "LLHL", "LHL", "LLLH", "LLLLH"]
    assert mlverify.sample("kagoshima", learner="sl", words=known).words == (("H", "L"),)


@examples(0.3)
@given(rivals(FINITE))
def test_the_words_that_decide_between_rivals(pair):
    left, right = pair
    words = [j.word for j in mlverify.sample(left.pattern, right.pattern).disagreements]
    for a, b in ((left, right), (right, left)):
        differs = not mlverify.subset(a.pattern, b.pattern, engine="automata")
        assert any(accepted(a, w) and not accepted(b, w) for w in words) == differs, (a, b)
    assert all(accepted(left, word) != accepted(right, word) for word in words)


def accepted(drawn, word):
    return to_dfa(drawn.tree).accepts(word)


@examples(0.4)
@given(st.sampled_from(SMALL), st.data())
def test_each_constraint_is_needed_or_has_a_minimal_core(inventory, data):
    grammars = st.lists(cases([forbid, forbid, forbid_ar], [inventory], 0), min_size=2, max_size=3)
    text = " & ".join(grammar.text for grammar in data.draw(grammars))
    shown = mlverify.show(text, alphabet=str(inventory))

    def language(constraints):
        return to_dfa(grammar_of(shown.alphabet, constraints))

    def check_core(core, implied):
        assert implied(language(core)), text
        assert not any(implied(language(set(core) - {spare})) for spare in core), text

    if not shown.members:
        check_core(shown.clash, lambda dfa: dfa.is_empty)
    every = {support.constraint for support in shown.constraints}
    for support in shown.constraints:
        own = language([support.constraint])
        if support.implied_by is None:
            only = language(every - {support.constraint}) - own
            assert support.alone_excludes[0].word == only.completion(), text
        else:
            assert support.constraint not in support.implied_by
            check_core(support.implied_by, lambda dfa, own=own: (dfa - own).is_empty)


def test_an_inclusion_names_the_constraints_that_it_needs():
    result = mlverify.subset("forbid {HH, LLL, #L} & forbid melody {HLH}", "arigibi")
    assert {str(constraint) for constraint in result.needs} == {"HH", "melody HLH"}
