"""The commands and their options. Only the parser of the command in hand is built."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn

from mlverify import __version__
from mlverify.model.errors import InputError, did_you_mean
lazy from mlverify.formats.convention import Convention
lazy from mlverify.learners.settings import AUTO, CATEGORICAL, LEARNERS, SIZES, Learning

COMMANDS = {
    "check": "run the claims of specs; with no path, those about the two papers",
    "equiv": "whether two patterns, or two maps, are the same",
    "subset": "whether every word of one pattern, or pair of one map, is in another",
    "classify": "place patterns or maps in the subregular classes",
    "closure": "test suffix substitution closure (SSC), or its melody-dependent form (MSSC)",
    "judge": "whether a pattern accepts each word, and why not",
    "derive": "what a map makes of each word, rule by rule",
    "rank": "a ranking of a spec's constraints that gives a pattern, a map or a list",
    "typology": "each language that some ranking of a spec's constraints gives",
    "contains": "whether an AR contains a factor, with the embedding drawn",
    "tones": "each entry of a word list beside the tones read from it",
    "melodies": "each melody of a word list with its count; by length, onset or a column",
    "compare": "the melodies, constraints and correspondences of two or more varieties",
    "learn": "learn a grammar from a word list or a pattern",
    "grammar": "the smallest grammar of a class for a pattern",
    "sample": "words that teach a pattern, or that decide between two",
    "show": "a pattern's members and constraints, or a map's rules and their order",
    "export": "write a pattern or a map for another tool",
}
_PATTERNS = """A PATTERN is a built-in name (such as bemba), FILE.mlv, FILE.mlv:NAME, FILE.att,
or an expression such as 'forbid melody {HLH}'. A MAP is FILE.mlv:NAME, FILE.att,
or an expression such as 'rule {L -> H / H _}'; equiv, subset, classify, show and export
take maps too.

