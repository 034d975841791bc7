"""A sample for the learners to which a word teaches just its own factors."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cache

from mlverify.automata.kernel.dfa import DFA
from mlverify.learners.ar_index import ARIndex
from mlverify.learners.bufia import by_counterexamples
from mlverify.learners.shapes import Space
from mlverify.learners.teachers import EveryMember
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Word
from mlverify.model.views import SUBSTRING, State, View, Windows

# The state of the automaton, that of the view, and the part of a factor that has been read.
Node = tuple[int, State, Word]
Ranks = str  # a word with a character for each symbol, so that it is quick to compare


def covering(dfa: DFA, windows: Windows, known: Sequence[Word]) -> list[Word]:
    """The simplest member with each factor that the known words lack, less those not needed."""
    alphabet = dfa.alphabet
    # Each symbol counts too: a learner rejects those that it has never seen.
    sizes = {(SUBSTRING, 1)} | {
        (view, size)
        for view, k in windows
        for size in range(max(k, 1) if view.contiguous else 1, k + 1)
    }

    def factors(word: Word) -> set[tuple[str, Word]]:
        return {(view.kind, f) for view, k in sizes for f in view.factors(alphabet, word, k)}

    shown = Counter(factor for word in known for factor in factors(word))
    firsts = {
        word
        for view, k in sizes
        for factor, word in _simplest_members(dfa, view, k).items()
        if (view.kind, factor) not in shown
    }
    limits.within(len(firsts), limits.SAMPLE, "words in a sample")
    spelt = (tuple([alphabet.names[ord(rank)] for rank in word]) for word in firsts)
    return _needed({word: factors(word) for word in alphabet.sorted(spelt)}, shown)


def covering_ars(space: Space, teacher: EveryMember, known: Sequence[Word]) -> list[Word]:
    """The same for AR factors, among the members from which BUFIA learns the pattern."""
    alphabet, (_, skeletons, members) = space.alphabet, by_counterexamples(space, teacher)

    def holders(words: Sequence[Word]) -> Iterator[tuple[Hashable, int]]:
        """Each symbol and each factor, with the number of each word that has it."""
        yield from ((symbol, number) for number, word in enumerate(words) for symbol in word)
        index = ARIndex(alphabet, words)
        for skeleton, shape in enumerate(skeletons):
            limits.tick()
            for melody, number in index.melodies_with_words(shape):
                yield (skeleton, melody), number

    shown = Counter(factor for factor, _ in holders(known))
    members = alphabet.sorted({*members, *covering(teacher.dfa, (), ())})
    firsts: dict[Hashable, int] = {}
    for factor, number in holders(members):
        if factor not in shown and number < firsts.get(factor, len(members)):
            firsts[factor] = number
    words = [members[number] for number in sorted(set(firsts.values()))]
    limits.within(len(words), limits.SAMPLE, "words in a sample")
    taught = {word: set[Hashable]() for word in words}
    for factor, number in holders(words):
        taught[words[number]].add(factor)
    return _needed(taught, shown)


def _needed[Factor](taught: Mapping[Word, set[Factor]], shown: Counter[Factor]) -> list[Word]:
    """Drop each word in turn if the others, or the known ones, show all its factors."""
    shown.update(factor for some in taught.values() for factor in some)
    needed = []
    for word, some in taught.items():
        if 1 in map(shown.__getitem__, some):
            needed.append(word)
        else:
            shown.subtract(some)
    return needed


def _simplest_members(dfa: DFA, view: View, k: int) -> dict[Word, Ranks]:
    """For each factor of this size: the simplest way to an arc that completes it, and onward."""
    rank = {name: chr(number) for name, number in dfa.alphabet.rank.items()}
    onward = cache(lambda state: "".join(map(rank.__getitem__, dfa.completion(state) or ())))
    members: dict[Word, Ranks] = {}

    def offer(factor: Word, word: Ranks) -> None:
        best = members.setdefault(factor, word)
        if (len(word), word) < (len(best), best):
            members[factor] = word

    def read(part: Word, written: Word, word: Ranks) -> Word:
        """Offer the word for each factor that is completed, and give what is left open."""
        for symbol in written:
            if len(part := (*part, symbol)) == k:
                offer(part, word)
                part = part[1:]
        return part

    opening: Word = (START,) if view.contiguous and k > 1 else ()
    level: dict[Node, Ranks] = {} if dfa.is_empty else {(0, None, opening): ""}
    reached = set(level)
    while level:
        following: dict[Node, Ranks] = {}
        for (state, seen, part), word in level.items():
            limits.within(len(members), 2 * limits.SAMPLE, "factors that a sample must show")
            limits.within(len(reached) + len(following), limits.STATES, "automaton states")
            if view.contiguous and dfa.is_final(state):
                offer((*part, END), word)
            for symbol in dfa.alphabet:
                if (after := dfa.step(state, symbol.name)) == dfa.sink:
                    continue
                longer, (written, now) = word + rank[symbol.name], view.step(seen, symbol)
                rest = read(part, written, longer + onward(after))
                for left in (rest,) if view.contiguous else (rest, part):  # it may skip a symbol
                    if (node := (after, now, left)) not in reached:
                        following[node] = min(following.get(node, longer), longer)
        reached.update(level := following)
    return members
