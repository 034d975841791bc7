"""Large inputs for the automata and the learners."""

from collections.abc import Iterator
from functools import partial

import mlverify
from benchmarks.inputs import Bench, learn_in_full
from benchmarks.rows import Job, Row
from benchmarks.timing import call

AUTOMATA = 1_000
TIMEOUT = 5
# Li's selection from the World Loanword Database.
NATIVE = (
    "Language_ID=Hausa",
    "Borrowed=5. no evidence for borrowing",
    "Analyzability=unanalyzable",
)


def automata(bench: Bench) -> Iterator[Row]:
    """melody-locality of random automata, and equivalence of long grammars"""
    for tones in ("HL", "HLM"):
        files = (bench.automaton(bench.random.randint(2, 6), tones) for _ in range(AUTOMATA))
        decide = partial(mlverify.classify, classes="melody-local", timeout=TIMEOUT)
        timings = sorted(call(partial(decide, file), lambda _: None) for file in files)
        holds, _, _, limited = (sum(t.status == status for t in timings) for status in range(4))
        work = f"melody-locality over {len(tones)} tones"
        size = f"{AUTOMATA:,} automata of 2 to 6 states: {holds} hold, {limited} at a limit"
        yield Row(f"{work}, median", size, call=timings[AUTOMATA // 2], seconds=0.02)
        yield Row(f"{work}, slowest", f"time-out {TIMEOUT} s", call=timings[-1])
    for constraints, seconds in ((1_000, 1), (10_000, None)):
        pair = bench.equal_grammars(constraints)
        size, equiv = f"{constraints:,} constraints each", partial(mlverify.equiv, *pair)
        yield Job("two equal grammars", size, ["equiv", *pair], equiv, seconds).timed(bench.runs)


def learning(bench: Bench) -> Iterator[Row]:
    """Hausa (needs --shared), and 100,000 forms"""
    if bench.options.shared:
        path = bench.options.shared / "wordlists" / "wold_hausa_kanuri.csv"
        rows = ["--column", "Form", *(f"--where={condition}" for condition in NATIVE)]
        for n in (3, 6):
            yield Job(
                "Hausa, from the World Loanword Database",
                f"{n} tones, {n} syllables",
                ["learn", path, *rows, "--class", "ar", "--tones", n, "--syllables", n],
                partial(
                    learn_in_full, path, "ar", tones=n, syllables=n, column="Form", where=NATIVE
                ),
                seconds=1,
            ).timed(bench.runs)
    path = bench.dictionary(100_000)
    for learner in ("ar", "ml", "sl", "sp", "tsl"):
        arguments = ["learn", path, "--class", learner]
        learn = partial(learn_in_full, path, learner)
        job = Job(f"learn --class {learner}", "100,000 forms", arguments, learn, 3, 300)
        yield job.timed(bench.runs)
