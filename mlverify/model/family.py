"""Pumping families such as HH(L)^nHH: one word for each n."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.frozen import frozen
from mlverify.model.views import State, View


@frozen
class Pump:
    """Its body, n times. Pumps can nest."""

    body: Family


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


def guesses(word: Word) -> Iterator[Family]:
    """Families that a long word may be one of: its runs, pumped."""
    for period, least in ((1, 3), (1, 2), (6, 3), (12, 2)):
        runs = list(folded(word, period, least))
        for size in (1, 2, 3, 6):  # a pattern that counts modulo m needs bodies of m copies
            family: list[str | Pump] = []
            for body, count in runs:
                pumped = count >= max(least, size)
                family += (*body * (count % size), Pump(body * size)) if pumped else body * count
            if any(isinstance(part, Pump) for part in family):
                yield tuple(family)


def simplified(family: Family, good: Callable[[Family], bool]) -> Family:
    """Shrink a good family for as long as it stays good."""
    while (better := next(filter(good, _smaller(family)), None)) is not None:
        family = better
    return family


def _smaller(family: Family) -> Iterator[Family]:
    for size in dict.fromkeys((len(family) // 2, len(family) // 4, 6, 4, 3, 2, 1)):
        for at in range(0, len(family) - size + 1, size if size > 6 else 1) if size else ():
            yield family[:at] + family[at + size :]
    for at, part in enumerate(family):
        if isinstance(part, Pump):
            yield family[:at] + part.body + family[at + 1 :]
            for body in filter(None, _smaller(part.body)):
                yield (*family[:at], Pump(body), *family[at + 1 :])


def projected(alphabet: Alphabet, view: View, family: Family) -> Family:
    """The edge-marked projection, with no pump inside a pump.

    An outer pump is written out twice, which shows each of its joints. A pump whose first copy
    projects differently stands after that copy, and so for n − 1 copies.
    """

    def project(parts: Family, state: State) -> tuple[Family, State]:
        seen: Family = ()
        for part in parts:
            if isinstance(part, Pump):
                first, state = project(part.body, state)
                later, _ = project(part.body, state)
                if later and not any(isinstance(inner, Pump) for inner in later):
                    seen += (Pump(later),) if first == later else (*first, Pump(later))
                else:
                    seen += first + later
            else:
                written, state = view.step(state, alphabet[part])
                seen += written
        return seen, state

    return (START, *project(family, None)[0], END)


def stretches(alphabet: Alphabet, view: View, family: Family) -> list[Family]:
    """From each pump of the projection to the next: a factor shorter than n lies in one of them."""
    seen = projected(alphabet, view, family)
    cuts = [0, *(at for at, part in enumerate(seen) if isinstance(part, Pump)), len(seen) - 1]
    return list(dict.fromkeys(seen[start : end + 1] for start, end in pairwise(cuts)))


def covers(alphabet: Alphabet, view: View, members: Family, stretch: Family) -> bool:
    """Whether, for every n from 1 on, the word of `members` has the factor of `stretch`."""
    # Once n exceeds all that is written out, a stretch that fits can only be growing in step.
    sure = length_at(members, 1) * max(1, *(len(symbol.tones) for symbol in alphabet)) + 3
    return all(
        view.occurs(word_at(stretch, n), view.marked(alphabet, word_at(members, n)))
        for n in range(1, sure + 1)
    )


def grown(small: Word, large: Word) -> Iterator[Family]:
    """Families, simplest first, in which these two words follow one another."""
    if small == large:
        yield small
        return
    for period in (1, 2, 3, 6):
        runs, later = (list(folded(word, period, 2)) for word in (small, large))
        if [body for body, _ in runs] != [body for body, _ in later]:
            continue
        steps = [
            (body, few, more - few) for (body, few), (_, more) in zip(runs, later, strict=True)
        ]
        if all(step >= 0 for _, _, step in steps):
            for n in range(min(few // step for _, few, step in steps if step), -1, -1):
                family: Family = ()
                for body, few, step in steps:
                    family += body * (few - n * step)
                    if step:
                        family += (Pump(body * step),)
                yield family
