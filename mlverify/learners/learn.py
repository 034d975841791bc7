"""One entrance to all the learners."""

from dataclasses import dataclass, replace

from mlverify.learners import strings
from mlverify.learners.bufia import bufia
from mlverify.learners.settings import Learning
from mlverify.learners.shapes import Space
from mlverify.learners.teachers import EveryMember, Teacher, short_words, teacher, word_list
from mlverify.model.alphabet import START, Alphabet, Word
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.errors import InputError, NoAnswer
from mlverify.model.pattern import (
    Named,
    Pattern,
    both,
    either,
    finite_state,
    name_of,
)
from mlverify.model.pattern import taught_up_to as inherited_bound
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, Windows
from mlverify.verify.engines import Options


@dataclass(frozen=True)
class Learned:
    settings: Learning  # with the tier or the threshold filled in, if the learner chose it
    constraints: tuple[Constraint, ...]
    pattern: Pattern
    teacher: Teacher
    taught_up_to: int | None = None
    smallest: bool | None = None
    notes: tuple[str, ...] = ()
    tier_induced: bool = False


def windows_of(settings: Learning) -> Windows:
    match settings.learner:
        case "strictly-piecewise":
            return ((SUBSEQUENCE, settings.k),)
        case "tier-strictly-local":
            return ((TierView(settings.tier or ()), settings.k),)
        case "strictly-local":
            return ((SUBSTRING, settings.k),)
    return (SUBSTRING, settings.k), (MELODY, settings.j)


def space_of(settings: Learning, alphabet: Alphabet) -> Space:
    left = settings.anchor == "left"
    return Space(alphabet, settings.tones, settings.syllables, left, settings.edges)


def assembled(alphabet: Alphabet, constraints: list[Constraint], exempt: int) -> Pattern:
    """With `exempt`, short words need not obey the melody constraints (Jardine §4.3)."""
    melodic = [constraint for constraint in constraints if constraint.view == MELODY]
    if not exempt or not melodic:
        return grammar_of(alphabet, constraints)
    local = grammar_of(alphabet, (c for c in constraints if c.view != MELODY))
    return both(local, either(short_words(alphabet, exempt), grammar_of(alphabet, melodic)))


def learn(source: Pattern, settings: Learning, bound: int | None = None) -> Learned:
    learned = tightest(source, settings, bound)
    if _is_empty(learned.teacher):
        why = ": every form is tolerated as an exception" * bool(settings.tolerate)
        raise InputError(f"there is nothing to learn from{why}")
    return learned


def _is_empty(data: Teacher) -> bool:
    return not any(data.has(SUBSTRING, (name,)) for name in data.alphabet.names)


def tightest(source: Pattern, settings: Learning, bound: int | None = None) -> Learned:
    """What the learner makes of the source, even if that has no words."""
    alphabet = source.alphabet.assuming(False)  # the grammar will depend on the expansions
    source = Named(alphabet, name_of(source), source)
    bound = Options(bound).length(max(settings.k or 0, settings.j or 0))
    # The evidence needs the words in order, and ARs are too slow to index a second time for that.
    data = teacher(source, bound, settings.tolerate or 0, in_order=settings.learner == "ar")
    if not finite_state(source) and _is_empty(data):
        raise NoAnswer(f"the pattern has no member up to length {bound}; try a larger bound")
    taught = inherited_bound(source) if finite_state(source) else bound
    if settings.learner == "maxent":
        from mlverify.learners.maxent import fit

        if (listed := word_list(source)) is None or not listed.words:
            raise InputError("the maxent learner needs a list of words")
        grammar = fit(listed, windows_of(settings), settings.threshold)
        weighted = tuple(
            Constraint(alphabet, p.factor, p.view, p.weight) for p in grammar.penalties
        )
        return Learned(replace(settings, threshold=grammar.limit), weighted, grammar, data)
    return replace(_taught_by(data, settings), taught_up_to=taught)


def _taught_by(data: Teacher, settings: Learning) -> Learned:
    induced = settings.learner == "tier-strictly-local" and settings.tier is None
    if settings.learner == "tier-strictly-local":
        settings = replace(settings, tier=_tier(data, settings))
    constraints = unattested(data, settings)
    pattern = assembled(data.alphabet, constraints, settings.exempt)
    learned = Learned(settings, tuple(constraints), pattern, data, tier_induced=induced)
    if settings.minimise:
        from mlverify.learners.smallest import minimised

        return minimised(learned)
    return learned


def unattested(data: Teacher, settings: Learning) -> list[Constraint]:
    """A grammar that is to be minimised lists only its most general factors."""
    alphabet = data.alphabet
    if settings.learner == "ar":
        return [Constraint(alphabet, s.ar) for s in bufia(space_of(settings, alphabet), data)]
    unseen = strings.shortest_unseen if settings.minimise else strings.unseen
    constraints = []
    for view, size in windows_of(settings):
        shown = data.longer_than(settings.exempt) if view == MELODY and settings.exempt else data
        if size == 1 and view.contiguous and not shown.has(view, (START,)):
            size = 2  # with no words even the edge is unseen, and only ## can say so
        constraints += [Constraint(alphabet, factor, view) for factor in unseen(shown, view, size)]
    return constraints


def _tier(data: Teacher, settings: Learning) -> Word:
    alphabet = data.alphabet
    if settings.tier is not None:
        if unknown := [symbol for symbol in settings.tier if symbol not in alphabet]:
            raise InputError(f"the tier symbol {unknown[0]} is not in the alphabet")
        return tuple(name for name in alphabet.names if name in settings.tier)
    from mlverify.automata.compile import to_dfa

    if isinstance(data, EveryMember):
        return data.least_tier()

    def looseness(tier: Word) -> int:
        view = TierView(tier)
        factors = strings.shortest_unseen(data, view, settings.k)
        grammar = grammar_of(alphabet, (Constraint(alphabet, f, view) for f in factors))
        return sum(to_dfa(grammar).counts(2 * settings.k + 8))

    tiers = strings.induced_tiers(data, settings.k)
    return tiers[0] if len(tiers) == 1 else min(tiers, key=looseness)
