"""The day's work on a large dictionary, in each format that is read."""

from collections.abc import Callable, Iterator
from functools import partial

import mlverify
from benchmarks import dictionaries
from benchmarks.inputs import Bench, learn_in_full
from benchmarks.rows import Job, Row

FORMS = 200_000
SECONDS, MEGABYTES = 3, 300


def tables(bench: Bench) -> Iterator[Row]:
    """each command on a dictionary of 200,000 forms, and each format of dictionary"""
    for job in (*_commands(bench), *_formats(bench)):
        yield job.timed(bench.runs)


def _job(
    work: str,
    size: str,
    arguments: list[object],
    call: Callable[[], object],
    statuses: tuple[int, ...] = (0,),
) -> Job:
    return Job(work, size, arguments, call, SECONDS, MEGABYTES, statuses)


def _commands(bench: Bench) -> Iterator[Job]:
    for make in (dictionaries.diacritics, dictionaries.numbers):
        path = make(bench.folder, FORMS, bench.options.seed)
        ban = "forbid {H L H}" if make is dictionaries.diacritics else "forbid {55 21 55}"
        alphabet = None if make is dictionaries.diacritics else "55 33 21 35 214"
        declared = ["--alphabet", alphabet] if alphabet else []
        listed = f'words("{path}")'
        melodies, compare = partial(mlverify.melodies, path), partial(mlverify.compare, path)
        learn = partial(learn_in_full, path)
        jobs = {
            "tones": partial(mlverify.tones, path),
            "melodies": melodies,
            "melodies --by length": partial(melodies, by="length"),
            "melodies --by POS": partial(melodies, by="POS"),
            "melodies --by onset": partial(melodies, by="onset"),
            "compare --by Variety": partial(compare, by="Variety"),
            "compare --by Variety --pair Gloss": partial(compare, by="Variety", pair="Gloss"),
            "learn --class ml --folds 5": partial(learn, "ml", folds=5),
            "learn --class auto": partial(learn, "auto"),
        }
        for work, call in jobs.items():
            yield _job(f"`{work}`", make.__name__, [*work.split(), path], call)
        judge = partial(mlverify.judge, ban, path, alphabet=alphabet)
        yield _job("`judge`", make.__name__, ["judge", ban, path, *declared], judge, (1,))
        subset = partial(mlverify.subset, listed, ban, alphabet=alphabet)
        yield _job("`subset`", make.__name__, ["subset", listed, ban, *declared], subset, (1,))


def _formats(bench: Bench) -> Iterator[Job]:
    for make in (dictionaries.cldf, dictionaries.lift, dictionaries.textgrid):
        path = make(bench.folder, FORMS, bench.options.seed)
        yield _job(
            "`melodies`", make.__name__, ["melodies", path], partial(mlverify.melodies, path)
        )
    path = dictionaries.accent(bench.folder, FORMS, bench.options.seed)
    call = partial(mlverify.melodies, path, accent="Accent")
    yield _job("`melodies --accent`", "kana", ["melodies", path, "--accent", "Accent"], call)
