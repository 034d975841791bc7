"""Patterns as spec text, each with a membership test that owes nothing to mlverify.

Every choice lists its simplest option first, since that is the way in which a failure shrinks.
"""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from itertools import product

from hypothesis import settings
from hypothesis.strategies import (
    booleans,
    composite,
    integers,
    just,
    lists,
    one_of,
    permutations,
    sampled_from,
)
from oracles import END, START, Graph, Inventory, contains

import mlverify
from mlverify.model.limits import time_limit
from mlverify.model.pattern import Acceptor, named

with time_limit(None):  # it raises the recursion limit, which Hypothesis minds inside a test
    pass

HL = Inventory({"H": "H", "L": "L"})
CONTOURS = HL | Inventory({"F": "H L"})
WEIGHTS = HL | Inventory({"Fː": "H L"}, heavy=("Fː",))
DOWNSTEP = HL | Inventory({"!H": "| H"})
TONELESS = HL | Inventory({"0": ""})
FLOATING = HL | Inventory({"Ⓛ": "L"}, floating=("Ⓛ",))
BOUNDARIES = HL | Inventory({"%": ""}, boundaries=("%",))
WELL_FORMED = [HL, CONTOURS, WEIGHTS, Inventory({"L": "L", "M": "M", "H": "H"})]
SMALL = [HL, CONTOURS, FLOATING, BOUNDARIES]
COMPATIBLE = [*WELL_FORMED, DOWNSTEP, TONELESS, FLOATING, BOUNDARIES]  # any two can be joined
INVENTORIES = [
    *COMPATIBLE,
    Inventory({"R": "L H", "H": "H", "V": "H L H"}),
    Inventory({"5": "5", "55": "5 5", "51": "5 1"}),
    Inventory({"lo": "lo", "hi": "hi", "up": "lo hi"}),
    Inventory({"H": "H", "D": "H | H", "0": "", "Lː": "L"}, heavy=("Lː",)),
    Inventory({"H": "H", "Ⓗ": "H", "%": ""}, floating=("Ⓗ",), boundaries=("%",)),
    Inventory({"%": "", "F": "H L", "Ⓡ": "L H"}, floating=("Ⓡ",), boundaries=("%",)),
]
NOT_ALL_TBUS = [inventory for inventory in INVENTORIES if inventory.tbus != inventory.symbols]


def examples(share):
    """Give a test this share of the profile's examples."""
    return settings(max_examples=max(1, round(settings.default.max_examples * share)))


def one_in(times):
    return sampled_from([False] * (times - 1) + [True])


def tuples_of(labels, least, most):
    return lists(sampled_from(labels), min_size=least, max_size=most).map(tuple)


def subsets(labels, least=0, most=None):
    """In the order of the labels."""
    chosen = lists(sampled_from(labels), min_size=least, max_size=most, unique=True)
    return chosen.map(lambda some: tuple(label for label in labels if label in some))


@composite
def _invented_inventories(draw):
    """H, and a few more symbols of any kind."""
    inventory = Inventory({"H": "H"})
    for name in "ABC"[: draw(integers(1, 3))]:
        kind = draw(sampled_from(["light", "floating", "boundary", "heavy", "toneless", "apart"]))
        tones = "" if kind in ("boundary", "toneless") else " ".join(draw(tuples_of("HL", 1, 2)))
        inventory |= Inventory(
            {name: f"| {tones}" if kind == "apart" else tones},
            heavy=(name,) if kind == "heavy" else (),
            floating=(name,) if kind == "floating" else (),
            boundaries=(name,) if kind == "boundary" else (),
        )
    return inventory


@composite
def inventories(draw):
    return draw(_invented_inventories() if draw(one_in(5)) else sampled_from(INVENTORIES))


def two_of(choices):
    return lists(sampled_from(choices), min_size=2, max_size=2, unique_by=str)


def words(inventory, longest=5):
    return tuples_of(inventory.symbols, 1, longest)


def word_lists(inventory, most=8, longest=5, least=1):
    some = lists(words(inventory, longest), min_size=least, max_size=most)
    return some.map(lambda drawn: sorted(set(drawn), key=inventory.order))


