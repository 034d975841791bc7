"""The procedures on graphs, held against equations and against enumeration."""

from itertools import combinations

import pytest
from class_oracles import EQUATIONS, dfas, project, sight, words
from hypothesis import given
from hypothesis import strategies as st
from strategies import BOUNDARIES, FLOATING, cases, forbid, forbid_ar, one_in, subsets, tuples_of

from mlverify.automata.compile import to_dfa
from mlverify.automata.impostors import Factors
from mlverify.automata.kernel.dfa import DFA
from mlverify.classes.equations import Semigroup, variety
from mlverify.classes.registry import CLASSES
from mlverify.classes.subject import Subject
from mlverify.model.alphabet import END, START, Alphabet
from mlverify.model.evidence import Confusion
from mlverify.model.family import word_at
from mlverify.model.pattern import Forbid, Not
from mlverify.model.views import SUBSEQUENCE, SUBSTRING, TierView
from mlverify.verify.hierarchy import Hierarchy

NAMES = [name for name in CLASSES if name != "melody-local"]
SIZED = [name for name in NAMES if "k" in CLASSES[name].parameters]
# The classes of strings take no notice of what a symbol stands for, so some here are no TBUs.
grammars = cases([forbid, forbid_ar], [FLOATING, BOUNDARIES], 0)
machines = st.one_of(dfas(), dfas("HL"), grammars.map(lambda drawn: to_dfa(drawn.tree)))


def base_of(name):
    return name.removeprefix("co-").removeprefix("tier-")


@given(machines)
def test_each_class_agrees_with_its_equations(dfa):
    subject = Subject.of(dfa)
    for name, equations in EQUATIONS.items():
        for asked, side in ((name, subject), (f"tier-{name}", subject.tier)):
            size = len(Semigroup(side.graph).words)
            unknowns = len(set("".join(equations)) & set("efuvxyz"))
            if asked in CLASSES and size**unknowns <= 20_000:
                witness = side.witness(variety(*equations, why=""))
                assert Hierarchy(dfa.acceptor("")).place(asked).holds == (witness is None), asked
                for n in range(witness.least, witness.least + 2) if witness else ():
                    assert subject.dfa.accepts(word_at(witness.inside, n))
                    assert not subject.dfa.accepts(word_at(witness.outside, n))


@given(machines)
def test_inclusions_hold_and_sharing_work_changes_no_answer(dfa):
    pattern = dfa.acceptor("random")
    alone = {name: Hierarchy(pattern).place(name) for name in NAMES}
    together = Hierarchy(pattern)
    for name in NAMES:
        assert together.place(name) == alone[name]
        if alone[name].holds:
            assert all(alone[above].holds for above in CLASSES[name].above if above in alone), name
            assert set(CLASSES[name].parameters) - {"threshold"} <= set(alone[name].sizes.plain())


def check_witness(name, witness, k, symbols):
    """No grammar of the class tells the words apart: at k, or with a pump at each n for k = n."""
    base = base_of(name)
    if isinstance(witness, Confusion):
        for n in range(witness.least, witness.least + 3):
            inside, outside = word_at(witness.inside, n), word_at(witness.outside, n)
            assert inside and outside
            size = k or (n - 1 if base == "multitier-finite" else n)
            threshold = 99 if k else n
            assert sight(base, inside, size, symbols, threshold) == sight(
                base, outside, size, symbols, threshold
            )
        return
    for n in (2, 3, 4):
        word = word_at(witness.family, n) if hasattr(witness, "family") else witness.rejection.word
        members = [word_at(attestation.member, n) for attestation in witness.attestations]
        assert word and all(members)
        size = k or n
        if (view := witness.attestations[0].view).kind == "tier":
            word, *members = (project(w, view.tier) for w in (word, *members))
        assert sight(base, word, size, symbols) <= frozenset().union(
            *(sight(base, member, size, symbols) for member in members)
        )


@given(machines)
def test_a_witness_is_invisible_to_its_class(dfa):
    hierarchy = Hierarchy(dfa.acceptor("random"))
    for name in SIZED:
        if not (verdict := hierarchy.place(name)).holds:
            check_witness(name, verdict.witness, None, dfa.alphabet.names)


