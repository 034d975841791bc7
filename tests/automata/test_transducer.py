"""The operations on transducers, against the relations that they stand for."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.transducer import Transducer, union
from mlverify.automata.regular import listed_dfa
from mlverify.model.alphabet import DEFAULT

WORDS = [word for size in range(4) for word in product("HL", repeat=size)]
written = st.sampled_from(WORDS[:7])
languages = st.frozensets(st.sampled_from(WORDS), max_size=6)


@st.composite
def transducers(draw):
    """Each with its outputs for a word, found by trying every path."""
    states = range(draw(st.integers(1, 3)))
    choices = st.lists(st.tuples(written, st.sampled_from(states)), max_size=2)
    arcs = {(state, symbol): draw(choices) for state in states for symbol in "HL"}
    endings = [draw(st.lists(written, max_size=1)) for _ in states]
    beginning = draw(written)

    def rest(word, state):
        if not word:
            return set(endings[state])
        return {out + more for out, to in arcs[state, word[0]] for more in rest(word[1:], to)}

    machine = Transducer(0, lambda *at: arcs[at], endings.__getitem__, beginning)
    return machine, lambda word: {beginning + out for out in rest(word, 0)}


@given(transducers(), transducers(), st.sampled_from(WORDS[:7]))
def test_composition_and_union(first, second, word):
    (a, outputs_of_a), (b, outputs_of_b) = first, second
    through_both = {out for between in outputs_of_a(word) for out in outputs_of_b(between)}
    assert set(a.compose(b).numbered().outputs(word)) == through_both
    assert set(union([a, b]).outputs(word)) == outputs_of_a(word) | outputs_of_b(word)
    assert bool(a.product(b).outputs(word)) == bool(outputs_of_a(word) and outputs_of_b(word))


@given(transducers(), languages)
def test_image_and_preimage(drawn, language):
    (machine, outputs), dfa = drawn, listed_dfa(DEFAULT, language)
    image: DFA = machine.image(dfa, DEFAULT.names).determinise(DEFAULT)
    assert set(image.words()) == {out for word in language for out in outputs(word)}
    preimage = machine.preimage(dfa, DEFAULT)
    assert list(filter(preimage.accepts, WORDS)) == [w for w in WORDS if outputs(w) & language]
    assert machine.simplest_input(dfa) == next(
        (w for w in WORDS if w in language and outputs(w)), None
    )
