"""Each kind of evidence, in full and in a few words.

The wording rests on the evidence alone, never on `holds`, which a negated claim has flipped.
"""

from dataclasses import replace
from typing import assert_never

from mlverify.model.derivation import Contrast, Disagreement, WrongRows
from mlverify.model.evidence import (
    Confusion,
    Containment,
    Difference,
    Evidence,
    Impostor,
    ImpostorFamily,
    Judgement,
    Splice,
)
from mlverify.model.family import word_at
from mlverify.model.questions import EQUIVALENCE
from mlverify.model.tableau import Misfit, Ranked, Unrankable
from mlverify.model.verdict import Answer
from mlverify.report.compose.phrases import UNNAMED, code, faint, listed, name, say
from mlverify.report.document import Block, Facts, Figure, Text
lazy from mlverify.model.definitions import mldy
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose import derivations, tableaux
lazy from mlverify.report.compose.impostors import impostor, impostor_family
lazy from mlverify.report.compose.words import (
    drawn,
    judged_text,
    judgement,
    reasons,
    rejection,
    with_melody,
)
lazy from mlverify.report.draw.ars import draw_ar, draw_factor
lazy from mlverify.report.draw.words import (
    draw_family,
    draw_splice,
    family_text,
    is_pumped,
    word_text,
)


def evidence(verdict: Answer, pattern: str) -> list[Block]:
    """`pattern` names the pattern for the evidence that does not carry its name."""
    match verdict.witness:
        case None:
            return []
        case Judgement() as judged:
            return judgement(judged)
        case Difference() as difference:
            return _difference(difference, verdict)
        case Splice() as splice:
            return _splice(splice, pattern, verdict)
        case Impostor() as found:
            return impostor(found, verdict)
        case ImpostorFamily() as family:
            return impostor_family(family, verdict)
        case Confusion() as confusion:
            return _confusion(confusion, pattern)
        case Containment() as containment:
            return _containment(containment)
        case Disagreement() as disagreement:
            return derivations.disagreement(disagreement)
        case WrongRows() as rows:
            return derivations.wrong_rows(rows)
        case Contrast() as contrast:
            return derivations.contrast(contrast)
        case Ranked() as ranked:
            return tableaux.ranked(ranked)
        case Unrankable() as unrankable:
            return tableaux.unrankable(unrankable)
        case Misfit() as misfit:
            return tableaux.misfit(misfit)
        case other:
            assert_never(other)


def gist(witness: Evidence | None) -> Text:
    """The witness in a few words; nothing where the question itself names it."""
    match witness:
        case Difference():
            return "witness ", judged_text(witness.simplest)
        case Splice():
            return "spliced melody " if witness.of_melodies else "splice ", word_text(
                witness.written_in, witness.word
            )
        case Impostor():
            return "impostor ", judged_text(witness.rejection)
        case ImpostorFamily():
            return "impostors " if is_pumped(witness.family) else "impostor ", family_text(
                witness.example.alphabet, witness.family
            )
        case Confusion():
            sides = (witness.inside, " is in"), (witness.outside, " is out")
            return listed(
                [(family_text(witness.alphabet, f), side) for f, side in sides if f is not None]
            )
        case Disagreement():
            return "input ", derivations.input_text(witness.left[0])
        case WrongRows():
            return counted(len(witness.rows), "wrong pair")
        case Contrast():
            return "inputs ", derivations.families_text(witness)
        case Ranked():
            return tableaux.ranking_text(witness.ranking)
        case Unrankable():
            return counted(len(witness.comparisons), "tableau", "tableaux")
        case Misfit():
            return "input ", tableaux.given_text(witness.alphabet, witness.input)
        case Judgement() | Containment() | None:
            return ""
    assert_never(witness)


def _difference(difference: Difference, verdict: Answer) -> list[Block]:
    left, right = difference.left, difference.right
    alike = left == right
    left = "the left side" if alike or left == UNNAMED else left
    right = "the right side" if alike or right == UNNAMED else right
    sides = [(difference.left_only, left, right), (difference.right_only, right, left)]
    sides.sort(key=lambda side: side[0] is not difference.simplest)
    blocks: list[Block] = []
    for judged, inside, outside in sides:
        if judged is not None:
            if judged is not difference.simplest and judged.tableau == difference.simplest.tableau:
                judged = replace(judged, tableau=None)  # it has just been shown
            why = rejection(judged, outside)
            blocks += [say(with_melody(judged), " is in ", name(inside), " but ", why)]
            blocks += drawn(judged)
        elif verdict.question == EQUIVALENCE and verdict.exact and not difference.one_way_open:
            every = "Every word of ", name(inside), " is in ", name(outside)
            blocks.append(say("Nothing differs the other way round. ", every, "."))
    return blocks


