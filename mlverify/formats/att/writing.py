"""An acceptor as an AT&T file that foma, HFST, OpenFst and pyfoma all read."""

from mlverify.formats.att import labels
from mlverify.formats.att.lines import HFST_WEIGHT, is_number
from mlverify.model.pattern import IDENTITY, Acceptor


def write_att(acceptor: Acceptor) -> str:
    """Four columns and tabs, starting in state 0."""
    order = sorted(range(len(acceptor.arcs)), key=lambda state: state != acceptor.start)
    number = {state: i for i, state in enumerate(order)}
    label = _labels(acceptor)
    arcs = [
        (number[state], number[target], label[name])
        for state in order
        for name in label
        for target in acceptor.arcs[state].get(name, ())
    ]

    # The file has no other way to list a symbol, or to name the start, than by an arc.
    used = {arc[2] for arc in arcs}
    dead_ends = [each for each in label.values() if each not in used]
    if not dead_ends and arcs[0][0] != 0:
        dead_ends = [arcs[0][2]]
    arcs += [(0, len(order), each) for each in dead_ends]

    # HFST's weight shows that the labels are symbols, and not numbers from a table.
    weight = f"\t{HFST_WEIGHT}" if all(map(is_number, label.values())) else ""
    lines = [
        f"{source}\t{target}\t{each}\t{each}{weight}\n"
        for source, target, each in sorted(arcs, key=lambda arc: arc[0])
    ]
    finals = sorted(number[state] for state in acceptor.finals)
    return "".join(lines + [f"{state}\n" for state in finals])


def write_symbols(acceptor: Acceptor) -> str:
    """The symbol table with which OpenFst compiles that file."""
    names = ["<eps>", *_labels(acceptor).values()]
    return "".join(f"{name}\t{number}\n" for number, name in enumerate(names))


def _labels(acceptor: Acceptor) -> dict[str, str]:
    """The label of each symbol, and the declaration of each that would be read otherwise."""
    symbols = [s for s in acceptor.alphabet if acceptor.label(s.name) == s.name]
    found = {symbol.name: labels.label_of(symbol.name) for symbol in symbols}
    if acceptor.mentioned is not None:
        found[IDENTITY] = IDENTITY
    read_back = labels.alphabet_of(found, None)
    for symbol in symbols:
        if symbol != read_back[symbol.name] or symbol.name == ".":
            found[labels.declaration(symbol)] = labels.declaration(symbol)
    return found
