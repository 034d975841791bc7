"""Random constraints, and their winners by listing every candidate. It imports no mlverify."""

import operator
from collections.abc import Callable
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from oracles import END, START, Graph, Inventory, embeddings

HL = Inventory({"H": "H", "L": "L"})
FALLING = HL | Inventory({"F": "H L"})
INVENTORIES = [
    *(HL, HL, HL, FALLING),
    HL | Inventory({"0": ""}),
    HL | Inventory({"D": "| H"}),
    HL | Inventory({"G": "H L"}, heavy=("G",)),
    HL | Inventory({"Ⓛ": "L"}, floating=("Ⓛ",)),
    HL | Inventory({"%": ""}, boundaries=("%",)),
]
CONTOURS = FALLING | Inventory({"R": "L H"})
MELODIES = ["H", "L", "HL", "LH", "LHL", "HLH"]


class Count(NamedTuple):
    text: str
    of: Callable  # an input and a candidate


def substrings(random, inventory):
    tier = tuple(random.sample(inventory.symbols, random.randint(1, 2)))
    view, written, symbols = random.choice(
        [
            *[("substring", "", inventory.symbols)] * 2,
            ("melody", "melody", inventory.tones),
            (tier, f"tier({', '.join(tier)})", tier),
        ]
    )

    def factor():
        inner = random.choices(symbols, k=random.choice([1, 2, 2, 3]))
        start, end = random.choice([*[((), ())] * 4, ([START], ()), ((), [END]), ([START], [END])])
        return (*start, *inner, *end)

    factors = sorted({factor() for _ in range(random.randint(1, 2))})
    text = ", ".join(map("".join, factors)).replace(START, "#").replace(END, "#")
    return Count(
        f"count {written} {{{text}}}",
        lambda _, word: sum(inventory.count(view, each, word) for each in factors),
    )


def changes(random, inventory):
    every = [(a, b) for a, b in product(inventory.tbus, repeat=2) if a != b]
    pairs = random.sample(every, random.randint(1, len(every)))
    return Count(
        f"count {{{', '.join(f'{a} -> {b}' for a, b in pairs)}}}",
        lambda given, word: sum(pair in pairs for pair in zip(given, word, strict=True)),
    )


def ars(random, inventory):
    sizes = random.choice([(1, 0), (0, 1), (1, 1), (1, 1), (1, 2), (2, 1), (2, 2), (2, 0)])
    tones = tuple(random.sample(inventory.tones, sizes[0]))
    tbus = tuple(random.choices(["σ", *inventory.weights], k=sizes[1]))
    lines = []
    for line in product(*map(range, sizes)):
        if random.random() < 0.7 and (not lines or lines[-1][1] <= line[1]):
            lines.append(line)

    def junctions(size):
        edges = [size > 0 and random.random() < 0.2 for _ in range(2)]
        inner = [random.random() < 0.75 for _ in range(size - 1)]
        return (edges[0], *inner, edges[1]) if size else (False,)

    def written(labels, tight):
        parts = ["#"] if tight[0] else []
        for at, label in enumerate(labels):
            parts += ["...", label] if at and not tight[at] else [label]
        return " ".join([*parts, "#"] if tight[-1] else parts)

    factor = Graph(tones, tbus, frozenset(lines), tuple(map(junctions, sizes)))
    tiers = " | ".join(map(written, factor[:2], factor.tight))
    drawn = " ".join(f"{t + 1}-{x + 1}" for t, x in lines)
    return Count(
        f"count ar {{<{tiers} | {drawn}>}}",
        lambda _, word: len(list(embeddings(factor, inventory.surface(word)))),
    )


RELATIONS = {
    "{} < {}": operator.lt,
    "{} <= {}": operator.le,
    "{} = {}": operator.eq,
    "succ({}, {})": lambda a, b: a + 1 == b,
}


def is_tone(variable):
    return variable.startswith("t")


def declared(variable):
    return f"tone {variable}" if is_tone(variable) else variable


def atom(random, inventory, variables):
    """As text, and as a test of a graph and of the node that each variable is on."""
    a = random.choice([variables[-1], *variables])
    b = random.choice([v for v in variables if v != a] or [a])
    if a != b and random.random() < 0.55:
        if is_tone(a) != is_tone(b):
            t, x = (a, b) if is_tone(a) else (b, a)
            return f"assoc({t}, {x})", lambda g, on: (on[t], on[x]) in g.lines
        text, relation = random.choice(list(RELATIONS.items()))
        return text.format(a, b), lambda _, on: relation(on[a], on[b])
    if random.random() < 0.75:
        label = random.choice(inventory.tones if is_tone(a) else inventory.tbus)
        return f"{label}({a})", lambda g, on: tier_of(g, a)[on[a]] == label
    if random.random() < 0.5:
        return f"first({a})", lambda _, on: on[a] == 0
    return f"last({a})", lambda g, on: on[a] == len(tier_of(g, a)) - 1


