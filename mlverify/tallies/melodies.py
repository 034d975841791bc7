"""Each melody of a list with its count, and how melodies vary with length or with a column."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import chain, islice, zip_longest

from mlverify.learners.chance import Frequencies, positional_frequencies
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.melody import OpenTone, grow
from mlverify.model.tallies import LENGTH, Crosstab, MelodyCount, Shape
from mlverify.tallies.crosstab import Expectation, Observation, Tally, commonest_first
from mlverify.tallies.forms import by_word, spelt_melody

EXAMPLES = 3


def melody_counts(lexicon: Lexicon) -> tuple[MelodyCount, ...]:
    alphabet, entries = lexicon.alphabet, by_word(lexicon.counted)
    words_of: dict[str, list[Word]] = {}
    totals: Counter[str] = Counter()
    for word in sorted(alphabet.sorted(entries), key=lambda word: -len(entries[word])):
        melody = spelt_melody(alphabet, word)
        words_of.setdefault(melody, []).append(word)
        totals[melody] += len(entries[word])

    def shape(word: Word) -> Shape:
        forms = entries[word]
        return Shape(alphabet.spell(word), len(alphabet.tbus(word)), len(forms), forms[0])

    def counted(melody: str, count: int) -> MelodyCount:
        limits.tick()
        words = words_of[melody]
        shapes = sorted(map(shape, words), key=lambda each: each.length)
        examples = _one_of_each([entries[word] for word in words[:EXAMPLES]], lexicon.spelt)
        return MelodyCount(melody, count, count / len(lexicon.counted), examples, tuple(shapes))

    return tuple(counted(*each) for each in commonest_first(totals).items())


def _one_of_each(shapes: list[list[Entry]], spelt: bool) -> tuple[Entry, ...]:
    """A second form of one shape adds nothing if the forms are only tone strings."""
    if not spelt:
        return tuple(forms[0] for forms in shapes)
    in_turn = chain.from_iterable(zip_longest(*shapes))
    return tuple(islice(filter(None, in_turn), EXAMPLES))


def by_group(
    by: str, groups: Mapping[str, Lexicon], alphabet: Alphabet, in_order: bool
) -> Crosstab:
    """A form counts once in each group that has it. Its length is the control."""
    tally, melody_of = Tally(), cache(partial(spelt_melody, alphabet))
    for group, lexicon in groups.items():
        limits.tick()
        for word, forms in by_word(lexicon.counted).items():
            observation = Observation(melody_of(word), group, len(alphabet.tbus(word)))
            tally.add(observation, forms[0], len(forms))
    return tally.crosstab(by, list(groups) if in_order else ())


def by_length(lexicon: Lexicon) -> Crosstab:
    """The control is the learners' baseline, which draws the tone of each TBU independently."""
    alphabet, entries, tally = lexicon.alphabet, by_word(lexicon.counted), Tally()
    counts = {word: len(forms) for word, forms in entries.items()}
    # By their TBUs, and then by their symbols, among which may be floating tones and boundaries.
    words: dict[int, dict[int, list[Word]]] = {}
    for word, forms in entries.items():
        length = len(alphabet.tbus(word))
        words.setdefault(length, {}).setdefault(len(word), []).append(word)
        tally.add(
            Observation(spelt_melody(alphabet, word), str(length), None), forms[0], len(forms)
        )

    @cache
    def baselines(length: int) -> list[tuple[int, list[Frequencies]]]:
        return [
            (
                sum(map(counts.__getitem__, alike)),
                positional_frequencies(alphabet, [w for w in alike for _ in range(counts[w])]),
            )
            for alike in words[length].values()
        ]

    def control(melody: str, length: str) -> Expectation:
        tones, parts = alphabet.tones.split(melody), baselines(int(length))
        mean = sum(forms * _probability(alphabet, tones, positions) for forms, positions in parts)
        return Expectation(mean, sum(forms for forms, _ in parts))

    return tally.crosstab(LENGTH, list(map(str, sorted(words))), control)


def _probability(alphabet: Alphabet, melody: Word, positions: Sequence[Frequencies]) -> float:
    """That a word has this melody, if its symbols are drawn with these frequencies."""
    reached: dict[tuple[int, OpenTone], float] = {(0, None): 1.0}  # so many tones of it are there
    for frequencies in positions:
        before, reached = reached, {}
        for (done, open_tone), odds in before.items():
            for name, frequency in frequencies.items():
                growth, still_open = grow(open_tone, alphabet[name])
                end = done + len(growth.added)
                if melody[done:end] == growth.added:
                    reached[end, still_open] = reached.get((end, still_open), 0) + odds * frequency
    return sum(odds for (done, _), odds in reached.items() if done == len(melody))
