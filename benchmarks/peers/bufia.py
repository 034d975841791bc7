"""Li's BUFIA_AR on the tones of her Hausa list, whole command against whole command.

Her program has a tier of moras too, which her paper and mlverify lack. So both get the list respelt
with one mora in every syllable. She then bans a second mora at once, and searches no further that
way. Her other constraints must be just ours.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Race
from benchmarks.timing import command, median_of, process

SIZE = 3
PATIENCE = 1_800  # seconds
LIGHT = {"H": "tá", "L": "tà", "F": "tâ", "R": "tǎ"}
HEAVY_SYLLABLE = "_011_021"  # the name of its drawing

Factor = tuple[str, int, frozenset[tuple[int, int]]]  # melody, syllables and lines


def bufia(bench: Bench) -> Iterator[Race]:
    """AR learning on Hausa, beside --bufia (takes minutes)"""
    checkout: Path = bench.options.bufia
    entries = mlverify.tones(checkout / "data" / "hausa.txt").read
    path = bench.file(".txt", (".".join(map(LIGHT.__getitem__, e.tones)) for e in entries))
    output = bench.folder / "output"
    program = [checkout / ".venv" / "bin" / "python", checkout / "BUFIA_AR.py", "-learn"]
    sizes = [f"--{tier}={SIZE}" for tier in "tsm"]
    theirs = process(*program, "--input", path, "--output", output, *sizes, most=PATIENCE)
    if theirs.status:
        raise SystemExit(f"BUFIA_AR ended with status {theirs.status}")
    settings = {"tones": SIZE, "syllables": SIZE, "anchor": "left"}
    options = [f"--{name}={value}" for name, value in settings.items()]
    ours = median_of(bench.runs, partial(command, "learn", path, "--class=ar", *options))
    ars = (each.constraint.factor for each in mlverify.learn(path, "ar", **settings).constraints)
    learned = {("".join(ar.tones.labels), len(ar.tbus), frozenset(ar.lines)) for ar in ars}
    hers = {_factor(each.stem) for each in output.glob("*.svg") if each.stem != HEAVY_SYLLABLE}
    yield Race(
        "learn --class ar",
        f"{len(entries)} forms of light syllables, {SIZE} tones, {SIZE} syllables",
        ours.seconds,
        theirs.seconds,
        1_000,
        f"{len(learned & hers)} of {len(learned | hers)} constraints the same",
        ours.status == 0 and learned == hers,
    )


def _factor(name: str) -> Factor:
    """A drawing is named by its melody and its (tone, mora, syllable) triples; 0 is no node."""
    melody, *triples = name.split("_")
    pairs = [(int(tone), int(syllable)) for tone, _, syllable in triples]
    lines = frozenset((tone - 1, syllable - 1) for tone, syllable in pairs if tone and syllable)
    return melody, max(syllable for _, syllable in pairs), lines
