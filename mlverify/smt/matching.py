"""Following a regular expression along a word, whatever kind of formula stands for its places."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import repeat
from typing import assert_never

from mlverify.model.regex import Concat, Counts, Either, OneOf, Power, Regex, Repeat, shortest

Parts = Iterable[tuple[Regex, bool]]  # each with whether it may be left out


class Matcher[Places](ABC):
    """Its methods go from where a match may start to where one of at least one symbol can end.

    Without empty matches, no loop is defined in terms of itself at one place.
    """

    def _follow(self, regex: Regex, starts: Places, counts: Counts) -> Places:
        match regex:
            case OneOf(symbols):
                return self._symbol(symbols, starts)
            case Either(parts):
                return self._either([self._ends(part, starts, counts) for part in parts])
            case Concat(parts):
                return self._in_turn(((p, not shortest(p, counts)) for p in parts), starts, counts)
            case Power(body, counter):
                return self._in_turn(repeat((body, False), counts[counter]), starts, counts)
            case Repeat(body, least, most):
                if not shortest(body, counts):
                    least = 0  # empty matches make up the number
                if most is not None and most < self._room(starts):
                    return self._in_turn(((body, i >= least) for i in range(most)), starts, counts)
                if least > 1:
                    ends = self._in_turn(repeat((body, False), least - 1), starts, counts)
                    starts = self._onward(ends)
                return self._loop(body, starts, counts)
        assert_never(regex)

    @abstractmethod
    def _ends(self, regex: Regex, starts: Places, counts: Counts) -> Places:
        """`_follow`, unless the answer is plain or already known."""

    @abstractmethod
    def _room(self, starts: Places) -> int:
        """No match from these places has more symbols than this."""

    @abstractmethod
    def _onward(self, ends: Places) -> Places:
        """Where the next match starts."""

    @abstractmethod
    def _symbol(self, symbols: frozenset[str], starts: Places) -> Places: ...

    @abstractmethod
    def _either(self, ends: list[Places]) -> Places: ...

    @abstractmethod
    def _in_turn(self, parts: Parts, starts: Places, counts: Counts) -> Places: ...

    @abstractmethod
    def _loop(self, body: Regex, starts: Places, counts: Counts) -> Places: ...
