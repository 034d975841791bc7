"""Varieties side by side: their melodies, their constraints and their correspondences."""

from collections.abc import Callable, Sequence

from mlverify.model.findings import LEVEL
from mlverify.model.tallies import Correspondence, Gap, Pairing, Varieties, Variety
from mlverify.model.wording import counted
from mlverify.report.compose.lists import reading
from mlverify.report.compose.melodies import crosstab, group_text, long_table, melody_text
from mlverify.report.compose.phrases import (
    code,
    constraint_text,
    entry_text,
    expected_text,
    faint,
    learner,
    listed,
    notes,
    p_text,
    say,
    settings,
    strong,
)
from mlverify.report.document import Block, Fold, Heading, Text

OPEN = 3  # varieties, or pairs of them, that are not folded away
_GAPS = (
    "“Expected” is how many of the variety's own forms would violate a constraint if the varieties "
    "were alike. p bounds the probability that chance leaves any such gap in any variety; "
    f"those with p < {LEVEL} are in bold."
)
_PAIRS = (
    "A concept counts once for each correspondence that its forms show. “Expected” is the count if "
    f"the two varieties were unrelated, and ▲ marks a count above it with p < {LEVEL}."
)


def varieties(found: Varieties) -> list[Block]:
    sizes = [f"{group_text(v.name)} ({counted(v.forms, 'form')})" for v in found.varieties]
    total = strong(counted(len(sizes), "variety", "varieties"))
    pupil = f"the {learner(found.kind)} learner{settings(found.parameters)}"
    blocks: list[Block] = [
        say(total, ": ", listed(sizes, 12), "."),
        *crosstab(found.crosstab),
        Heading("Each variety's constraints in the others"),
        say(f"These are the most general constraints that {pupil} finds. ", faint(_GAPS)),
        *_first_few(list(map(_gaps, found.varieties)), "varieties"),
    ]
    if found.pairings:
        blocks += [Heading("Correspondences"), say(faint(_PAIRS))]
        blocks += _first_few(list(map(_pairing, found.pairings)), "pairs of varieties")
    blocks += [*notes(found.notes), Heading("The lists" if len(found.lexicons) > 1 else "The list")]
    return blocks + [block for lexicon in found.lexicons for block in reading(lexicon)]


def _first_few(sections: list[list[Block]], plural: str) -> list[Block]:
    blocks = [block for section in sections[:OPEN] for block in section]
    if rest := sections[OPEN:]:
        blocks.append(say(faint(f"These are the first {OPEN} of {len(sections):,} {plural}.")))
        blocks.append(Fold(f"The other {plural}", [block for section in rest for block in section]))
    return blocks


def _gaps(variety: Variety) -> list[Block]:
    def row(gap: Gap) -> list[Text]:
        most_first = sorted(gap.violators, key=lambda each: -each.count)
        where = listed([f"{group_text(v.variety)} {v.count:,}" for v in most_first], 3)
        p = strong(p_text(gap.p)) if gap.p < LEVEL else p_text(gap.p)
        example = entry_text(most_first[0].examples[0])
        return [constraint_text(gap.constraint), where, example, expected_text(gap.expected), p]

    broken = [gap for gap in variety.gaps if gap.violators]
    shared = [constraint_text(gap.constraint) for gap in variety.gaps if not gap.violators]
    lead = strong(group_text(variety.name)), f" has {counted(len(variety.gaps), 'constraint')}."
    blocks: list[Block] = [
        say(lead, (" No other variety violates ", listed(shared, 8, "or"), ".") if shared else "")
    ]
    header = "constraint", "forms that violate it", "for example", "expected", "p"
    return blocks + long_table(header, broken, row, (3, 4), "constraints") if broken else blocks


def _pairing(pairing: Pairing) -> list[Block]:
    left, right = group_text(pairing.left), group_text(pairing.right)

    def table(found: Sequence[Correspondence], text: Callable[[str], Text]) -> list[Block]:
        def row(each: Correspondence) -> list[Text]:
            regular = each.p < LEVEL and each.count > each.expected
            count = strong(f"▲{each.count:,}") if regular else f"{each.count:,}"
            example = f"{each.forms[0].text} : {each.forms[1].text} ‘{each.concept}’"
            return [text(each.left), text(each.right), count, expected_text(each.expected), example]

        header = left, right, "concepts", "expected", "for example"
        return long_table(header, found, row, (2, 3), "correspondences")

    shared = f" share {counted(pairing.concepts, 'concept')}. Their melodies:"
    blocks = [
        say(strong(left), " and ", strong(right), shared),
        *table(pairing.melodies, melody_text),
    ]
    if pairing.tones:
        blocks.append(say("Their tones, TBU by TBU, where the two forms are equally long:"))
        blocks += table(pairing.tones, code)
    return blocks
