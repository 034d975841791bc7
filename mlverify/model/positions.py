"""Glushkov's automaton of a regular expression: a state for each place where it reads a symbol."""

from collections.abc import Iterable

from mlverify.model import limits
from mlverify.model.errors import InternalError
from mlverify.model.regex import Concat, Either, OneOf, Regex, Repeat

Positions = frozenset[int]  # those that may come next


class Automaton:
    """Several expressions can share one. Each ends in positions that the caller gives it."""

    def __init__(self) -> None:
        self.reads: list[frozenset[str]] = []
        self.follow: list[Positions] = []
        self._arcs = 0

    def end(self) -> int:
        """A new position that reads nothing, to stand for the end of a match."""
        self.reads.append(frozenset())
        self.follow.append(frozenset())
        return len(self.reads) - 1

    def first(self, regex: Regex, after: Positions) -> Positions:
        """Add an expression, which `after` may follow, and give the positions that can begin it."""
        match regex:
            case OneOf(symbols):
                self._arcs += len(after)
                limits.within(self._arcs, limits.CELLS, "arcs of a regular expression")
                self.reads.append(symbols)
                self.follow.append(after)
                return frozenset({len(self.reads) - 1})
            case Concat(parts):
                for part in reversed(parts):
                    after = self.first(part, after)
                return after
            case Either(parts):
                return frozenset().union(*(self.first(part, after) for part in parts))
            case Repeat(body, least, None):
                again = frozenset({self.end()})  # stands for the loop until that is known
                inside = len(self.follow)
                entry = self.first(body, again)
                loop = entry - again | after
                self.follow[inside:] = [
                    each - again | loop if again <= each else each for each in self.follow[inside:]
                ]
                if least == 0:
                    return loop
                rest = loop if again <= entry else entry
                return self.first(Repeat(body, least - 1, least - 1), rest)
            case Repeat(body, least, int(most)):
                entry = after
                for done in reversed(range(most)):
                    entry = self.first(body, entry) | (after if done >= least else frozenset())
                return entry
        raise InternalError("a counter in a regular pattern")

    def step(self, positions: Iterable[int], symbol: str) -> Positions:
        reads, follow = self.reads, self.follow
        return frozenset().union(*[follow[at] for at in positions if symbol in reads[at]])
