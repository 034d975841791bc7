"""The search through NFAs, held against DFAs and enumeration, and on what no DFA could hold."""

import subprocess
import sys
from itertools import combinations, pairwise, product
from os import environ
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import (
    FINITE,
    NOT_ALL_TBUS,
    acceptors,
    examples,
    forbid,
    logic,
    mixed,
    regex,
    rivals,
    sentence,
    strangers,
)

import mlverify
from mlverify.automata import difference, placing
from mlverify.automata.compile import to_dfa
from mlverify.automata.difference import Nfas, only_in_dfas
from mlverify.automata.kernel import antichains, bulk, sparse
from mlverify.automata.kernel import combinations as splitting
from mlverify.model import limits
from mlverify.model.membership import accepts
from mlverify.model.pattern import Logic, joint_alphabet

WITH_NFAS = (regex, regex, logic, forbid)


def agree(left, right):
    """Both ways round. Gives the two witnesses."""
    alphabet = joint_alphabet(left, right)
    nfas, found = Nfas(alphabet, left, right), []
    for inside, outside in ((left, right), (right, left)):
        found.append(nfas.search(inside, outside))
        assert found[-1] == nfas.in_bulk(inside, outside)
        assert found[-1] == only_in_dfas(inside, outside, alphabet)
    return found


def last_way(*ways):
    return ways[-1]()


SIMULATION = (antichains, "WORTH_IT", -1)
# Each changes the search, the bulk DFAs and the NFAs of sentences at once.
WAYS = {
    "as usual": [],
    "from the right, narrow, reduced": [
        SIMULATION,
        (limits, "race", last_way),
        (bulk, "PATIENCE", 1),
        (sparse, "WORTH_REDUCING", 0),
    ],
    "no cases, hashed": [
        SIMULATION,
        (splitting, "CASES", 0),
        (antichains, "RIVALS", 1),
        (bulk, "LISTED", 0),
        (bulk, "BATCH", 8),
        (bulk, "CHECKS", (1, 2)),
    ],
    "few machines first, wide, no context": [
        SIMULATION,
        (splitting, "QUICK", 10**9),
        (bulk, "WIDEST", 0),
        (placing, "WIDE", 99),
    ],
}


@pytest.fixture(params=WAYS)
def every_way(request, monkeypatch):
    """Small patterns never need the other ways, so each is forced."""
    for setting in WAYS[request.param]:
        monkeypatch.setattr(*setting)


@pytest.mark.parametrize(
    "pairs",
    [rivals(WITH_NFAS, depth=2), rivals([logic], NOT_ALL_TBUS), rivals(FINITE)],
    ids=["with NFAs", "logic", "every kind"],
)
@examples(0.3)
@given(data=st.data())
def test_the_witness_is_the_first_that_enumeration_finds(every_way, pairs, data):
    left, right = data.draw(pairs)
    witness, _ = agree(left.tree, right.tree)
    words = left.inventory.words()
    first = next((w for w in words if left.accepts(w) and not right.accepts(w)), None)
    assert witness == first or (first is None and len(witness) > len(words[-1]))


@examples(0.5)
@given(st.one_of(strangers(WITH_NFAS), st.tuples(acceptors(), mixed(WITH_NFAS))))
def test_patterns_over_different_alphabets(every_way, pair):
    agree(*(case.tree for case in pair))


def expression(random, depth=4):
    kind = random.choice(["{} {}", "{} {}", "{} {}", "({}|{})", "({})*", "({}){{2,3}}", "({})?"])
    if not depth:
        return random.choice(["H", "L", "M", ".", "[HM]", "(.*)"])
    return kind.format(expression(random, depth - 1), expression(random, depth - 1))


def combination(random, depth=3):
    if not depth:
        return f"/{expression(random, 2)} .*/"
    kind = random.choice(["({} & {})", "({} | {})", "({} | {})", "({} - {})", "~({} & {})"])
    return kind.format(combination(random, depth - 1), combination(random, depth - 1))


@pytest.mark.parametrize(
    "text",
    [lambda r: f"logic({sentence(r)})", lambda r: f"/{expression(r)}/", combination],
    ids=["sentences", "expressions", "combinations"],
)
def test_larger_patterns(every_way, text):
    random = Random(1)
    trees = [mlverify.pattern(text(random), "H M L").tree for _ in range(40)]
    found = [word for pair in pairwise(trees) for word in agree(*pair)]
    assert None in found and len(set(found)) > 4


def test_a_shortest_word_that_was_dropped_is_found_again(every_way):
    """Gapped factors leave many runs alive, so that a later word often outdoes the simplest."""
    random = Random(4)

    def gapped():
        factors = (" ".join(random.choices("HLM..", k=random.randint(2, 5))) for _ in range(3))
        return "/.* ({} | {} | {}) {}/".format(*factors, random.choice(["", ".", ".*"]))

    for _ in range(40):
        left = f"{gapped()} & /.{{{random.randint(3, 7)},}}/"
        agree(*(mlverify.pattern(text, "H L M").tree for text in (left, gapped())))


@pytest.mark.parametrize("refused", range(5))
def test_each_way_takes_over_when_those_before_it_reach_a_limit(refused, monkeypatch):
    tries = ["SMALL_DFAS", "SHORT_SEARCH", "SMALL_BULK", "LONGER_SEARCH"]
    for name in tries[: refused + 1]:
        monkeypatch.setattr(difference, name, 10**9)
    if refused == len(tries):
        monkeypatch.setattr(limits, "BULK_STATES", 0)
    found = mlverify.equiv("/.* H .{5}/", "/.* H .{5}/ - /.* H L H L .*/", engine="automata")
    assert found.exact and found.word == "HHHLHL"


