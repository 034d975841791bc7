"""The results that are more than a yes or a no: grammars, descriptions and samples."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import field
from typing import Literal, NamedTuple

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.constraints import Constraint
from mlverify.model.derivation import Derivation, Interaction, RuleUse
from mlverify.model.evidence import Judgement
from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.sizes import LearnerSettings
from mlverify.model.spelling import Spelling
from mlverify.model.tableau import Tableau
from mlverify.model.tallies import Melodies, Varieties
from mlverify.model.verdict import Answer, Verdict

LEVEL = 0.05  # a gap looks like a rule if chance would leave any such gap less often than this

Place = Literal["alone", "initial", "medial", "final"]  # in a word; alone, it is the whole word


@frozen
class Placement:
    """A fact about a list: a symbol occurs only, or never, in one place."""

    symbol: str
    only: bool  # if not, never
    place: Place
    exceptions: int
    total: int  # the symbol's occurrences


@frozen
class Unborne:
    """A fact about a list: no TBU bears these tones, such as the L and H of a rise."""

    tones: Word
    tbu: str  # σ, or just those of one weight
    instead: tuple[tuple[str, int], ...]  # the comparable symbols that it has, and how often


@frozen
class Support:
    """The evidence for one constraint of a grammar. What was not looked into is empty or None."""

    constraint: Constraint
    alone_excludes: tuple[Judgement, ...] = ()  # the shortest words that only it rejects
    implied_by: tuple[Constraint, ...] | None = None  # if redundant; empty if by the rest alone
    nearest: tuple[Entry, ...] = ()  # attested forms that come closest to violating it
    expected: float | None = None  # how many forms would violate it by chance
    exceptions: tuple[Entry, ...] = ()  # attested forms that do violate it
    found: int | None = None  # how many forms violate it
    p: float | None = None  # of so few by chance, corrected for all that could have been reported
    verdict: Literal["rule", "positional", "gap"] | None = None
    placement: Placement | None = None  # if positional, and this one fact explains it
    unborne: Unborne | None = None  # if it bans what no symbol of the list stands for
    spare: bool = False  # the grammar has the same words without any of its spare constraints


@frozen
class HeldOut:
    """The shares of words that a learner's grammars accept, of words that did not teach them."""

    folds: int
    forms: int
    accepted: float
    shuffled: float

    @property
    def margin(self) -> float:
        return self.accepted - self.shuffled


@frozen
class Trial:
    """A learner that was tried on held-out words or, with a `reason`, that could not be."""

    kind: str
    parameters: LearnerSettings
    held_out: HeldOut | None
    space: int = 0  # how many constraints it could have reported
    chosen: bool = False
    reason: str | None = None


@frozen
class Grammar:
    """A grammar that was learned from data, or written by the solver for a pattern."""

    subject: str  # what it was made from
    question: Literal["learn", "grammar"]
    kind: str  # the learner, or the class's long name
    parameters: LearnerSettings
    alphabet: Alphabet
    constraints: Sequence[Support]
    spec: str = ""  # as a .mlv file
    lexicon: Lexicon | None = None
    checks: tuple[Answer, ...] = ()  # what was verified about it; `subject` says what, in words
    smallest: bool | None = None  # False for the best found before the search stopped
    notes: tuple[str, ...] = ()
    held_out: HeldOut | None = None
    trials: tuple[Trial, ...] = ()  # if the learner was chosen by them


@frozen
class Description:
    """What `show` tells about a pattern."""

    subject: str
    alphabet: Alphabet
    declaration: str  # of the alphabet, as a spec writes it
    definition: str  # as an expression
    members: tuple[Word, ...]  # the first few of each, simplest first
    non_members: tuple[Word, ...]
    melodies: tuple[Word, ...]  # over alphabet.tones
    states: int | None  # of the minimal DFA, without its sink; None if it is not finite-state
    counts: tuple[int, ...]  # members of length 1, 2, …
    constraints: tuple[Support, ...] = ()
    clash: tuple[Constraint, ...] = ()  # if it accepts nothing, the fewest that suffice for that
    notes: tuple[str, ...] = ()


