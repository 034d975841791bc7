"""The plain data of tableaux, and of what is found about rankings."""

from typing import Any

from mlverify.model.alphabet import Alphabet
from mlverify.model.findings import Language, Typology
from mlverify.model.questions import question_name
from mlverify.model.ranking import Input
from mlverify.model.tableau import Misfit, Ranked, Tableau, Unrankable

Data = dict[str, Any]


def _given(alphabet: Alphabet, given: Input) -> Data:
    if given.is_melody:
        return {"melody": given.spelt(alphabet), "length": given.length}
    return {"input": given.spelt(alphabet)}


def tableau(found: Tableau) -> Data:
    spell = found.alphabet.spell
    candidates = [
        {"word": spell(row.word), "violations": list(row.violations), "wins": found.wins(row)}
        for row in found.rows
    ]
    return _given(found.alphabet, found.input) | {
        "constraints": list(found.constraints),
        "candidates": candidates,
        "intended": list(map(spell, found.intended)),
        "more_ties": found.more_ties,
    }


def _comparison(found: Tableau) -> Data:
    winner, loser = found.rows
    return _given(found.alphabet, found.input) | {
        "constraints": list(found.constraints),
        "winner": found.alphabet.spell(winner.word),
        "loser": found.alphabet.spell(loser.word),
        "violations": [list(winner.violations), list(loser.violations)],
        "preferences": list(found.preferences(winner, loser)),
    }


def ranked(found: Ranked) -> Data:
    needed = [
        {"above": d.above, "below": d.below, "tableaux": list(map(_comparison, d.comparisons))}
        for d in found.needed
    ]
    alternatives = [
        {"above": list(each.above), "below": each.below, "tableaux": [_comparison(each.comparison)]}
        for each in found.alternatives
    ]
    return {"ranking": list(found.ranking), "dominations": needed, "alternatives": alternatives}


def unrankable(found: Unrankable) -> Data:
    return {"tableaux": list(map(_comparison, found.comparisons))}


def misfit(found: Misfit) -> Data:
    stray = None if found.word is None else found.alphabet.spell(found.word)
    return _given(found.alphabet, found.input) | {"no_candidate": stray}


def languages(found: Typology) -> list[Data]:
    def one(number: int, language: Language) -> Data:
        return {
            "subject": f"language {number}",
            "question": "typology",
            "rankings": language.rankings,
            "ranking": list(language.ranking),
            "exact": found.bound is None,
            "bound": found.bound and {"length": found.bound},
            "forms": list(map(tableau, language.forms)),
            "classes": [question_name(each.question) for each in language.classes],
            "finite_state": None if language.obstacle else True,
            "melody_local": language.melody_local,
        }

    return [one(number, language) for number, language in enumerate(found.languages, 1)]
