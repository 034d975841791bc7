"""The first-order export: its models against enumeration, and against those of the circuit."""

import json
import re
import shutil
import subprocess
from itertools import product, takewhile

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st
from oracles import Graph, Inventory
from strategies import (
    BOUNDARIES,
    FLOATING,
    HL,
    INVENTORIES,
    KINDS,
    WELL_FORMED,
    Case,
    acceptors,
    cases,
    examples,
    forbid_ar,
    logic,
    mixed,
)

import mlverify
from mlverify.model.errors import InputError

needs_cvc5 = pytest.mark.skipif(not shutil.which("cvc5"), reason="cvc5 is not installed")


def solver_for(script):
    solver = z3.Solver(ctx=z3.Context())
    solver.from_string(script)
    return solver


def cvc5(script):
    command = ["cvc5", "--strict-parsing", "--finite-model-find", "--lang=smt2"]
    done = subprocess.run(command, input=script, encoding="utf-8", capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def models(script, facts):
    """Every way for the facts, a dictionary of SMT-LIB terms, to be true or false in a model."""
    solver = solver_for(
        script
        + "".join(
            f"(declare-const fact{i} Bool) (assert (= fact{i} {term}))"
            for i, term in enumerate(facts.values())
        )
    )
    flags = {key: z3.Bool(f"fact{i}", solver.ctx) for i, key in enumerate(facts)}
    while (answer := solver.check()) == z3.sat:
        model = solver.model()
        true = {key for key, flag in flags.items() if model.eval(flag, model_completion=True)}
        yield true
        solver.add(z3.Or([z3.Not(flag) if key in true else flag for key, flag in flags.items()]))
    assert answer == z3.unsat


def row(true, kind):
    """The labels of a tier, up to its first empty slot."""
    found = sorted(key[1:] for key in true if key[0] == kind)
    in_place = takewhile(lambda pair: pair[0] == pair[1][0], enumerate(found))
    labels = tuple(label for _, (_, label) in in_place)
    assert len(labels) == len(found), found
    return labels


def structures(drawn, bound, over_ars=False):
    """The word and the AR of each model of the first-order theory."""
    script = mlverify.export(drawn.pattern, "fol", bound=bound, over_ars=over_ars)
    inventory, tones = drawn.inventory, range(len(re.findall(r"\(m\d+\)", script)))
    facts = {("tone", t, s): f"(|tone-{s}| m{t + 1})" for t, s in product(tones, inventory.tones)}
    for x in range(bound):
        facts |= {("tbu", x): f"(tbu n{x + 1})", ("heavy", x): f"(heavy n{x + 1})"}
        facts |= {("line", t, x): f"(assoc m{t + 1} n{x + 1})" for t in tones}
        if not over_ars:
            facts |= {("symbol", x, s): f"(|symbol-{s}| n{x + 1})" for s in inventory.symbols}
    for true in models(script, facts):
        places = [x for x in range(bound) if ("tbu", x) in true]
        tbus = tuple("σμμ" if ("heavy", x) in true else inventory.weights[0] for x in places)
        lines = frozenset((key[1], places.index(key[2])) for key in true if key[0] == "line")
        yield row(true, "symbol"), Graph(row(true, "tone"), tbus, lines)


def words_of_the_circuit(drawn, bound):
    script = mlverify.export(drawn.pattern, "smt2", bound=bound)
    symbols = list(enumerate(drawn.tree.alphabet.names))
    facts = {("symbol", x, s): f"w{x}_{i}" for x in range(bound) for i, s in symbols}
    return [row(true, "symbol") for true in models(script, facts)]


def check_models(drawn, bound=3):
    members, order = drawn.members(bound), drawn.inventory.order
    found = sorted(structures(drawn, bound), key=lambda model: order(model[0]))
    assert found == [(word, drawn.inventory.surface(word)) for word in members]
    assert sorted(words_of_the_circuit(drawn, bound), key=order) == members


@pytest.mark.parametrize("inventory", INVENTORIES, ids=str)
def test_the_axioms_give_each_word_just_its_surface_ar(inventory):
    has_contours = any(len(inventory.melody((symbol,))) > 1 for symbol in inventory.symbols)
    check_models(Case(inventory, "forbid {}", lambda _: True), 2 if has_contours else 3)


@pytest.mark.parametrize("kind", dict.fromkeys(KINDS))
@examples(0.1)
@given(data=st.data())
def test_the_models_of_each_kind_of_pattern(kind, data):
    drawn = data.draw(cases([kind], [HL, FLOATING, BOUNDARIES], depth=0))
    check_models(drawn, 3 if drawn.inventory is HL and kind is not forbid_ar else 2)


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("~forbid ar {<H | σ σ | 1-1 1-2>} - ~forbid {HH}", "H%H"),
        ("logic(exists x, y: succ(x, y) and first(x) and last(y)) - ~forbid {HH}", "HⓁH H%H"),
        ("~forbid ar {<# H ... H # | | >}", "HⓁH"),
        ("~forbid tier(Ⓛ, %) {#%Ⓛ#} & ~forbid subsequence {%HⓁ}", "%HⓁ"),
        ("~weighted(3) {melody L: 1, Ⓛ%: 1}", "ⓁⓁⓁ ⓁⓁ% Ⓛ%Ⓛ"),
        ("/H^n Ⓛ %^m/ where (n = m)", "Ⓛ HⓁ%"),
    ],
)
def test_what_sees_past_floating_tones_and_boundaries(text, members):
    inventory = Inventory({"H": "H", "Ⓛ": "L", "%": ""}, floating=("Ⓛ",), boundaries=("%",))
    check_models(Case(inventory, text, lambda word: "".join(word) in members.split()))


