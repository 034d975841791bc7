"""Bottom-up factor inference (Chandlee et al. 2019) over ARs (Li 2025)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import chain, permutations, product
from math import perm, prod
from typing import NamedTuple

from mlverify.automata.grammars import avoiding
from mlverify.learners.corpus import Corpus
from mlverify.learners.shapes import Shape, Space, placeholders
from mlverify.learners.teachers import EveryMember, ShortMembers, Teacher
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.melody import may_repeat
from mlverify.model.pattern import ForbidAR


def bufia(space: Space, teacher: Teacher, general: bool = False) -> list[Shape]:
    """The absent factors of the space that contain no other absent one, smallest first.

    With `general`, it may leave out those that no word at all could have.
    """
    if isinstance(teacher, Corpus):
        absent = _absent(_Search(space, teacher, {}))
    elif isinstance(teacher, EveryMember):
        absent = _by_symmetry(space, teacher, general)
    else:
        absent = by_counterexamples(space, teacher).absent
    order = cache(space.alphabet.tones.simplest)
    return sorted(
        absent, key=lambda s: (len(s.tones) + len(s.tbus), len(s.lines), order(s.tones), s)
    )


def _by_symmetry(space: Space, teacher: EveryMember, general: bool) -> list[Shape]:
    """Of level tones that the pattern treats alike, as many as a factor can have stand for all."""
    groups = teacher.alike_tones()
    spare = {tone for group in groups for tone in group[max(space.tones, 2) :]}
    few = Alphabet(tuple(symbol for symbol in space.alphabet if symbol.name not in spare))
    absent = by_counterexamples(replace(space, alphabet=few), teacher.over(few)).absent
    if general:
        absent = [each for each in absent if not avoiding(few, each.ar).outside().is_empty]
    found: set[Shape] = set()
    for shape in absent:
        if shape in found:
            continue
        used = [[tone for tone in group if tone in shape.tones] for group in groups]
        sizes = list(map(len, used))
        more = prod(map(perm, map(len, groups), sizes))
        limits.within(len(found) + more, limits.SHAPES, "AR factors to try")
        for choice in product(*map(permutations, groups, sizes)):
            renamed = dict(zip(chain(*used), chain(*choice), strict=True))
            found.add(Shape(tuple([renamed.get(t, t) for t in shape.tones]), *shape[1:]))
    return list(found)


class Taught(NamedTuple):
    absent: list[Shape]
    skeletons: list[Shape]  # of the factors that members have
    members: list[Word]  # between them they have all those factors


def by_counterexamples(space: Space, teacher: EveryMember | ShortMembers) -> Taught:
    """A pattern is slow to ask, so learn from some members and add any that the result rejects."""
    words, sound = teacher.some_members(max(space.tones, space.tbus)), set[Shape]()
    known: dict[Shape, set[Word]] = {}
    members: list[Word] = []
    while True:
        members += words
        search = _Search(space, Corpus(space.alphabet, words), known)
        absent, known, words = _absent(search), search.found, []
        for shape in (shape for shape in absent if shape not in sound):
            word = teacher.member_outside(ForbidAR(space.alphabet, (shape.ar,)))
            if word is None:
                sound.add(shape)
            else:
                words.append(word)
        if not words:
            return Taught(absent, [skeleton for skeleton in known if known[skeleton]], members)


def _absent(search: _Search) -> list[Shape]:
    space, seen, pending = search.space, {Shape()}, [Shape()]
    while pending:
        for skeleton in space.larger(pending.pop()):
            if skeleton not in seen:
                seen.add(skeleton)
                if search.attested(skeleton):
                    pending.append(skeleton)
    return [Shape(melody, *each[1:]) for each in seen for melody in search.lacked.get(each, ())]


class _Search:
    """All the melodies of a skeleton are tried at once, so that many tones cost little more."""

    def __init__(self, space: Space, corpus: Corpus, known: Mapping[Shape, set[Word]]) -> None:
        """`known` is what earlier words have attested."""
        self.space, self._corpus, self._known, self._tried = space, corpus, known, 0
        self._tones = space.alphabet.tones.names
        self._repeatable = {tone for tone in self._tones if may_repeat(space.alphabet, tone)}
        self.found: dict[Shape, set[Word]] = {Shape(): {()}}
        self.lacked: dict[Shape, set[Word]] = {}  # though each smaller factor is attested

    def attested(self, skeleton: Shape) -> set[Word]:
        if skeleton not in self.found:
            plausible = self._plausible(skeleton)
            self._tried += len(plausible) or 1
            limits.within(self._tried, limits.SHAPES, "AR factors to try")
            known = self._known.get(skeleton, set())
            found = known | self._corpus.melodies(skeleton, plausible - known)
            self.found[skeleton] = found
            self.lacked[skeleton] = plausible - found
        return self.found[skeleton]

    def _plausible(self, skeleton: Shape) -> set[Word]:
        """The melodies with which each smaller factor is attested."""
        same: list[set[Word]] = []
        shorter: list[tuple[slice, set[Word]]] = []
        for smaller in self.space.smaller(skeleton):
            size = len(smaller.tones)
            if not (found := self.attested(Shape(placeholders(size), *smaller[1:]))):
                return set()
            if size == len(skeleton.tones):
                same.append(found)
            elif size:
                first = skeleton.tones.index(smaller.tones[0])
                shorter.append((slice(first, first + size), found))
        melodies = set.intersection(*same) if same else self._extended(len(skeleton.tones) - 1)
        for part, found in shorter:
            melodies = {melody for melody in melodies if melody[part] in found}
        return melodies

    def _extended(self, size: int) -> set[Word]:
        """The attested melodies of this size with one more tone, as far as the OCP allows."""
        melodies = self.attested(Shape(placeholders(size)))
        limits.within(len(melodies) * len(self._tones), limits.SHAPES, "AR factors to try")
        return {
            (*melody, tone)
            for melody in melodies
            for tone in self._tones
            if melody[-1:] != (tone,) or tone in self._repeatable
        }
