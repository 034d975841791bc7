"""Winners, comparisons, `can derive` and typologies, against listing all candidates and orders.

Set RANKING_SEEDS to try more constraint sets.
"""

import os
from collections import Counter
from itertools import combinations, count, permutations

import pytest
from rankings.contests import Contest

import mlverify
from mlverify.automata.compile import to_dfa
from mlverify.model.membership import accepts, outputs
from mlverify.model.pattern import bare
from mlverify.model.ranking import Input
from mlverify.model.tableau import Misfit, Unrankable
from mlverify.spec.files import Spec


def seeds(number):
    return pytest.mark.parametrize("seed", range(int(os.environ.get("RANKING_SEEDS", number))))


def saved(tmp_path, contest, *lines):
    path = tmp_path / "contest.mlv"
    path.write_text(contest.spec(*lines), "utf-8")
    print(contest.spec(*lines))  # shown if the test fails
    return path


def defined(tmp_path, contest, expression, is_map):
    line = f"{'map' if is_map else 'pattern'} it = {expression}"
    return Spec.load(saved(tmp_path, contest, line)).definition("it")


def solver_of(tmp_path, contest):
    found = defined(tmp_path, contest, contest.optimal(), contest.is_map)
    return (found.steps[0].action if contest.is_map else bare(found)).solver


def as_input(contest, given):
    return Input.word(given) if contest.is_map else Input(*given, True)


def plain(given):
    return (given.symbols, given.length) if given.is_melody else given.symbols


def short_language(contest, acceptor, solver):
    """What an automaton of the winners has for the short inputs."""
    pairs = solver.evaluator.gens[None].pairs if contest.is_map else None

    def has(given, word):
        states = {acceptor.start}
        for letter in map(pairs.letter.get, zip(given, word, strict=True)) if pairs else word:
            states = {to for at in states for to in acceptor.step(at, letter)}
        return not states.isdisjoint(acceptor.finals)

    return {(i, word) for i in contest.inputs for word in contest.candidates(i) if has(i, word)}


@seeds(30)
def test_a_tableau_has_the_winners_and_the_best_rival_that_each_constraint_removes(tmp_path, seed):
    contest = Contest(seed)
    solver = solver_of(tmp_path, contest)
    for given in contest.inputs:
        winners = contest.winners(given)
        assert list(solver.of(as_input(contest, given))) == winners
        every = {contest.violations(given, word) for word in contest.candidates(given)}
        best, wanted = min(every), {min(every)}
        for at in contest.order:
            removed = [each for each in every if each[:at] == best[:at] and each[at] > best[at]]
            wanted.add(min(removed, default=best))
        tableau = solver.tableau(as_input(contest, given))
        assert {row.violations for row in tableau.rows} == wanted
        assert all(row.violations == contest.violations(given, row.word) for row in tableau.rows)
        listed = [row.word for row in tableau.rows if tableau.wins(row)]
        assert listed == winners[: len(listed)]
        assert tableau.more_ties == (listed != winners)


@seeds(20)
def test_the_automata_have_just_the_winners(tmp_path, seed):
    contest = Contest(seed)
    solver = solver_of(tmp_path, contest)
    assert short_language(contest, solver.acceptor(contest.reach), solver) == contest.language()
    if solver.obstacle is None and not contest.is_map:
        dfa = to_dfa(defined(tmp_path, contest, contest.optimal(), False))
        given = Input(tuple(contest.melodies[0]), contest.reach + 4, True)
        assert all(word == () or dfa.accepts(word) for word in solver.of(given))


