"""Time mlverify, and the peers that it is pointed to. Prints Markdown tables.

"command" is the whole process, from a cold start; "Python call" leaves out imports and printing.
Each is the median of --runs runs, or of fewer once they have taken three seconds.
The exit status is 1 if a run gave a wrong answer or none. A missed target is only reported.
"""

import compileall
import os
import platform
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from random import randrange
from tempfile import TemporaryDirectory
from time import perf_counter

import mlverify
from benchmarks.alphabets import alphabets
from benchmarks.chance import chance
from benchmarks.cliffs import cliffs
from benchmarks.commands import commands
from benchmarks.inputs import Bench
from benchmarks.maps import cascades, map_claims
from benchmarks.papers import acceptance, cold, smallest, z3
from benchmarks.peers.bufia import bufia
from benchmarks.peers.classifiers import classification
from benchmarks.peers.equivalences import equivalences
from benchmarks.peers.mona import mona
from benchmarks.peers.sigmapie import sigmapie
from benchmarks.peers.transducers import foma, pyfoma
from benchmarks.rankings import ranking_claims, rankings
from benchmarks.render import reports
from benchmarks.rows import print_tables
from benchmarks.scale import automata, learning
from benchmarks.tables import tables

OURS = (
    commands,
    cold,
    z3,
    acceptance,
    automata,
    cliffs,
    learning,
    alphabets,
    tables,
    chance,
    smallest,
    reports,
)
MAPS = (map_claims, cascades, ranking_claims, rankings, foma, pyfoma)
PEERS = (classification, sigmapie, mona, equivalences, bufia)
GROUPS = {group.__name__: group for group in (*OURS, *MAPS, *PEERS)}
NEEDS = {
    **dict.fromkeys(("acceptance", "map_claims", "ranking_claims"), "shared"),
    **{peer: peer for peer in ("sigmapie", "mona", "bufia", "foma")},
    "classification": "corpus",
}


def _options() -> Namespace:
    listing = "\n".join(f"  {name:<15} {group.__doc__}" for name, group in GROUPS.items())
    parser = ArgumentParser(
        "python -m benchmarks",
        description=__doc__,
        epilog=f"groups:\n{listing}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("groups", nargs="*", metavar="GROUP", help="default: all that can run")
    add("--runs", type=int, default=5, metavar="N", help="default: 5")
    add("--seed", type=int, default=randrange(10**6), metavar="N", help="default: a new one")
    add("--every", type=int, default=1, metavar="N", help="take every Nth file of the corpus")
    paths = {
        "shared": ("DIR", "outside data: holds acceptance/ and wordlists/"),
        "corpus": ("DIR", "AT&T files to classify, such as MLRegTest's"),
        "ltk": ("BIN", "the Language Toolkit's classify"),
        "amalgam": ("BIN", "amalgam's amclassify"),
        "sigmapie": ("DIR", "a checkout of SigmaPie"),
        "mona": ("BIN", "MONA"),
        "foma": ("BIN", "foma"),
        "bufia": ("DIR", "a checkout of BUFIA_AR, with its environment in .venv"),
    }
    for name, (metavar, about) in paths.items():
        add(f"--{name}", type=lambda text: Path(text).absolute(), metavar=metavar, help=about)
    options = parser.parse_intermixed_args()
    if unknown := set(options.groups) - GROUPS.keys():
        parser.error(f"there is no group {min(unknown)}; the groups are {', '.join(GROUPS)}")
    for path in filter(None, (getattr(options, name) for name in paths)):
        if not path.exists():
            parser.error(f"{path} does not exist")
    return options


def main() -> int:
    options, sound = _options(), True
    compileall.compile_dir(mlverify.__path__[0], quiet=2)  # as installing it would
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {system}; seed {options.seed}.")
    for name in options.groups or GROUPS:
        print(f"\n## {name}", flush=True)
        if name in NEEDS and not getattr(options, NEEDS[name]):
            print(f"\nSkipped: it needs --{NEEDS[name]}.")
            continue
        start = perf_counter()
        with TemporaryDirectory() as folder:
            sound &= print_tables(GROUPS[name](Bench(options, Path(folder))))
        print(f"\nThis group took {perf_counter() - start:.0f} s.")
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
