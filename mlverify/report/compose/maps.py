"""What `derive`, `show` and `classify` find about a map."""

from collections.abc import Sequence
from dataclasses import replace

from mlverify.model.derivation import Interaction, RuleUse
from mlverify.model.findings import Derivations, DerivedWord, MapDescription
from mlverify.model.questions import InClass
from mlverify.model.verdict import Answer
from mlverify.report.compose.phrases import (
    code,
    joined,
    listed,
    name,
    notes,
    say,
    sizes,
    status,
    strong,
    worth,
)
from mlverify.report.document import Block, Facts, Fold, Heading, Item, Span, Table, Text
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.derivations import (
    TIES,
    beside,
    derivation_tables,
    input_text,
    key_to_lines,
    output_text,
    step_by_step,
)
lazy from mlverify.report.compose.entries import DRAWN, entry_table
lazy from mlverify.report.compose.verdicts import answer, details
lazy from mlverify.report.draw.derivations import NOTHING, form_text

_SO_THAT = {
    "feeds": "The second applies only because the first has.",
    "bleeds": "The second would apply, but the first takes away its chance.",
    "counterfeeds": "The first would apply to what the second makes, but it comes too early.",
    "counterbleeds": "The first applies before the second takes away its chance.",
    "interacts": "The same rules apply in either order, but in other places.",
}


def derived_words(found: Derivations) -> list[Block]:
    words = found.words
    each = [d for word in words[:DRAWN] for d in word.derivations[:TIES]]
    few = len(words) <= DRAWN
    blocks = derivation_tables(each) if few else []
    if not few or any(word.entry or len(word.derivations) > TIES for word in words):
        blocks = _outputs(words) + blocks
    drawn = [step_by_step(d, w.spelling) for w in words[:DRAWN] for d in w.derivations[:TIES]]
    figures = [block for steps in drawn for block in steps]
    if any(drawn):
        figures.append(key_to_lines())
    if len(words) == 1:
        return blocks + figures + notes(found.notes)
    if not few:
        figures = derivation_tables(each) + figures
    title = "The ARs, rule by rule" if few else f"The first {DRAWN} derivations"
    stopped = sum(word.outputs == [] for word in words)
    unread = sum(word.outputs is None for word in words)
    tally = say(
        strong(counted(len(words), "word")),
        " given to ",
        name(found.subject),
        f": {len(words) - stopped - unread:,} derived",
        f", {stopped:,} with no output" if stopped else "",
        f", {unread:,} not read" if unread else "",
        ".",
    )
    if figures:
        blocks.append(Fold(title, figures))
    return [*blocks, tally, *notes(found.notes)]


def _outputs(words: Sequence[DerivedWord]) -> list[Block]:
    def cells(word: DerivedWord) -> tuple[Text, Text]:
        if word.outputs is None:
            return Span(f"✗ {word.entry and word.entry.error}", "fails"), ""
        spelt = ", ".join(output or NOTHING for output in word.outputs)
        if word.more_outputs:
            spelt += ", …"
        return code(word.word), code(spelt) if spelt else "no output"

    header = "input", "output"
    typed = [cells(word) for word in words if word.entry is None]
    entries = [word.entry for word in words if word.entry]
    blocks: list[Block] = [Table(header, typed)] if typed else []
    if entries:
        blocks.append(entry_table(entries, header, [cells(w) for w in words if w.entry]))
    return blocks


def map_description(found: MapDescription) -> list[Block]:
    alphabet = found.alphabet
    pairs = [(form_text(alphabet, a), " → ", form_text(alphabet, b)) for a, b in found.changed]
    blocks: list[Block] = [
        Facts(
            [
                ("map", name(found.subject)),
                ("definition", code(found.definition)),
                ("alphabet", code(found.declaration)),
                ("transducer", counted(found.states, "state") if found.states else "none"),
                ("first changes", joined(pairs) or "none were found"),
            ]
        )
    ]
    if found.uses:
        blocks += [Heading("Rules"), *_uses(found.uses)]
    if len({use.step for use in found.uses}) > 1 or found.interactions:
        blocks += [Heading("Order"), *map(_interaction, found.interactions)]
        others = "any other two rules" if found.interactions else "any two rules"
        same = f"On the forms that reach the first, {others} give the same in either order."
        blocks.append(say(same))
    blocks.append(Heading("Idempotence"))
    blocks.append(_idempotence(found.idempotent, "Does the map leave each of its outputs alone?"))
    if found.stable is not None:
        question = "Do its rules, without the restrictions on their inputs, leave them alone?"
        blocks.append(_idempotence(found.stable, question))
    return blocks + notes(found.notes)


def _uses(uses: Sequence[RuleUse]) -> list[Block]:
    def cells(use: RuleUse) -> tuple[Text, ...]:
        step = "(no name)" if use.rule in use.step else name(use.step)
        if use.example is None:
            return step, code(use.rule), Span("never", "fails")
        return step, code(use.rule), (input_text(use.example), " → ", output_text(use.example))

    blocks: list[Block] = [Table(("step", "rule", "first applies in"), list(map(cells, uses)))]
    if idle := [code(use.rule) for use in uses if use.example is None]:
        verb = " never apply" if len(idle) > 1 else " never applies"
        blocks.append(say(listed(idle), strong(verb), ", to an input of any length."))
    return blocks


def _interaction(found: Interaction) -> Item:
    first, second = name(found.first), name(found.second)
    title: Text = first, " and ", second, " interact"
    if found.relation != "interacts":
        acting, other = (second, first) if "counter" in found.relation else (first, second)
        title = acting, f" {found.relation} ", other
    ordered = found.as_ordered
    reached: Text = ()
    if ordered.word != found.word:
        reached = ", which reaches them as ", input_text(ordered)
    shortest = "The shortest input is ", form_text(ordered.alphabet, found.word), reached, ". "
    table = beside([ordered, found.swapped], ["as ordered", "swapped"])
    return Item(None, "•", title, body=[say(shortest, _SO_THAT[found.relation]), table])


def _idempotence(verdict: Answer, question: str) -> Item:
    item = answer(verdict)
    item.title = question
    return item


def map_classification(verdicts: Sequence[Answer]) -> list[Block]:
    """These classes form no one hierarchy, so each has a line of its own."""
    by_map: dict[str, list[Answer]] = {}
    for verdict in verdicts:
        by_map.setdefault(verdict.subject, []).append(verdict)
    blocks: list[Block] = []
    for subject, found in by_map.items():
        if len(found) == 1:
            blocks.append(answer(found[0]))
            continue
        shared = [note for note in found[0].notes if all(note in v.notes for v in found)]
        blocks.append(Heading(("The classes of ", name(subject))))
        told: dict[object, str] = {}
        for verdict in found:
            blocks.append(_in_class(verdict, shared, told))
        blocks += notes(shared)
    return blocks


def _in_class(verdict: Answer, shared: list[str], told: dict[object, str]) -> Item:
    assert isinstance(verdict.question, InClass)
    kind = verdict.question.name + (f" ({sizes(verdict.asked)})" if verdict.asked else "")
    own = replace(verdict, sizes=None, notes=tuple(n for n in verdict.notes if n not in shared))
    body = details(own, verdict.subject)
    if verdict.witness and (first := told.setdefault(verdict.witness, kind)) != kind:
        body = [say(f"As for {first}.")]
    aside = joined(filter(None, (worth(verdict), sizes(verdict.sizes))), "; ")
    return Item(status(verdict), answer(verdict).badge, strong(kind), aside, body)
