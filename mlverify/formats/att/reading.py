"""An AT&T file as an acceptor."""

from dataclasses import dataclass
from pathlib import Path

from mlverify.formats.att import labels
from mlverify.formats.att.dialects import start_state
from mlverify.formats.att.lines import EPSILON, read_lines, read_symbols
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet
from mlverify.model.errors import InputError, Place
from mlverify.model.pattern import IDENTITY, Acceptor

_TABLES = (".syms", ".sym", ".isyms", ".symbols")

Arcs = list[dict[str, tuple[int, ...]]]


@dataclass(frozen=True)
class Dialect:
    """What a file cannot say of itself. The fields are the settings of att()."""

    symbols: Path | None = None  # a symbol table
    start: str | None = None
    dot: str | None = None

    def __post_init__(self) -> None:
        if self.dot not in (None, "wildcard", "symbol"):
            raise InputError(f"dot is wildcard or symbol, not {self.dot!r}")


def read_att(
    path: Path, declared: Alphabet | None = None, given: Dialect | None = None
) -> Acceptor:
    """The file may add symbols to the declared alphabet."""
    try:
        return _read(path, declared, given or Dialect())
    except InputError as error:
        raise InputError(error.message, error.place or Place(str(path))) from None


def _read(path: Path, declared: Alphabet | None, given: Dialect) -> Acceptor:
    lines = read_lines(path)
    beside = (path.with_name(stem + end) for stem in (path.stem, path.name) for end in _TABLES)
    table_file = given.symbols or next((file for file in beside if file.is_file()), None)
    table = read_symbols(table_file) if table_file else {}
    meaning = labels.meanings(lines, table, declared, given.dot)
    listed = [
        meaning.get(name) or labels.symbol_name(name)
        for number, name in table.items()
        if number != "0" and (name != "." or IDENTITY not in meaning.values())
    ]
    used = dict.fromkeys(listed + sorted(meaning.values(), key=lambda name: (len(name), name)))

    number = {start_state(lines, given.start): 0}
    for arc in lines.arcs:
        number.setdefault(arc.source, len(number))
        number.setdefault(arc.target, len(number))
    targets: list[dict[str, list[int]]] = [{} for _ in number]
    for source, target, label, possible in lines.arcs:
        if possible:
            targets[number[source]].setdefault(meaning[label], []).append(number[target])
    arcs = [{name: tuple(to) for name, to in out.items()} for out in targets]
    finals = {number[state] for state in lines.finals if state in number}
    if EPSILON in used:
        arcs, finals = _without_epsilon(arcs, finals)

    mentioned = frozenset(meaning.values()) if IDENTITY in meaning.values() else None
    settings = {"symbols": given.symbols and given.symbols.resolve().as_posix()}
    settings |= {"start": given.start, "dot": given.dot}
    return Acceptor(
        labels.alphabet_of(used, declared),
        tuple(arcs),
        0,
        frozenset(finals),
        str(path),
        mentioned,
        tuple((name, value) for name, value in settings.items() if value),
    )


def _without_epsilon(arcs: Arcs, finals: set[int]) -> tuple[Arcs, set[int]]:
    """Each state that a symbol leads to takes over the arcs of those that ε leads on to."""
    entered = {0} | {t for out in arcs for name, to in out.items() if name != EPSILON for t in to}
    merged: Arcs = [{} for _ in arcs]
    accepting = set()
    work = 0
    for state in entered:
        closure, seen = [state], {state}
        out: dict[str, set[int]] = {}
        for at in closure:
            for name, to in arcs[at].items():
                work += len(to)
                if name == EPSILON:
                    closure += set(to) - seen
                    seen.update(to)
                else:
                    out.setdefault(name, set()).update(to)
        limits.within(work, limits.CELLS, "automaton transitions")
        merged[state] = {name: tuple(sorted(to)) for name, to in out.items()}
        if not finals.isdisjoint(seen):
            accepting.add(state)
    return merged, accepting
