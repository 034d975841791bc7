"""Random patterns as spec text, each with a membership test that owes nothing to mlverify."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import END, START, Graph, Inventory, contains

import mlverify
from mlverify.model.limits import time_limit
from mlverify.model.pattern import Acceptor, named

with time_limit(None):  # it raises the recursion limit, which Hypothesis minds inside a test
    pass

HL = Inventory({"H": "H", "L": "L"})
CONTOURS = HL | Inventory({"F": "H L"})
WEIGHTS = HL | Inventory({"Fː": "H L"}, ("Fː",))
DOWNSTEP = HL | Inventory({"!H": "| H"})
TONELESS = HL | Inventory({"0": ""})
WELL_FORMED = [HL, CONTOURS, WEIGHTS, Inventory({"L": "L", "M": "M", "H": "H"})]
INVENTORIES = [
    *WELL_FORMED,
    *(HL, HL, DOWNSTEP, TONELESS),
    Inventory({"R": "L H", "H": "H", "V": "H L H"}),
    Inventory({"5": "5", "55": "5 5", "51": "5 1"}),
    Inventory({"lo": "lo", "hi": "hi", "up": "lo hi"}),
    Inventory({"H": "H", "D": "H | H", "0": "", "Lː": "L"}, ("Lː",)),
]


def seeded(share=1.0):
    """Call a test with a random generator, for this share of the profile's examples."""
    fewer = settings(max_examples=max(1, round(settings.default.max_examples * share)))
    return lambda test: fewer(given(rng=st.integers(0, 2**48).map(_Seeded))(test))


class _Seeded(Random):
    def __init__(self, seed):
        super().__init__(seed)
        self._shown = f"Random({seed})"

    def __repr__(self):
        return self._shown


@dataclass(repr=False)
class Case:
    inventory: Inventory
    text: str
    test: Callable  # of a word over the inventory or, for `forbid ar` and logic, of a Graph
    built: mlverify.Pattern | None = None  # where no one expression says it

    def __repr__(self):
        return f"{self.text}  over  {self.inventory}"

    @cached_property
    def pattern(self):
        return self.built or mlverify.pattern(self.text, str(self.inventory))

    @property
    def tree(self):
        return self.pattern.tree

    def accepts(self, word):
        return bool(self.test(word))

    def members(self, longest=None):
        return list(filter(self.test, self.inventory.words(longest)))


def spelt(factor):
    return " ".join("#" if symbol in (START, END) else symbol for symbol in factor)


def _python(inventory, word):
    return "".join(chr(ord("A") + inventory.symbols.index(symbol)) for symbol in word)


def _regex(rng, inventory, depth, counters="", solid=False):
    """For mlverify, and for `re` with <n> as a counter. A solid one matches no empty word."""
    kind = rng.choice(["set", "concat", "concat", "either", "repeat", "repeat"]) if depth else "set"
    if kind == "set":
        some = rng.sample(inventory.symbols, rng.choice([1, 1, 1, 2]))
        rest = [symbol for symbol in inventory.symbols if symbol not in some]
        text = some[0] if len(some) == 1 else f"[{' '.join(some)}]"
        if rng.random() < 0.2:
            text = f"[^{' '.join(rest)}]" if rest else "."
        return text, f"[{_python(inventory, some)}]"
    if kind != "repeat":
        parts = [
            _regex(rng, inventory, depth - 1, counters, solid and (not i or kind == "either"))
            for i in range(rng.choice([2, 2, 3]))
        ]
        ours, theirs = zip(*parts, strict=True)
        bar = "|" * (kind == "either")
        return f"({f' {bar} '.join(ours)})", f"(?:{bar.join(theirs)})"
    signs = ["+", "{2}", "{1,2}", "{2,}"] + ["*", "*", "?", "{,2}", "{0}"] * (not solid)
    counter = rng.choice(counters) if counters and not solid and rng.random() < 0.6 else ""
    ours, theirs = _regex(rng, inventory, depth - 1, counters, solid or bool(counter))
    sign = rng.choice(signs)
    if counter:
        return f"({ours})^{counter}", f"(?:{theirs}){{<{counter}>}}"
    return f"({ours}){sign}", f"(?:{theirs}){sign}"


