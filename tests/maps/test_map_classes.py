"""The classes of maps, and the interactions of rules, against their definitions."""

from functools import partial
from itertools import combinations, product

from hypothesis import given
from hypothesis.strategies import booleans, sampled_from
from map_oracles import (
    Rule,
    distance,
    is_circumambient_at,
    least_window,
    mirror_image,
    rewritten,
    tails,
)
from map_strategies import (
    Cascade,
    Step,
    by_logic,
    cascades,
    from_att,
    listed_pairs,
    on_a_tier,
    restricted,
    rewriting,
    swapping,
)
from strategies import HL, TONELESS, examples

from mlverify.classes.maps.registry import MapClass
from mlverify.model.family import word_at
from mlverify.verify.engines import Options
from mlverify.verify.map_classes import MapClassifier
from mlverify.verify.ordering import Ordering

SMALL = cascades(
    [rewriting, rewriting, swapping, on_a_tier, restricted, from_att, listed_pairs], [HL], most=2
)
PLATEAU = Step(
    "rule {L -> H / H L* _ L* H}",
    partial(rewritten, HL.symbols, [Rule("B", ("H",), "AB*", "B*A")], ""),
)
LOCAL = ["input-strictly-local", "left-output-strictly-local", "right-output-strictly-local"]


def placed(cascade, name, k=None):
    return MapClassifier(cascade.map, Options()).place(MapClass(name, k))


def facing(cascade, name):
    """The function, and a way to turn words, for a pass from the side that the class names."""
    if name.startswith("right"):
        return mirror_image(cascade.function), lambda word: word[::-1]
    return cascade.function, tuple


def window(function, name, prefix, continuation):
    on_output = "output" in name
    return least_window(function, HL.words(prefix, 0), HL.words(continuation, 0), on_output)


@examples(0.6)
@given(SMALL, sampled_from(LOCAL))
def test_the_least_k_is_the_one_that_enumeration_finds(cascade, name):
    function, _ = facing(cascade, name)
    verdict = placed(cascade, name)
    if not verdict.holds or (k := verdict.sizes.k) > 5:  # a no is checked by its witness
        return
    sizes = ((k, k + 1), (k + 3, k + 3), (8, 8), (4, 12))
    assert any(window(function, name, *each) == k for each in sizes)
    assert placed(cascade, name, k).holds
    assert k == 1 or placed(cascade, name, k - 1).holds is False


@examples(0.6)
@given(SMALL, sampled_from(LOCAL), sampled_from([None, 1, 2, 3]))
def test_two_beginnings_end_alike_and_go_on_differently(cascade, name, k):
    function, turned = facing(cascade, name)
    side = "right" if name.startswith("right") else "left"
    verdict = placed(cascade, name, k)
    if verdict.holds or not placed(cascade, f"{side}-subsequential").holds:
        return
    examples = verdict.witness.examples
    assert all(cascade.function(example.word) == example.output for example in examples)

    def borne_out(longest):
        seen, added = [], []
        for example in examples:
            word = turned(example.word)
            at = len(word) - len(example.in_word)
            so_far, rest = tails(function, word[:at], [word[at:], *HL.words(longest, 0)])
            seen.append(("#", *(so_far if "output" in name else word[:at]))[::-1])
            added.append(rest[0])
        size = 3 if k is None else k - 1
        return seen[0][:size] == seen[1][:size] and added[0] != added[1]

    assert borne_out(7) or borne_out(12)  # a long context shows only in a long continuation


