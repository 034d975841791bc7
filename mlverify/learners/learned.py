"""A learned grammar, and how one is put together from the factors that its data lack."""

from collections.abc import Iterable, Sequence

from mlverify.learners import strings
from mlverify.learners.bufia import bufia
from mlverify.learners.settings import Learning
from mlverify.learners.shapes import Space
from mlverify.learners.teachers import Teacher, short_words
from mlverify.model.alphabet import START, Alphabet
from mlverify.model.constraints import Bans, Constraint, all_of, bans_of
from mlverify.model.frozen import frozen
from mlverify.model.pattern import Forbid, ForbidAR, Pattern, both, either
from mlverify.model.views import MELODY, SUBSEQUENCE, SUBSTRING, TierView, Windows


@frozen
class Learned:
    settings: Learning  # with the tier or the threshold filled in, if the learner chose it
    constraints: Sequence[Constraint]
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


def assembled(alphabet: Alphabet, constraints: Iterable[Constraint], exempt: int) -> Pattern:
    return joined(alphabet, bans_of(alphabet, constraints), exempt)


def joined(alphabet: Alphabet, parts: Sequence[Bans], exempt: int) -> Pattern:
    """With `exempt`, short words need not obey the melody constraints (Jardine §4.3)."""
    melodic = [p for p in parts if isinstance(p, Forbid) and p.view == MELODY and p.factors]
    if not exempt or not melodic:
        return all_of(alphabet, parts)
    local = all_of(alphabet, (part for part in parts if part not in melodic))
    return both(local, either(short_words(alphabet, exempt), all_of(alphabet, melodic)))


def unattested(data: Teacher, settings: Learning, general: bool = False) -> list[Bans]:
    """With `general`, and in a grammar that is to be minimised, only the most general factors."""
    alphabet, general = data.alphabet, general or settings.minimise
    if settings.learner == "ar":
        shapes = bufia(space_of(settings, alphabet), data, general)
        return [ForbidAR(alphabet, tuple(shape.ar for shape in shapes))]
    unseen = strings.shortest_unseen if general else strings.unseen
    parts: list[Bans] = []
    for view, size in windows_of(settings):
        shown = data.longer_than(settings.exempt) if view == MELODY and settings.exempt else data
        if size == 1 and view.contiguous and not shown.has(view, (START,)):
            size = 2  # with no words even the edge is unseen, and only ## can say so
        parts.append(Forbid(alphabet, view, tuple(unseen(shown, view, size))))
    return parts
