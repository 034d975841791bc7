"""The oracle, direct application, the transducer and the circuit give every word one output."""

import pytest
from hypothesis import assume, given, reject
from hypothesis.strategies import booleans, data, lists, sampled_from
from map_oracles import LacksSymbol, associated, transduced
from map_strategies import (
    MELODIC,
    RULES,
    Cascade,
    Step,
    att_machines,
    cascades,
    on_the_melody,
    rewriting,
    rival_cascades,
    sound_cascades,
)
from strategies import (
    COMPATIBLE,
    FINITE,
    HL,
    TONELESS,
    braced,
    cases,
    examples,
    inventories,
    two_of,
    word_lists,
    words,
)

import mlverify
from mlverify.automata.compile import to_dfa, to_transducer
from mlverify.automata.images import require_symbols
from mlverify.automata.kernel.rational import as_function
from mlverify.model.derivation import WrongRows
from mlverify.model.errors import InputError
from mlverify.model.membership import accepts, outputs
from mlverify.model.pattern import cascade as in_turn
from mlverify.smt.encode import output_of
from mlverify.smt.maps import input_leading_outside
from mlverify.smt.session import UNLIMITED, Session
from mlverify.smt.strings import String
from mlverify.verify.engines import Options
from mlverify.verify.maps import compare_maps


def spelt_in_full(*some):
    """Give up on a case in which only a long word makes a melody rule lack a symbol."""
    try:
        for cascade in some:
            require_symbols(cascade.map)
    except InputError:
        reject()


def by_circuit(cascade, longest):
    session = Session(UNLIMITED)
    given_word = String.free(session, "w", cascade.map.alphabet, longest)
    tape, exists = output_of(cascade.map, given_word)
    session.watch([exists, *(lit for cell in tape.cells for lit in cell.values())])

    def output(word):
        spelling = map(given_word.symbols.label, range(len(word)), word)
        assert session.check([*spelling, -given_word.symbols.has(len(word))])
        found = tuple(s for cell in tape.cells for s, lit in cell.items() if session.value(lit))
        return found if session.value(exists) else None

    return output


def check_every_meaning(cascade, longer):
    spelt_in_full(cascade)
    machine = to_transducer(cascade.map)
    function = as_function(machine, cascade.map.alphabet.names)
    short = cascade.inventory.words(cascade.inventory.reach - 1)
    for word in short + longer:
        output = cascade.function(word)
        expected = [] if output is None else [output]
        assert outputs(cascade.map, word) == expected, word
        assert machine.outputs(word) == expected, word
        assert function(word) == output, word
    circuit = by_circuit(cascade, 6)
    for word in short[:20] + longer:
        assert circuit(word) == cascade.function(word), word


@examples(0.5)
@given(sound_cascades(), data())
def test_cascades(cascade, data):
    check_every_meaning(cascade, data.draw(word_lists(cascade.inventory, 6, 6)))


@examples(0.7)
@given(cascades([rewriting], [HL, TONELESS], most=1), data())
def test_one_scan(cascade, data):
    check_every_meaning(cascade, data.draw(word_lists(cascade.inventory, 6, 6)))


@examples(0.3)
@given(sound_cascades([on_the_melody], MELODIC, most=1), data())
def test_melody_rules(cascade, data):
    check_every_meaning(cascade, data.draw(word_lists(cascade.inventory, 6, 6)))


@examples(0.3)
@given(two_of(COMPATIBLE), data())
def test_a_rule_has_no_output_for_a_symbol_that_it_does_not_know(two, data):
    parts = [data.draw(sound_cascades(RULES, [inventory], most=1)) for inventory in two]
    spelt_in_full(*parts)

    def within_its_alphabet(part):
        return Step(part.text, lambda w: part.function(w) if part.inventory.knows(w) else None)

    joined = Cascade(two[0] | two[1], list(map(within_its_alphabet, parts)))
    joined.map = in_turn("m", [step for part in parts for step in part.map.steps])
    check_every_meaning(joined, data.draw(word_lists(joined.inventory, 6, 6)))


