"""foma and pyfoma, on a cascade of local rules. Each side starts from the text."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from importlib import import_module
from pathlib import Path
from typing import Any

import mlverify
from benchmarks.inputs import Bench
from benchmarks.maps import RULES, SYMBOLS, WORDS, Rule, cascade_file, local_rule
from benchmarks.rows import Race
from benchmarks.timing import call, fresh_call, median_of, process

SIZE = f"{RULES} rules, {len(SYMBOLS)} symbols"


def _outputs(results: Any) -> list[str]:
    return [result.outputs[0] for result in results]


def _work(bench: Bench) -> tuple[list[Rule], list[Rule], Path]:
    """A cascade, the same in another order, and a word list."""
    rules = [local_rule(bench.random) for _ in range(RULES)]
    words = bench.file(".txt", bench.words(WORDS, 12, SYMBOLS))
    return rules, bench.random.sample(rules, RULES), words


def _races(
    bench: Bench,
    work: tuple[list[Rule], list[Rule], Path],
    compared: tuple[float, bool],
    derived: tuple[float, list[str]],
    target: float,
) -> Iterator[Race]:
    """From the peer's seconds and answer for each job."""
    first, second = (cascade_file(bench, rules) for rules in work[:2])
    ours = median_of(bench.runs, partial(fresh_call, partial(mlverify.equiv, first, second)))
    seconds, equal = compared
    answer, agree = ("equal", ours.status == 0) if equal else ("unequal", ours.status == 1)
    yield Race("compiled and compared", SIZE, ours.seconds, seconds, target, answer, agree)

    derive = partial(mlverify.derive, first, work[2])
    ours = median_of(bench.runs, partial(fresh_call, derive, _outputs))
    seconds, outputs = derived
    agree = ours.answer == outputs
    size = f"{WORDS:,} words"
    yield Race("compiled and applied", size, ours.seconds, seconds, target, "same outputs", agree)


def foma(bench: Bench) -> Iterator[Race]:
    """cascades compared and applied, beside --foma and the flookup next to it"""
    work = rules, shuffled, words = _work(bench)

    def run(*lines: str) -> Any:
        script = bench.file(".foma", lines)
        return median_of(bench.runs, partial(process, bench.options.foma, "-q", "-f", script))

    compared = run(_in_foma(rules), _in_foma(shuffled), "test equivalent")
    binary = bench.folder / "cascade.bin"
    saved = run(_in_foma(rules), f"save stack {binary}")
    flookup = bench.options.foma.with_name("flookup")
    applied = median_of(bench.runs, partial(process, flookup, "-i", "-x", binary, stdin=words))
    equal = compared.answer.splitlines()[-1].startswith("1")
    derived = saved.seconds + applied.seconds, applied.answer.split()
    return _races(bench, work, (compared.seconds, equal), derived, 1)


def _in_foma(rules: Sequence[Rule]) -> str:
    texts = (f"[{r.target} -> {r.result} || {r.before} _ {r.after}]" for r in rules)
    return f"regex {' .o. '.join(texts).replace('#', '.#.')};"


def pyfoma(bench: Bench) -> Iterator[Race]:
    """the same beside pyfoma, if it is installed; there the word list does the comparing"""
    try:
        fst = import_module("pyfoma").FST
    except ImportError:
        print("\nSkipped: pyfoma is not installed.")
        return iter(())
    work = rules, shuffled, path = _work(bench)
    words = path.read_text("utf-8").split()

    def composed(first: Any, second: Any) -> Any:
        return first.compose(second).trim().epsilon_remove().determinize_as_dfa().minimize()

    def compiled(some: Sequence[Rule]) -> Any:
        texts = (f"$^rewrite({r.target}:{r.result} / {r.before} _ {r.after})" for r in some)
        return reduce(composed, map(fst.re, texts))

    def outputs(machine: Any) -> Iterator[str]:
        return (next(machine.generate(word)) for word in words)

    first, second = (call(partial(compiled, some)) for some in (rules, shuffled))
    applied = call(lambda: list(outputs(first.answer)))
    equal = all(map(str.__eq__, applied.answer, outputs(second.answer)))  # off the clock
    compared = first.seconds + second.seconds, equal
    return _races(bench, work, compared, (first.seconds + applied.seconds, applied.answer), 10)
