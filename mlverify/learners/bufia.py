"""Bottom-up factor inference (Chandlee et al. 2019) over ARs (Li 2025)."""

from functools import cache

from mlverify.learners.corpus import Corpus
from mlverify.learners.shapes import Shape, Space
from mlverify.learners.teachers import Teacher
from mlverify.model import limits
from mlverify.model.pattern import ForbidAR
from mlverify.model.views import SUBSTRING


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
    attested = cache(lambda shape: corpus.has(SUBSTRING, shape) or shape == Shape())
    seen, pending, absent = {Shape()}, [Shape()], []
    while pending:
        limits.within(len(seen), limits.SHAPES, "AR factors to try")
        for shape in space.larger(pending.pop()):
            if shape not in seen:
                seen.add(shape)
                if attested(shape):
                    pending.append(shape)
                elif all(map(attested, space.smaller(shape))):
                    absent.append(shape)
    order = space.alphabet.tones.simplest
    return sorted(
        absent, key=lambda s: (len(s.tones) + len(s.tbus), len(s.lines), order(s.tones), s)
    )
