"""Impostors and their families, set out so that a reader can check the proof by hand."""

from collections.abc import Sequence

from mlverify.model.alphabet import Alphabet
from mlverify.model.evidence import Attestation, Impostor, ImpostorFamily
from mlverify.model.factors import View
from mlverify.model.family import Family, Pump, word_at
from mlverify.report.compose.phrases import joined, listed, name, say, tier_name
from mlverify.report.compose.words import drawn, judged_text, reasons, rejection, with_melody
from mlverify.report.document import Block, Figure, Span, Table, Text
from mlverify.report.draw.words import draw_family, family_text, word_text


def _factors(view: View) -> str:
    """What a view's factors are called."""
    if view.kind == "tier":
        return f"substrings of its {tier_name(view)}"
    return "substrings of its melody" if view.kind == "melody" else f"{view.kind}s"


def _grammar(views: Sequence[View]) -> str:
    kinds = {view.kind for view in views}
    if "melody" in kinds:
        return "melody-local grammar" if len(kinds) > 1 else "grammar of melodies"
    if kinds == {"tier"}:
        return f"strictly local grammar on the {tier_name(views[0])}"
    return "strictly piecewise grammar" if kinds == {"subsequence"} else "strictly local grammar"


def impostor(found: Impostor) -> list[Block]:
    judged = found.rejection
    who, word = name(judged.pattern), judged_text(judged)
    blocks = [say(with_melody(judged), " is ", rejection(judged)), *drawn(judged)]
    if not found.attestations:
        return [*blocks, say("A grammar of this size forbids nothing, so it lets ", word, " in.")]
    longest: dict[View, int] = {}
    for attested in found.attestations:
        longest[attested.view] = max(longest.get(attested.view, 0), len(attested.factor))
    parts = listed([f"its {_factors(view)}".replace("its substrings of", "the substrings of")
                    + f" up to length {size}" for view, size in longest.items()])  # fmt: skip
    return [
        *blocks,
        say("Yet it is an impostor: ", parts, " all occur in members of ", who, "."),
        _attested(judged.alphabet, found.attestations),
        say(
            f"A {_grammar(list(longest))} of this size that accepts those members can forbid ",
            ("none of these factors. So it accepts ", word, " too, and is not a grammar of ", who),
            ".",
        ),
    ]


def _attested(alphabet: Alphabet, attestations: Sequence[Attestation]) -> Table:
    """Factors beside their members, those of one member together."""
    by_member: dict[Family, list[Attestation]] = {}
    for attested in attestations:
        by_member.setdefault(attested.member, []).append(attested)
    rows: list[tuple[Text, ...]] = []
    for member, group in by_member.items():
        for attested in group:
            view = attested.view
            of = tier_name(view) if view.kind == "tier" else view.kind.replace("substring", "word")
            factor = family_text(view.alphabet(alphabet), attested.factor)
            shown = family_text(alphabet, member) if attested is group[0] else ""
            rows.append((shown, of, factor, _located(alphabet, attested)))
    header = ("member", "kind", "factor", "where it lies")
    size = 4 if any(row[3] for row in rows) else 3
    return Table(header[:size], [row[:size] for row in rows])


def _located(alphabet: Alphabet, attested: Attestation) -> Text:
    """The factor marked in the member, its melody or its tier."""
    if any(isinstance(part, Pump) for part in attested.member + attested.factor):
        return ""
    view, written_in = attested.view, attested.view.alphabet(alphabet)
    seen = view.marked(alphabet, word_at(attested.member, 1))
    places = next(view.occurrences(word_at(attested.factor, 1), seen), ())
    if view.contiguous and places:
        return word_text(written_in, seen, range(places[0], places[-1] + 1))
    symbols = [Span(s, "mark" if at in places else "code") for at, s in enumerate(seen[1:-1], 1)]
    return joined(symbols, Span(written_in.separator, "code"))


def impostor_family(found: ImpostorFamily) -> list[Block]:
    example, alphabet = found.example, found.example.alphabet
    who, family = name(example.pattern), family_text(alphabet, found.family)
    why = (": ", reasons(example, 1)) if example.violations else ""
    parts = listed([f"its {_factors(view)}" for view in found.views])
    argument = say(
        (f"For every n ≥ {found.least}, the word ", family, " is not in ", who),
        (" (take ", judged_text(example), why, "). "),
        ("Yet each of ", parts, " that is shorter than n lies inside one of the stretches below, "),
        ("and each stretch occurs in a member of ", who, ". "),
        f"A {_grammar(found.views)} has a longest forbidden factor, so choose n longer than that. ",
        ("If the grammar accepts those members, it forbids no factor of ", family),
        (" and accepts it too; so no such grammar, of any size, describes ", who, "."),
    )
    drawing = draw_family(alphabet, found.family, example)
    figure = [Figure([drawing])] if drawing else drawn(example)
    return [argument, *figure, _attested(alphabet, found.attestations)]
