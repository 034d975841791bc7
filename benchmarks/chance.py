"""How often a list with no rule is said to have one, and how often a planted rule is found."""

from collections.abc import Callable, Iterator
from itertools import groupby
from random import Random
from typing import Any

import mlverify
from benchmarks.inputs import Bench
from benchmarks.rows import Rate

LISTS = 400  # for each learner and setting
PLANTED = 50
SIZES = (15, 40, 100, 500, 2_000)
LENGTHS = ((1, 4), (2, 3), (1, 8), (3, 3), (2, 14))
CATEGORICAL = ("sl", "ml", "sp", "tsl", "ar")
SETTINGS: tuple[dict[str, Any], ...] = ({}, {"tolerate": 2}, {"minimise": True})

Odds = Callable[[int, int], dict[str, float]]  # of each symbol, at a position of a word so long


def even(random: Random) -> Odds:
    odds = dict.fromkeys(random.choice(["HL", "HLM", "HLF"]), 1.0)
    return lambda at, length: odds


def skewed(random: Random) -> Odds:
    odds = {symbol: 0.03 + random.random() ** 3 for symbol in random.choice(["HL", "HLM", "HLFR"])}
    return lambda at, length: odds


def from_the_left(random: Random) -> Odds:
    symbols = random.choice(["HL", "HLM", "HLF"])
    odds = [{symbol: 0.01 + random.random() ** 3 for symbol in symbols} for _ in range(14)]
    return lambda at, length: odds[at]


def from_the_right(random: Random) -> Odds:
    mirrored = from_the_left(random)
    return lambda at, length: mirrored(length - 1 - at, length)


def final_falls(random: Random) -> Odds:
    inner = {"H": 1.0, "L": random.uniform(0.5, 2)}
    final = inner | {"F": random.uniform(0.5, 2)}
    return lambda at, length: final if at == length - 1 else inner


KINDS = (even, skewed, from_the_left, from_the_right, final_falls)


def drawn(random: Random, odds: Odds, size: int, lengths: tuple[int, int]) -> list[str]:
    """Each symbol is drawn independently, so no rule relates one to another."""

    def word(length: int) -> str:
        positions = (odds(at, length) for at in range(length))
        return "".join(random.choices(list(each), list(each.values()))[0] for each in positions)

    return [word(random.randint(*lengths)) for _ in range(size)]


def without_rule(random: Random) -> list[str]:
    odds = random.choice(KINDS)(random)
    return drawn(random, odds, random.choice(SIZES), random.choice(LENGTHS))


def without_hlh(random: Random, in_melody: bool) -> list[str]:
    """500 words of 1 to 6 TBUs."""
    words: list[str] = []
    while len(words) < 500:
        word = "".join(random.choices("HL", k=random.randint(1, 6)))
        melody = "".join(tone for tone, _ in groupby(word))
        if "HLH" not in (melody if in_melody else word):
            words.append(word)
    return words


def rules(words: list[str], learner: str, **settings: Any) -> list[str]:
    grammar = mlverify.learn(words, learner, **settings)
    return [str(each.constraint) for each in grammar.constraints if each.verdict == "rule"]


# For a learner, and whether the ban is on the melody: the rule that it should report.
HLH = {
    ("sl", False): "HLH",
    ("sl", True): "HLH",
    ("ml", False): "HLH",
    ("ml", True): "melody HLH",
    ("ar", False): "<H L H | σ σ σ | 1-1 2-2 3-3>",
    ("ar", True): "<H L H | | >",
}


def chance(bench: Bench) -> Iterator[Rate]:
    """false rules in random lists, and planted rules found"""
    random = bench.random
    cases = [(learner, settings) for settings in SETTINGS for learner in CATEGORICAL]
    for learner, settings in [("maxent", {}), *cases]:
        false = sum(bool(rules(without_rule(random), learner, **settings)) for _ in range(LISTS))
        work = " ".join([learner, *(f"{name}={value}" for name, value in settings.items())])
        yield Rate(f"any rule where there is none, {work}", false, LISTS, below=0.05)
    for (learner, in_melody), rule in HLH.items():
        found = sum(rule in rules(without_hlh(random, in_melody), learner) for _ in range(PLANTED))
        where = "melody" if in_melody else "string"
        yield Rate(f"*HLH planted in the {where}, {learner}", found, PLANTED, at_least=0.95)
