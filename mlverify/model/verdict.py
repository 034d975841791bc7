"""What the engines found, what it is worth, and the question that it answers."""

from dataclasses import KW_ONLY, field, replace
from typing import Literal, Self

from mlverify.model.constraints import Constraint
from mlverify.model.errors import NoAnswer, Place
from mlverify.model.evidence import Evidence
from mlverify.model.frozen import frozen
from mlverify.model.lexicon import Entry
from mlverify.model.passages import Surroundings
from mlverify.model.questions import InClass, Membership, Question
from mlverify.model.sizes import Bound, Sizes

Engine = Literal["smt", "automata", "direct"]


@frozen
class Verdict:
    """`holds` is None for no answer. With a `bound`, it is known only within that."""

    holds: bool | None
    engines: tuple[Engine, ...]  # all that took part; first, the one whose evidence is shown
    bound: Bound | None = None
    witness: Evidence | None = None
    sizes: Sizes | None = None  # of a class that holds
    reason: str | None = None  # why there is no answer
    confirmed_up_to: int | None = None  # z3 agreed with the automata this far
    notes: tuple[str, ...] = ()  # whole sentences

    @staticmethod
    def unanswered(engine: Engine, reason: str) -> Verdict:
        return Verdict(None, (engine,), reason=reason)

    @property
    def exact(self) -> bool:
        return self.holds is not None and self.bound is None

    @property
    def engine(self) -> Engine:
        return self.engines[0]

    @property
    def within(self) -> str:
        return self.bound.within if self.bound else ""

    @property
    def caveat(self) -> str:
        return self.bound.caveat if self.bound else ""

    def negated(self) -> Self:
        return self if self.holds is None else replace(self, holds=not self.holds)

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *notes)) if notes else self

    def helped_by(self, *engines: Engine) -> Self:
        return replace(self, engines=tuple(dict.fromkeys((*self.engines, *engines))))

    def answering(self, question: Question, subject: str = "") -> Answer:
        # A dictionary gets an answer for each entry, and `__init__` would take most of the time.
        answer = object.__new__(Answer)
        vars(answer).update(vars(self), question=question, subject=subject)
        return answer

    def __bool__(self) -> bool:
        if self.holds is None:
            raise NoAnswer(f"there is no answer: {self.reason}")
        if not self.exact:
            raise NoAnswer(f"the answer is known only {self.caveat}; read .holds to use it")
        return self.holds


@frozen
class Answer(Verdict):
    """A verdict together with what was asked."""

    _: KW_ONLY
    question: Question
    subject: str = ""  # the pattern, word or claim as given; it is shown, and never read
    label: str | None = None  # a claim's own
    place: Place | None = field(default=None, compare=False)  # of a claim
    surroundings: Surroundings | None = field(default=None, compare=False)  # likewise
    clauses: tuple[Answer, ...] = ()  # the two of MSSC
    needs: tuple[Constraint, ...] | None = None  # the constraints that an inclusion rests on
    exceptions: tuple[Answer, ...] = ()  # the entries of a word list that refute an inclusion

    @property
    def asked(self) -> Sizes | None:
        """The sizes that the user chose in a class question."""
        return self.question.sizes if isinstance(self.question, InClass) else None

    @property
    def entry(self) -> Entry | None:
        """The entry of a word list that was judged."""
        return self.question.entry if isinstance(self.question, Membership) else None

    @property
    def origin(self) -> str | None:
        """A claim's "file:line"."""
        return f"{self.place.file}:{self.place.line}" if self.place else None
