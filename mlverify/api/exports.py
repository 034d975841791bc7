"""A pattern or a map, written for another tool."""

from typing import Unpack

from mlverify.api.call import Common
from mlverify.api.patterns import Context, MapLike, PatternLike
from mlverify.automata.acceptors import acceptor_of, transduction_of
from mlverify.formats.att.writing import write_att, write_symbols
from mlverify.formats.dot import write_dot
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.model.pattern import Map, Named
from mlverify.model.unread import notes_on_lists
from mlverify.spec.printer import as_spec, comment, map_as_spec, usable_name
lazy from mlverify.smt.compare import membership_query
lazy from mlverify.smt.fol.theory import first_order_theory

FORMATS = ("att", "syms", "dot", "smt2", "fol", "mlv")
_MACHINES = {"att": write_att, "syms": write_symbols, "dot": write_dot}


class Export(str):
    """The text of a file. Few formats have room for its `notes` on the word lists behind it."""

    notes: tuple[str, ...] = ()


@limits.room_for_nesting()
def export(
    source: PatternLike | MapLike, to: str, *, over_ars: bool = False, **common: Unpack[Common]
) -> Export:
    """As an AT&T machine or its symbols, a DOT graph, SMT-LIB or a spec."""
    context = Context(common)
    if to not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {to!r}")
    tree = context.subject(source)
    with limits.time_limit(context.options.timeout):
        text = Export(_written(tree, to, over_ars, context.options.length()))
    text.notes = tuple(notes_on_lists(tree))
    return text


def _written(subject: Named | Map, to: str, over_ars: bool, bound: int) -> str:
    if to == "mlv":
        heading = "".join(comment(note) + "\n" for note in notes_on_lists(subject))
        if isinstance(subject, Map):
            return heading + map_as_spec(usable_name(subject.name, "analysis"), subject)
        return heading + as_spec({usable_name(subject.name): subject}, subject.alphabet)
    if to in _MACHINES:
        machine = transduction_of(subject) if isinstance(subject, Map) else acceptor_of(subject)
        return _MACHINES[to](machine)
    if isinstance(subject, Map):
        raise InputError(f"{to} is for patterns; a map M has the pattern M(P) of its outputs")
    return _formula(subject, to, over_ars, bound)


def _formula(pattern: Named, to: str, over_ars: bool, bound: int) -> str:
    if over_ars:
        bound = limits.whole_number("the bound over ARs", bound, 1, limits.AR_BOUND)
    if to == "smt2":
        return membership_query(pattern, bound, over_ars)
    return first_order_theory(pattern, bound, over_ars)
