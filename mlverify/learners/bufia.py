"""Bottom-up factor inference (Chandlee et al. 2019) over ARs (Li 2025)."""

from functools import cache

from mlverify.learners.corpus import Corpus
from mlverify.learners.shapes import Shape, Space, placeholders
from mlverify.learners.teachers import Teacher
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.melody import may_repeat
from mlverify.model.pattern import ForbidAR


def bufia(space: Space, teacher: Teacher) -> list[Shape]:
    """The absent factors of the space that contain no other absent one, smallest first."""
    if isinstance(teacher, Corpus):
        return _absent(space, teacher)
    # A pattern is slow to ask, so learn from some members and add any that the result rejects.
    words, sound = dict.fromkeys(teacher.some_members()), set[Shape]()
    while True:
        absent, size = _absent(space, Corpus(space.alphabet, list(words))), len(words)
        for shape in (shape for shape in absent if shape not in sound):
            word = teacher.member_outside(ForbidAR(space.alphabet, (shape.ar,)))
            if word is None:
                sound.add(shape)
            else:
                words[word] = None
        if len(words) == size:
            return absent


def _absent(space: Space, corpus: Corpus) -> list[Shape]:
    search = _Search(space, corpus)
    seen, pending = {Shape()}, [Shape()]
    while pending:
        for skeleton in space.larger(pending.pop()):
            if skeleton not in seen:
                seen.add(skeleton)
                if search.attested(skeleton):
                    pending.append(skeleton)
    absent = [Shape(melody, *each[1:]) for each in seen for melody in search.lacked.get(each, ())]
    order = cache(space.alphabet.tones.simplest)
    return sorted(
        absent, key=lambda s: (len(s.tones) + len(s.tbus), len(s.lines), order(s.tones), s)
    )


class _Search:
    """All the melodies of a skeleton are tried at once, so that many tones cost little more."""

    def __init__(self, space: Space, corpus: Corpus) -> None:
        self._space, self._corpus, self._tried = space, corpus, 0
        self._tones = space.alphabet.tones.names
        self._repeatable = {tone for tone in self._tones if may_repeat(space.alphabet, tone)}
        self._attested: dict[Shape, set[Word]] = {Shape(): {()}}
        self.lacked: dict[Shape, set[Word]] = {}  # though each smaller factor is attested

    def attested(self, skeleton: Shape) -> set[Word]:
        if skeleton not in self._attested:
            plausible = self._plausible(skeleton)
            self._tried += len(plausible) or 1
            limits.within(self._tried, limits.SHAPES, "AR factors to try")
            found = self._attested[skeleton] = self._corpus.melodies(skeleton, plausible)
            self.lacked[skeleton] = plausible - found
        return self._attested[skeleton]

    def _plausible(self, skeleton: Shape) -> set[Word]:
        """The melodies with which each smaller factor is attested."""
        same: list[set[Word]] = []
        shorter: list[tuple[slice, set[Word]]] = []
        for smaller in self._space.smaller(skeleton):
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
