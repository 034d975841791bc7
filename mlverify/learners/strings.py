"""The string learners forbid each factor that the data lack (García et al. 1990; Jardine 2020)."""

from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from itertools import islice, pairwise, product

from mlverify.learners.absent import shortest_absent
from mlverify.learners.teachers import Teacher
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Word, with_edges
from mlverify.model.melody import may_repeat
from mlverify.model.views import MELODY, SUBSTRING, View

LONG_LIST = 2_000  # possible factors of full size


def possible(alphabet: Alphabet, view: View, factor: Word) -> bool:
    """False of what the OCP, or the exclusion of the empty word, rules out anyway."""
    if factor == (START, END):
        return any(not view.project(alphabet, (symbol.name,)) for symbol in alphabet)
    return view != MELODY or all(a != b or may_repeat(alphabet, a) for a, b in pairwise(factor))


def full_size(alphabet: Alphabet, view: View, k: int) -> Iterator[Word]:
    """Jardine's initial hypothesis: each factor of size k, and each whole word that is shorter."""
    names = view.alphabet(alphabet).names
    frames = [(True, True, size) for size in range(k - 1)]
    frames += [(True, False, k - 1), (False, False, k), (False, True, k - 1)]
    for start, end, size in frames:
        for inner in product(names, repeat=size) if size or (start and end) else ():
            yield with_edges(inner, start, end)


def unseen(teacher: Teacher, view: View, k: int) -> list[Word]:
    """The grammar as Jardine lists it or, where that would be long, an equivalent short one."""
    alphabet = teacher.alphabet
    factors = list(islice(full_size(alphabet, view, k), LONG_LIST + 1)) if k else []
    if len(factors) > LONG_LIST or not view.contiguous:
        return shortest_unseen(teacher, view, k)
    return [f for f in factors if possible(alphabet, view, f) and not teacher.has(view, f)]


def shortest_unseen(teacher: Teacher, view: View, k: int) -> list[Word]:
    """The absent factors up to size k that contain no other absent one."""
    alphabet = teacher.alphabet
    found = shortest_absent(
        teacher.factors(view), view.alphabet(alphabet).names, view.contiguous, k
    )
    pairs = bisect_right(found, 2, key=len)  # a longer one has only attested pairs
    return [factor for factor in found[:pairs] if possible(alphabet, view, factor)] + found[pairs:]


def seen(teacher: Teacher, k: int) -> list[Word]:
    """The attested substrings up to size k."""
    start, followers, step = teacher.factors(SUBSTRING)
    found: list[tuple[Word, Hashable]] = [((), start)]
    for factor, state in found:
        if len(factor) < k and factor[-1:] != (END,):
            found += [((*factor, symbol), step(state, symbol)) for symbol in followers(state)]
            limits.within(len(found), limits.FACTORS, "factors")
    return [factor for factor, _ in found[1:]]


def induced_tiers(teacher: Teacher, k: int) -> list[Word]:
    """A symbol is off the tier if the data let it be put in and taken out anywhere.

    This is the test of Jardine and McMullin (2017). The data cannot say whether the empty word
    belongs, so there is a tier for each answer.
    """
    has = cache(partial(teacher.has, SUBSTRING))
    short = list(dict.fromkeys([(START,), (END,), *seen(teacher, k - 1)]))

    def tier(attested: Callable[[Word], bool], hosts: list[Word]) -> Word:
        insertable = [
            symbol
            for symbol in teacher.alphabet.names
            if has((symbol,))
            and all(has((*f[:at], symbol, *f[at:])) for f in hosts for at in _junctions(f))
        ]
        long = seen(teacher, k + 1) if insertable else []
        needed = {
            s
            for f in long
            for at, s in enumerate(f)
            if len(f) > 1 and s in insertable and not attested(f[:at] + f[at + 1 :])
        }
        return tuple(s for s in teacher.alphabet.names if s in needed or s not in insertable)

    empty = (START, END)
    with_empty = tier(lambda f: f == empty or has(f), [*short, empty] if k > 2 else short)
    return list(dict.fromkeys([with_empty, tier(has, short)]))


def _junctions(factor: Word) -> range:
    """Where a symbol can be put in: anywhere but outside an edge mark."""
    first = 1 if factor[0] == START else 0
    last = len(factor) - 1 if factor[-1] == END else len(factor)
    return range(first, last + 1)
