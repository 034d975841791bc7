"""An AT&T file as an acceptor or a transducer."""

from dataclasses import dataclass
from itertools import chain, count
from operator import itemgetter
from pathlib import Path

from mlverify.formats.att import labels
from mlverify.formats.att.dialects import start_state
from mlverify.formats.att.lines import EPSILON, UNKNOWN, Lines, read_lines, read_symbols
from mlverify.model import limits
from mlverify.model.alphabet import IDENTITY, Alphabet, Word
from mlverify.model.errors import InputError, Place
from mlverify.model.pattern import Acceptor
from mlverify.model.rules import Arc, Transduction

_TABLES = (".syms", ".sym", ".isyms", ".symbols")

Arcs = list[dict[str, tuple[int, ...]]]
Moves = list[list[tuple[str, str, int]]]  # for each state: what is read, what is written, whither


@dataclass(frozen=True)
class Dialect:
    """What a file cannot say of itself. The fields are the settings of att()."""

    symbols: Path | None = None  # a symbol table
    start: str | None = None
    dot: str | None = None

    def __post_init__(self) -> None:
        if self.dot not in (None, "wildcard", "symbol"):
            raise InputError(f"dot is wildcard or symbol, not {self.dot!r}")


def read_machine(
    path: Path, declared: Alphabet | None = None, given: Dialect | None = None
) -> Acceptor | Transduction:
    """The file may add symbols to the declared alphabet."""
    lines = read_lines(path)
    try:
        return _built(path, lines, declared, given or Dialect())
    except InputError as error:
        raise InputError(error.message, error.place or Place(str(path))) from None


def _built(
    path: Path, lines: Lines, declared: Alphabet | None, given: Dialect
) -> Acceptor | Transduction:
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

    ends = chain.from_iterable(map(itemgetter(0, 1), lines.arcs))
    number = dict(zip(dict.fromkeys([start_state(lines, given.start), *ends]), count()))
    finals = {number[state] for state in lines.finals if state in number}
    alphabet = labels.alphabet_of(used, declared)
    mentioned = frozenset(meaning.values()) if IDENTITY in meaning.values() else None
    table_path = given.symbols and given.symbols.resolve().as_posix()
    named = {"symbols": table_path, "start": given.start, "dot": given.dot}
    settings = tuple((name, value) for name, value in named.items() if value)

    for label, output, *_ in lines.kinds.values():
        if meaning[output] == IDENTITY and (output == UNKNOWN or meaning[label] != IDENTITY):
            raise InputError(
                f"an arc rewrites {label or 'ε'} as any symbol, so this is no function"
            )
    if any(kind.rewrites for kind in lines.kinds.values()):
        moves: Moves = [[] for _ in number]
        for source, target, (label, output, possible, _) in lines.arcs:
            if possible:
                moves[number[source]].append((meaning[label], meaning[output], number[target]))
        return Transduction(alphabet, *_real_time(moves, finals), str(path), mentioned, settings)

    arcs = _by_label(lines, meaning, number)
    if EPSILON in used:
        arcs, finals = _without_epsilon(arcs, finals)
    return Acceptor(alphabet, tuple(arcs), 0, frozenset(finals), str(path), mentioned, settings)


def _by_label(lines: Lines, meaning: dict[str, str], number: dict[str, int]) -> Arcs:
    arcs: Arcs = [{} for _ in number]
    further: dict[tuple[int, str], list[int]] = {}  # most files are deterministic
    for source, target, (label, _, possible, _) in lines.arcs:
        if possible:
            own, name = arcs[number[source]], meaning[label]
            if name in own:
                further.setdefault((number[source], name), []).append(number[target])
            else:
                own[name] = (number[target],)
    for (state, name), targets in further.items():
        arcs[state][name] += tuple(targets)
    return arcs


def _real_time(
    moves: Moves, finals: set[int]
) -> tuple[tuple[dict[str, tuple[Arc, ...]], ...], tuple[tuple[Word, ...], ...]]:
    """Arcs that each read a symbol, and endings. What ε-arcs write is put before those."""

    def written(done: Word, output: str) -> Word:
        return done if output == EPSILON else (*done, output)

    arcs, endings, work = [], [], 0
    for state in range(len(moves)):
        # Two outputs on the way to one state are enough to show that it is no function.
        closure: list[tuple[Word, int]] = [((), state)]
        outputs: dict[int, set[Word]] = {state: {()}}
        own: dict[str, dict[Arc, None]] = {}
        for done, at in closure:
            work += len(moves[at])
            limits.within(work, limits.TRANSDUCER_ARCS, "arcs of a transducer")
            for name, output, target in moves[at]:
                arc = written(done, output), target
                if name != EPSILON:
                    own.setdefault(name, {})[arc] = None
                elif len(known := outputs.setdefault(target, set())) < 2 and arc[0] not in known:
                    known.add(arc[0])
                    closure.append(arc)
        arcs.append({name: tuple(some) for name, some in own.items()})
        endings.append(tuple(dict.fromkeys(done for done, at in closure if at in finals)))
    return tuple(arcs), tuple(endings)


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
