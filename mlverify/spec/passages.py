"""A spec's comments and definitions, in order around its claims."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
lazy from textwrap import dedent

from mlverify.model.passages import Passage, Surroundings
from mlverify.spec.cursor import NAME, STATEMENTS, comments_in

_HEADING = re.compile(r"## +(\S.*)")
# A line that would lose its sense if it were run on: an item of a list, or a statement.
_FRESH_START = re.compile(rf"(?:[-*•]|[0-9]+[.)]|{'|'.join(STATEMENTS)}) ")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\bal)(?<!\bcf)(?<!\.[a-z])(?<!\bvs)\.\s+(?=[A-Z§])")
FULL_LINE = 70  # characters; a shorter line was not merely wrapped


def surroundings(statements: Sequence[str], built_in: Mapping[str, str]) -> list[Surroundings]:
    """For each claim among the statements, each of which comes with the comments that follow it.

    `built_in` has the definitions that the spec borrows. Each is shown before its first use.
    """
    unshown = dict(built_in)
    title, may_be_title = "", True
    stretches: list[list[Passage]] = [[]]  # before each claim, and after the last
    own: list[list[Passage]] = []
    for text in statements:
        statement, comments = _parted(text)
        used = [name for name in NAME.findall(statement) if name in unshown] if unshown else []
        for name in dict.fromkeys(used):
            stretches[-1].append(Passage("listing", unshown.pop(name)))
        if statement[:5].casefold() == "claim":
            own.append(list(_remarks(comments_in(statement))))
            stretches.append([])
        elif statement:
            stretches[-1].append(Passage("listing", statement))
        if statement and statement[:8].casefold() != "alphabet":
            may_be_title = False
        if may_be_title and any(map(_wording, comments)):
            title, comments = _titled(comments)
            may_be_title = False
        stretches[-1] += _remarks(comments)
    if own:
        own[-1] += stretches.pop()
    pairs = zip(stretches, own, strict=False)
    return [Surroundings(title, _merged(before), _merged(after)) for before, after in pairs]


def statement_of(text: str) -> str:
    return _parted(text)[0]


def _parted(text: str) -> tuple[str, list[str]]:
    """The statement, and the lines after it, which are blank or comments."""
    lines = text.split("\n")
    end = len(lines)
    while end and lines[end - 1].strip()[:2] in ("", "//"):
        end -= 1
    return "\n".join(lines[:end]).strip(), lines[end:]


def _wording(line: str) -> str:
    """Without the slashes and the one space after them. A ruled line says nothing."""
    text = line.strip().lstrip("/").removeprefix(" ")
    return "" if re.fullmatch(r"[-=*_~#/ ]*", text) and not text.startswith(" ") else text


def _titled(lines: list[str]) -> tuple[str, list[str]]:
    """The first sentence or short line, and the lines that are left."""
    rest = lines[next(at for at, line in enumerate(lines) if _wording(line)) :]
    title = ""
    while rest and (line := _wording(rest[0]).strip()):
        rest, title = rest[1:], f"{title} {line}".lstrip()
        following = _wording(rest[0]).strip() if rest else ""
        if end := _SENTENCE_END.search(title):
            title, rest = title[: end.start()], [f"// {title[end.end() :]}", *rest]
            break
        if not following[:1].islower() and (len(line) < FULL_LINE or line[-1] in ".?!"):
            break
    return title.removeprefix("## ").removesuffix("."), rest


def _remarks(lines: Sequence[str]) -> Iterator[Passage]:
    """An empty line ends a paragraph. Indented lines, such as a table, stay as they are."""
    for indented, group in groupby(map(_wording, lines), lambda line: line.startswith("  ")):
        if indented:
            yield Passage("listing", dedent("\n".join(group)))
            continue
        paragraph: list[str] = []
        for line in (*map(str.strip, group), ""):
            heading = _HEADING.match(line)
            if paragraph and (not line or heading or _FRESH_START.match(line)):
                yield Passage("prose", " ".join(paragraph))
                paragraph = []
            if heading:
                yield Passage("heading", heading[1])
            elif line:
                paragraph.append(line)


def _merged(passages: list[Passage]) -> tuple[Passage, ...]:
    """Definitions that follow one another make one listing."""
    merged: list[Passage] = []
    for kind, group in groupby(passages, lambda passage: passage.kind):
        if kind == "listing":
            merged.append(Passage(kind, "\n".join(passage.text for passage in group)))
        else:
            merged += group
    return tuple(merged)
