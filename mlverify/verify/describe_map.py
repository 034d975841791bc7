"""A map at a glance: what it changes, what its rules do to each other, and whether it settles."""

from dataclasses import replace

from mlverify.automata.acceptors import transduction_of
from mlverify.model.errors import NoAnswer
from mlverify.model.findings import MapDescription
from mlverify.model.pattern import Filter, Map, cascade, finite_state
from mlverify.model.questions import EQUIVALENCE
from mlverify.model.unread import doubt, notes_on_lists
from mlverify.model.verdict import Answer
from mlverify.verify.engines import COUNTED, Options
from mlverify.verify.maps import compare_maps
from mlverify.verify.ordering import Ordering


def describe_map(map: Map, declaration: str, definition: str, options: Options) -> MapDescription:
    if not finite_state(map):
        raise NoAnswer(f"{COUNTED}; describe the rules without it")
    states = len(transduction_of(map).arcs)
    ordering = Ordering(map)
    rules = [step for step in map.steps if not isinstance(step.action, Filter)]
    exactly = replace(options, engine=options.engine or "automata")

    def leaves_its_outputs(again: Map) -> Answer:
        twice = cascade(f"{map.name} then {again.name}", map.steps + again.steps)
        verdict = compare_maps(twice, map, True, exactly)
        return verdict.answering(EQUIVALENCE, f"{twice.name} == {map.name}")

    notes = notes_on_lists(map)
    if doubt(map).either:
        notes.append("All this is said of the forms that were read; the others could change it.")
    restricted = 0 < len(rules) < len(map.steps)
    return MapDescription(
        map.name,
        map.alphabet,
        declaration,
        definition,
        states,
        tuple(ordering.first_changes()),
        tuple(ordering.uses()),
        tuple(ordering.interactions()),
        leaves_its_outputs(map),
        leaves_its_outputs(cascade("its rules", rules)) if restricted else None,
        tuple(notes),
    )
