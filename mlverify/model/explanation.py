"""Why a pattern rejects a word: which constraint fails, and where."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import starmap, takewhile
from typing import assert_never

from mlverify.model.alphabet import END, START, Alphabet, Word
from mlverify.model.ar import AR
from mlverify.model.derivation import Derivation
from mlverify.model.evidence import Judgement, Projected, Quoted, Violation
from mlverify.model.membership import (
    Candidate,
    derivations,
    offending,
    offending_ars,
    score,
    source_of,
)
from mlverify.model.pattern import (
    Acceptor,
    And,
    Counted,
    Forbid,
    ForbidAR,
    Image,
    Listed,
    Logic,
    Named,
    Not,
    Optimal,
    Or,
    Pattern,
    Regular,
    Sources,
    Weighted,
    children,
    name_of,
    walk,
)
from mlverify.model.ranking import Input
from mlverify.model.regex import Matcher
from mlverify.model.tableau import Tableau
from mlverify.model.views import MelodyView, SubsequenceView, TierView, View

VAGUE = {"regex", "list", "automaton", "image"}  # the kinds of violation that name no constraint
_UNMATCHED = "it does not match "


def judge(pattern: Pattern, item: Word | AR, alphabet: Alphabet | None = None) -> Judgement:
    """Judge a word, written in `alphabet` if that is larger than the pattern's own."""
    alphabet = alphabet or pattern.alphabet
    candidate = Candidate(item)
    violations = tuple(dict.fromkeys(_violations(pattern, candidate, alphabet, set())))
    judgement = Judgement(
        name_of(pattern),
        alphabet,
        None if isinstance(item, AR) else item,
        candidate.ar(alphabet),
        candidate.is_in(pattern),
        violations,
        derivation=None if isinstance(item, AR) else derivation_in(pattern, item, alphabet),
        tableau=None if isinstance(item, AR) else tableau_in(pattern, item, [item]),
    )
    weighted = [node for node in walk(pattern, into_maps=False) if isinstance(node, Weighted)]
    if len(weighted) != 1 or isinstance(item, AR) or candidate.unknown_to(weighted[0]):
        return judgement
    penalties = tuple(_penalties(weighted[0], item))
    return replace(judgement, penalties=penalties, score=score(weighted[0], item))


def derivation_in(pattern: Pattern, word: Word, alphabet: Alphabet) -> Derivation | None:
    """How the word comes to be in an image, or what becomes of it if the pattern is `sources`."""
    for node in walk(pattern, into_maps=False):
        if isinstance(node, Sources):  # without its last filter, which would hide the output
            unfiltered = replace(node.map, steps=node.map.steps[:-1])
            return derivations(unfiltered, word, alphabet, ())[0]
        if isinstance(node, Image) and (source := source_of(node, word)):
            found = derivations(node.map, source, alphabet, ())
            return next(each for each in found if each.output == word)
    return None


def tableau_in(pattern: Pattern, word: Word, intended: Iterable[Word]) -> Tableau | None:
    """For the word's melody and length, under the pattern's ranking if it has one."""
    for node in walk(pattern, into_maps=False):
        if isinstance(node, Optimal) and all(symbol in node.alphabet for symbol in word):
            return node.solver.tableau(Input.melody_of(node.alphabet, word), intended)
    return None


def _beaten(optimal: Optimal, word: Word) -> Violation:
    given, ranking = Input.melody_of(optimal.alphabet, word), optimal.ranking
    if (winner := next(optimal.solver.of(given), None)) is None:
        melody = Projected(given.spelt(optimal.alphabet))
        unlisted = "its melody ", melody, " is not one of the ranking's"
        return Violation("ranking", "the melodies", unlisted if melody else ("it has no melody",))
    counts = (ranking.violations(given, each) for each in (winner, word))
    fatal = next(c.name for c, a, b in zip(ranking.constraints, *counts, strict=True) if a != b)
    clause = Projected(optimal.alphabet.spell(winner)), " beats it on ", Quoted(fatal)
    return Violation("ranking", fatal, clause)