def regex(rng, inventory):
    parts = [_regex(rng, inventory, rng.choice([1, 2])) for _ in range(rng.randint(1, 3))]
    parts += [(".*", ".*")] * (rng.random() < 0.3)
    rng.shuffle(parts)
    ours, theirs = zip(*parts, strict=True)
    matches = re.compile("".join(theirs)).fullmatch
    return f"/{' '.join(ours)}/", lambda word: bool(matches(_python(inventory, word)))


def _condition(rng, depth):
    """Both languages read it."""
    if depth and rng.random() < 0.5:
        left, right = _condition(rng, depth - 1), _condition(rng, depth - 1)
        return rng.choice([f"({left} and {right})", f"({left} or {right})", f"not ({left})"])
    left = rng.choice(["n", "m", "2 * n", "n + m", "m - 1"])
    right = rng.choice(["m", "m", "n", "2 * m", "n + 1", "1", "3"])
    return f"{left} {rng.choice(['==', '==', '<', '<=', '>', '>=', '!='])} {right}"


def counted(rng, inventory):
    """Every match spells n out. The other counter may be nested, optional or not there at all."""
    ours, theirs = _regex(rng, inventory, rng.choice([0, 0, 1, 2]), "m", solid=True)
    parts = [(f"({ours})^n", f"(?:{theirs}){{<n>}}")]
    parts += [_regex(rng, inventory, rng.randint(0, 2), "nm") for _ in range(rng.randint(0, 1))]
    if rng.random() < 0.7:
        ours, theirs = _regex(rng, inventory, 0)
        optional = rng.choice(["", "", "?", "*"])
        parts.append((f"({ours}^m){optional}", f"(?:{theirs}{{<m>}}){optional}"))
    rng.shuffle(parts)
    ours, theirs = zip(*parts, strict=True)
    condition = _condition(rng, 2)
    if "^m" not in "".join(ours):  # m would be a multiple, which a negation binds
        condition = condition.replace("not ", "").replace("!=", "==")
    holds = eval(f"lambda n, m: {condition}")

    @cache
    def matcher(length):
        pairs = product(range(length + 1), range(2 * length + 6))
        counts = {(n, min(m, length + 1)) for n, m in pairs if holds(n, m)}
        written = ("".join(theirs).replace("<n>", str(n)).replace("<m>", str(m)) for n, m in counts)
        return re.compile("|".join(set(written)) or "(?!)")

    return (
        f"/{' '.join(ours)}/ where (({condition}) and 2m >= 0)",  # a bare stray m is refused
        lambda word: bool(matcher(len(word)).fullmatch(_python(inventory, word))),
    )


def some_words(rng, inventory, most=8, longest=5):
    sizes = (rng.randint(1, longest) for _ in range(rng.randint(1, most)))
    return sorted({tuple(rng.choices(inventory.symbols, k=n)) for n in sizes}, key=inventory.order)


def braced(words):
    return "{" + ", ".join(map(spelt, words)) + "}"


def listed(rng, inventory):
    words = some_words(rng, inventory)[rng.random() < 0.2 :]
    return braced(words), set(words).__contains__


def _view(rng, inventory, kinds):
    """The view, how a spec names it, and what its factors are written in."""
    kind = rng.choice(kinds)
    if kind == "tier":
        tier = tuple(rng.sample(inventory.symbols, rng.randint(1, len(inventory.symbols))))
        return tier, f"tier({', '.join(tier)})", tier
    labels = inventory.tones if kind == "melody" else inventory.symbols
    return kind, kind.replace("substring", ""), labels


def _factor(rng, labels):
    inner = tuple(rng.choices(labels, k=rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4])))
    start, end = (not inner or rng.random() < 0.25 for _ in range(2))
    return (START,) * start + inner + (END,) * end


def forbid(rng, inventory):
    view, name, labels = _view(rng, inventory, ["substring", "melody", "tier", "subsequence"])
    factors = [_factor(rng, labels) for _ in range(rng.choice([0, 1, 1, 1, 2, 2, 3]))]
    return (
        f"forbid {name} {braced(factors)}",
        lambda word: not any(inventory.count(view, factor, word) for factor in factors),
    )


