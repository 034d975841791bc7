"""A DFA as a regular expression, by eliminating its states (Brzozowski and McCluskey)."""

from typing import NamedTuple

from mlverify.automata.kernel.dfa import DFA
from mlverify.model import limits
from mlverify.model.regex import Concat, Either, OneOf, Regex, Repeat

LONGEST = 500  # symbols and signs; nobody would read more, and the growth can be exponential
_START, _END = -1, -2


class _Path(NamedTuple):
    regex: Regex | None  # None matches the empty word alone
    size: int = 0
    depth: int = 0


def to_regex(dfa: DFA) -> Regex | None:
    """It may differ on the empty word. None if it would be too long, or nested too deeply."""
    if len(dfa) > LONGEST:
        return None
    acceptor = dfa.acceptor("")
    arcs = {(_START, 0): _Path(None)} | {(s, _END): _Path(None) for s in sorted(acceptor.finals)}
    for state, row in enumerate(acceptor.arcs):
        for targets in dict.fromkeys(row.values()):
            symbols = frozenset(symbol for symbol in row if row[symbol] == targets)
            arcs[state, targets[0]] = _Path(OneOf(symbols), 1)
    left = dict.fromkeys(range(len(acceptor.arcs)))
    while left:
        limits.tick()
        into: dict[int, list[int]] = {state: [] for state in (*left, _END)}
        out: dict[int, list[int]] = {state: [] for state in (*left, _START)}
        for source, target in (arc for arc in arcs if arc[0] != arc[1]):
            into[target].append(source)
            out[source].append(target)
        state = min(left, key=lambda s: (len(into[s]) * len(out[s]), -s))
        del left[state]
        loop = _repeated(arcs.pop((state, state), _Path(None)), None)
        onward = {target: arcs.pop((state, target)) for target in out[state]}
        for source in into[state]:
            before = _then(arcs.pop((source, state)), loop)
            for target, after in onward.items():
                path = _then(before, after)
                arcs[source, target] = _either(arcs.get((source, target)), path)
        if sum(path.size for path in arcs.values()) > 10 * LONGEST:
            return None
    whole = arcs.get((_START, _END), _Path(None))
    if whole.size > LONGEST or whole.depth > limits.NESTING // 4:
        return None
    return whole.regex or OneOf(frozenset())


def _repeated(path: _Path, most: int | None) -> _Path:
    if path.regex is None:
        return path
    return _Path(Repeat(path.regex, 0, most), path.size + 1, path.depth + 1)


def _then(first: _Path, second: _Path) -> _Path:
    if first.regex is None or second.regex is None:
        return second if first.regex is None else first
    return _joined(Concat, first, second)


def _either(first: _Path | None, second: _Path) -> _Path:
    if first is None:
        return second
    if first.regex is None or second.regex is None:
        return _repeated(second if first.regex is None else first, 1)
    return _joined(Either, first, second)


def _joined(kind: type[Concat | Either], *paths: _Path) -> _Path:
    parts = tuple(
        part
        for path in paths
        if path.regex
        for part in (path.regex.parts if isinstance(path.regex, kind) else (path.regex,))
    )
    depth = max(path.depth if isinstance(path.regex, kind) else path.depth + 1 for path in paths)
    return _Path(kind(parts), sum(path.size for path in paths), depth)
