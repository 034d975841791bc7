"""The answer to one question, and what it is worth."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from mlverify.model.constraints import Constraint
from mlverify.model.errors import NoAnswer
from mlverify.model.evidence import Evidence
from mlverify.model.lexicon import Entry
from mlverify.model.reading import for_the_forms_read

Engine = Literal["smt", "automata", "direct"]


@dataclass(frozen=True)
class Verdict:
    """`holds` is None for no answer. Unless `exact`, it is known only within `bound`."""

    holds: bool | None
    exact: bool
    engine: Engine
    bound: dict[str, int] | None = None  # {"length": 40}, {"k": 8, "j": 8}, {"nodes": 4}
    witness: Evidence | None = None
    parameters: dict[str, Any] | None = None  # of a class that holds: {"k": 2, "tier": ["H"]}
    reason: str | None = None  # why there is no answer
    confirmed_up_to: int | None = None  # z3 agreed with the automata this far
    notes: tuple[str, ...] = ()  # whole sentences
    clauses: tuple["Verdict", ...] = ()  # the two of MSSC
    subject: str = ""  # the pattern, word or claim as given
    question: str = ""  # "equivalence", "membership", "ssc(k=3)", a class's long name…
    asked: dict[str, Any] | None = None  # the sizes in a class question: {"k": 2, "j": 8}
    label: str | None = None  # a claim's own
    origin: str | None = field(default=None, compare=False)  # a claim's "file:line"
    entry: Entry | None = None  # the entry of a word list that was judged
    needs: tuple[Constraint, ...] | None = None  # the constraints that an inclusion rests on

    @staticmethod
    def unanswered(engine: Engine, reason: str) -> "Verdict":
        return Verdict(None, False, engine, reason=reason)

    def negated(self) -> "Verdict":
        return self if self.holds is None else replace(self, holds=not self.holds)

    def noting(self, *notes: str) -> "Verdict":
        return replace(self, notes=(*self.notes, *notes))

    @property
    def caveat(self) -> str:
        """How far an inexact answer goes: "up to length 40", "for the 4 forms read; 1 was not"."""
        parts = [f"up to {self.within}"] if self.within else []
        if self.bound and "forms" in self.bound:
            parts.append(for_the_forms_read(self.bound["forms"], self.bound["unread"]))
        return " and ".join(parts)

    @property
    def within(self) -> str:
        """The bound in words: "length 40", "k = 8, j = 8"."""
        forms = {"length": "length {}", "nodes": "{0} tones and {0} TBUs"}
        sizes = [size for size in (self.bound or {}).items() if size[0] not in ("forms", "unread")]
        return ", ".join(forms.get(name, name + " = {}").format(size) for name, size in sizes)

    def __bool__(self) -> bool:
        if self.holds is None:
            raise NoAnswer(f"there is no answer: {self.reason}")
        if not self.exact:
            raise NoAnswer(f"the answer is known only {self.caveat}; read .holds to use it")
        return self.holds