@examples(0.4)
@given(SMALL, sampled_from(["left-subsequential", "right-subsequential"]))
def test_outputs_drift_apart_just_if_a_map_is_not_subsequential(cascade, name):
    function, turned = facing(cascade, name)
    verdict = placed(cascade, name)

    def apart(one, other):
        outputs = function(one), function(other)
        return 0 if None in outputs else distance(*outputs)

    if verdict.holds:
        for loop, (s, t) in product(HL.words(2), combinations(HL.words(1, 0), 2)):
            rounds = ((loop * n, loop * (2 * n)) for n in (2, 6, 12, 60))
            assert any(apart(u + s, u + t) >= apart(v + s, v + t) for u, v in rounds)
    else:
        families, least = verdict.witness.families, verdict.witness.least
        pairs = [[turned(word_at(family, least + n)) for family in families] for n in (0, 3, 6)]
        assert len({distance(*pair) for pair in pairs}) == 1
        assert apart(*pairs[0]) < apart(*pairs[1]) < apart(*pairs[2])


@examples(0.4)
@given(cascades([swapping, by_logic], [HL], most=2), booleans())
def test_circumambience(cascade, with_plateau):
    if with_plateau:
        cascade = Cascade(HL, [*cascade.steps, PLATEAU])
    verdict = placed(cascade, "circumambient")
    if verdict.holds:
        for n in (1, 5):
            word, *edits = (word_at(family, n) for family in verdict.witness.families)
            left, right = edits[0][::-1], edits[1]
            output = cascade.function(word)
            assert any(
                output[at] != word[at]
                and word[: at + n + 1] == right[: at + n + 1]
                and word[::-1][: back + n + 1] == left[: back + n + 1]
                and cascade.function(right)[at] == word[at]
                and cascade.function(left[::-1])[::-1][back] == word[at]
                for at, back in enumerate(reversed(range(len(word))))
            )
    else:
        sizes = ((2, 7), (4, 11), (5, 13), (6, 15))
        assert not all(is_circumambient_at(cascade.function, HL.words(m), n) for n, m in sizes)


def interactions(cascade):
    """For each two steps and each relation, the simplest short word that shows it."""
    found = {}
    for (i, a), (j, b) in combinations(enumerate(cascade.steps), 2):
        earlier = Cascade(cascade.inventory, cascade.steps[:i]).function
        for word in cascade.inventory.words():
            form = earlier(word)
            if form is None or None in (ends := (b(a(form)), a(b(form)))) or ends[0] == ends[1]:
                continue
            a_first, b_first = a(form) != form, b(form) != form
            b_second, a_second = ends[0] != a(form), ends[1] != b(form)
            shown = {
                "feeds": b_second > b_first,
                "bleeds": b_second < b_first,
                "counterfeeds": a_second > a_first,
                "counterbleeds": a_second < a_first,
                "interacts": True,
            }
            for relation in filter(shown.get, shown):
                found.setdefault((f"r{i}", f"r{j}", relation), word)
    return found


@examples(0.6)
@given(cascades([rewriting, swapping, on_a_tier, from_att], [HL, TONELESS], least=2))
def test_each_interaction_and_each_use_has_its_simplest_input(cascade):
    names = [f"r{at}" for at in range(len(cascade.steps))]
    lines = [f"map {name} = {step.text}" for name, step in zip(names, cascade.steps, strict=True)]
    ordering = Ordering(cascade.definition("\n".join([*lines, f"map x = {' then '.join(names)}"])))
    words = cascade.inventory.words()

    found = {
        (each.first, each.second, each.relation): each.word for each in ordering.interactions()
    }
    named = {key[:2] for key in found if key[2] != "interacts"}
    expected = {
        key: word
        for key, word in interactions(cascade).items()
        if key[2] != "interacts" or key[:2] not in named
    }
    assert {key: word for key, word in found.items() if word in words} == expected

    uses = list(ordering.uses())
    for at, (name, step) in enumerate(zip(names, cascade.steps, strict=True)):
        earlier = Cascade(cascade.inventory, cascade.steps[:at]).function
        changed = (word for word in words if step(earlier(word)) not in (earlier(word), None))
        shown = [use.example.word for use in uses if use.step == name and use.example]
        simplest = min(filter(words.__contains__, shown), key=words.index, default=None)
        if len(uses) == len(names):  # of rules in one scan, each may undo what another does
            assert simplest == next(changed, None)
        elif word := next(changed, None):
            assert words.index(simplest) <= words.index(word)
