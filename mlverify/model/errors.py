"""The three ways in which a question can fail to get a verdict."""

from collections.abc import Iterable
lazy from difflib import get_close_matches

from mlverify.model.frozen import frozen


@frozen
class Place:
    """Where in a user's input something stands. Lines and columns count from 1."""

    file: str
    line: int | None = None
    column: int | None = None
    text: str = ""  # the line itself, for a caret to point into

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class InputError(ValueError):
    """The user's input is at fault (exit 2)."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class NoAnswer(Exception):
    """A time-out or a limit stopped the work (exit 3). The message says which."""


class PastLimit(NoAnswer):
    """A construction outgrew a limit of size. Unlike a time-out, it would do so every time."""


class InternalError(Exception):
    """mlverify caught itself out: a witness failed its replay, or engines conflict (exit 4)."""


def require(condition: object, what: str) -> None:
    """Check one of our own results. Unlike `assert`, this survives `python -O`."""
    if not condition:
        raise InternalError(f"self-check failed: {what}")


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A suggestion to append to a message, or nothing."""
    spellings = {option.casefold(): option for option in known}
    close = get_close_matches(name.casefold(), spellings, n=1)
    return f"; did you mean {spellings[close[0]]}?" if close else ""
