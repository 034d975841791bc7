"""The image of a map as a pattern: the automaton of its outputs, and the inputs behind one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from operator import and_, or_

from mlverify.automata.compile import (
    every_word,
    inputs_dfa,
    outputs_dfa,
    short_words,
    step_transducer,
    to_dfa,
    to_transducer,
)
from mlverify.automata.kernel.dfa import DFA, fold
from mlverify.automata.kernel.rational import change_of_length, disagreement
from mlverify.automata.kernel.transducer import identity
from mlverify.automata.regular import listed_dfa
from mlverify.automata.rules import UNSPELT
from mlverify.model.alphabet import Alphabet, Word
from mlverify.model.errors import InternalError, NoAnswer
from mlverify.model.membership import accepts, outputs
from mlverify.model.pattern import (
    Acceptor,
    And,
    Filter,
    Image,
    Map,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Step,
    filters,
    finite_state,
    obstacle,
    rankings,
)
from mlverify.model.rules import MelodyRewriting


def without_counted_filters(map: Map) -> Map:
    """It has every pair of the map."""
    kept = [
        step
        for step in map.steps
        if not isinstance(step.action, Filter) or finite_state(step.action.pattern)
    ]
    return map if len(kept) == len(map.steps) else replace(map, steps=tuple(kept))


def for_short_inputs(map: Map, longest: int) -> Map:
    """It has no output for a longer input, and so each of its rankings has a transducer."""
    short = short_words(map.alphabet, longest).acceptor("the bound")
    steps = [Step("the bound", Filter(short))]
    for name, action in map.steps:
        if isinstance(action, Optimal) and action.solver.obstacle:
            reaching = outputs_dfa(replace(map, steps=tuple(steps)), map.alphabet).longest()
            action = replace(action, solver=action.solver.up_to(reaching or 1))
        steps.append(Step(name, action))
    return replace(map, steps=tuple(steps))


def _has_hard_rankings(map: Map) -> bool:
    return any(ranking.solver.obstacle for ranking in rankings(map))


@dataclass(frozen=True)
class ImageSearch:
    map: Map

    @cached_property
    def _loosened(self) -> Map:
        return without_counted_filters(self.map)

    def _for_outputs_up_to(self, map: Map, longest: int | None) -> Map:
        """Short outputs come from short inputs only if no step changes the length."""
        if not _has_hard_rankings(map) or longest is None:
            return map
        rules = [step for step in map.steps if not isinstance(step.action, Filter | Optimal)]
        machines = (step_transducer(step, map.alphabet) for step in rules)
        if any(change_of_length(machine, map.alphabet.names) for machine in machines):
            raise NoAnswer(f"{obstacle(map)}, so its image can be asked about only as in M(P) <= Q")
        return for_short_inputs(map, longest)

    def sources(self, output: Word) -> Iterator[Word]:
        alphabet = self.map.alphabet | Alphabet.of(dict.fromkeys(output)).assuming(True)
        machine = to_transducer(self._for_outputs_up_to(self._loosened, len(output)), alphabet)
        giving_it = machine.compose(identity(listed_dfa(alphabet, [output])))
        if self._loosened is not self.map:
            yield from giving_it.domain(alphabet).words()
        elif (source := giving_it.simplest_input(every_word(alphabet))) is not None:
            yield source

    def acceptor(self, alphabet: Alphabet, longest: int | None = None) -> Acceptor:
        if why := obstacle(*filters(self.map)):
            raise NoAnswer(f"{why}, so its image can be asked about only as in M(P) <= Q")
        map = self._for_outputs_up_to(self.map, longest)
        return outputs_dfa(map, alphabet).acceptor(map.name)

    def domain(self, alphabet: Alphabet, longest: int | None = None) -> Acceptor:
        if why := obstacle(*filters(self.map)):
            raise NoAnswer(f"{why}, so neither have its sources")
        map = self.map
        if longest is not None and _has_hard_rankings(map):
            map = for_short_inputs(map, longest)
        return inputs_dfa(map, alphabet).acceptor(map.name)


def short_members(pattern: Pattern, among: DFA, longest: int) -> DFA:
    """Those of some words that are short and in a pattern, which need not be finite-state."""
    alphabet = among.alphabet
    short = among & short_words(alphabet, longest)

    @cache
    def members(part: Pattern) -> DFA:
        if finite_state(part):
            return short & to_dfa(part, alphabet)
        match part:
            case Named():
                return members(part.body)
            case Not():
                return short - members(part.body)
            case And() | Or():
                return fold(list(map(members, part.parts)), and_ if isinstance(part, And) else or_)
            case Optimal():
                return short & DFA.determinise(part.solver.acceptor(longest), alphabet)
            case Image() if finite_state(*filters(part.map)):
                return short & DFA.determinise(part.search.acceptor(alphabet, longest), alphabet)
        return listed_dfa(alphabet, [word for word in short.words() if accepts(part, word)])

    return members(pattern)


def tied_input(map: Map) -> Word | None:
    """Of a finite-state map: the simplest input with two outputs, which only a ranking can give."""
    if not rankings(map):
        return None
    machine = to_transducer(map)
    return disagreement(machine, machine, map.alphabet.names)


def require_symbols(map: Map) -> None:
    """Refuse a map with a melody rule that leaves some TBU with tones that no symbol has."""
    steps = without_counted_filters(map).steps
    for count, (_, action) in enumerate(steps, 1):
        if isinstance(action, MelodyRewriting) and action.may_lack_a_symbol:
            so_far = replace(map, steps=steps[:count])
            if _has_hard_rankings(so_far):  # any candidate might win, so the rule stands alone
                so_far = replace(map, steps=steps[count - 1 : count])
            alphabet = map.alphabet | Alphabet.of([UNSPELT])
            stuck = ~every_word(map.alphabet).over(alphabet).with_empty_word(True)
            machine = to_transducer(so_far).compose(identity(stuck))
            if (word := machine.simplest_input(every_word(map.alphabet))) is not None:
                outputs(so_far, word)  # raises the error, which shows the input
                raise InternalError("self-check failed: a melody rule has a symbol after all")
