"""The languages of a set of constraints."""

from math import factorial

from mlverify.model.findings import Language, Typology
from mlverify.model.questions import question_name
from mlverify.model.tableau import Tableau
from mlverify.model.wording import counted
from mlverify.report.compose.phrases import code, joined, listed, notes, say, sizes, strong
from mlverify.report.compose.tableaux import given_text, ranking_text, tableau
from mlverify.report.document import Block, Facts, Fold, Item, Span, Text
from mlverify.report.draw.words import word_text


def typology(found: Typology) -> list[Block]:
    rankings = counted(factorial(len(found.constraints)), "ranking")
    how_far: Text = ". The list is exact, for inputs of every length."
    if found.bound:
        how_far = (
            f" on inputs up to length {found.bound}. Longer ones could split a language, "
            "so its class is that of the ranking shown."
        )
    blocks: list[Block] = [_language(n, each) for n, each in enumerate(found.languages, 1)]
    total = strong(counted(len(found.languages), "language"))
    of = listed([code(constraint) for constraint in found.constraints])
    verb = " give " if len(found.constraints) > 1 else " gives "
    blocks.append(say(f"The {rankings} of ", of, verb, total, how_far))
    numbered = list(enumerate(found.languages, 1))
    flagged = {
        "May not be finite-state": [n for n, each in numbered if each.obstacle],
        "Not melody-local": [n for n, each in numbered if each.melody_local is False],
        "Melody-locality undecided": [
            n for n, each in numbered if each.melody_local is None and not each.obstacle
        ],
    }
    for flag, numbers in flagged.items():
        if numbers:
            blocks.append(say(Span(flag, "fails"), ": ", listed(list(map(str, numbers)), 30), "."))
    if not any(flagged.values()):
        blocks.append(say("Each is finite-state, and its surface forms are melody-local."))
    return blocks + notes(found.notes)


def _language(number: int, language: Language) -> Item:
    facts: list[tuple[str, Text]] = []
    if language.forms:
        facts.append(("told by", joined(map(_form, language.forms), "; ")))
    if language.obstacle:
        facts.append(("flag", (Span("may not be finite-state", "fails"), f": {language.obstacle}")))
    else:
        classes = [
            question_name(each.question) + (f" ({sizes(each.sizes)})" if each.sizes else "")
            for each in language.classes
        ]
        facts.append(("class", listed(classes) or _why_no_class(language)))
    if language.melody_local is False:
        facts.append(("flag", Span("its surface forms are not melody-local", "fails")))
    body: list[Block] = [Facts(facts)]
    if language.forms:
        body.append(Fold("Its tableaux", [tableau(form)[0] for form in language.forms]))
    aside = counted(language.rankings, "ranking")
    return Item(None, f"{number}.", ranking_text(language.ranking), aside, body)


def _why_no_class(language: Language) -> str:
    for form in language.forms:
        if not form.input.is_melody and sum(map(form.wins, form.rows)) > 1:
            return "none: the classes of maps are for functions, and this has ties"
    return "none was established"


def _form(form: Tableau) -> Text:
    winners: list[Text] = [word_text(form.alphabet, r.word) for r in form.rows if form.wins(r)]
    if form.more_ties:
        winners.append("others")
    return given_text(form.alphabet, form.input), " → ", listed(winners, last="or")