@examples(0.2)
@given(cases() | mixed() | acceptors())
def test_the_models_of_combinations_and_acceptors(drawn):
    check_models(drawn, 2)


@pytest.mark.parametrize("text", ["/(H L?)* L{2}/", "/(H* L*)+ H/", "/(H?){2} L{2,}/"])
def test_no_run_is_guessed_under_a_complement(text):
    matches = re.compile(text.strip("/").replace(" ", "")).fullmatch
    check_models(Case(HL, f"~{text}", lambda word: not matches("".join(word))))


@examples(0.15)
@given(cases([forbid_ar, logic], WELL_FORMED[:3], 1))
def test_the_models_over_ars(drawn):
    size = 1 if drawn.inventory.heavy else 2
    found = [ar for _, ar in structures(drawn, size, over_ars=True)]
    assert len(set(found)) == len(found)
    assert set(found) == set(filter(drawn.test, drawn.inventory.ars(size)))


def test_a_string_grammar_cannot_judge_ars():
    with pytest.raises(InputError, match="can judge an AR"):
        mlverify.export("forbid {HH}", "fol", bound=2, over_ars=True)


def test_an_identity_arc_takes_the_symbols_that_it_meets(tmp_path):
    (tmp_path / "a.att").write_text("0 1 H\n1 1 @_IDENTITY_SYMBOL_@\n1\n")
    pattern = mlverify.pattern(tmp_path / "a.att") & mlverify.pattern("forbid {}", "H L")
    check_models(Case(HL, "", lambda word: re.fullmatch("HL*", "".join(word)), pattern))


@needs_cvc5
@examples(0.2)
@given(cases() | mixed() | acceptors())
def test_cvc5_finds_a_model_just_if_there_is_a_member(drawn):
    answer = cvc5(mlverify.export(drawn.pattern, "fol", bound=2))
    assert answer == ("sat\n" if drawn.members(2) else "unsat\n")


@needs_cvc5
def test_a_core_names_the_axioms_and_constraints_that_clash():
    pattern = "~forbid ar {<H H | | >}"
    script = mlverify.export(pattern, "fol", bound=2, over_ars=True)
    assert "OCP" in cvc5(f"(set-option :produce-unsat-cores true) {script} (get-unsat-core)")
    script = mlverify.export("forbid {LL} & forbid melody {HL} & /H+ L/", "fol", bound=3)
    core = cvc5(f"(set-option :produce-unsat-cores true) {script} (get-unsat-core)")
    assert "|forbid melody HL|" in core


AWKWARD = ["succ", "a|b", "aU+007Cb", "c\\", ";", "x)", "Ⓛ", "true", "n1", "tier"]


@pytest.mark.parametrize("wanted", AWKWARD)
def test_symbols_stay_text(wanted):
    quoted = {name: json.dumps(name, ensure_ascii=False) for name in AWKWARD}
    alphabet = " ".join(quoted.values())
    others = ", ".join(text for name, text in quoted.items() if name != wanted)
    for banned, answer in ((others, "sat"), (f"{others}, {quoted[wanted]}", "unsat")):
        text = f"forbid {{{banned}}} & logic(forall succ: exists tbu: succ = tbu)"
        script = mlverify.export(text, "fol", bound=1, alphabet=alphabet)
        assert str(solver_for(script).check()) == answer
        assert not shutil.which("cvc5") or cvc5(script) == f"{answer}\n"
