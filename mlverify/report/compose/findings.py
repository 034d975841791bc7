"""The findings that are more than a yes or a no."""

from collections.abc import Sequence
from typing import assert_never

from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.findings import (
    Derivations,
    Described,
    Description,
    Grammar,
    MapDescription,
    Sample,
    Typology,
)
from mlverify.model.lexicon import Lexicon
from mlverify.model.tallies import Melodies, Varieties
from mlverify.report.compose.maps import derived_words, map_description
from mlverify.report.compose.phrases import (
    code,
    constraint_text,
    joined,
    learner,
    listed,
    name,
    notes,
    say,
    settings,
    strong,
)
from mlverify.report.document import Block, Facts, Heading, Table, Text
from mlverify.report.draw.words import word_text
lazy from mlverify.model.wording import counted
lazy from mlverify.report.compose.grammars import constraints, grammar
lazy from mlverify.report.compose.lists import reading, readings
lazy from mlverify.report.compose.melodies import melodies
lazy from mlverify.report.compose.typologies import typology
lazy from mlverify.report.compose.varieties import varieties
lazy from mlverify.report.compose.verdicts import check
lazy from mlverify.report.compose.words import judged_text, reasons


def described(finding: Described) -> list[Block]:
    match finding:
        case Grammar():
            return grammar(finding)
        case Description():
            return _description(finding)
        case MapDescription():
            return map_description(finding)
        case Derivations():
            return derived_words(finding)
        case Typology():
            return typology(finding)
        case Sample():
            return _sample(finding)
        case Melodies():
            return melodies(finding)
        case Varieties():
            return varieties(finding)
        case Lexicon():
            return readings(finding)
        case _:
            assert_never(finding)


def _words(alphabet: Alphabet, words: Sequence[Word]) -> Text:
    return joined(word_text(alphabet, word) for word in words) or "none"


def _description(found: Description) -> list[Block]:
    alphabet = found.alphabet
    states = "none"
    if found.states is not None:
        states = f"{counted(found.states, 'state')} (minimal, without a sink)"
    facts: list[tuple[str, Text]] = [("pattern", name(found.subject))]
    if found.definition != found.subject:
        facts.append(("definition", code(found.definition)))
    facts += [
        ("alphabet", code(found.declaration)),
        ("automaton", states),
        ("first members", _words(alphabet, found.members)),
        ("first non-members", _words(alphabet, found.non_members)),
        ("first melodies", _words(alphabet.tones, found.melodies)),
    ]
    blocks: list[Block] = [Facts(facts)]
    if found.counts:
        rows = [
            (str(length), f"{count:,}", f"{len(alphabet.names) ** length:,}")
            for length, count in enumerate(found.counts, 1)
        ]
        blocks.append(Table(("length", "members", "of all words"), rows, (0, 1, 2)))
    if found.clash:
        clash = listed([constraint_text(constraint) for constraint in found.clash])
        blocks.append(
            say(strong("It accepts nothing."), " For that, it is enough to have ", clash, ".")
        )
    if found.constraints:
        blocks += [Heading("Constraints"), *constraints(found.constraints, None)]
    return blocks + notes(found.notes)


def _sample(found: Sample) -> list[Block]:
    size = settings(found.parameters)
    pupil, total = (
        f"the {learner(found.kind)} learner{size}",
        strong(counted(len(found.words), "word")),
    )
    pattern = name(found.subject)
    blocks: list[Block] = []
    if found.disagreements:
        total = strong(counted(len(found.disagreements), "word"))
        why = ", one for each disagreement. If one is attested, the rival that rejects it is wrong."
        rows = [(judged_text(j), name(j.pattern), reasons(j)) for j in found.disagreements]
        blocks += [say("To decide between ", pattern, ", elicit ", total, why)]
        blocks += [Table(("word", "rejected by", "why"), rows)]
    elif not found.kind:
        blocks.append(say("No word was found that decides between ", pattern, "."))
    elif found.lexicon and not found.words:
        blocks.append(say(f"The list lacks no word that {pupil} needs for ", pattern, "."))
    else:
        lead = "The list lacks " if found.lexicon else "A sample of "
        blocks.append(say(lead, total, " of ", pattern, f" for {pupil}:"))
        blocks.append(say(_words(found.alphabet, found.words)))
    if found.lexicon:
        blocks += reading(found.lexicon)
    return [*blocks, *map(check, found.checks), *notes(found.notes)]
