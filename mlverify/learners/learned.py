"""A learned grammar, and how one is put together from the factors that its data lack."""

from mlverify.learners import strings
from mlverify.learners.bufia import bufia
from mlverify.learners.settings import Learning
from mlverify.learners.shapes import Space
from mlverify.learners.teachers import Teacher, short_words
from mlverify.model.alphabet import START, Alphabet
from mlverify.model.constraints import Constraint, grammar_of
from mlverify.model.frozen import frozen
from mlverify.model.pattern import (
    Pattern,
    both,
    either,
)
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, Windows


@frozen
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


def unattested(data: Teacher, settings: Learning, general: bool = False) -> list[Constraint]:
    """With `general`, and in a grammar that is to be minimised, only the most general factors."""
    alphabet = data.alphabet
    if settings.learner == "ar":
        return [Constraint(alphabet, s.ar) for s in bufia(space_of(settings, alphabet), data)]
    unseen = strings.shortest_unseen if general or settings.minimise else strings.unseen
    constraints = []
    for view, size in windows_of(settings):
        shown = data.longer_than(settings.exempt) if view == MELODY and settings.exempt else data
        if size == 1 and view.contiguous and not shown.has(view, (START,)):
            size = 2  # with no words even the edge is unseen, and only ## can say so
        constraints += [Constraint(alphabet, factor, view) for factor in unseen(shown, view, size)]
    return constraints