@examples(0.2)
@given(cascades([on_the_melody, rewriting], most=2))
def test_a_missing_symbol_is_shown_on_an_input_that_needs_it(cascade):
    try:
        require_symbols(cascade.map)
    except InputError as error:
        shown = error.message.split("on the input ")[1].split(":")[0]
        with pytest.raises(LacksSymbol):
            cascade.function(cascade.map.alphabet.split(shown))
    else:
        assert cascade.has_its_symbols()


@examples(0.5)
@given(att_machines(TONELESS, functional=False))
def test_a_transducer_is_refused_just_if_it_is_no_function(machine):
    arcs, finals, text = machine
    cascade = Cascade(TONELESS, [Step('att("t.att")', None, {"t.att": text})])
    expected = {word: transduced(arcs, finals, word) for word in TONELESS.words(4)}
    try:
        found = {word: set(outputs(cascade.map, word)) for word in expected}
    except InputError as error:
        shown = error.message.split("gives the input ")[1].split()[0]
        assert len(transduced(arcs, finals, tuple(shown.replace("?", "\0")))) > 1
    else:
        assert found == expected


@examples(0.6)
@given(rival_cascades(), booleans())
def test_both_engines_give_the_simplest_difference(rivals, both_ways):
    left, right = rivals
    spelt_in_full(left, right)
    reach = left.inventory.reach - 1

    def differ(word):
        one, other = left.function(word), right.function(word)
        return one != other and (both_ways or one is not None)

    expected = next(filter(differ, left.inventory.words(reach)), None)
    for options in (Options(engine="automata"), Options(reach, engine="smt")):
        verdict = compare_maps(left.map, right.map, both_ways, options)
        assume("reached the limit" not in (verdict.reason or ""))
        if verdict.holds:
            assert expected is None
        else:
            witness = verdict.witness
            word = witness.rows[0].pair.input if isinstance(witness, WrongRows) else witness.word
            assert word == expected or (not expected and len(word) > reach and differ(word))


@examples(0.3)
@given(sound_cascades(most=2), data())
def test_images_and_sources(cascade, data):
    spelt_in_full(cascade)
    inventory, function = cascade.inventory, cascade.function
    inputs = data.draw(word_lists(inventory, 6, 4))
    other = data.draw(cases(FINITE, [inventory], 0))
    short = inventory.words(inventory.reach - 1)

    image = cascade.definition(f"pattern x = m({braced(inputs)})")
    expected = set(filter(None, map(function, inputs)))
    assert set(to_dfa(image).words()) == expected
    for word in [*expected, *short[:6]]:
        assert accepts(image, word) == (word in expected)

    sources = cascade.definition(f"pattern x = sources(m, {other.text})")
    dfa = to_dfa(sources)
    for word in short:
        is_source = bool(function(word)) and other.accepts(function(word))
        assert dfa.accepts(word) == accepts(sources, word) == is_source, word

    outside = (word for word in short if function(word) and not other.accepts(function(word)))
    found = input_leading_outside(
        cascade.map, other.tree, cascade.map.alphabet, len(short[-1]), UNLIMITED
    )
    assert found == next(outside, None)


@given(sampled_from(MELODIC) | inventories(), data())
def test_association(inventory, data):
    """A melody may end in a loop, which a word of 3 TBUs cannot tell from 6 rounds of it."""
    toned = words(inventory, 4).filter(inventory.melody)
    stems = data.draw(lists(toned, min_size=1, max_size=3))
    loop = data.draw(sampled_from([(), (), *inventory.words(2)]))
    direction = data.draw(sampled_from(["left-to-right", "right-to-left"]))
    rest = data.draw(sampled_from([None, None, *inventory.tbus]))
    delete = data.draw(booleans())
    text = " | ".join(" ".join(stem) for stem in stems)
    melodies = f"/({text}) ({' '.join(loop)})*/" if loop else braced(stems)
    settings = [
        direction,
        *([f"rest={rest}"] if rest else []),
        *(["excess=delete"] if delete else []),
    ]
    pattern = mlverify.pattern(f"associate({melodies}, {', '.join(settings)})", str(inventory))

    expected = set()
    for written in (stem + loop * rounds for stem in stems for rounds in range(7)):
        melody = tuple(tone for symbol in written for tone in inventory.melody((symbol,)))
        for length in (1, 2, 3):
            expected |= associated(inventory, melody, length, direction, rest, delete)
    assert set(filter(to_dfa(pattern.tree).accepts, inventory.words(3))) == expected