@dataclass(repr=False)
class Case:
    inventory: Inventory
    text: str
    test: Callable  # of a word over the inventory or, for `forbid ar` and logic, of a Graph
    built: mlverify.Pattern | None = None  # where no one expression says it

    def __repr__(self):
        return f"{self.text}  over  {self.inventory}"

    def _repr_pretty_(self, printer, _cycle):
        printer.text(repr(self))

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

    def is_contingent(self):
        """Whether it has both members and non-members."""
        return len(set(map(self.accepts, self.inventory.words(self.inventory.reach - 1)))) == 2


def spelt(factor):
    return " ".join("#" if symbol in (START, END) else symbol for symbol in factor)


def braced(words):
    return "{" + ", ".join(map(spelt, words)) + "}"


def _python(inventory, word):
    return "".join(chr(ord("A") + inventory.symbols.index(symbol)) for symbol in word)


@composite
def _symbol_sets(draw, inventory):
    some = draw(subsets(inventory.symbols, 1, draw(sampled_from([1, 1, 2]))))
    rest = [symbol for symbol in inventory.symbols if symbol not in some]
    text = some[0] if len(some) == 1 else f"[{' '.join(some)}]"
    if draw(one_in(5)):
        text = f"[^{' '.join(rest)}]" if rest else "."
    return text, f"[{_python(inventory, some)}]"


@composite
def _regexes(draw, inventory, depth, counters="", solid=False):
    """For mlverify, and for `re` with <n> as a counter. A solid one matches no empty word."""
    kind = draw(sampled_from(["set", "repeat", "repeat", "concat", "concat", "either"]))
    if kind == "set" or not depth:
        return draw(_symbol_sets(inventory))
    if kind != "repeat":
        first = draw(_regexes(inventory, depth - 1, counters, solid))
        later = _regexes(inventory, depth - 1, counters, solid and kind == "either")
        ours, theirs = zip(first, *draw(lists(later, min_size=1, max_size=2)), strict=True)
        bar = "|" if kind == "either" else ""
        return f"({f' {bar} '.join(ours)})", f"(?:{bar.join(theirs)})"
    counter = "" if solid else draw(sampled_from(["", *counters]))
    ours, theirs = draw(_regexes(inventory, depth - 1, counters, solid or bool(counter)))
    if counter:
        return f"({ours})^{counter}", f"(?:{theirs}){{<{counter}>}}"
    signs = ["+", "{2}", "{1,2}", "{2,}"]
    sign = draw(sampled_from(signs if solid else ["*", "*", "?", *signs, "{,2}", "{0}"]))
    return f"({ours}){sign}", f"(?:{theirs}){sign}"


@composite
def regex(draw, inventory):
    parts = draw(lists(_regexes(inventory, 2), min_size=1, max_size=3))
    if draw(one_in(3)):
        parts.insert(draw(integers(0, len(parts))), (".*", ".*"))
    ours, theirs = zip(*parts, strict=True)
    matches = re.compile("".join(theirs)).fullmatch
    return f"/{' '.join(ours)}/", lambda word: bool(matches(_python(inventory, word)))


@composite
def _conditions(draw, depth):
    """Both languages read it."""
    shape = draw(sampled_from(["", "", "", "not ({})", "({} and {})", "({} or {})"]))
    if shape and depth:
        return shape.format(*(draw(_conditions(depth - 1)) for _ in range(shape.count("{}"))))
    left = draw(sampled_from(["n", "m", "2 * n", "n + m", "m - 1"]))
    right = draw(sampled_from(["m", "m", "n", "2 * m", "n + 1", "1", "3"]))
    return f"{left} {draw(sampled_from(['==', '==', '<', '<=', '>', '>=', '!=']))} {right}"


@composite
def counted(draw, inventory):
    """Every match spells n out. The other counter may be nested, optional or not there at all."""
    ours, theirs = draw(_regexes(inventory, draw(sampled_from([0, 0, 1, 2])), "m", solid=True))
    parts = [(f"({ours})^n", f"(?:{theirs}){{<n>}}")]
    parts += draw(lists(_regexes(inventory, draw(integers(0, 2)), "nm"), max_size=1))
    if draw(sampled_from([False, True, True])):
        ours, theirs = draw(_symbol_sets(inventory))
        optional = draw(sampled_from(["", "", "?", "*"]))
        parts.append((f"({ours}^m){optional}", f"(?:{theirs}{{<m>}}){optional}"))
    ours, theirs = zip(*draw(permutations(parts)), strict=True)
    condition = draw(_conditions(2))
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


