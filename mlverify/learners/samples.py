"""Words worth eliciting: those that teach a pattern, and those that tell two apart."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from mlverify.automata.compile import to_dfa
from mlverify.learners.covering import covering, covering_ars
from mlverify.learners.learn import tightest
from mlverify.learners.learned import space_of, windows_of
from mlverify.learners.settings import Learning
from mlverify.learners.smallest import sized_for
from mlverify.learners.strings import seen
from mlverify.learners.teachers import EveryMember
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.constraints import conjuncts, grammar_of
from mlverify.model.errors import require
from mlverify.model.findings import Sample
from mlverify.model.membership import accepts
from mlverify.model.pattern import (
    Listed,
    Named,
    Pattern,
    both,
    finite_state,
    joint_alphabet,
    named,
)
from mlverify.model.questions import EQUIVALENCE, INCLUSION
from mlverify.model.unread import doubt, notes_on_lists
from mlverify.verify.compare import compare, word_only_in
from mlverify.verify.engines import Options
from mlverify.verify.reasons import explained


def teaching_sample(
    pattern: Named, settings: Learning, given: set[str], known: Listed | None, options: Options
) -> Sample:
    """Members from which the learner reaches the pattern, beside those of the known list."""
    settings, placed, _ = sized_for(pattern, settings, given, options)
    alphabet = pattern.alphabet
    best = cache(lambda: tightest(pattern, settings, options.bound).pattern)  # from all the members
    if not finite_state(pattern):
        best()  # it refuses a pattern that has no member up to the bound
    listed = known.alphabet.sorted(known.words) if known else []
    base = [word for word in listed if accepts(pattern, word)]

    def learned(words: list[Word]) -> Pattern:
        """As from a file, where a symbol that never occurs is unknown."""
        used = {symbol for word in (*base, *words) for symbol in word}
        own = Listed(
            Alphabet(tuple(s for s in alphabet if s.name in used)), frozenset((*base, *words))
        )
        tier = settings.tier and tuple(symbol for symbol in settings.tier if symbol in used)
        return tightest(own, replace(settings, tier=tier)).pattern if used else own

    def lacking(words: list[Word]) -> Word | None:
        grammar = learned(words)
        if (rejected := word_only_in(pattern, grammar, options)) is not None:
            return rejected
        if settings.learner == "tier-strictly-local" and word_only_in(grammar, best(), options):
            # The learner has not found the tier yet, and any further member may help.
            return word_only_in(pattern, Listed(alphabet, frozenset((*base, *words))), options)
        return None

    if not finite_state(pattern):
        words = _one_by_one(lacking)
    elif settings.learner == "ar":
        words = covering_ars(space_of(settings, alphabet), EveryMember(pattern), base)
    elif settings.induces_tier or settings.exempt:
        # A word then teaches more, or less, than its own factors.
        factors = seen(EveryMember(pattern), settings.k)  # about one word is needed for each
        limits.within(len(factors), limits.ONE_BY_ONE, "factors that are taught one by one")
        words = _one_by_one(lacking)
    else:
        words = covering(to_dfa(pattern), windows_of(settings), base)

    grammar = named("the learned grammar", learned(words))
    same = compare(grammar, pattern, True, options)
    checks = [placed] if placed is not None and placed.holds is False else []
    checks.append(same.answering(EQUIVALENCE, f"the learner reaches {pattern.name}"))
    set_aside = len(base) < len(listed)
    if known and (set_aside or doubt(known).either):  # an unread form may lie outside, too
        fits = compare(named("the list", known), pattern, False, options)
        about = f"the list is within {pattern.name}"
        if set_aside:
            about += " (words outside it were set aside)"
        checks.insert(0, fits.answering(INCLUSION, about))
    return Sample(
        pattern.name,
        alphabet,
        settings.learner,
        settings.parameters,
        tuple(alphabet.sorted(words)),
        known.lexicon if known else None,
        checks=tuple(checks),
        notes=tuple(notes_on_lists(pattern)),
    )


def _one_by_one(lacking: Callable[[list[Word]], Word | None]) -> list[Word]:
    """Add the simplest member that the learner still needs, then drop what it can do without."""
    words: list[Word] = []
    while (word := lacking(words)) is not None:
        words.append(word)
        limits.within(len(words), limits.SAMPLE, "words in a sample")
    for spare in list(words):
        if lacking(rest := [word for word in words if word != spare]) is None:
            words = rest
    return words


def deciding_sample(left: Named, right: Named, options: Options) -> Sample:
    """For each constraint, or other part, of either rival: a word of the other that it rejects."""
    alphabet = joint_alphabet(left, right)
    found: dict[Word, Named] = {}
    for accepting, rejecting in ((left, right), (right, left)):
        constraints, others = conjuncts(rejecting)
        parts = [*(grammar_of(rejecting.alphabet, [c]) for c in constraints), *others]
        shared = []
        for part in parts or [rejecting]:
            if (word := word_only_in(accepting, part, options)) is not None:
                shared.append((part, word))
        for part, word in shared:
            # A word that breaks this part alone tests it best.
            rest = both(accepting, *(other for other, _ in shared if other is not part))
            alone = word_only_in(rest, part, options) if len(shared) <= 30 else None
            if alone or not any(
                by is rejecting and not accepts(part, w) for w, by in found.items()
            ):
                found[alone or word] = rejecting
    judgements = tuple(explained(found[w], w, alphabet) for w in alphabet.sorted(found))
    for word, rejecting in found.items():
        accepting = left if rejecting is right else right
        require(accepts(accepting, word) and not accepts(rejecting, word), "the rivals disagree")
    subject = f"{left.name} and {right.name}"
    if judgements:
        notes = tuple(notes_on_lists(left, right))
        return Sample(subject, alphabet, disagreements=judgements, notes=notes)
    same = compare(left, right, True, options)
    return Sample(
        subject,
        alphabet,
        checks=(same.answering(EQUIVALENCE, f"{subject} are equivalent"),),
    )
