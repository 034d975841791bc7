"""Regular expressions and word lists as DFAs."""

from collections.abc import Collection, Hashable
from dataclasses import replace
from functools import cache
from itertools import takewhile

from mlverify.automata.kernel.dfa import DFA
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.regex import Concat, Either, OneOf, Regex, Repeat, nodes
lazy from mlverify.model.positions import Automaton


def regex_dfa(alphabet: Alphabet, regex: Regex) -> DFA:
    """A state is the set of positions in the expression that may come next."""
    automaton = Automaton()
    done = automaton.end()
    start = tuple(sorted(automaton.first(left_factored(regex), frozenset({done}))))
    following = automaton.follow.__getitem__

    @cache
    def reading(name: str) -> set[int]:
        return {position for position, symbols in enumerate(automaton.reads) if name in symbols}

    def step(state: tuple[int, ...], symbol: Symbol) -> tuple[int, ...]:
        read = reading(symbol.name).intersection(state)
        return tuple(sorted(set().union(*map(following, read))))

    sets = list({node.symbols for node in nodes(regex) if isinstance(node, OneOf)})
    return DFA.crawl(
        alphabet, lambda s: tuple(s.name in x for x in sets), start, step, lambda s: done in s
    )


def left_factored(regex: Regex) -> Regex:
    """Alternatives that begin alike share their beginning, so that a list of words is a trie."""
    match regex:
        case Concat(parts):
            return Concat(tuple(map(left_factored, parts)))
        case Repeat(body):
            return replace(regex, body=left_factored(body))
        case Either(parts):
            return _trie([part.parts if isinstance(part, Concat) else (part,) for part in parts])
    return regex


def _trie(alternatives: list[tuple[Regex, ...]]) -> Regex:
    def key(part: Regex) -> Hashable:
        return part.symbols if isinstance(part, OneOf) else part

    def is_shared(column: tuple[Regex, ...]) -> bool:
        return len(set(map(key, column))) == 1

    alike: dict[Hashable, list[tuple[Regex, ...]]] = {}
    for parts in dict.fromkeys(alternatives):
        alike.setdefault(key(parts[0]) if parts else None, []).append(parts)
    branches = []
    for group in alike.values():
        columns = takewhile(is_shared, zip(*group, strict=False))
        shared = [left_factored(column[0]) for column in columns]
        rest = [_trie([parts[len(shared) :] for parts in group])] if len(group) > 1 else []
        branches.append(Concat((*shared, *rest)))
    return Either(tuple(branches))


def listed_dfa(alphabet: Alphabet, words: Collection[Word]) -> DFA:
    """A trie whose equal subtrees are merged before it becomes a table."""
    trie: list[dict[str, int]] = [{}]
    ends = set()
    for word in words:
        node = 0
        for symbol in word:
            node = trie[node].setdefault(symbol, len(trie))
            if node == len(trie):
                trie.append({})
        ends.add(node)
    register: dict[tuple[bool, frozenset[tuple[str, int]]], int] = {}
    twin = [0] * len(trie)
    for node in reversed(range(len(trie))):  # children come after their parents
        trie[node] = {symbol: twin[child] for symbol, child in trie[node].items()}
        twin[node] = register.setdefault((node in ends, frozenset(trie[node].items())), node)
    used = {symbol for arcs in trie for symbol in arcs}
    return DFA.crawl(
        alphabet,
        lambda symbol: symbol.name in used and symbol.name,
        twin[0],
        lambda node, symbol: trie[node].get(symbol.name, -1) if node >= 0 else -1,
        lambda node: node in ends,
    )