def fits(name, dfa, k, tier, threshold):
    """Whether the tightest grammar of this size is right about every short word."""
    symbols, base = dfa.alphabet.names, base_of(name)
    sample = words(symbols, 8 if len(symbols) == 2 else 5)
    if base.startswith("strictly"):
        dfa = ~dfa if name.startswith("co-") else dfa
        view = SUBSEQUENCE if base == "strictly-piecewise" else TierView(tuple(tier))
        members, others = (d.with_empty_word(False) for d in (dfa, ~dfa))
        return Factors(members).impostor(others, ((view, k),)) is None
    seen = {}
    return all(
        seen.setdefault(sight(base, project(w, tier), k, symbols, threshold), dfa.accepts(w))
        == dfa.accepts(w)
        for w in sample
    )


@given(machines, st.permutations(SIZED))
def test_parameters_suffice_and_one_less_is_refuted(dfa, names):
    symbols = dfa.alphabet.names
    hierarchy = Hierarchy(dfa.acceptor("random"))
    held = [name for name in names if hierarchy.place(name).holds]
    for name in held[:4]:
        found = hierarchy.place(name).sizes.plain()
        k, tier = found["k"], found.get("tier", symbols)
        if k < 12:
            assert fits(name, dfa, k, tier, found.get("threshold", 99)), name
        if k > 1 and found.get("least", True):
            smaller = hierarchy.place(name, k - 1)
            assert smaller.holds is False, name
            check_witness(name, smaller.witness, k - 1, symbols)


@given(machines)
def test_a_no_for_a_strict_class_has_an_impostor_on_every_tier(dfa):
    symbols = dfa.alphabet.names
    hierarchy = Hierarchy(dfa.acceptor("random"))
    tiers = [tier for n in range(len(symbols) + 1) for tier in combinations(symbols, n)]
    for name in SIZED:
        if "strictly" in name and not hierarchy.place(name).holds:
            for tier in tiers if "tier" in name else [symbols]:
                assert not fits(name, dfa, 4, tier, 1), (name, tier)


@pytest.mark.parametrize("name", ["strictly-local", "tier-strictly-local", "strictly-piecewise"])
@given(k=st.integers(1, 4), data=st.data())
def test_a_random_strict_grammar_is_placed_at_no_greater_size(name, k, data):
    alphabet = Alphabet.of("HLM")
    tier = data.draw(subsets("HLM", 2, 2)) if "tier" in name else alphabet.names
    view = SUBSEQUENCE if "piecewise" in name else TierView(tier) if "tier" in name else SUBSTRING
    factors = []
    for factor in map(list, data.draw(st.lists(tuples_of(tier, k, k), min_size=1, max_size=5))):
        for at, edge in ((0, START), (-1, END)):
            if view.contiguous and data.draw(one_in(5)):
                factor[at] = edge
        factors.append(tuple(factor))
    grammar = Forbid(alphabet, view, tuple(factors))
    for pattern, asked in ((grammar, name), (Not(alphabet, grammar), f"co-{name}")):
        found = Hierarchy(pattern).place(asked).sizes.plain()
        assert found["k"] <= k
        assert set(found.get("tier", ())) <= set(tier)


@given(
    st.sampled_from([name for name in SIZED if "strictly" not in name]),
    st.integers(1, 2),
    st.integers(1, 2),
    st.lists(st.booleans(), min_size=2, max_size=30),
)
def test_a_random_testable_grammar_is_placed_at_no_greater_size(name, k, threshold, coins):
    """The grammar is a coin toss for each thing that the class can see."""
    threshold = threshold if "threshold" in name else 1
    symbols = "HLM" if name.startswith("tier") else "HL"
    shortest, tosses = {}, {}

    def step(word, symbol):
        word = project((*word, symbol.name), "HL")
        return shortest.setdefault(sight(base_of(name), word, k, "HL", threshold), word)

    def final(word):
        return tosses.setdefault(word, coins[len(tosses) % len(coins)])

    dfa = DFA.crawl(Alphabet.of(symbols), lambda symbol: symbol.name, (), step, final)
    verdict = Hierarchy(dfa.acceptor("random")).place(name, k)
    assert verdict.holds
    found = verdict.sizes.plain()
    assert found["k"] <= k
    assert set(found.get("tier", ())) <= set("HL")
    if found["k"] == k and found.get("least", True):
        assert found.get("threshold", 1) <= threshold
