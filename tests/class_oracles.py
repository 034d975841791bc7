"""The classes by their definitions, and strategies for automata that often belong to them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, product

from hypothesis import strategies as st
from oracles import Inventory
from strategies import BOUNDARIES, FLOATING, HL, Case, one_in, subsets, tuples_of

import mlverify
from mlverify.automata.kernel.dfa import DFA, letters_by
from mlverify.automata.kernel.table import explore
from mlverify.model.alphabet import END, START, Alphabet
from mlverify.model.pattern import named

EQUATIONS = {
    "definite": ["x e = e"],
    "reverse-definite": ["e x = e"],
    "generalised-definite": ["e x e = e"],
    "multitier-finite": ["xω x = xω", "xω y = y xω"],
    "multitier-definite": ["x y xω = y xω"],
    "multitier-reverse-definite": ["xω y x = xω y"],
    "multitier-generalised-definite": ["xω u x v xω = xω u v xω", "xω u x z v zω = xω u z x v zω"],
    "locally-testable": ["e x e x e = e x e", "e x e y e = e y e x e"],
    "locally-threshold-testable": ["xω x = xω", "e x f y e z f = e z f y e x f"],
    "piecewise-testable": ["(x y)ω x = (x y)ω", "y (x y)ω = (x y)ω"],
    "two-variable": ["(x y z)ω y (x y z)ω = (x y z)ω"],
    "star-free": ["xω x = xω"],
}


def words(symbols, longest, shortest=1):
    return [w for n in range(shortest, longest + 1) for w in product(symbols, repeat=n)]


def project(word, tier):
    return tuple(symbol for symbol in word if symbol in tier)


def substrings(word, k):
    marked = (START, *word, END)
    return [marked[i : i + n] for n in range(1, k + 1) for i in range(len(marked) - n + 1)]


def subsequences(word, k):
    found = {()}
    for symbol in word:
        found |= {(*f, symbol) for f in found if len(f) < k}
    return frozenset(found)


def sight(name, word, k, symbols, threshold=1):
    """All that a grammar of the class sees of a word."""
    if name.startswith("multitier-"):
        tiers = [t for n in range(len(symbols)) for t in combinations(symbols, n + 1)]
        return tuple(sight(name[10:], project(word, tier), k, tier) for tier in tiers)
    match name:
        case "finite":
            return word if len(word) <= k else None
        case "definite":
            return word[-k:]
        case "reverse-definite":
            return word[:k]
        case "generalised-definite":
            return word[:k], word[-k:]
        case "locally-testable" | "strictly-local":
            return frozenset(substrings(word, k))
        case "locally-threshold-testable":
            counts = Counter(substrings(word, k))
            return frozenset((f, min(n, threshold)) for f, n in counts.items())
        case "piecewise-testable" | "strictly-piecewise":
            return subsequences(word, k)
    raise AssertionError(name)


def machine(symbols, rows, final):
    alphabet = Alphabet.of(symbols)
    table = explore(0, rows.__getitem__, final.__getitem__)
    return DFA.of(alphabet, letters_by(alphabet, lambda symbol: symbol.name), table)


@st.composite
def _wired(draw, symbols):
    """Arcs mostly stay or go forward, since arcs at random nearly always make a group."""
    size, going_back = draw(st.integers(2, 6)), draw(st.sampled_from([0, 1, 3, 8]))

    def target(state):
        may_go_back = draw(st.sampled_from(range(8))) < going_back
        return draw(st.sampled_from(range(0 if may_go_back else state, size)))

    rows = [[target(state) for _ in symbols] for state in range(size)]
    return machine(symbols, rows, [draw(st.booleans()) for _ in rows])


@st.composite
def _constraints(draw, symbols):
    tier = draw(subsets(symbols, 1)) if draw(one_in(3)) else symbols
    factor = draw(tuples_of(tier, 1, 3))
    kind = draw(st.sampled_from(["inside", "inside", "start", "end", "scattered"]))
    times = draw(st.sampled_from([1, 1, 2]))

    def step(state, symbol):
        seen, found = state
        if symbol.name not in tier:
            return state
        if kind == "scattered":
            return seen, found + (factor[found : found + 1] == (symbol.name,))
        seen = (*seen, symbol.name)
        seen = seen[: len(factor)] if kind == "start" else seen[-len(factor) :]
        return seen, min(found + (seen == factor), times)

    def final(state):
        goal = {"scattered": len(factor), "inside": times}.get(kind)
        return state[1] == goal if goal else state[0] == factor

    dfa = DFA.crawl(Alphabet.of(symbols), lambda symbol: symbol.name, ((), 0), step, final)
    return ~dfa if draw(st.booleans()) else dfa


@st.composite
def dfas(draw, symbols=None):
    symbols = symbols or draw(st.sampled_from(["HL", "HL", "HLM"]))
    if draw(st.booleans()):
        dfa = draw(_wired(symbols))
    else:
        dfa, *others = draw(st.lists(_constraints(symbols), min_size=1, max_size=3))
        for other in others:
            dfa = dfa.combine(other, draw(st.sampled_from([bool.__and__, bool.__xor__])))
    return dfa


@st.composite
def languages(draw):
    """A DFA, as a case. Its third symbol, if it has one, may be no TBU."""
    inventory = draw(st.sampled_from([HL, HL, HL | Inventory({"M": "M"}), FLOATING, BOUNDARIES]))
    dfa = draw(dfas(inventory.symbols)).with_empty_word(False)
    alphabet = mlverify.pattern("{}", str(inventory)).tree.alphabet
    acceptor = replace(dfa.acceptor("dfa"), alphabet=alphabet)
    text = f"{acceptor.arcs} to {set(acceptor.finals)}"
    return Case(inventory, text, dfa.accepts, mlverify.Pattern(named("dfa", acceptor)))
