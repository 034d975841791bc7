"""Li's BUFIA_AR on her own Hausa list, whole command against whole command.

Her program's ARs have a tier of moras too, which ours and her paper's lack, so the two grammars
cannot be the same. What must agree is the melody of each word that she keeps; the row also says
how many of her constraints are ours once their moras are dropped.
"""

import unicodedata
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Race
from benchmarks.timing import command, median_of, process
from mlverify.api.results import Grammar
from mlverify.model.definitions import mldy

SIZE = 3
PATIENCE = 1_800  # seconds


def bufia(bench: Bench) -> Iterator[Race]:
    """AR learning on Hausa, beside --bufia (takes minutes)"""
    checkout: Path = bench.options.bufia
    text = (checkout / "data" / "hausa.txt").read_text(encoding="utf-8")
    forms = unicodedata.normalize("NFC", text).split()  # she reads only composed letters
    path, output = bench.file(".txt", forms), bench.folder / "output"
    program = [checkout / ".venv" / "bin" / "python", checkout / "BUFIA_AR.py", "-learn"]
    sizes = [f"--{tier}={SIZE}" for tier in "tsm"]
    theirs = process(*program, "--input", path, "--output", output, *sizes, most=PATIENCE)
    if theirs.status:
        raise SystemExit(f"BUFIA_AR ended with status {theirs.status}")
    settings = {"tones": SIZE, "syllables": SIZE, "anchor": "left"}
    options = [f"--{name}={value}" for name, value in settings.items()]
    ours = median_of(bench.runs, partial(command, "learn", path, "--class=ar", *options))
    same, agree = _compared(mlverify.learn(path, "ar", **settings), output)
    size = f"{len(forms)} forms, {SIZE} tones, {SIZE} syllables"
    agree &= ours.status == 0
    yield Race("learn --class ar", size, ours.seconds, theirs.seconds, 1_000, same, agree)


def _compared(grammar: Grammar, output: Path) -> tuple[str, bool]:
    assert grammar.lexicon
    melodies = {e.form: "".join(mldy(grammar.alphabet, e.tones)) for e in grammar.lexicon.read}
    kept = (output / "ar_list.txt").read_text(encoding="utf-8").splitlines()
    same = [melodies.get(form) == melody for form, melody, *_ in (k.split(", ") for k in kept)]
    factors = (support.constraint.factor for support in grammar.constraints)
    ours = [("".join(ar.tones.labels), len(ar.tbus), set(ar.lines)) for ar in factors]
    hers = [_without_moras(drawing.stem) for drawing in output.glob("*.svg")]
    return (
        f"{sum(same)} of {len(same)} melodies the same; moras aside, "
        f"{sum(factor in hers for factor in ours)} of our {len(ours)} constraints "
        f"are among her {len(hers)}"
    ), bool(same) and all(same)


def _without_moras(name: str) -> tuple[str, int, set[tuple[int, int]]]:
    """A drawing is named by its melody and its (tone, mora, syllable) triples; 0 is no node."""
    melody, *triples = name.split("_")
    pairs = [(int(tone), int(syllable)) for tone, _, syllable in triples]
    return melody, max(s for _, s in pairs), {(t - 1, s - 1) for t, s in pairs if t and s}