@composite
def listed(draw, inventory):
    some = draw(lists(words(inventory), max_size=8, unique=True))
    return braced(some), set(some).__contains__


@composite
def _views(draw, inventory, kinds):
    """The view, how a spec names it, and what its factors are written in."""
    kind = draw(sampled_from(kinds))
    if kind == "tier":
        tier = draw(subsets(inventory.symbols, 1))
        return tier, f"tier({', '.join(tier)})", tier
    labels = inventory.tones if kind == "melody" else inventory.symbols
    return kind, kind.replace("substring", ""), labels


@composite
def factors(draw, labels, least=0):
    """With edge marks at times, and always if there is nothing between them."""
    size = max(least, draw(sampled_from([1, 1, 2, 2, 2, 3, 3, 3, 4, 0])))
    factor = draw(tuples_of(labels, size, size))
    start, end = (draw(one_in(4)) or not size for _ in range(2))
    if start:
        factor = (START, *factor)
    return (*factor, END) if end else factor


@composite
def forbid(draw, inventory):
    view, name, labels = draw(_views(inventory, ["substring", "melody", "tier", "subsequence"]))
    banned = [] if draw(one_in(12)) else draw(lists(factors(labels), min_size=1, max_size=3))
    return (
        f"forbid {name} {braced(banned)}",
        lambda word: not any(inventory.count(view, factor, word) for factor in banned),
    )


@composite
def _penalties(draw, inventory):
    view, name, labels = draw(_views(inventory, ["substring", "melody", "tier"]))
    factor, weight = draw(factors(labels)), draw(sampled_from(["1", "1", "2", ".5", "2/3", "0"]))
    return f"{name} {spelt(factor)}: {weight}", (view, factor, Fraction(weight))


@composite
def weighted(draw, inventory):
    limit = draw(sampled_from(["1", "2", "2", "1.5", "7/3", "0"]))
    penalties = draw(lists(_penalties(inventory), max_size=4))

    def test(word):
        return sum(w * inventory.count(v, f, word) for _, (v, f, w) in penalties) < Fraction(limit)

    return f"weighted({limit}) {{{', '.join(text for text, _ in penalties)}}}", test


@composite
def _factor_tiers(draw, labels):
    """Its labels, which junctions are tight, and its text."""
    nodes = draw(tuples_of(labels, draw(sampled_from([0, 1, 1, 1])), 3))
    edges = (0, len(nodes))
    tight = [draw(one_in(6)) if i in edges else not draw(one_in(3)) for i in range(len(nodes) + 1)]
    parts = [label if tight[i] or not i else f"... {label}" for i, label in enumerate(nodes)]
    return nodes, tight, " ".join(["#" if tight[0] else "", *parts, "#" if tight[-1] else ""])


@composite
def ar_factors(draw, inventory):
    tones, tight_tones, melody = draw(_factor_tiers(inventory.tones))
    tbus, tight_tbus, timing = draw(_factor_tiers(["σ", *inventory.weights]))
    places = list(product(range(len(tones)), range(len(tbus))))
    lines = draw(subsets(places, 0, 3)) if places else ()
    if not draw(one_in(10)):  # uncross them
        lines = list(zip(*map(sorted, zip(*lines, strict=True)), strict=True))
    drawn = " ".join(f"{t + 1}-{x + 1}" for t, x in lines)
    graph = Graph(tones, tbus, frozenset(lines), (tight_tones, tight_tbus))
    return " ".join(f"<{melody} | {timing} | {drawn}>".split()), graph


@composite
def whole_ars(draw, inventory, size=3):
    """An AR that obeys the OCP and has no crossing lines. Tones and TBUs may float."""
    some = draw(tuples_of(inventory.tones, 0, size))
    tones = tuple(tone for i, tone in enumerate(some) if not i or tone != some[i - 1])
    tbus = draw(tuples_of(inventory.weights, 0 if tones else 1, size))
    places = list(product(range(len(tones)), range(len(tbus))))
    lines = draw(subsets(places)) if places else ()
    uncrossed = zip(*map(sorted, zip(*lines, strict=True)), strict=True)
    return Graph(tones, tbus, frozenset(uncrossed))