def tier_of(graph, variable):
    return graph.tones if is_tone(variable) else graph.tbus


def formula(random, inventory, variables, depth):
    if depth == 0:
        return atom(random, inventory, variables)
    kind = random.choice(["and", "and", "and", "or", "not", "exists", "forall"])
    if kind in ("exists", "forall"):
        new = f"{random.choice('xxt')}{len(variables)}"
        text, body = formula(random, inventory, [*variables, new], max(depth - 1, 1))
        some = any if kind == "exists" else all
        return (
            f"({kind} {declared(new)}: {text})",
            lambda g, on: some(body(g, on | {new: at}) for at in range(len(tier_of(g, new)))),
        )
    text, one = formula(random, inventory, variables, depth - 1)
    if kind == "not":
        return f"(not {text})", lambda g, on: not one(g, on)
    more, other = formula(random, inventory, variables, depth - 1)
    joined = operator.and_ if kind == "and" else operator.or_
    return f"({text} {kind} {more})", lambda g, on: joined(one(g, on), other(g, on))


def tuples(random, inventory):
    sort = random.choice("xxt")
    variables = [f"{sort}{at}" for at in range(random.choice([1, 1, 1, 2, 2, 3]))]
    text, holds = formula(random, inventory, variables, random.randint(1, 2))

    def count(_, word):
        symbols = tuple(symbol for symbol in word if symbol in inventory.tbus)
        graph = inventory.surface(word)._replace(tbus=symbols)
        places = product(*(range(len(tier_of(graph, v))) for v in variables))
        return sum(holds(graph, dict(zip(variables, at, strict=True))) for at in places)

    return Count(f"count logic({declared(', '.join(variables))}: {text})", count)


class Contest:
    """Constraints c0, c1, … An input is a word or, with melodies, a melody and a length."""

    def __init__(self, seed, is_map=None, size=None):
        self.random = random = Random(seed)
        self.is_map = random.random() < 0.5 if is_map is None else is_map
        self.inventory = random.choice(INVENTORIES if self.is_map else [*INVENTORIES, CONTOURS])
        self.melodies = sorted(random.sample(MELODIES, random.randint(1, 3)))
        kinds = [substrings, substrings, substrings, ars, tuples, tuples]
        drawn = random.choices(kinds, k=size or random.randint(2, 4))
        if self.is_map:
            drawn[0] = changes
            drawn[-1] = random.choice([changes, drawn[-1], drawn[-1]])
            random.shuffle(drawn)
        self.counts = [kind(random, self.inventory) for kind in drawn]
        self.order = tuple(range(len(drawn)))
        self.names = [f"c{at}" for at in self.order]
        symbols = len(self.inventory.symbols)
        self.reach = {2: 4, 3: 3}[symbols] if self.is_map else {2: 7, 3: 5, 4: 4}[symbols]
        self.words = self.inventory.words(self.reach)
        self.violations, self.candidates = cache(self._violations), cache(self._candidates)

    def spec(self, *lines):
        constraints = (f"constraint c{at} = {each.text}" for at, each in enumerate(self.counts))
        melodies = f"pattern melodies = {{{', '.join(self.melodies)}}}"
        return "\n".join([f"alphabet {self.inventory}", melodies, *constraints, *lines])

    def optimal(self, order=None):
        ranked = " >> ".join(self.names[at] for at in order or self.order)
        return f"optimal({ranked})" if self.is_map else f"optimal(melodies, {ranked})"

    @property
    def inputs(self):
        if self.is_map:
            return self.words
        lengths = range(1, self.reach + 1)
        every = ((tuple(melody), length) for length in lengths for melody in self.melodies)
        return list(filter(self.candidates, every))

    def _candidates(self, given):
        tbus = self.inventory.tbus
        if self.is_map:
            return list(product(*(tbus if symbol in tbus else [symbol] for symbol in given)))
        every = product(self.inventory.symbols, repeat=given[1])
        return [word for word in every if self.inventory.melody(word) == given[0]]

    def _violations(self, given, word):
        return tuple(count.of(given, word) for count in self.counts)

    def ranked(self, given, word, order=None):
        return tuple(self.violations(given, word)[at] for at in order or self.order)

    def winners(self, given, order=None):
        costs = {word: self.ranked(given, word, order) for word in self.candidates(given)}
        best = min(costs.values(), default=None)
        return [word for word in costs if costs[word] == best]

    def language(self, order=None):
        """Each short input with each of its winners."""
        return frozenset((i, word) for i in self.inputs for word in self.winners(i, order))