def _violations(
    pattern: Pattern, candidate: Candidate, alphabet: Alphabet, seen: set[Pattern]
) -> Iterator[Violation]:
    if pattern in seen or candidate.is_in(pattern):
        return
    seen.add(pattern)
    word = () if isinstance(candidate.item, AR) else candidate.item
    if unknown := candidate.unknown_to(pattern):
        names = ", ".join(sorted(unknown))
        places = tuple(at for at, symbol in enumerate(word) if symbol in unknown)
        clause = (f"{names} is not in the pattern's alphabet",)
        yield placed(Violation("alphabet", names, clause), alphabet, word, places)
        return
    match pattern:
        case Named() | And():
            for part in children(pattern):
                yield from _violations(part, candidate, alphabet, seen)
        case Or():
            faults = [v for p in pattern.parts for v in _violations(p, candidate, alphabet, seen)]
            vague = len(faults) > 1 and all(fault.kind in VAGUE for fault in faults)
            yield from [_nearest_miss(faults, word)] if vague else faults
        case Not():
            name = name_of(pattern.body).replace("the pattern", "the set that is taken away")
            yield Violation("complement", name, ("it is in ", Quoted(name)))
        case Forbid():
            for factor in dict.fromkeys(offending(pattern, word)):
                yield next(occurrences(pattern.alphabet, pattern.view, factor, word))
        case Weighted():
            total, limit = float(score(pattern, word)), float(pattern.limit)
            why = f"its penalties sum to {total:g}, which is not below {limit:g}"
            yield Violation("weighted", f"weighted({limit:g})", (why,))
            yield from _penalties(pattern, word)
        case ForbidAR():
            yield from starmap(embedded, offending_ars(pattern, candidate.ar(pattern.alphabet)))
        case Logic():
            values = candidate.structure(pattern.alphabet).counterexample(pattern.sentence).items()
            where = " and ".join(
                f"{v.name} is {'tone' if v.tone else 'TBU'} {i + 1}" for v, i in values
            )
            false = f" false where {where}" if where else " false"
            tones, tbus = (tuple(i for v, i in values if v.tone == tone) for tone in (True, False))
            yield Violation(
                "logic", pattern.source, ("it makes ", Quoted(pattern.source), false), tones, tbus
            )
        case Regular():
            matcher = Matcher(word)
            matcher.matches(pattern.regex, {})
            stuck = (matcher.furthest,) if matcher.furthest < len(word) else ()
            where = (
                f"the match fails at {_place(alphabet, word, stuck[0])}"
                if stuck
                else "it ends too soon"
            )
            unmatched = _UNMATCHED, Quoted(pattern.source), f": {where}"
            yield placed(Violation("regex", pattern.source, unmatched), alphabet, word, stuck)
        case Counted():
            yield Violation("regex", pattern.source, (_UNMATCHED, Quoted(pattern.source)))
        case Listed():
            yield Violation("list", "the list", ("it is not one of the listed words",))
        case Image():
            yield Violation("image", pattern.source, ("no input gives it as its output",))
        case Sources():
            wanted = pattern.map.steps[-1].name
            yield Violation("sources", wanted, ("it has no output in ", Quoted(wanted)))
        case Optimal():
            yield _beaten(pattern, word)
        case Acceptor():
            read = len(list(takewhile(bool, pattern.run(word)))) - 1
            stuck = (read,) if read < len(word) else ()
            where = (
                f"stops at {_place(alphabet, word, read)}" if stuck else "ends in no final state"
            )
            clause = (f"the automaton {where}",)
            yield placed(Violation("automaton", pattern.source, clause), alphabet, word, stuck)
        case _:
            assert_never(pattern)


def _nearest_miss(faults: list[Violation], word: Word) -> Violation:
    """To fit none of several alternatives is one fault. The one that matches furthest shows it."""
    matches = [fault for fault in faults if fault.clause[0] == _UNMATCHED and fault.clause[2:]]
    if not matches:
        return replace(faults[0], clause=("it fits none of the alternatives",))
    nearest = max(matches, key=lambda fault: fault.symbols or (len(word),))
    lead = "it fits none of the alternatives, and comes nearest to "
    return replace(nearest, clause=(lead, *nearest.clause[1:]))


def embedded(factor: AR, tones: tuple[int, ...], tbus: tuple[int, ...]) -> Violation:
    lines = tuple((tones[tone], tbus[tbu]) for tone, tbu in factor.lines)
    why = "its AR contains ", Quoted(factor)
    return Violation("ar", str(factor), why, tones, tbus, lines, factor=factor)


def _penalties(grammar: Weighted, word: Word) -> Iterator[Violation]:
    for penalty in grammar.penalties:
        for found in occurrences(grammar.alphabet, penalty.view, penalty.factor, word):
            yield replace(found, weight=penalty.weight)


def occurrences(alphabet: Alphabet, view: View, factor: Word, word: Word) -> Iterator[Violation]:
    seen = view.marked(alphabet, word)
    text = view.alphabet(alphabet).spell_factor(factor)
    why: tuple[str, ...]
    for places in view.occurrences(factor, seen):
        nodes = tuple(at - 1 for at in places if seen[at] not in (START, END))
        match view:
            case MelodyView():
                why = (
                    "its melody ",
                    Projected(alphabet.tones.spell_factor(seen)),
                    " contains ",
                    Quoted(text),
                )
                yield Violation(view.kind, text, why, tones=nodes)
                continue
            case TierView(tier):
                on_tier = [at for at, symbol in enumerate(word) if symbol in tier]
                nodes = tuple(on_tier[node] for node in nodes)
                projection = Projected(alphabet.spell_factor(seen))
                why = f"its {' '.join(tier)} tier ", projection, " contains ", Quoted(text)
            case SubsequenceView():
                why = "it has the subsequence ", Quoted(text)
            case _:
                where = f" at {_place(alphabet, word, nodes[0])}" if nodes else ""
                why = "it contains ", Quoted(text), where
        yield placed(Violation(view.kind, text, why), alphabet, word, nodes)


def _place(alphabet: Alphabet, word: Word, at: int) -> str:
    if alphabet[word[at]].is_tbu:
        return f"TBU {len(alphabet.tbus(word[: at + 1]))}"
    return f"symbol {at + 1}"


def placed(violation: Violation, alphabet: Alphabet, word: Word, at: tuple[int, ...]) -> Violation:
    """At these places in the word, and on the TBUs among them."""
    number = {place: tbu for tbu, place in enumerate(alphabet.tbus(word))}
    return replace(violation, symbols=at, tbus=tuple(number[p] for p in at if p in number))
