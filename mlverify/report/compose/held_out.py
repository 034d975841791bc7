"""How a learner did on words that it had not seen, and how one was chosen."""

from collections.abc import Sequence

from mlverify.model.findings import HeldOut, Trial
from mlverify.model.wording import counted
from mlverify.report.compose.phrases import faint, learner, percent, say, settings, strong
from mlverify.report.document import LEAST, Block, Heading, Table, Text

_SHUFFLED = (
    "Shuffled words have the list's lengths, and its tones dealt out anew. "
    "A grammar that says nothing accepts all of both kinds."
)
_CHOICE = (
    f"{LEAST} marks the simplest learner, by the constraints that it can choose from, of those "
    "whose margin is within one standard error of the widest. These very words chose it, so its "
    "figures may flatter it."
)


def held_out(found: HeldOut, trials: Sequence[Trial]) -> list[Block]:
    blocks: list[Block] = [
        Heading("Held-out words"),
        say(
            f"The {counted(found.forms, 'form')} were dealt into {found.folds} folds. Each fold "
            "was judged by the grammar learned from the others. Those grammars accept ",
            strong(percent(found.accepted)),
            " of the held-out words, and ",
            strong(percent(found.shuffled)),
            " of shuffled words. ",
            faint(_SHUFFLED),
        ),
    ]
    if not trials:
        return blocks
    tried = [_row(trial, trial.held_out) for trial in trials if trial.held_out]
    blocks += [Table(("learner", "held out", "shuffled", "margin"), tried, (1, 2, 3))]
    blocks.append(say(faint(_CHOICE)))
    if left_out := [(_named(trial), trial.reason) for trial in trials if trial.reason]:
        blocks.append(Table(("too large to try", "why"), left_out))
    return blocks


def _named(trial: Trial) -> str:
    return learner(trial.kind) + settings(trial.parameters)


def _row(trial: Trial, found: HeldOut) -> list[Text]:
    shares = percent(found.accepted), percent(found.shuffled), f"{100 * found.margin:z.1f}"
    if trial.chosen:
        return list(map(strong, (f"{LEAST} {_named(trial)}", *shares)))
    return [_named(trial), *shares]
