"""A learned grammar as a spec, with the claims by which z3 can verify it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from mlverify.learners.corpus import Corpus
from mlverify.learners.learn import Learned
from mlverify.learners.shapes import Shape
from mlverify.learners.support import generalisations, supports
from mlverify.learners.teachers import word_list
from mlverify.model.constraints import grammar_of
from mlverify.model.errors import require
from mlverify.model.factors import SUBSTRING
from mlverify.model.findings import Grammar
from mlverify.model.pattern import Listed, Named, Pattern
from mlverify.model.verdict import Verdict
from mlverify.spec.printer import as_spec, comment, quoted
from mlverify.verify.membership import acceptor

MOST_DATA = 100_000  # symbols; a larger list is left out, so that the spec stays small


def learned_grammar(source: Named, learned: Learned) -> Grammar:
    """What `learn` reports: the constraints with their evidence, the checks, and the spec."""
    settings, alphabet, listed = learned.settings, learned.pattern.alphabet, word_list(source)
    evidence, notes = supports(learned, listed)
    patterns: dict[str, Pattern] = {"grammar": learned.pattern}
    checks, claims = [], []
    if listed:
        exceptions = {entry.tones for support in evidence for entry in support.exceptions}
        data = [word for word in listed.words if word not in exceptions]
        accepted = all(acceptor(learned.pattern)(data))
        require(accepted or settings.learner == "maxent", "a learned grammar accepts its data")
        about = "the grammar accepts its data" + ", but for the exceptions" * bool(exceptions)
        checks = [Verdict(accepted, True, "direct", subject=about, question="inclusion")]
        if accepted and sum(map(len, data)) <= MOST_DATA:
            patterns = {"data": Listed(alphabet, frozenset(data))} | patterns
            claims = [f"claim {quoted(about)}: data <= grammar"]
    if settings.learner == "ar" and not settings.minimise:
        claims += _most_general(learned)
    if learned.taught_up_to:
        notes.append(f"It was learned from the members up to length {learned.taught_up_to} only.")
    found = Grammar(
        source.name,
        "learn",
        settings.learner,
        settings.parameters,
        alphabet,
        tuple(evidence),
        lexicon=listed.lexicon if listed else None,
        checks=tuple(checks),
        smallest=learned.smallest,
        notes=(*learned.notes, *notes),
    )
    return with_spec(found, patterns, claims)


def with_spec(
    found: Grammar, patterns: dict[str, Pattern] | None = None, claims: Sequence[str] = ()
) -> Grammar:
    """The grammar is the file's last pattern, so the file can stand for it."""
    constraints = (support.constraint for support in found.constraints)
    patterns = patterns or {"grammar": grammar_of(found.alphabet, constraints)}
    sizes = "".join(f", {name} = {value}" for name, value in found.parameters.items())
    heading = [f"A grammar for {found.subject}: {found.kind}{sizes}.", *found.notes]
    parts = [comment("\n".join(heading)), as_spec(patterns, found.alphabet), *claims]
    return replace(found, spec="\n".join(parts).rstrip() + "\n")


def _most_general(learned: Learned) -> Iterator[str]:
    """Whichever way a constraint is made more general, it bans a word of the data."""
    corpus = learned.teacher
    if not isinstance(corpus, Corpus):
        return
    for number, constraint in enumerate(learned.constraints, 1):
        label = quoted(f"constraint {number} cannot be more general")
        for shape in generalisations(learned, constraint):
            assert isinstance(shape, Shape)
            word = corpus.alphabet.spell(next(corpus.words_with(SUBSTRING, shape)))
            yield f"claim {label}: {word} contains {shape.ar}"
