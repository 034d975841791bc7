"""Acceptors and transducers as Graphviz drawings."""

from mlverify.model.alphabet import IDENTITY, Word
from mlverify.model.pattern import Acceptor
from mlverify.model.rules import Transduction


def _quoted(text: str) -> str:
    # Graphviz reads HTML entities in plain labels too.
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'


def write_dot(machine: Acceptor | Transduction) -> str:
    """One arrow for all the labels that lead from one state to another."""
    nodes, start, arcs = (
        _of_acceptor(machine) if isinstance(machine, Acceptor) else _of_transducer(machine)
    )
    lines = ["rankdir=LR", "node [shape=circle]", "start [shape=point]"]
    lines += [f"{state}{attributes}" for state, attributes in enumerate(nodes)]
    lines.append(f"start -> {start}")
    labels: dict[tuple[int, int], list[str]] = {}
    for source, target, label in arcs:
        labels.setdefault((source, target), []).append(label)
    for (source, target), names in labels.items():
        lines.append(f"{source} -> {target} [label={_quoted(', '.join(names))}]")
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"


Graph = tuple[list[str], int, list[tuple[int, int, str]]]  # each state's attributes, start, arcs


def _of_acceptor(acceptor: Acceptor) -> Graph:
    states = range(len(acceptor.arcs))
    nodes = [" [shape=doublecircle]" if state in acceptor.finals else "" for state in states]
    arcs = [
        (state, target, name)
        for state in states
        for name in acceptor.alphabet.names
        for target in acceptor.step(state, name)
    ]
    return nodes, acceptor.start, arcs


def _of_transducer(transducer: Transduction) -> Graph:
    """An arc is labelled input:output. What a state writes at the end follows its number."""

    def spelt(word: Word) -> str:
        return transducer.alphabet.spell(tuple("?" if s == IDENTITY else s for s in word)) or "ε"

    nodes = []
    for state, endings in enumerate(transducer.endings):
        last = f", label={_quoted(f'{state}:{spelt(endings[0])}')}" if any(endings) else ""
        nodes.append(f" [shape=doublecircle{last}]" if endings else "")
    arcs = [
        (state, target, f"{spelt((name,))}:{spelt(written)}")
        for state, own in enumerate(transducer.arcs)
        for name, moves in own.items()
        for written, target in moves
    ]
    return nodes, 0, arcs
