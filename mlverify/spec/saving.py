"""A learned grammar as a spec, with the claims by which z3 can verify it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from mlverify.learners.corpus import Corpus
from mlverify.learners.learned import Learned, assembled
from mlverify.learners.settings import spelt
from mlverify.learners.shapes import Shape
from mlverify.learners.support import generalisations, supports
from mlverify.learners.teachers import distinct_words, word_list
from mlverify.model import limits
from mlverify.model.errors import require
from mlverify.model.findings import Grammar, Support
from mlverify.model.lazy import mapped
from mlverify.model.pattern import Listed, Named, Pattern, finite_state, taught_up_to, walk
from mlverify.model.questions import INCLUSION, Comparison
from mlverify.model.sizes import Bound
from mlverify.model.unread import notes_on_lists
from mlverify.model.verdict import Answer, Verdict
from mlverify.model.views import SUBSTRING
from mlverify.spec.printer import as_spec, comment, quoted
from mlverify.spec.spelling import ar_text, word_text
from mlverify.verify.engines import Options, answer
from mlverify.verify.membership import accepted

MOST_DATA = 100_000  # symbols; a larger list is left out, so that the spec stays small


def learned_grammar(source: Named, learned: Learned, options: Options, evidence: bool) -> Grammar:
    """What `learn` reports: the constraints, their evidence and checks if wanted, and the spec."""
    settings = learned.settings
    found = Grammar(
        source.name,
        "learn",
        settings.learner,
        settings.parameters,
        learned.pattern.alphabet,
        mapped(Support, learned.constraints),
        smallest=learned.smallest,
        notes=learned.notes,
    )
    if not evidence and not learned.taught_up_to:  # a bounded result must say so
        found = replace(found, notes=(*found.notes, *notes_on_lists(source)))
        return _with_spec(found, learned.pattern, "data", source, data=None)
    with limits.time_limit(options.timeout):
        return _with_evidence(found, source, learned, options)


def _with_evidence(found: Grammar, source: Named, learned: Learned, options: Options) -> Grammar:
    settings, alphabet, listed = learned.settings, found.alphabet, word_list(source)
    evidence, notes = supports(learned, listed)
    data: Pattern | None = source
    about = "the grammar accepts its data"
    if listed:
        tolerated = evidence if settings.tolerate else ()
        exceptions = {entry.tones for support in tolerated for entry in support.exceptions}
        words = distinct_words(listed)
        if exceptions:
            words = [word for word in words if tuple(word) not in exceptions]
        covered = all(accepted(learned.pattern, words))
        require(covered or settings.learner == "maxent", "a learned grammar accepts its data")
        if exceptions:
            about += ", but for the exceptions"
        check = replace(answer(lambda: Verdict(covered, ("direct",)), options, listed), notes=())
        kept = frozenset(map(tuple, words)) if sum(map(len, words)) <= MOST_DATA else None
        data = None if kept is None else Listed(alphabet, kept, reading=listed.reading)
    else:
        check = answer(partial(_accepts_members, source, learned), options, source)
    notes += notes_on_lists(source) if not (listed and listed.lexicon) else []
    if learned.taught_up_to and not taught_up_to(source):
        notes.append(f"It was learned from the members up to length {learned.taught_up_to} only.")
    found = replace(
        found,
        constraints=evidence,
        lexicon=listed.lexicon if listed else None,
        checks=(check.answering(INCLUSION, about),),
        notes=(*learned.notes, *notes),
    )
    general = _most_general(learned) if settings.learner == "ar" and not settings.minimise else ()
    return _with_spec(found, learned.pattern, "data", source, data, general)


def _accepts_members(source: Pattern, learned: Learned) -> Verdict:
    assert not isinstance(learned.teacher, Corpus)
    missed = learned.teacher.member_outside(learned.pattern)
    require(missed is None, "a learned grammar accepts its data")
    if finite_state(source):
        return Verdict(True, ("automata",))
    return Verdict(True, ("smt",), Bound(length=learned.taught_up_to or 0))


def written_grammar(source: Named, found: Grammar) -> Grammar:
    """What `grammar` reports, with its spec."""
    constraints = [support.constraint for support in found.constraints]
    grammar = assembled(found.alphabet, constraints, found.parameters.get("exempt", 0))
    return _with_spec(found, grammar, "source", source, source)


def _with_spec(
    found: Grammar,
    grammar: Pattern,
    name: str,
    source: Pattern,
    data: Pattern | None,
    more: Iterable[str] = (),
) -> Grammar:
    """The checks that held become claims about `data`, the source as the spec is to give it.

    The grammar comes last, so the file can stand for it.
    """
    patterns, claims = {"grammar": grammar}, list[str]()
    if data and _symbols_listed(data) <= MOST_DATA:
        claims = list(_claims(found.checks, name))
        patterns = ({name: data} if claims else {}) | patterns
    title = f"A grammar for {found.subject}: {found.kind}, {spelt(found.parameters)}."
    heading = dict.fromkeys([title, *notes_on_lists(source), *found.notes])
    parts = [comment("\n".join(heading)), as_spec(patterns, found.alphabet), *claims, *more]
    return replace(found, spec="\n".join(parts).rstrip() + "\n")


def _symbols_listed(pattern: Pattern) -> int:
    lists = (part for part in walk(pattern) if isinstance(part, Listed))
    return sum(len(word) for part in lists for word in part.words)


def _claims(checks: Iterable[Answer], name: str) -> Iterator[str]:
    for check in checks:
        if check.holds and isinstance(check.question, Comparison):
            relation = "==" if check.question.both_ways else "<="
            claim = f"claim {quoted(check.subject)}: {name} {relation} grammar"
            if check.bound and check.bound.length is not None:
                claim += f" up to {check.bound.length}"
            yield claim


def _most_general(learned: Learned) -> Iterator[str]:
    """Whichever way a constraint is made more general, it bans a word of the data."""
    data = learned.teacher
    if not isinstance(data, Corpus) or len(learned.constraints) > limits.EXPLAINED:
        return
    for number, constraint in enumerate(learned.constraints, 1):
        label = quoted(f"constraint {number} cannot be more general")
        for shape in generalisations(learned, constraint):
            assert isinstance(shape, Shape)
            word = word_text(data.alphabet, next(data.simplest_with(SUBSTRING, shape)))
            yield f"claim {label}: {word} contains {ar_text(shape.ar)}"
