"""What a rule does, drawn: the symbols that change, and the lines that are lost and added."""

from collections.abc import Iterator
from dataclasses import replace

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import Row
from mlverify.model.rewriting import differences
from mlverify.model.spelling import Spelling
from mlverify.report.document import Drawing, Fate, Span, Text
from mlverify.report.draw.ars import draw_ar, in_columns
from mlverify.report.draw.words import MOST, WHOLE, word_text

NOTHING = "ε"


def form_text(alphabet: Alphabet, word: Word) -> Text:
    return word_text(alphabet, word) if word else Span(NOTHING, "code")


def marked_text(alphabet: Alphabet, word: Word, stretches: list[range]) -> Text:
    """The stretches are in order. An empty one shows where something has gone."""
    parts: list[Text] = []
    done = 0
    for stretch in stretches:
        if done < stretch.start:
            parts.append(word_text(alphabet, word[done : stretch.start]))
        parts.append(Span(alphabet.spell(word[stretch.start : stretch.stop]) or NOTHING, "mark"))
        done = stretch.stop
    if done < len(word):
        parts.append(word_text(alphabet, word[done:]))
    gap = Span(alphabet.separator, "code")
    return tuple(piece for part in parts for piece in (gap, part))[1:]


def changed_text(alphabet: Alphabet, row: Row) -> Text:
    """The form after a rule, with what is new in it marked."""
    stretches: list[range] = []
    for _, new in _replaced(row):
        if stretches and stretches[-1].stop == new.start:
            new = range(stretches.pop().start, new.stop)
        stretches.append(new)
    return marked_text(alphabet, row.after or (), stretches)


def _replaced(row: Row) -> Iterator[tuple[range, range]]:
    """Each stretch that really changes, with the stretch of the new form that takes its place."""
    growth = 0
    for start, end, result in row.changes or ():
        for part in differences(row.before[start:end], result):
            old = range(start + part.start, start + part.end)
            yield old, range(old.start + growth, old.start + growth + len(part.result))
            growth += len(part.result) - len(old)


def draw_change(alphabet: Alphabet, row: Row, spelling: Spelling | None = None) -> list[Drawing]:
    """The AR before a rule, with the lines that it loses, and after, with those that it adds."""
    before, after = row.before, row.after or ()
    gone: dict[int, Word] = {}  # for each changed place, the tones that its TBU keeps
    come: dict[int, Word] = {}
    for old, new in _replaced(row):
        gone |= dict.fromkeys(old, ())
        come |= dict.fromkeys(new, ())
        old_tbus = [at for at in old if alphabet[before[at]].is_tbu]
        new_tbus = [at for at in new if alphabet[after[at]].is_tbu]
        for was, now in zip(old_tbus, new_tbus, strict=False):
            gone[was], come[now] = alphabet[after[now]].tones, alphabet[before[was]].tones
    first = min((*gone, *come), default=0)
    drawings = [_drawn(alphabet, before, gone, "lost", first, "before", spelling)]
    if after:
        drawings.append(_drawn(alphabet, after, come, "added", first, "after"))
    return drawings


def _drawn(
    alphabet: Alphabet,
    word: Word,
    kept: dict[int, Word],
    fate: Fate,
    first: int,
    caption: str,
    spelling: Spelling | None = None,
) -> Drawing:
    ar, _ = in_columns(alphabet, word, None)
    fates = {
        (tone, at): fate
        for tone, at in ar.lines
        if at in kept and ar.tones.labels[tone] not in kept[at]
    }
    start = max(min(first - WHOLE // 4, len(word) - WHOLE), 0)
    hidden = set(range(len(word))) - set(range(start, start + WHOLE)) if len(word) > MOST else ()
    drawing = draw_ar(ar, None, word, hidden, caption=caption, fates=fates, spelling=spelling)
    return replace(drawing, description=f"{drawing.description}, {caption} the rule")
