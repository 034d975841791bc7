"""MONA, on the equivalence of two first-order sentences. Each side starts from the text."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, pairwise

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Race
from benchmarks.timing import Timing, call, process
from mlverify.model.logic import Formula
from mlverify.model.pattern import Logic, walk

RUNS = 15  # the best counts: most sentences take less than the start-up that is subtracted
RESOLUTION = 1e-4  # seconds; a smaller difference counts as this much


def mona(bench: Bench) -> Iterator[Race]:
    """equivalence of first-order sentences, start-up aside, beside --mona"""

    def run(formula: str) -> Timing:
        path = bench.file(".mona", ["m2l-str;", "var2 H;", f"(ex1 x: true) => ({formula});"])
        return _best(partial(process, bench.options.mona, "-q", path))

    for work, size, *sentences in _pairs():
        pair = [f"logic({sentence})" for sentence in sentences]
        ours = _best(partial(call, partial(mlverify.equiv, *pair, engine="automata")))
        left, right = (
            in_mona(part.sentence)
            for text in pair
            for part in walk(mlverify.pattern(text).tree)
            if isinstance(part, Logic)
        )
        theirs = run(f"{left} <=> {right}")
        seconds = max(theirs.seconds - run("true").seconds, RESOLUTION)
        valid = "Formula is valid" in theirs.answer
        agree = theirs.status == 0 and ours.status == (0 if valid else 1)
        yield Race(work, size, ours.seconds, seconds, 1, "equal" if valid else "unequal", agree)


def _best(run: Callable[[], Timing]) -> Timing:
    return min((run() for _ in range(RUNS)), key=lambda timing: timing.seconds)


def _pairs() -> Iterator[tuple[str, str, str, str]]:
    yield (
        "at most one H",
        "2 variables",
        "forall x, y: H(x) and H(y) -> x = y",
        "not exists x, y: x < y and H(x) and H(y)",
    )
    yield (
        "plateauing",
        "3 variables",
        "forall x, y, z: x < y and y < z and H(x) and H(z) -> H(y)",
        "forall x, y: succ(x, y) and H(x) and L(y) -> not exists z: y < z and H(z)",
    )
    for n in (3, 5, 7):
        names = [f"x{i}" for i in range(n)]
        high = [f"H({x})" for x in names]
        distinct = [f"not {x} = {y}" for x, y in combinations(names, 2)]
        ordered = [f"{x} < {y}" for x, y in pairwise(names)]
        yield (
            "n distinct Hs, n ordered Hs",
            f"n = {n}",
            *(some(names, high + order) for order in (distinct, ordered)),
        )
    for n in (4, 8, 12):
        yield "the nth TBU from the end is H", f"n = {n}", from_end(n, True), from_end(n, False)
    yield "the same, for two values of n", "n = 8 and 9", from_end(8, True), from_end(9, True)
    for n in (3, 6, 9):
        names = [f"x{i}" for i in range(n + 1)]
        chain = [f"succ({x}, {y})" for x, y in pairwise(names)]
        ends = [f"H(x0) and L(x{n})", f"L(x0) and H(x{n})"]
        yield (
            "TBUs n apart agree",
            f"n = {n}",
            f"forall {', '.join(names)}: {' and '.join(chain)} -> (H(x0) <-> H(x{n}))",
            " and ".join(f"not ({some(names, [*chain, end])})" for end in ends),
        )


def some(names: list[str], conditions: list[str]) -> str:
    return f"exists {', '.join(names)}: {' and '.join(conditions)}"


def from_end(n: int, forwards: bool) -> str:
    """A chain of successors, walked from the H or from the end of the word."""
    start, end = ("H", "last") if forwards else ("last", "H")
    body = f"{end}(x{n})"
    for i in range(n, 1, -1):
        step = f"x{i - 1}, x{i}" if forwards else f"x{i}, x{i - 1}"
        body = f"exists x{i}: succ({step}) and {body}"
    return f"exists x1: {start}(x1) and {body}"


def in_mona(formula: Formula) -> str:
    """As it was parsed, before any rewriting of ours. A TBU is L if it is not in the set H."""
    parts = list(map(in_mona, formula.parts))
    template = {
        "not": "~{0}",
        "and": " & ".join(parts),
        "iff": "{0} <=> {1}",
        "exists": "ex1 {0}: {1}",
        "label": "{0} in H" if formula.label == "H" else "{0} notin H",
        "less": "{0} < {1}",
        "equal": "{0} = {1}",
        "succ": "{1} = {0} + 1",
        "first": "{0} = 0",
        "last": "{0} = max $",
    }[formula.op]
    return f"({template.format(*(variable.name for variable in formula.variables), *parts)})"
