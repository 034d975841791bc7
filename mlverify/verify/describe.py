"""A pattern at a glance."""

from dataclasses import replace
from itertools import islice, product

from mlverify.automata.compile import to_dfa
from mlverify.automata.views import melodies
from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.definitions import mldy
from mlverify.model.errors import require
from mlverify.model.findings import Description
from mlverify.model.membership import accepts
from mlverify.model.pattern import Listed, Named, Not, Pattern, finite_state, obstacle, taught_up_to
from mlverify.model.reading import for_the_forms_read
from mlverify.model.unread import doubt, notes_on_lists
from mlverify.verify.compare import word_only_in
from mlverify.verify.engines import Options
from mlverify.verify.redundancy import Anatomy

FEW = 10
LENGTHS = 12

Text = tuple[str, str]  # the alphabet and the pattern, as a spec writes them


def describe(pattern: Named, text: Text, options: Options) -> Description:
    if finite_state(pattern):
        found = _finite_state(pattern, text)
    else:
        found = _counted(pattern, text, options)
    found = replace(found, notes=(*found.notes, *notes_on_lists(pattern)))
    if lists := set(doubt(pattern).either):
        caveat = for_the_forms_read(sum(r.read for r in lists), sum(len(r.unread) for r in lists))
        found = replace(found, notes=(*found.notes, f"All this holds {caveat}."))
    if taught := taught_up_to(pattern):
        note = f"A grammar here was learned from the members up to length {taught} only."
        return replace(found, notes=(*found.notes, note))
    return found


def _finite_state(pattern: Named, text: Text) -> Description:
    dfa = to_dfa(pattern)
    members, others, tunes = (
        tuple(islice(machine.words(), FEW)) for machine in (dfa, dfa.outside(), melodies(dfa))
    )
    require(all(accepts(pattern, word) for word in members), "the members are members")
    require(not any(accepts(pattern, word) for word in others), "the non-members are not")
    states, counts = len(dfa.live), tuple(dfa.counts(LENGTHS)[1:])
    found = Description(
        pattern.name, pattern.alphabet, *text, members, others, tunes, states, counts
    )
    anatomy = Anatomy(pattern)
    if len(anatomy.constraints) > limits.EXPLAINED:
        note = f"With over {limits.EXPLAINED} constraints, they are not looked into one by one."
        return replace(found, notes=(note,))
    if not members:
        return replace(found, clash=anatomy.clash() if anatomy.constraints else ())
    return replace(found, constraints=tuple(anatomy.supports()))


def _counted(pattern: Named, text: Text, options: Options) -> Description:
    alphabet = pattern.alphabet

    def first(of: Pattern) -> tuple[Word, ...]:
        words: list[Word] = []
        while len(words) < FEW and (
            word := word_only_in(of, Listed(alphabet, frozenset(words)), options)
        ):
            require(accepts(of, word), "z3's word is on the side that it says")
            words.append(word)
        return tuple(words)

    members, others = first(pattern), first(Not(alphabet, pattern))
    tunes = tuple(sorted({mldy(alphabet, word) for word in members}, key=alphabet.tones.simplest))
    counts = tuple(
        sum(accepts(pattern, word) for word in product(alphabet.names, repeat=size))
        for size in range(1, LENGTHS + 1)
        if len(alphabet.names) ** size <= 600
    )
    note = (
        f"Words were sought up to length {options.length(0, pattern)} only, "
        f"as {obstacle(pattern)}. The melodies are those of the members shown."
    )
    return Description(
        pattern.name, alphabet, *text, members, others, tunes, None, counts, notes=(note,)
    )
