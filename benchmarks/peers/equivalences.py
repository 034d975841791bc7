"""Hard equivalences and inclusions as whole commands, beside MONA and foma.

MONA is given sentences and foma regular expressions, each as it is written for mlverify. The sizes
are such that the peer needs from a fifth of a second to a few seconds.
"""

import re
from collections.abc import Iterator
from functools import partial
from itertools import combinations, pairwise
from statistics import geometric_mean
from typing import NamedTuple

import mlverify
from benchmarks.inputs import Bench
from benchmarks.peers.mona import from_end, in_mona, some
from benchmarks.rows import Race
from benchmarks.timing import Timing, command, median_of, process
from mlverify.model.pattern import And, Logic, Named, Not, Or, Pattern, Regular
from mlverify.model.regex import Concat, Either, OneOf, Regex, Repeat

HARD = 0.2  # seconds of the peer's, below which a family is left out of the mean


class Family(NamedTuple):
    work: str
    size: str
    left: str
    right: str
    question: str = "equiv"
    symbols: str = "H L"
    for_peer: str | None = None  # the right side, if the peer cannot read ours


def equivalences(bench: Bench) -> Iterator[Race]:
    """hard equivalences and inclusions, whole commands, beside --mona and --foma"""
    races = []
    peers = (
        ("MONA", bench.options.mona, _sentences(), _ask_mona),
        ("foma", bench.options.foma, _expressions(), _ask_foma),
    )
    for name, program, families, ask in peers:
        if not program:
            print(f"\nSkipped: the families for {name} need --{name.lower()}.")
        for family in families if program else ():
            arguments = family.question, family.left, family.right, "--alphabet", family.symbols
            ours = median_of(bench.runs, partial(command, *arguments))
            sides = (family.left, family.for_peer or family.right)
            trees = [mlverify.pattern(side, alphabet=family.symbols).tree for side in sides]
            theirs, holds = ask(bench, family, *trees)
            agree = theirs.status == 0 and ours.status == (0 if holds else 1)
            work, answer = f"{family.work} ({name})", "yes" if holds else "no"
            races.append(Race(work, family.size, ours.seconds, theirs.seconds, 0.5, answer, agree))
            yield races[-1]
    if hard := [race for race in races if race.theirs >= HARD]:
        ours, theirs = map(geometric_mean, zip(*((r.ours, r.theirs) for r in hard), strict=True))
        yield Race("geometric mean", f"{len(hard)} families", ours, theirs, 2, "", True)


