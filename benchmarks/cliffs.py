"""Patterns that are short to write and have large automata or formulas."""

from collections.abc import Iterator
from functools import partial

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Job, Row

FIVE_VARIABLES = {
    "in order": "forall a, b, c, d, e: a < b and b < c and c < d and d < e -> "
    "(H(a) <-> (H(b) <-> (H(c) <-> (H(d) <-> H(e)))))",
    "alternating": "forall a: exists b: forall c: exists d: forall e: (a < e and e < b -> H(e)) "
    "and (c < d and d < b or a < c or L(d)) and (succ(c, e) -> (H(a) <-> L(d)))",
    "on two tiers": "forall tone s, t: forall a, b, c: "
    "assoc(s, a) and assoc(s, b) and assoc(t, c) and a < c and c < b -> s = t",
}


def cliffs(bench: Bench) -> Iterator[Row]:
    """classes of large automata, and logic with five variables at a bound"""
    patterns = [
        ("`/.* H .{12}/`", "/.* H .{12}/", 1),
        ("`/.* H .{10} H .*/`", "/.* H .{10} H .*/", None),
        ("5,000 constraints", bench.grammar(bench.factors(5_000)), 1),
    ]
    for size, pattern, seconds in patterns:
        arguments = ["classify", pattern, "--class", "melody-local"]
        local = partial(mlverify.classify, pattern, classes="melody-local")
        job = Job("melody-locality", size, arguments, local, seconds, statuses=(0, 1))
        yield job.timed(bench.runs)
        every = partial(mlverify.classify, pattern)
        job = Job("every class", size, ["classify", pattern], every, statuses=(0, 1))
        yield job.timed(bench.runs)
    for kind, sentence in FIVE_VARIABLES.items():
        logic = f"logic({sentence})"
        for work, other in (("`utp`", "utp"), ("itself, in two halves", _halves(logic))):
            yield Job(
                f"five variables {kind}, against {work}",
                "length 32",
                ["equiv", logic, other, "--bound", 32],
                partial(mlverify.equiv, logic, other, bound=32),
                seconds=2,
                statuses=(0, 1),
            ).timed(bench.runs)


def _halves(pattern: str) -> str:
    return f"{pattern} & /H .*/ | {pattern} & /L .*/"
