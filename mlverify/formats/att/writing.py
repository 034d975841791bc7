"""An acceptor or a transducer as an AT&T file that foma, HFST and OpenFst all read."""

from collections.abc import Iterable

from mlverify.formats.att import labels
from mlverify.formats.att.lines import EPSILON, HFST_WEIGHT, UNKNOWN, is_number
from mlverify.model.alphabet import IDENTITY, Word
from mlverify.model.pattern import Acceptor
from mlverify.model.rules import Transduction

Line = tuple[int, int, str, str]  # source, target, what is read and what is written


def write_att(machine: Acceptor | Transduction) -> str:
    """Four columns and tabs, starting in state 0."""
    label = _labels(machine)
    if isinstance(machine, Acceptor):
        arcs, finals = _of_acceptor(machine, label)
    else:
        arcs, finals = _of_transducer(machine, label)

    # The file has no other way to list a symbol, or to name the start, than by an arc.
    used = {each for arc in arcs for each in arc[2:]}
    dead_ends = [each for each in label.values() if each not in used]
    if not dead_ends and all(arc[0] != 0 for arc in arcs):
        dead_ends = [arcs[0][2]]
    nowhere = 1 + max([0, *finals, *(state for arc in arcs for state in arc[:2])])
    arcs += [(0, nowhere, each, each) for each in dead_ends]

    # HFST's weight shows that the labels are symbols, and not weights or numbers from a table.
    rewritten = [output for _, _, read, output in arcs if read != output]
    numbers = all(map(is_number, label.values())) or (rewritten and all(map(is_number, rewritten)))
    weight = f"\t{HFST_WEIGHT}" if numbers else ""
    lines = [
        f"{source}\t{target}\t{read}\t{written}{weight}\n"
        for source, target, read, written in sorted(arcs, key=lambda arc: arc[0])
    ]
    return "".join(lines + [f"{state}\n" for state in sorted(finals)])


def _of_acceptor(acceptor: Acceptor, label: dict[str, str]) -> tuple[list[Line], Iterable[int]]:
    order = sorted(range(len(acceptor.arcs)), key=lambda state: state != acceptor.start)
    number = {state: i for i, state in enumerate(order)}
    arcs = [
        (number[state], number[target], label[name], label[name])
        for state in order
        for name in label
        for target in acceptor.arcs[state].get(name, ())
    ]
    return arcs, [number[state] for state in acceptor.finals]


def _of_transducer(
    transducer: Transduction, label: dict[str, str]
) -> tuple[list[Line], Iterable[int]]:
    """An arc that writes several symbols becomes a chain, the rest of which reads nothing."""
    arcs: list[Line] = []
    last = spare = len(transducer.arcs)  # where endings lead, and the highest state so far

    def chain(source: int, read: str, written: Word, target: int) -> None:
        nonlocal spare
        outputs = [label[name] for name in written] or [EPSILON]
        # A copy of an unknown symbol can be written only by the arc that reads it.
        reading = outputs.index(IDENTITY) if IDENTITY in outputs else 0
        if read == IDENTITY and IDENTITY not in outputs:
            read = UNKNOWN
        for at, output in enumerate(outputs):
            after = target if at == len(outputs) - 1 else (spare := spare + 1)
            arcs.append((source, after, read if at == reading else EPSILON, output))
            source = after

    finals = set()
    for state, (own, endings) in enumerate(zip(transducer.arcs, transducer.endings, strict=True)):
        for name in label:
            for written, target in own.get(name, ()):
                chain(state, label[name], written, target)
        for ending in endings:
            finals.add(last if ending else state)
            if ending:
                chain(state, EPSILON, ending, last)
    return arcs, finals


def write_symbols(machine: Acceptor | Transduction) -> str:
    """The symbol table with which OpenFst compiles that file."""
    names = ["<eps>" if isinstance(machine, Acceptor) else EPSILON, *_labels(machine).values()]
    if isinstance(machine, Transduction) and machine.mentioned is not None:
        names.append(UNKNOWN)
    return "".join(f"{name}\t{number}\n" for number, name in enumerate(names))


def _labels(machine: Acceptor | Transduction) -> dict[str, str]:
    """The label of each symbol, and the declaration of each that would be read otherwise."""
    mentioned = machine.mentioned
    symbols = [s for s in machine.alphabet if mentioned is None or s.name in mentioned]
    found = {symbol.name: labels.label_of(symbol.name) for symbol in symbols}
    if mentioned is not None:
        found[IDENTITY] = IDENTITY
    read_back = labels.alphabet_of(found, None)
    for symbol in symbols:
        if symbol != read_back[symbol.name] or symbol.name == ".":
            found[labels.declaration(symbol)] = labels.declaration(symbol)
    return found
