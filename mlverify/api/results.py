"""Findings that print through rich, show in Jupyter, and save as reports."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from operator import attrgetter
from os import PathLike
from pathlib import Path
from typing import Any, Self, cast, overload

from mlverify.formats.files import write_text
from mlverify.model import findings, tallies
from mlverify.model.constraints import Constraint
from mlverify.model.evidence import Evidence
from mlverify.model.findings import Finding, Run, all_hold
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.questions import question_name
from mlverify.model.tableau import Ranked
from mlverify.model.verdict import Answer, Engine, Verdict
lazy from mlverify.formats import json
lazy from mlverify.report import html
lazy from mlverify.report.compose import document
lazy from mlverify.report.document import Document
lazy from mlverify.report.outputs import render, report
lazy from mlverify.report.terminal import Renderable, renderable

# Called with each verdict as it is reached, and with how many there will be.
Progress = Callable[["Result", int], None]


class Shown:
    run: Run

    @classmethod
    def of(
        cls, finding: Finding, command: str, repeat: str = "", definitions: Sequence[str] = ()
    ) -> Self:
        return cls._showing(Run(command, (finding,), repeat, definitions=tuple(definitions)))

    @classmethod
    def _showing(cls, run: Run) -> Self:
        (finding,) = run.findings
        public = {each.name: getattr(finding, each.name) for each in fields(finding)}
        if isinstance(finding, findings.Grammar | findings.Sample):
            public["checks"] = tuple(Result.of(c, "check", run.repeat) for c in finding.checks)
        shown = cls(**public)
        object.__setattr__(shown, "run", run)
        return shown

    def _document(self) -> Document:
        return document(self.run)

    def json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        return json.plain(json.results(self.run.findings, self.run.notes))

    def report(self, path: str | PathLike[str]) -> None:
        """Write a report; its extension chooses the format."""
        write_report(self.run, Path(path))

    def __rich__(self) -> Renderable:
        return renderable(self._document())

    def _repr_html_(self) -> str:
        return html.fragment(self._document())

    def __repr__(self) -> str:
        return render(self._document(), ".txt").rstrip()


def write_report(run: Run, path: Path) -> None:
    write_text(path, report(run, path))


def _read_from(path: str) -> Any:
    return property(attrgetter(path))


class Result(Shown):
    """The answer to one question. `bool()` raises unless it is exact.

    It is a view of one finding of a run, with plain data where the JSON has that. The verdict is
    given apart, since the finding may not be worked out until it is looked at.
    """

    def __init__(self, verdict: Verdict, among: Run, number: int) -> None:
        self._verdict, self._among, self._number = verdict, among, number

    @classmethod
    def _showing(cls, run: Run) -> Self:
        return cls(cast(Answer, run.findings[0]), run, 0)

    @cached_property
    def answer(self) -> Answer:
        """The same as typed values, for mlverify's own use."""
        return cast(Answer, self._among.findings[self._number])

    @property
    def run(self) -> Run:  # type: ignore[override]
        return replace(self._among, findings=(self.answer,))

    holds: bool | None = _read_from("_verdict.holds")
    exact: bool = _read_from("_verdict.exact")
    engine: Engine = _read_from("answer.engine")
    engines: tuple[Engine, ...] = _read_from("answer.engines")
    witness: Evidence | None = _read_from("answer.witness")
    reason: str | None = _read_from("answer.reason")
    confirmed_up_to: int | None = _read_from("answer.confirmed_up_to")
    notes: tuple[str, ...] = _read_from("answer.notes")
    subject: str = _read_from("answer.subject")
    label: str | None = _read_from("answer.label")
    origin: str | None = _read_from("answer.origin")
    entry: Entry | None = _read_from("answer.entry")
    needs: tuple[Constraint, ...] | None = _read_from("answer.needs")

    @property
    def question(self) -> str:
        return question_name(self.answer.question)

    @property
    def bound(self) -> dict[str, int] | None:
        return self.answer.bound.plain() if self.answer.bound else None

    @property
    def parameters(self) -> dict[str, Any] | None:
        return self.answer.sizes.plain() if self.answer.sizes else None

    @property
    def asked(self) -> dict[str, Any] | None:
        return self.answer.asked.plain() if self.answer.asked else None

    @property
    def clauses(self) -> tuple[Result, ...]:
        command, repeat = self._among.command, self._among.repeat
        return tuple(Result.of(clause, command, repeat) for clause in self.answer.clauses)

    @property
    def exceptions(self) -> tuple[Entry, ...]:
        return tuple(each.entry for each in self.answer.exceptions if each.entry)

    def __bool__(self) -> bool:
        return bool(self._verdict)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self.answer == other.answer

    def __hash__(self) -> int:
        return hash(self.answer)

    def __reduce__(self) -> tuple[Any, ...]:
        return Result, (self.answer, self.run, 0)

    def _witness(self, key: str) -> str | None:
        found: str | None = (self.json()["results"][0]["witness"] or {}).get(key)
        return found

    @property
    def word(self) -> str | None:
        """The witness word, as written."""
        return self._witness("word")

    @property
    def ranking(self) -> list[str] | None:
        """The constraints from the top, if a ranking was sought and found."""
        return list(self.witness.ranking) if isinstance(self.witness, Ranked) else None

    @property
    def family(self) -> str | None:
        """The witness family, as a regular expression with the counter n."""
        return self._witness("family")


