"""Maps: their acceptance claims, long cascades, and many words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Job, Row

SYMBOLS = "ABCDEFGHIJKL"
RULES = 30
WORDS = 100_000


class Rule(NamedTuple):
    target: str
    result: str
    before: str = ""
    after: str = ""
    direction: str = ""

    def __str__(self) -> str:
        target, result, before, after, direction = self
        return f"rule {direction} {{{target} -> {result} / {before} _ {after}}}"


def local_rule(random: Random) -> Rule:
    a, b, c, d = random.sample(SYMBOLS, 4)
    return Rule(a, b, *random.choice([(c, ""), ("", c), (c, d), ("#", ""), ("", "#")]))


def tonal_rule(random: Random) -> Rule:
    """Spreading either way, plateauing, shift, deletion, insertion or sandhi."""
    a, b, c, d = random.sample(SYMBOLS, 4)
    kinds = [
        Rule(a, b, b, "", "left-to-right"),
        Rule(a, b, "", b, "right-to-left"),
        Rule(a, b, f"{b} {a}*", f"{a}* {b}"),
        Rule(f"{a} {b}", f"{b} {a}"),
        Rule(a, "ε", c, d),
        Rule("ε", a, c, d),
        local_rule(random),
    ]
    return random.choice(kinds)


def rule_on_classes(random: Random) -> Rule:
    """Each part is a class of three symbols, so that most rules interact."""
    a, c, d = (f"({' | '.join(random.sample(SYMBOLS, 3))})" for _ in range(3))
    return Rule(a, random.choice(SYMBOLS), *random.choice([(c, ""), ("", d), (c, d)]))


KINDS = {"local rules": local_rule, "tonal rules": tonal_rule, "rules on classes": rule_on_classes}


def cascade_file(bench: Bench, rules: Sequence[Rule]) -> str:
    text = " then ".join(map(str, rules))
    return f"{bench.file('.mlv', ['alphabet ' + ' '.join(SYMBOLS), f'map m = {text}'])}:m"


def disguised(rules: Sequence[Rule]) -> list[Rule]:
    """The same map, which shares no first or last step with it: a swap of symbols goes around."""
    swap = str.maketrans("AB", "BA")
    around = Rule("A", "B / _, B -> A")
    return [around, *(Rule(*(part.translate(swap) for part in rule)) for rule in rules), around]


def cascades(bench: Bench) -> Iterator[Row]:
    """cascades of 30 rules compared, and 100,000 words derived"""
    size = f"{RULES} rules, {len(SYMBOLS)} symbols"
    for kind, draw in KINDS.items():
        rules = [draw(bench.random) for _ in range(RULES)]
        half, path = RULES // 2, cascade_file(bench, rules)
        rivals = {
            "two swapped": ([*rules[:half], *rules[half : half + 2][::-1], *rules[half + 2 :]], 1),
            "all shuffled": (bench.random.sample(rules, RULES), 1),
            "equal, with no step shared": (disguised(rules), 0),
        }
        for change, (others, status) in rivals.items():
            pair = path, cascade_file(bench, others)
            equiv = partial(mlverify.equiv, *pair)
            job = Job(f"{kind}, {change}", size, ["equiv", *pair], equiv, 2, statuses=(0, status))
            yield job.timed(bench.runs)
        words = bench.file(".txt", bench.words(WORDS, 12, SYMBOLS))
        derive = partial(mlverify.derive, path, words)
        job = Job(f"{kind}, derived", f"{WORDS:,} words", ["derive", path, words], derive, 2)
        yield job.timed(bench.runs)


def claims_alone(bench: Bench, name: str) -> Iterator[tuple[str, Path]]:
    """Each claim of an acceptance spec, with a file in which it is the only one."""
    lines = (bench.options.shared / "acceptance" / name).read_text("utf-8").splitlines()
    claims = [line for line in lines if line.startswith("claim")]
    definitions = [line for line in lines if line not in claims]
    return ((claim, bench.file(".mlv", [*definitions, claim])) for claim in claims)


def map_claims(bench: Bench) -> Iterator[Row]:
    """each acceptance claim about maps alone: the median and the slowest (needs --shared)"""
    for name in ("maps.mlv", "maps-floating.mlv", "association.mlv"):
        rows = []
        for claim, alone in claims_alone(bench, name):
            job = Job(f"`{claim}`", name, ["check", alone], partial(mlverify.check, alone), 0.3)
            rows.append(job.timed(bench.runs))
        rows.sort(key=lambda row: row.command.seconds if row.command else 0)
        middle = rows[len(rows) // 2]
        yield replace(middle, work=f"the median of {len(rows)} claims")
        yield from (row for row in rows[:-3] if row.fault)
        yield from rows[-3:]
