"""Tableaux as the field prints them, and the evidence that is made of them."""

from collections.abc import Sequence

from mlverify.model.alphabet import Alphabet
from mlverify.model.ranking import Input, only_replaces
from mlverify.model.tableau import Entrant, Misfit, Ranked, Tableau, Unrankable
from mlverify.model.wording import counted
from mlverify.report.compose.phrases import code, faint, joined, listed, say, strong
from mlverify.report.document import Block, Fold, Item, Table, Text
from mlverify.report.draw.words import word_text

HAND = "☞"
STARS = 6  # more violations than these are written as a number


def given_text(alphabet: Alphabet, given: Input) -> Text:
    if not given.is_melody:
        return word_text(alphabet, given.symbols)
    unit = "TBU" if all(symbol.is_tbu for symbol in alphabet) else "symbol"
    melody = word_text(alphabet.tones, given.symbols) if given.symbols else "no tone"
    return melody, f" on {counted(given.length, unit)}"


def ranking_text(constraints: Sequence[str]) -> Text:
    return joined(map(code, constraints), " ≫ ")


def _stars(violations: int, allowed: int | None) -> str:
    """If only so many are `allowed`, the next is fatal."""
    if violations > STARS:
        return f"{violations}!" if allowed is not None else str(violations)
    if allowed is None:
        return "*" * violations
    return "*" * (allowed + 1) + "!" + "*" * (violations - allowed - 1)


def _fatal(found: Tableau, row: Entrant) -> int | None:
    preferences = found.preferences(found.rows[0], row)
    return next((at for at, preference in enumerate(preferences) if preference), None)


def tableau(found: Tableau) -> list[Block]:
    """A cell is shaded once its candidate's fate is sealed."""
    best, fatal = found.rows[0].violations, [_fatal(found, row) for row in found.rows]
    decided = max((at for at in fatal if at is not None), default=len(best))
    rows: list[Sequence[Text]] = []
    shaded: set[tuple[int, int]] = set()
    for number, (row, loses_at) in enumerate(zip(found.rows, fatal, strict=True)):
        marks = [
            _stars(violations, best[at] if at == loses_at else None)
            for at, violations in enumerate(row.violations)
        ]
        candidate: Text = word_text(found.alphabet, row.word)
        if row.word in found.intended and len(found.rows) > 1:
            candidate = candidate, faint(" (intended)")
        rows.append([HAND if loses_at is None else "", candidate, *marks])
        sealed = decided if loses_at is None else loses_at
        shaded |= {(number, at + 2) for at in range(sealed + 1, len(best))}
    header = ["", given_text(found.alphabet, found.input), *map(code, found.constraints)]
    blocks: list[Block] = [Table(header, rows, shaded=frozenset(shaded))]
    if found.more_ties:
        blocks.append(say("More candidates tie with these winners."))
    if losers := [row for row in found.rows if not found.wins(row)]:
        lines = [_compared(found, found.rows[0], loser) for loser in losers]
        blocks.append(Fold("The same in comparative form", [_comparative(found, lines), _key()]))
    return blocks


def _compared(found: Tableau, winner: Entrant, loser: Entrant) -> list[Text]:
    pair = word_text(found.alphabet, winner.word), " ∼ ", word_text(found.alphabet, loser.word)
    return [given_text(found.alphabet, found.input), pair, *found.preferences(winner, loser)]


def _comparative(found: Tableau, rows: Sequence[Sequence[Text]]) -> Table:
    return Table(["input", "winner ∼ loser", *map(code, found.constraints)], rows)


def _key() -> Block:
    return say(faint("W: the constraint prefers the winner. L: it prefers the loser."))


def _comparisons(found: Sequence[Tableau]) -> Table:
    return _comparative(found[0], [_compared(each, *each.rows) for each in found])


def ranked(found: Ranked) -> list[Block]:
    blocks: list[Block] = [say("This ranking gives it: ", ranking_text(found.ranking), ".")]
    if not found.needed and not found.alternatives:
        return [*blocks, say("No domination was found to be needed.")]
    blocks.append(say("Every ranking that gives it has these dominations:"))
    for needed in found.needed:
        title = ranking_text([needed.above, needed.below])
        blocks.append(Item(None, "•", title, body=[_comparisons(needed.comparisons)]))
    for either in found.alternatives:
        title = listed(list(map(code, either.above)), last="or"), " ≫ ", code(either.below)
        blocks.append(Item(None, "•", title, body=[_comparisons([either.comparison])]))
    return [*blocks, _key()]


def unrankable(found: Unrankable) -> list[Block]:
    first = found.comparisons[0]
    why: Text = (
        strong(f"These {len(found.comparisons)} tableaux contradict each other"),
        ": each constraint that prefers a winner also prefers a loser, so none can be on top.",
    )
    if len(found.comparisons) == 1:
        winner, loser = (word_text(first.alphabet, row.word) for row in first.rows)
        if not first.is_a_tie:
            why = "No constraint prefers ", winner, " to ", loser, ", and so it can never win."
        else:
            why = "No constraint tells ", winner, " from ", loser, ", so they always tie."
    return [say(why), _comparisons(found.comparisons), _key()]


def misfit(found: Misfit) -> list[Block]:
    given = given_text(found.alphabet, found.input)
    if found.word is None:
        return [say("Every ranking has a winner for ", given, ", and the target has no such word.")]
    word = word_text(found.alphabet, found.word)
    if found.input.is_melody:
        why = ", is no candidate: that melody, or one of its symbols, is not among those given."
        return [say("The target's word ", word, ", with ", given, why)]
    why = ". That is no candidate, as a ranking only replaces one TBU's symbol by another."
    if only_replaces(found.alphabet, found.input.symbols, found.word):
        why = ". That is no candidate, as the constraints' alphabet lacks one of these symbols."
    return [say("The target takes ", given, " to ", word, why)]