def some_claims(contest):
    """Each with what it has for the short inputs. Near misses are the likeliest to go wrong."""
    random, inventory = contest.random, contest.inventory
    other = random.sample(contest.order, len(contest.order))
    yield contest.optimal(other), contest.language(other)
    yield contest.optimal(contest.order[:-1]), contest.language(contest.order[:-1])
    if not contest.is_map:
        factor = tuple(random.choices("HL", k=2))
        for text, order in (contest.optimal(other), other), (contest.optimal(), None):
            kept = {p for p in contest.language(order) if not inventory.count("", factor, p[1])}
            yield f"({text} & forbid {{{''.join(factor)}}})", kept
        some = sorted(contest.language())[:3]
        if some:
            yield f"{{{', '.join(''.join(word) for _, word in some)}}}", set(some)
        return
    old, new = random.sample("HL", 2)
    rewritten = {(w, tuple(new if s == old else s for s in w)) for w in contest.words}
    yield f"rule {{{old} -> {new}}}", rewritten
    yield f"rule {{{old} -> {old}}}", {(word, word) for word in contest.words}
    shortened = {(w, w[:-1] if w[-1] == old else w) for w in contest.words}
    yield f"rule {{{old} -> ε / _ #}}", shortened
    restricted = {pair for pair in contest.language() if pair[0][0] == old}
    yield f"({contest.optimal()} on /{old} .*/)", restricted


@seeds(10)
def test_comparisons_give_the_simplest_witness_and_no_false_proof(tmp_path, seed):
    contest = Contest(seed)
    ranking = contest.optimal(), contest.language()
    claims = []
    for claim in some_claims(contest):
        for (left, one), (right, other) in (claim, ranking), (ranking, claim):
            claims.append((f"claim {left} <= {right}", one - other))
        claims.append((f"claim {claim[0]} == {ranking[0]}", claim[1] ^ ranking[1]))
    claims = contest.random.sample(claims, 6)
    claims[0] = f"{claims[0][0]} up to {contest.reach}", claims[0][1]
    results = mlverify.check(saved(tmp_path, contest, *(text for text, _ in claims)))
    for (text, differing), result in zip(claims, results, strict=True):
        assert result.holds is not None, (text, result.reason)
        words = [given if contest.is_map else word for given, word in differing]
        if simplest := min(words, key=contest.inventory.order, default=None):
            if result.holds:
                assert result.bound["length"] < len(simplest), text
            else:
                assert (result.exact, result.word) == (True, "".join(simplest)), text
        else:
            assert result.holds or len(result.word) > contest.reach, text


@seeds(8)
def test_a_ranking_with_no_automaton_is_held_against_a_claim_exactly(tmp_path, seed):
    contest = next(
        each
        for each in map(Contest, count(1000 * seed))
        if each.is_map == seed % 2 and solver_of(tmp_path, each).obstacle
    )
    optimal, claims = contest.optimal(), []
    if contest.is_map:
        inputs = contest.random.choice(["H+", "L+", "H L*", "H+ L+", "L* H", "[HL]+"])
        optimal = f"{optimal} on /{inputs}/"
        rules = ("H -> H", "H -> L", "L -> H", "H -> L / H _", "L -> H / H _")
        others = [f"rule {{{rule}}} on /{inputs}/" for rule in rules]
    else:
        others = [f"associate(melodies, {way})" for way in ("left-to-right", "right-to-left")]
        others.append(contest.optimal(contest.order[:1]))
    for other in others:
        claims += [f"{other} <= {optimal}", f"{optimal} <= {other}", f"{optimal} == {other}"]
    claims = contest.random.sample(claims, 4)
    lines = (f"claim {claim}{bound}" for claim in claims for bound in ("", " up to 6"))
    results = mlverify.check(saved(tmp_path, contest, *lines))
    for claim, free, bounded in zip(claims, results[::2], results[1::2], strict=True):
        if bounded.holds:
            assert free.holds or len(free.word) > 6, claim
        elif not free.holds or free.exact or free.bound["length"] >= 6:
            assert (free.holds, free.word) == (False, bounded.word), claim


