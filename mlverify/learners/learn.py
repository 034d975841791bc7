"""One entrance to all the learners."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from mlverify.automata.compile import to_dfa
from mlverify.learners import strings
from mlverify.learners.corpus import Corpus
from mlverify.learners.learned import Learned, joined, unattested, windows_of
from mlverify.learners.minimise import minimised
from mlverify.learners.settings import Learning
from mlverify.learners.teachers import EveryMember, Teacher, forms, repeated, teacher, word_list
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.constraints import Constraint, constraints_of
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.pattern import Forbid, Named, Pattern, finite_state, name_of
from mlverify.model.pattern import taught_up_to as inherited_bound
from mlverify.model.views import SUBSTRING, TierView
from mlverify.verify.engines import Options
lazy from mlverify.learners.maxent import fit


def learn(source: Pattern, settings: Learning, bound: int | None = None) -> Learned:
    learned = tightest(source, settings, bound)
    if _is_empty(learned.teacher):
        why = ": every form is tolerated as an exception" if settings.tolerate else ""
        raise InputError(f"there is nothing to learn from{why}")
    return learned


def _is_empty(data: Teacher) -> bool:
    return not any(data.has(SUBSTRING, (name,)) for name in data.alphabet.names)


def tightest(
    source: Pattern, settings: Learning, bound: int | None = None, general: bool = False
) -> Learned:
    """What the learner makes of the source, even if that has no words."""
    alphabet = source.alphabet.assuming(False)  # the grammar will depend on the expansions
    source = Named(alphabet, name_of(source), source)
    bound = Options(bound).length(max(settings.k or 0, settings.j or 0))
    data = teacher(source, bound, settings.tolerate or 0)
    if not finite_state(source) and _is_empty(data):
        raise NoAnswer(f"the pattern has no member up to length {bound}; try a larger bound")
    taught = inherited_bound(source) if finite_state(source) else bound
    if settings.learner == "maxent":
        if (listed := word_list(source)) is None or not listed.words:
            raise InputError("the maxent learner needs a list of words")
        return _weighted(data, Counter(forms(listed)), settings)
    return replace(_taught_by(data, settings, general), taught_up_to=taught)


def from_forms(alphabet: Alphabet, counts: Mapping[Word, int], settings: Learning) -> Learned:
    """The grammar of so many forms with each word, as its most general constraints."""
    tolerate = settings.tolerate or 0
    data = Corpus(alphabet, repeated(counts, tolerate), tolerate)
    if settings.learner == "maxent":
        return _weighted(data, counts, settings)
    return _taught_by(data, settings, general=True)


def _weighted(data: Teacher, counts: Mapping[Word, int], settings: Learning) -> Learned:
    grammar = fit(data.alphabet, counts, windows_of(settings), settings.threshold)
    weighted = tuple(
        Constraint(data.alphabet, p.factor, p.view, p.weight) for p in grammar.penalties
    )
    return Learned(replace(settings, threshold=grammar.limit), weighted, grammar, data)


def _taught_by(data: Teacher, settings: Learning, general: bool = False) -> Learned:
    induced = settings.induces_tier
    if settings.learner == "tier-strictly-local":
        settings = replace(settings, tier=_tier(data, settings))
    alphabet, parts = data.alphabet, unattested(data, settings, general)
    constraints, pattern = constraints_of(alphabet, parts), joined(alphabet, parts, settings.exempt)
    learned = Learned(settings, constraints, pattern, data, tier_induced=induced)
    if settings.minimise:
        return minimised(learned)
    return learned


def _tier(data: Teacher, settings: Learning) -> Word:
    alphabet = data.alphabet
    if settings.tier is not None:
        if unknown := [symbol for symbol in settings.tier if symbol not in alphabet]:
            raise InputError(f"the tier symbol {unknown[0]} is not in the alphabet")
        return tuple(name for name in alphabet.names if name in settings.tier)

    if isinstance(data, EveryMember):
        return data.least_tier()

    def looseness(tier: Word) -> int:
        view = TierView(tier)
        grammar = Forbid(alphabet, view, tuple(strings.shortest_unseen(data, view, settings.k)))
        return sum(to_dfa(grammar).counts(2 * settings.k + 8))

    tiers = strings.induced_tiers(data, settings.k)
    return tiers[0] if len(tiers) == 1 else min(tiers, key=looseness)
