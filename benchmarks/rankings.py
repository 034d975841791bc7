"""Rankings: their acceptance claims, random sets of constraints, and long words."""

from collections.abc import Iterator
from functools import partial
from itertools import permutations, product
from pathlib import Path
from random import Random
from typing import NamedTuple

import mlverify
from benchmarks.inputs import Bench
from benchmarks.maps import claims_alone
from benchmarks.rows import Job, Row

SETS = 3  # of each form and size
MELODIES = "{H, L, HL, LH, LHL}"
TBUS = 100


class Form(NamedTuple):
    name: str
    symbols: str
    declaration: str
    melodies: str | None = None

    @property
    def options(self) -> list[str]:
        return ["--melodies", self.melodies] if self.melodies else []

    def optimal(self, names: list[str]) -> str:
        ranked = " >> ".join(names)
        return f"optimal({self.melodies}, {ranked})" if self.melodies else f"optimal({ranked})"


FORMS = (
    Form("a map of 2 symbols", "HL", "H L"),
    Form("a map of 3 symbols", "HL0", "H L 0()"),
    Form("5 melodies on 5 symbols", "HLFRC", "H L F(HL) R(LH) C(LHL)", MELODIES),
)


def markedness(form: Form) -> list[str]:
    """Counts of the kinds that analyses of tone use."""
    symbols = form.symbols
    found = [f"{{{a}{b}}}" for a, b in product("HL", repeat=2)]
    found += [f"{{{factor}}}" for s in symbols for factor in (s, f"#{s}", f"{s}#")]
    found += ["{HHH}", "{LHL}", "{HLH}", "ar {<H | σ σ | 1-1 1-2>}", "ar {<L | σ σ | 1-1 1-2>}"]
    found += ["logic(x: H(x) and not first(x))", "logic(x: H(x) and exists y: x < y and L(y))"]
    found += ["logic(x, y: H(x) and y < x)", "logic(x, y: L(x) and x < y)"]  # gradient alignment
    if form.melodies:
        found += ["ar {<H L | σ | 1-1 2-1>, <L H | σ | 1-1 2-1>}"]
        return [*found, "logic(x: not last(x) and (F(x) or R(x) or C(x)))"]
    return [*found, "melody {HLH}", "melody {H}", "tier(H) {HH}"]


def counts(random: Random, form: Form, size: int) -> list[str]:
    faithful = []
    if not form.melodies:
        for symbol in form.symbols:
            changes = (f"{a} -> {b}" for a, b in permutations(form.symbols, 2) if a == symbol)
            faithful.append(f"{{{', '.join(changes)}}}")
    return faithful + random.sample(markedness(form), size - len(faithful))


def constraint_file(bench: Bench, form: Form, size: int) -> tuple[Path, str]:
    """With one of the rankings of its constraints."""
    named = {f"c{at}": each for at, each in enumerate(counts(bench.random, form, size))}
    lines = [f"constraint {name} = count {each}" for name, each in named.items()]
    path = bench.file(".mlv", [f"alphabet {form.declaration}", *lines])
    return path, form.optimal(bench.random.sample(list(named), size))


def rankings(bench: Bench) -> Iterator[Row]:
    """rank with 12 constraints, typologies of 8, and tableaux for 100 TBUs"""
    for form, number in product(FORMS, range(1, SETS + 1)):
        path, target = constraint_file(bench, form, 12)
        rank = partial(mlverify.rank, path, target, melodies=form.melodies)
        arguments = ["rank", path, target, *form.options]
        size = f"12 constraints, {form.name}"
        yield Job(f"rank, set {number}", size, arguments, rank, 2, 500).timed(bench.runs)
    for form, number in product(FORMS, range(1, SETS + 1)):
        path, _ = constraint_file(bench, form, 8)
        typology = partial(mlverify.typology, path, melodies=form.melodies)
        arguments = ["typology", path, *form.options]
        size = f"8 constraints, {form.name}"
        yield Job(f"typology, set {number}", size, arguments, typology, 10, 500).timed(bench.runs)
    for form in FORMS:
        path, optimal = constraint_file(bench, form, 12)
        definition = f"{'pattern' if form.melodies else 'map'} it = {optimal}"
        subject = f"{bench.file('.mlv', [path.read_text('utf-8'), definition])}:it"
        if form.melodies:
            name, word = "judge", "L" + "H" * (TBUS - 2) + "L"
        else:
            name, word = "derive", bench.word(TBUS, form.symbols)
        call = partial(getattr(mlverify, name), subject, word)
        size = f"{TBUS} TBUs, 12 constraints, {form.name}"
        yield Job("a tableau", size, [name, subject, word], call, statuses=(0, 1)).timed(bench.runs)


def ranking_claims(bench: Bench) -> Iterator[Row]:
    """each acceptance claim about rankings alone (needs --shared)"""
    for name in ("rankings.mlv", "rankings-maps.mlv"):
        for claim, alone in claims_alone(bench, name):
            check, seconds = partial(mlverify.check, alone), 5 if " up to " in claim else 0.5
            yield Job(f"`{claim}`", name, ["check", alone], check, seconds).timed(bench.runs)
