"""Better reasons for a rejection by a pattern that has no constraints to point to."""

from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Judgement
from mlverify.model.explanation import judge, occurrences
from mlverify.model.pattern import Pattern, finite_state
from mlverify.model.views import MELODY, SUBSTRING, View

if TYPE_CHECKING:
    from mlverify.automata.impostors import Factors

VAGUE = {"regex", "list", "automaton", "image"}
LONGEST = 6  # a longer factor explains little

_factors: "WeakKeyDictionary[Pattern, Factors | None]" = WeakKeyDictionary()


def explained(pattern: Pattern, item: Word | AR, alphabet: Alphabet) -> Judgement:
    """A judgement that names, if it can, a short factor of the word that no member has."""
    judgement = judge(pattern, item, alphabet)
    kinds = {violation.kind for violation in judgement.violations}
    if isinstance(item, AR) or not kinds or not kinds <= VAGUE or not finite_state(pattern):
        return judgement
    if not all(symbol in pattern.alphabet for symbol in item):
        return judgement
    try:
        with limits.modest():
            found = _unattested(pattern, item)
    except NoAnswer:
        _factors[pattern], found = None, None
    if found is None:
        return judgement
    violation = next(occurrences(pattern.alphabet, *found, item))
    whose = "no member's melody" if found[0] == MELODY else "no member"
    clause = (*violation.clause, f", and {whose} does")
    return replace(judgement, violations=(replace(violation, clause=clause),))


def _unattested(pattern: Pattern, word: Word) -> tuple[View, Word] | None:
    from mlverify.automata.compile import to_dfa
    from mlverify.automata.impostors import Factors

    if pattern not in _factors:
        _factors[pattern] = Factors(to_dfa(pattern))
    if (factors := _factors[pattern]) is None or factors.dfa.is_empty:
        return None
    for size in range(2, LONGEST + 1):
        for view in (SUBSTRING, MELODY):
            for factor in view.factors(pattern.alphabet, word, size):
                whole = view == SUBSTRING and (factor[0], factor[-1]) == (START, END)
                if not whole and not factors.seen_by(view).attested(factor):
                    return view, factor
    return None