def test_the_answer_does_not_depend_on_how_strings_are_hashed():
    names = [f"x{i}" for i in range(7)]
    apart = [f"{x} != {y}" for x, y in combinations(names, 2)]
    pairs = [
        (f"logic({some(names, [*apart, 'H(x0)', 'M(x1)', 'x2 < x3'])})", "/.* H .{9} | .* M L/"),
        ("/.* (H .{12} | M .{11})/ & /.* L M .*/", "/.* [HM] .{11}/ | /(.{3})*/"),
    ]
    script = (
        f"import mlverify\nfor pair in {pairs!r}: print(mlverify.equiv(*pair, alphabet='H M L'))"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], env=environ | {"PYTHONHASHSEED": n})
        for n in "123"
    }
    assert len(outputs) == 1


def test_alternatives_that_begin_alike():
    random = Random(6)
    words = [word for size in range(1, 7) for word in product("HL", repeat=size)]
    for _ in range(40):
        parts = ["H", "L", "H", "L", ".", "H*", "(H | H L)"]
        ways = (" ".join(random.choices(parts, k=random.randint(1, 4))) for _ in range(6))
        text = random.choice(["/{}/", "/({})+/", "/({}) L/"]).format(" | ".join(ways))
        tree = mlverify.pattern(text, "H L").tree
        assert all(to_dfa(tree).accepts(word) == accepts(tree, word) for word in words)
    runs = " | ".join("H" * size + "L" for size in range(150))
    assert mlverify.equiv(f"/{runs}/", "/H{0,149} L/", engine="automata").holds


def some(names, conditions):
    return f"exists {', '.join(names)}: {' and '.join(conditions)}"


def test_putting_variables_in_order_changes_no_meaning():
    """Half of these are symmetric, and the others nearly so."""
    random, reordered = Random(2), 0
    said = {
        "H({})": lambda w, x, z: w[x] == "H",
        "{} < z": lambda w, x, z: x < z,
        "z != {}": lambda w, x, z: x != z,
        "(L({0}) or last({0}))": lambda w, x, z: w[x] == "L" or x == len(w) - 1,
        "(exists y: succ({}, y) and H(y))": lambda w, x, z: w[x + 1 : x + 2] == ("H",),
    }
    words = [word for size in range(1, 6) for word in product("HL", repeat=size)]
    for _ in range(40):
        common = random.sample(sorted(said), 2)
        facts = [(form, x) for form in common for x in range(3) if random.random() < 0.9]
        apart = [pair for pair in combinations(range(3), 2) if random.random() < 0.9]
        parts = [form.format(f"x{x}") for form, x in facts] + [f"x{x} != x{y}" for x, y in apart]
        pattern = mlverify.pattern(f"logic(exists z: L(z) and {some(['x0', 'x1', 'x2'], parts)})")
        for word in words:
            assert mlverify.judge(pattern, "".join(word)).holds == any(
                word[z] == "L"
                and all(said[form](word, at[x], z) for form, x in facts)
                and all(at[x] != at[y] for x, y in apart)
                for *at, z in product(range(len(word)), repeat=4)
            )
        tree = pattern.tree if isinstance(pattern.tree, Logic) else pattern.tree.body
        reordered += repr(tree.sentence.pushed_inward).count("'equal'") < len(apart)
    assert reordered > 5


def chain(size, *ends):
    names = [f"x{i}" for i in range(size)]
    return f"logic({some(names, [*(f'succ({x}, {y})' for x, y in pairwise(names)), *ends])})"


def highs(size, sign, pairs):
    names = [f"x{i}" for i in range(size)]
    conditions = [*(f"H({x})" for x in names), *(f"{x} {sign} {y}" for x, y in pairs(names))]
    return f"logic({some(names, conditions)})"


def multiples(*periods):
    return " & ".join(f"/(.{{{period}}})*/" for period in periods)


@pytest.mark.parametrize(
    ("left", "right", "witnesses"),
    [
        ("/.* H .{40}/", "/(L* H)+ (H|L){40}/", [None, None]),
        ("/.* H .{40}/", "/.{41,}/ - /.* L .{40}/", [None, None]),
        ("/.* H .{39}/", "/.* H .{40}/", ["H" * 40, "HL" + "H" * 39]),
        (
            "/.{30} H .* | .* H .{30}/",
            "/.{31,}/ - (/.{30} L .*/ & /.* L .{30}/)",
            [None, None],
        ),
        (
            "~/.* (H .{30} L | L .{30} H) .*/",
            "~/.* H .{30} L .*/ & ~/.* L .{30} H .*/",
            [None, None],
        ),
        (chain(30, "H(x0)", "last(x29)"), "/.* H .{29}/", [None, None]),
        (highs(20, "!=", lambda v: combinations(v, 2)), highs(19, "<", pairwise), [None, "H" * 19]),
        (multiples(7, 11, 13, 17, 19, 23), multiples(7 * 19, 11 * 17, 13 * 23), [None, None]),
    ],
    ids=range(8),
)
def test_patterns_whose_dfas_are_past_every_limit(left, right, witnesses):
    found = mlverify.equiv(left, right, timeout=60)
    assert found.exact and found.holds == (witnesses == [None, None])
    sides = found.answer.witness.sides if not found.holds else [None, None]
    assert [side and "".join(side.word) for side in sides] == witnesses
