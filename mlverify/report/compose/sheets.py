"""Findings as tables of plain values: one row for each case, with nothing rounded or left out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from itertools import starmap
from typing import assert_never

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import Derivation, WrongRows
from mlverify.model.errors import InputError
from mlverify.model.evidence import Judgement
from mlverify.model.findings import (
    Derivations,
    Description,
    Grammar,
    Language,
    MapDescription,
    Run,
    Sample,
    Support,
    Trial,
    Typology,
)
from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.questions import question_name
from mlverify.model.tableau import Tableau
from mlverify.model.tallies import Cell, Crosstab, Melodies, Varieties
from mlverify.model.verdict import Answer
from mlverify.report.compose.evidence import gist
from mlverify.report.compose.phrases import settings, sizes, worth
from mlverify.report.inline import plain
from mlverify.report.spreadsheet import Sheet, Value

Row = Sequence[Value]
NAMES = """verdicts words exceptions pairs tableaux steps forms melodies shapes cells constraints
correspondences trials counts rules languages""".split()  # noqa: SIM905


def sheet(run: Run, name: str) -> Sheet:
    """The table with this name or, if it is no table's name, the main one."""
    sheets = _sheets(run)
    if name in NAMES and name not in sheets:
        raise InputError(f"{run.command} has no table of {name}; it has {', '.join(sheets)}")
    return sheets.get(name) or next(iter(sheets.values()))


def _sheet(header: str, rows: Iterable[Row]) -> Sheet:
    return Sheet(header.split(), rows)


def _sheets(run: Run) -> dict[str, Sheet]:
    """The main one comes first. No row is made until it is read."""
    match found := run.findings[0]:
        case Answer():
            return _of_answers(run)
        case Lexicon():
            return {"forms": _forms(found)}
        case Melodies():
            cells = {"cells": _cells(found.crosstab)} if found.crosstab else {}
            return cells | _of_melodies(found) | {"forms": _forms(found.lexicon)}
        case Varieties():
            return {"cells": _cells(found.crosstab)} | _of_varieties(found)
        case Grammar():
            return _of_grammar(found)
        case Description():
            counts = _sheet("length members", enumerate(found.counts, 1))
            return {"counts": counts, "constraints": _constraints(found.constraints)}
        case MapDescription():
            rules = ((use.step, use.rule, use.example is not None) for use in found.uses)
            return {"rules": _sheet("step rule applies", rules), "steps": _steps(found)}
        case Derivations():
            return {"words": _derived(found), "steps": _steps(found), "tableaux": _tableaux(found)}
        case Typology():
            return {"languages": _languages(found), "tableaux": _tableaux(found)}
        case Sample():
            words: list[Row] = [(_tones(found.alphabet, word), None) for word in found.words]
            words += [(_judged_word(each), each.pattern) for each in found.disagreements]
            return {"words": _sheet("word rejected_by", words)}
    assert_never(found)


def _tones(alphabet: Alphabet, word: Word | None) -> str | None:
    """Spaces part the symbols, since 55.21 would pass for a number."""
    spaced = alphabet.separator or any(map(str.isdigit, word or ()))
    return None if word is None else (" " if spaced else "").join(word)


def _judged_word(judged: Judgement) -> str | None:
    return _tones(judged.alphabet, judged.word) or judged.text


def _form(entry: Entry | None) -> Row:
    return (entry.line or None, entry.text, entry.gloss) if entry else (None, None, None)


def _forms(lexicon: Lexicon) -> Sheet:
    rows = (
        (*_form(e), _tones(lexicon.alphabet, e.tones), e.error, e.warning, e.phrase)
        for e in lexicon.entries
    )
    return _sheet("line form gloss tones error warning phrase", rows)


def _of_answers(run: Run) -> dict[str, Sheet]:
    answers = [each for each in run.findings if isinstance(each, Answer)]

    def row(answer: Answer) -> Row:
        asked = answer.origin, answer.label, answer.subject, question_name(answer.question)
        verdict = answer.holds, answer.exact, worth(answer)
        return *asked, *verdict, sizes(answer.sizes), plain(gist(answer.witness))

    header = "origin label subject question holds exact worth sizes witness"
    main = {"verdicts": _sheet(header, map(row, answers))}
    if run.command == "judge":
        main = {"words": _judged(answers)}
    return main | {
        "exceptions": _judged(each for answer in answers for each in answer.exceptions),
        "pairs": _wrong_pairs(answers),
        "steps": _steps(run),
        "tableaux": _tableaux(run),
    }


def _judged(answers: Iterable[Answer]) -> Sheet:
    def row(answer: Answer) -> Row:
        entry, judged = answer.entry, answer.witness
        form = _form(entry) if entry else (None, answer.subject, None)
        verdict = answer.holds, answer.exact, worth(answer)
        if not isinstance(judged, Judgement):
            return *form, " ".join(entry.tones or ()) if entry else None, *verdict, None, None
        why = "; ".join(violation.why for violation in judged.violations)
        score = None if judged.score is None else float(judged.score)
        return *form, " ".join(judged.word or ()), *verdict, why, score

    return _sheet("line form gloss tones accepted exact worth violations score", map(row, answers))


def _wrong_pairs(answers: Sequence[Answer]) -> Sheet:
    def rows(subject: str, found: WrongRows) -> Iterator[Row]:
        for row in found.rows:
            form = _form(row.pair.entries[0] if row.pair.entries else None)
            for derivation in row.derivations:
                words = row.pair.input, row.pair.output, derivation.output
                yield subject, *form, *(_tones(found.alphabet, word) for word in words)

    tables = (rows(a.subject, a.witness) for a in answers if isinstance(a.witness, WrongRows))
    return _sheet("subject line form gloss input expected derived", (*rows for rows in tables))


