"""Reading and writing users' files."""

import codecs
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

lazy from charset_normalizer import from_bytes

from mlverify.model import limits
from mlverify.model.errors import InputError, Place

_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def protecting(*paths: Path) -> Iterator[None]:
    """Inside this, neither these files nor any that has been read can be written."""
    token = _inputs.set({*paths, *(_inputs.get() or ())})
    try:
        yield
    finally:
        _inputs.reset(token)


def check_writable(path: Path) -> None:
    """Refuse early what `write_text` would refuse after the work is done."""
    problem = None
    try:
        if not path.resolve().parent.is_dir():
            problem = "there is no such folder"
        elif path.exists() and not path.is_file():
            problem = "it is not an ordinary file"
        elif path.exists() and any(p.exists() and path.samefile(p) for p in _inputs.get() or ()):
            problem = "it is an input of this command"
    except OSError as error:
        problem = error.strerror
    if problem:
        raise InputError(f"cannot write it: {problem}", Place(str(path)))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    if (inputs := _inputs.get()) is not None:
        inputs.add(path)
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", Place(str(path))) from None
    if len(data) > limit:
        raise InputError(f"the file is past the limit of {limit // 10**6} MB", Place(str(path)))
    return data


def read_text(path: Path, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, or else in the encoding given."""
    return decode(path, encoding, limit)[0]


def decode(
    path: Path, encoding: str | None = None, limit: int = limits.FILE_BYTES
) -> tuple[str, str]:
    """The text of a file, and the name of the encoding in which it was read."""
    data = read_bytes(path, limit)
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), _encoding_name(encoding)
        except (LookupError, ValueError) as error:
            raise InputError(f"cannot read it as {encoding}: {error}", Place(str(path))) from None
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    # Its own ranking can take UTF-8 with a few IPA letters for Windows-1252, which fits anything.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text):  # UTF-16 with no byte-order mark passes for the others
        message = "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark"
        raise InputError(f"{message}; save it as UTF-8, or give --encoding", Place(str(path)))
    return str(text), _encoding_name(text.encoding)


def _encoding_name(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return name.upper().removesuffix("-SIG").replace("CP125", "Windows-125")


def write_text(path: Path, text: str) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    check_writable(path)
    target = path.resolve()
    draft = target.parent / f".{target.name}.{os.getpid()}.tmp"
    try:
        try:
            draft.write_text(text, encoding="utf-8", newline="\n")
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", Place(str(path))) from None
