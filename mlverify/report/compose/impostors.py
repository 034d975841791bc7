"""Impostors and their families, set out so that a reader can check the proof by hand."""

from collections.abc import Sequence

from mlverify.model.alphabet import END, START, Alphabet
from mlverify.model.evidence import COMPLEMENT, Attestation, Impostor, ImpostorFamily
from mlverify.model.family import Family, projected, word_at
from mlverify.model.questions import InClass
from mlverify.model.sizes import Bound, Sizes
from mlverify.model.verdict import Answer
from mlverify.model.views import MELODY, SUBSEQUENCE, MelodyView, TierView, View
from mlverify.report.compose.phrases import code, faint, joined, listed, name, say, sizes, tier_name
from mlverify.report.compose.words import (
    drawn,
    forbidden,
    judged_text,
    reasons,
    rejection,
    with_melody,
)
from mlverify.report.document import Block, Figure, Fold, Span, Table, Text
from mlverify.report.draw.words import MOST, draw_family, family_text, is_pumped
from mlverify.report.inline import plain

ROWS = 24  # of attestations; the rest are folded away


def _factor(view: View) -> str:
    """What a factor of a word is called in this view."""
    if isinstance(view, TierView | MelodyView):
        return f"substring of its {_part(view)}"
    return f"{view.kind} of it"


def _part(view: View) -> str:
    if isinstance(view, TierView):
        return tier_name(view)
    return "melody" if view == MELODY else "word"


def _of_melody_locality(verdict: Answer) -> bool:
    return isinstance(verdict.question, InClass) and verdict.question.name == "melody-local"


def _grammar(views: Sequence[View], verdict: Answer) -> str:
    if MELODY in views or _of_melody_locality(verdict):
        return "melody-local grammar"
    if isinstance(views[0], TierView):
        return f"strictly local grammar on the {tier_name(views[0])}"
    return "strictly piecewise grammar" if SUBSEQUENCE in views else "strictly local grammar"


def _sizes(verdict: Answer) -> str:
    """Those that were asked about or, where none was, the largest that were tried."""
    asked, tried = verdict.asked or Sizes(), verdict.bound or Bound()
    k = tried.k if asked.k is None else asked.k
    j = tried.j if asked.j is None else asked.j
    return sizes(Sizes(k=k, j=j))


def impostor(found: Impostor, verdict: Answer) -> list[Block]:
    judged = found.rejection
    who, word = name(judged.pattern), judged_text(judged)
    blocks = [say(with_melody(judged), " is ", rejection(judged)), *drawn(judged)]
    if not found.attestations:
        return [*blocks, say("A grammar of this size forbids nothing, so it lets ", word, " in.")]
    # A member that has the whole projection attests factors of every length.
    lengths: dict[View, str] = {}
    for attested in found.attestations:
        view, factor = attested.view, attested.factor
        whole = view.project(judged.alphabet, judged.word or ())
        every = factor == ((START, *whole, END) if view.contiguous else whole)
        lengths[view] = "" if every else f" up to length {len(factor)}"
    parts = listed([f"every {_factor(view)}{length}" for view, length in lengths.items()])
    size = f"with {_sizes(verdict)}" if _sizes(verdict) else "of this size"
    if verdict.exact and not any(lengths.values()) and not _of_melody_locality(verdict):
        size = "of any size"
    return [
        *blocks,
        say("Yet it is an impostor: ", parts, " occurs in some member of ", who, "."),
        *_attested(judged.alphabet, found.attestations, "factor"),
        say(
            f"A {_grammar(list(lengths), verdict)} {size} that accepts the members can forbid ",
            ("none of its factors. So it accepts ", word, " too, and does not describe ", who),
            ".",
        ),
    ]


def impostor_family(found: ImpostorFamily, verdict: Answer) -> list[Block]:
    example, alphabet = found.example, found.example.alphabet
    if not is_pumped(found.family):
        return impostor(Impostor(example, found.attestations), verdict)
    who, family = name(example.pattern), family_text(alphabet, found.family)
    why = (": ", reasons(example, 1)) if example.violations else ""
    parts = " or ".join(map(_factor, found.views)).replace("it or substring of", "it, or of")
    if "," in parts and len(found.views) > 1:
        parts += ","
    given = f" with {_sizes(verdict)}" if _sizes(verdict) else ""
    argument = say(
        (f"For every n ≥ {found.least}, the word ", family, " is not in ", who),
        (" (take ", judged_text(example), why, "). "),
        ("Yet every ", parts, " that is shorter than n lies inside one of the stretches below, "),
        ("and each stretch occurs in a member of ", who, ". "),
        f"Any {_grammar(found.views, verdict)}{given} has a longest forbidden factor, ",
        "so take n greater than its length. ",
        "If the grammar accepts the members, it can forbid no factor ",
        ("of ", family, " and so accepts it too; hence no such grammar describes ", who, "."),
    )
    drawing = draw_family(alphabet, found.family, "word", example)
    marks = next(iter(example.violations), None)
    figure = [Figure([drawing, *forbidden(marks)])] if drawing else drawn(example)
    return [argument, *figure, *_attested(alphabet, found.attestations, "stretch")]


