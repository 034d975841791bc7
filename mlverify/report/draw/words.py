"""Words, families and splices, drawn. Long ones are cut down to what matters."""

from dataclasses import replace
from itertools import count

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.evidence import Judgement, Splice, Violation
from mlverify.model.family import Family, Pump, folded, length_at, word_at
from mlverify.report.document import Drawing, Frame, Label, Span, Text
from mlverify.report.draw.ars import Stretch, draw_ar, in_columns
from mlverify.report.inline import plain, width

WHOLE = 15  # TBUs that are always drawn in full; so many fit 80 columns
MOST = 28  # TBUs in any drawing, and symbols in a word whose runs are written out
COPIES = 3  # a pump is drawn as its first copy, a gap, and its last


def is_pumped(family: Family) -> bool:
    return any(isinstance(part, Pump) for part in family)


def family_text(alphabet: Alphabet, family: Family) -> Text:
    """The same characters as `spell_family`, with each n ready to be raised."""
    if not is_pumped(family):
        return word_text(alphabet, word_at(family, 1))
    parts: list[Text] = []
    for part in family:
        if parts and alphabet.separator:
            parts.append(Span(" ", "code"))
        if isinstance(part, Pump):
            parts.append(_power(family_text(alphabet, part.body), "n"))
        else:
            parts.append(Span("#" if part in (START, END) else part, "code"))
    return tuple(parts)


def _power(body: Text, times: object) -> Text:
    return Span("(", "code"), body, Span(")", "code"), Span(str(times), "power")


def word_text(alphabet: Alphabet, word: Word) -> Text:
    """In a long word, runs become powers."""
    if len(word) <= MOST:
        return Span(alphabet.spell(word), "code") if word else "the empty word"
    return _folded(alphabet, word, alphabet.separator)


def _folded(alphabet: Alphabet, word: Word, gap: str) -> Text:
    parts: list[Text] = []
    for body, times in folded(word, 6, 4):
        run = Span(alphabet.spell(body), "code")
        parts += [_power(run, times), Span(" ", "code")] if times > 1 else [run, Span(gap, "code")]
    return tuple(parts[:-1])


def draw_judged(judged: Judgement, marks: Violation | None) -> Drawing:
    ar, word = judged.ar, judged.word or ()
    if word:
        ar, marks = in_columns(judged.alphabet, word, marks)
    alphabet, size = judged.alphabet, len(ar.tbus)
    if size <= WHOLE:
        return draw_ar(ar, marks, word, spelling=judged.spelling)
    tones = set(marks.tones) if marks else set()
    kept = set(marks.tbus) if marks else set()
    kept |= set({tone: tbu for tone, tbu in ar.lines if tone in tones}.values())
    hidden: set[int] = set()
    stretches = []
    at = 0
    for body, times in folded(word, 6, 4):
        end = at + len(body) * times
        if times > 1:
            hidden |= set(range(at + len(body), end - len(body)))
            text = _power(word_text(alphabet, body), times)
            stretches.append(Stretch(at, end - 1, text))
        at = end
    hidden -= kept
    if size - len(hidden) > MOST:
        shown = [tbu for tbu in range(size) if tbu not in hidden]
        centre = shown.index(min(kept, default=shown[0]))
        start = max(centre - WHOLE // 4, 0)
        hidden |= set(shown) - set(shown[start : start + WHOLE]) - set(sorted(kept)[:WHOLE])
    return draw_ar(ar, marks, word, hidden, stretches, spelling=judged.spelling)


def draw_family(
    alphabet: Alphabet, family: Family, caption: str, example: Judgement | None = None
) -> Drawing | None:
    """Each pump as a braced stretch. None if the family is too long to take in."""
    if length_at(family, 2) > WHOLE + 5:
        return None
    hidden: set[int] = set()
    stretches: list[Stretch] = []

    def brace(parts: Family, at: int) -> int:
        """Returns how deep the braces nest."""
        deepest = 0
        for part in parts:
            if isinstance(part, Pump):
                size = length_at(part.body, COPIES)
                hidden.update(range(at + size, at + 2 * size))
                depth = max(brace(part.body, at), brace(part.body, at + 2 * size))
                text = family_text(alphabet, (part,))
                stretches.append(Stretch(at, at + COPIES * size - 1, text, depth))
                deepest = max(deepest, depth + 1)
            at += length_at((part,), COPIES)
        return deepest

    brace(family, 0)
    word = word_at(family, COPIES)
    marks = next(iter(example.violations), None) if example and example.word == word else None
    ar, marks = in_columns(alphabet, word, marks)
    seen = {tone for tone, tbu in ar.lines if tbu not in hidden}
    if marks and (hidden & set(marks.tbus) or not seen >= set(marks.tones)):
        marks = None
    drawing = draw_ar(ar, marks, word, hidden, stretches, caption)
    return replace(drawing, description=f"The AR of {plain(family_text(alphabet, family))}")


def draw_splice(splice: Splice, notes: tuple[Text, Text, Text]) -> Drawing:
    """Two words aligned on their shared part, above the start of one joined to the other's end."""
    alphabet = splice.written_in

    def part(word: Word, used: bool) -> Text:
        if len(word) > 8:
            return _folded(alphabet, word, " " if len(word) <= WHOLE else alphabet.separator)
        return Span(" ".join(word), "code" if used else "faint")

    shared = part(splice.x, True)
    right = width(shared) + 3 if splice.x else 2
    rows = (
        (part(splice.u1, True), part(splice.u2, False)),
        (part(splice.w1, False), part(splice.w2, True)),
        (part(splice.u1, True), part(splice.w2, True)),
    )
    margin = right + max(width(after) for _, after in rows) + 6
    labels = []
    for row, (before, after), note in zip(count(), rows, notes, strict=False):
        label = Label(-2, row, before, "right")
        labels += [label, replace(label, x=2, text=shared, align="left")]
        labels += [Label(right + 2, row, after, "left"), Label(margin, row, note, "left")]
    words = (alphabet.spell(word) for word in (splice.first, splice.second, splice.word))
    description = "{} and {}, spliced into {}".format(*words)
    return Drawing(description, labels, frames=[Frame(0, right, 0, 2)])
