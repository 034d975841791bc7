"""Better reasons for a rejection by a pattern that has no constraints to point to."""

from dataclasses import replace
from itertools import accumulate
from weakref import WeakKeyDictionary

from mlverify.automata.compile import to_dfa
from mlverify.automata.projection import Projection
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.errors import NoAnswer, PastLimit, require
from mlverify.model.evidence import Judgement, Projected, Violation
from mlverify.model.explanation import VAGUE, judge, occurrences, placed
from mlverify.model.membership import accepts
from mlverify.model.pattern import Pattern, finite_state
from mlverify.model.views import MELODY, SUBSTRING, View

LONGEST = 6  # a longer factor explains little

# Whether no member has a factor, by kind of view, for as long as the pattern lives. Each entry is
# what a fresh search would find, so no output can tell that it was kept.
_lacking: WeakKeyDictionary[Pattern, dict[str, dict[Word, bool]]] = WeakKeyDictionary()


def explained(pattern: Pattern, item: Word | AR, alphabet: Alphabet) -> Judgement:
    return Reasons(pattern).explained(item, alphabet)


class Reasons:
    """For one call that judges many words. No word's reason depends on the words before it."""

    def __init__(self, pattern: Pattern) -> None:
        self._pattern = pattern
        self._factors: dict[View, Projection | None] = {}

    def explained(self, item: Word | AR, alphabet: Alphabet) -> Judgement:
        """A judgement that names, if it can, a short factor of the word that no member has."""
        pattern = self._pattern
        judgement = judge(pattern, item, alphabet)
        kinds = {violation.kind for violation in judgement.violations}
        if isinstance(item, AR) or not kinds or not kinds <= VAGUE or not finite_state(pattern):
            return judgement
        if not all(symbol in pattern.alphabet for symbol in set(item)):
            return judgement
        try:
            found = self._unattested(item)
        except NoAnswer:  # time is up, and the plain reason is true too
            return judgement
        if found is None:
            return self._where_it_strays(judgement, item) if kinds == {"automaton"} else judgement
        view, factor = found
        violation = next(occurrences(pattern.alphabet, view, factor, item))
        whose = "no member's melody" if view == MELODY else "no member"
        clause = (*violation.clause, f", and {whose} does")
        return replace(judgement, violations=(replace(violation, clause=clause),))

    def _where_it_strays(self, judgement: Judgement, word: Word) -> Judgement:
        """The shortest start of the word that no member has, or else how a member goes on."""
        if self._seen_by(SUBSTRING) is None:
            return judgement
        dfa, alphabet = to_dfa(self._pattern), self._pattern.alphabet
        states = list(accumulate(word, dfa.step, initial=0))
        violation = Violation(judgement.violations[0].kind, judgement.violations[0].constraint, ())
        if dfa.sink in states:
            start = word[: states.index(dfa.sink)]
            clause: tuple[str, ...] = "no member begins with ", Projected(alphabet.spell(start))
            violation = placed(violation, alphabet, word, (len(start) - 1,))
        else:
            longer = word + (dfa.completion(states[-1]) or ())
            require(accepts(self._pattern, longer), "the word can go on to a member")
            clause = "it ends too soon; ", Projected(alphabet.spell(longer)), " would be a member"
        return replace(judgement, violations=(replace(violation, clause=clause),))

    def _unattested(self, word: Word) -> tuple[View, Word] | None:
        """The shortest factor of the word that no member has."""
        alphabet = self._pattern.alphabet
        known = _lacking.setdefault(self._pattern, {})
        for size in range(2, LONGEST + 1):
            for view in (SUBSTRING, MELODY):
                if view is SUBSTRING and size >= len(word) + 2:  # the whole word explains nothing
                    continue
                lacking = known.setdefault(view.kind, {})
                for factor in view.factors(alphabet, word, size):
                    if factor not in lacking:
                        lacking[factor] = self._no_member_has(view, factor)
                    if lacking[factor]:
                        return view, factor
        return None

    def _no_member_has(self, view: View, factor: Word) -> bool:
        """False, too, if finding out would take more than a small effort."""
        if (factors := self._seen_by(view)) is None:
            return False
        try:
            return not factors.attested(factor)
        except PastLimit:  # the automaton of factors grows with use, and no one factor can fill it
            factors = self._factors[view] = Projection(to_dfa(self._pattern), view)
            return not factors.attested(factor)

    def _seen_by(self, view: View) -> Projection | None:
        """The members' factors, if there are members and a small effort finds them."""
        if view not in self._factors:
            try:
                with limits.modest():
                    dfa = to_dfa(self._pattern)
                    self._factors[view] = None if dfa.is_empty else Projection(dfa, view)
            except PastLimit:
                self._factors[view] = None
        return self._factors[view]