@composite
def forbid_ar(draw, inventory):
    texts, banned = zip(*draw(lists(ar_factors(inventory), min_size=1, max_size=2)), strict=True)

    def test(item):
        host = item if isinstance(item, Graph) else inventory.surface(item)
        return not any(contains(host, factor) for factor in banned)

    return f"forbid ar {{{', '.join(texts)}}}", test


CONNECTIVES = {"and": operator.and_, "or": operator.or_, "->": operator.le, "<->": operator.eq}
SIGNS = {"<": operator.lt, "=": operator.eq, ">=": operator.ge, "!=": operator.ne}
TONES, TBUS = 0, 1  # the tiers of a Graph


@composite
def _atoms(draw, inventory, scope):
    x = draw(sampled_from(list(scope)))
    y = draw(sampled_from([name for name in scope if name != x] or [x]))
    binary = ["succ", *SIGNS] if x == y else ["succ", "succ", "succ", "<", *SIGNS]
    kind = draw(sampled_from(["label", "label", "label", "first", "last", *binary]))
    if kind == "first":
        return f"first({x})", lambda ar, s, v: v[x] == 0
    if kind == "last":
        return f"last({x})", lambda ar, s, v: v[x] == len(ar[scope[x]]) - 1
    if kind == "label" and scope[x] == TONES:
        tone = draw(sampled_from(inventory.tones))
        return f"{tone}({x})", lambda ar, s, v: ar.tones[v[x]] == tone
    if kind == "label":
        symbol = draw(sampled_from(inventory.tbus))
        return f"{symbol}({x})", lambda ar, s, v: symbol in s[v[x]]
    if scope[x] != scope[y]:
        tone, tbu = sorted((x, y), key=scope.get)
        return f"assoc({tone}, {tbu})", lambda ar, s, v: (v[tone], v[tbu]) in ar.lines
    if kind == "succ":
        return f"succ({x}, {y})", lambda ar, s, v: v[x] + 1 == v[y]
    return f"{x} {kind} {y}", lambda ar, s, v: SIGNS[kind](v[x], v[y])


@composite
def _formulas(draw, inventory, scope, depth):
    """`scope` has each variable's tier. The test takes an AR, its TBUs' symbols, and values."""
    kind = draw(sampled_from(["atom", "not", *CONNECTIVES, *["exists", "forall"] * 3]))
    if scope and (kind == "atom" or not depth):
        return draw(_atoms(inventory, scope))
    if kind in ("exists", "forall") or not scope:
        name, tier = draw(sampled_from("xyz")), draw(sampled_from([TBUS, TBUS, TONES]))
        word, every = ("forall", all) if kind in ("forall", "and", "->") else ("exists", any)
        text, body = draw(_formulas(inventory, scope | {name: tier}, depth - 1))
        return (
            f"({word} {'tone ' if tier == TONES else ''}{name}: {text})",
            lambda ar, s, v: every(body(ar, s, v | {name: at}) for at in range(len(ar[tier]))),
        )
    a, left = draw(_formulas(inventory, scope, depth - 1))
    if kind == "not":
        return f"not {a}", lambda *given: not left(*given)
    b, right = draw(_formulas(inventory, scope, depth - 1))
    return f"({a} {kind} {b})", lambda *given: CONNECTIVES[kind](left(*given), right(*given))


@composite
def logic(draw, inventory):
    text, holds = draw(_formulas(inventory, {}, draw(sampled_from([2, 3, 4, 4]))))
    alone = {symbol: inventory.surface((symbol,)) for symbol in inventory.tbus}

    def symbols_of(ar, tbu):
        tones = tuple(ar.tones[t] for t, x in sorted(ar.lines) if x == tbu)
        return [symbol for symbol, own in alone.items() if own[:2] == (tones, (ar.tbus[tbu],))]

    def test(item):
        if isinstance(item, Graph):
            return holds(item, [symbols_of(item, tbu) for tbu in range(len(item.tbus))], {})
        return holds(inventory.surface(item), [[s] for s in item if s in alone], {})

    return f"logic({text})", test


