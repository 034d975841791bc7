"""Every command and its Python call, on a small input, a usual one, and ten times the usual."""

from collections.abc import Iterator
from functools import partial

import mlverify
from benchmarks import dictionaries
from benchmarks.inputs import Bench, learn_in_full
from benchmarks.maps import SYMBOLS, cascade_file, disguised, tonal_rule
from benchmarks.rankings import FORMS, constraint_file
from benchmarks.rows import Job, Row

EITHER = (0, 1)  # the answer depends on the draw


def commands(bench: Bench) -> Iterator[Row]:
    """every command, on small, usual and ten-times inputs"""
    jobs = [
        *(job for size in (3, 20, 200) for job in _on_grammars(bench, size)),
        *(job for size in (100, 5_000, 50_000) for job in _on_word_lists(bench, size)),
        *(job for size in (100, 5_000, 50_000) for job in _on_varieties(bench, size)),
        *(job for size in (1, 3, 30) for job in _on_maps(bench, size)),
        *(_rank(bench, size) for size in (3, 6, 24)),
        *(_typology(bench, size) for size in (3, 5, 8)),
        *(_check(bench, size) for size in (3, 30, 300)),
        *(_contains(bench, size) for size in (3, 10, 100)),
    ]
    return (job.timed(bench.runs) for job in sorted(jobs, key=lambda job: job.work))


def _on_grammars(bench: Bench, constraints: int) -> Iterator[Job]:
    one, other = bench.equal_grammars(constraints)
    k = constraints.bit_length() + 4
    size = f"{constraints} constraints"
    for name in ("equiv", "subset"):
        yield Job(name, size, [name, one, other], partial(getattr(mlverify, name), one, other))
    yield Job("classify", size, ["classify", one], partial(mlverify.classify, one), statuses=EITHER)
    yield Job(
        "closure --ssc",
        size,
        ["closure", one, "--ssc", "-k", k],
        partial(mlverify.closure, one, k),
    )
    yield Job(
        "closure --mssc",
        size,
        ["closure", one, "--mssc", "-k", k, "-j", 3],
        partial(mlverify.closure, one, k, 3),
        statuses=EITHER,
    )
    for name in ("grammar", "sample", "show"):
        yield Job(name, size, [name, one], partial(getattr(mlverify, name), one))
    for to in ("att", "smt2"):
        arguments = ["export", one, "--to", to]
        yield Job(f"export --to {to}", size, arguments, partial(mlverify.export, one, to))


def _on_word_lists(bench: Bench, forms: int) -> Iterator[Job]:
    path, size = bench.dictionary(forms), f"{forms:,} forms"
    yield Job("tones", size, ["tones", path], partial(mlverify.tones, path))
    judge = partial(mlverify.judge, "hausa", path)
    yield Job("judge", size, ["judge", "hausa", path], judge, statuses=EITHER)
    for learner in ("ml", "tsl", "ar", "maxent", "auto"):
        learn = partial(learn_in_full, path, learner)
        yield Job(f"learn --class {learner}", size, ["learn", path, "--class", learner], learn)
    yield Job("melodies", size, ["melodies", path], partial(mlverify.melodies, path))
    by_onset = partial(mlverify.melodies, path, by="onset")
    yield Job("melodies --by onset", size, ["melodies", path, "--by", "onset"], by_onset)


def _on_varieties(bench: Bench, forms: int) -> Iterator[Job]:
    folder = bench.folder / f"varieties of {forms}"
    folder.mkdir()
    path = dictionaries.diacritics(folder, forms, bench.options.seed)
    arguments = ["compare", path, "--by", "Variety", "--pair", "Gloss"]
    compare = partial(mlverify.compare, path, by="Variety", pair="Gloss")
    yield Job("compare --pair", f"{forms:,} forms", arguments, compare)


def _on_maps(bench: Bench, count: int) -> Iterator[Job]:
    rules, size = [tonal_rule(bench.random) for _ in range(count)], f"{count} rules"
    one, other = cascade_file(bench, rules), cascade_file(bench, disguised(rules))
    word = bench.word(8, SYMBOLS)
    yield Job("derive", size, ["derive", one, word], partial(mlverify.derive, one, word))
    yield Job("equiv, maps", size, ["equiv", one, other], partial(mlverify.equiv, one, other))
    for name in ("classify", "show"):
        call = partial(getattr(mlverify, name), one)
        yield Job(f"{name}, a map", size, [name, one], call, statuses=EITHER)
    export = partial(mlverify.export, one, "att")
    yield Job("export --to att, a map", size, ["export", one, "--to", "att"], export)


def _rank(bench: Bench, constraints: int) -> Job:
    path, target = constraint_file(bench, FORMS[0], constraints)
    rank = partial(mlverify.rank, path, target)
    return Job("rank", f"{constraints} constraints", ["rank", path, target], rank)


def _typology(bench: Bench, constraints: int) -> Job:
    path, _ = constraint_file(bench, FORMS[0], constraints)
    typology = partial(mlverify.typology, path)
    return Job("typology", f"{constraints} constraints", ["typology", path], typology)


def _check(bench: Bench, claims: int) -> Job:
    kinds = (
        "claim forbid {{{0}}} == ~/.* {0} .*/",
        "claim {0} not in forbid subsequence {{{0}}}",
        "claim forbid {{{0}}} is melody-local",
    )
    path = bench.file(".mlv", (kinds[n % 3].format(bench.word(5)) for n in range(claims)))
    return Job("check", f"{claims} claims", ["check", path], partial(mlverify.check, path))


def _contains(bench: Bench, length: int) -> Job:
    host, factor = bench.word(length - 3) + "HHL", "<H L | s s s | 1-1 1-2 2-3>"
    contains = partial(mlverify.contains, host, factor)
    return Job("contains", f"{length} TBUs", ["contains", host, factor], contains)
