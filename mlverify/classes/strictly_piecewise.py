"""Strictly piecewise: words avoid some subsequences.

A pattern is strictly piecewise iff deleting a symbol from a member always leaves a member (Rogers
and others 2010). Its k is the length of the longest non-member that every deletion repairs.
"""

from collections.abc import Iterator

from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.search import simplest_path
from mlverify.classes.subject import Forgery, Procedure, Subject
from mlverify.model import limits
from mlverify.model.sizes import Sizes
from mlverify.model.views import SUBSEQUENCE
lazy from mlverify.classes.strict import forgery_at


def _automaton(subject: Subject) -> DFA:
    return subject.dfa.with_empty_word(True)


def _refute(subject: Subject) -> Forgery | None:
    dfa = _automaton(subject)

    # The states after a word, and after it less one symbol; the same until one is dropped.
    def step(at: tuple[int, int], symbol: str) -> Iterator[tuple[int, int]]:
        if (whole := dfa.step(at[0], symbol)) != dfa.sink:
            if (less := dfa.step(at[1], symbol)) != whole or at[0] == at[1]:
                yield whole, less
            if at[0] == at[1] != whole:
                yield whole, at[1]

    found = simplest_path(
        dfa.graph.symbols,
        [(0, 0)],
        step,
        lambda at: dfa.is_final(at[0]) and not dfa.is_final(at[1]),
    )
    if found is None:
        return None
    member, states = found
    cut = next(i for i, (whole, less) in enumerate(states) if whole != less)
    word = member[: cut - 1] + member[cut:]
    return Forgery(SUBSEQUENCE, word, ((word, member),))


def _measure(subject: Subject) -> Sizes:
    # Grow the non-members backwards. An ending is known by the states from which it is rejected,
    # and has the states from which, moreover, every deletion in it is accepted.
    dfa = _automaton(subject)
    actions = list(map(dfa.graph.action, dfa.graph.symbols))
    sources: list[dict[int, list[int]]] = [{} for _ in actions]
    for earlier, action in zip(sources, actions, strict=True):
        for p, q in enumerate(action):
            if p != q:
                earlier.setdefault(q, []).append(p)
    endings = {bytes(not dfa.is_final(state) for state in range(len(dfa))): {dfa.sink or 0}}
    k = length = 1
    while endings:
        longer: dict[bytes, set[int]] = {}
        for rejects, states in endings.items():
            limits.within(len(longer) * len(dfa), limits.CELLS, "states in sets")
            for earlier, action in zip(sources, actions, strict=True):
                if found := [p for q in states for p in earlier.get(q, ()) if not rejects[p]]:
                    longer.setdefault(bytes(map(rejects.__getitem__, action)), set()).update(found)
        if any(0 in states for states in longer.values()):
            k = length
        endings, length = longer, length + 1
    return Sizes(k=k)


STRICTLY_PIECEWISE = Procedure(_refute, _measure, lambda s, k, _: forgery_at(s, SUBSEQUENCE, k))