@frozen
class Sample:
    """Words that teach a pattern, or that decide between two."""

    subject: str
    alphabet: Alphabet
    kind: str = ""  # the learner; empty for two rivals
    parameters: LearnerSettings = field(default_factory=LearnerSettings)
    words: tuple[Word, ...] = ()  # with a `lexicon`, the ones that it still lacks
    lexicon: Lexicon | None = None
    disagreements: tuple[Judgement, ...] = ()  # each word as the rival that rejects it sees it
    checks: tuple[Answer, ...] = ()
    notes: tuple[str, ...] = ()


@frozen
class MapDescription:
    """What `show` tells about a map."""

    subject: str
    alphabet: Alphabet
    declaration: str
    definition: str
    states: int | None  # of its transducer, if it has one
    changed: tuple[tuple[Word, Word], ...]  # the first few inputs that it changes, and into what
    uses: tuple[RuleUse, ...]
    interactions: tuple[Interaction, ...]
    idempotent: Answer
    stable: Answer | None  # if it has restrictions: whether its rules alone keep its outputs
    notes: tuple[str, ...] = ()


class DerivedWord(NamedTuple):
    """One input and its outputs, as they are written."""

    word: str
    outputs: list[str] | None  # None for an entry of a list that could not be read
    derivations: tuple[Derivation, ...] = ()  # in a long list, only the first words have them
    entry: Entry | None = None
    spelling: Spelling | None = None  # only where there are derivations

    @property
    def more_outputs(self) -> bool:
        """Too many tie for all to be listed."""
        return any(each.one_of_too_many for each in self.derivations)


@frozen
class Derivations:
    """What a map makes of some words."""

    subject: str
    words: tuple[DerivedWord, ...]
    notes: tuple[str, ...] = ()


@frozen
class Language:
    """What some of the rankings in a typology give. Its classes are those of `ranking`."""

    rankings: int
    ranking: tuple[str, ...]  # one of them
    forms: tuple[Tableau, ...]  # no other language has the same winners in all of these
    obstacle: str | None  # why it may not be finite-state
    classes: tuple[Answer, ...] = ()  # a pattern's least classes, or all those of a map
    melody_local: bool | None = None  # its words, or its outputs


@frozen
class Typology:
    subject: str
    alphabet: Alphabet
    constraints: tuple[str, ...]
    languages: tuple[Language, ...]
    bound: int | None  # on the inputs; longer ones could split a language
    notes: tuple[str, ...] = ()


Described = (
    Grammar | Description | MapDescription | Derivations | Typology | Sample
    | Lexicon | Melodies | Varieties
)  # fmt: skip
Finding = Answer | Described


@frozen
class Run:
    """All that one command found."""

    command: str  # "check", "equiv", "classify", …
    findings: Sequence[Finding]
    repeat: str = ""  # the command line, or Python call, that gives it again
    notes: tuple[str, ...] = ()
    # For `classify`: each class, from the bottom up, with those immediately above it.
    hierarchy: tuple[tuple[str, tuple[str, ...]], ...] = ()
    definitions: tuple[str, ...] = ()  # of the named patterns and maps that it is about

    def verdicts(self) -> Iterator[Verdict]:
        """The answers, and what was checked about each grammar or sample."""
        for finding in self.findings:
            if isinstance(finding, Answer):
                yield finding
            elif isinstance(finding, Grammar | Sample):
                yield from finding.checks
            if isinstance(finding, Grammar) and finding.smallest is False:
                yield Verdict.unanswered("smt", "a smaller grammar may exist")
            if isinstance(finding, Derivations) and any(w.outputs is None for w in finding.words):
                yield Verdict.unanswered("direct", "some forms could not be read")
            if isinstance(finding, Derivations) and any(w.more_outputs for w in finding.words):
                yield Verdict.unanswered("direct", "too many candidates tie to be listed")

    @property
    def holds(self) -> bool | None:
        return all_hold(self.verdicts())


def all_hold(verdicts: Iterable[Verdict]) -> bool | None:
    """False if any fails, else None if any has no answer, else True; bounded or not."""
    answers = {verdict.holds for verdict in verdicts}
    if False in answers:
        return False
    return None if None in answers else True
