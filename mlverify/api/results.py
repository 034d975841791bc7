"""Findings that print through rich, show in Jupyter, and save as reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self, overload

from mlverify.formats.files import write_text
from mlverify.model import findings, tallies
from mlverify.model.constraints import Constraint
from mlverify.model.evidence import Evidence
from mlverify.model.findings import Finding, Run
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.questions import question_name
from mlverify.model.tableau import Ranked
from mlverify.model.verdict import Answer, Engine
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
        shown = cls(**_public_fields(finding, command, repeat))
        run = Run(command, (finding,), repeat, definitions=tuple(definitions))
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


def _public_fields(finding: Finding, command: str, repeat: str) -> dict[str, Any]:
    """A finding as docs/python.md has it, with plain data where the JSON has that."""
    if not isinstance(finding, Answer):
        public = {each.name: getattr(finding, each.name) for each in fields(finding)}
        if isinstance(finding, findings.Grammar | findings.Sample):
            public["checks"] = tuple(Result.of(each, "check", repeat) for each in finding.checks)
        return public
    return {
        "answer": finding,
        "holds": finding.holds,
        "exact": finding.exact,
        "engine": finding.engine,
        "engines": finding.engines,
        "bound": finding.bound and finding.bound.plain(),
        "witness": finding.witness,
        "parameters": finding.sizes and finding.sizes.plain(),
        "reason": finding.reason,
        "confirmed_up_to": finding.confirmed_up_to,
        "notes": finding.notes,
        "clauses": tuple(Result.of(clause, command, repeat) for clause in finding.clauses),
        "subject": finding.subject,
        "question": question_name(finding.question),
        "asked": finding.asked and finding.asked.plain(),
        "label": finding.label,
        "origin": finding.origin,
        "entry": finding.entry,
        "needs": finding.needs,
        "exceptions": tuple(each.entry for each in finding.exceptions),
    }


def write_report(run: Run, path: Path) -> None:
    write_text(path, report(run, path))


@dataclass(frozen=True, repr=False)
class Result(Shown):
    """The answer to one question. `bool()` raises unless it is exact."""

    answer: Answer = field(compare=False)  # the same as typed values, for mlverify's own use
    holds: bool | None
    exact: bool
    engine: Engine
    engines: tuple[Engine, ...]
    bound: dict[str, int] | None = field(hash=False)
    witness: Evidence | None
    parameters: dict[str, Any] | None = field(hash=False)
    reason: str | None
    confirmed_up_to: int | None
    notes: tuple[str, ...]
    clauses: tuple[Result, ...]
    subject: str
    question: str
    asked: dict[str, Any] | None = field(hash=False)
    label: str | None
    origin: str | None = field(compare=False)
    entry: Entry | None
    needs: tuple[Constraint, ...] | None
    exceptions: tuple[Entry, ...]

    def __bool__(self) -> bool:
        return bool(self.answer)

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

    @property
    def holds(self) -> bool | None:
        """False if any fails, else None if any has no answer, else True; bounded or not."""
        return self.run.holds

    def __bool__(self) -> bool:
        refuted = any(v.exact and v.holds is False for v in self.run.verdicts())
        return not refuted and all(self.run.verdicts())


@dataclass(frozen=True, repr=False)
class Results(Checked, Sequence[Result]):
    """The answers to several questions."""

    run: Run

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        return Result.of(self.run.findings[index], self.run.command, self.run.repeat)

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
