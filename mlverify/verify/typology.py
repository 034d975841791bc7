"""The languages that all the rankings of some constraints give."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import cache
from itertools import combinations
from math import factorial
from operator import itemgetter
from typing import NamedTuple

from mlverify.automata.images import ImageSearch
from mlverify.automata.kernel.dfa import DFA
from mlverify.automata.rankings.evaluator import Contenders, Evaluator
from mlverify.automata.rankings.gen import Costs
from mlverify.automata.rankings.winners import Winners
from mlverify.classes.maps.registry import usual_map_classes
from mlverify.classes.registry import HIERARCHY, Class
from mlverify.model import limits
from mlverify.model.errors import NoAnswer, PastLimit, require
from mlverify.model.findings import Language, Typology
from mlverify.model.hierarchy import least_classes
from mlverify.model.pattern import Image, Optimal, Step, cascade
from mlverify.model.ranking import Input, Ranking, Unfaithful
from mlverify.verify.classify import Classifier, default_classes
from mlverify.verify.engines import Options
from mlverify.verify.map_classes import MapClassifier

INPUTS, LONGEST = 300, 10  # by default, a bounded typology has about so many inputs of one length
AUTOMATA = 2_000  # times that an exact one may narrow the candidates by a constraint

Order = tuple[int, ...]
Rivals = frozenset[Costs]  # for each constraint, the place of each contender among the others
Contests = list[tuple[Input, Rivals]]


class _Rankings(NamedTuple):
    number: int
    first: Order


def _branched[Left: Hashable](
    start: Left, narrowed: Callable[[Left, int], Left], size: int
) -> dict[Left, _Rankings]:
    """Each outcome with its rankings. Only a constraint that removes a candidate makes a branch."""

    @cache
    def below(left: Left, unranked: Order) -> dict[Left, _Rankings]:
        limits.within(below.cache_info().currsize, limits.STATES, "branches of the typology")
        after = {at: narrowed(left, at) for at in unranked}
        active = tuple(at for at in unranked if after[at] != left)
        idle = tuple(at for at in unranked if at not in active)
        # What removes nothing now never will, so it can stand anywhere among the rest.
        places = factorial(len(unranked)) // factorial(len(active))
        if not active:
            return {left: _Rankings(places, idle)}
        found: dict[Left, _Rankings] = {}
        for at in active:
            rest = tuple(other for other in active if other != at)
            for language, (number, order) in below(after[at], rest).items():
                known = found.get(language, _Rankings(0, (at, *order, *idle)))
                found[language] = _Rankings(known.number + places * number, known.first)
        limits.within(len(found), limits.LANGUAGES, "languages")
        return found

    return below(start, tuple(range(size)))


def typology(subject: str, constraints: Ranking, options: Options) -> Typology:
    evaluator, size = Evaluator(constraints), len(constraints.constraints)
    longest = options.bound or evaluator.length_with(INPUTS, LONGEST)
    contests = _contests(evaluator, constraints, longest)
    bound: int | None = longest
    notes, languages = [], _for_these(contests, size)
    if options.bound is None:
        try:
            # These automata are needed anyway, and they mostly show at once if some has none.
            for each in languages:
                if why := Winners(constraints.in_order(each.first), evaluator).obstacle:
                    raise PastLimit(why)
            exactly = _for_all_lengths(evaluator, constraints)
            contests += _telling_the_rest(evaluator, constraints, exactly, contests)
            bound, languages = None, list(exactly.values())
        except PastLimit as stop:
            notes.append(f"The list is bounded because, under some ranking, {stop}.")
    if bound and options.require_exact:
        raise NoAnswer(
            f"an exact answer was required, and this one holds only up to length {bound}"
        )
    require(sum(each.number for each in languages) == factorial(size), "every ranking is counted")
    if constraints.melodies is None and not any(
        isinstance(c.count, Unfaithful) for c in constraints.constraints
    ):
        notes.append("No constraint looks at the input. To map melodies onto words, give melodies.")
    languages.sort(key=lambda each: (-each.number, each.first))
    forms = _telling_forms([each.first for each in languages], contests)
    found = (
        _language(evaluator, constraints, each, inputs)
        for each, inputs in zip(languages, forms, strict=True)
    )
    names = tuple(constraint.name for constraint in constraints.constraints)
    return Typology(subject, constraints.alphabet, names, tuple(found), bound, tuple(notes))


def _contests(evaluator: Evaluator, constraints: Ranking, longest: int) -> Contests:
    """Those with a choice to make, simplest first. Of those that are decided alike, just one."""
    found = [
        (given, _ordinal(contenders))
        for gen in evaluator.gens.values()
        for given, contenders in evaluator.contests(
            gen, gen.lattice(gen.candidates, longest), constraints.constraints
        )
        if len(contenders) > 1
    ]
    simplest: dict[Rivals, Input] = {}
    for given, rivals in sorted(found, key=lambda contest: evaluator.simplest(contest[0])):
        simplest.setdefault(rivals, given)
    return [(given, rivals) for rivals, given in simplest.items()]


def _for_all_lengths(
    evaluator: Evaluator, constraints: Ranking
) -> dict[tuple[DFA, ...], _Rankings]:
    def narrowed(left: tuple[DFA, ...], at: int) -> tuple[DFA, ...]:
        after = []
        for gen, dfa in zip(evaluator.gens.values(), left, strict=True):
            if isinstance(found := evaluator.narrowed(gen, dfa, constraints.constraints[at]), str):
                raise PastLimit(found)
            after.append(found)
        if evaluator.narrowed.cache_info().currsize > AUTOMATA:
            raise PastLimit(f"the search reached its limit of {AUTOMATA:,} automata")
        return tuple(after)

    start = tuple(gen.candidates for gen in evaluator.gens.values())
    return _branched(start, narrowed, len(constraints.constraints))


def _for_these(contests: Contests, size: int) -> list[_Rankings]:
    """What is left is a set of contenders for each contest."""

    @cache
    def best(contenders: Rivals, at: int) -> Rivals:
        least = min(costs[at] for costs in contenders)
        return frozenset(costs for costs in contenders if costs[at] == least)

    def narrowed(left: tuple[Rivals, ...], at: int) -> tuple[Rivals, ...]:
        return tuple([best(contenders, at) for contenders in left])

    start = tuple(rivals for _, rivals in contests)
    return list(_branched(start, narrowed, size).values())


def _ordinal(contenders: Contenders) -> Rivals:
    """Two contests in which each constraint orders the contenders alike are decided alike."""
    columns = zip(*contenders, strict=True)
    places = (map(sorted(set(column)).index, column) for column in columns)
    return frozenset(zip(*places, strict=True))


def _winning(order: Order, contenders: Rivals) -> Costs:
    return min(contenders, key=itemgetter(*order))


def _telling_the_rest(
    evaluator: Evaluator,
    constraints: Ranking,
    languages: dict[tuple[DFA, ...], _Rankings],
    contests: Contests,
) -> Contests:
    """Longer inputs, for the languages that the short ones do not tell apart."""
    more: Contests = []
    alike: dict[tuple[Costs, ...], list[tuple[DFA, ...]]] = {}
    for language, rankings in languages.items():
        outcomes = tuple(_winning(rankings.first, contenders) for _, contenders in contests)
        alike.setdefault(outcomes, []).append(language)
    for one, other in (pair for group in alike.values() for pair in combinations(group, 2)):
        orders = languages[one].first, languages[other].first
        if any(_winning(orders[0], c) != _winning(orders[1], c) for _, c in more):
            continue
        for gen, mine, theirs in zip(evaluator.gens.values(), one, other, strict=True):
            if letters := mine.simplest_not_in(theirs):
                lattice = gen.lattice_for(gen.input_of(letters), gen.candidates)
                [(given, contenders)] = evaluator.contests(gen, lattice, constraints.constraints)
                more.append((given, _ordinal(contenders)))
                break
    return more


def _telling_forms(orders: list[Order], contests: Contests) -> Iterator[list[Input]]:
    """For each language, few inputs on which no other has just the same winners."""
    agreeing: list[list[int]] = []  # for each input and language: a bit for each that agrees
    for _, contenders in contests:
        limits.tick()
        winners = [_winning(order, contenders) for order in orders]
        sets = dict.fromkeys(winners, 0)
        for number, winner in enumerate(winners):
            sets[winner] |= 1 << number
        agreeing.append([sets[winner] for winner in winners])
    for number in range(len(orders)):
        alike, inputs = (1 << len(orders)) - 1, []
        while alike != 1 << number:
            limits.tick()
            sizes = [(alike & row[number]).bit_count() for row in agreeing]
            require(min(sizes) < alike.bit_count(), "two languages differ")
            at = sizes.index(min(sizes))
            alike &= agreeing[at][number]
            inputs.append(at)
        yield [contests[at][0] for at in sorted(inputs)]


def _language(
    evaluator: Evaluator, constraints: Ranking, rankings: _Rankings, inputs: list[Input]
) -> Language:
    ranking = constraints.in_order(rankings.first)
    winners = Winners(ranking, evaluator)
    tableaux = tuple(filter(None, map(winners.tableau, inputs)))
    names = tuple(constraint.name for constraint in ranking.constraints)
    language = Language(rankings.number, names, tableaux, winners.obstacle)
    if winners.obstacle:
        return language
    options, source = Options(engine="automata"), f"optimal({' >> '.join(names)})"
    optimal = Optimal(ranking.alphabet, ranking, source, winners)
    if ranking.melodies is None:
        analysis = cascade(source, [Step(source, optimal)])
        classifier = MapClassifier(analysis, options)
        classes = [classifier.place(each) for each in usual_map_classes(None)]
        surface = Image(analysis.alphabet, analysis, source, ImageSearch(analysis))
        local = Classifier(surface, options).place(Class("melody-local"))
        least = [each for each in classes if each.holds]
        return replace(language, classes=tuple(least), melody_local=local.holds)
    placer = Classifier(optimal, options)
    placed = {each.name: placer.place(each) for each in default_classes(None, None, options)}
    least = [placed[name] for name in least_classes(placed, dict(HIERARCHY))]
    return replace(language, classes=tuple(least), melody_local=placed["melody-local"].holds)