def weighted(rng, inventory):
    limit, terms, penalties = rng.choice(["0", "1", "1.5", "2", "2", "7/3"]), [], []
    for _ in range(rng.randint(0, 4)):
        view, name, labels = _view(rng, inventory, ["substring", "melody", "tier"])
        factor, weight = _factor(rng, labels), rng.choice(["0", "1", "1", ".5", "2/3", "2"])
        terms.append(f"{name} {spelt(factor)}: {weight}")
        penalties.append((view, factor, Fraction(weight)))
    return (
        f"weighted({limit}) {{{', '.join(terms)}}}",
        lambda word: (
            sum(w * inventory.count(v, f, word) for v, f, w in penalties) < Fraction(limit)
        ),
    )


def ar_factor(rng, inventory):
    tones = tuple(rng.choices(inventory.tones, k=rng.choice([0, 1, 1, 2, 2, 2, 3])))
    tbus = tuple(rng.choices(["σ", *inventory.weights], k=rng.choice([0, 1, 1, 2, 2, 3])))
    places = list(product(range(len(tones)), range(len(tbus))))
    lines = rng.sample(places, min(len(places), rng.choice([0, 1, 1, 2, 2, 3])))
    if rng.random() < 0.9:  # uncross them
        lines = list(zip(*map(sorted, zip(*lines, strict=True)), strict=True))
    tight, texts = [], []
    for labels in (tones, tbus):
        edges = (0, len(labels))
        joints = [rng.random() < (0.15 if i in edges else 0.7) for i in range(len(labels) + 1)]
        inner = [("" if joints[i] or not i else "... ") + label for i, label in enumerate(labels)]
        texts.append(" ".join(["#"] * joints[0] + inner + ["#"] * joints[-1]))
        tight.append(joints)
    drawn = " ".join(f"{t + 1}-{x + 1}" for t, x in lines)
    return f"<{texts[0]} | {texts[1]} | {drawn}>", Graph(tones, tbus, frozenset(lines), tight)


def forbid_ar(rng, inventory):
    texts, factors = zip(
        *(ar_factor(rng, inventory) for _ in range(rng.randint(1, 2))), strict=True
    )

    def test(item):
        host = item if isinstance(item, Graph) else inventory.surface(item)
        return not any(contains(host, factor) for factor in factors)

    return f"forbid ar {{{', '.join(texts)}}}", test


CONNECTIVES = {"and": operator.and_, "or": operator.or_, "->": operator.le, "<->": operator.eq}
SIGNS = {"<": operator.lt, "=": operator.eq, ">=": operator.ge, "!=": operator.ne}


def _formula(rng, inventory, scope, depth):
    """`scope` has each variable's tier: 0 for tones. The test takes an AR, symbols and values."""
    if not scope or (depth and rng.random() < 0.45):
        name, tier, every = rng.choice("xyz"), int(rng.random() < 0.6), rng.choice([all, any])
        text, body = _formula(rng, inventory, scope | {name: tier}, depth - 1)
        return (
            f"({'forall' if every is all else 'exists'} {'tone ' * (not tier)}{name}: {text})",
            lambda ar, s, v: every(body(ar, s, v | {name: at}) for at in range(len(ar[tier]))),
        )
    if depth and rng.random() < 0.9:
        (a, left), (b, right) = (_formula(rng, inventory, scope, depth - 1) for _ in range(2))
        sign = rng.choice([*CONNECTIVES, "not"])
        if sign == "not":
            return f"not {a}", lambda *given: not left(*given)
        return f"({a} {sign} {b})", lambda *given: CONNECTIVES[sign](left(*given), right(*given))
    x, y = rng.sample(list(scope), 2) if len(scope) > 1 else list(scope) * 2
    kind = rng.choice(["label"] * 3 + ["first", "last"] + ["succ", *SIGNS] * (1 + (x != y)))
    if kind == "first":
        return f"first({x})", lambda ar, s, v: v[x] == 0
    if kind == "last":
        return f"last({x})", lambda ar, s, v: v[x] == len(ar[scope[x]]) - 1
    if kind == "label":
        label = rng.choice(inventory.symbols if scope[x] else inventory.tones)
        return f"{label}({x})", lambda ar, s, v: label in (s[v[x]] if scope[x] else [ar[0][v[x]]])
    if scope[x] != scope[y]:
        tone, tbu = sorted((x, y), key=scope.get)
        return f"assoc({tone}, {tbu})", lambda ar, s, v: (v[tone], v[tbu]) in ar.lines
    if kind == "succ":
        return f"succ({x}, {y})", lambda ar, s, v: v[x] + 1 == v[y]
    return f"{x} {kind} {y}", lambda ar, s, v: SIGNS[kind](v[x], v[y])