def _cells(table: Crosstab) -> Sheet:
    def row(cell: Cell) -> Row:
        test = cell.expected, cell.ratio, cell.p, cell.verdict
        return cell.melody, cell.group, cell.count, cell.share, *test, *_form(cell.example)[1:]

    header = "melody group count share expected ratio p verdict example gloss"
    return _sheet(header, map(row, table.cells.values()))


def _of_melodies(found: Melodies) -> dict[str, Sheet]:
    alphabet = found.lexicon.alphabet
    melodies = ((m.melody, m.count, m.share, *_form(m.examples[0])[1:]) for m in found.melodies)
    shapes = (
        (m.melody, s.length, _tones(alphabet, s.example.tones), s.count, *_form(s.example)[1:])
        for m in found.melodies
        for s in m.shapes
    )
    return {
        "melodies": _sheet("melody count share example gloss", melodies),
        "shapes": _sheet("melody length tones count example gloss", shapes),
    }


def _of_varieties(found: Varieties) -> dict[str, Sheet]:
    def gaps() -> Iterator[Row]:
        for variety in found.varieties:
            for gap in variety.gaps:
                about = variety.name, str(gap.constraint), gap.expected, gap.p
                for each in gap.violators:
                    yield *about, each.variety, each.count, *_form(each.examples[0])[1:]
                if not gap.violators:
                    yield *about, None, 0, None, None

    def correspondences() -> Iterator[Row]:
        for pairing in found.pairings:
            for level, some in ("melody", pairing.melodies), ("tone", pairing.tones):
                for each in some:
                    about = pairing.left, pairing.right, level, each.left, each.right
                    example = each.concept, each.forms[0].text, each.forms[1].text
                    yield *about, each.count, each.expected, each.p, *example

    header = "left_variety right_variety level left right count expected p concept"
    return {
        "constraints": _sheet("variety constraint expected p other count example gloss", gaps()),
        "correspondences": _sheet(f"{header} left_form right_form", correspondences()),
    }


def _constraints(supports: Sequence[Support]) -> Sheet:
    def row(number: int, support: Support) -> Row:
        constraint, weight = support.constraint, support.constraint.weight
        named = number, constraint.kind, constraint.text, None if weight is None else float(weight)
        role = ", ".join(each.text for each in support.alone_excludes), support.spare
        return *named, *role, support.expected, support.found, support.p, support.verdict

    header = "number kind factor weight alone_excludes spare expected found p verdict"
    return _sheet(header, starmap(row, enumerate(supports, 1)))


def _of_grammar(found: Grammar) -> dict[str, Sheet]:
    exceptions = (
        (str(support.constraint), *_form(entry), _tones(found.alphabet, entry.tones))
        for support in found.constraints
        for entry in support.exceptions
    )

    def trial(each: Trial) -> Row:
        shares = (each.held_out.accepted, each.held_out.shuffled) if each.held_out else (None, None)
        return each.kind + settings(each.parameters), each.chosen, *shares, each.reason

    return {
        "constraints": _constraints(found.constraints),
        "exceptions": _sheet("constraint line form gloss tones", exceptions),
        "trials": _sheet("learner chosen held_out shuffled reason", map(trial, found.trials)),
    } | ({"forms": _forms(found.lexicon)} if found.lexicon else {})


def _derived(found: Derivations) -> Sheet:
    def rows() -> Iterator[Row]:
        for word in found.words:
            form, more = _form(word.entry), word.more_outputs
            if word.outputs is None:
                yield *form, None, None, None, word.entry.error if word.entry else None
            elif not word.outputs:
                yield *form, word.word, None, more, "no output"
            for output in word.outputs or ():
                yield *form, word.word, output, more, None

    return _sheet("line form gloss input output more_outputs error", rows())


def _languages(found: Typology) -> Sheet:
    def row(number: int, language: Language) -> Row:
        ranking = language.rankings, " >> ".join(language.ranking)
        classes = ", ".join(question_name(answer.question) for answer in language.classes)
        return number, *ranking, found.bound, classes, language.melody_local, language.obstacle

    header = "language rankings ranking bound classes melody_local obstacle"
    return _sheet(header, starmap(row, enumerate(found.languages, 1)))


def _steps(found: object) -> Sheet:
    def rows() -> Iterator[Row]:
        for number, derivation in enumerate(_each(Derivation, found), 1):
            spelt = partial(_tones, derivation.alphabet)
            about = number, derivation.map, spelt(derivation.word)
            for row in derivation.rows:
                yield *about, row.name, spelt(row.before), spelt(row.after)

    return _sheet("derivation map input rule before after", rows())


def _tableaux(found: object) -> Sheet:
    rows = (
        (number, each.input.spelt(each.alphabet), _tones(each.alphabet, row.word), name, count)
        for number, each in enumerate(_each(Tableau, found), 1)
        for row in each.rows
        for name, count in zip(each.constraints, row.violations, strict=True)
    )
    return _sheet("tableau input candidate constraint violations", rows)


def _each[Kind](kind: type[Kind], value: object) -> Iterator[Kind]:
    """Wherever one lies in the evidence, and once."""
    yield from dict.fromkeys(_inside(kind, value))


def _inside[Kind](kind: type[Kind], value: object) -> Iterator[Kind]:
    if isinstance(value, kind):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from _inside(kind, part)
    elif is_dataclass(value) and not isinstance(value, Alphabet | Lexicon):
        for each in fields(value):
            yield from _inside(kind, getattr(value, each.name))
