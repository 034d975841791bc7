"""Files that are no word lists, though some of their lines would pass for forms."""

import re
from pathlib import Path

from mlverify.model.errors import InputError

# What it is, the endings of its name, and how its text begins.
_KINDS = (
    ("a Praat file", ".pitchtier", r'File type = "oo|"ooTextFile|"Praat chronological'),
    (
        "XML or HTML",
        ".xml .html .htm .eaf .flextext .trs .svg",
        r"(?i)<[?!]|<(\w+)[^<>]*>(?:\s*<|.*</\1>)",
    ),
    ("JSON", ".json .jsonl .ipynb", r'\{\s*"|\[\s*["{]|\[\s*\[[\s"0-9]'),
    ("a document", ".pdf .rtf .doc .docx .odt", r"%PDF|\{\\rtf"),
    ("LaTeX or BibTeX", ".tex .bib", r"(?:%.*\n)*(?:\\documentclass|\\begin\{|@\w+\{)"),
    ("a file of subtitles", ".srt .vtt", r"WEBVTT|[0-9]+\s+[0-9:,.]+ --> "),
    ("a CHAT transcript", ".cha", r"@(?:UTF8|Begin)\b"),
    ("a recording", ".wav .mp3 .flac .mp4", r"RIFF.{4}WAVE"),
    ("a program or its settings", ".py .praat .r .yaml .yml .toml .ini", r"#!/"),
    (
        "a spec",
        ".mlv",
        r"(?:(?://|# ).*\n|alphabet .*\n)*(?:pattern \w+ *=|claim .*(?:[<=]=| is | in ))",
    ),
    # Arcs, with a final state after or among them.
    ("an automaton", ".att .fst .dot", r"(?:[0-9]+[\t ][0-9]+[\t ][^\s0-9].*\n)+[0-9]+\s*$"),
)


def refuse_by_name(path: Path) -> None:
    for what, endings, _ in _KINDS:
        if path.suffix.lower() in endings.split():
            raise _not_a_list(what)


def refuse_by_content(text: str) -> None:
    beginning = "\n".join(filter(None, map(str.strip, text[:4_000].splitlines()))) + "\n"
    for what, _, pattern in _KINDS:
        if re.match(pattern, beginning, re.MULTILINE):
            raise _not_a_list(what)


def _not_a_list(what: str) -> InputError:
    return InputError(
        f"this is {what}, not a word list; export the forms as a plain list, a table or a workbook"
    )
