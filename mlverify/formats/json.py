"""Findings as the plain data that --json prints. docs/json.md describes it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any, assert_never, cast

from mlverify.model.alphabet import Alphabet
from mlverify.model.derivation import Contrast, Disagreement, WrongRows
from mlverify.model.errors import InputError
from mlverify.model.evidence import (
    Attestation,
    Confusion,
    Containment,
    Difference,
    Evidence,
    Impostor,
    ImpostorFamily,
    Judgement,
    Splice,
    Violation,
)
from mlverify.model.family import Family, Pump, spell_family, word_at
from mlverify.model.findings import (
    Derivations,
    DerivedWord,
    Description,
    Finding,
    Grammar,
    MapDescription,
    Sample,
    Support,
    Trial,
    Typology,
    Unborne,
)
from mlverify.model.lexicon import Lexicon
from mlverify.model.questions import EQUIVALENCE, Rankable, question_name
from mlverify.model.tableau import Misfit, Ranked, Unrankable
from mlverify.model.tallies import Melodies, Varieties
from mlverify.model.verdict import Answer
from mlverify.model.views import TierView
lazy from mlverify.formats import json_lists, json_maps, json_rankings

FORMAT = 1
Data = dict[str, Any]
_ABSENT: tuple[object, ...] = (None, (), [], "")


def dumps(data: Data) -> str:
    """In ASCII, so that no console or pipe can spoil it.

    There may be a verdict for each entry of a dictionary, so each becomes data only as it is
    written, and a witness that many share is converted once.
    """
    return json.dumps({"format": FORMAT} | data, default=partial(_verdict, witnesses={}))


def plain(data: Data) -> Data:
    """With nothing but dictionaries, lists, strings and numbers."""
    return cast(Data, json.loads(dumps(data)))


def failure(error: BaseException) -> Data:
    if not isinstance(error, InputError):
        return {"error": f"internal error: {error!r}"}
    place = error.place
    where = {"file": place.file, "line": place.line, "column": place.column} if place else {}
    return {"error": str(error)} | where


def results(findings: Iterable[Finding], notes: Iterable[str] = ()) -> Data:
    """For `dumps` or `plain`."""
    data: Data = {"results": []}
    for finding in findings:
        if isinstance(finding, Answer):
            data["results"].append(finding)
        elif isinstance(finding, Lexicon):
            data["results"] += map(json_lists.entry, finding.entries)
            data |= json_lists.reading(finding)
        elif isinstance(finding, Melodies):
            data |= json_lists.melodies(finding)
        elif isinstance(finding, Varieties):
            data |= json_lists.varieties(finding)
        elif isinstance(finding, Typology):
            data["results"] += json_rankings.languages(finding)
            data |= {"constraints": list(finding.constraints), "exact": finding.bound is None}
            data |= _present(notes=list(finding.notes))
        elif isinstance(finding, Derivations):
            data["results"] += map(_derived, finding.words)
            data |= {"map": finding.subject, "notes": list(finding.notes)}
        else:
            data["results"].append(_finding(finding))
    return data | _present(notes=[*data.get("notes", ()), *notes])


def _present(**values: Any) -> Data:
    return {key: value for key, value in values.items() if value not in _ABSENT}


def _finding(finding: Grammar | Description | MapDescription | Sample) -> Data:
    match finding:
        case Description():
            data = _description(finding) | _constraints(finding.constraints)
        case MapDescription():
            data = _map_description(finding)
        case Sample():
            data = _taught(finding) | _sample(finding)
        case Grammar():
            data = _taught(finding) | _constraints(finding.constraints) | _grammar(finding)
        case _:
            assert_never(finding)
    about = {"subject": finding.subject, "alphabet": list(finding.alphabet.names)}
    return about | data | {"notes": list(finding.notes)}


def _description(found: Description) -> Data:
    alphabet = found.alphabet
    return {
        "question": "show",
        "definition": found.definition,
        "members": list(map(alphabet.spell, found.members)),
        "non_members": list(map(alphabet.spell, found.non_members)),
        "melodies": list(map(alphabet.tones.spell, found.melodies)),
        "states": found.states,
        "counts": list(found.counts),
        "clash": list(map(str, found.clash)),
    }


def _map_description(found: MapDescription) -> Data:
    return {
        "question": "show",
        "definition": found.definition,
        "states": found.states,
        "changes": [list(map(found.alphabet.spell, pair)) for pair in found.changed],
        "rules": list(map(json_maps.rule_use, found.uses)),
        "never_apply": [use.rule for use in found.uses if use.example is None],
        "interactions": list(map(json_maps.interaction, found.interactions)),
        "idempotent": found.idempotent.holds if found.idempotent.exact else None,
        "checks": [each for each in (found.idempotent, found.stable) if each is not None],
    }


def _derived(word: DerivedWord) -> Data:
    data: Data = {"subject": word.word, "question": "derive", "outputs": word.outputs}
    if word.derivations:
        data["more_outputs"] = word.more_outputs
        data["derivations"] = list(map(json_maps.derivation, word.derivations))
    return data | json_lists.entry(word.entry) if word.entry else data


def _taught(found: Grammar | Sample) -> Data:
    """The learner, its data, and what was checked."""
    data: Data = {"class": found.kind, "parameters": found.parameters}
    data["checks"] = found.checks
    if found.lexicon:
        data["data"] = json_lists.reading(found.lexicon)
    return data


def _sample(found: Sample) -> Data:
    words = [*map(found.alphabet.spell, found.words), *(j.text for j in found.disagreements)]
    disagreements = _present(disagreements=list(map(_judgement, found.disagreements)))
    return {"question": "sample", "words": words} | disagreements


def _grammar(found: Grammar) -> Data:
    data: Data = {"question": found.question, "smallest": found.smallest, "spec": found.spec}
    held_out = found.held_out and asdict(found.held_out)
    return data | _present(held_out=held_out, trials=list(map(_trial, found.trials)))


def _trial(trial: Trial) -> Data:
    return {
        "class": trial.kind,
        "parameters": trial.parameters,
        "held_out": trial.held_out and asdict(trial.held_out),
        "chosen": trial.chosen,
    } | _present(reason=trial.reason)


def _constraints(supports: Sequence[Support]) -> Data:
    return {
        "constraints": [str(support.constraint) for support in supports],
        "evidence": list(map(_support, supports)),
    }


def _verdict(verdict: Answer, witnesses: dict[int, Data | None]) -> Data:
    evidence = verdict.witness
    if id(evidence) not in witnesses:
        witnesses[id(evidence)] = None if evidence is None else _witness(evidence)
    witness = witnesses[id(evidence)]
    clauses = {"clauses": verdict.clauses} if verdict.clauses else {}
    data: Data = {
        "subject": verdict.subject,
        "question": question_name(verdict.question),
        "holds": verdict.holds,
        "exact": verdict.exact,
        "bound": verdict.bound and verdict.bound.plain(),
        "engine": verdict.engine,
        "engines": list(verdict.engines),
        "parameters": verdict.sizes and verdict.sizes.plain(),
        "witness": witness and witness | clauses,
    }
    if verdict.question == EQUIVALENCE:
        data |= {side: witness and witness.get(side) for side in ("left_only", "right_only")}
    if isinstance(verdict.question, Rankable):
        data["ranking"] = witness and witness.get("ranking")
    if entry := verdict.entry:
        data |= json_lists.entry(entry)
    if verdict.needs is not None:
        data["needs"] = list(map(str, verdict.needs))
    data |= clauses
    for name in ("reason", "asked", "confirmed_up_to", "label", "origin", "exceptions", "notes"):
        if (value := getattr(verdict, name)) not in _ABSENT:
            data[name] = value.plain() if name == "asked" else value
    return data


def _witness(evidence: Evidence) -> Data | None:
    match evidence:
        case Judgement():
            return _judgement(evidence)
        case Difference():
            left, right = (side and side.text for side in evidence.sides)
            return _judgement(evidence.simplest) | {"left_only": left, "right_only": right}
        case Splice():
            names = ("word", "first", "second", "u1", "x", "u2", "w1", "w2")
            parts = {name: evidence.written_in.spell(getattr(evidence, name)) for name in names}
            sources = list(map(evidence.alphabet.spell, evidence.sources))
            rejection = _judgement(evidence.rejection) if evidence.rejection else {}
            return rejection | parts | {"of_melodies": evidence.of_melodies, "sources": sources}
        case Impostor():
            return _attested(evidence.rejection, evidence.attestations)
        case ImpostorFamily():
            family = spell_family(evidence.example.alphabet, evidence.family)
            data = _attested(evidence.example, evidence.attestations)
            return data | {"family": family, "least_n": evidence.least}
        case Confusion():
            return _confusion(evidence)
        case Containment():
            found = evidence.embedding
            return {"ar": str(evidence.host), "embedding": _nodes(found)} if found else None
        case Disagreement():
            return json_maps.disagreement(evidence)
        case WrongRows():
            return json_maps.wrong_rows(evidence)
        case Ranked():
            return json_rankings.ranked(evidence)
        case Unrankable():
            return json_rankings.unrankable(evidence)
        case Misfit():
            return json_rankings.misfit(evidence)
        case Contrast():
            return json_maps.contrast(evidence)
    assert_never(evidence)


def _confusion(confusion: Confusion) -> Data:
    """`word` and `family` are the side that is out or, if there is none, the side that is in."""
    alphabet, data = confusion.alphabet, Data()
    for name, side in (("inside", confusion.inside), ("outside", confusion.outside)):
        data[name] = None if side is None else _written(alphabet, side)
        if side is not None:
            data["word"] = alphabet.spell(word_at(side, confusion.least))
            data["family"] = data[name] if data[name] != data["word"] else data.get("family")
    return data | {"least_n": confusion.least, "why": confusion.why}


def _written(alphabet: Alphabet, family: Family) -> str:
    pumped = any(isinstance(part, Pump) for part in family)
    return spell_family(alphabet, family) if pumped else alphabet.spell(word_at(family, 1))


def _attested(rejection: Judgement, attestations: Iterable[Attestation]) -> Data:
    alphabet = rejection.alphabet
    return _judgement(rejection) | {
        "attestations": [
            {
                "kind": a.view.kind,
                "factor": _written(a.view.alphabet(alphabet), a.factor),
                "member": _written(alphabet, a.member),
            }
            | _present(tier=list(a.view.tier) if isinstance(a.view, TierView) else None)
            for a in attestations
        ]
    }


def _judgement(judgement: Judgement) -> Data:
    data: Data = {} if judgement.word is None else {"word": judgement.text}
    data |= {
        "melody": judgement.alphabet.tones.spell(judgement.ar.tones.labels),
        "ar": str(judgement.ar),
        "judged_by": judgement.pattern,
        "violations": list(map(_violation, judgement.violations)),
    }
    if judgement.tableau:
        data["tableau"] = json_rankings.tableau(judgement.tableau)
    if judgement.derivation:
        derivation = json_maps.derivation(judgement.derivation)
        data |= {"input": derivation["input"], "derivations": [derivation]}
    if judgement.score is not None:
        data |= {
            "score": float(judgement.score),
            "penalties": list(map(_violation, judgement.penalties)),
        }
    return data


def _nodes(violation: Violation) -> Data:
    return {"tones": [i + 1 for i in violation.tones], "tbus": [i + 1 for i in violation.tbus]}


def _violation(violation: Violation) -> Data:
    weight = {} if violation.weight is None else {"weight": float(violation.weight)}
    about = {"kind": violation.kind, "constraint": violation.constraint, "why": violation.why}
    # Only a word with floating tones or boundaries counts its symbols otherwise than its TBUs.
    symbols = [at + 1 for at in violation.symbols if violation.symbols != violation.tbus]
    return about | _nodes(violation) | _present(symbols=symbols) | weight


def _support(support: Support) -> Data:
    constraint, implied = support.constraint, support.implied_by
    weight = {} if constraint.weight is None else {"weight": float(constraint.weight)}
    return weight | {
        "kind": constraint.kind,
        "factor": constraint.text,
        "alone_excludes": [judgement.text for judgement in support.alone_excludes],
        "implied_by": None if implied is None else list(map(str, implied)),
        "spare": support.spare,
        "nearest": list(map(json_lists.entry, support.nearest)),
        "expected": support.expected,
        "exceptions": list(map(json_lists.entry, support.exceptions)),
        "found": support.found,
        "p": support.p,
        "verdict": support.verdict,
        "placement": support.placement and asdict(support.placement),
        "unborne": support.unborne and _unborne(support.unborne),
    }


def _unborne(unborne: Unborne) -> Data:
    return {"tones": list(unborne.tones), "tbu": unborne.tbu, "instead": dict(unborne.instead)}