def _splice(splice: Splice, pattern: str, verdict: Answer) -> list[Block]:
    who = name(splice.rejection.pattern if splice.rejection else pattern)
    first, second, joint, shared = (
        word_text(splice.written_in, word)
        for word in (splice.first, splice.second, splice.word, splice.x)
    )
    sources = [word_text(splice.alphabet, word) for word in splice.sources]
    if splice.of_melodies:
        far = "" if verdict.exact else " within the bound"
        one: Text = " is the melody of ", sources[0], ", a member of ", who
        both: Text = " are melodies of ", who, " (those of ", listed(sources), ")"
        result: Text = joint, f", which is the melody of no member{far}."
        inside, outside = "a member's melody", f"no member's melody{far}"
    else:
        one, both = (" is in ", who), (" are in ", who)
        why = rejection(splice.rejection) if splice.rejection else ("not in ", who, ".")
        result = joint, ", which is ", why
        inside, outside = "a member", "not a member"
    if splice.first == splice.second:
        twice = (
            (". It has ", shared, " in two places") if splice.x else ". It can be cut in two places"
        )
        parts: Text = first, one, twice, ". Joining its start at one to its end at the other gives "
    else:
        meet = (" and share ", shared) if splice.x else ", and at this size they need share nothing"
        joining = ". Joining the start of the first to the end of the second gives "
        parts = first, " and ", second, both, meet, joining
    blocks: list[Block] = [
        say(parts, result),
        Figure([draw_splice(splice, (faint(inside), faint(inside), faint(f"spliced: {outside}")))]),
    ]
    if splice.rejection:
        blocks += drawn(splice.rejection)
        if sources:
            melody = word_text(splice.alphabet.tones, mldy(splice.alphabet, splice.word))
            has = " is not to blame, as the member ", sources[0], " has it too."
            blocks.append(say("Its melody ", melody, has))
    return blocks


def _confusion(confusion: Confusion, pattern: str) -> list[Block]:
    alphabet = confusion.alphabet
    sides = [
        (side, family)
        for side, family in (("in", confusion.inside), ("not in", confusion.outside))
        if family is not None
    ]
    pumped = any(is_pumped(family) for _, family in sides)
    every = f"For every n ≥ {confusion.least}, " if pumped else ""
    claims = [(family_text(alphabet, f), f" is {side} ", name(pattern)) for side, f in sides]
    blocks: list[Block] = [say(every, listed(claims), ". ", _instance(confusion), confusion.why)]
    drawings = [
        draw_family(alphabet, f, "member" if side == "in" else "non-member")
        for side, f in sides
        if f
    ]
    if drawings and all(drawings):
        blocks.append(Figure([drawing for drawing in drawings if drawing]))
    return blocks


def _instance(confusion: Confusion) -> Text:
    """One pair of words from the families, and what is wrong with the one that is out."""
    sides = [family for family in (confusion.inside, confusion.outside) if family is not None]
    judged, n = confusion.rejection, confusion.least
    why = (": ", reasons(judged, 1)) if judged and judged.violations else ""
    if not any(map(is_pumped, sides)):
        return ("As for ", judged_text(judged), why, ". ") if judged and why else ""
    words = [word_text(confusion.alphabet, word_at(family, n)) for family in sides]
    if confusion.outside is None:
        return f"With n = {n}, that is ", words[0], ". "
    inside = (words[0], " is in and ") if confusion.inside else ""
    return f"With n = {n}, ", inside, words[-1], " is out", why, ". "


def _containment(containment: Containment) -> list[Block]:
    host, factor, found = containment.host, containment.factor, containment.embedding
    blocks: list[Block] = [Figure([draw_ar(host, found), draw_factor(factor, "factor")])]
    if found is None:
        why = "no placement of its tones and TBUs keeps their labels, their order and their lines."
        return [say("The factor ", code(factor), " is not in the AR: ", why), *blocks]
    places = [
        (
            f"on {noun}s" if len(image) > 1 else f"on {noun}",
            listed([str(node + 1) for node in image]),
        )
        for noun, image in (("tone", found.tones), ("TBU", found.tbus))
        if image
    ]
    lines = counted(len(found.lines), "line")
    how = (
        f" lies on the marked nodes of the AR, with its {lines}." if found.lines else " is marked."
    )
    return [say("The factor ", code(factor), how), *blocks, Facts(places)]
