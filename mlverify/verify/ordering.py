"""What each rule of a map does: whether it ever applies, and how it interacts with the others.

A rule applies to a form if it changes it.
"""

from collections.abc import Iterator
from itertools import combinations, islice

from mlverify.automata.compile import every_word, step_transducer, to_transducer
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.kernel.rational import Delay, Machine, composition, delayed, disagreement
from mlverify.automata.kernel.transducer import Arcs, Transducer, identity
from mlverify.automata.rules import action_transducer
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.derivation import Derivation, Interaction, Relation, Row, RuleUse
from mlverify.model.errors import NoAnswer, require
from mlverify.model.membership import derivations, outputs
from mlverify.model.pattern import Filter, Map, Optimal
from mlverify.model.rules import Action, MelodyRewriting, Relabelling, Rewriting

_LAG = 4  # symbols by which an output may trail or lead its input, and still be seen to be a copy


def _changed_by(machine: Machine, alphabet: Alphabet) -> DFA:
    """The words whose output is another word.

    No automaton can follow a lag of any size, so one past _LAG is taken for a change.
    """
    states = machine.states(alphabet.names)
    sizes = {len(out) for at in states for s in alphabet.names for out, _ in machine.arcs(at, s)}
    lengthens = max(sizes, default=0) > 1 or any(any(machine.endings(at)) for at in states)
    most = _LAG if lengthens and 0 in sizes else 0  # or else a lag is never made up
    State = tuple[int, Delay | None]  # None once the output has parted from the input

    def arcs(state: State, symbol: str) -> Arcs[str]:
        found: list[tuple[Word, State]] = []
        for written, target in machine.arcs(state[0], symbol):
            lag = state[1] and delayed(state[1], (symbol,), written)
            parted = lag is None or all(lag) or max(map(len, lag)) > most
            found.append(((), (target, None if parted else lag)))
        return found

    def endings(state: State) -> list[Word]:
        at, lag = state
        return [end for end in machine.endings(at) if lag is None or lag[0] != lag[1] + end]

    return Transducer((machine.start, ((), ())), arcs, endings).domain(alphabet)


def _require_change(as_said: bool, *rows: Row) -> None:
    """A replay may fail only where a long form was copied with a lag that was not followed."""
    copies = [row for row in rows if row.after == row.before and len(row.before) > _LAG]
    if copies and not as_said:
        raise NoAnswer(f"{copies[0].name} writes more than {_LAG} symbols out of step")
    require(as_said, "the rules change the form as is said")


def first_changes(map: Map, most: int = 6) -> Iterator[tuple[Word, Word]]:
    """The simplest inputs that are not their own outputs, with those."""
    inputs = _changed_by(to_transducer(map), map.alphabet).with_empty_word(False).words()
    pairs = ((word, output) for word in islice(inputs, 50 * most) for output in outputs(map, word))
    return islice(((word, output) for word, output in pairs if word != output), most)


def _parts(action: Action | Optimal) -> list[str]:
    """The single rules that are listed in it."""
    match action:
        case Rewriting():
            return [rule.source for rule in action.rules]
        case MelodyRewriting():
            return _parts(action.tones)
        case Relabelling():
            return [case.source for case in action.cases]
    return []


class Ordering:
    """Of a finite-state map that is a function."""

    def __init__(self, map: Map) -> None:
        self._map, self._alphabet, self._symbols = map, map.alphabet, map.alphabet.names
        self._machines = [step_transducer(step, map.alphabet) for step in map.steps]
        self._changes = [_changed_by(machine, map.alphabet) for machine in self._machines]
        self._before = [composition([], self._symbols)]  # the map up to each step
        for machine in self._machines[:-1]:
            self._before.append(composition([self._before[-1], machine], self._symbols))

    def uses(self) -> Iterator[RuleUse]:
        for at, (name, action) in enumerate(self._map.steps):
            if isinstance(action, Filter):
                continue
            parts = _parts(action)
            if len(parts) < 2 or isinstance(action, Optimal):
                yield RuleUse(
                    name, parts[0] if parts else name, self._example(at, self._changes[at])
                )
                continue
            for number, part in enumerate(parts):
                alone = action_transducer(action, self._alphabet, only=number)
                yield RuleUse(name, part, self._example(at, _changed_by(alone, self._alphabet)))

    def _example(self, at: int, changed: DFA) -> Derivation | None:
        reaching = self._before[at].compose(identity(changed))
        if (word := reaching.simplest_input(every_word(self._alphabet))) is None:
            return None
        [row] = derivations(self._steps(at), self._form(at, word))[0].rows
        _require_change(bool(row.changes), row)
        return derivations(self._map, word)[0]

    def _steps(self, *numbers: int) -> Map:
        steps = tuple(self._map.steps[number] for number in numbers)
        return Map(self._alphabet, " then ".join(step.name for step in steps), steps)

    def _form(self, at: int, word: Word) -> Word:
        """What an input has become when it reaches a step."""
        return outputs(self._steps(*range(at)), word)[0]

    def interactions(self) -> Iterator[Interaction]:
        acting = [
            at for at, step in enumerate(self._map.steps) if not isinstance(step.action, Filter)
        ]
        for first, second in combinations(acting, 2):
            yield from self._between(first, second)

    def _between(self, first: int, second: int) -> Iterator[Interaction]:
        a, b = self._machines[first], self._machines[second]
        if disagreement(a.compose(b), b.compose(a), self._symbols) is None:
            return
        orders = [composition(pair, self._symbols) for pair in ((a, b), (b, a))]
        a_applies, b_applies = self._changes[first], self._changes[second]
        b_applies_later = a.preimage(b_applies, self._alphabet)
        a_applies_later = b.preimage(a_applies, self._alphabet)
        forms: dict[Relation, DFA] = {
            "feeds": b_applies_later - b_applies,
            "bleeds": b_applies - b_applies_later,
            "counterfeeds": a_applies_later - a_applies,
            "counterbleeds": a_applies - a_applies_later,
            "interacts": every_word(self._alphabet),  # it is named only if no other is
        }
        named = False
        for relation, those in forms.items():
            if those.is_empty or (relation == "interacts" and named):
                continue
            reaching = self._before[first].compose(identity(those))
            one, other = (reaching.compose(order).numbered() for order in orders)
            if word := disagreement(one, other, self._symbols):
                named = True
                yield self._replayed(first, second, relation, word)

    def _replayed(self, first: int, second: int, relation: Relation, word: Word) -> Interaction:
        form = self._form(first, word)
        ordered = derivations(self._steps(first, second), form)[0]
        swapped = derivations(self._steps(second, first), form)[0]
        require(ordered.output != swapped.output, "the order of the two rules matters")
        a_first, b_second, b_first, a_second = (
            row.after != row.before for row in ordered.rows + swapped.rows
        )
        shows = {
            "feeds": b_second and not b_first,
            "bleeds": b_first and not b_second,
            "counterfeeds": a_second and not a_first,
            "counterbleeds": a_first and not a_second,
        }
        _require_change(shows.get(relation, True), *ordered.rows, *swapped.rows)
        names = self._map.steps[first].name, self._map.steps[second].name
        return Interaction(*names, relation, word, ordered, swapped)