Exit status: 0 holds, 1 does not hold, 2 bad input, 3 no answer, 4 internal error."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> Namespace:
    if not arguments or arguments[0] not in COMMANDS:
        _without_command(arguments)
    command = arguments[0]
    parser = _Parser(
        f"mlverify {command}",
        description=COMMANDS[command][0].upper() + COMMANDS[command][1:] + ".",
        epilog=_PATTERNS,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    _own_arguments(parser, command)
    _common_options(parser.add_argument_group("common options"), command)
    return parser.parse_intermixed_args(arguments[1:], Namespace(command=command))


def _without_command(arguments: Sequence[str]) -> NoReturn:
    listing = "\n".join(f"  {name:<9} {about}" for name, about in COMMANDS.items())
    parser = _Parser(
        "mlverify",
        usage="mlverify COMMAND [ARGUMENT ...] [OPTION ...]",
        description=f"A verifier for tone grammars.\n\ncommands:\n{listing}",
        epilog=_PATTERNS,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"mlverify {__version__}")
    parser.parse_known_args(arguments[:1])
    if not arguments or arguments[0].startswith("-"):
        parser.error(f"start with a command: {', '.join(COMMANDS)}")
    parser.error(f"unknown command {arguments[0]}{did_you_mean(arguments[0], COMMANDS)}")


def _own_arguments(parser: ArgumentParser, command: str) -> None:
    add = parser.add_argument
    if command in ("equiv", "subset", "closure", "judge", "grammar", "sample", "show", "export"):
        add("pattern", metavar="PATTERN")
    if command == "derive":
        add("pattern", metavar="MAP")
    match command:
        case "check":
            add("paths", nargs="*", metavar="PATH", help="spec files, or folders of them")
        case "equiv" | "subset":
            add("other", metavar="OTHER", help="a second pattern or map")
        case "classify":
            add("patterns", nargs="+", metavar="PATTERN")
            add(
                "--class",
                dest="classes",
                action="append",
                metavar="C",
                help="may be repeated (default: all)",
            )
        case "closure":
            which = parser.add_mutually_exclusive_group(required=True)
            which.add_argument("--ssc", action="store_true", help="needs -k")
            which.add_argument("--mssc", action="store_true", help="needs -k and -j")
        case "judge" | "derive":
            add("words", nargs="+", metavar="WORD", help="tones, a spelt form, or a word list")
        case "contains":
            add("host", metavar="AR", help="a word, or an AR such as '<H L | s s | 1-1 2-2>'")
            add("factor", metavar="FACTOR")
        case "rank" | "typology":
            add("file", metavar="FILE", help="a spec with constraints")
            if command == "rank":
                add(
                    "pattern",
                    metavar="TARGET",
                    help="a PATTERN or MAP; it may use the spec's names",
                )
            add("--constraints", metavar="A,B,C", help="those to rank (default: all)")
            add(
                "--melodies",
                metavar="PATTERN",
                help="to map onto words; without it, a ranking is a map",
            )
        case "tones":
            add("file", metavar="FILE", help="a word list")
        case "melodies":
            add("file", metavar="FILE", help="a word list")
            add("--by", metavar="length|onset|COLUMN", help="what to cross-tabulate them with")
            add(
                "--onsets",
                action="append",
                metavar="CLASS=CONSONANTS",
                help="a class of onsets, as in voiced=b,d,g; may be repeated",
            )
        case "compare":
            add("paths", nargs="+", metavar="FILE", help="two word lists, or one with --by")
            add("--by", metavar="COLUMN", help="the column that names the varieties")
            add("--pair", metavar="COLUMN", help="the column of concepts, for correspondences")
        case "learn":
            add("file", metavar="FILE", help="a word list, or a PATTERN")
            add(
                "--folds", type=int, metavar="N", help="also try it on each Nth of the list, unseen"
            )
        case "sample":
            add("other", nargs="?", metavar="RIVAL", help="a second pattern, to tell the two apart")
            add("--words", metavar="FILE", help="a word list; say which words it still lacks")
        case "export":
            add("--to", required=True, choices=("att", "syms", "dot", "smt2", "fol", "mlv"))
    if command in ("equiv", "subset", "export"):
        add("--over-ars", action="store_true", help="range over all ARs up to the bound")
    if command in ("classify", "closure"):
        add("-k", type=int, required=command == "closure", help="the size of local factors")
        add("-j", type=int, help="the size of melody factors")
    if command in ("learn", "grammar", "export"):
        add("-o", "--output", type=Path, metavar="FILE", help="where to save it")
    if command in ("learn", "compare", "grammar", "sample"):
        _learner_options(parser, command)
    if command in ("tones", "melodies", "compare", "learn", "judge", "derive", "sample"):
        _settings(parser.add_argument_group("word-list options"), fields(Convention), False)


def _learner_options(parser: ArgumentParser, command: str) -> None:
    kinds = f"{', '.join(CATEGORICAL)} (default: melody-local)"
    if command == "learn":
        kinds = f"{', '.join(LEARNERS)}; or {AUTO}, for the best on held-out words"
    parser.add_argument(
        "--class", dest="kind", required=command == "learn", metavar="C", help=kinds
    )
    from_words = command in ("learn", "compare")
    wanted = [f for f in fields(Learning)[1:] if from_words or f.name in SIZES]
    if command == "compare":
        wanted = [f for f in wanted if f.name != "threshold"]
    _settings(parser.add_argument_group("learner options"), wanted, from_words)


def _settings(group: Any, settings: Sequence[Any], say_usual: bool) -> None:
    """An option for each field of a class of settings."""
    for setting in settings:
        name, about, usual = setting.name, setting.metadata, setting.metadata.get("usual")
        flag = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
        help = about["help"]
        if usual and say_usual:
            help += f" (default: {usual})"
        how: dict[str, Any] = {"action": "store_true"}
        if about["metavar"]:
            how = {"metavar": about["metavar"], "type": int if isinstance(usual, int) else str}
            how |= {"action": "append"} if setting.default == () else {}
        spellings = [flag, "--minimize"] if name == "minimise" else [flag]
        group.add_argument(*spellings, default=None, help=help, **how)


def _common_options(group: Any, command: str) -> None:
    add = group.add_argument
    if command not in ("check", "rank", "typology"):
        add("--alphabet", metavar="SYMBOLS", help="of expressions and words, as in 'H L F(HL)'")
    add("--bound", type=int, metavar="N", help="let z3 alone answer, for words up to this length")
    add("--engine", choices=("smt", "automata", "both"), help="override the choice of engine")
    add("--timeout", type=float, metavar="SECONDS", help="for each question")
    add(
        "--require-exact", action="store_true", default=None, help="a bounded answer counts as none"
    )
    add("--jobs", type=int, default=1, metavar="N", help="processes for check and classify")
    add("--json", action="store_true", help="print one JSON object, and nothing else")
    add(
        "--report",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="also write .txt, .html, .md, .tex, .svg or .csv; may be repeated",
    )
    add("-v", "--verbose", action="store_true", help="show all the evidence")
