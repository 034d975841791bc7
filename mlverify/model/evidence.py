"""What a verdict rests on, as plain data that a reader can check by hand."""

from fractions import Fraction

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.ar import AR, Line
from mlverify.model.derivation import Contrast, Derivation, Disagreement, WrongRows
from mlverify.model.family import Family
from mlverify.model.frozen import frozen
from mlverify.model.spelling import Spelling
from mlverify.model.tableau import Misfit, Ranked, Tableau, Unrankable
from mlverify.model.views import View

COMPLEMENT = "the complement of "  # starts the name of a pattern that a co- class is asked about


class Quoted(str):
    """In a clause, a constraint or a pattern as the user wrote it."""


class Projected(str):
    """In a clause, the word's melody or tier, which a report may shorten."""


@frozen
class Violation:
    """One reason for a rejection, with the nodes and lines of the AR that are at fault."""

    kind: str  # a view's kind, or ar, logic, regex, list, automaton, weighted, complement, alphabet
    constraint: str
    clause: tuple[str, ...]  # about the word, in pieces
    tones: tuple[int, ...] = ()
    tbus: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    weight: Fraction | None = None
    factor: AR | None = None  # if it is an embedding
    symbols: tuple[int, ...] = ()  # places in the word; floating tones and boundaries count too

    @property
    def why(self) -> str:
        """The clause whole: "its melody #HLH# contains HLH"."""
        return "".join(self.clause)


@frozen
class Judgement:
    """What one pattern says of one word, or of an AR that need not be any word's."""

    pattern: str
    alphabet: Alphabet
    word: Word | None
    ar: AR
    accepted: bool
    violations: tuple[Violation, ...]
    penalties: tuple[Violation, ...] = ()  # of a weighted grammar, accepted or not
    score: Fraction | None = None
    derivation: Derivation | None = None  # by a map that gives the word, or that is given it
    tableau: Tableau | None = None  # of a ranking of melodies, for this word's melody and length
    spelling: Spelling | None = None  # of a form that has these tones

    @property
    def text(self) -> str:
        return str(self.ar) if self.word is None else self.alphabet.spell(self.word)


@frozen
class Difference:
    """The simplest word that only one side accepts, each way round, as the other side judges it."""

    left: str
    right: str
    left_only: Judgement | None
    right_only: Judgement | None
    simplest: Judgement  # one of the two
    one_way_open: bool = False  # the missing side was searched only up to a bound

    @property
    def sides(self) -> tuple[Judgement | None, Judgement | None]:
        return self.left_only, self.right_only


@frozen
class Splice:
    """u1·x·u2 and w1·x·w2 are in the set, and u1·x·w2 is not.

    For clause 1 of MSSC the set is the pattern's melodies, and `sources` are members that have the
    two melodies. For clause 2, `sources` is one member with the splice's melody.
    """

    alphabet: Alphabet  # of the pattern
    of_melodies: bool
    u1: Word
    x: Word
    u2: Word
    w1: Word
    w2: Word
    rejection: Judgement | None = None  # of a splice of words
    sources: tuple[Word, ...] = ()

    @property
    def first(self) -> Word:
        return self.u1 + self.x + self.u2

    @property
    def second(self) -> Word:
        return self.w1 + self.x + self.w2

    @property
    def word(self) -> Word:
        return self.u1 + self.x + self.w2

    @property
    def written_in(self) -> Alphabet:
        return self.alphabet.tones if self.of_melodies else self.alphabet


@frozen
class Attestation:
    """A factor (in `view.alphabet`), and a member of the pattern that has it.

    Where they have pumps, this holds for every n: the member for n has the factor for n.
    """

    view: View
    factor: Family
    member: Family


@frozen
class Impostor:
    """A word outside the pattern, each of whose factors some member has."""

    rejection: Judgement
    attestations: tuple[Attestation, ...]


@frozen
class ImpostorFamily:
    """Impostors for every size of grammar.

    For each n from `least` on, the family's word is outside the pattern, and each of its factors
    that is shorter than n, in any of the views, lies inside an attested stretch.
    """

    family: Family
    least: int
    views: tuple[View, ...]
    example: Judgement  # of one short word of the family
    attestations: tuple[Attestation, ...]


@frozen
class Confusion:
    """Two words or families that no grammar of a class tells apart, for all n from `least` on."""

    alphabet: Alphabet
    inside: Family | None  # None only against "cofinite", where the other family is the whole proof
    outside: Family | None  # and likewise against "finite"
    least: int
    why: str  # a sentence or two
    rejection: Judgement | None = None  # of the word of `outside` for the least n


@frozen
class Containment:
    """A factor beside an AR, with its embedding if it has one."""

    host: AR
    factor: AR
    embedding: Violation | None


Evidence = (
    Judgement | Difference | Splice | Impostor | ImpostorFamily | Confusion | Containment
    | Disagreement | WrongRows | Contrast | Ranked | Unrankable | Misfit
)  # fmt: skip