@seeds(8)
def test_a_ranking_can_stand_in_a_cascade_an_image_and_sources(tmp_path, seed):
    contest = Contest(seed, is_map=True)
    text = f"(rule {{L -> H / # _}} then {contest.optimal()} then rule {{H -> L / _ #}}) on /. .+/"

    def derived(word):
        first = ("H" if word[0] == "L" else word[0], *word[1:])
        winners = contest.winners(first) if len(word) > 1 else []
        return {(*w[:-1], "L" if w[-1] == "H" else w[-1]) for w in winners}

    cascade = defined(tmp_path, contest, text, True)
    assert all(set(outputs(cascade, word)) == derived(word) for word in contest.words)
    wanted = {
        "m(/.* H/)": {out for word in contest.words if word[-1] == "H" for out in derived(word)},
        "sources(m, /H .*/)": {w for w in contest.words if any(o[0] == "H" for o in derived(w))},
    }
    for expression, members in wanted.items():
        listed = f"{{{', '.join(map(''.join, sorted(members)))}}}" if members else "/H/ - /H/"
        claim = f"claim it & /.{{1,{contest.reach}}}/ == {listed}"
        path = saved(tmp_path, contest, f"map m = {text}", f"pattern it = {expression}", claim)
        pattern = Spec.load(path).definition("it")
        assert {word for word in contest.words if accepts(pattern, word)} == members
        assert mlverify.check(path)[0].holds is True


@seeds(12)
def test_a_ranking_is_found_just_if_some_order_will_do(tmp_path, seed):
    contest = Contest(seed)
    languages = {order: contest.language(order) for order in permutations(contest.order)}
    for text, claimed in list(some_claims(contest))[seed % 2 :: 2]:
        inputs = {given for given, _ in claimed} if contest.is_map else set(contest.inputs)
        good = [
            o for o, all_ in languages.items() if {p for p in all_ if p[0] in inputs} == claimed
        ]
        melodies = None if contest.is_map else "melodies"
        path = saved(tmp_path, contest)
        short = mlverify.rank(path, text, melodies=melodies, bound=contest.reach)
        assert short.holds == bool(good), (text, short.reason)
        if good:
            assert tuple(map(contest.names.index, short.ranking)) in good
            needed = set.intersection(*(set(combinations(order, 2)) for order in good))
            direct = {
                (f"c{a}", f"c{b}")
                for a, b in needed
                if not any({(a, at), (at, b)} <= needed for at in contest.order)
            }
            assert {(each.above, each.below) for each in short.witness.needed} == direct, text
        elif isinstance(short.witness, Unrankable):
            rows = [[row.violations for row in each.rows] for each in short.witness.comparisons]
            for order in languages:
                assert not all([w[at] for at in order] < [r[at] for at in order] for w, r in rows)
        else:
            assert isinstance(short.witness, Misfit)
        unbounded = mlverify.rank(path, text, melodies=melodies)
        assert unbounded.holds is not None, (text, unbounded.reason)
        if unbounded.holds and (unbounded.exact or unbounded.bound["length"] >= contest.reach):
            assert tuple(map(contest.names.index, unbounded.ranking)) in good, text
        assert unbounded.holds or text.count("c") != len(contest.order) or "&" in text, text


@seeds(12)
def test_a_typology_has_the_languages_of_all_the_orders(tmp_path, seed):
    contest = Contest(seed)
    short = Counter(map(contest.language, permutations(contest.order)))
    melodies = None if contest.is_map else "melodies"
    for bound in (contest.reach, None):
        found = mlverify.typology(saved(tmp_path, contest), melodies=melodies, bound=bound)
        orders = [tuple(map(contest.names.index, each.ranking)) for each in found]
        counted = Counter()
        for order, language in zip(orders, found, strict=True):
            counted[contest.language(order)] += language.rankings
        assert counted == short
        if bound is None:
            continue
        assert len(found) == len(short)
        for order, language in zip(orders, found, strict=True):
            inputs = [plain(tableau.input) for tableau in language.forms]
            alike = [
                other
                for other in orders
                if all(contest.winners(i, other) == contest.winners(i, order) for i in inputs)
            ]
            assert alike == [order]
