"""Each variety's constraints, with their violations in the others."""

from collections.abc import Mapping
from functools import cache

from mlverify.learners.corpus import Corpus
from mlverify.learners.learn import from_forms
from mlverify.learners.settings import Learning
from mlverify.learners.significance import candidates
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.constraints import Constraint
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.tallies import Gap, Variety, Violators
from mlverify.tallies.crosstab import by_the_margins, p_of
from mlverify.tallies.forms import by_word

EXAMPLES = 2


def varieties(
    lists: Mapping[str, Lexicon], alphabet: Alphabet, settings: Learning
) -> tuple[Variety, ...]:
    """Each is learned over the symbols of all, so that a tone which it lacks is a constraint."""
    entries = {name: by_word(lexicon.counted) for name, lexicon in lists.items()}
    holders: dict[Word, list[tuple[str, list[Entry]]]] = {}
    for name, own in entries.items():
        for word, forms in own.items():
            holders.setdefault(word, []).append((name, forms))
    pooled = Corpus(alphabet, alphabet.sorted(holders))
    total = sum(len(lexicon.counted) for lexicon in lists.values())

    @cache
    def violators(constraint: Constraint) -> list[Violators]:
        limits.tick()
        found: dict[str, list[Entry]] = {name: [] for name in lists}
        for word in pooled.violators(constraint, settings.exempt):
            for name, forms in holders[word]:
                found[name] += forms
        return [Violators(v, len(f), tuple(f[:EXAMPLES])) for v, f in found.items() if f]

    def variety(name: str) -> Variety:
        counts = {word: len(forms) for word, forms in entries[name].items()}
        learned, size = from_forms(alphabet, counts, settings), sum(counts.values())
        tests = candidates(learned) * len(lists)

        def gap(constraint: Constraint) -> Gap:
            everywhere = violators(constraint)
            others = tuple(each for each in everywhere if each.variety != name)
            tolerated = sum(each.count for each in everywhere if each.variety == name)
            expected = by_the_margins(sum(each.count for each in everywhere), size, total)
            p = p_of(tolerated, expected, tests) if tolerated < expected.mean else 1.0
            return Gap(constraint, others, expected.mean, p)

        gaps = sorted(map(gap, learned.constraints), key=lambda each: -each.count)
        return Variety(name, size, tuple(gaps))

    return tuple(map(variety, lists))
