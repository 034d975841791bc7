"""One word before one pattern: the drawing, and the plain reason."""

from mlverify.model.evidence import Judgement, Projected, Quoted, Violation
from mlverify.report.compose.phrases import code, entry_text, joined, name, number, say
from mlverify.report.document import Block, Drawing, Figure, Table, Text
from mlverify.report.draw.ars import draw_factor
from mlverify.report.draw.words import MOST, draw_judged, word_text
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.derivations import how_derived
lazy from mlverify.report.compose.tableaux import tableau

REASONS = 4  # more than these are only counted


def judged_text(judged: Judgement) -> Text:
    return code(judged.ar) if judged.word is None else word_text(judged.alphabet, judged.word)


def with_melody(judged: Judgement) -> Text:
    if judged.word is None:
        return "The AR ", judged_text(judged)
    tones = judged.ar.tones.labels
    melody = ("melody ", word_text(judged.alphabet.tones, tones)) if tones else "no melody"
    if judged.spelling and judged.spelling.syllables:
        return entry_text(judged.spelling.entry), " (", judged_text(judged), ", ", melody, ")"
    return judged_text(judged), " (", melody, ")"


def reason(violation: Violation) -> Text:
    """The violation's own clause, with the constraint, and any melody or tier, set as code."""
    pieces = tuple(map(_piece, violation.clause))
    return (*pieces, ", which is ruled out") if violation.kind == "complement" else pieces


def _piece(text: str) -> Text:
    if isinstance(text, Projected):
        return code(text if len(text) <= MOST else f"{text[:20]}...{text[-20:]}")
    return name(str(text)) if isinstance(text, Quoted) else text


def reasons(judged: Judgement, most: int = REASONS) -> Text:
    found = [violation for violation in judged.violations if violation.weight is None]
    more = len(found) - most
    rest = f"; and {counted(more, 'more violation')}" if more > 0 else ""
    return joined(map(reason, found[:most]), "; "), rest


def rejection(judged: Judgement, pattern: str = "") -> Text:
    """The end of a sentence: "not in P: it contains HH at TBU 2."."""
    why = (": ", reasons(judged)) if judged.violations else ""
    return "not in ", name(pattern or judged.pattern), why, "."


def drawn(judged: Judgement) -> list[Block]:
    """The AR with the first offence that has a place marked; and what else explains it."""
    offences = (*judged.violations, *judged.penalties)
    marks = next(
        (v for v in offences if v.tones or v.tbus or v.symbols or "#" in v.constraint), None
    )
    blocks: list[Block] = []
    if judged.word or judged.ar.tones.labels or judged.ar.tbus.labels:
        blocks.append(Figure([draw_judged(judged, marks), *forbidden(marks)]))
    if judged.penalties:
        blocks.append(_penalties(judged))
    if judged.tableau:
        blocks += tableau(judged.tableau)
    if judged.derivation:
        blocks += how_derived(judged.derivation)
    return blocks


def forbidden(marks: Violation | None) -> list[Drawing]:
    """The AR factor that was found, to stand beside its embedding."""
    factor = marks.factor if marks else None
    return [draw_factor(factor, "forbidden")] if factor else []


def _penalties(judged: Judgement) -> Table:
    groups: dict[tuple[str, str], list[Violation]] = {}
    for penalty in judged.penalties:
        groups.setdefault((penalty.kind, penalty.constraint), []).append(penalty)
    rows: list[tuple[Text, ...]] = [
        (
            (code(f"*{text}"), "" if kind == "substring" else f" in the {kind}"),
            str(len(found)),
            number(found[0].weight),
            number(sum(penalty.weight or 0 for penalty in found)),
        )
        for (kind, text), found in groups.items()
    ]
    rows.append(("score", "", "", number(judged.score)))
    return Table(("constraint", "violations", "weight", "penalty"), rows, (1, 2, 3))


def judgement(judged: Judgement) -> list[Block]:
    score = "" if judged.score is None else f", with a score of {number(judged.score)}"
    verdict = ("in ", name(judged.pattern), score, ".") if judged.accepted else rejection(judged)
    return [say(with_melody(judged), " is ", verdict), *drawn(judged)]