def _sentences() -> Iterator[Family]:
    def logic(work: str, n: int, left: str, right: str, question: str = "equiv") -> Family:
        return Family(work, f"n = {n}", f"logic({left})", f"logic({right})", question)

    def names(n: int, letter: str = "x") -> list[str]:
        return [f"{letter}{i}" for i in range(n)]

    def chain(variables: list[str]) -> list[str]:
        return [f"succ({x}, {y})" for x, y in pairwise(variables)]

    def distinct(variables: list[str]) -> list[str]:
        return [f"{x} != {y}" for x, y in combinations(variables, 2)]

    def ordered(variables: list[str]) -> list[str]:
        return [f"{x} < {y}" for x, y in pairwise(variables)]

    def labelled(label: str, variables: list[str]) -> list[str]:
        return [f"{label}({x})" for x in variables]

    for n in (15, 17):
        yield logic("nth from the end, two ways", n, from_end(n, True), from_end(n, False))
    yield logic("nth against n+1st from the end", 15, from_end(15, False), from_end(16, True))
    xs = names(15)
    every = f"forall {', '.join(xs)}: {' and '.join(chain(xs))} and last(x14) -> H(x0)"
    yield logic("nth from the end, ∃ within ∀", 15, from_end(15, True), every, "subset")
    yield Family(
        "nth from the end, logic against an expression",
        "n = 16",
        f"logic({from_end(16, False)})",
        "/.* H .{15}/",
        for_peer=f"logic({from_end(16, True)})",
    )
    for n, m in ((10, 10), (11, 11), (10, 11)):
        xs, ys = names(m), names(n)
        work = f"n distinct Hs, {'n' if n == m else 'n − 1'} ordered"
        counts = labelled("H", xs) + distinct(xs), labelled("H", ys) + ordered(ys)
        yield logic(work, m, some(xs, counts[0]), some(ys, counts[1]))
    xs, ys = names(6), names(6, "y")
    both = labelled("H", xs) + labelled("L", ys)
    apart = (f"({some(vs, labelled(t, vs) + ordered(vs))})" for t, vs in (("H", xs), ("L", ys)))
    together = some(xs + ys, both + distinct(xs + ys))
    yield logic("n Hs and n Ls, all distinct", 6, together, " and ".join(apart))
    xs = names(14)
    agree = f"forall {', '.join(xs)}: {' and '.join(chain(xs))} -> (H(x0) <-> H(x13))"
    clashes = (some(xs, [*chain(xs), f"{a}(x0)", f"{b}(x13)"]) for a, b in ("HL", "LH"))
    yield logic("TBUs n apart agree", 13, agree, " and ".join(f"not ({c})" for c in clashes))
    before = some(xs[:-1], [*chain(xs), "L(x0)"])
    early = some(xs[:-1], chain(xs))
    licensed = f"forall x13: H(x13) and ({early}) -> {before}"
    unlicensed = some(xs, [*chain(xs), "H(x0)", "H(x13)"])
    yield logic("each H has an L n before it", 13, licensed, f"not {unlicensed}")
    odd = (" <-> ".join(f"({from_end(n, way)})" for n in range(1, 14)) for way in (True, False))
    yield logic("the parity of the last n", 13, *odd)
    xs, ys = names(7), names(7, "y")
    falls = [f"succ({x}, {y})" for x, y in zip(xs, ys, strict=True)]
    paired = some(xs + ys, distinct(xs) + falls + labelled("H", xs) + labelled("L", ys))
    each = [f"H({x}) and (exists y: succ({x}, y) and L(y))" for x in xs]
    yield logic("n falls, distinct and ordered", 7, paired, some(xs, ordered(xs) + each))