def sentence(random, scope=(), depth=4):
    """Of TBUs alone, with more variables than the usual strategy has."""
    kind = random.choice(["atom", "not", "and", "and", "or", "<->", "exists", "exists", "forall"])
    if scope and (kind == "atom" or depth <= 0):
        forms = "H({}) L({}) first({}) last({}) succ({},{}) succ({},{}) {}<{} {}={} {}!={} {}>={}"
        return random.choice(forms.split()).format(*random.choices(scope, k=2))
    if kind in ("exists", "forall") or not scope:
        name, word = random.choice("vwxyz"), "forall" if kind == "forall" else "exists"
        return f"({word} {name}: {sentence(random, (*scope, name), depth - 0.5)})"
    if kind == "not":
        return f"not {sentence(random, scope, depth - 1)}"
    return f"({sentence(random, scope, depth - 1)} {kind} {sentence(random, scope, depth - 1)})"


FINITE = (forbid, forbid, regex, regex, listed, forbid_ar, weighted, logic)
KINDS = (*FINITE, counted)
OPERATORS = {"&": operator.and_, "|": operator.or_, "-": operator.gt}


@composite
def _expressions(draw, inventory, kinds, depth):
    sign = draw(sampled_from(["", "", "", "", "~", *OPERATORS]))
    if not sign or not depth:
        text, test = draw(draw(sampled_from(kinds))(inventory))
        return text, lambda item: inventory.knows(item) and test(item)
    a, left = draw(_expressions(inventory, kinds, depth - 1))
    if sign == "~":
        return f"~({a})", lambda item: not left(item)
    b, right = draw(_expressions(inventory, kinds, depth - 1))
    return f"({a}) {sign} ({b})", lambda item: OPERATORS[sign](left(item), right(item))


@composite
def cases(draw, kinds=KINDS, over=None, depth=2):
    """Over one of these inventories, or any. Most have both members and non-members."""
    inventory = draw(sampled_from(over) if over else inventories())
    drawn = _expressions(inventory, kinds, depth).map(
        lambda pair: Case(inventory, pair[0], cache(pair[1]))
    )
    may_be_trivial = draw(sampled_from([True, False, False, False]))
    return draw(drawn if may_be_trivial else drawn.filter(Case.is_contingent))


def inhabited(kinds=KINDS, over=None, depth=1):
    return cases(kinds, over, depth).filter(Case.members)


@composite
def rivals(draw, kinds=KINDS, over=None, depth=1):
    """Two cases over the same inventory."""
    left = draw(cases(kinds, over, depth))
    return left, draw(cases(kinds, [left.inventory], depth))


@composite
def strangers(draw, kinds=KINDS, depth=1):
    """Two cases over different inventories."""
    return tuple(draw(cases(kinds, [inventory], depth)) for inventory in draw(two_of(COMPATIBLE)))


@composite
def acceptors(draw, over=SMALL):
    """An NFA, as an AT&T file gives. It may accept the empty word."""
    inventory, states = draw(sampled_from(over)), range(draw(integers(1, 4)))
    targets = one_of(just(()), subsets(states, 1, 1), subsets(states, 1, 2))
    arcs = tuple({s: to for s in inventory.symbols if (to := draw(targets))} for _ in states)
    start, finals = draw(sampled_from(states)), frozenset(q for q in states if draw(booleans()))

    def test(word, at=start):
        return any(test(word[1:], q) for q in arcs[at].get(word[0], ())) if word else at in finals

    alphabet = mlverify.pattern("{}", str(inventory)).tree.alphabet
    tree = named("nfa", Acceptor(alphabet, arcs, start, finals, "nfa"))
    return Case(inventory, f"{arcs} from {start} to {finals}", cache(test), mlverify.Pattern(tree))


@composite
def mixed(draw, kinds=KINDS):
    """Two patterns over different alphabets, joined in Python."""
    left, right = draw(strangers(kinds))
    if draw(one_in(5)):
        right = draw(acceptors([right.inventory]))
    sign = draw(sampled_from(list(OPERATORS)))
    join = operator.sub if sign == "-" else OPERATORS[sign]
    return Case(
        left.inventory | right.inventory,
        f"[{left}] {sign} [{right}]",
        lambda word: OPERATORS[sign](left.accepts(word), right.accepts(word)),
        join(left.pattern, right.pattern),
    )
