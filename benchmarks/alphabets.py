"""Learners and smallest grammars over as many symbols as tone numbers give."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from benchmarks.inputs import Bench
from benchmarks.rows import Row
from benchmarks.timing import command, median_of

# Chao's numbers: 5 levels, then 25 pairs, then contours of three.
NUMBERS = ["".join(digits) for size in (1, 2, 3) for digits in product("12345", repeat=size)]


def alphabets(bench: Bench) -> Iterator[Row]:
    """grammar, sample and learn over 30 and 50 tone numbers"""
    run = partial(_timed, bench)
    smallest = run("grammar", "1 constraint, 5 symbols", "grammar", _grammar(bench, 5, 1))
    yield smallest
    for symbols in (30, 50):
        size = f"1 constraint, {symbols} symbols"
        yield _within(3, smallest, run("grammar", size, "grammar", _grammar(bench, symbols, 1)))
    path = _grammar(bench, 30, 50, melodic=2)
    for work in ("grammar", "sample"):
        row = run(work, "52 constraints, 30 symbols", work, path)
        yield replace(row, seconds=3, megabytes=300)
    path = _grammar(bench, 5, 1)
    yield run("sample --class ar", "1 constraint, 5 symbols", "sample", path, "--class", "ar")
    for symbols in (30, 50):
        yield from _learners(bench, symbols)
    yield from _long_list(bench)


def _learners(bench: Bench, symbols: int) -> Iterator[Row]:
    path, size = _forms(bench, 2_000, symbols), f"2,000 forms, {symbols} symbols"

    def learn(options: str) -> Row:
        return _timed(bench, f"learn --class {options}", size, *_learn(path, options))

    yield (local := learn("sl"))
    yield _within(3, local, learn("sp"))
    yield _within(10, local, learn("ml --minimise"))
    yield replace(learn("ar"), seconds=2 if symbols == 30 else None)
    yield from map(learn, ("ml", "tsl", "ar --minimise", "sl --folds 5", "auto", "sl --json"))
    saved = bench.folder / "saved.mlv"
    yield _timed(bench, "learn --class sl -o", size, *_learn(path, "sl"), "-o", saved)
    yield _timed(bench, "judge by the saved grammar", size, "judge", saved, path)
    yield _timed(bench, "learn --class sp -o", size, *_learn(path, "sp"), "-o", saved)
    yield _timed(bench, "check the saved grammar", size, "check", saved)


def _long_list(bench: Bench) -> Iterator[Row]:
    path, size = _forms(bench, 200_000, 30), "200,000 forms, 30 symbols"
    for options, seconds in (("sl -k 4", 5), ("sp", None), ("ml", None), ("ar", None)):
        row = _timed(bench, f"learn --class {options}", size, *_learn(path, options))
        yield replace(row, seconds=seconds)
    saved = bench.folder / "long.mlv"
    yield _timed(bench, "learn --class sl -k 4 -o", size, *_learn(path, "sl -k 4"), "-o", saved)
    others = _forms(bench, 2_000, 30)
    row = _timed(bench, "judge 2,000 other forms by it", size, "judge", saved, others)
    yield replace(row, fault="") if row.command and row.command.status == 1 else row  # some fail


def _learn(path: Path, options: str) -> list[object]:
    return ["learn", path, "--class", *options.split()]


def _timed(bench: Bench, work: str, size: str, *arguments: object) -> Row:
    timing = median_of(bench.runs, partial(command, *arguments))
    return Row(work, size, timing, fault=f"exit status {timing.status}" if timing.status else "")


def _within(times: int, other: Row, row: Row) -> Row:
    """With a target of so many times what the other took."""
    assert other.command
    return replace(row, seconds=round(times * other.command.seconds, 2))


def _grammar(bench: Bench, symbols: int, local: int, melodic: int = 0) -> Path:
    """Bans on two or three symbols in a row, and on melodies of three tones."""
    random, names = bench.random, NUMBERS[:symbols]
    declared = (f"{name}({name})" if len(name) > 1 else name for name in names)
    factors = (".".join(random.choices(names, k=2 + number % 2)) for number in range(local))
    grammar = f"pattern g = forbid {{{', '.join(factors)}}}"
    if melodies := ["".join(random.sample("12345", 3)) for _ in range(melodic)]:
        grammar += f" & forbid melody {{{', '.join(melodies)}}}"
    return bench.file(".mlv", [f"alphabet {' '.join(declared)}", grammar])


def _forms(bench: Bench, count: int, symbols: int) -> Path:
    """Of one to six syllables, such as ma55ki21. Some tones are ten times as common as others."""
    random, tones = bench.random, NUMBERS[:symbols]
    weights = [rank**-0.7 for rank in random.sample(range(1, symbols + 1), symbols)]

    def form() -> str:
        own = random.choices(tones, weights, k=random.randint(1, 6))
        return "".join(random.choice("bdgkmnst") + random.choice("aeiou") + tone for tone in own)

    return bench.file(".txt", (form() for _ in range(count)))
