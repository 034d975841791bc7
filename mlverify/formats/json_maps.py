"""The plain data of derivations, and of what is found about maps."""

from typing import Any

from mlverify.formats.json_rankings import tableau
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import (
    Contrast,
    Derivation,
    Disagreement,
    Interaction,
    Row,
    RuleUse,
    WrongRow,
    WrongRows,
)
from mlverify.model.family import spell_family

Data = dict[str, Any]
_RELATIONS = {
    "feeds": "feeding",
    "bleeds": "bleeding",
    "counterfeeds": "counterfeeding",
    "counterbleeds": "counterbleeding",
    "interacts": "other",
}


def _spelt(alphabet: Alphabet, word: Word | None) -> str | None:
    return None if word is None else alphabet.spell(word)


def _outputs(derivations: tuple[Derivation, ...]) -> list[str]:
    found = (each.output for each in derivations if each.output is not None)
    alphabet = derivations[0].alphabet
    return list(map(alphabet.spell, alphabet.sorted(found)))


def derivation(found: Derivation) -> Data:
    def step(row: Row) -> Data:
        data: Data = {"rule": row.name, "form": _spelt(found.alphabet, row.after)}
        if row.changes is None:
            return data | {"why": row.why_none}
        changes = [
            {"start": start + 1, "length": end - start, "becomes": found.alphabet.spell(result)}
            for start, end, result in row.changes
        ]
        data["changes"] = changes
        return data | {"tableau": tableau(row.tableau)} if row.tableau else data

    return {
        "map": found.map,
        "input": found.alphabet.spell(found.word),
        "output": _spelt(found.alphabet, found.output),
        "steps": list(map(step, found.rows)),
    }


def disagreement(found: Disagreement) -> Data:
    return {
        "word": found.left[0].alphabet.spell(found.word),
        "left_outputs": _outputs(found.left),
        "right_outputs": _outputs(found.right),
        "derivations": list(map(derivation, found.left + found.right)),
    }


def wrong_rows(found: WrongRows) -> Data:
    def row(wrong: WrongRow) -> Data:
        data: Data = {
            "input": found.alphabet.spell(wrong.pair.input),
            "expected": found.alphabet.spell(wrong.pair.output),
            "derived": _outputs(wrong.derivations),
        }
        if wrong.pair.entries:
            source, target = wrong.pair.entries
            data |= {"line": source.line, "forms": [source.form, target.form]}
            data |= {"gloss": source.gloss} if source.gloss else {}
        return data

    first = found.rows[0]
    return {
        "word": found.alphabet.spell(first.pair.input),
        "pairs": found.total,
        "wrong": list(map(row, found.rows)),
        "derivations": list(map(derivation, first.derivations)),
    }


def contrast(found: Contrast) -> Data:
    families = [spell_family(found.alphabet, family) for family in found.families]
    examples = [
        {"input": found.alphabet.spell(e.word), "output": _spelt(found.alphabet, e.output)}
        for e in found.examples
    ]
    first = {"word": examples[0]["input"], "family": families[0], "least_n": found.least}
    return first | {"families": families, "examples": examples, "why": found.why}


def rule_use(use: RuleUse) -> Data:
    first = use.example and use.example.alphabet.spell(use.example.word)
    return {"step": use.step, "rule": use.rule, "applies": bool(first), "word": first}


def interaction(found: Interaction) -> Data:
    return {
        "first": found.first,
        "second": found.second,
        "relation": _RELATIONS[found.relation],
        "word": found.as_ordered.alphabet.spell(found.word),
        "as_ordered": derivation(found.as_ordered),
        "swapped": derivation(found.swapped),
    }