def logic(rng, inventory):
    text, holds = _formula(rng, inventory, {}, rng.choice([2, 3, 4, 4]))

    def symbols_of(ar, tbu):
        tones = tuple(ar.tones[t] for t, x in sorted(ar.lines) if x == tbu)
        alone = {symbol: inventory.surface((symbol,)) for symbol in inventory.symbols}
        return [symbol for symbol, own in alone.items() if own[:2] == (tones, (ar.tbus[tbu],))]

    def test(item):
        if isinstance(item, Graph):
            return holds(item, [symbols_of(item, tbu) for tbu in range(len(item.tbus))], {})
        return holds(inventory.surface(item), [[symbol] for symbol in item], {})

    return f"logic({text})", test


FINITE = (regex, regex, listed, forbid, forbid, forbid_ar, weighted, logic)
KINDS = (*FINITE, counted)
OPERATORS = {"&": operator.and_, "|": operator.or_, "-": operator.gt}


def _expression(rng, inventory, kinds, depth):
    if not depth or rng.random() < 0.5:
        text, test = rng.choice(kinds)(rng, inventory)
        return text, lambda item: inventory.knows(item) and test(item)
    (a, left), (b, right) = (_expression(rng, inventory, kinds, depth - 1) for _ in range(2))
    sign = rng.choice([*OPERATORS, "~"])
    if sign == "~":
        return f"~({a})", lambda item: not left(item)
    return f"({a}) {sign} ({b})", lambda item: OPERATORS[sign](left(item), right(item))


def case(rng, kinds=KINDS, inventory=None, depth=2):
    """It tries a few times for one that has both members and non-members."""
    inventory = inventory or rng.choice(INVENTORIES)
    for _ in range(4):
        text, test = _expression(rng, inventory, kinds, depth)
        found = Case(inventory, text, cache(test))
        if len(set(map(found.test, inventory.words(inventory.reach - 1)))) == 2:
            break
    return found


def acceptor(rng, inventory=None):
    """An NFA, as an AT&T file gives. It may accept the empty word."""
    inventory, states = inventory or rng.choice([HL, HL, CONTOURS]), range(rng.randint(1, 4))
    arcs = tuple(
        {s: tuple({*rng.choices(states, k=2)}) for s in inventory.symbols if rng.random() < 0.7}
        for _ in states
    )
    start, finals = rng.choice(states), frozenset(q for q in states if rng.random() < 0.5)

    def test(word, at=start):
        return any(test(word[1:], q) for q in arcs[at].get(word[0], ())) if word else at in finals

    alphabet = mlverify.pattern("{}", str(inventory)).tree.alphabet
    tree = named("nfa", Acceptor(alphabet, arcs, start, finals, "nfa"))
    return Case(inventory, f"{arcs} from {start} to {finals}", cache(test), mlverify.Pattern(tree))


def mixed(rng, kinds=KINDS):
    """Two patterns over different alphabets, joined in Python."""
    first, second = rng.sample([*WELL_FORMED, DOWNSTEP, TONELESS], 2)
    left = case(rng, kinds, first, 1)
    right = case(rng, kinds, second, 1) if rng.random() < 0.8 else acceptor(rng, second)
    sign = rng.choice(list(OPERATORS))
    join = operator.sub if sign == "-" else OPERATORS[sign]
    return Case(
        first | second,
        f"[{left}] {sign} [{right}]",
        lambda word: OPERATORS[sign](left.accepts(word), right.accepts(word)),
        join(left.pattern, right.pattern),
    )
