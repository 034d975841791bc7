"""Patterns placed in the hierarchy: a drawing for one, a table for several."""

from collections.abc import Sequence
from dataclasses import replace

from mlverify.model.evidence import Confusion, Impostor, ImpostorFamily
from mlverify.model.hierarchy import Above, higher, least_classes
from mlverify.model.questions import InClass
from mlverify.model.verdict import Answer
from mlverify.report.compose.evidence import gist
from mlverify.report.compose.impostors import impostor_in_brief
from mlverify.report.compose.phrases import (
    faint,
    joined,
    listed,
    name,
    notes,
    panels,
    say,
    sizes,
    status,
    worth,
)
from mlverify.report.compose.verdicts import answer, details
from mlverify.report.document import (
    LEAST,
    SIGNS,
    Block,
    Fold,
    Heading,
    Hierarchy,
    Item,
    Paragraph,
    Place,
    Span,
    Table,
    Text,
)

COLUMNS = 80
FEW = 4  # so many classes are answered one by one, in full


def classification(
    verdicts: Sequence[Answer], hierarchy: Sequence[tuple[str, tuple[str, ...]]]
) -> list[Block]:
    above = dict(hierarchy)
    by_pattern: dict[str, dict[str, Answer]] = {}
    cut_short: list[Block] = []
    for verdict in verdicts:
        if isinstance(verdict.question, InClass):
            by_pattern.setdefault(verdict.subject, {})[verdict.question.name] = verdict
        else:
            cut_short.append(answer(verdict))
    closing = notes(_shared_notes(by_pattern)) + cut_short
    if len(by_pattern) > 1:
        return _several(by_pattern, above) + closing
    if len(verdicts) <= FEW:
        return [answer(verdict) for verdict in verdicts]
    [(pattern, found)] = by_pattern.items()
    return _one(pattern, found, above) + closing


def _shared_notes(by_pattern: dict[str, dict[str, Answer]]) -> list[str]:
    """A note on every answer about a pattern is about the pattern, as that on a word list is."""
    shared: dict[str, None] = {}
    for found in by_pattern.values():
        first, *others = found.values()
        shared |= {n: None for n in first.notes if all(n in other.notes for other in others)}
    return list(shared)


def _anchor(pattern: str, class_name: str) -> str:
    return f"{pattern}:{class_name}"


def _linked(pattern: str, class_name: str) -> Span:
    """It leads to the full evidence."""
    return Span(class_name, "strong", _anchor(pattern, class_name))


def _size(verdict: Answer) -> str:
    return ", ".join(filter(None, (sizes(verdict.sizes), "" if verdict.exact else "bounded")))


def _asked(verdicts: Sequence[Answer], form: str = " ({})") -> str:
    """The sizes that the user chose, without which a no would claim too much."""
    chosen = dict.fromkeys(sizes(verdict.asked) for verdict in verdicts if verdict.asked)
    return form.format("; ".join(chosen)) if chosen else ""


def _headline(pattern: str, found: dict[str, Answer], above: Above) -> Paragraph:
    least = [
        (_linked(pattern, c), _size(found[c]) and f" ({_size(found[c])})")
        for c in least_classes(found, above)
    ]
    partly = len(found) < len(above) or any(v.holds is None for v in found.values())
    among = " among those answered" if partly else ""
    at = _asked(list(found.values()), " at {}")
    if all(verdict.holds is None for verdict in found.values()):
        return say("No class was decided for ", name(pattern), ".")
    if not least:
        return say(name(pattern), f" is in no class{among or ' of the hierarchy'}{at}.")
    noun, verb = ("classes", "are") if len(least) > 1 else ("class", "is")
    return say(f"The least {noun} of ", name(pattern), f"{among}{at} {verb} ", listed(least), ".")


def _legend(verdicts: Sequence[Answer], table: bool = False) -> Block:
    meanings = {
        "holds": "in the class, by proof",
        "bounded": "in it within a bound only",
        "fails": "not in it",
        "open": "no answer",
    }
    used = set(map(status, verdicts))
    keys: list[Text] = [(Span(SIGNS[s], s), faint(f" {meanings[s]}")) for s in SIGNS if s in used]
    if table and any(map(_doubt, verdicts)):  # the hierarchy has room for the word
        keys.append(
            (Span(SIGNS["fails"] + SIGNS["bounded"], "fails"), faint(" not in it within a bound"))
        )
    if any(verdict.holds for verdict in verdicts):
        keys.insert(0, (Span(LEAST, "holds"), faint(" least class")))
    return say(joined(keys, faint("; ")), _asked(verdicts, ". Asked at {} only."))


def _one(pattern: str, found: dict[str, Answer], above: Above) -> list[Block]:
    blocks: list[Block] = [_headline(pattern, found, above)]
    if above:
        least = least_classes(found, above)
        places = [
            Place(c, ups, status(v), c in least, _size(v) if v.holds else _doubt(v))
            if (v := found.get(c)) is not None
            else Place(c, ups, None, False, "")
            for c, ups in above.items()
        ]
        blocks += [Hierarchy(places), _legend(list(found.values()))]
    reasons = _reasons(pattern, found, above)
    return [*blocks, *([Heading("Why not the others")] if reasons else []), *reasons, _full(found)]


def _doubt(verdict: Answer) -> str:
    return "bounded" if verdict.holds is False and not verdict.exact else ""


