"""A pattern, written for another tool."""

from typing import Unpack

from mlverify.api.call import Common
from mlverify.api.patterns import Context, PatternLike
from mlverify.automata.acceptors import acceptor_of
from mlverify.formats.att.writing import write_att, write_symbols
from mlverify.formats.dot import write_dot
from mlverify.model import limits
from mlverify.model.errors import InputError
from mlverify.model.pattern import Named
from mlverify.model.unread import notes_on_lists
from mlverify.spec.printer import as_spec, comment, usable_name

FORMATS = ("att", "syms", "dot", "smt2", "fol", "mlv")


class Export(str):
    """The text of a file. Few formats have room for its `notes` on the word lists behind it."""

    notes: tuple[str, ...] = ()


@limits.room_for_nesting()
def export(
    source: PatternLike, to: str, *, over_ars: bool = False, **common: Unpack[Common]
) -> Export:
    """The pattern as an AT&T acceptor or its symbols, a DOT graph, SMT-LIB or a spec."""
    context = Context(common)
    if to not in FORMATS:
        raise InputError(f"the format is one of {', '.join(FORMATS)}, not {to!r}")
    tree = context.tree(source)
    with limits.time_limit(context.options.timeout):
        text = Export(_written(tree, to, over_ars, context.options.length()))
    text.notes = tuple(notes_on_lists(tree))
    return text


def _written(pattern: Named, to: str, over_ars: bool, bound: int) -> str:
    if to == "mlv":
        heading = [comment(note) + "\n" for note in notes_on_lists(pattern)]
        return "".join(heading) + as_spec({usable_name(pattern.name): pattern}, pattern.alphabet)
    if over_ars and to in ("smt2", "fol"):
        bound = limits.whole_number("the bound over ARs", bound, 1, limits.AR_BOUND)
    if to == "smt2":
        from mlverify.smt.compare import membership_query

        return membership_query(pattern, bound, over_ars)
    if to == "fol":
        from mlverify.smt.fol.theory import first_order_theory

        return first_order_theory(pattern, bound, over_ars)
    writers = {"att": write_att, "syms": write_symbols, "dot": write_dot}
    return writers[to](acceptor_of(pattern))
