"""Checking a pumping family for every n, and finding the members that attest it."""

from collections.abc import Sequence
from itertools import combinations

from mlverify.automata.impostors import Factors
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.projection import DEAD, EVERYWHERE, Projection, trace
from mlverify.model import limits
from mlverify.model.errors import InternalError
from mlverify.model.evidence import Attestation
from mlverify.model.family import Family, Pump, covers, length_at, simplified, stretches, word_at
from mlverify.model.views import View


def settles(dfa: DFA, family: Family, state: int = 0) -> tuple[int, int] | None:
    """The state that the family reaches for all large n, and from which n; None if it cycles."""
    least = 1
    for part in family:
        if not isinstance(part, Pump):
            state = dfa.step(state, part)
            continue
        seen: set[int] = set()
        while state not in seen:
            seen.add(state)
            if (reached := settles(dfa, part.body, state)) is None:
                return None
            before, (state, inner) = state, reached
            least = max(least, inner, len(seen) - 1)
        if state != before:
            return None
    return state, least


def eventually(dfa: DFA, family: Family) -> bool:
    reached = settles(dfa, family)
    return reached is not None and dfa.is_final(reached[0])


def always(dfa: DFA, family: Family) -> bool:
    """Whether the family's word is accepted for every n from 1 on."""

    def run(parts: Family, state: int, n: int) -> int:
        for part in parts:
            if not isinstance(part, Pump):
                state = dfa.step(state, part)
                continue
            for _ in range(n):
                state, before = run(part.body, state, n), state
                if state == before:
                    break
        return state

    reached = settles(dfa, family)
    return reached is not None and all(
        dfa.is_final(run(family, 0, n + 1)) for n in range(reached[1])
    )


def attested(factors: Factors, views: Sequence[View], family: Family) -> bool:
    """Whether, for every n, some member has each stretch of the family."""
    limits.tick()
    return all(
        _survives(factors.seen_by(view), stretch)
        for view in views
        for stretch in stretches(factors.dfa.alphabet, view, family)
    )


def _survives(seen: Projection, stretch: Family) -> bool:
    # A pump stands only first, where the sets shrink to a limit, or last, where any may die.
    state = EVERYWHERE
    for part in stretch:
        if isinstance(part, Pump):
            body, before = word_at(part.body, 1), set()
            while state not in before:
                before.add(state)
                state = seen.run(body, state)
        else:
            state = seen.step(state, part)
    return state != DEAD


def polished(factors: Factors, outside: DFA, views: Sequence[View], family: Family) -> Family:
    """The simplest form we can find of an impostor family, and one that holds from n = 1."""
    family = simplified(family, lambda f: eventually(outside, f) and attested(factors, views, f))

    def padded(parts: Family, copies: int) -> Family:
        found: Family = ()
        for part in parts:
            if isinstance(part, Pump):
                body = padded(part.body, copies)
                found += (*body * copies, Pump(body))
            else:
                found += (part,)
        return found

    copies = 0
    while not always(outside, padded(family, copies)):
        copies = 2 * copies + 1
        limits.within(length_at(padded(family, copies), 1), limits.WORD, "symbols in a family")
    family = padded(family, copies)
    return simplified(family, lambda f: always(outside, f) and attested(factors, views, f))


def attestations(dfa: DFA, views: Sequence[View], family: Family) -> tuple[Attestation, ...]:
    return tuple(
        Attestation(view, stretch, _members_with(dfa, view, stretch))
        for view in views
        for stretch in stretches(dfa.alphabet, view, family)
    )


def _members_with(dfa: DFA, view: View, stretch: Family) -> Family:
    """A member that has the stretch for a large enough n must loop inside each of its pumps."""
    n = 4
    while (family := _looped(dfa, view, stretch, n)) is None:
        n *= 2

    def good(members: Family) -> bool:
        return always(dfa, members) and covers(dfa.alphabet, view, members, stretch)

    return simplified(family, good) if len(family) <= 40 else family


def _looped(dfa: DFA, view: View, stretch: Family, n: int) -> Family | None:
    found = trace(dfa, view, word_at(stretch, n))
    if found is None:
        raise InternalError("a stretch of an impostor family has no member")
    word, states = found
    family: list[str | Pump] = list(word)
    for at, part in reversed(list(enumerate(stretch))):
        if not isinstance(part, Pump):
            continue
        start, size = length_at(stretch[:at], n), len(part.body)
        places: dict[tuple[int, int, int], list[int]] = {}
        for i, (state, context, matched) in enumerate(states):
            if start < matched < start + n * size:
                places.setdefault((state, context, matched % size), []).append(i)
        pairs = (pair for same in places.values() for pair in combinations(same, 2))
        loop = next(((i, j) for i, j in pairs if states[i][2] < states[j][2]), None)
        if loop is None:
            return None
        family[loop[0] : loop[1]] = [Pump(word[loop[0] : loop[1]])]
    return tuple(family)
