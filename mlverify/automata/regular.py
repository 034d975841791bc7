"""Regular expressions and word lists as DFAs."""

from collections.abc import Collection

from mlverify.automata.kernel.dfa import DFA
from mlverify.model import limits
from mlverify.model.alphabet import Alphabet, Symbol, Word
from mlverify.model.errors import InternalError
from mlverify.model.regex import Concat, Either, OneOf, Regex, Repeat, nodes

Positions = frozenset[int]
DONE = 0


def regex_dfa(alphabet: Alphabet, regex: Regex) -> DFA:
    """Glushkov's automaton: a state is the set of symbol positions that may come next."""
    reads: list[frozenset[str]] = [frozenset()]
    follow: list[Positions] = [frozenset()]
    arcs = 0

    def position(symbols: frozenset[str], after: Positions) -> Positions:
        nonlocal arcs
        limits.within(arcs := arcs + len(after), limits.CELLS, "arcs of a regular expression")
        reads.append(symbols)
        follow.append(after)
        return frozenset({len(reads) - 1})

    def first(node: Regex, after: Positions) -> Positions:
        """The positions that can begin `node`, when `after` may come once it has ended."""
        match node:
            case OneOf(symbols):
                return position(symbols, after)
            case Concat(parts):
                for part in reversed(parts):
                    after = first(part, after)
                return after
            case Either(parts):
                return frozenset().union(*(first(part, after) for part in parts))
            case Repeat(body, least, None):
                again = position(frozenset(), frozenset())  # stands for the loop until it is known
                inside = len(follow)
                entry = first(body, again)
                loop = entry - again | after
                follow[inside:] = [f - again | loop if again <= f else f for f in follow[inside:]]
                if least == 0:
                    return loop
                return first(Repeat(body, least - 1, least - 1), loop if again <= entry else entry)
            case Repeat(body, least, int(most)):
                entry = after
                for left in reversed(range(most)):
                    entry = first(body, entry) | (after if left >= least else frozenset())
                return entry
        raise InternalError("a counter in a regular pattern")

    def step(state: tuple[int, ...], symbol: Symbol) -> tuple[int, ...]:
        return tuple(sorted({q for p in state if symbol.name in reads[p] for q in follow[p]}))

    start = tuple(sorted(first(regex, frozenset({DONE}))))
    sets = list({node.symbols for node in nodes(regex) if isinstance(node, OneOf)})
    return DFA.crawl(
        alphabet, lambda s: tuple(s.name in x for x in sets), start, step, lambda s: DONE in s
    )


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
