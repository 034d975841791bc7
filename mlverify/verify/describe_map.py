"""A map at a glance: what it changes, what its rules do to each other, and whether it settles."""

from dataclasses import replace

from mlverify.automata.acceptors import transduction_of
from mlverify.automata.images import for_short_inputs, tied_input
from mlverify.model.errors import NoAnswer
from mlverify.model.findings import MapDescription
from mlverify.model.pattern import Filter, Map, cascade, filters, obstacle
from mlverify.model.questions import EQUIVALENCE
from mlverify.model.unread import doubt, notes_on_lists
from mlverify.model.verdict import Answer
from mlverify.verify.engines import Options
from mlverify.verify.maps import compare_maps
from mlverify.verify.ordering import Ordering, first_changes


def describe_map(map: Map, declaration: str, definition: str, options: Options) -> MapDescription:
    if why := obstacle(*filters(map)):
        raise NoAnswer(f"{why}; describe the rules without it")
    notes = notes_on_lists(map)
    states, examples = None, map
    if why := obstacle(map):
        examples = for_short_inputs(map, options.length(0, map))
    else:
        states = len(transduction_of(map).arcs)
        if tie := tied_input(map):
            why = f"{map.alphabet.spell(tie)} has two outputs"
    if why:
        notes.append(f"Its steps were not looked into one by one, as {why}.")
    ordering = None if why else Ordering(map)
    rules = [step for step in map.steps if not isinstance(step.action, Filter)]
    exactly = options if states is None else replace(options, engine=options.engine or "automata")

    def leaves_its_outputs(again: Map) -> Answer:
        twice = cascade(f"{map.name} then {again.name}", map.steps + again.steps)
        verdict = compare_maps(twice, map, True, exactly)
        return verdict.answering(EQUIVALENCE, f"{twice.name} == {map.name}")

    if doubt(map).either:
        notes.append("All this is said of the forms that were read; the others could change it.")
    restricted = 0 < len(rules) < len(map.steps)
    return MapDescription(
        map.name,
        map.alphabet,
        declaration,
        definition,
        states,
        tuple(first_changes(examples)),
        tuple(ordering.uses()) if ordering else (),
        tuple(ordering.interactions()) if ordering else (),
        leaves_its_outputs(map),
        leaves_its_outputs(cascade("its rules", rules)) if restricted else None,
        tuple(notes),
    )
