"""Each action of a map as a transducer.

A rule looks ahead by guessing whether it applies, and keeps the guess as a promise about the rest
of the word. Just one series of guesses is borne out, so each word has one path.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple, assert_never

from mlverify.automata.kernel.rational import Machine, minimal, reverse, tabled
from mlverify.automata.kernel.transducer import Arcs, State, Transducer
from mlverify.automata.logic import FormulaAutomaton
from mlverify.model import limits
from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.melody import OpenTone, grow
from mlverify.model.positions import Automaton, Positions
from mlverify.model.rules import (
    Action,
    MelodyRewriting,
    NewTones,
    Pairs,
    Relabelling,
    Rewriting,
    Transduction,
)

UNSPELT = "\0"  # what a melody rule writes where the alphabet has no symbol for a TBU's new tones


def action_transducer(action: Action, alphabet: Alphabet, only: int | None = None) -> Machine:
    """With `only`, the rules apply as ever, but just the changes of that one are written."""
    symbols = action.alphabet.names
    match action:
        case Rewriting():
            machine = _rewriting(action, only)
        case MelodyRewriting():
            machine = _melody_rewriting(action, only)
        case Relabelling():
            machine = _relabelling(action, only)
        case Pairs():
            machine = _pairs(action)
        case Transduction():
            machine = Transducer(0, action.step, action.endings.__getitem__)
            symbols = alphabet.names  # an identity arc covers whatever it meets
        case _:
            assert_never(action)
    return minimal(keeping_the_empty_word(machine), symbols)


def keeping_the_empty_word(machine: Machine) -> Machine:
    """The same, but for the empty word, which stays empty."""
    first = object()

    def arcs(state: State, symbol: str) -> Arcs[str]:
        if state is not first:
            return machine.arcs(state, symbol)
        return [(machine.beginning + out, to) for out, to in machine.arcs(machine.start, symbol)]

    return Transducer(first, arcs, lambda state: [()] if state is first else machine.endings(state))


def _rewriting(rewriting: Rewriting, only: int | None) -> Machine:
    if rewriting.direction == "right-to-left":
        return reverse(_rewriting(rewriting.mirrored, only), rewriting.alphabet.names)
    scanner = _Scanner(rewriting, only)
    return Transducer(scanner.start, scanner.arcs, scanner.endings)


class _Match(NamedTuple):
    rule: int
    positions: Positions  # of its target
    owed: Word  # the part of its result that is not yet written


class _Scan(NamedTuple):
    behind: Positions  # of the contexts behind, which may begin anywhere
    promised: frozenset[Positions]  # each must reach the end of a context ahead
    denied: Positions  # none of these may
    match: _Match | None = None


class _Scanner:
    """The scan of a Rewriting from the left. Results are written in step with their targets."""

    def __init__(self, rewriting: Rewriting, only: int | None) -> None:
        self._rules, self._on_output, self._only = rewriting.rules, bool(rewriting.direction), only
        self._first_symbol = next(iter(rewriting.alphabet.names), None)
        self._automaton = automaton = Automaton()
        self._holds = automaton.end()  # of every context ahead
        self._behind_holds = [automaton.end() for _ in self._rules]
        self._target_ends = [automaton.end() for _ in self._rules]
        self._begin_behind: Positions = frozenset()
        self._ahead: list[Positions] = []
        self._targets: list[Positions] = []
        for rule, holds, ends in zip(
            self._rules, self._behind_holds, self._target_ends, strict=True
        ):
            self._begin_behind |= automaton.first(rule.before, frozenset({holds}))
            self._ahead.append(automaton.first(rule.after, frozenset({self._holds})))
            # A target runs on into its context, so that the two can be denied together.
            then = self._ahead[-1] | {ends}
            self._targets.append(automaton.first(rule.target, then) if rule.target else then)
        self._held = sum(map(len, automaton.follow))  # and the positions in each state, once met
        self._markers = frozenset(self._target_ends)
        self._in_target = [
            self._reachable(first, self._ahead[number])
            for number, first in enumerate(self._targets)
        ]
        self.start = _Scan(self._seen(self._begin_behind, (START,)), frozenset(), frozenset())

    def _reachable(self, first: Positions, beyond: Positions) -> Positions:
        found, pending = set[int](), list(first)
        while pending:
            if (at := pending.pop()) not in found and at not in beyond and at not in self._markers:
                found.add(at)
                pending += self._automaton.follow[at]
        return frozenset(found)

    def _seen(self, behind: Positions, symbols: Sequence[str]) -> Positions:
        for symbol in symbols:
            behind = self._automaton.step(behind, symbol) | self._begin_behind
        return behind

    def _choices(self, scan: _Scan, may_insert: bool = True) -> Iterator[tuple[Word, _Scan]]:
        """Between two matches: each guess at the first rule that applies, with what it inserts."""
        for number, rule in enumerate(self._rules):
            if self._behind_holds[number] not in scan.behind or not (rule.target or may_insert):
                continue
            if rule.target:
                yield (), scan._replace(match=_Match(number, self._targets[number], rule.result))
            else:
                after = scan._replace(promised=scan.promised | {self._ahead[number]})
                if self._on_output:
                    after = after._replace(behind=self._seen(scan.behind, rule.result))
                inserted = rule.result if self._only in (None, number) else ()
                yield from ((inserted, each) for _, each in self._choices(after, False))
            scan = scan._replace(denied=scan.denied | self._targets[number])
        yield (), scan

    def _read(self, scan: _Scan, symbol: str) -> _Scan | None:
        """With the guesses about what lies ahead moved on; None if one has turned out wrong."""
        step, holds = self._automaton.step, self._holds
        denied = step(scan.denied, symbol) - self._markers
        # What is denied cannot keep a promise. Seeing that now saves many dead ends.
        moved = [step(each, symbol) - denied for each in scan.promised if holds not in each]
        promised = frozenset(each for each in moved if holds not in each)
        if holds in scan.denied or holds in denied or frozenset() in promised:
            return None
        return _Scan(scan.behind, promised, denied, scan.match)

    def arcs(self, state: _Scan, symbol: str) -> Arcs[str]:
        if symbol == self._first_symbol:  # once for each state
            self._held += len(state.behind) + len(state.denied) + sum(map(len, state.promised))
            limits.within(self._held, limits.RULE_POSITIONS, "positions in a rule")
        found = []
        for inserted, chosen in [((), state)] if state.match else self._choices(state):
            if (scan := self._read(chosen, symbol)) is None:
                continue
            for written, after in self._matching(scan, symbol):
                seen = written if self._on_output else (symbol,)
                after = after._replace(behind=self._seen(after.behind, seen))
                hidden = scan.match and self._only not in (None, scan.match.rule)
                found.append((inserted + ((symbol,) if hidden else written), after))
        return found

    def _matching(self, scan: _Scan, symbol: str) -> Iterator[tuple[Word, _Scan]]:
        """The symbol is copied, or the match goes on past it, or the match ends with it."""
        if scan.match is None:
            yield (symbol,), scan
            return
        number, positions, owed = scan.match
        reached = self._automaton.step(positions & self._in_target[number], symbol)
        if longer := reached & self._in_target[number]:
            yield owed[:1], scan._replace(match=_Match(number, longer, owed[1:]))
        if self._target_ends[number] in reached:
            ahead = self._ahead[number]
            promised = scan.promised if self._holds in ahead else scan.promised | {ahead}
            yield owed, _Scan(scan.behind, promised, scan.denied | longer)

    def endings(self, state: _Scan) -> list[Word]:
        if state.match:
            return []
        choices = [(word, scan) for word, scan in self._choices(state) if not scan.match]
        read = [(word, self._read(scan, END)) for word, scan in choices]
        return [word for word, scan in read if scan is not None and not scan.promised]


type _Melody = tuple[OpenTone, str | None, int]  # the open tone, what it became, the rules' state


def _melody_rewriting(rewriting: MelodyRewriting, only: int | None) -> Machine:
    alphabet = rewriting.alphabet
    tones = minimal(_rewriting(rewriting.tones, only), alphabet.tones.names)

    def arcs(state: _Melody, name: str) -> Arcs[str]:
        symbol, (open_tone, became, at) = alphabet[name], state
        growth, open_tone = grow(open_tone, symbol)
        paths: list[tuple[NewTones, int]] = [((became,) if growth.shares else (), at)]
        for tone in growth.added:
            paths = [
                ((*new, written[0] if written else None), target)
                for new, source in paths
                for written, target in tones.arcs(source, tone)
            ]
        found = []
        for new, target in paths:
            written = rewriting.respelt(symbol, new)
            last = None if open_tone is None else new[-1] if new else became
            found.append(((UNSPELT,) if written is None else written, (open_tone, last, target)))
        return found

    return Transducer((None, None, tones.start), arcs, lambda state: tones.endings(state[2]))


# A promise: a case's automaton, its state since it was marked, and whether it must accept.
type Promises = frozenset[tuple[int, int, bool]]
type _Cases = tuple[OpenTone, tuple[int, ...], Promises]  # with each automaton's state unmarked


def _relabelling(relabelling: Relabelling, only: int | None) -> Machine:
    alphabet, cases = relabelling.alphabet, relabelling.cases
    automata = [FormulaAutomaton(alphabet, case.condition) for case in cases]

    def arcs(state: _Cases, name: str) -> Arcs[str]:
        open_tone, unmarked, promises = state
        growth, open_tone = grow(open_tone, alphabet[name])
        after = tuple(each.step(at, growth) for each, at in zip(automata, unmarked, strict=True))
        kept = [(case, automata[case].step(at, growth), must) for case, at, must in promises]
        guesses = []
        for case, automaton in enumerate(automata if growth.symbol.is_tbu else ()):
            marked = automaton.step(unmarked[case], growth, marked=True)
            symbol = cases[case].symbol if only in (None, case) else name
            guesses.append((symbol, [*kept, (case, marked, True)]))
            kept = [*kept, (case, marked, False)]
        guesses.append((name, kept))

        found = []
        for symbol, made in guesses:
            fates = [automata[case].settled(at) for case, at, _ in made]
            pairs = list(zip(made, fates, strict=True))
            if all(fate in (None, must) for (_, _, must), fate in pairs):
                still_open = frozenset(promise for promise, fate in pairs if fate is None)
                if len(still_open) == len({promise[:2] for promise in still_open}):
                    found.append(((symbol,), (open_tone, after, still_open)))
        return found

    def endings(state: _Cases) -> list[Word]:
        kept = all(automata[case].is_final(at) == must for case, at, must in state[2])
        return [()] if kept else []

    return Transducer((None, (0,) * len(cases), frozenset()), arcs, endings)


def _pairs(pairs: Pairs) -> Machine:
    """A trie, which writes an output in step with its input."""
    nodes: dict[tuple[int, str, Word], int] = {}
    arcs: list[dict[str, list[tuple[Word, int]]]] = [{}]
    endings: list[list[Word]] = [[]]
    for word, output in dict.fromkeys(row[:2] for row in pairs.rows):
        node = 0
        for symbol, new in zip_longest(word, output[: len(word)]):
            written = () if new is None else (new,)
            if (node, symbol, written) not in nodes:
                nodes[node, symbol, written] = len(arcs)
                arcs[node].setdefault(symbol, []).append((written, len(arcs)))
                arcs.append({})
                endings.append([])
            node = nodes[node, symbol, written]
        endings[node].append(output[len(word) :])
    return tabled(arcs, endings)
