"""Subsequential: the output can be written in one pass, holding back a bounded amount of it.

A map is subsequential iff it has finitely many tails. On the transducer, by Choffrut (1977): no two
runs on one input drift apart as they go round a loop.
"""

from itertools import count

from mlverify.classes.maps.subject import SHOWN, MapSubject
from mlverify.model import limits
from mlverify.model.alphabet import common_prefix
from mlverify.model.derivation import Contrast, Example
from mlverify.model.errors import require
from mlverify.model.family import Family, Pump, word_at


def against_subsequential(subject: MapSubject) -> Contrast | None:
    if subject.drift is None:
        return None
    start, loop, endings = subject.drift
    families: tuple[Family, ...] = tuple((*start, Pump(loop), *ending) for ending in endings)

    def examples(n: int) -> list[Example]:
        """Marked where the inputs differ, and from where the outputs do."""
        words = [word_at(family, n) for family in families]
        outputs = list(map(subject.apply, words))
        require(None not in outputs, "each word of the families has an output")
        shared = len(common_prefix(*(output or () for output in outputs)))
        return [
            Example(
                word,
                output,
                range(len(word) - len(end), len(word)),
                range(shared, len(output or ())),
            )
            for word, output, end in zip(words, outputs, endings, strict=True)
        ]

    def apart(n: int) -> int:
        return sum(len(example.in_output) for example in examples(n))

    # The drift can first have to use up a delay that the start has left.
    for least in count(1):
        limits.within(least * len(loop), limits.WORD, "symbols in a family")
        if all(apart(n) < apart(n + 1) for n in range(least, least + SHOWN + 1)):
            break
    near, far = ("start", "end") if subject.from_right else ("end", "start")
    why = (
        f"The two inputs differ only at the {near}, yet as n grows their outputs part ever further "
        f"from it. A pass from the {far} would have to hold back more than any bound allows."
    )
    return subject.contrast(families, least, why, examples(max(least, SHOWN)))