def _expressions() -> Iterator[Family]:
    for n in (16, 18):
        left, right = f"/.* H .{{{n}}}/", f"/(L* H)+ (H|L){{{n}}}/"
        yield Family("nth from the end, two ways", f"n = {n}", left, right)
    yield Family("nth against n+1st from the end", "n = 17", "/.* H .{16}/", "/.* H .{17}/")
    yield Family("the same by a complement", "n = 17", "/.* H .{17}/", "/.{18,}/ - /.* L .{17}/")
    yield Family(
        "nth from both ends",
        "n = 15",
        "/.{15} H .* H .{15}/",
        "/.{15} H .*/ & /.* H .{15}/ & /.{32,}/",
    )
    yield Family(
        "nth from either end",
        "n = 15",
        "/.{15} H .* | .* H .{15}/",
        "/.{16,}/ - (/.{15} L .*/ & /.* L .{15}/)",
    )
    yield Family(
        "two Hs n apart",
        "n = 17",
        "/.* H .{17} H .*/",
        "/L* (H L*)* H .{17} H+ (L .*)?/",
    )
    yield Family(
        "no two TBUs n apart differ",
        "n = 15",
        "~/.* (H .{15} L | L .{15} H) .*/",
        "~/.* H .{15} L .*/ & ~/.* L .{15} H .*/",
    )
    yield Family(
        "a gapped factor within a looser one",
        "n = 10",
        "/.* H .{10} L .{10} H .*/",
        "/.* H .{9,11} L .{9,11} H .*/",
        "subset",
    )
    yield Family("an H among the last n", "n = 18", "/.* H .{0,18}/", "/.* H L{0,18}/")
    yield Family(
        "a long shortest witness",
        "301 symbols",
        "/.* H .{10}/",
        "/.* H .{10}/ - /(L .{9}){28} .{21,}/",
    )
    yield Family(
        "five symbols",
        "n = 9",
        "/.* (H .{9} | M .{8} | F .{7})/",
        "/.* ((H . | M) . | F) .{7}/",
        symbols="H M L F R",
    )

    def multiples(*periods: int) -> str:
        return " & ".join(f"/(.{{{period}}})*/" for period in periods)

    yield Family(
        "lengths that several numbers divide",
        "lcm 323,323",
        multiples(7, 11, 13, 17, 19),
        multiples(7 * 19, 11 * 17, 13),
    )
    yield Family(
        "lengths that some prime does not divide",
        "lcm 510,510",
        " | ".join(f"/(.{{{p}}})* .{{1,{p - 1}}}/" for p in (2, 3, 5, 7, 11, 13, 17)),
        f"~({multiples(2 * 3 * 5, 7 * 11, 13 * 17)})",
    )
    yield Family(
        "sums of two lengths",
        "211 and 223",
        "/(.{211} | .{223})*/ & /.{1000,}/",
        "/(.{211})* (.{223})*/ & /.{1000,}/",
    )
    yield Family(
        "Hs and Ls counted in cycles",
        "401 and 397",
        "/((L* H){401})* L*/ & /((H* L){397})* H*/",
        "/L* ((H L*){401})*/ & /H* ((L H*){398})*/",
    )
    yield Family(
        "at least n Hs and n Ls",
        "n = 300",
        "/(L* H){300} .*/ & /(H* L){300} .*/",
        "~(/(L* H){0,299} L*/ | /(H* L){0,299} H*/)",
    )
    yield Family(
        "a half said twice",
        "28 symbols",
        "/.{28}/ - /.* (H .{13} L | L .{13} H) .*/",
        " & ".join(f"/.{{{i}}} (H .{{13}} H | L .{{13}} L) .{{{13 - i}}}/" for i in range(14)),
    )


def _ask_mona(bench: Bench, family: Family, left: Pattern, right: Pattern) -> tuple[Timing, bool]:
    def sentence(pattern: Pattern) -> str:
        return in_mona(pattern.sentence) if isinstance(pattern, Logic) else sentence(pattern.body)

    claim = f"{sentence(left)} {'<=>' if family.question == 'equiv' else '=>'} {sentence(right)}"
    path = bench.file(".mona", ["m2l-str;", "var2 H;", f"(ex1 x: true) => ({claim});"])
    timing = median_of(bench.runs, partial(process, bench.options.mona, "-q", path))
    return timing, "Formula is valid" in timing.answer


def _ask_foma(bench: Bench, family: Family, left: Pattern, right: Pattern) -> tuple[Timing, bool]:
    sides = [_in_foma(side) for side in (left, right)]
    if family.question == "equiv":
        lines = [*(f"regex {side};" for side in sides), "test equivalent"]
    else:
        lines = [f"regex {sides[0]} - {sides[1]};", "test null"]
    script = bench.file(".foma", lines)
    timing = median_of(bench.runs, partial(process, bench.options.foma, "-q", "-f", script))
    return timing, re.search(r"^1 \(1 = TRUE", timing.answer, re.MULTILINE) is not None


def _in_foma(part: Pattern | Regex) -> str:
    match part:
        case Named():
            return _in_foma(part.body)
        case Regular():
            return _in_foma(part.regex)
        case Not():
            return f"[[{'|'.join(part.alphabet.names)}]* - {_in_foma(part.body)}]"
        case OneOf():
            return f"[{'|'.join(sorted(part.symbols))}]"
        case Repeat(body, least, None):
            return f"[{_in_foma(body)}{f'^>{least - 1}' if least > 1 else '+' if least else '*'}]"
        case Repeat(body, least, most):
            return f"[{_in_foma(body)}^{least if least == most else f'{{{least},{most}}}'}]"
    sign = {And: " & ", Or: " | ", Either: " | ", Concat: " "}[type(part)]
    return f"[{sign.join(map(_in_foma, part.parts))}]"
