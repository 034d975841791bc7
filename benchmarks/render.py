"""How long reports take to compose and write: `python benchmarks/render.py`.

Each figure is the best of three, in seconds. It exits 1 if 1,000 claims take 3 s in any format.
"""

import io
import random
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice, product
from pathlib import Path
from timeit import repeat

from rich.console import Console

from mlverify.model.findings import Run
from mlverify.model.lexicon import Entry
from mlverify.report.compose import document
from mlverify.report.outputs import FORMATS, render
from mlverify.report.terminal import renderable

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from report import samples

LIMIT = 3.0
CLAIMS = "1,000 claims"


def runs() -> dict[str, Run]:
    """Most of the claims fail, so that each needs its drawings."""
    kinds = samples.check_run().findings
    claims = (
        replace(verdict, origin=f"specs/{at // 50}.mlv:{at}")
        for at, verdict in enumerate(islice(cycle(kinds), 1000))
    )
    pick = random.Random(0).choice
    shapes = [word for size in range(1, 6) for word in product("HLF", repeat=size)]
    marks = {"H": "á", "L": "à", "F": "â"}
    entries = tuple(
        Entry(line, "".join(pick("bƙmsɗ") + marks[t] for t in tones), f"gloss {line}", tones)
        for line in range(100_000)
        for tones in [pick(shapes)]
    )
    words = replace(samples.lexicon(), entries=entries)
    return {
        CLAIMS: Run("check", tuple(claims)),
        "201 constraints": samples.learn_run(copies=67),
        "26 classes": samples.classify_run(samples.UTP),
        "tones, 100,000 forms": Run("tones", (words,)),
        "judge, 100,000 forms": samples.judge_run(words),
    }


def on_terminal(run: Run) -> None:
    console = Console(file=io.StringIO(), width=80, force_terminal=True, color_system="standard")
    console.print(renderable(document(run)), crop=False)


def in_file(extension: str, run: Run) -> None:
    render(document(run), extension)


def main() -> int:
    writers: dict[str, Callable[[Run], None]] = {"terminal": on_terminal}
    writers |= {extension: partial(in_file, extension) for extension in FORMATS}
    print(" " * 22 + "".join(f"{name:>10}" for name in writers))
    too_slow = False
    for name, run in runs().items():
        times = [min(repeat(partial(w, run), number=1, repeat=3)) for w in writers.values()]
        print(f"{name:22}" + "".join(f"{seconds:10.2f}" for seconds in times), flush=True)
        too_slow |= name == CLAIMS and max(times) >= LIMIT
    return too_slow


if __name__ == "__main__":
    sys.exit(main())
