"""Which tool wrote a file, and so where it starts.

OpenFst starts in the state of the first line. foma, HFST and pyfoma start in state 0, and pyfoma
lists its states in any order.
"""

import re

from mlverify.formats.att.lines import HFST_WEIGHT, Lines
from mlverify.model.errors import InputError


def _weights(lines: Lines) -> list[str]:
    """Those of a file that has one on every line, as HFST and pyfoma write them."""
    if all(len(row) in (2, 5) for row in lines.rows):
        return [row[-1] for row in lines.rows]
    return []


def from_pyfoma(lines: Lines) -> bool:
    """It prints Python's 0.0 where OpenFst prints 0 and HFST prints 0.000000."""
    whole = any(re.fullmatch(r"-?[0-9]+\.0", weight) for weight in set(_weights(lines)))
    return whole or "" in lines.labels


def from_xerox_tools(lines: Lines) -> bool:
    """Whether it is in the style of foma and HFST, whose labels are never numbers from a table."""
    special = any(len(label) > 2 and label[0] == label[-1] == "@" for label in lines.labels)
    return special or any(row[-1] == HFST_WEIGHT for row in lines.rows)


def start_state(lines: Lines, given: str | None) -> str:
    first = str(int(lines.rows[0][0]))
    if given is None and first == "0":
        return first
    states = {*lines.finals, *(state for arc in lines.arcs for state in arc[:2])}
    if given is not None:
        if given not in states:
            raise InputError(f"there is no state {given} to start in")
        return given
    if "0" not in states:
        return first

    # A tool seldom writes a state that its start cannot reach.
    fitting = [state for state in ("0", first) if _reached(lines, state) >= states]
    if from_pyfoma(lines) or HFST_WEIGHT in _weights(lines):
        likely = ["0"]
    elif from_xerox_tools(lines) or any("." in weight for weight in _weights(lines)):
        likely = ["0", first]
    else:
        likely = [first]
    candidates = [state for state in likely if state in fitting or not fitting]
    if len(candidates) != 1:
        raise InputError(
            f"the start could be state {first}, of the first line, as OpenFst has it, or state 0, "
            f"as foma, HFST and pyfoma have it; write att(…, start={first}) or att(…, start=0)"
        )
    return candidates[0]


def _reached(lines: Lines, start: str) -> set[str]:
    targets: dict[str, set[str]] = {}
    for source, target, _ in lines.arcs:
        targets.setdefault(source, set()).add(target)
    found, pending = {start}, [start]
    while pending:
        new = targets.get(pending.pop(), set()) - found
        found |= new
        pending += new
    return found
