"""Maps as spec text, each with a function that owes nothing to mlverify."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import map_oracles
from hypothesis.strategies import booleans, composite, dictionaries, integers, lists, sampled_from
from map_oracles import LacksSymbol, Rule
from oracles import Inventory
from strategies import (
    CONTOURS,
    DOWNSTEP,
    FLOATING,
    HL,
    TBUS,
    TONELESS,
    _formulas,
    _regexes,
    _symbol_sets,
    cases,
    forbid,
    inventories,
    one_in,
    regex,
    spelt,
    subsets,
    tuples_of,
    words,
)

from mlverify.spec.files import Spec

DIRECTIONS = ["", "left-to-right", "right-to-left"]
# Rich enough that most melody rules find the symbols they need.
MELODIC = [
    TONELESS,
    TONELESS | DOWNSTEP,
    TONELESS | CONTOURS | Inventory({"R": "L H"}),
    TONELESS | FLOATING | Inventory({"Ⓗ": "H"}, floating=("Ⓗ",)),
    TONELESS | Inventory({"%": ""}, boundaries=("%",)),
    HL | Inventory({"Hː": "H", "Lː": "L"}, heavy=("Hː", "Lː")),
]


@dataclass(repr=False)
class Step:
    text: str
    function: Callable  # of a word that is not empty
    files: dict = field(default_factory=dict)

    def __repr__(self):
        return f"{self.text} {self.files or ''}"

    def __call__(self, word):
        return self.function(word) if word else word


@dataclass(repr=False)
class Cascade:
    inventory: Inventory
    steps: list

    def __repr__(self):
        return f"{' then '.join(map(repr, self.steps))}  over  {self.inventory}"

    def _repr_pretty_(self, printer, _cycle):
        printer.text(repr(self))

    @property
    def text(self):
        return " then ".join(f"({step.text})" for step in self.steps)

    @cached_property
    def function(self):
        @cache
        def output(word):
            for step in self.steps:
                word = step(word)
            return word

        return output

    def has_its_symbols(self):
        try:
            for word in self.inventory.words():
                self.function(word)
        except LacksSymbol:
            return False
        return True

    def definition(self, statement):
        """What a statement that defines x in terms of this map, m, makes of it."""
        with TemporaryDirectory() as folder:
            for step in self.steps:
                for name, text in step.files.items():
                    Path(folder, name).write_text(text, "utf-8")
            text = f"alphabet {self.inventory}\nmap m = {self.text}\n{statement}"
            return Spec(text, "test.mlv", Path(folder)).definition("x")

    @cached_property
    def map(self):
        return self.definition("map x = m")


@composite
def _contexts(draw, inventory, visible, behind):
    """For mlverify and for `re`. It speaks only of the visible symbols."""
    seen = Inventory({symbol: inventory.expansions[symbol] for symbol in visible})
    parts = draw(lists(_regexes(seen, draw(sampled_from([0, 0, 1, 2]))), max_size=2))
    codes = (map_oracles.letters(each.symbols, visible) for each in (seen, inventory))
    recoded = str.maketrans(*codes)
    parts = [(ours, theirs.translate(recoded)) for ours, theirs in parts]
    edge = draw(sampled_from(["", "", "", "#", "either"]))
    if edge == "either" and parts:
        ours, theirs = parts.pop(0)
        parts.insert(0, (f"(# | {ours})", f"(?:#|{theirs})"))
    elif edge:
        parts.insert(0, ("#", "#"))
    parts = parts if behind else parts[::-1]
    return " ".join(ours for ours, _ in parts), "".join(theirs for _, theirs in parts)


@composite
def _rules(draw, inventory, shape, visible):
    """The shape is "any"; "one", for a target of one symbol; "tone"; or "swap", one for one."""
    if shape != "any" or draw(booleans()):
        ours, target = draw(_symbol_sets(inventory))
    elif draw(one_in(3)):
        ours, target = "ε", None
    else:
        ours, target = draw(_regexes(inventory, 2, solid=True))
    sizes = {"swap": [1], "tone": [1, 1, 0]}.get(shape, [1, 1, 0, 2] if target else [1, 2])
    size = draw(sampled_from(sizes))
    result = draw(tuples_of(inventory.symbols, size, size))
    (left, before), (right, after) = (draw(_contexts(inventory, visible, b)) for b in (True, False))
    text = f"{ours} -> {spelt(result) or 'ε'} / {left} _ {right}"
    return text, Rule(target, result, before, after)


@composite
def _blocks(draw, inventory, shape, visible=None):
    direction = draw(sampled_from(DIRECTIONS))
    most = draw(sampled_from([1, 2, 3]))
    some = lists(_rules(inventory, shape, visible or inventory.symbols), min_size=1, max_size=most)
    texts, rules = zip(*draw(some), strict=True)
    return f"{direction} {{{', '.join(texts)}}}", rules, direction


@composite
def rewriting(draw, inventory, shape="any"):
    text, rules, direction = draw(_blocks(inventory, shape))
    return Step(f"rule {text}", partial(map_oracles.rewritten, inventory.symbols, rules, direction))


def swapping(inventory):
    return rewriting(inventory, "swap")


@composite
def on_a_tier(draw, inventory):
    tier = draw(subsets(inventory.symbols, 1))
    text, rules, direction = draw(_blocks(inventory, "one", tier))
    function = partial(map_oracles.rewritten, inventory.symbols, rules, direction, tier=tier)
    return Step(f"rule tier({', '.join(tier)}) {text}", function)


@composite
def on_the_melody(draw, inventory):
    tones = Inventory({tone: tone for tone in inventory.tones})
    text, rules, direction = draw(_blocks(tones, "tone"))
    function = partial(map_oracles.with_melody_rewritten, inventory, rules, direction)
    return Step(f"rule melody {text}", function)


@composite
def by_logic(draw, inventory):
    texts, tests = [], []
    for symbol in draw(tuples_of(inventory.tbus, 1, 2)):
        text, holds = draw(_formulas(inventory, {"x": TBUS}, draw(integers(0, 3))))
        texts.append(f"x -> {symbol} if {text}")
        tests.append((symbol, holds))
    function = partial(map_oracles.relabelled, inventory, tests)
    return Step(f"rule logic {{{', '.join(texts)}}}", function)


@composite
def listed_pairs(draw, inventory):
    outputs = tuples_of(inventory.symbols, 0, 4)
    pairs = draw(dictionaries(words(inventory, 3), outputs, min_size=1, max_size=6))
    text = ", ".join(f"{spelt(word)} -> {spelt(output) or 'ε'}" for word, output in pairs.items())
    return Step(f"{{{text}}}", pairs.get)


@composite
def restricted(draw, inventory):
    step, domain = draw(rewriting(inventory)), draw(cases((forbid, regex), [inventory], 1))
    return Step(
        f"{step.text} on ({domain.text})", lambda word: step(word) if domain.accepts(word) else None
    )


@composite
def att_machines(draw, inventory, functional):
    """Its arcs, its final states and its file. A functional one has at most one path for a word."""
    size, arcs, finals = draw(integers(1, 3)), [], set()
    symbols = draw(subsets(inventory.symbols, 1))
    written, states = sampled_from([*symbols, ""]), integers(0, size - 1)
    spare = size
    for state in range(size):
        for read in [*symbols, "?"] + ([] if functional else [draw(sampled_from(symbols))]):
            if read != symbols[0] and draw(one_in(4)):
                continue
            output = "?" if read == "?" else draw(written)
            if draw(one_in(4)):  # by way of an ε-arc, which comes before or after
                halves = [(read, output), ("", draw(written))][:: draw(sampled_from([1, -1]))]
                arcs += [(state, spare, *halves[0]), (spare, draw(states), *halves[1])]
                spare += 1
            else:
                arcs.append((state, draw(states), read, output))
        ending = draw(sampled_from(["final", "final", "writes", "none"]))
        if ending == "final":
            finals.add(state)
        elif ending == "writes":
            arcs.append((state, spare, "", draw(written)))
            finals.add(spare)
            spare += 1
    arcs.append((spare, spare, symbols[0], ""))  # out of reach: it makes the file a transducer
    names = {"": "@0@", "?": "@_IDENTITY_SYMBOL_@"}
    lines = ["\t".join(str(names.get(part, part)) for part in arc) for arc in arcs]
    return arcs, finals, "".join(f"{line}\n" for line in [*lines, *sorted(finals)])


@composite
def from_att(draw, inventory):
    arcs, finals, text = draw(att_machines(inventory, functional=True))
    name = f"{crc32(text.encode())}.att"

    def function(word):
        return next(iter(map_oracles.transduced(arcs, finals, word)), None)

    return Step(f'att("{name}")', function, {name: text})


RULES = (rewriting, rewriting, rewriting, on_a_tier, on_the_melody, by_logic)
STEPS = (*RULES, restricted, from_att, listed_pairs)


@composite
def cascades(draw, kinds=STEPS, over=None, least=1, most=3):
    """Over one of these inventories, or any. A melody rule in it may lack a symbol."""
    inventory = draw(sampled_from(over) if over else sampled_from(MELODIC) | inventories())
    chosen = draw(lists(sampled_from(kinds), min_size=least, max_size=most))
    return Cascade(inventory, [draw(kind(inventory)) for kind in chosen])


def sound_cascades(*arguments, **settings):
    return cascades(*arguments, **settings).filter(Cascade.has_its_symbols)


@composite
def rival_cascades(draw):
    """The second is the first with a small change, so that they often agree on short words."""
    left = draw(sound_cascades())
    steps, inventory = list(left.steps), left.inventory
    at = draw(integers(0, len(steps) - 1))
    change = draw(sampled_from(["repeat", "move", "add", "replace"]))
    if change == "repeat":
        steps.insert(at, steps[at])
    elif change == "move":
        steps.insert(0, steps.pop(at))
    else:
        new = draw(draw(sampled_from(STEPS))(inventory))
        steps[at : at + 1] = [new, steps[at]] if change == "add" else [new]
    return left, Cascade(inventory, steps)
