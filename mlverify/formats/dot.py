"""Acceptors as Graphviz drawings."""

from mlverify.model.pattern import Acceptor


def _quoted(text: str) -> str:
    # Graphviz reads HTML entities in plain labels too.
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
    return '"' + escaped.replace("\n", "\\n") + '"'


def write_dot(acceptor: Acceptor) -> str:
    """One arrow for all the symbols that lead from one state to another."""
    lines = ["rankdir=LR", "node [shape=circle]", "start [shape=point]"]
    for state in range(len(acceptor.arcs)):
        lines.append(f"{state}" + " [shape=doublecircle]" * (state in acceptor.finals))
    lines.append(f"start -> {acceptor.start}")
    for state in range(len(acceptor.arcs)):
        labels: dict[int, list[str]] = {}
        for name in acceptor.alphabet.names:
            for target in acceptor.step(state, name):
                labels.setdefault(target, []).append(name)
        for target, names in labels.items():
            lines.append(f"{state} -> {target} [label={_quoted(', '.join(names))}]")
    return "digraph {\n" + "".join(f"  {line};\n" for line in lines) + "}\n"