def impostor_in_brief(found: Impostor | ImpostorFamily, verdict: Answer) -> Block:
    """One word, what is wrong with it, and why a grammar of the class cannot see that."""
    judged = found.rejection if isinstance(found, Impostor) else found.example
    outside: Text = judged_text(judged), " is ", rejection(judged), " "
    alike, innocent = "Nor is ", "a well-formed word"
    if judged.pattern.startswith(COMPLEMENT):
        who = name(judged.violations[0].constraint)
        task = "A grammar of this class describes the words outside ", who, ", so it must forbid "
        outside = task, "the member ", judged_text(judged), ". "
        alike, innocent = "So too ", "a word outside the pattern"
    if not found.attestations:
        return say(outside, "But a grammar of this size forbids nothing.")
    views = dict.fromkeys(each.view for each in found.attestations)
    piece = "subsequence" if SUBSEQUENCE in views else "piece"
    wholes = (
        f"of its {_part(v)}" if isinstance(v, TierView | MelodyView) else "of it" for v in views
    )
    pieces = f"{piece} {' or '.join(wholes)}"
    unseen = f" occurs in {innocent} too, so the grammar has nothing to forbid."
    if isinstance(found, ImpostorFamily) and is_pumped(found.family):
        family = alike, family_text(judged.alphabet, found.family), f", for any n ≥ {found.least}. "
        window = (
            f"A grammar sees only so many symbols at once. With a greater n, each such {pieces}"
        )
        return say(outside, family, window, unseen)
    size = "that size" if verdict.asked or verdict.bound else "this class"
    return say(outside, f"But each {pieces} that a grammar of {size} can see", unseen)


def _attested(alphabet: Alphabet, attestations: Sequence[Attestation], noun: str) -> list[Block]:
    """Factors beside their members, those of one member together."""
    by_member: dict[Family, list[Attestation]] = {}
    for attested in attestations:
        by_member.setdefault(attested.member, []).append(attested)
    rows: list[tuple[Text, ...]] = []
    for member, group in by_member.items():
        for attested in group:
            view = attested.view
            factor = family_text(view.alphabet(alphabet), attested.factor)
            shown = family_text(alphabet, member) if attested is group[0] else ""
            where = _located(alphabet, attested)
            rows.append((shown, factor, (faint(f"{_part(view)} "), where)))
    header = "member", f"has the {noun}", "in its"
    if len(rows) <= ROWS:
        return [Table(header, rows)]
    more = f"{len(rows) - ROWS:,} more factors"
    fold = Fold(more, [Table(header, rows[ROWS:])])
    return [
        Table(header, rows[:ROWS]),
        say(faint(f"The table goes on: {more}, which a saved report lists.")),
        fold,
    ]


def _located(alphabet: Alphabet, attested: Attestation) -> Text:
    """The factor marked in the member, its melody or its tier; nothing if that is hard to see."""
    view, factor, written_in = attested.view, attested.factor, attested.view.alphabet(alphabet)
    seen = projected(alphabet, view, attested.member)
    if len(seen) > MOST or any(
        word_at(seen, n) != view.marked(alphabet, word_at(attested.member, n)) for n in (1, 2)
    ):
        return ""
    # A pump can be matched like a symbol, by its name.
    names = (tuple(map(repr, family)) for family in (factor, seen))
    places = next(view.occurrences(*names), ())
    if not places:
        return ""
    if not view.contiguous:
        parts = [
            _marked(family_text(written_in, (p,)))
            if at in places
            else family_text(written_in, (p,))
            for at, p in enumerate(seen[1:-1], 1)
        ]
        return joined(parts, code(written_in.separator))
    before, after = seen[: places[0]], seen[places[-1] + 1 :]
    return (
        family_text(written_in, before) if before else "",
        _marked(family_text(written_in, factor)),
        family_text(written_in, after) if after else "",
    )


def _marked(text: Text) -> Span:
    return Span(plain(text), "mark")
