"""Lists, acceptors and regular expressions, which first-order logic alone cannot always state.

Each gets predicates of its own, defined from left to right. No run is ever guessed.
"""

from mlverify.model import limits
from mlverify.model.alphabet import Word
from mlverify.model.pattern import Acceptor
from mlverify.model.regex import Counts, Regex, shortest
from mlverify.smt.fol.script import FALSE, Script, Term, apply, conj, disj, exists
from mlverify.smt.fol.signature import Tier, succ
from mlverify.smt.matching import Matcher, Parts

Places = Term  # a set of places in the word, as a formula about x
AT_START = "(first x)"


def spells(word: Tier, symbols: Word) -> Term:
    if not 0 < len(symbols) <= len(word.slots):
        return FALSE
    labels = (word.labelled([name], slot) for name, slot in zip(symbols, word.slots, strict=False))
    return conj(*labels, apply("last", word.slots[len(symbols) - 1]))


def _after(places: Places) -> Places:
    if places == FALSE:
        return FALSE
    return exists(["y"], conj(succ("y", "x"), f"(let ((x y)) {places})"))


def _at_end(places: Places) -> Term:
    return exists(["x"], conj("(last x)", places))


def accepted(script: Script, word: Tier, acceptor: Acceptor) -> Term:
    """`state-q` is true of x if some run is in q once it has read x."""
    states = [script.declare(f"state-{state}") for state in range(len(acceptor.arcs))]
    ways_in: list[list[Places]] = [[] for _ in states]
    for source, predicate in enumerate(states):
        limits.tick()
        initially = AT_START if source == acceptor.start else FALSE
        ready = disj(initially, _after(apply(predicate, "x")))
        labels: dict[int, list[str]] = {}
        for symbol in word.labels:
            for target in acceptor.step(source, symbol):
                labels.setdefault(target, []).append(symbol)
        for target, symbols in labels.items():
            ways_in[target].append(conj(word.labelled(symbols, "x"), ready))
    for predicate, ways in zip(states, ways_in, strict=True):
        script.pin_down(predicate, ["x"], disj(*ways))
    return _at_end(disj(*(apply(states[state], "x") for state in sorted(acceptor.finals))))


class Matches(Matcher[Places]):
    """Each `matched` predicate is true of x if the expression, up to some point, can end at x."""

    def __init__(self, script: Script, word: Tier) -> None:
        self._script, self._word = script, word
        self._named: dict[Places, Places] = {FALSE: FALSE}

    def __call__(self, regex: Regex, counts: Counts) -> Term:
        return _at_end(self._ends(regex, AT_START, counts))

    def _short(self, places: Places) -> Places:
        """The same places under a name, which expressions with the same beginning share."""
        if places not in self._named:
            predicate = self._script.declare("matched")
            self._script.pin_down(predicate, ["x"], places)
            self._named[places] = self._named[apply(predicate, "x")] = apply(predicate, "x")
        return self._named[places]

    def _ends(self, regex: Regex, starts: Places, counts: Counts) -> Places:
        limits.tick()
        if starts == FALSE or shortest(regex, counts) > self._room(starts):
            return FALSE
        return self._follow(regex, starts, counts)

    def _room(self, starts: Places) -> int:
        return len(self._word.slots)

    def _onward(self, ends: Places) -> Places:
        return _after(ends)

    def _symbol(self, symbols: frozenset[str], starts: Places) -> Places:
        return self._short(conj(self._word.labelled(sorted(symbols), "x"), starts))

    def _either(self, ends: list[Places]) -> Places:
        return self._short(disj(*ends))

    def _loop(self, body: Regex, starts: Places, counts: Counts) -> Places:
        predicate = self._script.declare("loop")
        ends = apply(predicate, "x")
        once_more = self._ends(body, disj(starts, _after(ends)), counts)
        self._script.pin_down(predicate, ["x"], once_more)
        self._named[ends] = ends
        return ends

    def _in_turn(self, parts: Parts, starts: Places, counts: Counts) -> Places:
        ends = FALSE
        for part, optional in parts:
            further = self._ends(part, disj(starts, _after(ends)), counts)
            if optional:
                ends = self._short(disj(ends, further))
            else:
                starts, ends = FALSE, further
        return ends