class Checked(Shown):
    """It has several verdicts. `bool()` says whether all hold, and raises as theirs do."""

    def _verdicts(self) -> Sequence[Verdict]:
        return list(self.run.verdicts())

    @property
    def holds(self) -> bool | None:
        """False if any fails, else None if any has no answer, else True; bounded or not."""
        return all_hold(self._verdicts())

    def __bool__(self) -> bool:
        verdicts = self._verdicts()
        refuted = any(v.exact and v.holds is False for v in verdicts)
        return not refuted and all(verdicts)


@dataclass(frozen=True, repr=False)
class Results(Checked, Sequence[Result]):
    """The answers to several questions."""

    run: Run
    # One for each finding, if these are known sooner.
    _known: Sequence[Verdict] = field(default=(), compare=False)

    def _verdicts(self) -> Sequence[Verdict]:
        return self._known or cast(Sequence[Answer], self.run.findings)

    @cached_property
    def _bare(self) -> Run:
        """Without what is said of them all."""
        return Run(self.run.command, self.run.findings, self.run.repeat)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return Result(self._verdicts()[index], self._bare, index)

    def __iter__(self) -> Iterator[Result]:
        return map(Result, self._verdicts(), itertools.repeat(self._bare), itertools.count())

    def __len__(self) -> int:
        return len(self.run.findings)


class Grammar(Checked, findings.Grammar):
    """It can stand wherever a pattern is wanted."""

    checks: tuple[Result, ...]  # type: ignore[assignment]

    def finished(self) -> Grammar:
        """With all the work done now that would otherwise wait until it is asked for."""
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a spec."""
        write_text(Path(path), self.spec)


class Description(Shown, findings.Description):
    pass


class MapDescription(Shown, findings.MapDescription):
    pass


class Derivations(Shown, findings.Derivations, Sequence[findings.DerivedWord]):
    """What a map makes of each word."""

    def __getitem__(self, index: Any) -> Any:
        return self.words[index]

    def __len__(self) -> int:
        return len(self.words)


class Typology(Shown, findings.Typology, Sequence[findings.Language]):
    def __getitem__(self, index: Any) -> Any:
        return self.languages[index]

    def __len__(self) -> int:
        return len(self.languages)


class Sample(Checked, findings.Sample):
    checks: tuple[Result, ...]  # type: ignore[assignment]


class Melodies(Shown, tallies.Melodies, Sequence[tallies.MelodyCount | tallies.Cell]):
    """Each melody or, if they were cross-tabulated, each cell."""

    @cached_property
    def _items(self) -> Sequence[tallies.MelodyCount | tallies.Cell]:
        return list(self.crosstab.cells.values()) if self.crosstab else self.melodies

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self._items)


class Varieties(Shown, tallies.Varieties, Sequence[tallies.Variety]):
    def __getitem__(self, index: Any) -> Any:
        return self.varieties[index]

    def __len__(self) -> int:
        return len(self.varieties)


class WordList(Shown, Lexicon):
    pass


def call(name: str, *arguments: object, **keywords: object) -> str:
    """The Python call that repeats a result."""

    def brief(value: object) -> str:
        if isinstance(value, list | tuple) and len(value) > 20:
            return f"[…{len(value):,} items…]"
        if isinstance(value, PathLike):
            return repr(str(value))
        return repr(getattr(value, "name", None) or getattr(value, "subject", None) or value)

    given = [f"{key}={brief(value)}" for key, value in keywords.items() if value is not None]
    shown = list(map(brief, arguments[:100]))
    if more := len(arguments) - len(shown):
        shown.append(f"…{more:,} more…")
    return f"mlverify.{name}({', '.join([*shown, *given])})"