def _reasons(pattern: str, found: dict[str, Answer], above: Above) -> list[Block]:
    """The highest classes that fail, with their evidence. Each settles all the classes below it."""
    # A no at a size that the user chose says nothing of the classes below, whose sizes differ.
    outside = [c for c, v in found.items() if v.holds is False and v.exact and not v.asked]
    highest = [c for c in reversed(outside) if not higher(c, above) & set(outside)]
    blocks: list[Block] = []
    settled: set[str] = set()
    for c in highest:
        lower = [d for d in outside if c in higher(d, above) and d not in settled]
        settled.update(lower, [c])
        body = _brief(found[c], pattern)
        if lower:
            body.append(say("Nor, then, is it ", listed(lower[::-1], last="or"), "."))
        blocks.append(Item("fails", "not", _linked(pattern, c), worth(found[c]), body))
    doubts: dict[tuple[bool | None, str], list[str]] = {}
    for c, verdict in found.items():
        if not verdict.holds and c not in settled:
            doubts.setdefault((verdict.holds, _reason(c, verdict)), []).append(c)
    for classes in doubts.values():
        group = [found[c] for c in classes]
        first, names = group[0], listed([_linked(pattern, c) for c in classes])
        badge = "open" if first.holds is None else "not"
        asked, body = _asked(group), _brief(first, pattern)
        blocks.append(Item(status(first), badge, (names, asked), worth(first), body))
    return blocks


def _reason(class_name: str, verdict: Answer) -> str:
    """Classes with no answer share a line; each witness has its own."""
    return worth(verdict) if verdict.witness is None else class_name


def _brief(verdict: Answer, pattern: str) -> list[Block]:
    """The reason in a sentence or two; the drawings wait in the full evidence."""
    witness = verdict.witness
    if isinstance(witness, Confusion):
        return details(verdict, pattern)[:1]
    if isinstance(witness, Impostor | ImpostorFamily):
        return [impostor_in_brief(witness, verdict)]
    return details(verdict, pattern)


def _full(found: dict[str, Answer], title: str = "The evidence for each class") -> Fold:
    """A witness that serves several classes is set out once."""
    items: list[Block] = []
    first_with: dict[object, str] = {}
    for c, verdict in found.items():
        item = answer(verdict)
        item.folded, item.anchor = True, _anchor(verdict.subject, c)
        key = verdict.witness, verdict.notes
        if verdict.witness is not None and (first := first_with.setdefault(key, c)) != c:
            item.body = [say(f"As for {first}: ", gist(verdict.witness), ".")]
        elif verdict.holds:
            item.aside = joined(filter(None, (worth(verdict), sizes(verdict.sizes))), "; ")
            item.body = item.body if verdict.notes or verdict.witness else []
        items.append(item)
    return Fold(title, items)


def _several(by_pattern: dict[str, dict[str, Answer]], above: Above) -> list[Block]:
    classes = list(dict.fromkeys(c for found in by_pattern.values() for c in found))
    everything = [verdict for found in by_pattern.values() for verdict in found.values()]
    if len(classes) == 1:
        rows = [(name(v.subject), _cell(v), _remark(v)) for v in everything]
        table = Table(("pattern", classes[0] + _asked(everything), "size or witness"), rows)
        items = [replace(answer(v), anchor=_anchor(v.subject, classes[0])) for v in everything]
        return [table, Fold("The evidence", items)]
    blocks: list[Block] = [_headline(p, found, above) for p, found in by_pattern.items()]
    blocks += [*_grid(by_pattern, classes, above), _legend(everything, table=True)]
    doubts = dict.fromkeys(worth(v) for v in everything if v.holds is None or not v.exact)
    if doubts:
        blocks.append(say(faint("Not all is settled: "), joined(doubts, "; "), "."))
    return blocks + [_full(found, f"The evidence for {p}") for p, found in by_pattern.items()]


def _grid(
    by_pattern: dict[str, dict[str, Answer]], classes: list[str], above: Above
) -> list[Block]:
    """Every column has its name above it, so many patterns make several tables."""
    least = {pattern: least_classes(found, above) for pattern, found in by_pattern.items()}
    asked = _asked([verdict for found in by_pattern.values() for verdict in found.values()])

    def cell(pattern: str, class_name: str) -> Text:
        return _sign(by_pattern[pattern].get(class_name), class_name in least[pattern])

    if len(classes) <= FEW:
        rows = [(name(pattern), *(cell(pattern, c) for c in classes)) for pattern in by_pattern]
        return [Table((f"pattern{asked}", *classes), rows)]
    tables: list[Block] = [
        Table(
            (f"class{asked}", *map(name, some)),
            [(c, *(cell(pattern, c) for pattern in some)) for c in classes],
        )
        for some in panels(by_pattern, COLUMNS - max(map(len, classes)))
    ]
    if len(tables) <= FEW:
        return tables
    return [Fold("Each pattern against each class", tables)]


def _sign(verdict: Answer | None, least: bool) -> Text:
    if verdict is None:
        return ""
    state = status(verdict)
    sign = LEAST if least and verdict.exact else SIGNS[state]
    if _doubt(verdict):
        sign += SIGNS["bounded"]
    assert isinstance(verdict.question, InClass)
    return Span(sign, state, _anchor(verdict.subject, verdict.question.name))


def _cell(verdict: Answer) -> Text:
    word = {True: " yes", False: " no", None: ""}[verdict.holds]
    return _sign(verdict, False), word, faint(f" [{worth(verdict)}]")


def _remark(verdict: Answer) -> Text:
    return sizes(verdict.sizes) or gist(verdict.witness)
