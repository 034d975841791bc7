"""Findings that print through rich, show in Jupyter, and save as reports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from mlverify.formats.files import write_text
from mlverify.model import findings
from mlverify.model.findings import Finding, Run
from mlverify.model.lexicon import Lexicon
from mlverify.model.verdict import Verdict

if TYPE_CHECKING:
    from mlverify.report.document import Document
    from mlverify.report.terminal import Renderable

# Called with each verdict as it is reached, and with how many there will be.
Progress = Callable[[Verdict, int], None]


class Shown:
    run: Run

    @classmethod
    def of(cls, finding: Finding, command: str, repeat: str = "") -> Self:
        shown = cls(**{field.name: getattr(finding, field.name) for field in fields(finding)})
        object.__setattr__(shown, "run", Run(command, (finding,), repeat))
        return shown

    def _document(self) -> "Document":
        from mlverify.report.compose import document

        return document(self.run)

    def json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        from mlverify.formats import json

        return {"format": json.FORMAT} | json.results(self.run.findings, self.run.notes)

    def report(self, path: str | PathLike[str]) -> None:
        """Write a report; its extension chooses the format."""
        write_report(self.run, Path(path))

    def __rich__(self) -> "Renderable":
        from mlverify.report.terminal import renderable

        return renderable(self._document())

    def _repr_html_(self) -> str:
        from mlverify.report.outputs import html_fragment

        return html_fragment(self._document())

    def __repr__(self) -> str:
        from mlverify.report.outputs import render

        return render(self._document(), ".txt").rstrip()


def write_report(run: Run, path: Path) -> None:
    from mlverify.report.compose import document
    from mlverify.report.outputs import render

    write_text(path, render(document(run), path.suffix))


class Result(Shown, Verdict):
    """The answer to one question. `bool()` raises unless it is exact."""

    def _witness(self, key: str) -> str | None:
        found: str | None = (self.json()["results"][0]["witness"] or {}).get(key)
        return found

    @property
    def word(self) -> str | None:
        """The witness word, as written."""
        return self._witness("word")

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

    def finished(self) -> "Grammar":
        """With all the work done now that would otherwise wait until it is asked for."""
        return self

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as a spec."""
        write_text(Path(path), self.spec)


class Description(Shown, findings.Description):
    pass


class Sample(Checked, findings.Sample):
    pass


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
    return f"mlverify.{name}({', '.join([*map(brief, arguments), *given])})"
