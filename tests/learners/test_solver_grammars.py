"""Smallest grammars, samples, and the constraints that others imply."""

from itertools import combinations, product

import pytest
from oracles import END, START
from strategies import CONTOURS, FINITE, HL, braced, case, forbid, forbid_ar, seeded, some_words

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING


@seeded(0.2)
def test_no_grammar_is_smaller_than_the_smallest(rng):
    learner, views = rng.choice(
        [("sl", [SUBSTRING]), ("sp", [SUBSEQUENCE]), ("ml", [SUBSTRING, MELODY])]
    )
    sizes = {"k": 2, "j": 3} if learner == "ml" else {"k": 3}
    target = mlverify.pattern(mlverify.learn(braced(some_words(rng, HL, 6)), learner, **sizes))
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


@seeded(0.25)
def test_a_grammar_covers_its_pattern_and_says_whether_it_is_equivalent(rng):
    drawn = case(rng, FINITE, depth=1)
    kind = rng.choice(["sl", "sp", "tsl", "ml", "ar"])
    sizes = (
        {"tones": 2, "syllables": 2}
        if kind == "ar"
        else {"k": 2} | {"j": 3}
        if kind == "ml"
        else {"k": 2}
    )
    if drawn.members():
        grammar = mlverify.grammar(drawn.pattern, kind, engine="automata", **sizes)
        assert mlverify.subset(drawn.pattern, grammar, engine="automata"), (drawn, kind)
        same = bool(mlverify.equiv(drawn.pattern, grammar, engine="automata"))
        assert bool(grammar.checks[-1]) == same, (drawn, kind)
        if kind != "ar":
            assert same == bool(mlverify.classify(drawn.pattern, kind, **sizes)), (drawn, kind)


@seeded(0.25)
def test_a_sample_teaches_its_pattern_and_has_no_word_to_spare(rng):
    inventory, learner = rng.choice([HL, HL, CONTOURS]), rng.choice(["sl", "sp", "ml"])
    data = mlverify.pattern(braced(some_words(rng, inventory)), str(inventory))
    sizes = {"k": 2, "j": 3} if learner == "ml" else {"k": rng.randint(2, 3)}
    target = mlverify.pattern(mlverify.learn(data, learner, **sizes))
    words = mlverify.sample(target, learner=learner, **sizes).words

    def teaches(some):
        settings = ", ".join(f"{name}={size}" for name, size in sizes.items())
        text = f"learn({braced(some)}, {learner}, {settings})"
        return some and mlverify.equiv(text, target, alphabet=str(inventory), engine="automata")

    assert teaches(words), (data, learner, sizes)
    assert not any(teaches([word for word in words if word != spare]) for spare in words)


def test_a_sample_completes_a_list():
    known = ["H", "LLHL", "LHL", "LLLH", "LLLLH"]
    assert mlverify.sample("kagoshima", learner="sl", words=known).words == (("H", "L"),)


@seeded(0.3)
def test_the_words_that_decide_between_rivals(rng):
    left = case(rng, FINITE, depth=1)
    right = case(rng, FINITE, left.inventory, 1)
    words = [j.word for j in mlverify.sample(left.pattern, right.pattern).disagreements]
    for a, b in ((left, right), (right, left)):
        differs = not mlverify.subset(a.pattern, b.pattern, engine="automata")
        assert any(accepted(a, w) and not accepted(b, w) for w in words) == differs, (a, b)
    assert all(accepted(left, word) != accepted(right, word) for word in words)


def accepted(drawn, word):
    return to_dfa(drawn.tree).accepts(word)


@seeded(0.4)
def test_each_constraint_is_needed_or_has_a_minimal_core(rng):
    inventory = rng.choice([HL, CONTOURS])
    text = " & ".join(rng.choice([forbid, forbid, forbid_ar])(rng, inventory)[0] for _ in range(3))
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
