"""Word lists, and the tables that are counted from them, as JSON."""

from typing import Any

from mlverify.model.lexicon import Entry, Lexicon
from mlverify.model.tallies import (
    Cell,
    Correspondence,
    Gap,
    Melodies,
    MelodyCount,
    Pairing,
    Varieties,
)

Data = dict[str, Any]


def entry(found: Entry) -> Data:
    data: Data = {"line": found.line, "form": found.form}
    data |= {"error": found.error} if found.tones is None else {"tones": list(found.tones)}
    for key in ("gloss", "variant", "warning", "phrase"):
        if value := getattr(found, key):
            data[key] = value
    return data


def reading(lexicon: Lexicon) -> Data:
    return {
        "notation": lexicon.notation,
        "read": len(lexicon.read),
        "refused": len(lexicon.refused),
        "refusals": lexicon.refusals,
        "phrases": len(lexicon.phrases),
        "shapes": len(lexicon.words),
        "notes": list(lexicon.remarks),
    }


def melodies(found: Melodies) -> Data:
    about = {
        "forms": len(found.lexicon.counted),
        "data": reading(found.lexicon),
        "notes": list(found.notes),
    }
    if table := found.crosstab:
        cells = list(map(_cell, table.cells.values()))
        return {"results": cells, "by": table.by, "groups": table.groups} | about
    return {"results": list(map(_melody, found.melodies))} | about


def _melody(found: MelodyCount) -> Data:
    return {
        "melody": found.melody,
        "count": found.count,
        "share": found.share,
        "examples": list(map(entry, found.examples)),
        "shapes": [{"word": s.word, "length": s.length, "count": s.count} for s in found.shapes],
    }


def _cell(cell: Cell) -> Data:
    return {
        "melody": cell.melody,
        "group": cell.group,
        "count": cell.count,
        "share": cell.share,
        "expected": cell.expected,
        "ratio": cell.ratio,
        "p": cell.p,
        "verdict": cell.verdict,
        "example": cell.example and entry(cell.example),
    }


def varieties(found: Varieties) -> Data:
    table = found.crosstab
    results = [
        {
            "variety": variety.name,
            "forms": variety.forms,
            "melodies": [_cell(table.cells[melody, variety.name]) for melody in table.melodies],
            "constraints": [str(gap.constraint) for gap in variety.gaps],
            "evidence": list(map(_gap, variety.gaps)),
        }
        for variety in found.varieties
    ]
    return {
        "results": results,
        "class": found.kind,
        "parameters": found.parameters,
        "correspondences": list(map(_pairing, found.pairings)),
        "data": [{"source": lexicon.source} | reading(lexicon) for lexicon in found.lexicons],
        "notes": list(found.notes),
    }


def _gap(gap: Gap) -> Data:
    return {
        "kind": gap.constraint.kind,
        "factor": gap.constraint.text,
        "expected": gap.expected,
        "p": gap.p,
        "violations": [
            {"variety": v.variety, "count": v.count, "examples": list(map(entry, v.examples))}
            for v in gap.violators
        ],
    }


def _pairing(pairing: Pairing) -> Data:
    return {
        "left": pairing.left,
        "right": pairing.right,
        "concepts": pairing.concepts,
        "melodies": list(map(_correspondence, pairing.melodies)),
        "tones": list(map(_correspondence, pairing.tones)),
    }


def _correspondence(found: Correspondence) -> Data:
    return {
        "left": found.left,
        "right": found.right,
        "count": found.count,
        "expected": found.expected,
        "p": found.p,
        "concept": found.concept,
        "forms": list(map(entry, found.forms)),
    }
