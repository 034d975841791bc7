"""What one variety has where another has a given melody or tone, concept by concept."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from itertools import combinations, product

from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Entry, Lexicon, caseless
from mlverify.model.tallies import Correspondence, Pairing
from mlverify.tallies.crosstab import by_the_margins, p_of
from mlverify.tallies.forms import spelt_melody

Concepts = dict[str, dict[Word, Entry]]  # each with its tone strings, and a form for each
Both = tuple[dict[Word, Entry], dict[Word, Entry]]  # one concept in two varieties
Pair = tuple[str, str]


def _concepts(lexicon: Lexicon) -> Concepts:
    """By the last column that was asked for. A row that leaves it empty is paired with none."""
    found: Concepts = {}
    for entry in lexicon.read:
        if entry.values[-1] and entry.tones:
            found.setdefault(caseless(entry.values[-1]), {}).setdefault(entry.tones, entry)
    return found


def pairings(lists: Mapping[str, Lexicon], alphabet: Alphabet) -> tuple[Pairing, ...]:
    """Of each two varieties that share a concept."""
    concepts = {name: _concepts(lexicon) for name, lexicon in lists.items()}
    strings: Counter[str] = Counter()
    work = 0
    for own in concepts.values():
        for concept, words in own.items():
            work += strings[concept] * len(words)
            strings[concept] += len(words)
    limits.within(work, limits.PAIRED, "pairs of forms")
    melody_of = cache(partial(spelt_melody, alphabet))

    @cache
    def tbus(word: Word) -> list[str]:
        return [word[at] for at in alphabet.tbus(word)]

    def melodies(left: Word, right: Word) -> Iterable[Pair]:
        return [(melody_of(left), melody_of(right))]

    def tones(left: Word, right: Word) -> Iterable[Pair]:
        equally_long = len(tbus(left)) == len(tbus(right))
        return zip(tbus(left), tbus(right), strict=True) if equally_long else ()

    found = []
    for (left, ours), (right, theirs) in combinations(concepts.items(), 2):
        if shared := [(words, theirs[c]) for c, words in ours.items() if c in theirs]:
            kinds = _kinds(shared)
            whole, parts = _correspondences(kinds, melodies), _correspondences(kinds, tones)
            found.append(Pairing(left, right, len(shared), whole, parts))
    return tuple(found)


def _kinds(shared: list[Both]) -> list[tuple[Both, int]]:
    """One concept for all that have the same tone strings, and their number."""
    alike: dict[tuple[tuple[Word, ...], ...], list[Both]] = {}
    for both in shared:
        alike.setdefault((tuple(both[0]), tuple(both[1])), []).append(both)
    kinds = [(concepts[0], len(concepts)) for concepts in alike.values()]
    return sorted(kinds, key=lambda kind: min(map(len, kind[0][0])))  # short examples are clearest


def _correspondences(
    kinds: list[tuple[Both, int]],
    aligned: Callable[[Word, Word], Iterable[Pair]],
) -> tuple[Correspondence, ...]:
    """A concept counts once for each correspondence that its forms show."""
    counts: Counter[Pair] = Counter()
    examples: dict[Pair, tuple[Entry, Entry]] = {}
    for (ours, theirs), concepts in kinds:
        limits.tick()
        shown = set()
        for left, right in product(ours, theirs):
            for pair in aligned(left, right):
                shown.add(pair)
                if pair not in examples:
                    examples[pair] = ours[left], theirs[right]
        counts.update(dict.fromkeys(shown, concepts))
    rows, columns, total = Counter[str](), Counter[str](), counts.total()
    for (row, column), count in counts.items():
        rows[row] += count
        columns[column] += count

    def correspondence(pair: Pair) -> Correspondence:
        expected = by_the_margins(rows[pair[0]], columns[pair[1]], total)
        p = p_of(counts[pair], expected, 2 * len(rows) * len(columns))
        forms = examples[pair]
        return Correspondence(*pair, counts[pair], expected.mean, p, forms[0].values[-1], forms)

    return tuple(map(correspondence, sorted(counts, key=lambda pair: (-counts[pair], pair))))
