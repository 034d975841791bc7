"""Pumping families such as HH(L)^nHH: one word for each n."""

from collections.abc import Iterator
from dataclasses import dataclass

from mlverify.model.alphabet import END, START, Alphabet, Word


@dataclass(frozen=True)
class Pump:
    """Its body, n times. Pumps can nest."""

    body: "Family"


Family = tuple[str | Pump, ...]  # a word is a family without pumps


def word_at(family: Family, n: int) -> Word:
    word: list[str] = []
    for part in family:
        word += word_at(part.body, n) * n if isinstance(part, Pump) else (part,)
    return tuple(word)


def length_at(family: Family, n: int) -> int:
    return sum(length_at(part.body, n) * n if isinstance(part, Pump) else 1 for part in family)


def spell_family(alphabet: Alphabet, family: Family) -> str:
    """As a regular expression with a counter, so that it can be pasted into a spec."""
    gap = " " if alphabet.separator else ""
    return gap.join(
        f"({spell_family(alphabet, part.body)})^n"
        if isinstance(part, Pump)
        else "#"
        if part in (START, END)
        else part
        for part in family
    )


def folded(word: Word, period: int, least: int) -> Iterator[tuple[Word, int]]:
    """A word as runs (body, count), folding `least` or more copies of a body up to this long."""
    at = 0
    while at < len(word):
        best = word[at : at + 1], 1
        for size in range(1, min(period, (len(word) - at) // 2) + 1):
            body, count = word[at : at + size], 1
            while word[at + count * size : at + (count + 1) * size] == body:
                count += 1
            if count >= least and count * size > len(best[0]) * best[1]:
                best = body, count
        yield best
        at += len(best[0]) * best[1]
